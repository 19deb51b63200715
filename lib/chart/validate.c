#include "chart/validate.h"

#include "chart/passes.h"

wile_chart *wile__chart_new(const wile_options *options)
{
    wile__arena arena = {.allocator = options->allocator};
    wile_chart *chart = WILE_NEW(&arena, wile_chart, 1);
    if (!chart || !wile__draft_init(&chart->draft, &arena)) {
        wile__arena_free(&arena);
        return NULL;
    }
    chart->arena = arena;
    chart->brain_offset = -1;
    return chart;
}

void wile_chart_destroy(wile_chart *chart)
{
    if (chart)
        wile__arena_free(&chart->arena);
}

static void allocate_tables(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    const int *rows = compiler->rows;
    int actions = rows[WILE_ROW_BRANCH];
    for (int kind = 0; kind < WILE_ROW_KIND_ROOM; kind++)
        if (wile__row_has((wile_row_kind)kind, WILE_ROW_IS_ACTION))
            actions += rows[kind];
    int events = rows[WILE_ROW_EVENT] + rows[WILE_ROW_ON] + rows[WILE_ROW_DEFER] +
                 rows[WILE_ROW_RAISE] + rows[WILE_ROW_SEND] + 2 * rows[WILE_ROW_FINAL] +
                 rows[WILE_ROW_PARALLEL];
    chart->transitions = WILE_NEW(compiler->arena, wile__transition,
                                  rows[WILE_ROW_TRANSITION] + rows[WILE_ROW_DEFER]);
    chart->actions = WILE_NEW(compiler->arena, wile__action, actions);
    chart->events = WILE_NEW(compiler->arena, wile__event, events);
    chart->events_by_id = WILE_NEW(compiler->arena, int, rows[WILE_ROW_EVENT]);
    chart->variables =
        WILE_NEW(compiler->arena, wile__variable, rows[WILE_ROW_FIELD] + rows[WILE_ROW_VARIABLE]);
    compiler->event_uses = WILE_NEW(&compiler->spare, wile__event_use, events);
}

static void compile_states(wile__compiler *compiler)
{
    for (int state = 0; state < compiler->chart->info.state_count && !wile__out_of_memory(compiler);
         state++) {
        compiler->state = state;
        wile__compile_state(compiler);
    }
}

bool wile__validate(wile_chart *chart, const wile_options *options, wile__reporter *reporter)
{
    static void (*const passes[])(wile__compiler *) = {
        wile__compile_tree,   wile__compile_labels, allocate_tables,     wile__compile_bindings,
        wile__declare_events, compile_states,       wile__finish_events, wile__compile_layout};
    wile__compiler compiler = {.chart = chart,
                               .options = options,
                               .reporter = reporter,
                               .arena = &chart->arena,
                               .spare = {.allocator = options->allocator}};
    wile__check_placement(&compiler);
    bool well_formed = !reporter->errors;
    for (size_t i = 0; i < WILE_COUNT(passes) && well_formed && !wile__out_of_memory(&compiler);
         i++) {
        compiler.state = 0;
        passes[i](&compiler);
        well_formed = chart->states != NULL;
    }
    chart->arena.failed |= compiler.spare.failed;
    chart->info.predicate_count = chart->predicates.count;
    chart->info.runnable = !chart->unsupported;
    wile__arena_free(&compiler.spare);
    return !reporter->errors && !chart->arena.failed;
}
