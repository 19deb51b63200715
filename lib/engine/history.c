/* When a state with a history is left, its slots are copied to a record in the brain. A deep
 * history leads to the leaves in that record, and a shallow one to the children that they lie in.
 * After leaving Combat{Attack{Melee}}, the deep one gives Melee and the shallow one Attack.
 *
 * What a transition leaves depends on where it really goes, so the domain is found here too. */
#include "engine/history.h"

#include "chart/precedence.h"

static void visit_record(wile__step *step, const wile__state *history, wile__visit_fn *visit,
                         void *user)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *owner = &chart->states[history->info.parent];
    for (int slot = 0; slot < owner->width; slot++) {
        int leaf = wile__slot(step->brain + owner->record, slot);
        if (!leaf)
            continue;
        if (history->info.kind == WILE_KIND_DEEP_HISTORY)
            visit(step, leaf, user);
        else
            visit(step, wile__child_toward(chart, history->info.parent, leaf), user);
    }
}

wile_span wile__resume(wile__step *step, int history, wile__visit_fn *visit, void *user)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *source = &chart->states[history];
    int parent = source->info.parent;
    const wile__state *owner = &chart->states[parent];
    assert(wile__is_history(source) && owner->record >= 0);
    if (step->tap && step->tap->on_op)
        step->tap->on_op(step->tap, NULL);
    if (wile__slot(step->brain + owner->record, 0)) {
        visit_record(step, source, visit, user);
        return (wile_span){0, 0};
    }
    const wile_state_info *fallback = wile__history_default(chart, history);
    for (int i = 0; i < fallback->initial.count; i++)
        visit(step, fallback->initial.items[i], user);
    if (!fallback->initial.count)
        for (int child = parent; (child = wile__next_default_child(chart, parent, child)) != 0;)
            visit(step, child, user);
    return fallback->initial_actions;
}

typedef struct target_extent {
    int lowest, highest;
} target_extent;

static void extend_to(wile__step *step, int state, void *user)
{
    target_extent *extent = user;
    if (wile__is_history(&step->call.chart->states[state])) {
        wile__resume(step, state, extend_to, extent);
        return;
    }
    extent->lowest = state < extent->lowest ? state : extent->lowest;
    extent->highest = state > extent->highest ? state : extent->highest;
}

int wile__domain(wile__step *step, int transition)
{
    const wile_chart *chart = step->call.chart;
    const wile_transition_info *info = &chart->transitions[transition].info;
    if (!info->targets.count)
        return -1;
    target_extent extent = {chart->info.state_count, 0};
    for (int i = 0; i < info->targets.count; i++)
        extend_to(step, info->targets.items[i], &extent);
    return wile__domain_around(chart, info, extent.lowest, extent.highest);
}
