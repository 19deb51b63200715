#include "chart/tables.h"

#include <string.h>

bool wile__orthogonal(const wile_chart *chart, int a, int b)
{
    int common = a;
    while (!wile__within(chart, b, common))
        common = chart->states[common].info.parent;
    return common != a && common != b && chart->states[common].info.kind == WILE_KIND_PARALLEL;
}

bool wile__listens(const wile_chart *chart, const wile_transition_info *transition, int event)
{
    if (event == WILE_EVENT_NONE || event == WILE_EVENT_TICK)
        return event == WILE_EVENT_NONE ? transition->eventless : transition->polled;
    for (; event >= 0; event = chart->events[event].info.prefix)
        for (int i = 0; i < transition->events.count; i++)
            if (transition->events.items[i] == event)
                return true;
    return transition->wildcard;
}

int wile__event_prefix(const wile_chart *chart, const char *name)
{
    enum { MOST_PARTS = 128 }; /* keeps the search linear in the name's length */
    int longest = -1;
    const char *dot = strchr(name, '.');
    for (int parts = 0; dot && parts < MOST_PARTS; parts++, dot = strchr(dot + 1, '.')) {
        int event = wile__map_get(&chart->event_names, 0, name, (size_t)(dot - name));
        longest = event >= 0 ? event : longest;
    }
    return longest;
}

bool wile__has_member(const wile_event_info *event, const char *name)
{
    for (int i = 0; i < event->member_count; i++)
        if (strcmp(event->members[i].name, name) == 0)
            return true;
    return false;
}

bool wile__payload_declared(const wile_chart *chart, const char *name)
{
    for (int i = 0; i < chart->declared_events; i++)
        if (wile__has_member(&chart->events[chart->events_by_id[i]].info, name))
            return true;
    return false;
}

int wile__outcome_event(const wile_chart *chart, int state, const char *outcome)
{
    const wile_state_info *info = &chart->states[state].info;
    for (int i = 0; outcome && i < info->outcomes.count; i++)
        if (strcmp(chart->events[info->outcomes.first + i].info.outcome, outcome) == 0)
            return info->outcomes.first + i;
    return info->completion;
}

int wile__find_constant(const wile_chart *chart, const char *name)
{
    return wile__map_get(&chart->constant_names, 0, name, strlen(name));
}

const char *wile__arguments_of(const wile_chart *chart, const wile_row *row)
{
    if (!row->detail || !*row->detail)
        return NULL;
    /* Beside a number, the text is only how C spelt it. */
    return !row->a || wile__find_constant(chart, row->detail) >= 0 ? row->detail : NULL;
}
