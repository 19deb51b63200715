/* The reference interpreter's states completing, and their outcomes. */
#include "reference.h"

#include <string.h>

static int final_child(const reference *r, int state)
{
    state_set active = r->active & reference_children(r, state);
    EACH_STATE(r, child, active)
    {
        if (kind_of(r, child) == WILE_KIND_FINAL)
            return child;
    }
    return 0;
}

static bool is_complete(const reference *r, int state)
{
    if (r->active & r->finished & only(state))
        return true;
    if (kind_of(r, state) != WILE_KIND_PARALLEL)
        return final_child(r, state) != 0;
    state_set regions = reference_children(r, state);
    EACH_STATE(r, region, regions)
    {
        if (!is_complete(r, region))
            return false;
    }
    return true;
}

static bool has_failed(const reference *r, int state)
{
    if (r->finished & only(state))
        return (r->failed & only(state)) != 0;
    if (kind_of(r, state) != WILE_KIND_PARALLEL)
        return strcmp(r->chart->states[final_child(r, state)].name, "Failed") == 0;
    state_set regions = reference_children(r, state);
    EACH_STATE(r, region, regions)
    {
        if (has_failed(r, region))
            return true;
    }
    return false;
}

static void complete(reference *r, int state, const char *outcome)
{
    reference_event event = {
        .id = WILE_EVENT_RESERVED + state, .name = "done.state", .outcome = outcome};
    reference_push(r, &r->raised, WILE_LIMIT_QUEUED, event);
    int outer = parent_of(r, state);
    if (kind_of(r, outer) == WILE_KIND_PARALLEL && !(r->finished & only(outer)) &&
        is_complete(r, outer))
        complete(r, outer, has_failed(r, outer) ? "Failed" : NULL);
}

void reference_reach_final(reference *r, int final)
{
    int parent = parent_of(r, final);
    r->done |= !parent;
    if (parent && !(r->finished & only(parent)))
        complete(r, parent, r->chart->states[final].name);
}

bool reference_finish(reference *r, int state, const char *outcome)
{
    if (!(r->active & only(state)) || is_complete(r, state))
        return false;
    r->finished |= only(state);
    r->failed |= outcome && strcmp(outcome, "Failed") == 0 ? only(state) : 0;
    complete(r, state, outcome);
    return true;
}

static bool is_awaited(const reference *r, int state)
{
    for (int i = 0; i < r->chart->transition_count; i++)
        if (r->chart->transitions[i].source == state && r->chart->transitions[i].on_done)
            return true;
    return kind_of(r, parent_of(r, state)) == WILE_KIND_PARALLEL &&
           is_awaited(r, parent_of(r, state));
}

wile_status reference_finish_task(reference *r, int state, const char *outcome)
{
    const random_state *own = &r->chart->states[state];
    bool can_finish = own->ending == RANDOM_BY_ACTION || own->is_sequence || is_awaited(r, state);
    return can_finish && reference_finish(r, state, outcome) ? WILE_QUEUED : WILE_DROPPED;
}
