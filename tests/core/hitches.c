/* Ticks in which a great deal falls due. */
#include "harness.h"

static wile_time seen_dt[3];

static void note_dt(const wile_call *call)
{
    seen_dt[((enemy *)call->agent)->hp % 3] = call->dt;
}

static WILE_CHART(turret,
    WILE_STATE("Idle", WILE_UPDATE(note_dt), WILE_GO("Fire", WILE_ON(EV_GO))),
    WILE_STATE("Fire", WILE_UPDATE(note_dt),
        WILE_ON_ENTER(WILE_SEND(EV_ORDER, WILE_MS(20))),
        WILE_GO("Fire", WILE_ON(EV_ORDER), WILE_SET("count", "count + 1"))));

RULE(a_long_tick_is_cut_short_and_the_repeating_send_goes_on)
{
    start(turret);
    deliver(EV_GO);
    assert_status(tick(30000), WILE_CUT_SHORT);
    assert_int_equal(rig.agent.count, 1024);
    assert_true(seen_dt[100 % 3] == 1024 * WILE_MS(20));
    assert_string_equal(rig.env.error.text, "");
    for (int i = 0; i < 500; i++)
        assert_status(tick(20), WILE_OK);
    assert_int_equal(rig.agent.count, 1524);
}

RULE(a_tick_with_just_as_many_instants_as_the_limit_is_whole)
{
    start(turret);
    deliver(EV_GO);
    assert_status(tick(1024 * 20 + 19), WILE_OK);
    assert_status(tick(1), WILE_OK);
    assert_int_equal(rig.agent.count, 1025);
}

RULE(microsteps_count_for_each_instant_and_a_higher_limit_allows_more_instants)
{
    WILE_CHART(low, WILE_LIMIT(WILE_LIMIT_MICROSTEPS, 2), WILE_USE(turret));
    start(low);
    deliver(EV_GO);
    assert_status(tick(10000), WILE_OK);
    assert_int_equal(rig.agent.count, 500);

    WILE_CHART(high, WILE_LIMIT(WILE_LIMIT_MICROSTEPS, 1200), WILE_USE(turret));
    start(high);
    deliver(EV_GO);
    assert_status(tick(30000), WILE_CUT_SHORT);
    assert_int_equal(rig.agent.count, 1200);
}

RULE(in_a_crowd_only_the_agent_that_is_cut_short_sees_less_time_and_an_error_outranks_it)
{
    static enemy crowd[3];
    make(turret);
    for (int i = 0; i < 3; i++) {
        crowd[i] = (enemy){.hp = i};
        wile_start(&rig.env, rig.chart, &crowd[i]);
    }
    wile_send(&rig.env, rig.chart, &crowd[1], EV_GO, NULL, 0);
    void *list[] = {&crowd[1], &crowd[0], &crowd[2]};
    assert_status(wile_tick_list(&rig.env, rig.chart, list, 3, WILE_SECONDS(30)), WILE_CUT_SHORT);
    assert_true(seen_dt[0] == WILE_SECONDS(30) && seen_dt[2] == WILE_SECONDS(30));
    assert_true(seen_dt[1] == 1024 * WILE_MS(20));
    crowd[0] = (enemy){0};
    assert_status(wile_tick_all(&rig.env, rig.chart, crowd, 3, sizeof *crowd, WILE_SECONDS(30)),
                  WILE_ERROR_MISUSE);
}

RUN_RULES(
    cmocka_unit_test(a_long_tick_is_cut_short_and_the_repeating_send_goes_on),
    cmocka_unit_test(a_tick_with_just_as_many_instants_as_the_limit_is_whole),
    cmocka_unit_test(microsteps_count_for_each_instant_and_a_higher_limit_allows_more_instants),
    cmocka_unit_test(
        in_a_crowd_only_the_agent_that_is_cut_short_sees_less_time_and_an_error_outranks_it));
