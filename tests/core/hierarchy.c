/* Nested states, regions, history, completion and the kinds of transition. */
#include "harness.h"

RULE(exits_go_outwards_then_the_action_runs_then_entries_go_inwards)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_EXIT(second),
            WILE_STATE("A1", WILE_EXIT(first), WILE_GO("B2", WILE_ON(EV_GO), WILE_DO(third)))),
        WILE_STATE("B", WILE_ENTER(first), WILE_STATE("B1"), WILE_STATE("B2", WILE_ENTER(second))));
    start(chart);
    assert_trace("+A +A1");
    assert_step(deliver(EV_GO), "-A1 !first -A !second !third +B !first +B2 !second");
    assert_true(
        wile_is_active(&rig.env, rig.chart, &rig.agent, wile_find_state(rig.chart, "B", NULL)));
    assert_false(
        wile_is_active(&rig.env, rig.chart, &rig.agent, wile_find_state(rig.chart, "B1", NULL)));
    assert_string_equal(wile_active_name(&rig.env, rig.chart, &rig.agent), "B2");
}

RULE(an_initial_transition_acts_between_the_parent_and_its_descendant)
{
    WILE_CHART(chart,
        WILE_INITIAL("P"), WILE_STATE("Skipped"),
        WILE_STATE("P", WILE_ENTER(first), WILE_INITIAL("Deep", WILE_DO(second)),
            WILE_STATE("A"), WILE_STATE("B", WILE_STATE("Near"), WILE_STATE("Deep"))));
    start(chart);
    assert_trace("+P !first !second +B +Deep");
}

RULE(external_local_and_targetless_transitions_leave_less_and_less)
{
    WILE_CHART(chart,
        WILE_STATE("P",
            WILE_GO("B", WILE_ON(EV_GO)),
            WILE_GO("A", WILE_ON(EV_BACK), WILE_LOCAL),
            WILE_STAY(WILE_ON(EV_STUN), WILE_DO(first)),
            WILE_GO("P", WILE_ON(EV_WAKE), WILE_LOCAL),
            WILE_STATE("A"), WILE_STATE("B")));
    start(chart);
    assert_step(deliver(EV_GO), "-A -P +P +B");
    assert_step(deliver(EV_BACK), "-B +A");
    assert_step(deliver(EV_STUN), "!first");
    assert_step(deliver(EV_WAKE), "-A -P +P +A");
}

RULE(a_transition_of_the_chart_itself_applies_in_any_state)
{
    WILE_CHART(chart,
        WILE_GO("Stunned", WILE_ON(EV_STUN)),
        WILE_STATE("A", WILE_STATE("A1")), WILE_STATE("Stunned"));
    start(chart);
    assert_step(deliver(EV_STUN), "-A1 -A +Stunned");
    assert_step(deliver(EV_STUN), "-Stunned +Stunned");
}

static WILE_CHART(two_regions,
    WILE_PARALLEL("P",
        WILE_GO("Out", WILE_ON(EV_STUN)),
        WILE_STATE("L", WILE_STATE("L1", WILE_GO("L2", WILE_ON(EV_GO), WILE_DO(first))),
                        WILE_STATE("L2", WILE_GO("R2", WILE_ON(EV_ORDER)))),
        WILE_STATE("R", WILE_STATE("R1", WILE_GO("R2", WILE_ON(EV_GO), WILE_DO(second))),
                        WILE_STATE("R2"))),
    WILE_STATE("Out",
        WILE_GO("R2", WILE_AND("L2"), WILE_ON(EV_GO)),
        WILE_GO("P", WILE_ON(EV_WAKE), WILE_DEEP_HISTORY),
        WILE_GO("P", WILE_ON(EV_BACK), WILE_HISTORY)));

RULE(regions_take_one_event_in_one_microstep)
{
    start(two_regions);
    assert_trace("+P +L +L1 +R +R1");
    assert_step(deliver(EV_GO), "-R1 -L1 !first !second +L2 +R2");
    assert_active("L2 R2");
    int leaves[2] = {-1, -1};
    assert_int_equal(wile_active_leaves(&rig.env, rig.chart, &rig.agent, leaves, 1), 2);
    assert_int_equal(leaves[1], -1);
}

RULE(a_transition_may_target_several_regions)
{
    start(two_regions);
    assert_step(deliver(EV_STUN), "-R1 -R -L1 -L -P +Out");
    assert_step(deliver(EV_GO), "-Out +P +L +L2 +R +R2");
}

RULE(a_transition_across_regions_enters_the_parallel_state_afresh)
{
    start(two_regions);
    deliver(EV_GO);
    assert_step(deliver(EV_ORDER), "-R2 -R -L2 -L -P +P +L +L1 +R +R2");
}

RULE(deep_history_restores_every_region_and_shallow_their_defaults)
{
    start(two_regions);
    deliver(EV_GO);
    deliver(EV_STUN);
    assert_step(deliver(EV_WAKE), "-Out +P +L +L2 +R +R2");
    deliver(EV_STUN);
    assert_step(deliver(EV_BACK), "-Out +P +L +L1 +R +R1");
}

RULE(shallow_history_restores_the_child_and_deep_history_the_leaf)
{
    WILE_CHART(chart,
        WILE_STATE("P", WILE_GO("Out", WILE_ON(EV_STUN)),
            WILE_STATE("A", WILE_GO("B2", WILE_ON(EV_GO))),
            WILE_STATE("B", WILE_STATE("B1"), WILE_STATE("B2"))),
        WILE_STATE("Out", WILE_GO("P", WILE_ON(EV_WAKE), WILE_DEEP_HISTORY),
                          WILE_GO("P", WILE_ON(EV_BACK), WILE_HISTORY)));
    start(chart);
    deliver(EV_GO);
    deliver(EV_STUN);
    assert_step(deliver(EV_WAKE), "-Out +P +B +B2");
    deliver(EV_STUN);
    assert_step(deliver(EV_BACK), "-Out +P +B +B1");
}

RULE(an_empty_history_takes_its_default_or_else_the_initial_state)
{
    WILE_CHART(chart,
        WILE_STATE("Out", WILE_GO("H", WILE_ON(EV_GO)), WILE_GO("P", WILE_ON(EV_BACK), WILE_HISTORY)),
        WILE_STATE("P", WILE_ENTER(first), WILE_GO("Out", WILE_ON(EV_STUN)),
            WILE_HISTORY_STATE("H", WILE_INITIAL("B", WILE_DO(second))),
            WILE_STATE("A"), WILE_STATE("B")));
    start(chart);
    assert_step(deliver(EV_GO), "-Out +P !first !second +B");
    start(chart);
    assert_step(deliver(EV_BACK), "-Out +P !first +A");
    deliver(EV_STUN);
    assert_step(deliver(EV_GO), "-Out +P !first +A");
}

RULE(a_history_targeted_from_inside_never_enters_an_active_state)
{
    WILE_CHART(chart,
        WILE_STATE("P", WILE_DEEP_HISTORY_STATE("H", WILE_INITIAL("B")),
            WILE_STATE("Q", WILE_STATE("A", WILE_GO("H", WILE_ON(EV_GO))), WILE_STATE("B"))));
    start(chart);
    assert_step(deliver(EV_GO), "-A +B");
}

static WILE_CHART(errand, WILE_STATE("Busy", WILE_GO("Done", WILE_ON(EV_GO))), WILE_FINAL("Done"));

RULE(a_part_mounted_twice_completes_separately_in_each_place)
{
    WILE_CHART(chart,
        WILE_STATE("One", WILE_USE(errand), WILE_GO("Two", WILE_ON_DONE)),
        WILE_STATE("Two", WILE_USE(errand), WILE_GO("One", WILE_ON_NAME("done.state.Two"))));
    start(chart);
    assert_step(deliver(EV_GO), "-One/Busy +One/Done -One/Done -One +Two +Two/Busy");
    assert_step(deliver(EV_GO), "-Two/Busy +Two/Done -Two/Done -Two +One +One/Busy");
}

RULE(a_parallel_state_completes_with_its_last_region)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P", WILE_GO("After", WILE_ON_DONE),
            WILE_STATE("L", WILE_USE(errand)),
            WILE_STATE("R", WILE_STATE("Wait", WILE_GO("Ready", WILE_ON(EV_WAKE))), WILE_FINAL("Ready"))),
        WILE_STATE("After"));
    start(chart);
    assert_step(deliver(EV_GO), "-Busy +Done");
    assert_step(deliver(EV_WAKE), "-Wait +Ready -Ready -R -Done -L -P +After");
}

RULE(a_top_level_final_state_stays_readable_and_ignores_input)
{
    WILE_CHART(chart,
        WILE_GO("Alive", WILE_ON(EV_WAKE)),
        WILE_STATE("Alive", WILE_GO("Dead", WILE_ON(EV_GO), WILE_RAISE(EV_WAKE))),
        WILE_FINAL("Dead", WILE_ENTER(first), WILE_EXIT(second)));
    start(chart);
    assert_false(wile_is_done(&rig.env, rig.chart, &rig.agent));
    assert_step(deliver(EV_GO), "-Alive +Dead !first");
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent));
    assert_status(deliver(EV_WAKE), WILE_DROPPED);
    assert_step(tick(10), "");
    assert_active("Dead");
    assert_step(wile_stop(&rig.env, rig.chart, &rig.agent), "-Dead !second");
}

RULE(a_choice_is_decided_after_the_incoming_action)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("Pick", WILE_ON(EV_GO), WILE_DO(tally))),
        WILE_CHOICE("Pick", WILE_GO("B", WILE_WHEN("count == 2")), WILE_GO("A")),
        WILE_STATE("B"));
    start(chart);
    assert_step(deliver(EV_GO), "-A !tally +Pick -Pick +A");
    assert_step(deliver(EV_GO), "-A !tally +Pick -Pick +B");
}

RULE(a_target_resolves_in_the_nearest_scope_or_by_path)
{
    WILE_CHART(chart,
        WILE_STATE("P",
            WILE_STATE("A", WILE_GO("Idle", WILE_ON(EV_GO)), WILE_GO("Q/Idle", WILE_ON(EV_BACK)),
                            WILE_GO("/Idle", WILE_ON(EV_STUN))),
            WILE_STATE("Idle")),
        WILE_STATE("Q", WILE_STATE("Idle")), WILE_STATE("Idle"));
    start(chart);
    assert_step(deliver(EV_GO), "-A +P/Idle");
    start(chart);
    assert_step(deliver(EV_BACK), "-A -P +Q +Q/Idle");
    start(chart);
    assert_step(deliver(EV_STUN), "-A -P +Idle");
}

#define LIMB(name, event)                                                                          \
    WILE_STATE(name, WILE_STATE("On", WILE_GO("Off", WILE_ON(event))), WILE_FINAL("Off"))

RULE(nested_parallel_states_complete_in_any_order_from_the_inside_out)
{
    WILE_CHART(chart,
        WILE_PARALLEL("Boss", WILE_GO("Beaten", WILE_ON_DONE, WILE_DO(third)),
            WILE_PARALLEL("Body", WILE_STAY(WILE_ON_DONE, WILE_DO(tally)),
                LIMB("Head", EV_GO),
                WILE_PARALLEL("Arms", LIMB("Left", EV_BACK), LIMB("Right", EV_STUN)))),
        WILE_STATE("Beaten"));
    static const int events[] = {EV_GO, EV_BACK, EV_STUN};
    for (int last = 0; last < 3; last++) {
        start(chart);
        deliver(events[(last + 1) % 3]);
        deliver(events[(last + 2) % 3]);
        assert_int_equal(rig.agent.count, 0);
        deliver(events[last]);
        assert_active("Beaten");
        assert_int_equal(rig.agent.count, 1);
    }
}

RULE(the_completions_of_nested_parallel_states_always_have_room)
{
    WILE_CHART(chart,
        WILE_LIMIT(WILE_LIMIT_QUEUED, 1),
        WILE_PARALLEL("A", WILE_GO("Over", WILE_ON_DONE),
            WILE_PARALLEL("B", WILE_PARALLEL("C", WILE_PARALLEL("D", LIMB("Head", EV_GO))))),
        WILE_STATE("Over"));
    start(chart);
    assert_status(deliver(EV_GO), WILE_OK);
    assert_active("Over");
}

RUN_RULES(cmocka_unit_test(nested_parallel_states_complete_in_any_order_from_the_inside_out),
          cmocka_unit_test(the_completions_of_nested_parallel_states_always_have_room),
          cmocka_unit_test(exits_go_outwards_then_the_action_runs_then_entries_go_inwards),
          cmocka_unit_test(an_initial_transition_acts_between_the_parent_and_its_descendant),
          cmocka_unit_test(external_local_and_targetless_transitions_leave_less_and_less),
          cmocka_unit_test(a_transition_of_the_chart_itself_applies_in_any_state),
          cmocka_unit_test(regions_take_one_event_in_one_microstep),
          cmocka_unit_test(a_transition_may_target_several_regions),
          cmocka_unit_test(a_transition_across_regions_enters_the_parallel_state_afresh),
          cmocka_unit_test(deep_history_restores_every_region_and_shallow_their_defaults),
          cmocka_unit_test(shallow_history_restores_the_child_and_deep_history_the_leaf),
          cmocka_unit_test(an_empty_history_takes_its_default_or_else_the_initial_state),
          cmocka_unit_test(a_history_targeted_from_inside_never_enters_an_active_state),
          cmocka_unit_test(a_part_mounted_twice_completes_separately_in_each_place),
          cmocka_unit_test(a_parallel_state_completes_with_its_last_region),
          cmocka_unit_test(a_top_level_final_state_stays_readable_and_ignores_input),
          cmocka_unit_test(a_choice_is_decided_after_the_incoming_action),
          cmocka_unit_test(a_target_resolves_in_the_nearest_scope_or_by_path));
