/* Events: names, payloads, queues, deferral, and sends from callbacks. */
#include "harness.h"

RULE(an_event_that_nothing_takes_is_dropped_and_is_no_error)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO))));
    start(chart);
    assert_status(deliver(EV_GO), WILE_OK);
    assert_status(deliver(EV_BACK), WILE_DROPPED);
    assert_status(deliver(12345), WILE_DROPPED);
    assert_status(deliver(WILE_EVENT_UNNAMED), WILE_DROPPED);
    assert_status(rig.env.error.status, WILE_OK);
}

RULE(a_wildcard_takes_any_event_but_not_the_tick)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON_ANY, WILE_DO(first))));
    start(chart);
    assert_step(deliver(EV_GO), "!first");
    assert_step(deliver(12345), "!first");
    assert_step(deliver(wile_event_id(rig.chart, "never.heard.of")), "!first");
    assert_step(tick(10), "");
}

RULE(a_name_matches_longer_names_at_a_dot)
{
    WILE_CHART(chart,
        WILE_EVENT(20, "hitch"),
        WILE_STATE("A", WILE_STAY(WILE_ON_NAME("hit.*"), WILE_DO(first))));
    hit_info hit = {0};
    start(chart);
    assert_step(wile_send(&rig.env, rig.chart, &rig.agent, EV_BURN, &hit, sizeof hit), "+A !first");
    assert_status(deliver(20), WILE_DROPPED);
    assert_int_equal(wile_event_id(rig.chart, "hit.fire.blue"), EV_BURN);
    assert_int_equal(wile_event_id(rig.chart, "hits"), WILE_EVENT_UNNAMED);
}

static void take_damage(const wile_call *call)
{
    enemy *e = call->agent;
    int damage = ((const hit_info *)call->payload)->damage;
    assert_int_equal(call->event, EV_HIT);
    e->count = e->count * 10 + damage;
}

RULE(guards_and_actions_see_the_payload)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("B", WILE_ON(EV_HIT), WILE_ON(EV_GO),
                                WILE_WHEN("_event.data.damage > 50 && _event.data.force == 0.1"))),
        WILE_STATE("B", WILE_ENTER(take_damage)));
    start(chart);
    assert_status(strike(50), WILE_DROPPED);
    assert_status(deliver(EV_GO), WILE_DROPPED);
    assert_step(strike(60), "-A +B !take_damage");
    assert_int_equal(rig.agent.count, 60);
}

RULE(a_payload_of_the_wrong_size_is_refused_by_name)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON_ANY, WILE_DO(tally))));
    char bytes[sizeof(hit_info) + 1] = {0};
    start(chart);
    assert_status(wile_send(&rig.env, rig.chart, &rig.agent, EV_HIT, bytes, sizeof bytes),
                  WILE_ERROR_MISUSE);
    assert_contains(rig.env.error.text, "hit");
    assert_status(deliver(EV_HIT), WILE_ERROR_MISUSE);
    assert_status(wile_send(&rig.env, rig.chart, &rig.agent, EV_HIT, NULL, sizeof(hit_info)),
                  WILE_ERROR_MISUSE);
    assert_status(wile_send(&rig.env, rig.chart, &rig.agent, EV_GO, bytes, 1), WILE_ERROR_MISUSE);
    assert_int_equal(rig.agent.count, 0);
}

RULE(eventless_transitions_come_first_then_raised_events_then_sent_ones)
{
    WILE_CHART(chart,
        WILE_STAY(WILE_ON(EV_BACK), WILE_DO(third)),
        WILE_STAY(WILE_ON(EV_WAKE), WILE_DO(second)),
        WILE_STATE("A", WILE_GO("B", WILE_ON(EV_GO), WILE_SEND(EV_BACK, 0), WILE_RAISE(EV_WAKE))),
        WILE_STATE("B", WILE_GO("C", WILE_ALWAYS, WILE_DO(first))),
        WILE_STATE("C"));
    start(chart);
    assert_step(deliver(EV_GO), "-A +B -B !first +C !second !third");
}

static void hit_self_twice(const wile_call *call)
{
    hit_info hit = {1, 0};
    assert_status(wile_send(call->env, call->chart, call->agent, EV_HIT, &hit, sizeof hit),
                  WILE_QUEUED);
    hit.damage = 2;
    assert_true(wile_raise(call, EV_HIT, &hit, sizeof hit) >= 0);
    hit.damage = 9;
    assert_status(wile_raise(call, EV_HIT, &hit, 1), WILE_ERROR_MISUSE);
}

RULE(a_queued_event_has_its_own_copy_of_the_payload)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_DO(hit_self_twice)),
                        WILE_STAY(WILE_ON(EV_HIT), WILE_DO(take_damage))));
    start(chart);
    deliver(EV_GO);
    assert_int_equal(rig.agent.count, 21);
}

static void hit_the_other(const wile_call *call)
{
    void *other = call->agent == &rig.agent ? call->world : &rig.agent;
    hit_info hit = {7, 0};
    wile_status status = wile_send(call->env, call->chart, other, EV_HIT, &hit, sizeof hit);
    assert_status(status, other == &rig.agent ? WILE_QUEUED : WILE_OK);
}

RULE(a_hits_b_whose_callback_hits_a_once_a_has_finished_its_step)
{
    WILE_CHART(chart,
        WILE_STATE("Idle", WILE_GO("Swing", WILE_ON(EV_GO), WILE_DO(hit_the_other)),
                           WILE_GO("Parry", WILE_ON(EV_HIT), WILE_DO(hit_the_other))),
        WILE_STATE("Swing", WILE_GO("Hurt", WILE_ON(EV_HIT), WILE_DO(take_damage))),
        WILE_STATE("Parry"), WILE_STATE("Hurt"));
    enemy other = {0};
    start(chart);
    rig.env.world = &other;
    wile_start(&rig.env, rig.chart, &other);
    assert_step(
        deliver(EV_GO),
        "-Idle !hit_the_other -Idle !hit_the_other +Parry +Swing -Swing !take_damage +Hurt");
    assert_int_equal(rig.agent.count, 7);
    assert_string_equal(wile_active_name(&rig.env, rig.chart, &other), "Parry");
}

static WILE_CHART(stunned,
    WILE_STATE("Stunned", WILE_DEFER(EV_HIT), WILE_DEFER(EV_ORDER), WILE_DEFER(EV_GO),
        WILE_GO("Rising", WILE_ON(EV_WAKE), WILE_SEND(EV_BACK, 0))),
    WILE_STATE("Rising", WILE_DEFER(EV_HIT), WILE_GO("Ready", WILE_ON(EV_GO))),
    WILE_STATE("Ready", WILE_STAY(WILE_ON(EV_HIT), WILE_DO(take_damage)),
                        WILE_STAY(WILE_ON(EV_BACK), WILE_DO(first))));

RULE(deferred_events_keep_their_payloads_and_their_order_ahead_of_newer_ones)
{
    start(stunned);
    assert_status(strike(1), WILE_DEFERRED);
    assert_status(deliver(EV_GO), WILE_DEFERRED);
    assert_status(strike(2), WILE_DEFERRED);
    assert_step(deliver(EV_WAKE),
                "-Stunned +Rising -Rising +Ready !take_damage !take_damage !first");
    assert_int_equal(rig.agent.count, 12);
}

RULE(a_full_store_of_deferred_events_is_an_error_that_names_the_event)
{
    start(stunned);
    for (int i = 1; i <= 3; i++)
        assert_status(strike(i), WILE_DEFERRED);
    assert_status(deliver(EV_GO), WILE_DEFERRED);
    assert_status(deliver(EV_ORDER), WILE_ERROR_QUEUE_FULL);
    assert_contains(rig.env.error.text, "order");
    deliver(EV_WAKE);
    assert_int_equal(rig.agent.count, 123);
}

RULE(deferral_ranks_as_a_last_transition_of_priority_zero_and_spares_raised_events)
{
    WILE_CHART(chart,
        WILE_STATE("P",
            WILE_STAY(WILE_ON(EV_GO), WILE_DO(first)),
            WILE_STAY(WILE_ON(EV_BACK), WILE_PRIORITY(1), WILE_RAISE(EV_GO)),
            WILE_STATE("A", WILE_DEFER(EV_GO), WILE_DEFER(EV_BACK),
                WILE_STAY(WILE_ON(EV_GO), WILE_IF(sees), WILE_DO(second)))));
    start(chart);
    assert_status(deliver(EV_GO), WILE_DEFERRED);
    assert_step(deliver(EV_BACK), "!first");
    rig.agent.sees = true;
    assert_step(tick(10), "");
    assert_step(deliver(EV_BACK), "!second !second");
}

RULE(a_region_that_takes_an_event_overrules_one_that_defers_it)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P", WILE_STATE("L", WILE_DEFER(EV_GO)),
                           WILE_STATE("R", WILE_STAY(WILE_ON(EV_GO), WILE_DO(first)))));
    start(chart);
    assert_status(deliver(EV_GO), WILE_OK);
    assert_trace("!first");
}

RULE(a_call_may_take_1024_microsteps_and_the_next_is_an_error_that_names_the_cycle)
{
    WILE_CHART(chart,
        WILE_STATE("Idle", WILE_GO("Ping", WILE_ON(EV_GO))),
        WILE_STATE("Ping", WILE_ENTER(tally), WILE_GO("Pong", WILE_ALWAYS, WILE_WHEN("count < hp"))),
        WILE_STATE("Pong", WILE_ENTER(tally), WILE_GO("Ping", WILE_ALWAYS, WILE_WHEN("count < hp"))));
    start(chart);
    rig.agent.hp = 1024;
    assert_status(deliver(EV_GO), WILE_OK);
    assert_int_equal(rig.agent.count, 1024);
    start(chart);
    rig.agent.hp = 1025;
    assert_status(deliver(EV_GO), WILE_ERROR_RUNAWAY);
    assert_int_equal(rig.agent.count, 1024);
    assert_active("Pong");
    assert_contains(rig.env.error.text, "Ping");
    assert_contains(rig.env.error.text, "Pong");
}

RULE(a_runaway_in_a_choice_asks_for_a_way_out_and_goes_on_once_there_is_one)
{
    WILE_CHART(chart,
        WILE_STATE("Idle", WILE_GO("Pick", WILE_ON(EV_GO))),
        WILE_CHOICE("Pick", WILE_GO("Flee", WILE_WHEN("hp < 10")), WILE_GO("Pick")),
        WILE_STATE("Flee"));
    start(chart);
    assert_status(deliver(EV_GO), WILE_ERROR_RUNAWAY);
    assert_contains(rig.env.error.text,
                    "Pick -> Pick; these are branches of choices: give one a way out");
    assert_active("Pick");

    unsigned char snapshot[256];
    size_t size = 0;
    assert_status(
        wile_snapshot_save(&rig.env, rig.chart, &rig.agent, snapshot, sizeof snapshot, &size),
        WILE_OK);
    rig.agent.hp = 5;
    assert_status(tick(16), WILE_OK);
    assert_active("Flee");
    assert_status(wile_snapshot_load(&rig.env, rig.chart, &rig.agent, snapshot, size, NULL),
                  WILE_ADAPTED);
    assert_active("Flee");
}

static void flood(const wile_call *call)
{
    enemy *e = call->agent;
    for (e->hp = 0; e->hp < 100; e->hp++)
        if ((e->sees ? wile_raise(call, EV_ORDER, NULL, 0)
                     : wile_send(call->env, call->chart, e, EV_ORDER, NULL, 0)) < 0)
            return;
}

RULE(a_full_queue_is_an_error_that_names_the_event_and_its_size_is_an_option)
{
    for (int raises = 0; raises < 2; raises++) {
        WILE_CHART(chart,
            WILE_LIMIT(WILE_LIMIT_QUEUED, 5 + raises),
            WILE_STATE("A", WILE_GO("B", WILE_ON(EV_GO), WILE_DO(flood))), WILE_STATE("B"));
        start(chart);
        rig.agent.sees = raises;
        assert_status(deliver(EV_GO), WILE_ERROR_QUEUE_FULL);
        assert_int_equal(rig.agent.hp, 5 + raises);
        assert_contains(rig.env.error.text, "order");
        assert_active("B");
    }
}

static void pass_on(const wile_call *call)
{
    enemy *e = call->agent;
    if (e->hp)
        wile_send(call->env, call->chart, e + 1, EV_GO, NULL, 0);
}

RULE(an_endless_chain_of_agents_is_an_error_and_not_a_stack_overflow)
{
    static enemy line[20000];
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_DO(pass_on))));
    wile_env env = {0};
    make(chart);
    for (int i = 0; i < 20000; i++) {
        line[i].hp = i < 19999;
        wile_start(&env, rig.chart, &line[i]);
    }
    wile_send(&env, rig.chart, line, EV_GO, NULL, 0);
    assert_status(env.error.status, WILE_ERROR_RUNAWAY);
}

RUN_RULES(
    cmocka_unit_test(a_runaway_in_a_choice_asks_for_a_way_out_and_goes_on_once_there_is_one),
    cmocka_unit_test(an_event_that_nothing_takes_is_dropped_and_is_no_error),
    cmocka_unit_test(a_wildcard_takes_any_event_but_not_the_tick),
    cmocka_unit_test(a_name_matches_longer_names_at_a_dot),
    cmocka_unit_test(guards_and_actions_see_the_payload),
    cmocka_unit_test(a_payload_of_the_wrong_size_is_refused_by_name),
    cmocka_unit_test(eventless_transitions_come_first_then_raised_events_then_sent_ones),
    cmocka_unit_test(a_queued_event_has_its_own_copy_of_the_payload),
    cmocka_unit_test(a_hits_b_whose_callback_hits_a_once_a_has_finished_its_step),
    cmocka_unit_test(deferred_events_keep_their_payloads_and_their_order_ahead_of_newer_ones),
    cmocka_unit_test(a_full_store_of_deferred_events_is_an_error_that_names_the_event),
    cmocka_unit_test(deferral_ranks_as_a_last_transition_of_priority_zero_and_spares_raised_events),
    cmocka_unit_test(a_region_that_takes_an_event_overrules_one_that_defers_it),
    cmocka_unit_test(a_call_may_take_1024_microsteps_and_the_next_is_an_error_that_names_the_cycle),
    cmocka_unit_test(a_full_queue_is_an_error_that_names_the_event_and_its_size_is_an_option),
    cmocka_unit_test(an_endless_chain_of_agents_is_an_error_and_not_a_stack_overflow));
