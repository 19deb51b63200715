/* Ties a chart's names to the game: its agent and its functions. Also its limits and timing. */
#include "chart/passes.h"

#include "expr/parse.h"

#include <string.h>

bool wile__check_name(wile__compiler *compiler, const wile_row *row, const char *what,
                      wile__severity severity)
{
    if (row->text && wile__is_name(row->text))
        return true;
    wile__complain(compiler, severity, row,
                   "`%s` cannot name a %s; use letters, digits and underscores",
                   row->text ? row->text : "", what);
    return false;
}

static void declare_agent(wile__compiler *compiler, const wile_row *row)
{
    const wile_row *first = compiler->agent;
    if (first && (first->a != row->a || first->b != row->b)) {
        wile__complain(compiler, WILE_ERROR, row,
                       "the chart already has another brain, at %s:%d; keep one WILE_AGENT",
                       first->file, first->line);
    } else if (row->a < 0 || row->b < 0 || row->c < row->a || row->b > row->c - row->a) {
        wile__complain(compiler, WILE_ERROR, row, "the brain lies outside the agent");
    } else if (!first || row->c > first->c) {
        compiler->agent = row;
        compiler->chart->brain_offset = (ptrdiff_t)row->a;
        compiler->chart->info.agent_size = (size_t)row->c;
    }
}

/* A function that is used in place is also bound, so that an expression can call it. */
static void declare_function(wile__compiler *compiler, int node)
{
    const wile_row *row = &compiler->chart->draft.nodes[node].row;
    bool is_guard = row->kind == WILE_ROW_BIND_GUARD || row->kind == WILE_ROW_IF;
    if (!row->text || !(row->action || row->guard || row->c))
        return;
    int *bound = wile__map_at(&compiler->bindings, &compiler->spare,
                              is_guard ? WILE_ROW_BIND_GUARD : WILE_ROW_BIND_ACTION, row->text,
                              strlen(row->text));
    if (!bound)
        return;
    bool fills_in_a_name =
        *bound >= 0 && row->guard && !compiler->chart->draft.nodes[*bound].row.guard;
    if (*bound < 0 || row->batch || row->part || fills_in_a_name)
        *bound = node;
}

static void declare_limit(wile__compiler *compiler, const wile_row *row)
{
    int most = row->a == WILE_LIMIT_MICROSTEPS ? 100000000 : 4096;
    if (row->a < 0 || row->a > WILE_LIMIT_MICROSTEPS || row->b < 1 || row->b > most)
        wile__complain(compiler, WILE_ERROR, row, "this limit must be from 1 to %d", most);
    else if (compiler->chart->info.limits[row->a] < row->b)
        compiler->chart->info.limits[row->a] = (int)row->b;
}

static void declare_binding(wile__compiler *compiler, int node)
{
    wile_chart *chart = compiler->chart;
    const wile_row *row = &chart->draft.nodes[node].row;
    switch (row->kind) {
    case WILE_ROW_AGENT:
        declare_agent(compiler, row);
        break;
    case WILE_ROW_LIMIT:
        declare_limit(compiler, row);
        break;
    case WILE_ROW_NAME:
        chart->info.name = chart->info.name ? chart->info.name : row->text;
        break;
    case WILE_ROW_BIND_GUARD:
    case WILE_ROW_IF:
        /* Files keep guards as text, so the name must read as one in an expression. */
        wile__check_name(compiler, row, "guard function", WILE_ERROR);
        declare_function(compiler, node);
        break;
    case WILE_ROW_BIND_ACTION:
    case WILE_ROW_CALL:
        declare_function(compiler, node);
        break;
    default:
        break;
    }
}

void wile__compile_bindings(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    const wile__draft *draft = &chart->draft;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        declare_binding(compiler, node);
    if (!chart->info.name)
        chart->info.name = "";
    chart->info.exact_time = compiler->rows[WILE_ROW_EXACT_TIME] > 0;
}

const wile_row *wile__binding(const wile__compiler *compiler, wile_row_kind kind, const char *name)
{
    int node = wile__map_get(&compiler->bindings, (int)kind, name, strlen(name));
    return node < 0 ? NULL : &compiler->chart->draft.nodes[node].row;
}

void wile__explain_unbound(const wile__compiler *compiler, wile_row_kind kind, const char *name,
                           wile__text *problem)
{
    const wile__draft *draft = &compiler->chart->draft;
    wile__suggestion suggestion = {.wrong = name};
    for (int node = wile__draft_next(draft, 0); node && wile__may_suggest(compiler);
         node = wile__draft_next(draft, node)) {
        const wile_row *row = &draft->nodes[node].row;
        bool is_guard = row->kind == WILE_ROW_IF && kind == WILE_ROW_BIND_GUARD;
        bool is_field = row->kind == WILE_ROW_WORLD_FIELD || row->kind == WILE_ROW_GETTER;
        if (row->text &&
            (row->kind == kind || (is_guard && row->guard) || (is_field && kind == WILE_ROW_FIELD)))
            wile__suggest(&suggestion, row->text);
    }
    bool is_action = kind == WILE_ROW_BIND_ACTION;
    bool is_guard = kind == WILE_ROW_BIND_GUARD;
    wile__text_printf(problem, "the %s %s is not bound",
                      is_action                ? "action"
                      : is_guard               ? "guard"
                      : kind == WILE_ROW_EVENT ? "event"
                                               : "field",
                      name);
    wile__text_suggestion(problem, &suggestion,
                          is_action                ? "add it with WILE_BIND_ACTION"
                          : is_guard               ? "add it with WILE_BIND_GUARD"
                          : kind == WILE_ROW_EVENT ? "add it with WILE_EVENT"
                                                   : "add it with WILE_FIELD");
}
