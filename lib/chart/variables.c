/* The names that have values of their own: the game's fields, the chart's variables, and the
 * variables of single states. They are numbered in that order. */
#include "chart/passes.h"

#include "base/number.h"

#include <string.h>

static int *name_slot(wile__compiler *compiler, int scope, const char *name)
{
    return wile__map_at(&compiler->chart->variable_names, compiler->arena, scope, name,
                        strlen(name));
}

static int variable_in(const wile_chart *chart, int scope, const char *name)
{
    return wile__map_get(&chart->variable_names, scope, name, strlen(name));
}

static wile__variable blank_variable(const wile_row *row, wile_type type, bool is_field)
{
    wile_variable_info info = {.name = row->text,
                               .type = type,
                               .is_field = is_field,
                               .place = wile__place_of(row),
                               .state = -1,
                               .own_name = row->text};
    return (wile__variable){.info = info, .storage = WILE_IN_BRAIN, .first = -1};
}

/* Returns its index, or -1 if memory ran out. */
static int add_variable(wile__compiler *compiler, wile__variable variable)
{
    wile_chart *chart = compiler->chart;
    int *index = name_slot(compiler, WILE_BY_NAME, variable.info.name);
    if (!index)
        return -1;
    *index = chart->info.variable_count++;
    chart->variables[*index] = variable;
    return *index;
}

static bool is_type(int64_t type)
{
    return type >= 0 && type <= INT8_MAX && wile__type_name((wile_type)type);
}

/* ---- Fields ---- */

/* Whether a member lies within its struct, and that within `room` bytes. */
static bool member_fits(const wile_row *row, int64_t room)
{
    return row->a >= 0 && row->c <= room && row->c >= row->a &&
           (int64_t)wile__type_size((wile_type)row->b) <= row->c - row->a;
}

static wile__variable field_of_row(const wile_row *row)
{
    wile__variable field = blank_variable(row, (wile_type)row->b, true);
    if (row->kind != WILE_ROW_GETTER) {
        field.storage = row->kind == WILE_ROW_FIELD ? WILE_IN_AGENT : WILE_IN_WORLD;
        field.offset = (size_t)row->a;
        field.info.in_world = field.storage == WILE_IN_WORLD;
        return field;
    }
    field.storage = WILE_BEHIND_GETTER;
    field.get = (wile_getter_fn *)(void (*)(void))row->guard;
    field.set = row->action;
    field.callee = (wile_callee){.name = row->text, .context = (void *)row->part, .task_ = -1};
    field.info.is_read_only = !row->a;
    return field;
}

static bool is_same_field(const wile__variable *a, const wile__variable *b)
{
    return a->storage == b->storage && a->offset == b->offset && a->info.type == b->info.type &&
           a->get == b->get && a->callee.context == b->callee.context;
}

static void declare_field(wile__compiler *compiler, const wile_row *row)
{
    wile_chart *chart = compiler->chart;
    bool in_agent = row->kind == WILE_ROW_FIELD;
    int64_t room = in_agent && compiler->agent ? compiler->agent->c : row->c;
    if (!wile__check_name(compiler, row, "field", WILE_ERROR))
        return;
    if (!is_type(row->b) || (row->kind != WILE_ROW_GETTER && !member_fits(row, room))) {
        wile__complain(compiler, WILE_ERROR, row,
                       in_agent ? "the field %s is not a member of the chart's agent; give "
                                  "WILE_FIELD and WILE_AGENT the same type"
                                : "the field %s needs a wile_type, and a place within its struct",
                       row->text);
        return;
    }
    wile__variable field = field_of_row(row);
    int known = variable_in(chart, WILE_BY_NAME, row->text);
    if (known < 0)
        add_variable(compiler, field);
    else if (!is_same_field(&chart->variables[known], &field))
        wile__complain(compiler, WILE_ERROR, row, "two different fields are named %s; rename one",
                       row->text);
    if (in_agent && chart->info.agent_size < (size_t)row->c)
        chart->info.agent_size = (size_t)row->c;
    chart->has_world_fields |= field.storage == WILE_IN_WORLD;
}

/* ---- Variables ---- */

/* For a field that the game has bound, this only gives a value to simulate with. */
static void declare_again(wile__compiler *compiler, const wile_row *row, wile__variable *known)
{
    const char *first = known->info.first;
    bool is_bound = known->storage != WILE_IN_BRAIN;
    if (is_bound && !first)
        known->info.first = row->detail;
    else if (!(is_bound && row->c) &&
             strcmp(first ? first : "", row->detail ? row->detail : "") != 0)
        wile__complain(compiler, WILE_UNSUPPORTED, row,
                       "%s already has another first value, at %s:%d; rename one", row->text,
                       known->info.place.file, known->info.place.line);
}

static void declare_variable(wile__compiler *compiler, const wile_row *row)
{
    wile_chart *chart = compiler->chart;
    if (!wile__check_name(compiler, row, "variable", WILE_UNSUPPORTED))
        return;
    int known = variable_in(chart, WILE_BY_NAME, row->text);
    if (known >= 0) {
        declare_again(compiler, row, &chart->variables[known]);
        return;
    }
    bool is_field = row->c && is_type(row->b);
    if (row->c && (!is_field || !compiler->options->allow_unbound)) {
        char buffer[256];
        wile__text problem = wile__text_fixed(buffer, sizeof buffer);
        wile__explain_unbound(compiler, WILE_ROW_FIELD, row->text, &problem);
        wile__complain(compiler, WILE_ERROR, row, "%s", buffer);
    }
    wile__variable variable =
        blank_variable(row, is_field ? (wile_type)row->b : WILE_TYPE_DOUBLE, is_field);
    variable.info.first = row->detail;
    add_variable(compiler, variable);
}

/* ---- State variables ---- */

/* The variable of this name that one copy of a part, or no part, declares in a state; or -1. */
static int state_variable(const wile__compiler *compiler, wile__scope scope, const char *name)
{
    int variable = variable_in(compiler->chart, 1 + scope.state, name);
    while (variable >= 0 && compiler->variable_mounts[variable] != scope.mount)
        variable = compiler->namesakes[variable];
    return variable;
}

/* Such as "Search.tries", and with a number if that is taken. */
static const char *qualified_name(wile__compiler *compiler, const wile_row *row)
{
    const wile_chart *chart = compiler->chart;
    int mount = wile__node_of(row)->mount;
    const char *owner = compiler->state ? chart->states[compiler->state].info.label
                        : mount         ? compiler->mounts[mount].part->text
                                        : NULL;
    const char *plain = wile__join(compiler, owner, ".", row->text);
    const char *name = plain;
    for (int number = 2;
         variable_in(chart, WILE_BY_NAME, name) >= 0 && !wile__out_of_memory(compiler); number++) {
        char suffix[16];
        wile__text text = wile__text_fixed(suffix, sizeof suffix);
        wile__text_printf(&text, "_%d", number);
        name = wile__join(compiler, plain, "", suffix);
    }
    return name;
}

static void declare_state_variable(wile__compiler *compiler, const wile_row *row)
{
    wile_chart *chart = compiler->chart;
    wile__scope scope = wile__scope_of(compiler, row);
    if (!wile__check_name(compiler, row, "variable", WILE_ERROR))
        return;
    if (state_variable(compiler, scope, row->text) >= 0 ||
        wile__find_parameter(compiler, scope.mount, row->text)) {
        wile__complain(compiler, WILE_ERROR, row, "the name %s is already taken here; rename one",
                       row->text);
        return;
    }
    wile__variable variable = blank_variable(row, WILE_TYPE_DOUBLE, false);
    variable.info.name = qualified_name(compiler, row);
    variable.info.first = row->detail;
    variable.info.state = scope.state;
    int index = add_variable(compiler, variable);
    int *in_state = index < 0 ? NULL : name_slot(compiler, 1 + scope.state, row->text);
    if (!in_state)
        return;
    compiler->namesakes[index] = *in_state;
    compiler->variable_mounts[index] = scope.mount;
    *in_state = index;
    /* An index past the table says that the own name is not unique. */
    int *anywhere = name_slot(compiler, WILE_BY_OWN_NAME, row->text);
    if (anywhere)
        *anywhere = *anywhere < 0 ? index : INT32_MAX;
    wile_span *own = &chart->states[scope.state].variables;
    if (!own->count++)
        own->first = index;
}

void wile__declare_variables(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    const wile__draft *draft = &chart->draft;
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node)) {
        const wile_row *row = &draft->nodes[node].row;
        if (row->kind == WILE_ROW_FIELD || row->kind == WILE_ROW_WORLD_FIELD ||
            row->kind == WILE_ROW_GETTER)
            declare_field(compiler, row);
    }
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        if (draft->nodes[node].row.kind == WILE_ROW_VARIABLE)
            declare_variable(compiler, &draft->nodes[node].row);
    for (int state = 0; compiler->rows[WILE_ROW_STATE_VARIABLE] && state < chart->info.state_count;
         state++) {
        compiler->state = state;
        WILE_EACH_CHILD (chart, child, wile__state_node(chart, state))
            if (child->row.kind == WILE_ROW_STATE_VARIABLE)
                declare_state_variable(compiler, &child->row);
    }
}

/* ---- Finding them ---- */

int wile__visible_variable(const wile__compiler *compiler, wile__scope scope, const char *name)
{
    const wile_chart *chart = compiler->chart;
    for (int state = compiler->rows[WILE_ROW_STATE_VARIABLE] ? scope.state : -1; state >= 0;
         state = chart->states[state].info.parent) {
        /* A part sees its own variables, then those of whatever mounts it. */
        for (int mount = scope.mount;; mount = compiler->mounts[mount].use.mount) {
            int variable = state_variable(compiler, (wile__scope){state, mount}, name);
            if (variable >= 0)
                return variable;
            if (!mount)
                break;
        }
    }
    int variable = variable_in(chart, WILE_BY_NAME, name);
    return variable >= 0 && chart->variables[variable].info.state < 0 ? variable : -1;
}

void wile__explain_unknown_value(const wile__compiler *compiler, wile__scope scope,
                                 const char *name, wile__text *problem)
{
    const wile_chart *chart = compiler->chart;
    wile__suggestion suggestion = {.wrong = name};
    for (int i = 0; i < chart->info.variable_count && wile__may_suggest(compiler); i++) {
        const wile_variable_info *info = &chart->variables[i].info;
        if (info->state >= 0 && (!strcmp(info->own_name, name) || !strcmp(info->name, name))) {
            wile__text_printf(problem,
                              "%s is visible only where it is declared, at %s:%d; to share it, "
                              "declare it further out",
                              name, info->place.file, info->place.line);
            return;
        }
        wile__suggest(&suggestion, info->own_name);
    }
    for (int i = 0; i < chart->info.constant_count && wile__may_suggest(compiler); i++)
        wile__suggest(&suggestion, chart->constants[i].info.name);
    for (int i = 0; scope.mount && i < compiler->mounts[scope.mount].parameter_count; i++)
        wile__suggest(&suggestion, compiler->mounts[scope.mount].parameters[i].name);
    wile__text_printf(problem, "no field or variable named %s", name);
    if (wile__payload_declared(chart, name)) {
        wile__text_printf(problem, "; did you mean _event.data.%s?", name);
        return;
    }
    wile__text_suggestion(problem, &suggestion,
                          wile__binding(compiler, WILE_ROW_BIND_GUARD, name)
                              ? "a guard function takes ()"
                          : *name == '_' ? "of the system variables there is only _event.data.NAME"
                                         : "declare it with WILE_FIELD, or with <data> in a file");
}
