/* The public calls that take no step: reading an agent, and setting its variables. */
#include "engine/checked_brain.h"
#include "engine/recovery.h"
#include "engine/values.h"

#include <math.h>
#include <wile/machine.h>

/* NULL if there is none. */
static const unsigned char *brain_to_read(const wile_env *env, const wile_chart *chart,
                                          const void *agent)
{
    unsigned char *brain = wile__brain_of(env, chart, agent);
    if (brain)
        wile__mend_if_needed(env, chart, agent, brain);
    return brain;
}

/* The state in a slot, or 0. It is a leaf except while the agent is in mid-transition. */
static int deepest_in(const wile_chart *chart, const unsigned char *brain, int slot)
{
    int state = wile__deepest(chart, brain, slot);
    return state < chart->info.state_count ? state : 0;
}

bool wile_is_active(const wile_env *env, const wile_chart *chart, const void *agent, int state)
{
    const unsigned char *brain = brain_to_read(env, chart, agent);
    return brain && wile_view_state(chart, state) && deepest_in(chart, brain, 0) &&
           wile__active(chart, brain, state);
}

bool wile_is_done(const wile_env *env, const wile_chart *chart, const void *agent)
{
    const unsigned char *brain = brain_to_read(env, chart, agent);
    return brain && wile__ended(chart, brain);
}

int wile_active_leaves(const wile_env *env, const wile_chart *chart, const void *agent, int *states,
                       int capacity)
{
    const unsigned char *brain = brain_to_read(env, chart, agent);
    int count = 0;
    for (int slot = 0; brain && slot < chart->layout.slots; slot++) {
        int state = deepest_in(chart, brain, slot);
        if (state && states && count < capacity)
            states[count] = state;
        count += state != 0;
    }
    return count;
}

const char *wile_active_name(const wile_env *env, const wile_chart *chart, const void *agent)
{
    const unsigned char *brain = brain_to_read(env, chart, agent);
    return brain ? chart->states[deepest_in(chart, brain, 0)].info.label : "";
}

/* What a getter or a setter is given outside a step. */
static wile_call call_for(const wile_env *env, const wile_chart *chart, const void *agent)
{
    return (wile_call){.agent = (void *)agent,
                       .world = env ? env->world : NULL,
                       .env = (wile_env *)env,
                       .chart = chart,
                       .event = WILE_EVENT_NONE};
}

/* A state variable shares its room with those of other states. */
static bool exists_now(const wile_chart *chart, const unsigned char *brain,
                       const wile_variable_info *info)
{
    return info->state < 0 ||
           (deepest_in(chart, brain, 0) && wile__active(chart, brain, info->state));
}

double wile_variable_get(const wile_env *env, const wile_chart *chart, const void *agent,
                         int variable)
{
    const unsigned char *brain = brain_to_read(env, chart, agent);
    const wile_variable_info *info = wile_view_variable(chart, variable);
    if (!brain || !info || !exists_now(chart, brain, info))
        return (double)NAN;
    wile_call call = call_for(env, chart, agent);
    return wile__read_variable(&call, brain, variable);
}

wile_status wile_variable_set(wile_env *env, const wile_chart *chart, void *agent, int variable,
                              double value)
{
    unsigned char *brain = wile__checked_brain("wile_variable_set", env, chart, agent, false);
    if (!brain)
        return WILE_ERROR_MISUSE;
    const wile_variable_info *info = wile_view_variable(chart, variable);
    if (!info)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: wile_variable_set: the chart has no variable %d", variable);
    if (info->is_read_only || !exists_now(chart, brain, info))
        return wile__error(env, agent, WILE_ERROR_MISUSE, "error: wile_variable_set: %s %s",
                           info->name,
                           info->is_read_only ? "has a getter and no setter"
                                              : "exists only while its state is active");
    wile_call call = call_for(env, chart, agent);
    wile__write_variable(&call, brain, variable, value);
    return WILE_OK;
}
