/* The way into the engine for a public call: checks, stack, and notices. */
#ifndef WILE_REQUEST_H
#define WILE_REQUEST_H

#include "engine/checked_brain.h"
#include "engine/queue.h"

typedef struct wile__request {
    const char *function; /* for messages */
    wile_notice_kind kind;
    wile_env *env;
    const wile_chart *chart;
    void *agent;
    wile_time dt;
    wile__message message;
    wile_status (*body)(wile__step *step, const struct wile__request *request);
    const void *detail;   /* for the body */
    size_t extra_scratch; /* for the body, after the chart's own */
    unsigned char *brain; /* filled in */
} wile__request;

/* Tells the steps in progress that some agent of this chart is about to change. A crowd must then
 * check that its members are still in the groups that it sorted them into. */
void wile__disturb(wile_env *env, const wile_chart *chart);

/* Runs the request's body in a step of its own, unless the agent is busy or cannot run. */
wile_status wile__enter(wile__request *request);

#endif
