#include "engine/finish.h"

#include "engine/queue.h"

/* The byte is shared with states that are not active, so it counts only while this one is. */
static wile__finish_mark mark_of(const wile_chart *chart, const unsigned char *brain, int index)
{
    int offset = chart->states[index].finished;
    return offset >= 0 && wile__active(chart, brain, index) ? (wile__finish_mark)brain[offset]
                                                            : WILE_UNFINISHED;
}

/* The active final child of a state that is not parallel, or NULL. */
static const wile_state_info *final_child(const wile_chart *chart, const unsigned char *brain,
                                          int index)
{
    const wile_state_info *leaf =
        &chart->states[wile__deepest(chart, brain, chart->states[index].slot)].info;
    return leaf->parent == index && leaf->kind == WILE_KIND_FINAL ? leaf : NULL;
}

bool wile__is_complete(const wile_chart *chart, const unsigned char *brain, int index)
{
    const wile__state *state = &chart->states[index];
    if (mark_of(chart, brain, index) != WILE_UNFINISHED)
        return true;
    if (state->info.kind != WILE_KIND_PARALLEL)
        return wile__is_history(state) || final_child(chart, brain, index);
    for (int region = index + 1; region < state->info.end; region = chart->states[region].info.end)
        if (!wile__is_complete(chart, brain, region))
            return false;
    return true;
}

static bool is_failure(const char *outcome)
{
    return outcome && strcmp(outcome, WILE_FAILED) == 0;
}

const char *wile__outcome_of(const wile_chart *chart, const unsigned char *brain, int index)
{
    const wile_state_info *info = &chart->states[index].info;
    wile__finish_mark mark = mark_of(chart, brain, index);
    if (mark != WILE_UNFINISHED)
        return mark == WILE_FINISHED_FAILED ? WILE_FAILED : NULL;
    if (info->kind != WILE_KIND_PARALLEL) {
        const wile_state_info *final = final_child(chart, brain, index);
        return final ? final->name : NULL;
    }
    for (int region = index + 1; region < info->end; region = chart->states[region].info.end)
        if (is_failure(wile__outcome_of(chart, brain, region)))
            return WILE_FAILED;
    return NULL;
}

/* Whether a state that has just completed was the last region that its parent waited for. */
static bool completes_parent(const wile_chart *chart, const unsigned char *brain, int state)
{
    const wile_state_info *region = &chart->states[state].info;
    const wile_state_info *parent = &chart->states[region->parent].info;
    if (parent->kind != WILE_KIND_PARALLEL ||
        mark_of(chart, brain, region->parent) != WILE_UNFINISHED)
        return false;
    /* Asking the next region first spares a full scan as each of many finishes in turn. */
    if (region->end < parent->end && !wile__is_complete(chart, brain, region->end))
        return false;
    return wile__is_complete(chart, brain, region->parent);
}

/* Raises a state's completion, and that of each parallel state around it that this completes. */
static void raise_completions(wile__step *step, int state, const char *outcome)
{
    const wile_chart *chart = step->call.chart;
    for (;;) {
        int event = wile__outcome_event(chart, state, outcome);
        assert(event >= 0);
        wile__enqueue(step, true, wile__own_message(chart, event));
        if (!completes_parent(chart, step->brain, state))
            return;
        state = chart->states[state].info.parent;
        outcome = chart->states[state].info.outcomes.count
                      ? wile__outcome_of(chart, step->brain, state)
                      : NULL;
    }
}

void wile__reach_final(wile__step *step, int final)
{
    const wile_chart *chart = step->call.chart;
    const wile_state_info *info = &chart->states[final].info;
    if (!info->parent) {
        step->progress.halted = true;
        step->call.interrupted_ = 1;
    } else if (mark_of(chart, step->brain, info->parent) == WILE_UNFINISHED) {
        raise_completions(step, info->parent, info->name);
    }
}

bool wile__finish(wile__step *step, int state, const char *outcome)
{
    const wile_chart *chart = step->call.chart;
    assert(chart->states[state].finished >= 0);
    if (!wile__active(chart, step->brain, state) || wile__is_complete(chart, step->brain, state))
        return false;
    step->brain[chart->states[state].finished] =
        is_failure(outcome) ? WILE_FINISHED_FAILED : WILE_FINISHED;
    raise_completions(step, state, outcome);
    return true;
}
