/* Random expressions, as trees. */
#include "random_generator.h"

#include <stdlib.h>
#include <string.h>

const random_expr *random_expr_node(random_chart *chart, random_expr node)
{
    if (chart->expr_count == RANDOM_MAX_EXPRS)
        abort();
    node.is_short = sometimes(chart, RANDOM_CONSTANTS, 2);
    chart->exprs[chart->expr_count] = node;
    return &chart->exprs[chart->expr_count++];
}

const random_expr *random_expr_literal(random_chart *chart, const char *text, double value)
{
    return random_expr_node(chart, (random_expr){.op = RANDOM_NUMBER, .literal = {text, value}});
}

const random_expr *random_expr_constant(random_chart *chart, const char *text, double value)
{
    return random_expr_node(chart, (random_expr){.op = RANDOM_CONSTANT, .literal = {text, value}});
}

const random_expr *random_expr_string(random_chart *chart, int index)
{
    return random_expr_node(chart, (random_expr){.op = RANDOM_STRING, .index = index});
}

static const random_expr *any_literal(random_chart *chart)
{
    static const random_literal constants[] = {{"LOW", 0.1}, {"HIGH", 0.1 * 20},
                                               {"Walk", 0},  {"Slash", 4},
                                               {"Roar", 5},  {"45ms", 45 / 1000.0}};
    if (sometimes(chart, RANDOM_CONSTANTS, 4)) {
        random_literal constant = RANDOM_PICK(&chart->dice, constants);
        return random_expr_constant(chart, constant.text, constant.value);
    }
    random_literal literal = random_literal_pick(&chart->dice);
    return random_expr_literal(chart, literal.text, literal.value);
}

static bool is_within_copy(const random_chart *chart, int copy, int outer)
{
    while (copy > outer)
        copy = chart->copies[copy].outer;
    return copy == outer;
}

/* What v or w means here: the innermost that is declared around the state, by this copy or by one
 * that mounts it. Inner ones come later in the list. */
static int visible_variable(const random_chart *chart, int global)
{
    for (int i = chart->variable_count - 1; i >= RANDOM_VARIABLE_COUNT; i--) {
        const random_variable *variable = &chart->variables[i];
        if (strcmp(variable->name, chart->variables[global].name) == 0 &&
            (variable->state == chart->state ||
             random_is_inside(chart, chart->state, variable->state)) &&
            is_within_copy(chart, chart->copy, variable->copy))
            return i;
    }
    return global;
}

static random_expr any_variable(random_chart *chart)
{
    int global = random_below(&chart->dice, RANDOM_VARIABLE_COUNT);
    return (random_expr){.op = RANDOM_VARIABLE, .index = visible_variable(chart, global)};
}

static bool is_hidden_by_parameter(const random_chart *chart, random_expr node)
{
    return chart->copy && node.op == RANDOM_FIELD && node.index == WILE_TYPE_DOUBLE;
}

const random_expr *random_expr_target(random_chart *chart)
{
    random_expr node = {.op = RANDOM_FIELD};
    if (random_one_in(&chart->dice, 2))
        node.index = random_below(&chart->dice, RANDOM_FIELDS);
    else
        node = any_variable(chart);
    if (sometimes(chart, RANDOM_GETTERS, 5))
        node = (random_expr){.op = RANDOM_GETTER, .index = RANDOM_AMMO};
    if (is_hidden_by_parameter(chart, node) || (chart->copy && random_one_in(&chart->dice, 5)))
        return chart->copies[chart->copy].values[RANDOM_SINK];
    return random_expr_node(chart, node);
}

/* A history is never entered, so there `elapsed` is that of its parent. */
static random_expr any_clock(random_chart *chart)
{
    bool in_history = random_is_history(chart, chart->state);
    return (random_expr){.op = random_one_in(&chart->dice, 3) ? RANDOM_DT : RANDOM_ELAPSED,
                         .index = in_history ? chart->states[chart->state].parent : chart->state};
}

static const random_expr *any_name(random_chart *chart)
{
    uint64_t *dice = &chart->dice;
    random_expr node = {.op = RANDOM_FIELD, .index = random_below(dice, RANDOM_FIELDS)};
    if (random_one_in(dice, 3))
        node.index = random_one_in(dice, 2) ? WILE_TYPE_FLOAT : WILE_TYPE_INT32;
    if (sometimes(chart, RANDOM_VARIABLES, 4) || sometimes(chart, RANDOM_STATE_VARIABLES, 4))
        node = any_variable(chart);
    if (sometimes(chart, RANDOM_FORMULAS, 6))
        node.op = random_one_in(dice, 2) ? RANDOM_DAMAGE : RANDOM_FORCE;
    if (sometimes(chart, RANDOM_GETTERS, 6))
        node = (random_expr){.op = RANDOM_GETTER, .index = random_below(dice, RANDOM_GETTER_COUNT)};
    if (sometimes(chart, RANDOM_WORLD, 6))
        node = (random_expr){.op = RANDOM_WORLD_FIELD,
                             .index = random_one_in(dice, 2) ? WILE_TYPE_FLOAT : WILE_TYPE_INT16};
    if (sometimes(chart, RANDOM_CONSTANTS, 6))
        node = any_clock(chart);
    if (is_hidden_by_parameter(chart, node) || (chart->copy && random_one_in(dice, 5)))
        return chart->copies[chart->copy].values[RANDOM_AMOUNT];
    return random_expr_node(chart, node);
}

typedef const random_expr *pick_fn(random_chart *chart, int depth);

static const random_expr *choose_between(random_chart *chart, pick_fn *pick, int depth)
{
    random_expr node = {.op = RANDOM_CHOOSE, .left = random_expr_condition(chart, 0)};
    node.right = pick(chart, depth - 1);
    node.third = pick(chart, depth - 1);
    return random_expr_node(chart, node);
}

const random_expr *random_expr_text(random_chart *chart, int depth)
{
    if (depth > 0 && sometimes(chart, RANDOM_CONSTANTS, 4))
        return choose_between(chart, random_expr_text, depth);
    if (chart->copy && random_one_in(&chart->dice, 2))
        return chart->copies[chart->copy].values[RANDOM_WORD];
    if (sometimes(chart, RANDOM_CONSTANTS, 6))
        return random_expr_node(
            chart,
            (random_expr){.op = RANDOM_STRING, .index = RANDOM_WON, .literal = {"CHEER", 0}});
    return random_expr_string(chart, random_below(&chart->dice, RANDOM_STRINGS));
}

const random_expr *random_expr_seconds(random_chart *chart)
{
    random_expr field = {.op = RANDOM_FIELD, .index = WILE_TYPE_INT8};
    random_expr seconds = {.op = RANDOM_DIVIDE, .left = random_expr_node(chart, field)};
    seconds.right = random_expr_literal(chart, "64", 64);
    return random_expr_node(chart, seconds);
}

/* One that is constant is above zero, as `every` demands. */
const random_expr *random_expr_duration(random_chart *chart, int depth)
{
    static const random_literal named[] = {{"SOON", 20 / 1000.0},
                                           {"LATE", 20 / 1000.0 * 2 + 5 / 1000.0}};
    if (depth > 0 && sometimes(chart, RANDOM_CONSTANTS, 5))
        return choose_between(chart, random_expr_duration, depth);
    if (chart->copy && random_one_in(&chart->dice, 2))
        return chart->copies[chart->copy].values[RANDOM_SPAN];
    if (sometimes(chart, RANDOM_CONSTANTS, 3)) {
        random_literal constant = RANDOM_PICK(&chart->dice, named);
        return random_expr_constant(chart, constant.text, constant.value);
    }
    if (sometimes(chart, RANDOM_STATE_VARIABLES, 3)) {
        random_expr node = {.op = RANDOM_CLAMP};
        node.left = random_expr_node(chart, any_variable(chart));
        node.right = random_expr_constant(chart, "10ms", 10 / 1000.0);
        node.third = random_expr_constant(chart, "0.06s", 0.06);
        return random_expr_node(chart, node);
    }
    return random_one_in(&chart->dice, 2) ? random_expr_seconds(chart)
                                          : random_expr_constant(chart, "10ms", 10 / 1000.0);
}

static const random_expr *any_argument(random_chart *chart, int depth)
{
    return random_one_in(&chart->dice, 3) ? random_expr_text(chart, depth)
                                          : random_expr_number(chart, depth);
}

static const random_expr *pick_arguments(random_chart *chart, int depth)
{
    random_expr node = {.op = RANDOM_FITS};
    int count = random_below(&chart->dice, 4);
    node.left = count > 0 ? any_argument(chart, depth) : NULL;
    node.right = count > 1 ? any_argument(chart, depth) : NULL;
    node.third = count > 2 ? any_argument(chart, 0) : NULL;
    return random_expr_node(chart, node);
}

const random_expr *random_expr_arguments(random_chart *chart)
{
    return pick_arguments(chart, 1);
}

const random_expr *random_expr_number(random_chart *chart, int depth)
{
    static const random_op ops[] = {RANDOM_ADD,    RANDOM_SUBTRACT, RANDOM_MULTIPLY,  RANDOM_DIVIDE,
                                    RANDOM_NEGATE, RANDOM_ABS,      RANDOM_REMAINDER, RANDOM_MIN,
                                    RANDOM_MAX,    RANDOM_POW,      RANDOM_AND,       RANDOM_OR};
    uint64_t *dice = &chart->dice;
    if (depth <= 0 || random_one_in(dice, 3))
        return random_one_in(dice, 3) ? any_literal(chart) : any_name(chart);
    if (sometimes(chart, RANDOM_CONSTANTS, 6))
        return choose_between(chart, random_expr_number, depth);
    random_expr node = {.op = RANDOM_PICK(dice, ops)};
    if (sometimes(chart, RANDOM_CONSTANTS, 8)) {
        node.op = RANDOM_CLAMP;
        node.third = any_literal(chart);
    }
    node.left = node.op == RANDOM_NEGATE ? any_name(chart) : random_expr_number(chart, depth - 1);
    if (node.op == RANDOM_POW) /* other powers differ in the last bit between C libraries */
        node.right = random_expr_literal(chart, "2", 2);
    else if (node.op != RANDOM_NEGATE && node.op != RANDOM_ABS)
        node.right = random_expr_number(chart, depth - 1);
    return random_expr_node(chart, node);
}

static const random_expr *comparison(random_chart *chart)
{
    uint64_t *dice = &chart->dice;
    random_expr node = {.op = (random_op)(RANDOM_EQUAL + random_below(dice, 6))};
    bool formula = chart->features & RANDOM_FORMULAS && random_one_in(dice, 3);
    const random_expr *first = formula ? random_expr_number(chart, 2) : any_name(chart);
    const random_expr *second = formula ? random_expr_number(chart, 1) : any_literal(chart);
    bool swapped = random_one_in(dice, 4);
    node.left = swapped ? second : first;
    node.right = swapped ? first : second;
    return random_expr_node(chart, node);
}

static const random_expr *compare_texts(random_chart *chart)
{
    random_expr node = {.op = random_one_in(&chart->dice, 2) ? RANDOM_EQUAL : RANDOM_UNEQUAL};
    node.left = random_expr_text(chart, 0);
    node.right = random_expr_text(chart, 0);
    return random_expr_node(chart, node);
}

const random_expr *random_expr_condition(random_chart *chart, int depth)
{
    uint64_t *dice = &chart->dice;
    if (depth > 0 && random_one_in(dice, 3)) {
        static const random_op ops[] = {RANDOM_AND, RANDOM_AND, RANDOM_OR, RANDOM_NOT};
        random_expr node = {.op = RANDOM_PICK(dice, ops)};
        node.left = random_expr_condition(chart, depth - 1);
        node.right = node.op == RANDOM_NOT ? NULL : random_expr_condition(chart, depth - 1);
        return random_expr_node(chart, node);
    }
    if (chart->features & RANDOM_GUARDS && random_one_in(dice, 3))
        return random_expr_node(chart,
                                (random_expr){.op = RANDOM_LUCKY, .index = random_below(dice, 4)});
    if (sometimes(chart, RANDOM_ARGUMENTS, 6))
        return random_one_in(dice, 4) ? compare_texts(chart) : pick_arguments(chart, 0);
    int top = chart->copies[chart->copy].state;
    int count = random_count_inside(chart, top);
    int state = top + 1 + random_below(dice, count);
    if (sometimes(chart, RANDOM_FORMULAS, 5) && count && !random_is_history(chart, state))
        return random_expr_node(chart, (random_expr){.op = RANDOM_IN, .index = state});
    return random_one_in(dice, 8) ? any_name(chart) : comparison(chart);
}
