/* wile_evaluate: parses an expression that is not in the chart, and works it out for one agent.
 *
 * The chart's parser makes the nodes, here on the stack, and the engine reads each leaf. A string
 * is a number to both of them, so those in the expression are numbered in a small table. */
#include "analysis/judge/values_read.h"

#include "chart/value_names.h"
#include "engine/checked_brain.h"
#include "engine/values.h"
#include "expr/parse.h"

#include <wile/judge.h>

enum { MOST_ASKED_NODES = 256, MOST_ASKED_STRINGS = 32, ASKED_NAME_BYTES = 8192 };

typedef struct asked_expression {
    wile__step step;
    wile__expr nodes[MOST_ASKED_NODES];
    const char *strings[MOST_ASKED_STRINGS];
    int string_count;
    wile__text read;
    const wile_variable_info *absent; /* a variable that was read while its state is not active */
} asked_expression;

static bool asked_is_active(const asked_expression *asked, int state)
{
    return wile__active(asked->step.call.chart, asked->step.brain, state);
}

/* ---- Names ---- */

static bool resolve_asked_string(asked_expression *asked, wile__expr *leaf, const char *string,
                                 wile__text *problem)
{
    int index = 0;
    while (index < asked->string_count && strcmp(asked->strings[index], string) != 0)
        index++;
    if (index == MOST_ASKED_STRINGS) {
        wile__text_printf(problem, "it has more strings than the limit of %d", MOST_ASKED_STRINGS);
        return false;
    }
    asked->strings[index] = string;
    asked->string_count += index == asked->string_count;
    leaf->value = index;
    return true;
}

/* Any of the chart's own calls of a guard function, or NULL. */
static const wile__expr *call_of_guard(const wile_chart *chart, const char *name)
{
    int index = wile__map_get(&chart->predicates.index, 0, name, strlen(name));
    for (int i = 0; index >= 0 && i < chart->exprs.count; i++)
        if (chart->exprs.nodes[i].op == WILE_OP_PREDICATE && chart->exprs.nodes[i].index == index)
            return &chart->exprs.nodes[i];
    return NULL;
}

static bool asked_has_guard(void *user, const char *name, bool is_plain)
{
    (void)is_plain;
    return call_of_guard(((asked_expression *)user)->step.call.chart, name) != NULL;
}

static bool resolve_asked_guard(const wile_chart *chart, wile__expr *leaf, const char *name,
                                wile__text *problem)
{
    const wile__expr *known = call_of_guard(chart, name);
    if (!known) {
        wile__suggestion suggestion = {.wrong = name};
        for (int i = 0; i < chart->predicates.count; i++)
            wile__suggest(&suggestion, chart->predicates.items[i]);
        wile__text_printf(problem, "the chart calls no guard named %s", name);
        wile__text_suggestion(problem, &suggestion, NULL);
        return false;
    }
    leaf->index = known->index;
    leaf->guard = known->guard;
    leaf->use->callee.name = known->use->callee.name;
    leaf->use->callee.context = known->use->callee.context;
    return true;
}

static bool resolve_asked_elapsed(const asked_expression *asked, wile__expr *leaf,
                                  wile__text *problem)
{
    const wile_chart *chart = asked->step.call.chart;
    int count = 0;
    for (int state = 0; state < chart->info.state_count; state++) {
        if (chart->states[state].elapsed >= 0 && asked_is_active(asked, state)) {
            leaf->index = state;
            count++;
        }
    }
    leaf->op = WILE_OP_ELAPSED;
    if (count != 1)
        wile__text_printf(problem, "elapsed needs one active state that uses it, and there are %d",
                          count);
    return count == 1;
}

static void explain_asked_name(const wile_chart *chart, const char *name, wile__text *problem)
{
    wile__suggestion suggestion = {.wrong = name};
    for (int i = 0; i < chart->info.variable_count; i++) {
        const wile_variable_info *info = &chart->variables[i].info;
        if (strcmp(info->own_name, name) == 0) {
            wile__text_printf(problem,
                              "several states have a variable %s, and not just one of them is "
                              "active; name it as in %s",
                              name, info->name);
            return;
        }
        wile__suggest(&suggestion, info->own_name);
    }
    for (int i = 0; i < chart->info.constant_count; i++)
        wile__suggest(&suggestion, chart->constants[i].info.name);
    wile__text_printf(problem, "no field, variable or constant named %s", name);
    if (call_of_guard(chart, name))
        wile__text_add(problem, "; a guard function takes ()");
    else if (wile__names_resolve(&chart->names, 0, name, NULL) >= 0)
        wile__text_printf(problem, "; for the state, write in(%s)", name);
    else
        wile__text_suggestion(problem, &suggestion, NULL);
}

static bool resolve_asked_value(asked_expression *asked, wile__expr *leaf, const char *name,
                                wile__text *problem)
{
    const wile_call *call = &asked->step.call;
    const wile_chart *chart = call->chart;
    int variable = wile__variable_named(call->env, chart, call->agent, name);
    int constant = wile__find_constant(chart, name);
    if (variable >= 0) {
        leaf->index = variable;
        leaf->type = chart->variables[variable].info.type;
        leaf->enumeration = chart->variables[variable].info.enumeration;
    } else if (constant >= 0) {
        const char *string = chart->constants[constant].info.value.string;
        *leaf = chart->constants[constant].value;
        return !string || resolve_asked_string(asked, leaf, string, problem);
    } else if (strcmp(name, "dt") == 0) {
        leaf->op = WILE_OP_DT;
    } else if (strcmp(name, "elapsed") == 0) {
        return resolve_asked_elapsed(asked, leaf, problem);
    } else {
        explain_asked_name(chart, name, problem);
        return false;
    }
    return true;
}

static bool resolve_asked(void *user, wile__expr *leaf, const char *name, wile__text *problem)
{
    asked_expression *asked = user;
    const wile_chart *chart = asked->step.call.chart;
    if (leaf->is_string)
        return resolve_asked_string(asked, leaf, name, problem);
    if (leaf->op == WILE_OP_PREDICATE)
        return resolve_asked_guard(chart, leaf, name, problem);
    if (leaf->op == WILE_OP_IN) {
        leaf->index = wile__names_resolve(&chart->names, 0, name, problem);
        return leaf->index >= 0;
    }
    if (leaf->op == WILE_OP_VARIABLE)
        return resolve_asked_value(asked, leaf, name, problem);
    wile__text_printf(problem, "there is no event here to read %s from", name);
    return false;
}

static void *refuse_memory(void *user, size_t size)
{
    (void)user, (void)size;
    return NULL;
}

/* Returns the root, or -1. `names` is zeroed room for what the parser copies. */
static int parse_asked(asked_expression *asked, const char *source, unsigned char *names,
                       wile__text *problem)
{
    wile__arena arena = {.allocator = {.allocate = refuse_memory}, .left = ASKED_NAME_BYTES};
    arena.next = names;
    wile__exprs exprs = {asked->nodes, 0, MOST_ASKED_NODES};
    wile__parser parser = {&exprs, &arena,  resolve_asked, asked_has_guard,
                           asked,  problem, .nesting = 0};
    int root = wile__parse_expression(&parser, source);
    if (arena.failed)
        wile__text_printf(problem, "it passes the limit of %d operations, or of 1 KiB in a name",
                          MOST_ASKED_NODES);
    return arena.failed ? -1 : root;
}

/* ---- Values ---- */

static double read_asked_leaf(void *user, const wile__expr *leaf, wile_type *type);

/* The engine would look for the arguments among the chart's nodes, so it is given them ready. */
static double read_asked_guard(asked_expression *asked, const wile__expr *leaf, wile_type *type)
{
    wile_argument arguments[WILE_MAX_ARGUMENTS];
    wile__use use = *leaf->use;
    for (int i = 0; i < use.callee.argument_count; i++) {
        double value = wile__expr_value(asked->nodes, use.roots[i], read_asked_leaf, asked);
        arguments[i] = asked->nodes[use.roots[i]].is_string
                           ? (wile_argument){0, asked->strings[(int)value]}
                           : (wile_argument){value, NULL};
    }
    use.callee.arguments = arguments;
    wile__expr ready = *leaf;
    ready.use = &use;
    ready.value = wile__first_number(&use.callee);
    double answer = wile__read_leaf(&asked->step, &ready, type);
    asked->step.call.callee = NULL;
    return answer;
}

static double read_asked_leaf(void *user, const wile__expr *leaf, wile_type *type)
{
    asked_expression *asked = user;
    const wile_chart *chart = asked->step.call.chart;
    const wile_variable_info *info =
        leaf->op == WILE_OP_VARIABLE ? &chart->variables[leaf->index].info : NULL;
    if (info && info->state >= 0 && !asked_is_active(asked, info->state))
        asked->absent = info;
    double value = leaf->op == WILE_OP_PREDICATE ? read_asked_guard(asked, leaf, type)
                                                 : wile__read_leaf(&asked->step, leaf, type);
    wile__list_value_read(&asked->read, chart, leaf, value);
    return value;
}

static void work_out_asked(asked_expression *asked, int root, wile_value *value)
{
    const wile__expr *node = &asked->nodes[root];
    wile__text text = wile__text_fixed(value->text, sizeof value->text);
    asked->read = wile__text_fixed(value->read, sizeof value->read);
    double number = wile__expr_value(asked->nodes, root, read_asked_leaf, asked);
    if (node->is_string)
        wile__text_quoted(&text, asked->strings[(int)number]);
    else
        wile__text_node_value(&text, asked->step.call.chart, node, number);
    value->is_string = node->is_string;
    value->number = node->is_string ? 0 : number;
    value->holds = wile__truthy(value->number);
}

wile_status wile_evaluate(wile_env *env, const wile_chart *chart, const void *agent,
                          const char *expression, wile_value *value)
{
    if (!expression || !value)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: wile_evaluate: the expression or the value is NULL");
    memset(value, 0, sizeof *value);
    asked_expression asked = {.step.brain =
                                  wile__checked_brain("wile_evaluate", env, chart, agent, true)};
    if (!asked.step.brain)
        return WILE_ERROR_MISUSE;
    asked.step.call = (wile_call){.agent = (void *)agent,
                                  .world = env->world,
                                  .env = env,
                                  .chart = chart,
                                  .event = WILE_EVENT_NONE};
    _Alignas(16) unsigned char names[ASKED_NAME_BYTES] = {0};
    char cause[384];
    wile__text problem = wile__text_fixed(cause, sizeof cause);
    int root = parse_asked(&asked, expression, names, &problem);
    if (root >= 0)
        work_out_asked(&asked, root, value);
    if (asked.absent)
        wile__text_printf(&problem, "%s exists only while its state is active", asked.absent->name);
    if (root >= 0 && !asked.absent)
        return WILE_OK;
    memset(value, 0, sizeof *value);
    char shown[80];
    wile__text quote = wile__text_fixed(shown, sizeof shown);
    wile__text_add(&quote, expression);
    return wile__error(env, agent, WILE_ERROR_INVALID, "error: cannot work out `%s`: %s", shown,
                       cause);
}
