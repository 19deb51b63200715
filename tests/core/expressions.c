/* The expression language, against what ECMAScript gives. */
#include "harness.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>

static bool above(const wile_call *call)
{
    return ((const enemy *)call->agent)->hp > call->argument;
}

static wile_chart *chart_for(const char *expression)
{
    WILE_CHART(chart,
        WILE_BIND_GUARD(above), WILE_VARIABLE("x", NULL), WILE_FIELD(enemy, hp, "body.hp"),
        WILE_STATE("Take cover", WILE_STATE("A", WILE_ON_ENTER(WILE_SET("x", expression)))),
        WILE_STATE("B"));
    return try_chart(chart, NULL);
}

static void check_value(const char *expression, double expected)
{
    use_chart(chart_for(expression));
    rig.agent.distance = 0.1F;
    start_with((wile_start_options){0});
    double value = value_of("x");
    if (value != expected && !(isnan(value) && isnan(expected)))
        fail_msg("%s is %g, not %g", expression, value, expected);
}

static void check_refusal(const char *expression, const char *cause)
{
    if (chart_for(expression))
        fail_msg("%s was accepted", expression);
    assert_contains(rig.report.text, cause);
}

RULE(arithmetic_is_that_of_doubles)
{
    check_value("1 + 2", 3);
    check_value("1 - 2", -1);
    check_value("hp * 2.5", 250);
    check_value("hp / 8", 12.5);
    check_value("-7 % 4", -3);
    check_value("5.5 % 2", 1.5);
    check_value("-hp + +1 - -1", -98);
    check_value("1 / 0", INFINITY);
    check_value("1 % 0", NAN);
    check_value(" .5 +\t1e2 +\n25E-2 + 1.", 101.75);
    check_value("true + true - false", 2);
}

RULE(each_comparison_holds_on_its_own_side_of_the_boundary)
{
    static const struct {
        char op[4];
        double below, at, above, nan;
    } table[] = {{"<", 1, 0, 0, 0},  {"<=", 1, 1, 0, 0}, {">", 0, 0, 1, 0},   {">=", 0, 1, 1, 0},
                 {"==", 0, 1, 0, 0}, {"!=", 1, 0, 1, 1}, {"===", 0, 1, 0, 0}, {"!==", 1, 0, 1, 1}};
    for (size_t i = 0; i < sizeof table / sizeof table[0]; i++) {
        const char *lefts[] = {"99", "100", "101", "NaN"};
        const double values[] = {table[i].below, table[i].at, table[i].above, table[i].nan};
        for (int side = 0; side < 4; side++) {
            char text[32];
            (void)snprintf(text, sizeof text, "%s %.3s hp", lefts[side], table[i].op);
            check_value(text, values[side]);
        }
    }
}

RULE(precedence_and_grouping_are_those_of_ecmascript)
{
    check_value("2 + 3 * 4", 14);
    check_value("(2 + 3) * 4", 20);
    check_value("10 - 3 - 2", 5);
    check_value("24 / 4 / 2", 3);
    check_value("2 * 7 % 4", 2);
    check_value("1 + 1 < 3", 1);
    check_value("3 > 2 > 1", 0);
    check_value("0 == 1 < 0", 1);
    check_value("2 && 3 == 3", 1);
    check_value("1 || 0 && 0", 1);
    check_value("!0 + 1", 2);
    check_value("!!5", 1);
}

RULE(logic_gives_an_operand_and_nan_is_false)
{
    check_value("0 || 7", 7);
    check_value("5 || 7", 5);
    check_value("5 && 7", 7);
    check_value("NaN && 7", NAN);
    check_value("!NaN", 1);
}

RULE(math_functions_follow_ecmascript_at_the_edges)
{
    check_value("Math.pow(2, 10)", 1024);
    check_value("Math.pow(1, Infinity)", NAN);
    check_value("Math.abs(3 - hp)", 97);
    check_value("Math.min(4, hp, 2) + Math.max(4, hp, 2) + Math.max(1)", 103);
    check_value("Math.min(1, NaN)", NAN);
    check_value("Math.max(NaN, 1)", NAN);
    check_value("1 / Math.min(-0, 0) + 1 / Math.min(0, -0)", -INFINITY);
    check_value("1 / Math.max(-0, 0) + 1 / Math.max(0, -0)", INFINITY);
}

RULE(names_reach_fields_states_and_guard_functions)
{
    check_value("body.hp", 100);
    check_value("In('A') + In(\"Take cover\") + In(A) + In('B')", 3);
    check_value("sees() + above(99.5) + above(100) + above(-1)", 2);
    check_value("_event.data.damage", NAN);
}

RULE(a_float_field_meets_a_literal_rounded_to_float)
{
    check_value("distance == 0.1 && 0.1 >= distance && !(distance > 0.1)", 1);
    check_value("distance + 0 == 0.1", 0);
}

RULE(a_bad_expression_is_refused_with_its_cause)
{
    check_refusal("", "expected a value");
    check_refusal("hp = 1", "compare with ==");
    check_refusal("distance < 0.5f", "a number takes no suffix");
    check_refusal("hp & 1", "use && and ||");
    check_refusal("hp == 'a'", "strings");
    check_refusal("(hp", "expected )");
    check_refusal("hp)", "expected an operator");
    check_refusal("1,5", "expected an operator");
    check_refusal("hp++", "expected an operator");
    check_refusal("--hp", "expected a value");
    check_refusal("010", "leading zero");
    check_refusal("Math.sin(1)", "Math.sin");
    check_refusal("Math.pow(1)", "a comma");
    check_refusal("Math.abs(1, 2)", "expected )");
    check_refusal("Math.min(1,)", "expected a value");
    check_refusal("In('A", "a state's name");
    check_refusal("In('A' 1)", "expected )");
    check_refusal("above(1, 2, 3, 4, 5, 6, 7, 8, 9)", "at most 8 arguments");
}

static const char *repeated(const char *before, const char *middle, const char *after, int count)
{
    static char text[1 << 20];
    size_t length = 0;
    for (int i = 0; i <= 2 * count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s",
                                   i < count    ? before
                                   : i == count ? middle
                                                : after);
    return text;
}

RULE(an_expression_may_nest_64_levels_and_past_a_limit_is_told_it)
{
    check_value(repeated("(1+", "0", ")", 64), 64);
    check_value(repeated("Math.abs(-", "1", ")", 64), 1);
    check_value(repeated("1+", "0", "", 500), 500);
    check_refusal(repeated("(", "1", ")", 200000), "limit of");
    check_refusal(repeated("!", "1", "", 200000), "limit of");
    check_refusal(repeated("1+", "1", "", 200000), "limit of");
}

RULE(a_locale_with_a_decimal_comma_changes_nothing)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_IF(above, 2.5))));
    if (!setlocale(LC_NUMERIC, "comma"))
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    check_value("1.5 * 2.25e0", 3.375);
    make(chart);
    assert_string_equal(wile_view_transition(rig.chart, 0)->guard, "above(2.5)");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

RUN_RULES(cmocka_unit_test(arithmetic_is_that_of_doubles),
          cmocka_unit_test(each_comparison_holds_on_its_own_side_of_the_boundary),
          cmocka_unit_test(precedence_and_grouping_are_those_of_ecmascript),
          cmocka_unit_test(logic_gives_an_operand_and_nan_is_false),
          cmocka_unit_test(math_functions_follow_ecmascript_at_the_edges),
          cmocka_unit_test(names_reach_fields_states_and_guard_functions),
          cmocka_unit_test(a_float_field_meets_a_literal_rounded_to_float),
          cmocka_unit_test(a_bad_expression_is_refused_with_its_cause),
          cmocka_unit_test(an_expression_may_nest_64_levels_and_past_a_limit_is_told_it),
          cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing));
