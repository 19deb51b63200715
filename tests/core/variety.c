/* Drawn and computed delays, weights and scores. */
#include "harness.h"

RULE(a_drawn_delay_is_splitmix64_of_the_seed_on_every_platform)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("B", WILE_AFTER_BETWEEN(WILE_SECONDS(1), WILE_SECONDS(2)))),
        WILE_STATE("B"));
    const uint64_t first_number_for_seed_zero = 0xE220A8397B1DCDAFU;
    start(chart);
    wile_time delay = WILE_SECONDS(1) + (wile_time)(first_number_for_seed_zero % 1000000001);
    wile_tick(&rig.env, rig.chart, &rig.agent, delay - 1);
    assert_active("A");
    wile_tick(&rig.env, rig.chart, &rig.agent, 1);
    assert_active("B");
}

RULE(drawn_delays_cover_their_range_and_no_more)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_GO("A", WILE_AFTER_BETWEEN(INT64_C(2), INT64_C(4)), WILE_DO(tally))));
    int waits[8] = {0};
    start(chart);
    for (int round = 0; round < 300; round++) {
        int wait = 0;
        for (; rig.agent.count == round && wait < 7; wait++)
            wile_tick(&rig.env, rig.chart, &rig.agent, 1);
        waits[wait]++;
    }
    assert_int_equal(waits[2] + waits[3] + waits[4], 300);
    assert_true(waits[2] > 70 && waits[3] > 70 && waits[4] > 70);
}

RULE(a_computed_delay_is_read_once_on_entry)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_GO("A", WILE_AFTER_COMPUTED("hp / 1000"))));
    start(chart);
    rig.agent.hp = -5;
    assert_step(tick(99), "");
    assert_step(tick(1), "-A +A");
    assert_step(tick(0), "-A +A");
}

static WILE_CHART(gambler,
    WILE_GO("Pick", WILE_ON(EV_GO)),
    WILE_STATE("Idle"),
    WILE_CHOICE("Pick",
        WILE_GO("Idle"),
        WILE_GO("Jab", WILE_WEIGHT(3), WILE_WHEN("hp > 0")),
        WILE_GO("Never", WILE_WEIGHT(0)),
        WILE_GO("Kick", WILE_WEIGHT(1), WILE_WHEN("hp > 10"))),
    WILE_STATE("Jab", WILE_ENTER(tally)), WILE_STATE("Kick"), WILE_FINAL("Never"));

RULE(weights_share_out_the_draws_among_the_enabled_branches)
{
    start(gambler);
    for (int i = 0; i < 4000; i++)
        assert_status(deliver(EV_GO), WILE_OK);
    assert_true(rig.agent.count >= 2900 && rig.agent.count <= 3100);
    rig.agent.hp = 5;
    for (int i = 0; i < 20; i++) {
        deliver(EV_GO);
        assert_active("Jab");
    }
    rig.agent.hp = 0;
    deliver(EV_GO);
    assert_active("Idle");
}

static uint64_t draws_for(uint64_t seed)
{
    uint64_t draws = 0;
    start_with((wile_start_options){.seed = seed});
    for (int i = 0; i < 64; i++) {
        deliver(EV_GO);
        draws = draws << 1 | (strcmp(active(), "Jab") == 0);
    }
    return draws;
}

RULE(the_seed_decides_the_draws)
{
    make(gambler);
    uint64_t draws = draws_for(7);
    assert_true(draws_for(8) != draws);
    assert_true(draws_for(7) == draws);
}

RULE(the_highest_score_wins_and_the_first_on_a_tie)
{
    WILE_CHART(chart,
        WILE_GO("Pick", WILE_ON(EV_GO)),
        WILE_CHOICE("Pick", WILE_GO("Flee", WILE_SCORE("-hp")),
                            WILE_GO("Broken", WILE_SCORE("0 / 0")),
                            WILE_GO("Fight", WILE_SCORE("-50")),
                            WILE_GO("Shoot", WILE_SCORE("1000"), WILE_IF(sees))),
        WILE_STATE("Flee"), WILE_STATE("Fight"), WILE_STATE("Shoot"), WILE_STATE("Broken"));
    start(chart);
    assert_active("Fight");
    rig.agent.hp = 50;
    deliver(EV_GO);
    assert_active("Flee");
    rig.agent.sees = true;
    deliver(EV_GO);
    assert_active("Shoot");
}

RULE(a_fallback_written_first_does_not_hide_the_weights_from_the_tuned_path)
{
    wile_env tuned = {0};
    start(gambler);
    rig.agent.hp = 5;
    wile_send(&tuned, rig.chart, &rig.agent, EV_GO, NULL, 0);
    assert_active("Jab");
}

RULE(a_branch_may_cool_down)
{
    WILE_CHART(chart,
        WILE_GO("Pick", WILE_ON(EV_GO)),
        WILE_CHOICE("Pick", WILE_GO("Slam", WILE_COOLDOWN(WILE_MS(50))), WILE_GO("Jab")),
        WILE_STATE("Slam"), WILE_STATE("Jab"));
    start(chart);
    assert_step(deliver(EV_GO), "-Slam +Pick -Pick +Jab");
    tick(50);
    assert_step(deliver(EV_GO), "-Jab +Pick -Pick +Slam");
}

RUN_RULES(cmocka_unit_test(a_drawn_delay_is_splitmix64_of_the_seed_on_every_platform),
          cmocka_unit_test(drawn_delays_cover_their_range_and_no_more),
          cmocka_unit_test(a_computed_delay_is_read_once_on_entry),
          cmocka_unit_test(weights_share_out_the_draws_among_the_enabled_branches),
          cmocka_unit_test(the_seed_decides_the_draws),
          cmocka_unit_test(the_highest_score_wins_and_the_first_on_a_tie),
          cmocka_unit_test(a_fallback_written_first_does_not_hide_the_weights_from_the_tuned_path),
          cmocka_unit_test(a_branch_may_cool_down));
