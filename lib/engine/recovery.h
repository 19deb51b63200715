/* Mending an agent whose transition was cut off by an exception or a longjmp. */
#ifndef WILE_RECOVERY_H
#define WILE_RECOVERY_H

#include "engine/brain.h"

/* Does nothing to an agent that is whole, or busy. */
void wile__mend(const wile_env *env, const wile_chart *chart, const void *agent,
                unsigned char *brain);

/* Only an environment that has been through wile_recover looks for such agents. */
static inline void wile__mend_if_needed(const wile_env *env, const wile_chart *chart,
                                        const void *agent, unsigned char *brain)
{
    if (WILE_RARELY(env && env->recovered_))
        wile__mend(env, chart, agent, brain);
}

#endif
