#include "chart/validate.h"

#include "chart/passes.h"
#include "chart/variant.h"
#include "expr/token.h"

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
    if (chart && !chart->packed_rows)
        wile__arena_free(&chart->arena);
}

static int count_sequence_children(const wile_chart *chart)
{
    int count = 0;
    for (int state = 1; state < chart->info.state_count; state++)
        count += chart->states[chart->states[state].info.parent].info.is_sequence;
    return count;
}

/* Each table gets as much room as its rows could need, so that no record moves. */
static void allocate_tables(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    const int *rows = compiler->rows;
    int implied = 2 * count_sequence_children(chart);
    int actions = rows[WILE_ROW_BRANCH] + implied;
    for (int kind = 0; kind < WILE_ROW_KIND_ROOM; kind++)
        if (wile__row_has((wile_row_kind)kind, WILE_ROW_IS_ACTION))
            actions += rows[kind];
    int events = rows[WILE_ROW_EVENT] + rows[WILE_ROW_ON] + rows[WILE_ROW_DEFER] +
                 rows[WILE_ROW_RAISE] + rows[WILE_ROW_SEND] + chart->info.state_count +
                 rows[WILE_ROW_ON_DONE] + implied;
    int variables = rows[WILE_ROW_FIELD] + rows[WILE_ROW_WORLD_FIELD] + rows[WILE_ROW_GETTER] +
                    rows[WILE_ROW_VARIABLE] + rows[WILE_ROW_STATE_VARIABLE];
    compiler->most_transitions = rows[WILE_ROW_TRANSITION] + implied;
    chart->transitions = WILE_NEW(compiler->arena, wile__transition,
                                  compiler->most_transitions + rows[WILE_ROW_DEFER]);
    chart->actions = WILE_NEW(compiler->arena, wile__action, actions);
    chart->events = WILE_NEW(compiler->arena, wile__event, events);
    chart->events_by_id = WILE_NEW(compiler->arena, int, rows[WILE_ROW_EVENT]);
    chart->variables = WILE_NEW(compiler->arena, wile__variable, variables);
    chart->constants = WILE_NEW(compiler->arena, wile__constant, rows[WILE_ROW_CONSTANT]);
    compiler->event_uses = WILE_NEW(&compiler->spare, wile__event_use, events);
    compiler->transition_rows =
        WILE_NEW(&compiler->spare, const wile_row *, compiler->most_transitions);
    compiler->namesakes = WILE_NEW(&compiler->spare, int, variables);
    compiler->variable_mounts = WILE_NEW(&compiler->spare, int, variables);
    compiler->constant_sources =
        WILE_NEW(&compiler->spare, wile__constant_source, rows[WILE_ROW_CONSTANT]);
}

static void compile_states(wile__compiler *compiler)
{
    for (int state = 0; state < compiler->chart->info.state_count && !wile__out_of_memory(compiler);
         state++) {
        compiler->state = state;
        wile__compile_state(compiler);
    }
}

static void edit_draft(wile__compiler *compiler, bool before_parts)
{
    wile__editor editor = {.draft = &compiler->chart->draft,
                           .arena = &compiler->spare,
                           .reporter = compiler->reporter};
    if (!editor.draft->has_edits)
        return;
    wile__editor_index(&editor, 0, 0);
    if (!wile__out_of_memory(compiler))
        wile__apply_edits(&editor, before_parts);
}

/* Turns the draft as it was written into one of plain states. Returns whether that has a shape that
 * the passes can read. */
static bool expand_draft(wile__compiler *compiler)
{
    edit_draft(compiler, true);
    if (wile__out_of_memory(compiler) || !wile__expand_parts(compiler))
        return false;
    edit_draft(compiler, false);
    int errors = compiler->reporter->errors;
    wile__check_placement(compiler);
    return compiler->reporter->errors == errors;
}

static bool declares_guard(const wile__draft *draft, const char *name)
{
    for (int node = draft->nodes[0].first; node; node = draft->nodes[node].next) {
        const wile_row *row = &draft->nodes[node].row;
        if (row->kind == WILE_ROW_BIND_GUARD && row->c && strcmp(row->text, name) == 0)
            return true;
    }
    return false;
}

/* Files and recordings are read without the game. So a guard that hides a built-in function gets a
 * row that says so in the chart as written, from which they are made. */
static void declare_hiding_guards(wile_chart *chart)
{
    wile__draft *draft = chart->written.nodes ? &chart->written : &chart->draft;
    for (int i = 0; i < chart->predicates.count; i++) {
        const char *name = chart->predicates.items[i];
        wile_row row = {.kind = WILE_ROW_BIND_GUARD, .file = "", .text = name, .c = 1};
        if (wile__is_built_in(name, strlen(name)) && !declares_guard(draft, name))
            wile__draft_link(draft, &chart->arena, 0, &row);
    }
}

bool wile__validate(wile_chart *chart, const wile_options *options, wile__reporter *reporter)
{
    static void (*const passes[])(wile__compiler *) = {
        wile__compile_tree,       wile__compile_labels,
        allocate_tables,          wile__compile_bindings,
        wile__declare_variables,  wile__declare_constants,
        wile__declare_signatures, wile__declare_events,
        wile__evaluate_constants, wile__declare_endings,
        compile_states,           wile__finish_events,
        wile__compile_properties, wile__check_payload_needs,
        wile__compile_layout};
    wile__compiler compiler = {.chart = chart,
                               .options = options,
                               .reporter = reporter,
                               .arena = &chart->arena,
                               .spare = {.allocator = options->allocator},
                               .transition = -1};
    bool well_formed = expand_draft(&compiler);
    for (size_t i = 0; i < WILE_COUNT(passes) && well_formed && !wile__out_of_memory(&compiler);
         i++) {
        compiler.state = 0;
        passes[i](&compiler);
        well_formed = chart->states != NULL;
    }
    chart->arena.failed |= compiler.spare.failed;
    if (!reporter->errors && !chart->arena.failed)
        declare_hiding_guards(chart);
    chart->info.predicate_count = chart->predicates.count;
    chart->info.runnable = !chart->unsupported;
    wile__arena_free(&compiler.spare);
    return !reporter->errors && !chart->arena.failed;
}
