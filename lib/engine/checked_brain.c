#include "engine/checked_brain.h"

#include "engine/recovery.h"

unsigned char *wile__checked_brain(const char *function, wile_env *env, const wile_chart *chart,
                                   const void *agent, bool started)
{
    unsigned char *brain = env ? wile__brain_of(env, chart, agent) : NULL;
    if (!brain && env && chart && agent && wile__outgrows_brains(env, chart)) {
        wile__error(env, agent, WILE_ERROR_MISUSE,
                    "error: %s: the chart needs a brain of %lu bytes, and the wile_env's "
                    "brain_capacity is %lu; give each brain more room",
                    function, (unsigned long)chart->info.brain_size,
                    (unsigned long)env->brain_capacity);
        return NULL;
    }
    if (brain && started)
        wile__mend_if_needed(env, chart, agent, brain);
    const char *cause = NULL;
    if (!env || !chart || !agent)
        cause = "the chart or the agent is NULL";
    else if (!brain)
        cause = "the agent has no brain; add WILE_AGENT to the chart, or set find_brain in the "
                "wile_env";
    else if (chart->has_world_fields && !env->world && !(env->stubs && env->stubs->read))
        cause = "the chart reads fields of the world, and the wile_env has none; set its world";
    else if (started && wile__busy(env, chart, agent) &&
             !(wile__slot(brain, 0) && wile__brain_fits(chart, brain)))
        cause = "the agent is in the middle of a transition";
    else if (started && wile__slot(brain, 0) == WILE_UNSTARTED)
        cause = "the agent has not been started; call wile_start first";
    else if (started && !wile__brain_fits(chart, brain))
        cause = "the brain does not belong to this chart; call wile_start or wile_migrate first, "
                "or wile_recover if a callback did not return";
    if (cause)
        wile__error(env, agent, WILE_ERROR_MISUSE, "error: %s: %s", function, cause);
    else if (chart->unsupported)
        wile__error(env, agent, WILE_ERROR_MISUSE, "%s", chart->unsupported);
    return cause || chart->unsupported ? NULL : brain;
}
