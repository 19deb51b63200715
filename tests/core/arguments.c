/* Constants, enums, arguments, and fields that are not in the agent. */
#include "harness.h"

#include <stdio.h>

enum { WALK, SLASH = 4, ROAR };

static char heard[256];

/* Writes down all that a callback is told. */
static void hear(const wile_call *call)
{
    const wile_callee *callee = call->callee;
    size_t at =
        (size_t)snprintf(heard, sizeof heard, "%s %s %g:", callee->name,
                         callee->context ? (const char *)callee->context : "-", call->argument);
    for (int i = 0; i < callee->argument_count; i++) {
        if (callee->arguments[i].string)
            at += (size_t)snprintf(heard + at, sizeof heard - at, " '%s'", wile_string(call, i));
        else
            at += (size_t)snprintf(heard + at, sizeof heard - at, " %g", wile_number(call, i));
    }
}

static bool between(const wile_call *call)
{
    int hp = ((const enemy *)call->agent)->hp;
    return wile_number(call, 0) <= hp && hp <= wile_number(call, 1);
}

static double first_value(const char *expression)
{
    WILE_CHART(chart, WILE_CONSTANT("TWICE", "HALF * 4"), WILE_CONSTANT("HALF", 0.5), WILE_ENUM("clip", WALK, SLASH, ROAR),
        WILE_VARIABLE("x", expression), WILE_STATE("A"));
    start(chart);
    return value_of("x");
}

RULE(expressions_have_conditionals_units_and_short_names)
{
    assert_true(first_value("hp > 50 ? 1 : hp > 20 ? 2 : 3") == 1);
    assert_true(first_value("hp < 50 ? 1 : hp > 20 ? 2 : 3") == 2);
    assert_true(first_value("0 || 0 ? 5 : 6") == 6);
    assert_true(
        first_value("clamp(hp, 0, 7) + clamp(-hp, -2, 7) + abs(-3) + min(hp, 4, 9) + max(1, 2)") ==
        14);
    assert_true(first_value("200ms + 1.5s") == 0.2 + 1.5);
    assert_true(first_value("TWICE + ROAR") == 7);
    assert_true(first_value("'a' == 'a' && 'a' != \"b\"") == 1);
}

RULE(a_name_that_the_chart_declares_wins_over_a_built_in_one)
{
    WILE_CHART(chart, WILE_VARIABLE("dt", "7"), WILE_CONSTANT("elapsed", 8), WILE_BIND_GUARD_AS("min", between, NULL),
        WILE_VARIABLE("x", "dt + elapsed + min(50, 200)"), WILE_STATE("A"));
    start(chart);
    assert_true(value_of("x") == 16);
}

RULE(a_constant_takes_no_room_and_is_compared_as_a_literal_is)
{
    WILE_CHART(chart, WILE_CONSTANT("NEAR", "0.05"), WILE_STATE("A", WILE_GO("B", WILE_WHEN("distance == NEAR * 2"))), WILE_STATE("B"));
    start(chart);
    assert_int_equal(wile_view_chart(rig.chart)->brain_size, 2);
    rig.agent.distance = 0.1F;
    assert_step(tick(1), "-A +B");
}

RULE(a_bad_constant_is_refused)
{
    REFUSED("depends on itself", WILE_CONSTANT("A", "B"), WILE_CONSTANT("B", "A + 1"),
            WILE_STATE("S"));
    REFUSED("cannot depend on hp", WILE_CONSTANT("A", "hp / 2"), WILE_STATE("S"));
    REFUSED("cannot depend on sees", WILE_CONSTANT("A", "sees()"), WILE_STATE("S"));
    REFUSED("has another value at", WILE_CONSTANT("A", 1), WILE_CONSTANT("A", 2), WILE_STATE("S"));
    REFUSED("both a constant and a field", WILE_CONSTANT("hp", 1), WILE_STATE("S"));
    REFUSED("A is a constant", WILE_CONSTANT("A", 1),
            WILE_STATE("S", WILE_ON_ENTER(WILE_SET("A", "2"))));
    REFUSED("did you mean SIGHT?", WILE_CONSTANT("SIGHT", 1),
            WILE_STATE("S", WILE_STAY(WILE_WHEN("SIHGT"))));
    REFUSED("did you mean clip?", WILE_ENUM("clip", WALK), WILE_ENUM_OF("count", "clips"),
            WILE_STATE("S"));
}

RULE(a_duration_needs_a_unit_wherever_its_number_comes_from)
{
    static WILE_PART(Wait, "time", WILE_STAY(WILE_AFTER("time")));
    REFUSED("is 2 with no unit", WILE_STATE("S", WILE_STAY(WILE_AFTER("2"))));
    REFUSED("is 2 with no unit", WILE_CONSTANT("T", 2), WILE_CONSTANT("U", "T"),
            WILE_STATE("S", WILE_STAY(WILE_EVERY("U"))));
    REFUSED("is 3 with no unit", WILE_STATE("S", WILE_MOUNT(Wait, "3")));
    REFUSED("from 0 to 146 years", WILE_STATE("S", WILE_STAY(WILE_COOLDOWN("1s - 2s"))));
    WILE_CHART(fine, WILE_CONSTANT("T", "(2)"), WILE_STATE("S", WILE_STAY(WILE_AFTER("T")), WILE_STAY(WILE_AFTER("0")),
        WILE_STAY(WILE_AFTER("(2)")), WILE_STAY(WILE_AFTER_COMPUTED("2"))));
    make(fine);
    assert_true(wile_view_transition(rig.chart, 0)->after == WILE_SECONDS(2));
}

RULE(a_callback_gets_its_name_its_context_and_its_arguments)
{
    WILE_CHART(chart, WILE_ENUM("clip", WALK, SLASH), WILE_BIND_ACTION_AS("say", hear, "voice"), WILE_STATE("A",
        WILE_ENTER(hear), WILE_UPDATE(hear, "hp * 2, 0.5"),
        WILE_STAY(WILE_ON(EV_GO), WILE_DO(hear, SLASH)),
        WILE_STAY(WILE_ON(EV_BACK), WILE_DO_NAME("say", "\"a \\\"b\\\"\", 3")),
        WILE_STAY(WILE_ON(EV_HIT), WILE_DO_NAME("say", "event.damage > 5 ? 'ouch' : 'ha'"))));
    start(chart);
    assert_string_equal(heard, "hear - 0:");
    tick(1);
    assert_string_equal(heard, "hear - 200: 200 0.5");
    deliver(EV_GO);
    assert_string_equal(heard, "hear - 4: 4");
    assert_string_equal(wile_view_action(rig.chart, 2)->arguments, "SLASH");
    deliver(EV_BACK);
    assert_string_equal(heard, "say voice 3: 'a \"b\"' 3");
    strike(6);
    assert_string_equal(heard, "say voice 0: 'ouch'");
    strike(5);
    assert_string_equal(heard, "say voice 0: 'ha'");
}

RULE(a_guard_takes_arguments_too)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_GO("B", WILE_IF(between, "10, 20"))),
        WILE_STATE("B", WILE_GO("A", WILE_WHEN("between(count, count + 1)"))));
    start(chart);
    assert_step(tick(1), "");
    rig.agent.hp = 15;
    assert_step(tick(1), "-A +B");
    assert_step(tick(1), "");
    rig.agent.count = 14;
    assert_step(tick(1), "-B +A");
}

#define TAKES                                                                                      \
    WILE_ENUM("clip", WALK, SLASH), WILE_ENUM("mood", ROAR),                                       \
        WILE_TAKES("hear", "clip, line: string?")

RULE(declared_arguments_are_checked)
{
    REFUSED("hear is given 0 arguments", TAKES, WILE_STATE("A", WILE_ENTER(hear)));
    REFUSED("hear is given 3 arguments", TAKES, WILE_STATE("A", WILE_ENTER(hear, "WALK, 'a', 1")));
    REFUSED("argument 1 of hear", TAKES, WILE_STATE("A", WILE_ENTER(hear, ROAR)));
    REFUSED("a value of the enum clip", TAKES, WILE_STATE("A", WILE_ENTER(hear, 2)));
    REFUSED("must be a string", TAKES, WILE_STATE("A", WILE_ENTER(hear, "WALK, 2")));
    REFUSED("must be a number", WILE_TAKES("sees", "number"),
            WILE_STATE("A", WILE_STAY(WILE_WHEN("sees('a')"))));
    REFUSED("no sort of argument", WILE_TAKES("hear", "float"), WILE_STATE("A"));
    WILE_CHART(fine, TAKES, WILE_STATE("A", WILE_ENTER(hear, 4), WILE_ENTER(hear, "hp ? WALK : SLASH, 'a'")));
    make(fine);
}

#define NEEDS WILE_NEEDS("hear", hit_info)

RULE(a_function_that_needs_a_payload_is_called_only_where_there_is_one)
{
    REFUSED("there may be no event", NEEDS, WILE_STATE("A", WILE_ENTER(hear)));
    REFUSED("there may be no event", NEEDS, WILE_STATE("A", WILE_STAY(WILE_DO(hear))));
    REFUSED("the event go carries none", NEEDS,
            WILE_STATE("A", WILE_STAY(WILE_ON(EV_HIT), WILE_ON(EV_GO), WILE_DO(hear))));
    REFUSED("hit.ice carries none", NEEDS, WILE_EVENT(50, "hit.ice"),
            WILE_STATE("A", WILE_STAY(WILE_ON(EV_HIT), WILE_DO(hear))));
    REFUSED("* takes events", NEEDS, WILE_STATE("A", WILE_STAY(WILE_ON_ANY, WILE_DO(hear))));
    REFUSED("sees needs a payload", WILE_NEEDS("sees", hit_info),
            WILE_STATE("A", WILE_STAY(WILE_ON(EV_HIT), WILE_AFTER("sees() * 1s"))));
    WILE_CHART(fine, NEEDS, WILE_STATE("A", WILE_STAY(WILE_ON(EV_HIT), WILE_DO(hear))));
    make(fine);
}

typedef struct town {
    char padding;
    short alarm;
} town;

static double get_double(const wile_call *call)
{
    return *(const double *)call->callee->context;
}

static void set_double(const wile_call *call)
{
    *(double *)call->callee->context = call->argument;
}

RULE(fields_may_live_in_the_world_or_behind_functions)
{
    static double mana = 2.75;
    town world = {.alarm = 3};
    WILE_CHART(chart, WILE_WORLD_FIELD(town, alarm), WILE_GETTER("whole", WILE_TYPE_INT32, get_double, &mana),
        WILE_GETTER_AND_SETTER("mana", WILE_TYPE_DOUBLE, get_double, set_double, &mana),
        WILE_STATE("A", WILE_STAY(WILE_WHEN("alarm == 3"), WILE_SET("alarm", "alarm + whole"), WILE_SET("mana", "mana * 2"))));
    make(chart);
    assert_int_equal(wile_view_chart(rig.chart)->brain_size, 2);
    assert_status(start_with((wile_start_options){0}), WILE_ERROR_MISUSE);
    assert_contains(rig.env.error.text, "set its world");
    rig.env.world = &world;
    start_with((wile_start_options){0});
    tick(1);
    assert_true(world.alarm == 5 && mana == 5.5 && value_of("whole") == 5);
    assert_status(wile_variable_set(&rig.env, rig.chart, &rig.agent,
                                    wile_find_variable(rig.chart, "whole"), 1),
                  WILE_ERROR_MISUSE);
    REFUSED("give it a setter", WILE_GETTER("m", WILE_TYPE_DOUBLE, get_double),
            WILE_STATE("A", WILE_ON_ENTER(WILE_SET("m", "1"))));
}

RUN_RULES(cmocka_unit_test(expressions_have_conditionals_units_and_short_names),
          cmocka_unit_test(a_name_that_the_chart_declares_wins_over_a_built_in_one),
          cmocka_unit_test(a_constant_takes_no_room_and_is_compared_as_a_literal_is),
          cmocka_unit_test(a_bad_constant_is_refused),
          cmocka_unit_test(a_duration_needs_a_unit_wherever_its_number_comes_from),
          cmocka_unit_test(a_callback_gets_its_name_its_context_and_its_arguments),
          cmocka_unit_test(a_guard_takes_arguments_too),
          cmocka_unit_test(declared_arguments_are_checked),
          cmocka_unit_test(a_function_that_needs_a_payload_is_called_only_where_there_is_one),
          cmocka_unit_test(fields_may_live_in_the_world_or_behind_functions));
