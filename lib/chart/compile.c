#include "chart/compile.h"

#include <string.h>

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

void wile__complain(wile__compiler *compiler, wile__severity severity, const wile_row *row,
                    const char *format, ...)
{
    if (wile__out_of_memory(compiler))
        return;
    wile_chart *chart = compiler->chart;
    char buffer[768];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    if (compiler->state > 0) {
        char name[160];
        wile__text label = wile__text_fixed(name, sizeof name);
        const char *known = chart->states ? chart->states[compiler->state].info.label : NULL;
        wile__text_add(&label, known ? known : chart->names.states[compiler->state].name);
        wile__text_printf(&text, "in state %s: ", name);
    }
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);

    wile_diagnostic diagnostic = {true, row->file, row->line, buffer, NULL};
    if (severity == WILE_UNSUPPORTED && !chart->unsupported) {
        char line[1024];
        wile__text whole = wile__text_fixed(line, sizeof line);
        wile__text_diagnostic(&whole, &diagnostic);
        chart->unsupported = wile__arena_string(compiler->arena, line, whole.length);
    }
    diagnostic.is_error = severity == WILE_ERROR ||
                          (severity == WILE_UNSUPPORTED && !compiler->options->allow_unsupported);
    wile__reporter_emit(compiler->reporter, &diagnostic);
}

int wile__intern(wile__compiler *compiler, wile__strings *strings, const char *string)
{
    int *index = wile__map_at(&strings->index, compiler->arena, 0, string, strlen(string));
    if (!index || *index >= 0)
        return index ? *index : -1;
    const char **items = wile__arena_grow(compiler->arena, (void *)strings->items, strings->count,
                                          &strings->capacity, sizeof *items);
    if (!items)
        return -1;
    strings->items = items;
    items[strings->count] = string;
    return *index = strings->count++;
}

const char *wile__join(wile__compiler *compiler, const char *string, const char *joint,
                       const char *more)
{
    if (!string || !more)
        return string ? string : more;
    size_t size = strlen(string) + strlen(joint) + strlen(more) + 1;
    char *joined = WILE_NEW(compiler->arena, char, size);
    if (!joined)
        return string;
    wile__text text = wile__text_fixed(joined, size);
    wile__text_printf(&text, "%s%s%s", string, joint, more);
    return joined;
}

/* Why a row cannot stand in a block, or NULL if it can. */
static const char *misplacement(wile_row_kind kind, wile_row_kind block, bool at_top)
{
    bool in_state = wile__is_state_row(block);
    if (!wile__row_traits(kind))
        return "this kind of row is unknown; the library may be older than its headers";
    if (kind == WILE_ROW_ELSE)
        return block == WILE_ROW_BRANCH ? NULL : "an else must be within an if";
    if (wile__row_has(kind, WILE_ROW_IS_ACTION) && !in_state)
        return NULL;
    if (block == WILE_ROW_TRANSITION && wile__row_has(kind, WILE_ROW_IN_TRANSITION))
        return NULL;
    if (block == WILE_ROW_INITIAL && wile__row_has(kind, WILE_ROW_IN_INITIAL))
        return NULL;
    if (!wile__row_has(kind, WILE_ROW_IN_STATE))
        return wile__row_has(kind, WILE_ROW_IS_ACTION)
                   ? "an action needs a moment to run; put it in an entry, exit, update or "
                     "transition"
                   : "a trigger, guard, timing or target belongs in a transition";
    if (!in_state)
        return "this belongs in a state, not in a transition or among actions; check the "
               "parentheses";
    if (block == WILE_ROW_HISTORY && !wile__row_has(kind, WILE_ROW_IN_HISTORY))
        return "a history holds only its default target";
    if (wile__is_state_row(kind) && (block == WILE_ROW_FINAL || block == WILE_ROW_CHOICE))
        return "a final state or a choice cannot hold states";
    if (at_top && !wile__row_has(kind, WILE_ROW_AT_TOP))
        return "the chart itself has no entry, exit, update, pause or deferral; put this in a "
               "state";
    return NULL;
}

/* Counts the rows, and checks that each stands where it can. */
static void check_rows(wile__compiler *compiler)
{
    const wile__draft *draft = &compiler->chart->draft;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node)) {
        const wile_row *row = &draft->nodes[node].row;
        int owner = draft->nodes[node].parent;
        const char *cause = misplacement(row->kind, draft->nodes[owner].row.kind, !owner);
        if (!cause) {
            compiler->rows[row->kind]++;
            continue;
        }
        while (!wile__is_state_row(draft->nodes[owner].row.kind))
            owner = draft->nodes[owner].parent;
        const char *name = draft->nodes[owner].row.text;
        if (owner && name)
            wile__complain(compiler, WILE_ERROR, row, "in state %s: %s", name, cause);
        else
            wile__complain(compiler, WILE_ERROR, row, "%s", cause);
    }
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
                 rows[WILE_ROW_RAISE] + rows[WILE_ROW_SEND] + 2 * rows[WILE_ROW_FINAL];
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

bool wile__compile(wile_chart *chart, const wile_options *options, wile__reporter *reporter)
{
    static void (*const passes[])(wile__compiler *) = {
        wile__compile_tree,   wile__compile_labels, allocate_tables,     wile__compile_bindings,
        wile__declare_events, compile_states,       wile__finish_events, wile__compile_layout};
    wile__compiler compiler = {.chart = chart,
                               .options = options,
                               .reporter = reporter,
                               .arena = &chart->arena,
                               .spare = {.allocator = options->allocator}};
    check_rows(&compiler);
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
