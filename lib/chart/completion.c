/* Works out how each state can complete, and declares the events that say so.
 *
 * A state completes when it reaches a final child, when an action in it says `finish`, when one of
 * its callbacks calls wile_finish, or, for a parallel state, when all its regions have. Each time
 * it raises an event. `on done` waits for the state's plain completion event. `on done Failed`
 * waits for one more event, which has the plain one as its prefix, so that the usual matching of
 * names does the rest. An outcome that nobody waits for needs no event.
 *
 * Nothing in a chart shows whether a callback calls wile_finish. So a state counts as a "task" if
 * it has a callback and something waits for it, and then it gets a byte in the brain. */
#include "chart/passes.h"

#include <string.h>

typedef struct outcome_link {
    const char *name;
    const struct outcome_link *next;
} outcome_link;

struct wile__ending {
    const outcome_link *outcomes; /* those that the chart itself can give */
    bool has_finish, has_calls;
    bool by_final; /* a final state can complete it */
    bool is_awaited;
    bool can_complete, can_fail;
};

static void note_outcome(wile__compiler *compiler, int state, const char *name)
{
    struct wile__ending *ending = &compiler->endings[state];
    outcome_link *link = name ? WILE_NEW(&compiler->spare, outcome_link, 1) : NULL;
    if (!link)
        return;
    *link = (outcome_link){name, ending->outcomes};
    ending->outcomes = link;
    ending->can_fail |= strcmp(name, WILE_FAILED) == 0;
}

static void survey_row(wile__compiler *compiler, const wile_row *row)
{
    wile__scope scope = wile__scope_of(compiler, row);
    struct wile__ending *ending = &compiler->endings[scope.state];
    int owner = scope.state;
    if (row->kind == WILE_ROW_FINISH) {
        ending->has_finish = true;
        note_outcome(compiler, owner, wile__stands_for(compiler, row->text, &scope));
    }
    ending->has_calls |= row->kind == WILE_ROW_CALL;
    ending->is_awaited |= row->kind == WILE_ROW_ON_DONE;
    int named =
        row->kind == WILE_ROW_ON && row->text ? wile__completed_state(compiler, row->text) : 0;
    if (named > 0)
        compiler->endings[named].is_awaited = true;
}

static void survey_state(wile__compiler *compiler, int state)
{
    const wile_chart *chart = compiler->chart;
    const wile_state_info *info = &chart->states[state].info;
    compiler->state = state;
    WILE_EACH_CHILD (chart, block, wile__state_node(chart, state)) {
        int top = (int)(block - chart->draft.nodes);
        if (wile__is_state_row(block->row.kind) || block->row.kind == WILE_ROW_EXIT)
            continue;
        for (int node = top; node; node = wile__draft_next_within(&chart->draft, node, top))
            survey_row(compiler, &chart->draft.nodes[node].row);
    }
    if (info->kind == WILE_KIND_FINAL) {
        compiler->endings[info->parent].by_final = true;
        note_outcome(compiler, info->parent, info->name);
    }
    if (info->is_sequence) {
        compiler->endings[state].has_finish = true;
        note_outcome(compiler, state, WILE_FAILED);
    }
}

/* A chart from release 1.0 must keep the size of its brain. So without exact time, a state that
 * has a final child is no task, unless it needs the byte anyway. */
static bool is_task(const wile__compiler *compiler, int state)
{
    const wile_chart *chart = compiler->chart;
    const wile_state_info *info = &chart->states[state].info;
    const struct wile__ending *ending = &compiler->endings[state];
    bool can_stay =
        info->kind == WILE_KIND_PARALLEL || wile__kind_has(info->kind, WILE_KIND_IS_ORDINARY);
    return can_stay && ending->has_calls && ending->is_awaited &&
           (!ending->by_final || ending->has_finish || chart->info.exact_time ||
            chart->states[info->parent].info.is_sequence);
}

/* Goes from the leaves up, since a parallel state completes and fails with its regions. */
static void settle_endings(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    for (int index = chart->info.state_count - 1; index > 0; index--) {
        wile__state *state = &chart->states[index];
        struct wile__ending *ending = &compiler->endings[index];
        struct wile__ending *outer = &compiler->endings[state->info.parent];
        state->info.is_task = is_task(compiler, index);
        /* Any offset says that the state needs its byte, which the brain's layout then places. */
        state->finished = state->info.is_task || ending->has_finish ? 0 : -1;
        ending->can_complete |= ending->by_final || state->finished == 0;
        ending->can_fail |= state->info.is_task;
        if (chart->states[state->info.parent].info.kind != WILE_KIND_PARALLEL)
            continue;
        outer->by_final |= ending->by_final;
        outer->can_complete |= ending->can_complete;
        outer->can_fail |= ending->can_fail;
    }
}

static void check_outcome(wile__compiler *compiler, const wile_row *row, const char *name)
{
    const struct wile__ending *ending = &compiler->endings[compiler->state];
    bool may_be_any = compiler->chart->states[compiler->state].info.is_task;
    wile__suggestion suggestion = {.wrong = name};
    if (!ending->can_complete || (ending->can_fail && strcmp(name, WILE_FAILED) == 0))
        return;
    for (const outcome_link *link = ending->outcomes; link; link = link->next) {
        if (strcmp(link->name, name) == 0)
            return;
        wile__suggest(&suggestion, link->name);
    }
    char buffer[256];
    wile__text hint = wile__text_fixed(buffer, sizeof buffer);
    wile__text_suggestion(&hint, &suggestion,
                          "add a final state of that name, or a finish with it");
    if (!may_be_any)
        wile__complain(compiler, WILE_ERROR, row, "it never completes with the outcome %s%s", name,
                       buffer);
    else if (suggestion.best)
        wile__complain(compiler, WILE_WARNING, row, "only a callback could give the outcome %s%s",
                       name, buffer);
}

static void declare_outcomes(wile__compiler *compiler, int index)
{
    const wile_chart *chart = compiler->chart;
    const struct wile__ending *ending = &compiler->endings[index];
    bool in_sequence = chart->states[chart->states[index].info.parent].info.is_sequence;
    compiler->state = index;
    if (ending->can_complete && (in_sequence || !ending->by_final))
        wile__declare_completion(compiler, index, NULL);
    if (ending->can_fail && in_sequence)
        wile__declare_completion(compiler, index, WILE_FAILED);
    WILE_EACH_CHILD (chart, block, wile__state_node(chart, index)) {
        if (block->row.kind != WILE_ROW_TRANSITION)
            continue;
        WILE_EACH_CHILD (chart, child, block) {
            wile__scope scope = wile__scope_of(compiler, &child->row);
            if (child->row.kind != WILE_ROW_ON_DONE || !child->row.text || !ending->can_complete)
                continue;
            const char *name = wile__stands_for(compiler, child->row.text, &scope);
            check_outcome(compiler, &child->row, name);
            wile__declare_completion(compiler, index, name);
        }
    }
}

void wile__declare_endings(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    compiler->endings = WILE_NEW(&compiler->spare, struct wile__ending, chart->info.state_count);
    if (!compiler->endings)
        return;
    for (int state = 0; state < chart->info.state_count; state++)
        survey_state(compiler, state);
    for (int state = 1; state < chart->info.state_count; state++) {
        int parent = chart->states[state].info.parent;
        const wile_state_info *outer = &chart->states[parent].info;
        compiler->endings[state].is_awaited |=
            outer->is_sequence ||
            (outer->kind == WILE_KIND_PARALLEL && compiler->endings[parent].is_awaited);
    }
    settle_endings(compiler);
    for (int state = 1; state < chart->info.state_count && !wile__out_of_memory(compiler); state++)
        declare_outcomes(compiler, state);
}
