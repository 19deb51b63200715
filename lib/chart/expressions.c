/* Compiles expressions, resolving their names against the chart.
 *
 * A name means the first of these that exists: a parameter of the part in which it is written, a
 * variable or field that is visible there, a constant, or one of dt, elapsed and event.member.
 * A parameter's argument is parsed afresh at each mention, in the scope where it was given, and a
 * constant becomes its number. So the engine never meets either. */
#include "chart/passes.h"

#include "expr/parse.h"

#include <math.h>
#include <string.h>

/* Parameters that pass each other on twice over would make an expression grow without end. */
enum { MOST_NODES_SUBSTITUTED = 4096, MOST_NODES_SUBSTITUTED_IN_ALL = 1 << 20 };

/* One text being parsed. An unknown name does not stop that, so that all are reported at once. */
typedef struct expr_site {
    wile__compiler *compiler;
    const wile_row *row; /* NULL to complain of nothing */
    wile__scope scope;
    bool in_constant;
    int first_node; /* of the whole expression, of which this text may be an argument */
    bool failed;
    wile__parser parser;
} expr_site;

static int parse_value(expr_site *site, const char *text, int nesting);

static void refuse_name(expr_site *site, const char *name, const char *cause)
{
    site->failed = true;
    if (!site->row)
        return;
    site->compiler->word = name;
    wile__complain(site->compiler, site->in_constant ? WILE_ERROR : WILE_UNSUPPORTED, site->row,
                   "%s", cause);
}

/* ---- Constants ---- */

static wile__expr constant_node(double value)
{
    return (wile__expr){WILE_OP_NUMBER,    -1, -1, .value = value, .is_constant = true,
                        .lacks_unit = true};
}

static wile__expr parse_constant(wile__compiler *compiler, const wile_row *row, int nesting)
{
    wile__exprs *exprs = &compiler->chart->exprs;
    expr_site site = {
        compiler, row, {0, wile__node_of(row)->mount}, true, .first_node = exprs->count};
    int root = parse_value(&site, row->detail, nesting);
    if (root < 0)
        return constant_node(0);
    wile__expr value = constant_node(wile__expr_value(exprs->nodes, root, NULL, NULL));
    value.is_string = exprs->nodes[root].is_string;
    value.lacks_unit = exprs->nodes[root].lacks_unit;
    value.enumeration = exprs->nodes[root].enumeration;
    exprs->count = site.first_node;
    return value;
}

static const wile__expr *constant_value(wile__compiler *compiler, int index, int nesting)
{
    wile__constant *constant = &compiler->chart->constants[index];
    wile__constant_source *source = &compiler->constant_sources[index];
    const wile_row *row = source->row;
    if (source->is_busy) {
        wile__complain(compiler, WILE_ERROR, row, "the constant %s depends on itself", row->text);
        constant->value = constant_node(0);
    }
    if (source->is_busy || source->is_known)
        return &constant->value;
    source->is_busy = true;
    wile__expr value = constant_node(row->a ? row->number : source->count);
    if (row->detail)
        value = parse_constant(compiler, row, nesting);
    else if (!row->a && source->counted_from >= 0)
        value.value += constant_value(compiler, source->counted_from, nesting + 1)->value;
    if (constant->info.enumeration && value.is_string)
        wile__complain(compiler, WILE_ERROR, row, "%s is in an enum, so it must be a number",
                       row->text);
    if (constant->info.enumeration)
        value.enumeration = constant->info.enumeration;
    value.is_named = true;
    constant->value = value;
    constant->info.value = wile__argument_of(compiler->chart, &value, value.value);
    source->is_busy = false;
    source->is_known = true;
    return &constant->value;
}

void wile__evaluate_constants(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    int end = compiler->rows[WILE_ROW_CONSTANT];
    for (int i = 0; i < chart->info.constant_count && !wile__out_of_memory(compiler); i++)
        constant_value(compiler, i, 0);
    /* The game and a file may both declare a constant, as long as they agree. */
    for (int i = end - 1; i >= end - compiler->repeated_constants && !wile__out_of_memory(compiler);
         i--) {
        const wile_row *row = compiler->constant_sources[i].row;
        const wile__constant *first = &chart->constants[wile__find_constant(chart, row->text)];
        const wile__expr *again = constant_value(compiler, i, 0);
        bool both_nan = isnan(again->value) && isnan(first->value.value);
        if ((again->value != first->value.value && !both_nan) ||
            again->is_string != first->value.is_string)
            wile__complain(
                compiler, WILE_ERROR, row,
                "the constant %s has another value at %s:%d; make them agree, or rename one",
                row->text, first->info.place.file, first->info.place.line);
    }
}

/* ---- Uses of functions ---- */

/* Fills in the arguments that are constant, and checks them all. */
static void finish_use(expr_site *site, wile__use *use, const char *name, const wile_row *binding)
{
    wile__compiler *compiler = site->compiler;
    const wile_chart *chart = compiler->chart;
    int count = use->callee.argument_count;
    wile_argument *arguments = count ? WILE_NEW(compiler->arena, wile_argument, count) : NULL;
    if (count && !arguments)
        return;
    for (int i = 0; i < count; i++) {
        const wile__expr *node = &chart->exprs.nodes[use->roots[i]];
        use->is_computed |= node->op != WILE_OP_NUMBER;
        if (node->op == WILE_OP_NUMBER)
            arguments[i] = wile__argument_of(chart, node, node->value);
    }
    use->callee.name = name;
    use->callee.context = binding ? (void *)binding->part : NULL;
    use->callee.arguments = arguments;
    if (site->row && !site->failed)
        wile__check_use(compiler, site->row, use);
}

static bool has_guard(void *user, const char *name, bool is_plain)
{
    const expr_site *site = user;
    const wile__compiler *compiler = site->compiler;
    /* Without the game, what release 1.0 could have made gives no way to tell. There such a call
     * stays what it was. */
    bool may_be_the_games = compiler->options->allow_unbound &&
                            !compiler->options->names_its_guards_ &&
                            !compiler->chart->info.exact_time && !site->in_constant;
    return (is_plain && may_be_the_games) || wile__binding(compiler, WILE_ROW_BIND_GUARD, name) ||
           wile__find_parameter(compiler, site->scope.mount, name);
}

static bool resolve_predicate(expr_site *site, wile__expr *leaf, const char *name,
                              wile__text *problem)
{
    wile__compiler *compiler = site->compiler;
    wile__scope scope = site->scope;
    name = wile__stands_for(compiler, name, &scope);
    const wile_row *binding = wile__binding(compiler, WILE_ROW_BIND_GUARD, name);
    if (wile__find_parameter(compiler, scope.mount, name)) {
        wile__text_printf(problem, "the parameter %s stands for an expression; drop its ()", name);
        return false;
    }
    if (!binding && !compiler->options->allow_unbound) {
        wile__explain_unbound(compiler, WILE_ROW_BIND_GUARD, name, problem);
        return false;
    }
    leaf->guard = binding ? binding->guard : NULL;
    leaf->index = wile__intern(compiler, &compiler->chart->predicates, name);
    finish_use(site, leaf->use, name, binding);
    leaf->value = wile__first_number(&leaf->use->callee);
    return true;
}

/* ---- Names ---- */

static bool resolve_state(const expr_site *site, wile__expr *leaf, const char *name,
                          wile__text *problem)
{
    const wile__compiler *compiler = site->compiler;
    wile__scope scope = site->scope;
    bool explain = site->row && wile__may_suggest(compiler);
    name = wile__stands_for(compiler, name, &scope);
    leaf->index =
        wile__names_resolve(&compiler->chart->names, scope.state, name, explain ? problem : NULL);
    if (leaf->index < 0 && !explain)
        wile__text_printf(problem, "%s names no one state", name);
    return leaf->index >= 0;
}

static bool resolve_payload(const expr_site *site, wile__expr *leaf, const char *name,
                            wile__text *problem)
{
    wile__compiler *compiler = site->compiler;
    if (compiler->in_property) {
        wile__text_printf(problem,
                          "a property is judged between events, so it cannot read event.%s; assign "
                          "that to a variable",
                          name);
        return false;
    }
    leaf->op = WILE_OP_PAYLOAD;
    leaf->index = wile__intern(compiler, &compiler->chart->payload_names, name);
    leaf->enumeration = wile__enum_of_member(compiler, name);
    return wile__payload_exists(compiler, name, problem);
}

static bool resolve_value(const expr_site *site, wile__expr *leaf, const char *name,
                          wile__text *problem)
{
    wile__compiler *compiler = site->compiler;
    wile_chart *chart = compiler->chart;
    leaf->index = wile__visible_variable(compiler, site->scope, name);
    if (leaf->index >= 0) {
        leaf->type = chart->variables[leaf->index].info.type;
        leaf->enumeration = chart->variables[leaf->index].info.enumeration;
        return true;
    }
    int constant = wile__find_constant(chart, name);
    if (constant >= 0) {
        *leaf = *constant_value(compiler, constant, site->parser.nesting);
    } else if (strcmp(name, "dt") == 0) {
        leaf->op = WILE_OP_DT;
        leaf->index = 0;
    } else if (strcmp(name, "elapsed") == 0) {
        leaf->op = WILE_OP_ELAPSED;
        /* A history is never entered, so its default has the clock of its parent. */
        const wile__state *state = &chart->states[site->scope.state];
        leaf->index = wile__is_history(state) ? state->info.parent : site->scope.state;
        /* Any offset says that the state needs a clock, which the brain's layout then places.
         * For a property alone, the judge keeps the clock. */
        if (!compiler->in_property)
            chart->states[leaf->index].elapsed = 0;
    } else if (wile__payload_member_of(name)) {
        return resolve_payload(site, leaf, wile__payload_member_of(name), problem);
    } else {
        if (site->row)
            wile__explain_unknown_value(compiler, site->scope, name, problem);
        return false;
    }
    return true;
}

/* A log is shown as written, rather than add to the names or the brain of a chart from release 1.0.
 */
static bool is_too_much_for_a_log(const expr_site *site, const wile__expr *leaf, const char *name)
{
    const wile__compiler *compiler = site->compiler;
    if (leaf->op != WILE_OP_VARIABLE)
        return leaf->op == WILE_OP_PREDICATE;
    return !compiler->chart->info.exact_time && wile__find_constant(compiler->chart, name) < 0 &&
           wile__visible_variable(compiler, site->scope, name) < 0;
}

static WILE_NOINLINE void resolve_name(expr_site *site, wile__expr *leaf, const char *name)
{
    char buffer[512];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    bool found = leaf->op == WILE_OP_PREDICATE ? resolve_predicate(site, leaf, name, &problem)
                 : leaf->op == WILE_OP_PAYLOAD ? resolve_payload(site, leaf, name, &problem)
                 : leaf->op == WILE_OP_IN      ? resolve_state(site, leaf, name, &problem)
                                               : resolve_value(site, leaf, name, &problem);
    if (found && site->in_constant && leaf->op != WILE_OP_NUMBER) {
        wile__text_printf(
            &problem, "a constant cannot depend on %s, which may change; make it a variable", name);
        found = false;
    }
    if (!found)
        refuse_name(site, name, buffer);
}

/* Parses a parameter's argument, and makes the leaf a copy of its root. */
static bool substitute(expr_site *site, wile__expr *leaf, const wile__parameter *parameter,
                       wile__text *syntax)
{
    wile__compiler *compiler = site->compiler;
    const wile__exprs *exprs = &compiler->chart->exprs;
    if (exprs->count - site->first_node > MOST_NODES_SUBSTITUTED ||
        compiler->substituted++ > MOST_NODES_SUBSTITUTED_IN_ALL) {
        wile__text_printf(syntax,
                          "with its parameters filled in, it passes the limit of %d operations",
                          MOST_NODES_SUBSTITUTED);
        return false;
    }
    expr_site inner = *site;
    inner.row = site->row ? &parameter->origin.row : NULL;
    inner.scope = (wile__scope){compiler->mounts[site->scope.mount].state, parameter->origin.mount};
    inner.failed = false;
    /* With no text the argument is missing, which has been reported. */
    int root = parameter->text ? parse_value(&inner, parameter->text, site->parser.nesting) : -1;
    site->failed |= root < 0;
    if (root >= 0) {
        *leaf = exprs->nodes[root];
        leaf->is_named = true;
    }
    return root >= 0;
}

static bool resolve_at_site(void *user, wile__expr *leaf, const char *name, wile__text *syntax)
{
    expr_site *site = user;
    wile__compiler *compiler = site->compiler;
    if (leaf->is_string) {
        leaf->value = wile__intern(compiler, &compiler->chart->strings, name);
        return leaf->value >= 0;
    }
    const wile__parameter *parameter = leaf->op == WILE_OP_VARIABLE
                                           ? wile__find_parameter(compiler, site->scope.mount, name)
                                           : NULL;
    if (parameter)
        return substitute(site, leaf, parameter, syntax);
    if (!site->row && is_too_much_for_a_log(site, leaf, name))
        return false;
    resolve_name(site, leaf, name);
    return true;
}

/* ---- Whole texts ---- */

static void begin_parse(expr_site *site, wile__text *problem, int nesting)
{
    wile__compiler *compiler = site->compiler;
    site->parser = (wile__parser){
        &compiler->chart->exprs, compiler->arena, resolve_at_site, has_guard, site, problem,
        .nesting = nesting};
}

static void refuse_syntax(expr_site *site, const char *text, const char *problem)
{
    site->failed = true;
    if (!*problem)
        return;
    char shown[80];
    char buffer[384];
    wile__text quote = wile__text_fixed(shown, sizeof shown);
    wile__text cause = wile__text_fixed(buffer, sizeof buffer);
    wile__text_add(&quote, text);
    wile__text_printf(&cause, "bad or unsupported expression `%s`: %s", shown, problem);
    for (char *at = buffer; (at = strpbrk(at, "\t\r\n")) != NULL;)
        *at = ' ';
    refuse_name(site, *site->parser.stopped_at ? site->parser.stopped_at : text, buffer);
}

/* Returns the root of a number or a string, or -1 after any complaint. */
static int parse_value(expr_site *site, const char *text, int nesting)
{
    char buffer[256];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    begin_parse(site, &problem, nesting);
    int root = wile__parse_expression(&site->parser, text);
    if (root < 0)
        refuse_syntax(site, text, buffer);
    return site->failed ? -1 : root;
}

static expr_site site_of(wile__compiler *compiler, const wile_row *row)
{
    return (expr_site){compiler, row, wile__scope_of(compiler, row),
                       .first_node = compiler->chart->exprs.count};
}

static int parse_number_at(expr_site site, const char *text)
{
    wile__exprs *exprs = &site.compiler->chart->exprs;
    int root = parse_value(&site, text, 0);
    if (root >= 0 && exprs->nodes[root].is_string) {
        const char *cause =
            "it needs a number; other than as arguments, strings need a script engine";
        refuse_syntax(&site, text, cause);
    }
    if (site.failed)
        exprs->count = site.first_node;
    return site.failed ? -1 : root;
}

int wile__try_expression(wile__compiler *compiler, const wile_row *row, const char *text)
{
    expr_site site = site_of(compiler, row);
    site.row = NULL;
    return parse_number_at(site, text);
}

int wile__compile_expression(wile__compiler *compiler, const wile_row *row, const char *text)
{
    text = text ? text : "";
    int root = parse_number_at(site_of(compiler, row), text);
    wile__expr unknown = {WILE_OP_UNKNOWN, -1, -1, .source = text, .length = (int)strlen(text)};
    return root >= 0 ? root : wile__expr_add(&compiler->chart->exprs, compiler->arena, unknown);
}

void wile__compile_arguments(wile__compiler *compiler, const wile_row *row, const char *text,
                             const wile_row *binding, wile__use *use)
{
    char buffer[256];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    expr_site site = site_of(compiler, row);
    begin_parse(&site, &problem, 0);
    wile__use *parsed = wile__parse_arguments(&site.parser, text);
    if (!parsed)
        refuse_syntax(&site, text, buffer);
    if (!parsed || site.failed)
        return;
    finish_use(&site, parsed, use->callee.name, binding);
    *use = *parsed;
}
