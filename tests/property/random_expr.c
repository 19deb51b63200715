/* Random expressions, as trees. */
#include "random_chart.h"

#include <stdlib.h>

const random_expr *random_expr_node(random_chart *chart, random_expr node)
{
    if (chart->expr_count == RANDOM_MAX_EXPRS)
        abort();
    chart->exprs[chart->expr_count] = node;
    return &chart->exprs[chart->expr_count++];
}

const random_expr *random_expr_literal(random_chart *chart, const char *text, double value)
{
    return random_expr_node(chart, (random_expr){.op = RANDOM_NUMBER, .literal = {text, value}});
}

static const random_expr *any_literal(random_chart *chart)
{
    random_literal literal = random_literal_pick(&chart->dice);
    return random_expr_literal(chart, literal.text, literal.value);
}

static const random_expr *any_name(random_chart *chart)
{
    uint64_t *dice = &chart->dice;
    random_expr node = {.op = RANDOM_NAME, .index = random_below(dice, RANDOM_FIELDS)};
    if (random_one_in(dice, 3))
        node.index = random_one_in(dice, 2) ? WILE_TYPE_FLOAT : WILE_TYPE_INT32;
    if (chart->features & RANDOM_VARIABLES && random_one_in(dice, 4))
        node.index = RANDOM_FIELDS + random_below(dice, RANDOM_VARIABLE_COUNT);
    if (chart->features & RANDOM_FORMULAS && random_one_in(dice, 6))
        node.op = random_one_in(dice, 2) ? RANDOM_DAMAGE : RANDOM_FORCE;
    return random_expr_node(chart, node);
}

const random_expr *random_expr_number(random_chart *chart, int depth)
{
    static const random_op ops[] = {RANDOM_ADD,    RANDOM_SUBTRACT, RANDOM_MULTIPLY,  RANDOM_DIVIDE,
                                    RANDOM_NEGATE, RANDOM_ABS,      RANDOM_REMAINDER, RANDOM_MIN,
                                    RANDOM_MAX,    RANDOM_POW,      RANDOM_AND,       RANDOM_OR};
    uint64_t *dice = &chart->dice;
    if (depth <= 0 || random_one_in(dice, 3))
        return random_one_in(dice, 3) ? any_literal(chart) : any_name(chart);
    random_expr node = {.op = RANDOM_PICK(dice, ops)};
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
    int state = 1 + random_below(dice, chart->state_count - 1);
    if (chart->features & RANDOM_FORMULAS && random_one_in(dice, 5) &&
        !random_is_history(chart, state))
        return random_expr_node(chart, (random_expr){.op = RANDOM_IN, .index = state});
    return random_one_in(dice, 8) ? any_name(chart) : comparison(chart);
}
