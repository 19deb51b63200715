/* wile_why, with what the recorder needs besides. */
#ifndef WILE_PRIVATE_WHY_H
#define WILE_PRIVATE_WHY_H

#include "analysis/why/rehearsal.h"

#include <wile/why.h>

typedef struct wile__why_hooks {
    wile_verdict_fn *on_verdict;   /* may be NULL */
    wile__value_heard_fn *on_read; /* hears each value that selection reads; may be NULL */
    void *user;
    /* Leaves out the texts, the transitions that do not listen, and the choices ahead; and asks no
     * guard function that the engine would not. */
    bool brief;
} wile__why_hooks;

wile_status wile__why(wile_env *env, const wile_chart *chart, const void *agent,
                      const wile_question *question, const wile__why_hooks *hooks);

#endif
