/* Trying a loop in each of 500 regions, with all 500 running each time, would take 250,000 regions'
 * worth of ticks. But a region that only moves among its own states and calls the game's (muted)
 * actions makes no difference to any other. Its slots are emptied, and the engine passes over it.
 *
 * A region is such a bystander if nothing in it assigns, sends, completes, loops eventlessly or is
 * named by In(), and if its parallel state keeps its regions apart: no transition leaves a region,
 * and none above the regions could behave differently for having fewer leaves to pick it. */
#include "analysis/lint/bystanders.h"

#include "engine/brain.h"

enum {
    BYSTANDER_MATTERS = 1, /* something in this state or below it can affect other regions */
    BYSTANDER_MIXED = 2,   /* a parallel state with a transition that leaves one of its regions */
    BYSTANDER_COVERED = 4  /* this state, or one above, has a transition that any leaf may pick */
};

static bool bystander_block_matters(const wile_chart *chart, wile_span block)
{
    for (int i = block.first; i < block.first + block.count; i++) {
        wile_action_kind kind = chart->actions[i].info.kind;
        if (kind != WILE_ACTION_CALL && kind != WILE_ACTION_LOG &&
            !wile__action_has(kind, WILE_ACTION_IS_CONDITIONAL))
            return true;
    }
    return false;
}

/* Whether a tick can lead to an event. */
static bool bystander_chart_sends(const wile_chart *chart)
{
    for (int i = 0; i < chart->info.action_count; i++)
        if (wile__action_has(chart->actions[i].info.kind, WILE_ACTION_SENDS_EVENT) ||
            chart->actions[i].info.kind == WILE_ACTION_FINISH)
            return true;
    for (int i = 0; i < chart->info.state_count; i++)
        if (chart->states[i].info.kind == WILE_KIND_FINAL && chart->states[i].info.parent > 0)
            return true;
    return false;
}

static void bystander_mark_transitions(const wile__lint *lint, unsigned char *marks)
{
    const wile_chart *chart = lint->chart;
    bool sends = bystander_chart_sends(chart);
    for (int i = 0; i < chart->info.transition_count; i++) {
        const wile_transition_info *info = &chart->transitions[i].info;
        int domain = lint->facts[i].domain;
        if (info->eventless || bystander_block_matters(chart, info->actions))
            marks[info->source] |= BYSTANDER_MATTERS;
        /* A polled one with a target is harmless: the loop's own pick either beats it or is it. */
        bool hears_events = sends && (info->wildcard || info->events.count);
        if (hears_events || info->eventless || (info->polled && domain < 0))
            marks[info->source] |= BYSTANDER_COVERED;
        if (domain < 0)
            continue;
        for (int left = chart->states[info->source].info.parent; left > domain;
             left = chart->states[left].info.parent)
            marks[left] |= BYSTANDER_MIXED;
    }
}

static void bystander_mark_states(const wile_chart *chart, unsigned char *marks)
{
    for (int i = 0; i < chart->first_property_node; i++)
        if (chart->exprs.nodes[i].op == WILE_OP_IN && chart->exprs.nodes[i].index >= 0)
            marks[chart->exprs.nodes[i].index] |= BYSTANDER_MATTERS;
    for (int state = chart->info.state_count - 1; state > 0; state--) {
        const wile_state_info *info = &chart->states[state].info;
        if (info->kind == WILE_KIND_FINAL || bystander_block_matters(chart, info->entry) ||
            bystander_block_matters(chart, info->exit) ||
            bystander_block_matters(chart, info->update) ||
            bystander_block_matters(chart, info->initial_actions))
            marks[state] |= BYSTANDER_MATTERS;
        marks[info->parent] |= marks[state] & BYSTANDER_MATTERS;
    }
    for (int state = 1; state < chart->info.state_count; state++)
        marks[state] |= marks[chart->states[state].info.parent] & BYSTANDER_COVERED;
}

wile__bystanders wile__find_bystanders(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    unsigned char *marks = WILE_NEW(&lint->arena, unsigned char, chart->info.state_count);
    wile__bystanders found = {WILE_NEW(&lint->arena, int, chart->info.state_count), 0};
    if (!marks || !found.regions)
        return found;
    bystander_mark_transitions(lint, marks);
    bystander_mark_states(chart, marks);
    for (int state = 1; state < chart->info.state_count; state++) {
        const wile__state *region = &chart->states[state];
        const wile__state *parallel = &chart->states[region->info.parent];
        /* The first region shares its slot with the states above, so it has to stay. */
        if (parallel->info.kind == WILE_KIND_PARALLEL && !wile__is_history(region) &&
            region->slot != parallel->slot && !(marks[state] & BYSTANDER_MATTERS) &&
            !(marks[region->info.parent] & (BYSTANDER_MIXED | BYSTANDER_COVERED)))
            found.regions[found.count++] = state;
    }
    return found;
}

void wile__dismiss_bystanders(wile__lint *lint, wile__bystanders bystanders, int state)
{
    const wile_chart *chart = lint->chart;
    unsigned char *brain = lint->sandbox.brain;
    for (int i = 0; i < bystanders.count; i++) {
        int index = bystanders.regions[i];
        const wile__state *region = &chart->states[index];
        if (wile__orthogonal(chart, index, state) && wile__active(chart, brain, index))
            for (int slot = region->slot; slot < region->slot + region->width; slot++)
                wile__put16(brain + 2 * (size_t)slot, 0);
    }
}
