/* What is particular to crowds: agents that touch each other, and errors in mid-batch. */
#include "harness.h"

#include <wile/detail/hints.h>

#include <stdio.h>

enum { COUNT = 300 };

static enemy crowd[COUNT];
static wile_env env;
static int errors_heard;

static void hear_error(const wile_env *from, const void *agent)
{
    assert_true(from->error.status < 0 && *from->error.text);
    assert_int_equal(((const enemy *)agent)->hp, -1);
    errors_heard++;
}

static void gather(const wile_row *outline)
{
    make(outline);
    env = (wile_env){.on_error = hear_error};
    errors_heard = 0;
    for (int i = 0; i < COUNT; i++) {
        crowd[i] = (enemy){0};
        wile_start(&env, rig.chart, &crowd[i]);
    }
}

static wile_status tick_crowd(bool as_list)
{
    void *list[COUNT];
    for (int i = 0; i < COUNT; i++)
        list[i] = &crowd[COUNT - 1 - i];
    return as_list ? wile_tick_list(&env, rig.chart, list, COUNT, WILE_MS(10))
                   : wile_tick_all(&env, rig.chart, crowd, COUNT, sizeof crowd[0], WILE_MS(10));
}

static bool is_in(const enemy *e, const char *name)
{
    return wile_is_active(&env, rig.chart, e, wile_find_state(rig.chart, name, NULL));
}

/* An agent with hp strikes the one that many places on. */
static void fight(const wile_call *call)
{
    enemy *e = call->agent;
    assert_true(is_in(e, "Fight"));
    e->count++;
    enemy *victim = &crowd[(e - crowd + e->hp + COUNT) % COUNT];
    if (e->hp && e->sees)
        wile_stop(call->env, call->chart, victim);
    else if (e->hp)
        wile_send(call->env, call->chart, victim, EV_STUN, NULL, 0);
}
static WILE_BATCH(fight);

static void reel(const wile_call *call)
{
    assert_true(is_in(call->agent, "Stunned"));
    ((enemy *)call->agent)->count++;
}

static WILE_CHART(batched,
    WILE_STATE("Fight", WILE_UPDATE_BATCH(fight), WILE_GO("Stunned", WILE_ON(EV_STUN))),
    WILE_STATE("Stunned", WILE_UPDATE(reel)));
static WILE_CHART(unbatched,
    WILE_STATE("Fight", WILE_UPDATE(fight), WILE_GO("Stunned", WILE_ON(EV_STUN))),
    WILE_STATE("Stunned", WILE_UPDATE(reel), WILE_GO("Fight", WILE_AFTER(WILE_SECONDS(1)))));

RULE(an_agent_hit_in_mid_batch_is_updated_once_and_never_for_a_state_it_has_left)
{
    static const int reaches[] = {1, -1, 2, 65, -65, 149};
    for (size_t round = 0; round < 4 * WILE_COUNT(reaches); round++) {
        gather(round & 1 ? batched : unbatched);
        int reach = reaches[round / 4];
        for (int i = 0; i < COUNT; i += 6)
            crowd[i].hp = reach;
        assert_status(tick_crowd(round & 2), WILE_OK);
        for (int i = 0; i < COUNT; i++) {
            assert_int_equal(crowd[i].count, 1);
            assert_int_equal(is_in(&crowd[i], "Stunned"), (i - reach + COUNT) % 6 == 0);
        }
    }
}

RULE(an_agent_stopped_in_mid_batch_is_not_updated_again)
{
    gather(batched);
    for (int i = 0; i < COUNT; i += 2)
        crowd[i] = (enemy){.hp = 1, .sees = true, .brain = crowd[i].brain};
    assert_status(tick_crowd(false), WILE_OK);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(wile_is_done(&env, rig.chart, &crowd[i]), i % 2);
}

static void stun_neighbours(const wile_call *call)
{
    enemy *e = call->agent;
    wile_send(call->env, call->chart, e - 1, EV_STUN, NULL, 0);
    wile_send(call->env, call->chart, e + 1, EV_STUN, NULL, 0);
}

RULE(a_send_from_a_polled_transition_reaches_agents_on_both_sides)
{
    WILE_CHART(chart,
        WILE_STATE("Fight", WILE_UPDATE_BATCH(fight), WILE_GO("Stunned", WILE_ON(EV_STUN)),
                            WILE_GO("Burst", WILE_WHEN("distance > 0"), WILE_DO(stun_neighbours))),
        WILE_STATE("Stunned", WILE_UPDATE(reel)), WILE_STATE("Burst", WILE_UPDATE(tally)));
    gather(chart);
    for (int i = 1; i < COUNT; i += 5)
        crowd[i].distance = 1;
    assert_status(tick_crowd(false), WILE_OK);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(crowd[i].count, 1);
        assert_true(is_in(&crowd[i], i % 5 == 1 ? "Burst" : i % 5 < 3 ? "Stunned" : "Fight"));
    }
}

RULE(one_agents_error_is_reported_and_does_not_stop_the_rest)
{
    WILE_CHART(chart,
        WILE_STATE("Calm", WILE_UPDATE(tally), WILE_GO("Spin", WILE_WHEN("hp < 0"))),
        WILE_STATE("Spin", WILE_GO("Spin", WILE_ALWAYS)));
    for (int as_list = 0; as_list < 2; as_list++) {
        gather(chart);
        crowd[5].hp = crowd[200].hp = -1;
        assert_status(tick_crowd(as_list), WILE_ERROR_RUNAWAY);
        assert_contains(env.error.text, "Spin");
        crowd[5] = crowd[200] = (enemy){.hp = -1};
        assert_status(tick_crowd(as_list), WILE_ERROR_MISUSE);
        assert_int_equal(errors_heard, 4);
        for (int i = 0; i < COUNT; i++)
            assert_int_equal(crowd[i].count, crowd[i].hp ? 0 : 2);
    }
}

RULE(an_observer_sees_each_agent_of_a_crowd)
{
    gather(batched);
    assert_step(wile_tick_all(&rig.env, rig.chart, crowd, 3, sizeof crowd[0], 1),
                "!fight !fight !fight");
}

RULE(an_empty_crowd_is_fine_and_overlapping_agents_are_misuse)
{
    gather(batched);
    env.on_error = NULL;
    assert_status(wile_tick_all(&env, rig.chart, NULL, 0, sizeof crowd[0], 1), WILE_OK);
    assert_status(wile_tick_list(&env, rig.chart, NULL, 0, 1), WILE_OK);
    assert_status(wile_tick_all(&env, rig.chart, crowd, COUNT, sizeof(void *), 1),
                  WILE_ERROR_MISUSE);
    assert_status(wile_tick_all(&env, rig.chart, crowd, COUNT, sizeof crowd[0], -1),
                  WILE_ERROR_MISUSE);
    assert_int_equal(crowd[0].count, 0);
}

/* Counts the updates of a tick for as long as each one's argument is the number before it. */
static void count_in_order(const wile_call *call)
{
    enemy *e = call->agent;
    e->count = e->count == (int)call->argument ? e->count + 1 : -1;
}

RULE(however_many_updates_an_agent_has_each_runs_once_and_in_order)
{
    wile_builder *builder = wile_builder_create(NULL, NULL);
    WILE_ADD(builder, NULL, WILE_USE(game), WILE_STATE("Busy"));
    char inner[16] = "Busy";
    for (int updates = 0; updates <= 12; updates++) {
        use_chart(wile_builder_build(builder, &rig.report));
        env = (wile_env){0};
        enemy pair[2] = {{0}};
        for (int i = 0; i < 2; i++)
            assert_status(wile_start(&env, rig.chart, &pair[i]), WILE_OK);
        assert_status(wile_tick(&env, rig.chart, &pair[0], 1), WILE_OK);
        assert_status(wile_tick_all(&env, rig.chart, &pair[1], 1, sizeof pair[1], 1), WILE_OK);
        assert_int_equal(pair[0].count, updates);
        assert_int_equal(pair[1].count, updates);
        char name[sizeof inner];
        snprintf(name, sizeof name, "S%d", updates);
        WILE_ADD(builder, inner, WILE_STATE(name, WILE_UPDATE(count_in_order, updates)));
        memcpy(inner, name, sizeof name);
    }
    wile_builder_destroy(builder);
}

RUN_RULES(
    cmocka_unit_test(however_many_updates_an_agent_has_each_runs_once_and_in_order),
    cmocka_unit_test(an_agent_hit_in_mid_batch_is_updated_once_and_never_for_a_state_it_has_left),
    cmocka_unit_test(an_agent_stopped_in_mid_batch_is_not_updated_again),
    cmocka_unit_test(a_send_from_a_polled_transition_reaches_agents_on_both_sides),
    cmocka_unit_test(one_agents_error_is_reported_and_does_not_stop_the_rest),
    cmocka_unit_test(an_observer_sees_each_agent_of_a_crowd),
    cmocka_unit_test(an_empty_crowd_is_fine_and_overlapping_agents_are_misuse));
