/* wile_why, with what the recorder needs besides. */
#ifndef WILE_PRIVATE_WHY_H
#define WILE_PRIVATE_WHY_H

#include "expr/expr.h"

#include <wile/why.h>

typedef struct wile__why_hooks {
    wile_verdict_fn *on_verdict; /* may be NULL */
    /* Hears each value that selection reads, before any verdict. May be NULL. */
    void (*on_read)(void *user, const wile__expr *leaf, double value, wile_type type);
    void *user;
    bool no_text; /* leaves each verdict's subject and text empty */
} wile__why_hooks;

wile_status wile__why(wile_env *env, const wile_chart *chart, const void *agent,
                      const wile_question *question, const wile__why_hooks *hooks);

#endif
