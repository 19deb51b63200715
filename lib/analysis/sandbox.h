/* An agent with no game behind it, for trying things on the real engine. */
#ifndef WILE_SANDBOX_H
#define WILE_SANDBOX_H

#include "chart/tables.h"

#include <wile/machine.h>

/* It points into itself, so it stays where it was made. */
typedef struct wile__sandbox {
    wile_chart chart; /* a shallow copy, which its user may adjust */
    wile_env env;
    wile_stubs stubs;
    wile_observer observer;
    /* One block of `size` bytes holds all that an input can change. */
    unsigned char *agent, *brain;
    unsigned char *answers; /* of each predicate */
    unsigned char *notes;   /* for a judge of properties */
    size_t size;
    int *leaves; /* as of the last wile__sandbox_look */
    int leaf_count;
} wile__sandbox;

/* Actions are muted. Fails if memory runs out. */
bool wile__sandbox_init(wile__sandbox *sandbox, wile__arena *arena, const wile_chart *chart,
                        void (*notify)(void *user, const wile_notice *notice), void *user);

/* Zeroes the fields, and starts the agent. */
wile_status wile__sandbox_start(wile__sandbox *sandbox, const wile_start_options *options);
void wile__sandbox_look(wile__sandbox *sandbox);

double wile__sandbox_get(const wile__sandbox *sandbox, int variable);
bool wile__sandbox_is_in(const wile__sandbox *sandbox, int state);

#endif
