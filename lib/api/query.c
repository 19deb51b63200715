/* Reading an agent, setting its variables, and attaching observers: all that takes no step. */
#include "api/request.h"

#include <math.h>
#include <wile/machine.h>

/* The state in a slot, or 0. It is a leaf except while the agent is in mid-transition. */
static int deepest_in(const wile_chart *chart, const unsigned char *brain, int slot)
{
    int state = wile__slot(brain, slot);
    return state < chart->info.state_count ? state : 0;
}

bool wile_is_active(const wile_env *env, const wile_chart *chart, const void *agent, int state)
{
    const unsigned char *brain = wile__brain_of(env, chart, agent);
    return brain && wile_view_state(chart, state) && deepest_in(chart, brain, 0) &&
           wile__active(chart, brain, state);
}

bool wile_is_done(const wile_env *env, const wile_chart *chart, const void *agent)
{
    const unsigned char *brain = wile__brain_of(env, chart, agent);
    return brain && wile__ended(chart, brain);
}

int wile_active_leaves(const wile_env *env, const wile_chart *chart, const void *agent, int *states,
                       int capacity)
{
    const unsigned char *brain = wile__brain_of(env, chart, agent);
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
    const unsigned char *brain = wile__brain_of(env, chart, agent);
    return brain ? chart->states[deepest_in(chart, brain, 0)].info.label : "";
}

double wile_variable_get(const wile_env *env, const wile_chart *chart, const void *agent,
                         int variable)
{
    const unsigned char *brain = wile__brain_of(env, chart, agent);
    return brain && wile_view_variable(chart, variable)
               ? wile__variable_get(chart, agent, brain, variable)
               : (double)NAN;
}

wile_status wile_variable_set(wile_env *env, const wile_chart *chart, void *agent, int variable,
                              double value)
{
    unsigned char *brain = wile__checked_brain("wile_variable_set", env, chart, agent, false);
    if (!brain)
        return WILE_ERROR_MISUSE;
    if (!wile_view_variable(chart, variable))
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: wile_variable_set: the chart has no variable %d", variable);
    wile__variable_set(chart, agent, brain, variable, value);
    return WILE_OK;
}

/* The link that points at the observer, or else the last one. */
static wile_observer **link_to(wile_env *env, const wile_observer *observer)
{
    wile_observer **link = &env->observers_;
    while (*link && *link != observer)
        link = &(*link)->next_;
    return link;
}

void wile_observer_add(wile_env *env, wile_observer *observer)
{
    wile_observer **link = env && observer && observer->notify ? link_to(env, observer) : NULL;
    if (link && !*link) {
        observer->next_ = NULL;
        *link = observer;
    }
}

void wile_observer_remove(wile_env *env, wile_observer *observer)
{
    wile_observer **link = env ? link_to(env, observer) : NULL;
    if (link && *link)
        *link = observer->next_;
}
