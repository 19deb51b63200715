/* The phases of a tick, and timers. */
#include "harness.h"

#include <math.h>

RULE(a_tick_delivers_then_polls_then_updates_then_completes)
{
    WILE_CHART(chart,
        WILE_STATE("P", WILE_ON_ENTER(WILE_SEND(EV_GO, WILE_MS(5))),
            WILE_ON_UPDATE(WILE_DO(first), WILE_RAISE(EV_BACK)),
            WILE_STATE("A", WILE_GO("B", WILE_ON(EV_GO))),
            WILE_STATE("B", WILE_GO("C")),
            WILE_STATE("C", WILE_UPDATE(second), WILE_GO("A"), WILE_GO("D", WILE_ON(EV_BACK))),
            WILE_STATE("D", WILE_UPDATE(third))));
    start(chart);
    assert_step(tick(10), "-A +B -B +C !first !second -C +D");
    assert_step(tick(10), "!first !third");
}

RULE(one_polled_transition_fires_in_each_region_on_each_tick)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P",
            WILE_STATE("L", WILE_STATE("A", WILE_GO("B")), WILE_STATE("B", WILE_GO("A"))),
            WILE_STATE("R", WILE_STATE("C", WILE_GO("D")), WILE_STATE("D", WILE_GO("C")))));
    start(chart);
    assert_step(deliver(EV_GO), "");
    assert_step(tick(0), "-C -A +B +D");
}

RULE(a_paused_state_skips_its_updates_and_its_descendants_but_not_transitions)
{
    WILE_CHART(chart,
        WILE_STATE("Top", WILE_UPDATE(tally),
            WILE_STATE("P", WILE_PAUSE("count >= 2"), WILE_UPDATE(first),
                WILE_STATE("A", WILE_UPDATE(second), WILE_GO("B", WILE_AFTER(WILE_MS(30)))),
                WILE_STATE("B", WILE_UPDATE(third)))));
    start(chart);
    assert_step(tick(10), "!tally !first !second");
    assert_step(tick(10), "!tally");
    assert_step(tick(10), "-A +B !tally");
}

static int frames_until_b(double seconds)
{
    int frames = 0;
    for (; strcmp(active(), "B") != 0 && frames < 1000; frames++)
        wile_tick(&rig.env, rig.chart, &rig.agent, wile_time_from_seconds(seconds));
    return frames;
}

RULE(four_hundred_ms_take_12_24_and_48_frames)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_GO("B", WILE_AFTER(WILE_MS(400)))), WILE_STATE("B"));
    for (int rate = 30; rate <= 120; rate *= 2) {
        start(chart);
        assert_int_equal(frames_until_b(1.0 / rate), rate * 2 / 5);
        start(chart);
        assert_int_equal(frames_until_b(1.0F / (float)rate), rate * 2 / 5);
    }
}

RULE(seconds_convert_exactly_where_they_can_and_nonsense_gives_zero)
{
    assert_int_equal(wile_time_from_seconds(0.1), WILE_MS(100));
    assert_int_equal(wile_time_from_seconds(0.067), WILE_MS(67));
    assert_int_equal(wile_time_from_seconds(1.0 / 3), 333333334);
    assert_int_equal(wile_time_from_seconds(-1), 0);
    assert_int_equal(wile_time_from_seconds(NAN), 0);
    assert_true(wile_time_from_seconds(INFINITY) > WILE_SECONDS(1e9));
    assert_true(wile_time_to_seconds(WILE_MS(1500)) == 1.5);
}

static int firings_in_a_minute(const wile_row *chart, int rate)
{
    wile_env tuned = {0};
    start(chart);
    for (int frame = 0; frame < 60 * rate; frame++)
        wile_tick(&tuned, rig.chart, &rig.agent, wile_time_from_seconds(1.0 / rate));
    return rig.agent.count;
}

RULE(every_110_ms_fires_545_times_a_minute_at_any_rate_and_after_does_not)
{
    WILE_CHART(stays, WILE_STATE("A", WILE_STAY(WILE_EVERY(WILE_MS(110)), WILE_DO(tally))));
    WILE_CHART(loops, WILE_STATE("A", WILE_GO("A", WILE_EVERY(WILE_MS(110)), WILE_DO(tally))));
    WILE_CHART(drifts, WILE_STATE("A", WILE_GO("A", WILE_AFTER(WILE_MS(110)), WILE_DO(tally))));
    for (int rate = 30; rate <= 120; rate *= 2) {
        assert_int_equal(firings_in_a_minute(stays, rate), 545);
        assert_int_equal(firings_in_a_minute(loops, rate), 545);
    }
    assert_int_equal(firings_in_a_minute(drifts, 30), 450);
    assert_int_equal(firings_in_a_minute(drifts, 120), 514);
}

RULE(every_drops_whole_missed_periods_and_keeps_its_phase)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_EVERY(WILE_MS(100)), WILE_DO(first))));
    start(chart);
    assert_step(tick(1070), "!first");
    assert_step(tick(29), "");
    assert_step(tick(1), "!first");
}

RULE(after_is_a_minimum_time_beside_an_event_or_a_guard_and_restarts_on_entry)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("A", WILE_ON(EV_GO), WILE_AFTER(WILE_MS(100))),
                        WILE_GO("B", WILE_IF(sees), WILE_AFTER(WILE_MS(50)))),
        WILE_STATE("B"));
    start(chart);
    assert_step(tick(99), "");
    assert_status(deliver(EV_GO), WILE_DROPPED);
    assert_step(tick(1), "");
    assert_step(deliver(EV_GO), "-A +A");
    rig.agent.sees = true;
    assert_step(tick(49), "");
    assert_step(tick(1), "-A +B");
}

RULE(a_parents_timer_runs_on_while_its_children_change)
{
    WILE_CHART(chart,
        WILE_STATE("P", WILE_GO("Out", WILE_AFTER(WILE_MS(25)), WILE_PRIORITY(1)),
            WILE_STATE("A", WILE_GO("B", WILE_AFTER(WILE_MS(10)))),
            WILE_STATE("B", WILE_GO("A", WILE_AFTER(WILE_MS(10))))),
        WILE_STATE("Out"));
    start(chart);
    assert_step(tick(10), "-A +B");
    assert_step(tick(10), "-B +A");
    assert_step(tick(10), "-A -P +Out");
}

RULE(a_cooldown_starts_ready_and_survives_leaving_the_source)
{
    WILE_CHART(chart,
        WILE_STATE("Chase", WILE_GO("Leap", WILE_COOLDOWN(WILE_SECONDS(1)))),
        WILE_STATE("Leap", WILE_GO("Chase", WILE_ON(EV_BACK))));
    start(chart);
    assert_step(tick(0), "-Chase +Leap");
    tick(600);
    deliver(EV_BACK);
    assert_step(tick(399), "");
    assert_step(tick(1), "-Chase +Leap");
}

RULE(held_counts_from_the_first_true_sample_until_a_false_one_or_re_entry)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_STAY(WILE_IF(sees), WILE_HELD(WILE_MS(200)), WILE_DO(first)),
                        WILE_GO("A", WILE_ON(EV_GO))));
    start(chart);
    for (int round = 0; round < 3; round++) {
        rig.agent.sees = true;
        assert_step(tick(500), "");
        assert_step(tick(199), "");
        assert_step(tick(1), "!first");
        assert_step(tick(1), "!first");
        rig.agent.sees = false;
        assert_step(round ? deliver(EV_GO) : tick(1), round ? "-A +A" : "");
    }
}

RULE(held_is_sampled_even_while_another_transition_wins)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_STAY(WILE_WHEN("hp > 0")), WILE_GO("B", WILE_IF(sees), WILE_HELD(WILE_MS(20)))),
        WILE_STATE("B"));
    start(chart);
    rig.agent.sees = true;
    tick(10);
    tick(10);
    rig.agent.hp = 0;
    assert_step(tick(10), "-A +B");
}

RULE(delayed_sends_arrive_in_due_order_with_ties_as_sent_unless_cancelled)
{
    WILE_CHART(chart,
        WILE_STATE("A",
            WILE_ON_ENTER(WILE_SEND(EV_WAKE, WILE_MS(30)), WILE_SEND(EV_GO, WILE_MS(10)),
                          WILE_SEND(EV_BACK, WILE_MS(10)), WILE_SEND(EV_BACK, WILE_MS(20), "late")),
            WILE_STAY(WILE_ON(EV_GO), WILE_DO(first), WILE_CANCEL("late")),
            WILE_STAY(WILE_ON(EV_BACK), WILE_DO(second)),
            WILE_STAY(WILE_ON(EV_WAKE), WILE_DO(third))));
    start(chart);
    assert_step(tick(9), "");
    assert_step(tick(100), "!first !second !third");
}

RULE(a_delayed_send_arrives_at_its_own_time_within_the_tick)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(EV_GO, WILE_MS(30))), WILE_GO("B", WILE_ON(EV_GO))),
        WILE_STATE("B", WILE_GO("C", WILE_AFTER(WILE_MS(71)))), WILE_STATE("C"));
    start(chart);
    assert_step(tick(100), "-A +B");
    assert_step(tick(1), "-B +C");
}

RULE(too_many_delayed_sends_are_an_error_that_names_the_event)
{
    WILE_CHART(chart,
        WILE_LIMIT(WILE_LIMIT_DELAYED, 2),
        WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_SEND(EV_ORDER, WILE_MS(10)))));
    start(chart);
    assert_status(deliver(EV_GO), WILE_OK);
    assert_status(deliver(EV_GO), WILE_OK);
    assert_status(deliver(EV_GO), WILE_ERROR_QUEUE_FULL);
    assert_contains(rig.env.error.text, "order");
}

RULE(the_longest_ticks_overflow_no_timer)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_STAY(WILE_IF(sees), WILE_EVERY(WILE_MS(7)), WILE_DO(first)),
                        WILE_STAY(WILE_ON(EV_GO), WILE_AFTER(WILE_MS(1)), WILE_COOLDOWN(WILE_MS(1)))));
    wile_env tuned = {0};
    start(chart);
    for (int i = 0; i < 8; i++) {
        assert_status(wile_tick(i < 4 ? &tuned : &rig.env, rig.chart, &rig.agent, INT64_MAX / 2),
                      WILE_OK);
        assert_status(deliver(EV_GO), WILE_OK);
    }
    wile_tick(&tuned, rig.chart, &rig.agent, INT64_MAX);
    wile_tick_all(&tuned, rig.chart, &rig.agent, 1, sizeof rig.agent, INT64_MAX);
    rig.agent.sees = true;
    assert_step(tick(0), "!first");
}

RUN_RULES(
    cmocka_unit_test(a_tick_delivers_then_polls_then_updates_then_completes),
    cmocka_unit_test(one_polled_transition_fires_in_each_region_on_each_tick),
    cmocka_unit_test(a_paused_state_skips_its_updates_and_its_descendants_but_not_transitions),
    cmocka_unit_test(four_hundred_ms_take_12_24_and_48_frames),
    cmocka_unit_test(seconds_convert_exactly_where_they_can_and_nonsense_gives_zero),
    cmocka_unit_test(every_110_ms_fires_545_times_a_minute_at_any_rate_and_after_does_not),
    cmocka_unit_test(every_drops_whole_missed_periods_and_keeps_its_phase),
    cmocka_unit_test(after_is_a_minimum_time_beside_an_event_or_a_guard_and_restarts_on_entry),
    cmocka_unit_test(a_parents_timer_runs_on_while_its_children_change),
    cmocka_unit_test(a_cooldown_starts_ready_and_survives_leaving_the_source),
    cmocka_unit_test(held_counts_from_the_first_true_sample_until_a_false_one_or_re_entry),
    cmocka_unit_test(held_is_sampled_even_while_another_transition_wins),
    cmocka_unit_test(delayed_sends_arrive_in_due_order_with_ties_as_sent_unless_cancelled),
    cmocka_unit_test(a_delayed_send_arrives_at_its_own_time_within_the_tick),
    cmocka_unit_test(too_many_delayed_sends_are_an_error_that_names_the_event),
    cmocka_unit_test(the_longest_ticks_overflow_no_timer));
