/* What lasts while a state is active: state variables, elapsed, freeze, resume and no repeat. */
#include "harness.h"

#include <math.h>

RULE(a_state_variable_is_set_afresh_on_entry_and_exists_only_there)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_STATE_VARIABLE("n", "hp"), WILE_STATE_VARIABLE("m", "n + 1"),
            WILE_STAY(WILE_ON(EV_STUN), WILE_SET("n", "0")), WILE_GO("B", WILE_ON(EV_GO), WILE_SET("count", "n + m"))),
        WILE_STATE("B", WILE_STATE_VARIABLE("k", "7"), WILE_GO("A", WILE_ON(EV_GO))));
    start(chart);
    assert_int_equal(wile_view_chart(rig.chart)->brain_size, 2 + 16);
    deliver(EV_STUN);
    deliver(EV_GO);
    assert_true(rig.agent.count == 101 && isnan(value_of("n")) && value_of("B.k") == 7);
    assert_status(
        wile_variable_set(&rig.env, rig.chart, &rig.agent, wile_find_variable(rig.chart, "n"), 1),
        WILE_ERROR_MISUSE);
    deliver(EV_GO);
    assert_true(value_of("n") == 100);
    REFUSED("n is visible only where it is declared",
            WILE_STATE("A", WILE_STATE_VARIABLE("n", "0")), WILE_STATE("B", WILE_PAUSE("n")));
}

RULE(elapsed_is_that_of_the_state_where_it_is_written)
{
    WILE_CHART(chart, WILE_EXACT_TIME, WILE_VARIABLE("outer", "0"), WILE_VARIABLE("inner", "0"),
        WILE_STATE("A", WILE_ON_UPDATE(WILE_SET("outer", "elapsed")),
            WILE_STATE("B", WILE_GO("B", WILE_AFTER("300ms")), WILE_ON_UPDATE(WILE_SET("inner", "elapsed + dt")))));
    start(chart);
    tick(250);
    tick(250);
    assert_true(value_of("outer") == 0.5 && value_of("inner") == 0.2 + 0.25);
}

RULE(a_frozen_state_stands_still_but_hears_events)
{
    for (int exact = 0; exact < 2; exact++) {
        WILE_CHART(frames, WILE_STATE("Outer", WILE_UPDATE(first),
            WILE_STATE("Ice", WILE_FREEZE("count"),
                WILE_STATE("A", WILE_UPDATE(second), WILE_GO("B", WILE_AFTER("1s")), WILE_GO("B", WILE_WHEN("hp < 50")),
                    WILE_STAY(WILE_ON(EV_GO), WILE_COOLDOWN("2s"), WILE_DO(third))),
                WILE_STATE("B"))));
        WILE_CHART(deadlines, WILE_EXACT_TIME, WILE_USE(frames));
        start(exact ? deadlines : frames);
        assert_step(tick(400), "!first !second");
        rig.agent = (enemy){.count = 1, .hp = 0, .brain = rig.agent.brain};
        assert_step(deliver(EV_GO), "!third");
        assert_step(tick(5000), "!first");
        assert_step(deliver(EV_GO), "!third");
        rig.agent.count = 0;
        rig.agent.hp = 100;
        assert_step(tick(599), "!first !second");
        assert_step(tick(1), "-A +B !first");
    }
}

RULE(freeze_is_read_on_entry)
{
    WILE_CHART(chart, WILE_EXACT_TIME, WILE_STATE("A", WILE_GO("B", WILE_AFTER("10ms"))),
        WILE_STATE("B", WILE_FREEZE("true"), WILE_UPDATE(first), WILE_GO("A", WILE_AFTER("10ms"))));
    start(chart);
    assert_step(tick(100), "-A +B");
}

RULE(resume_goes_on_with_timers_and_variables_and_runs_entries_again)
{
    for (int exact = 0; exact < 2; exact++) {
        WILE_CHART(frames,
            WILE_STATE("Work", WILE_STATE_VARIABLE("n", "0"), WILE_GO("Away", WILE_ON(EV_STUN), WILE_SET("count", "n")),
                WILE_STATE("Walk", WILE_GO("Mine", WILE_ON(EV_GO))),
                WILE_STATE("Mine", WILE_ON_ENTER(WILE_SET("n", "n + 1")), WILE_GO("Walk", WILE_AFTER("5s")),
                    WILE_STAY(WILE_WHEN("hp < 50"), WILE_HELD("800ms"), WILE_DO(first)))),
            WILE_STATE("Away", WILE_STATE_VARIABLE("other", "9"), WILE_GO("Work", WILE_AFTER("3s"), WILE_RESUME)));
        WILE_CHART(deadlines, WILE_EXACT_TIME, WILE_USE(frames));
        make(exact ? deadlines : frames);
        start_with((wile_start_options){.states = {"Away"}});
        assert_step(tick(3000), "-Away +Work +Walk");
        deliver(EV_GO);
        rig.agent.hp = 0;
        tick(3500);
        tick(500);
        deliver(EV_STUN);
        assert_step(tick(3000), "-Away +Work +Mine");
        assert_true(value_of("n") == 2);
        assert_step(tick(500), "");
        rig.agent.hp = 100;
        assert_step(tick(499), "");
        assert_step(tick(1), "-Mine +Walk");
    }
}

RULE(a_leaf_resumes_too_and_a_timer_that_had_fired_starts_afresh)
{
    WILE_CHART(chart, WILE_EXACT_TIME,
        WILE_STATE("A", WILE_GO("B", WILE_AFTER("1s")), WILE_GO("C", WILE_AFTER("2500ms"))),
        WILE_STATE("B", WILE_GO("A", WILE_AFTER("100ms"), WILE_RESUME)), WILE_STATE("C"));
    start(chart);
    assert_step(tick(2699), "-A +B -B +A -A +B -B +A");
    assert_step(tick(1), "-A +C");
    REFUSED("nothing to resume", WILE_STATE("A", WILE_GO("F", WILE_RESUME)), WILE_FINAL("F"));
}

RULE(resume_keeps_what_was_assigned_on_the_way_out)
{
    WILE_CHART(chart,
        WILE_STATE("Work", WILE_STATE_VARIABLE("n", "0"), WILE_ON_ENTER(WILE_SET("count", "n")),
            WILE_ON_EXIT(WILE_SET("n", "n + 1")), WILE_GO("Away", WILE_ON(EV_STUN)),
            WILE_STATE("Mine", WILE_ON_EXIT(WILE_SET("n", "n + 10")),
                WILE_GO("Away", WILE_ON(EV_GO), WILE_SET("n", "n + 100")))),
        WILE_STATE("Away", WILE_GO("Work", WILE_ON(EV_WAKE), WILE_RESUME)));
    start(chart);
    deliver(EV_STUN);
    deliver(EV_WAKE);
    assert_int_equal(rig.agent.count, 11);
    deliver(EV_GO);
    deliver(EV_WAKE);
    assert_int_equal(rig.agent.count, 122);
}

RULE(in_the_default_of_a_history_elapsed_is_that_of_its_parent)
{
    WILE_CHART(chart,
        WILE_STATE("Wait", WILE_STAY(WILE_WHEN("elapsed < 0")), WILE_GO("Back", WILE_AFTER("5s"))),
        WILE_STATE("Work", WILE_STATE("Walk"),
            WILE_HISTORY_STATE("Back", WILE_INITIAL("Walk", WILE_SET("count", "1 + elapsed")))));
    start(chart);
    tick(5000);
    assert_int_equal(rig.agent.count, 1);
}

RULE(the_last_branch_competes_only_if_no_other_does)
{
    WILE_CHART(chart, WILE_GO("Pick", WILE_ON(EV_GO)), WILE_STATE("Idle"),
        WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("A", WILE_SCORE("2")), WILE_GO("B", WILE_WHEN("hp"), WILE_SCORE("1")), WILE_GO("Idle")),
        WILE_STATE("A"), WILE_STATE("B"));
    start(chart);
    for (const char *expected = "ABAAA"; *expected; expected++) {
        rig.agent.hp = strlen(expected) > 2;
        deliver(EV_GO);
        assert_int_equal(*active(), *expected);
    }
    REFUSED("no repeat is for a choice", WILE_STATE("A", WILE_NO_REPEAT));
}

RULE(in_a_plain_choice_the_way_out_does_not_compete)
{
    WILE_CHART(chart, WILE_GO("Pick", WILE_ON(EV_GO)), WILE_STATE("Idle"),
        WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("A", WILE_WHEN("true")), WILE_GO("B", WILE_WHEN("hp")), WILE_GO("Idle")),
        WILE_STATE("A"), WILE_STATE("B"));
    start(chart);
    for (const char *expected = "ABAAA"; *expected; expected++) {
        rig.agent.hp = strlen(expected) > 2;
        deliver(EV_GO);
        assert_int_equal(*active(), *expected);
    }
}

RUN_RULES(cmocka_unit_test(a_state_variable_is_set_afresh_on_entry_and_exists_only_there),
          cmocka_unit_test(elapsed_is_that_of_the_state_where_it_is_written),
          cmocka_unit_test(a_frozen_state_stands_still_but_hears_events),
          cmocka_unit_test(freeze_is_read_on_entry),
          cmocka_unit_test(resume_goes_on_with_timers_and_variables_and_runs_entries_again),
          cmocka_unit_test(a_leaf_resumes_too_and_a_timer_that_had_fired_starts_afresh),
          cmocka_unit_test(resume_keeps_what_was_assigned_on_the_way_out),
          cmocka_unit_test(in_the_default_of_a_history_elapsed_is_that_of_its_parent),
          cmocka_unit_test(the_last_branch_competes_only_if_no_other_does),
          cmocka_unit_test(in_a_plain_choice_the_way_out_does_not_compete));
