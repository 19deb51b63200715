/* Holds the ranges and the solver to the evaluator. */
#include "support.h"

#include "base/number.h"
#include "expr/parse.h"
#include "expr/solve.h"
#include "random_agent.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double samples[] = {0,   -0.0,  1,       -1,       2,        -2,        3,
                                 0.5, -0.5,  0.1,     7,        255,      -3,        1e30,
                                 2.5, 1e300, DBL_MAX, 4.9e-324, INFINITY, -INFINITY, NAN};
static const char names[] = "xyfib";
static const wile_type types[] = {WILE_TYPE_DOUBLE, WILE_TYPE_DOUBLE, WILE_TYPE_FLOAT,
                                  WILE_TYPE_UINT8, WILE_TYPE_BOOL};
enum { NAMES = 5 };

static wile__range range_around(uint64_t *dice, double value)
{
    wile__range range = wile__range_of_value(value);
    for (int n = random_below(dice, 3); n > 0; n--) {
        double other = RANDOM_PICK(dice, samples);
        range = (wile__range){fmin(range.low, other), fmax(range.high, other),
                              range.nan || isnan(other)};
    }
    return range;
}

static void a_range_encloses_every_result(void **state)
{
    (void)state;
    uint64_t dice = 1;
    for (int round = 0; round < 1000000; round++) {
        wile__operator op =
            (wile__operator)(WILE_OP_NOT + random_below(&dice, WILE_OP_MAX - WILE_OP_NOT + 1));
        wile__expr nodes[3] = {
            {.left = -1}, {.left = -1}, {.op = op, .right = op >= WILE_OP_AND ? 1 : -1}};
        nodes[0].value = RANDOM_PICK(&dice, samples);
        nodes[1].value = RANDOM_PICK(&dice, samples);
        wile__range left = range_around(&dice, nodes[0].value);
        wile__range right = range_around(&dice, nodes[1].value);
        wile__range all = wile__range_apply(op, left, right);
        double value = wile__expr_value(nodes, 2, NULL, NULL);
        if (isnan(value) ? !all.nan : !(value >= all.low && value <= all.high))
            fail_msg("operator %d on %g in [%g, %g] and %g in [%g, %g] gives %g, outside [%g, %g]",
                     op, nodes[0].value, left.low, left.high, nodes[1].value, right.low, right.high,
                     value, all.low, all.high);
    }
}

static bool resolve(void *user, wile__expr *leaf, const char *name, wile__text *problem)
{
    (void)user;
    (void)problem;
    leaf->index = leaf->op == WILE_OP_VARIABLE ? (int)(strchr(names, *name) - names) : 0;
    leaf->type = types[leaf->index];
    return true;
}

static void describe(void *user, wile__unknown *unknown)
{
    (void)user;
    unknown->uncontrolled = unknown->leaf->op == WILE_OP_PREDICATE;
    unknown->type = unknown->uncontrolled ? WILE_TYPE_BOOL : unknown->leaf->type;
    unknown->range = wile__range_of_type(unknown->type);
}

static double read_value(void *values, const wile__expr *leaf, wile_type *type)
{
    *type = WILE_TYPE_DOUBLE;
    return leaf->op == WILE_OP_VARIABLE ? ((double *)values)[leaf->index] : 0;
}

static int overlooked; /* solutions that sampling found and the solver did not */

/* Checks a solution by evaluating it, and a proof against sample values. */
static wile__outcome solve(const char *source, double *values)
{
    static wile__solver solver;
    wile__arena arena = {0};
    wile__exprs exprs = {0};
    char buffer[200];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    wile__parser parser = {&exprs, &arena, resolve, .problem = &problem};
    wile__goal goal = {wile__parse_expression(&parser, source), true, 0};
    if (goal.root < 0)
        fail_msg("%s: %s", source, buffer);
    solver.nodes = exprs.nodes;
    solver.describe = describe;
    solver.effort = 100000;
    bool refuted = wile__refute(&solver, &goal, 1);
    wile__outcome outcome = wile__solve(&solver, &goal, 1);
    for (int i = 0; outcome == WILE_SOLVE_FOUND && i < solver.unknown_count; i++) {
        const wile__unknown *unknown = &solver.unknowns[i];
        if (!unknown->uncontrolled)
            values[unknown->leaf->index] = wile__value_round(unknown->type, unknown->value);
    }
    if (outcome == WILE_SOLVE_FOUND &&
        (refuted || !wile__truthy(wile__expr_value(exprs.nodes, goal.root, read_value, values))))
        fail_msg("a wrong solution or proof for %s", source);
    uint64_t dice = 7;
    bool sampled = false;
    for (int round = 0; outcome != WILE_SOLVE_FOUND && !sampled && round < 2000; round++) {
        for (int i = 0; i < NAMES; i++)
            values[i] = wile__value_round(types[i], RANDOM_PICK(&dice, samples));
        sampled = wile__truthy(wile__expr_value(exprs.nodes, goal.root, read_value, values));
        overlooked += sampled;
        if (sampled && (refuted || outcome == WILE_SOLVE_NONE))
            fail_msg("%s holds for %g, %g, %g, %g, %g", source, values[0], values[1], values[2],
                     values[3], values[4]);
    }
    wile__arena_free(&arena);
    return refuted ? WILE_SOLVE_NONE : outcome;
}

static void the_simplest_value_is_found(void **state)
{
    (void)state;
    static const struct {
        const char *source;
        double x;
    } rows[] = {{"x > 3 && x < 5", 4},
                {"x > 3 && x < 4", 3.1},
                {"x < -2.5", -3},
                {"x * 2 + 1 == 8", 3.5},
                {"x * x == 49 && x < 0", -7},
                {"Math.pow(x, 3) == 1331", 11},
                {"x % 7 == 3 && x % 5 == 1 && x > 100", 101},
                {"x + y == 1000 && x - y == 400", 700},
                {"x * y == 391 && x > 1 && y > x && x % 1 == 0 && y % 1 == 0", 17},
                {"x / y < 0.25 && x > 10 && y > 0", 11},
                {"Math.abs(x - 40) < 0.01", 40},
                {"x > 5e9 && x != 5000000001", 5000000002},
                {"x > y && y > i && i > 200", 203},
                {"p() || x == 2", 2},
                {"(y > 5 ? x - 7 : 9) == 1", 8},
                {"p() ? x == -2 : x * x == 4", -2},
                {"1 / x > 5 && x > 0.05", 0.1}};
    for (size_t i = 0; i < WILE_COUNT(rows); i++) {
        double values[NAMES] = {0};
        if (solve(rows[i].source, values) != WILE_SOLVE_FOUND || values[0] != rows[i].x)
            fail_msg("%s gave x = %.17g", rows[i].source, values[0]);
    }
}

static void only_what_cannot_hold_is_refuted(void **state)
{
    (void)state;
    static const char *const never[] = {"x < 3 && x > 5",
                                        "x < y && y <= x",
                                        "x < x",
                                        "i > 3 && i < 4",
                                        "i < 0",
                                        "i > 255",
                                        "b > 1",
                                        "b && !b",
                                        "x * x < 0",
                                        "Math.abs(x) < 0",
                                        "i % 2 == 2",
                                        "i != i",
                                        "f > 16777216 && f < 16777218",
                                        "p() && x == 1 && x == 2",
                                        "x + y > 10 && x < 5 && y < 5",
                                        "x > 0 ? x < 0 : x > 1",
                                        "(b ? 1 : 3) == 2",
                                        "(p() ? 1 : 3) == 2",
                                        "false"};
    static const char *const sometimes[] = {"x != x",
                                            "!(x < 5) && !(x >= 5)",
                                            "f == 0.1",
                                            "x > 3 && x < 3.0000001",
                                            "x + 1 == x",
                                            "1 / x < 0 && x == 0",
                                            "p() && !p()",
                                            "p() != p()",
                                            "(p() ? 1 : 0) != (p() ? 1 : 0)",
                                            "x > 1.7e308 * 1.05 && x * 0 != 0"};
    double values[NAMES] = {0};
    for (size_t i = 0; i < WILE_COUNT(never); i++)
        if (solve(never[i], values) != WILE_SOLVE_NONE)
            fail_msg("%s was not refuted", never[i]);
    for (size_t i = 0; i < WILE_COUNT(sometimes); i++)
        if (solve(sometimes[i], values) == WILE_SOLVE_NONE)
            fail_msg("%s was refuted", sometimes[i]);
}

static void write_random(wile__text *text, uint64_t *dice, int depth)
{
    static const char *const leaves[] = {"x", "y", "f", "i",   "b", "x",
                                         "0", "1", "2", "0.1", "3", "255"};
    static const char *const joints[] = {
        "&&", "&&", "||", "<", "<=", "==", "!=", ">", "+", "-", "*", "/", "%"};
    static const char *const calls[] = {"Math.pow", "Math.min", "Math.max", "!", "-", "Math.abs"};
    if (depth <= 0 || random_one_in(dice, 5)) {
        wile__text_add(text, RANDOM_PICK(dice, leaves));
        return;
    }
    int call = random_below(dice, 24);
    if (call == 23) {
        for (const char *mark = "(?:"; *mark; mark++) {
            wile__text_printf(text, "%c ", *mark);
            write_random(text, dice, depth - 1);
        }
        wile__text_add(text, ")");
        return;
    }
    wile__text_printf(text, "(%s(", call < 6 ? calls[call] : "");
    write_random(text, dice, depth - 1);
    if (call < 3 || call >= 6) {
        wile__text_add(text, call < 3 ? "," : RANDOM_PICK(dice, joints));
        write_random(text, dice, depth - 1);
    }
    wile__text_add(text, "))");
}

static void random_expressions_get_true_answers(void **state)
{
    (void)state;
    int outcomes[3] = {0};
    overlooked = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        char source[2048];
        wile__text text = wile__text_fixed(source, sizeof source);
        uint64_t dice = seed;
        double values[NAMES] = {0};
        write_random(&text, &dice, 3);
        wile__text_add(&text, " && ");
        write_random(&text, &dice, 3);
        outcomes[solve(source, values)]++;
    }
    print_message("%d refuted, %d unsure, %d solved, %d overlooked\n", outcomes[0], outcomes[1],
                  outcomes[2], overlooked);
    assert_true(outcomes[WILE_SOLVE_NONE] > 300 && overlooked * 25 < outcomes[WILE_SOLVE_FOUND]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_encloses_every_result),
        cmocka_unit_test(the_simplest_value_is_found),
        cmocka_unit_test(only_what_cannot_hold_is_refuted),
        cmocka_unit_test(random_expressions_get_true_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
