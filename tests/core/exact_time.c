/* Timers that fire at their deadlines. */
#include "harness.h"

RULE(the_earliest_timer_wins_and_the_next_counts_from_that_instant)
{
    WILE_CHART(chart, WILE_EXACT_TIME,
        WILE_STATE("A", WILE_GO("Late", WILE_AFTER("800ms")), WILE_GO("B", WILE_AFTER("400ms"))),
        WILE_STATE("B", WILE_GO("C", WILE_AFTER("700ms"))), WILE_STATE("C"), WILE_STATE("Late"));
    start(chart);
    assert_step(tick(1000), "-A +B");
    assert_step(tick(99), "");
    assert_step(tick(1), "-B +C");
}

RULE(at_one_instant_sends_go_first_and_two_beats_both_fire)
{
    WILE_CHART(chart, WILE_EXACT_TIME, WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(EV_GO, WILE_MS(20))),
        WILE_STAY(WILE_EVERY("10ms"), WILE_DO(first)), WILE_STAY(WILE_EVERY("20ms"), WILE_DO(second)),
        WILE_STAY(WILE_ON(EV_GO), WILE_DO(third))));
    start(chart);
    assert_step(tick(35), "!first !third !first !second !first");
}

RULE(an_after_whose_guard_is_false_is_polled_until_it_fires_once)
{
    WILE_CHART(chart, WILE_EXACT_TIME, WILE_STATE("A", WILE_STAY(WILE_AFTER("10ms"), WILE_WHEN("hp < 50"), WILE_DO(first))));
    start(chart);
    assert_step(tick(20), "");
    rig.agent.hp = 0;
    assert_step(tick(0), "!first");
    assert_step(tick(100), "");
}

RULE(an_every_whose_guard_is_false_skips_that_beat)
{
    WILE_CHART(chart, WILE_EXACT_TIME, WILE_STATE("A", WILE_STAY(WILE_EVERY("10ms"), WILE_WHEN("hp < 50"), WILE_DO(first))));
    start(chart);
    tick(15);
    rig.agent.hp = 0;
    assert_step(tick(4), "");
    assert_step(tick(1), "!first");
}

RULE(only_a_polled_transition_of_higher_priority_beats_a_deadline)
{
    for (int priority = 0; priority < 2; priority++) {
        WILE_CHART(chart, WILE_EXACT_TIME,
            WILE_PARALLEL("Alive",
                WILE_STATE("Arm", WILE_STATE("Windup", WILE_GO("Strike", WILE_AFTER("500ms"))), WILE_STATE("Strike")),
                WILE_STATE("Heart", WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(priority)))),
            WILE_FINAL("Dead"));
        start(chart);
        rig.agent.hp = 0;
        assert_step(tick(600), priority ? "-Heart -Windup -Arm -Alive +Dead"
                                        : "-Windup +Strike -Heart -Strike -Arm -Alive +Dead");
    }
}

RULE(beside_an_event_or_the_tick_after_is_a_minimum_time)
{
    WILE_CHART(chart, WILE_EXACT_TIME, WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_AFTER("10ms"), WILE_DO(first)),
        WILE_STAY(WILE_ON(WILE_EVENT_TICK), WILE_AFTER("20ms"), WILE_DO(second))));
    start(chart);
    assert_step(deliver(EV_GO), "");
    assert_step(tick(100), "!second");
    assert_step(tick(100), "!second");
    assert_step(deliver(EV_GO), "!first");
}

RULE(a_loop_of_no_time_is_a_runaway_and_a_long_tick_is_not)
{
    WILE_CHART(endless, WILE_EXACT_TIME, WILE_STATE("A", WILE_GO("A", WILE_AFTER(0))));
    WILE_CHART(beat, WILE_EXACT_TIME, WILE_STATE("A", WILE_STAY(WILE_EVERY("1ms"), WILE_DO(tally))));
    start(endless);
    assert_status(tick(1), WILE_ERROR_RUNAWAY);
    start(beat);
    assert_status(tick(5000), WILE_CUT_SHORT);
    assert_status(tick(6), WILE_OK);
    assert_int_equal(rig.agent.count, 1030);
}

RULE(a_computed_duration_is_read_when_its_timer_starts)
{
    WILE_CHART(chart, WILE_EXACT_TIME, WILE_STATE("A", WILE_STAY(WILE_EVERY("hp * 1ms"), WILE_DO(first))));
    start(chart);
    rig.agent.hp = 10;
    assert_step(tick(99), "");
    assert_step(tick(21), "!first !first !first");
    rig.agent.hp = 0;
    tick(10);
    assert_step(tick(1000), "!first");
}

RUN_RULES(cmocka_unit_test(the_earliest_timer_wins_and_the_next_counts_from_that_instant),
          cmocka_unit_test(at_one_instant_sends_go_first_and_two_beats_both_fire),
          cmocka_unit_test(an_after_whose_guard_is_false_is_polled_until_it_fires_once),
          cmocka_unit_test(an_every_whose_guard_is_false_skips_that_beat),
          cmocka_unit_test(only_a_polled_transition_of_higher_priority_beats_a_deadline),
          cmocka_unit_test(beside_an_event_or_the_tick_after_is_a_minimum_time),
          cmocka_unit_test(a_loop_of_no_time_is_a_runaway_and_a_long_tick_is_not),
          cmocka_unit_test(a_computed_duration_is_read_when_its_timer_starts));
