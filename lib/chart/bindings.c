/* Ties a chart's names to the game: its agent, fields and functions. Also variables and limits. */
#include "chart/passes.h"

#include "base/number.h"

#include <string.h>

/* Files keep guards as text, so a guard function's name must read as one in an expression. */
static bool check_word(wile__compiler *compiler, const wile_row *row, const char *what,
                       wile__severity severity)
{
    if (row->text && *row->text && wile__expr_name_length(row->text) == strlen(row->text))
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

static void add_variable(wile__compiler *compiler, wile__variable variable)
{
    wile_chart *chart = compiler->chart;
    const char *name = variable.info.name;
    int *index = wile__map_at(&chart->variable_names, compiler->arena, 0, name, strlen(name));
    if (index) {
        *index = chart->info.variable_count++;
        chart->variables[*index] = variable;
    }
}

static void declare_field(wile__compiler *compiler, const wile_row *row)
{
    wile_chart *chart = compiler->chart;
    if (!check_word(compiler, row, "field", WILE_ERROR))
        return;
    int known = wile_find_variable(chart, row->text);
    int64_t room = compiler->agent ? compiler->agent->c : row->c;
    if (row->b < 0 || row->b > WILE_TYPE_UINT64 || row->a < 0 || row->c > room || row->c < row->a ||
        (int64_t)wile__type_size((wile_type)row->b) > row->c - row->a) {
        wile__complain(compiler, WILE_ERROR, row,
                       "the field %s is not a member of the chart's agent; give WILE_FIELD and "
                       "WILE_AGENT the same type",
                       row->text);
    } else if (known < 0) {
        wile_variable_info info = {row->text, (wile_type)row->b, true, NULL, wile__place_of(row)};
        add_variable(compiler, (wile__variable){info, true, (size_t)row->a, -1});
        if (chart->info.agent_size < (size_t)row->c)
            chart->info.agent_size = (size_t)row->c;
    } else if (chart->variables[known].offset != (size_t)row->a ||
               chart->variables[known].info.type != (wile_type)row->b) {
        wile__complain(compiler, WILE_ERROR, row, "two different fields are named %s; rename one",
                       row->text);
    }
}

static void declare_variable(wile__compiler *compiler, const wile_row *row)
{
    wile_chart *chart = compiler->chart;
    if (!check_word(compiler, row, "variable", WILE_UNSUPPORTED))
        return;
    int known = wile_find_variable(chart, row->text);
    if (known >= 0) {
        wile__variable *other = &chart->variables[known];
        const char *first = other->info.first;
        if (other->in_agent && !first)
            other->info.first = row->detail;
        else if (strcmp(first ? first : "", row->detail ? row->detail : "") != 0)
            wile__complain(compiler, WILE_UNSUPPORTED, row,
                           "%s already has another first value, at %s:%d; rename one", row->text,
                           other->info.place.file, other->info.place.line);
        return;
    }
    bool is_field = row->c && row->b >= 0 && row->b <= WILE_TYPE_UINT64;
    if (row->c && (!is_field || !compiler->options->allow_unbound)) {
        char buffer[256];
        wile__text problem = wile__text_fixed(buffer, sizeof buffer);
        wile__explain_unbound(compiler, WILE_ROW_FIELD, row->text, &problem);
        wile__complain(compiler, WILE_ERROR, row, "%s", buffer);
    }
    wile_variable_info info = {row->text, is_field ? (wile_type)row->b : WILE_TYPE_DOUBLE, is_field,
                               row->detail, wile__place_of(row)};
    add_variable(compiler, (wile__variable){info, false, 0, -1});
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
    if (bound && (*bound < 0 || row->batch))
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

void wile__compile_bindings(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    const wile__draft *draft = &chart->draft;
    for (int round = 0; round < 3; round++) {
        for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node)) {
            const wile_row *row = &draft->nodes[node].row;
            if (round == 0 && row->kind == WILE_ROW_AGENT)
                declare_agent(compiler, row);
            else if (round == 1 && row->kind == WILE_ROW_FIELD)
                declare_field(compiler, row);
            else if (round == 2 && row->kind == WILE_ROW_VARIABLE)
                declare_variable(compiler, row);
            else if (round == 0 && row->kind == WILE_ROW_LIMIT)
                declare_limit(compiler, row);
            else if (round == 0 && row->kind == WILE_ROW_NAME && !chart->info.name)
                chart->info.name = row->text;
            else if (round == 0 &&
                     (row->kind == WILE_ROW_BIND_ACTION || row->kind == WILE_ROW_CALL ||
                      row->kind == WILE_ROW_BIND_GUARD || row->kind == WILE_ROW_IF))
                declare_function(compiler, node);
            if (round == 0 && (row->kind == WILE_ROW_BIND_GUARD || row->kind == WILE_ROW_IF))
                check_word(compiler, row, "guard function", WILE_ERROR);
        }
    }
    if (!chart->info.name)
        chart->info.name = "";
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
        if (row->text && (row->kind == kind || (kind == WILE_ROW_BIND_GUARD && row->guard)))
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

int wile__compile_variable(const wile__compiler *compiler, const char *name, wile__text *problem)
{
    const wile_chart *chart = compiler->chart;
    int variable = wile_find_variable(chart, name);
    if (variable >= 0)
        return variable;
    wile__suggestion suggestion = {.wrong = name};
    for (int i = 0; i < chart->info.variable_count && wile__may_suggest(compiler); i++)
        wile__suggest(&suggestion, chart->variables[i].info.name);
    wile__text_printf(problem, "no field or variable named %s", name);
    if (wile__payload_declared(chart, name)) {
        wile__text_printf(problem, "; did you mean _event.data.%s?", name);
        return -1;
    }
    wile__text_suggestion(problem, &suggestion,
                          wile__binding(compiler, WILE_ROW_BIND_GUARD, name)
                              ? "a guard function takes ()"
                          : *name == '_' ? "of the system variables there is only _event.data.NAME"
                                         : "declare it with WILE_FIELD, or with <data> in a file");
    return -1;
}
