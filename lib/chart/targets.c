/* Resolves the targets of a transition or of a default. */
#include "chart/passes.h"

#include <stdlib.h>

static int compare_ints(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

/* In document order, a clash shows between neighbours. A history stands for its whole parent. */
static void check_orthogonal(wile__compiler *compiler, const wile_row *row, wile_list targets)
{
    const wile_chart *chart = compiler->chart;
    int *sorted = targets.count > 1 ? WILE_NEW(&compiler->spare, int, targets.count) : NULL;
    if (!sorted)
        return;
    for (int i = 0; i < targets.count; i++) {
        const wile__state *target = &chart->states[targets.items[i]];
        sorted[i] = wile__is_history(target) ? target->info.parent : targets.items[i];
    }
    qsort(sorted, (size_t)targets.count, sizeof(int), compare_ints);
    for (int i = 1; i < targets.count; i++)
        if (!wile__orthogonal(chart, sorted[i - 1], sorted[i]))
            wile__complain(compiler, WILE_ERROR, row,
                           "%s and %s cannot both be targets; name one state in each region of a "
                           "parallel state",
                           chart->states[sorted[i - 1]].info.label,
                           chart->states[sorted[i]].info.label);
}

/* Returns what to target: the state's deep history or, if it has no children, the state itself. */
static int make_resumable(wile__compiler *compiler, const wile_row *row, int target)
{
    wile__state *state = &compiler->chart->states[target];
    if (state->info.kind != WILE_KIND_PARALLEL &&
        !wile__kind_has(state->info.kind, WILE_KIND_IS_ORDINARY)) {
        wile__complain(compiler, WILE_ERROR, row,
                       "%s is a final state, a choice or a history, so it has nothing to resume; "
                       "go to it plainly",
                       state->info.label);
        return -1;
    }
    state->is_resumable = true;
    int history = wile__implicit_history(compiler->chart, target, true);
    return history < 0 ? target : history;
}

wile_list wile__compile_targets(wile__compiler *compiler, const wile__node *block, int scope)
{
    const wile_chart *chart = compiler->chart;
    int count = wile__count_children(chart, block, WILE_ROW_TARGET);
    int *items = count ? WILE_NEW(compiler->arena, int, count) : NULL;
    wile_list targets = {items, 0};
    const wile_row *resume = NULL;
    WILE_EACH_CHILD (chart, child, block)
        resume = !resume && child->row.kind == WILE_ROW_RESUME ? &child->row : resume;
    if (resume && !count)
        wile__complain(compiler, WILE_ERROR, resume, "a history needs a target to resume");
    WILE_EACH_CHILD (chart, child, block) {
        int target = items && child->row.kind == WILE_ROW_TARGET
                         ? wile__compile_reference(compiler, &child->row, scope)
                         : -1;
        if (target >= 0 && resume && resume->b) {
            target = make_resumable(compiler, resume, target);
        } else if (target >= 0 && resume) {
            target = wile__implicit_history(chart, target, resume->a != 0);
            if (target < 0)
                wile__complain(
                    compiler, WILE_ERROR, resume,
                    "%s has no children to resume; target its parent, or drop the history",
                    child->row.text);
        }
        if (target >= 0)
            items[targets.count++] = target;
    }
    check_orthogonal(compiler, &block->row, targets);
    return targets;
}
