/* Parts, and variants of a chart. */
#include "harness.h"

#include <stdio.h>

static WILE_PART(Add, "amount = 1, when = true",
    WILE_STAY(WILE_ON(EV_GO), WILE_WHEN("when"), WILE_SET("count", "count + amount")));

RULE(an_argument_is_evaluated_each_time_as_one_value)
{
    static WILE_PART(Twice, "x", WILE_MOUNT(Add, "when = hp > 0, amount = x * 2"));
    WILE_CHART(chart, WILE_STATE("A", WILE_MOUNT(Twice, "hp + 1")));
    start(chart);
    deliver(EV_GO);
    rig.agent.hp = 1;
    deliver(EV_GO);
    rig.agent.hp = 0;
    deliver(EV_GO);
    assert_int_equal(rig.agent.count, 202 + 4);
}

RULE(a_part_captures_none_of_an_arguments_names)
{
    static WILE_PART(Inner, "value, test", WILE_VARIABLE("x", "100"),
        WILE_STATE("Deep", WILE_STATE("Idle", WILE_STAY(WILE_WHEN("!test"), WILE_SET("count", "value + x")))));
    WILE_CHART(chart, WILE_STATE("A", WILE_STATE_VARIABLE("x", "1"), WILE_MOUNT(Inner, "x, in(Idle)"), WILE_STATE("Idle")));
    start(chart);
    tick(1);
    assert_int_equal(rig.agent.count, 101);
}

RULE(a_parameter_may_be_an_action_an_event_a_target_or_a_variable)
{
    static WILE_PART(React, "signal, refuge, counter, then, also = first",
        WILE_STATE("Watch", WILE_GO("refuge", WILE_ON_NAME("signal"), WILE_SET("counter", "counter + 1"),
                                    WILE_DO_NAME("then"), WILE_DO_NAME("also", 2))));
    WILE_CHART(chart, WILE_BIND_ACTION(first), WILE_BIND_ACTION(tally),
        WILE_STATE("A", WILE_MOUNT(React, "go, B, hp, raise back")),
        WILE_STATE("B", WILE_GO("C", WILE_ON(EV_BACK))),
        WILE_STATE("C", WILE_MOUNT(React, "stun, A, hp, then = tally(hp), also = tally")));
    start(chart);
    assert_step(deliver(EV_GO), "-A/Watch -A !first +B -B +C +C/Watch");
    assert_step(deliver(EV_STUN), "-C/Watch -C !tally !tally +A +A/Watch");
    assert_int_equal(rig.agent.hp, 102);
    assert_int_equal(rig.agent.count, 103 + 3);
}

RULE(each_copy_has_its_own_variables_events_and_send_ids)
{
    static WILE_PART(Fuse, "length", WILE_PRIVATE_EVENT("burnt"), WILE_VARIABLE("times", "0"),
        WILE_STATE("Lit",
            WILE_ON_ENTER(WILE_SET("times", "times + 1"), WILE_SEND_NAME("burnt.out", "length", "fuse")),
            WILE_ON_EXIT(WILE_CANCEL("fuse")),
            WILE_GO("Bang", WILE_ON_NAME("burnt"), WILE_WHEN("times == 1"))),
        WILE_STATE("Bang"));
    WILE_CHART(chart, WILE_PARALLEL("P", WILE_STATE("L", WILE_MOUNT(Fuse, "1s")), WILE_STATE("R", WILE_MOUNT(Fuse, "hp * 20ms"))));
    start(chart);
    assert_step(tick(1000), "-L/Lit +L/Bang");
    assert_step(tick(999), "");
    assert_step(tick(1), "-R/Lit +R/Bang");
    assert_true(value_of("R.times") == 1);
    assert_int_equal(wile_find_variable(rig.chart, "times"), -1);
}

RULE(an_error_in_a_part_names_its_line_and_where_it_was_mounted)
{
    const int line = __LINE__ + 1;
    static WILE_PART(Lost, "", WILE_GO("Nowhere"));
    static WILE_PART(Outer, "", WILE_MOUNT(Lost));
    WILE_CHART(chart, WILE_STATE("A", WILE_MOUNT(Outer)));
    char expected[1024];
    (void)snprintf(
        expected, sizeof expected,
        "%s:%d: error: in state A: no state named Nowhere; add it, or name another (in the "
        "part Lost, mounted at %s:%d, in Outer, mounted at %s:%d)",
        __FILE__, line, __FILE__, line + 1, __FILE__, line + 2);
    assert_null(try_chart(chart, NULL));
    assert_string_equal(rig.report.text, expected);
}

static WILE_PART(Run, "what", WILE_ON_ENTER(WILE_DO_NAME("what")));
static WILE_CHART(no_part, WILE_STATE("X"));

RULE(a_bad_mount_is_refused)
{
    REFUSED("has no parameter amuont; did you mean amount?",
            WILE_STATE("A", WILE_MOUNT(Add, "amuont = 2")));
    REFUSED("no parameter hp; to pass an assignment, write what = hp = ...",
            WILE_STATE("A", WILE_MOUNT(Run, "hp = hp + 1")));
    REFUSED("no parameter left for `3`", WILE_STATE("A", WILE_MOUNT(Add, "1, 2, 3")));
    REFUSED("amount is given twice", WILE_STATE("A", WILE_MOUNT(Add, "1, amount = 2")));
    REFUSED("Run needs a value for what; add `what = VALUE`", WILE_STATE("A", WILE_MOUNT(Run)));
    REFUSED("`1 + 2` is none", WILE_STATE("A", WILE_MOUNT(Run, "1 + 2")));
    REFUSED("no field or variable named speed", WILE_STATE("A", WILE_MOUNT(Add, "speed")));
    REFUSED("this is not a part", WILE_STATE("A", WILE_MOUNT(no_part)));
    REFUSED("to put it in a state, mount it", WILE_STATE("A", WILE_USE(Add)));
    REFUSED("only a part has private events", WILE_STATE("A", WILE_PRIVATE_EVENT("x")));
    static WILE_PART(Circle, "a = b, b = a", WILE_STAY(WILE_WHEN("a"), WILE_DO_NAME("b")));
    REFUSED("nests deeper than", WILE_STATE("A", WILE_MOUNT(Circle)));
}

/* A chain of parts, of which each mounts the one before `times` times with `arguments`. */
static void refuse_chain(int length, int times, const char *arguments, const char *expected)
{
    static wile_row rows[1024];
    static char names[100][16];
    wile_row *row = rows;
    for (int i = 0; i < length; i++) {
        (void)snprintf(names[i], sizeof names[i], "P%d", i);
        *row++ = (wile_row){WILE_ROW_PART, .text = names[i], .detail = "x"};
        for (int n = 0; n < times && i > 0; n++)
            *row++ = (wile_row){WILE_ROW_MOUNT, .text = names[i - 1], .detail = arguments};
        if (i == 0)
            *row++ = (wile_row){WILE_ROW_FREEZE, .text = "x"};
        *row++ = (wile_row){.kind = WILE_ROW_END};
    }
    *row++ = (wile_row){WILE_ROW_STATE, .text = "A"};
    *row++ = (wile_row){WILE_ROW_MOUNT, .text = names[length - 1], .detail = "hp"};
    row[0] = row[1] = (wile_row){.kind = WILE_ROW_END};
    assert_null(try_chart(rows, NULL));
    assert_contains(rig.report.text, expected);
}

extern const wile_row Endless[];
WILE_PART(Endless, "", WILE_STATE("Again", WILE_MOUNT(Endless)));

RULE(parts_that_would_grow_without_end_are_refused)
{
    REFUSED("Endless mounts itself", WILE_STATE("A", WILE_MOUNT(Endless)));
    refuse_chain(60, 2, "x", "past the limit of 4000000 rows");
    refuse_chain(60, 1, "x + x", "passes the limit of 4096 operations");
    refuse_chain(70, 1, "x", "64 parts within parts");
}

static WILE_PART(Pair, "", WILE_STATE("One", WILE_GO("Two", WILE_ON(EV_GO))), WILE_STATE("Two"));
static WILE_CHART(base, WILE_CONSTANT("STEP", 1), WILE_CONSTANT("LEAP", "STEP * 10"), WILE_VARIABLE("mood", "0"),
    WILE_STATE("A", WILE_ENTER(tally, "LEAP"), WILE_GO("B", WILE_ON(EV_GO))),
    WILE_STATE("B", WILE_ENTER(first), WILE_STATE("Old"), WILE_GO("C", WILE_ON(EV_GO))),
    WILE_STATE("C", WILE_MOUNT(Pair)),
    WILE_FINAL("Gone"));

RULE(a_variant_gives_new_values_and_edits_states)
{
    static WILE_CHART(elite, WILE_EXTENDS(base), WILE_CONSTANT("STEP", 2), WILE_VARIABLE("mood", "LEAP"),
        WILE_EXTEND("A", WILE_ENTER(second)), WILE_REPLACE("B", WILE_ENTER(third), WILE_GO("C", WILE_ON(EV_BACK))));
    WILE_CHART(chief, WILE_EXTENDS(elite), WILE_CONSTANT("STEP", 3),
        WILE_EXTEND("Two", WILE_GO("Gone", WILE_ON(EV_GO))), WILE_REPLACE("Gone", WILE_ENTER(first)));
    start(chief);
    assert_trace("+A !tally !second");
    assert_true(rig.agent.count == 31 && value_of("mood") == 30);
    assert_step(deliver(EV_GO), "-A +B !third");
    assert_step(deliver(EV_GO), "");
    assert_step(deliver(EV_BACK), "-B +C +One");
    deliver(EV_GO);
    assert_step(deliver(EV_GO), "-Two -C +Gone !first");
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent));
}

RULE(a_bad_variant_is_refused)
{
    REFUSED("cannot remove B while this targets B", WILE_EXTENDS(base), WILE_REMOVE("B"));
    REFUSED("cannot remove Two", WILE_EXTENDS(base), WILE_REMOVE("Two"));
    REFUSED("did you mean Gone?", WILE_EXTENDS(base), WILE_REPLACE("Gonne"));
    REFUSED("has its base's timing", WILE_EXTENDS(base), WILE_EXACT_TIME);
    REFUSED("at the top of the chart", WILE_STATE("A", WILE_REMOVE("A")));
    WILE_CHART(fine, WILE_EXTENDS(base), WILE_REMOVE("B"), WILE_REPLACE("A"));
    make(fine);
    assert_int_equal(wile_find_state(rig.chart, "Old", NULL), -1);
}

RULE(the_builder_edits_inside_a_copy_of_a_part)
{
    static WILE_CHART(shout, WILE_ENTER(second));
    make(base);
    wile_builder *builder = wile_builder_create(rig.chart, NULL);
    assert_status(wile_builder_replace_state(builder, "C/Two", shout), WILE_OK);
    WILE_ADD(builder, "One", WILE_EXIT(third));
    use_chart(wile_builder_build(builder, &rig.report));
    start_with((wile_start_options){.states = {"One"}});
    assert_step(deliver(EV_GO), "-One !third +Two !second");
    assert_status(wile_builder_set_constant(builder, "STPE", "2"), WILE_ERROR_INVALID);
    assert_null(wile_builder_build(builder, &rig.report));
    assert_contains(rig.report.text, "did you mean STEP?");
    wile_builder_destroy(builder);
}

RUN_RULES(cmocka_unit_test(an_argument_is_evaluated_each_time_as_one_value),
          cmocka_unit_test(a_part_captures_none_of_an_arguments_names),
          cmocka_unit_test(a_parameter_may_be_an_action_an_event_a_target_or_a_variable),
          cmocka_unit_test(each_copy_has_its_own_variables_events_and_send_ids),
          cmocka_unit_test(an_error_in_a_part_names_its_line_and_where_it_was_mounted),
          cmocka_unit_test(a_bad_mount_is_refused),
          cmocka_unit_test(parts_that_would_grow_without_end_are_refused),
          cmocka_unit_test(a_variant_gives_new_values_and_edits_states),
          cmocka_unit_test(a_bad_variant_is_refused),
          cmocka_unit_test(the_builder_edits_inside_a_copy_of_a_part));
