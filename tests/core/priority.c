/* Which transition wins. */
#include "harness.h"

RULE(priority_beats_depth_and_depth_beats_declaration_order)
{
    WILE_CHART(chart,
        WILE_STATE("Alive",
            WILE_GO("Dead", WILE_ON(EV_GO), WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
            WILE_STAY(WILE_ON(EV_GO), WILE_ON(EV_BACK), WILE_DO(third)),
            WILE_STATE("A",
                WILE_STAY(WILE_ON(EV_BACK), WILE_PRIORITY(-1), WILE_DO(first)),
                WILE_STAY(WILE_ON(EV_GO), WILE_IF(sees), WILE_DO(first)),
                WILE_STAY(WILE_ON(EV_GO), WILE_DO(second)))),
        WILE_STATE("Dead"));
    start(chart);
    assert_step(deliver(EV_BACK), "!third");
    assert_step(deliver(EV_GO), "!second");
    rig.agent.sees = true;
    assert_step(deliver(EV_GO), "!first");
    rig.agent.hp = 0;
    assert_step(deliver(EV_GO), "-A -Alive +Dead");
}

static bool counted(const wile_call *call)
{
    ((enemy *)call->agent)->count++;
    return true;
}

RULE(guards_after_the_winner_are_not_asked)
{
    WILE_CHART(chart,
        WILE_STATE("P", WILE_STAY(WILE_ON(EV_GO), WILE_WHEN("hp > 0"), WILE_PRIORITY(1)),
            WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_IF(counted)),
                            WILE_STAY(WILE_WHEN("hp < 0"), WILE_IF(counted)))));
    start(chart);
    deliver(EV_GO);
    tick(10);
    assert_int_equal(rig.agent.count, 0);
    rig.agent.hp = 0;
    deliver(EV_GO);
    assert_int_equal(rig.agent.count, 1);
}

static void start_rivals(int left, int right, int parent)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P", WILE_GO("Z", WILE_ON(EV_BACK), WILE_PRIORITY(parent)),
            WILE_STATE("L", WILE_GO("X", WILE_ON(EV_GO), WILE_PRIORITY(left))),
            WILE_STATE("R", WILE_GO("Y", WILE_ON(EV_GO), WILE_ON(EV_BACK), WILE_PRIORITY(right)))),
        WILE_STATE("X"), WILE_STATE("Y"), WILE_STATE("Z"));
    start(chart);
}

RULE(between_regions_the_higher_priority_wins_and_then_the_earlier_region)
{
    start_rivals(0, 0, 0);
    assert_step(deliver(EV_GO), "-R -L -P +X");
    start_rivals(0, 1, 0);
    assert_step(deliver(EV_GO), "-R -L -P +Y");
}

RULE(on_a_tie_a_descendant_beats_what_another_region_picked_from_the_parent)
{
    start_rivals(0, 0, 0);
    assert_step(deliver(EV_BACK), "-R -L -P +Y");
    start_rivals(0, 0, 1);
    assert_step(deliver(EV_BACK), "-R -L -P +Z");
}

static void start_shield(int priority)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P",
            WILE_STATE("Legs", WILE_GO("Hurt", WILE_ON(EV_GO), WILE_DO(first))),
            WILE_STATE("Arms", WILE_STAY(WILE_ON(EV_GO), WILE_PRIORITY(priority), WILE_DO(second)))),
        WILE_STATE("Hurt"));
    start(chart);
}

RULE(a_targetless_transition_shields_its_source_only_from_lower_priorities)
{
    start_shield(50);
    assert_step(deliver(EV_GO), "!second");
    start_shield(0);
    assert_step(deliver(EV_GO), "-Arms -Legs -P !first !second +Hurt");
}

RULE(winners_act_in_the_order_picked_whatever_their_priority)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P",
            WILE_STATE("L", WILE_STAY(WILE_ON(EV_GO), WILE_DO(first))),
            WILE_STATE("R", WILE_STAY(WILE_ON(EV_GO), WILE_PRIORITY(9), WILE_DO(second)))));
    start(chart);
    assert_step(deliver(EV_GO), "!first !second");
}

RULE(a_transition_that_two_regions_pick_fires_once)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P", WILE_STAY(WILE_ON(EV_GO), WILE_DO(first)), WILE_STATE("L"), WILE_STATE("R")));
    start(chart);
    assert_step(deliver(EV_GO), "!first");
}

RULE(conflicts_are_settled_in_one_pass_so_a_displaced_pick_stays_out)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P",
            WILE_STATE("Legs", WILE_STATE("Stand", WILE_GO("Run", WILE_ON(EV_GO))), WILE_STATE("Run")),
            WILE_STATE("Mind", WILE_GO("Out", WILE_ON(EV_GO), WILE_PRIORITY(5))),
            WILE_STATE("Arms", WILE_STAY(WILE_ON(EV_GO), WILE_PRIORITY(50)))),
        WILE_STATE("Out"));
    start(chart);
    assert_step(deliver(EV_GO), "");
}

RUN_RULES(cmocka_unit_test(priority_beats_depth_and_depth_beats_declaration_order),
          cmocka_unit_test(guards_after_the_winner_are_not_asked),
          cmocka_unit_test(between_regions_the_higher_priority_wins_and_then_the_earlier_region),
          cmocka_unit_test(on_a_tie_a_descendant_beats_what_another_region_picked_from_the_parent),
          cmocka_unit_test(a_targetless_transition_shields_its_source_only_from_lower_priorities),
          cmocka_unit_test(winners_act_in_the_order_picked_whatever_their_priority),
          cmocka_unit_test(a_transition_that_two_regions_pick_fires_once),
          cmocka_unit_test(conflicts_are_settled_in_one_pass_so_a_displaced_pick_stays_out));
