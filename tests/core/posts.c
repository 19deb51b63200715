/* Events that are delivered when the outermost call is over. */
#include "harness.h"

enum { SIDE = 100, GUARDS = SIDE * SIDE };

static enemy guards[GUARDS];
static unsigned char memory[40000];
static int heard[8], heard_count;

static void muster(const wile_row *outline, int count, size_t lent)
{
    make(outline);
    wile_observer_remove(&rig.env, &rig.observer);
    static const wile_stubs none = {0};
    rig.env.stubs = rig.tuned ? NULL : &none; /* the plain path, without so long a trace */
    heard_count = 0;
    if (lent)
        assert_status(wile_lend_memory(&rig.env, memory + 1, lent, 0), WILE_OK);
    for (int i = 0; i < count; i++) {
        guards[i] = (enemy){.hp = i};
        assert_status(wile_start(&rig.env, rig.chart, &guards[i]), WILE_OK);
    }
}

static int number_of(const wile_call *call)
{
    return ((enemy *)call->agent)->hp;
}

static void post_hit(const wile_call *call, int to)
{
    hit_info hit = {number_of(call), 0};
    wile_post(call->env, call->chart, &guards[to], EV_HIT, &hit, sizeof hit);
}

static wile_status order(int guard)
{
    return wile_send(&rig.env, rig.chart, &guards[guard], EV_ORDER, NULL, 0);
}

static void warn_neighbours(const wile_call *call)
{
    int self = number_of(call);
    if (self % SIDE > 0)
        post_hit(call, self - 1);
    if (self % SIDE < SIDE - 1)
        post_hit(call, self + 1);
    if (self >= SIDE)
        post_hit(call, self - SIDE);
    if (self < GUARDS - SIDE)
        post_hit(call, self + SIDE);
}

RULE(an_alert_spreads_through_a_grid_of_ten_thousand)
{
    WILE_CHART(chart,
        WILE_STATE("Calm", WILE_GO("Hunt", WILE_ON(EV_ORDER)), WILE_GO("Hunt", WILE_ON(EV_HIT))),
        WILE_STATE("Hunt", WILE_ENTER(warn_neighbours)));
    muster(chart, GUARDS, 20001);
    assert_status(order(0), WILE_OK);
    for (int i = 0; i < GUARDS; i++)
        assert_string_equal(wile_active_name(&rig.env, rig.chart, &guards[i]), "Hunt");
}

static void call_the_roll(const wile_call *call)
{
    for (int i = 1; i <= 1000; i++)
        wile_send(call->env, call->chart, &guards[i], EV_GO, NULL, 0);
}

static void answer(const wile_call *call)
{
    post_hit(call, 0);
}

static WILE_CHART(roll_call,
    WILE_STATE("Ready",
        WILE_STAY(WILE_ON(EV_ORDER), WILE_DO(call_the_roll)),
        WILE_STAY(WILE_ON(EV_GO), WILE_DO(answer)),
        WILE_STAY(WILE_ON(EV_HIT), WILE_SET("count", "count + _event.data.damage"))));

RULE(a_leader_gets_a_thousand_answers_with_their_payloads)
{
    muster(roll_call, 1001, 128 + 1000 * (24 + sizeof(hit_info)));
    assert_status(order(0), WILE_OK);
    assert_int_equal(guards[0].count, 1000 * 1001 / 2);
}

RULE(too_little_memory_or_none_fails_the_outermost_call_and_says_so)
{
    muster(roll_call, 1001, 128 + 70);
    assert_status(order(0), WILE_ERROR_QUEUE_FULL);
    assert_contains(rig.env.error.text, "event hit");
    assert_contains(rig.env.error.text, "wile_lend_memory");
    assert_int_equal(guards[0].count, 1 + 2);
    assert_status(wile_send(&rig.env, rig.chart, &guards[7], EV_GO, NULL, 0), WILE_OK);
    assert_int_equal(guards[0].count, 1 + 2 + 7);

    assert_status(wile_lend_memory(&rig.env, memory, 127, 0), WILE_ERROR_MISUSE);
    assert_status(wile_lend_memory(&rig.env, memory, 1000, 900), WILE_ERROR_MISUSE);
    assert_status(wile_lend_memory(&rig.env, NULL, 0, 0), WILE_OK);
    assert_status(order(0), WILE_ERROR_QUEUE_FULL);
    assert_contains(rig.env.error.text, "call wile_lend_memory first");
}

static void tell_two_below(const wile_call *call)
{
    int self = number_of(call);
    heard[heard_count++] = self;
    assert_status(wile_lend_memory(call->env, NULL, 0, 0), WILE_ERROR_MISUSE);
    for (int i = 2 * self + 1; i <= 2 * self + 2 && i < 7; i++)
        assert_status(wile_post(call->env, call->chart, &guards[i], EV_ORDER, NULL, 0),
                      WILE_QUEUED);
}

RULE(posts_go_breadth_first_and_one_from_outside_a_call_goes_at_once)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON(EV_ORDER), WILE_DO(tell_two_below))));
    muster(chart, 7, 1000);
    assert_status(wile_post(&rig.env, rig.chart, guards, EV_ORDER, NULL, 0), WILE_OK);
    assert_int_equal(heard_count, 7);
    for (int i = 0; i < 7; i++)
        assert_int_equal(heard[i], i);
    assert_status(wile_post(&rig.env, rig.chart, guards, EV_HIT, NULL, 0), WILE_ERROR_MISUSE);
    assert_status(wile_post(&rig.env, rig.chart, NULL, EV_GO, NULL, 0), WILE_ERROR_MISUSE);
}

static void note_count(const wile_call *call)
{
    (void)call;
    heard[heard_count++] = guards[0].count;
}

RULE(a_tick_delivers_its_posts_and_a_crowd_does_so_after_its_last_agent)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_UPDATE(answer), WILE_UPDATE(note_count),
                   WILE_STAY(WILE_ON(EV_HIT), WILE_DO(tally))));
    muster(chart, 4, 1000);
    assert_status(wile_tick_all(&rig.env, rig.chart, guards, 4, sizeof *guards, 1), WILE_OK);
    assert_int_equal(heard[0] + heard[1] + heard[2] + heard[3], 0);
    assert_int_equal(guards[0].count, 4);
    assert_status(wile_tick(&rig.env, rig.chart, guards, 1), WILE_OK);
    assert_int_equal(guards[0].count, 5);
}

RULE(starting_loading_and_stopping_deliver_their_posts)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_ENTER(answer), WILE_EXIT(answer), WILE_STAY(WILE_ON(EV_HIT), WILE_DO(tally))));
    muster(chart, 2, 1000);
    assert_int_equal(guards[0].count, 2);
    assert_status(wile_stop(&rig.env, rig.chart, &guards[1]), WILE_OK);
    assert_int_equal(guards[0].count, 3);

    WILE_CHART(older, WILE_STATE("Old"));
    wile_chart *old = try_chart(older, NULL);
    wile_start(&rig.env, old, &guards[1]);
    assert_status(wile_migrate(&rig.env, old, rig.chart, &guards[1], NULL), WILE_ADAPTED);
    assert_int_equal(guards[0].count, 4);
    wile_chart_destroy(old);
}

static void answer_back(const wile_call *call)
{
    wile_post(call->env, call->chart, &guards[!number_of(call)], EV_ORDER, NULL, 0);
}

RULE(posts_that_never_end_are_a_runaway_and_a_failed_delivery_fails_the_call)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON(EV_ORDER), WILE_DO(answer_back))));
    muster(chart, 2, 1000);
    assert_status(order(0), WILE_ERROR_RUNAWAY);
    assert_contains(rig.env.error.text, "ending with order");
    guards[1] = (enemy){0};
    assert_status(order(0), WILE_ERROR_MISUSE);
    assert_contains(rig.env.error.text, "not been started");
}

RUN_RULES(
    cmocka_unit_test(an_alert_spreads_through_a_grid_of_ten_thousand),
    cmocka_unit_test(a_leader_gets_a_thousand_answers_with_their_payloads),
    cmocka_unit_test(too_little_memory_or_none_fails_the_outermost_call_and_says_so),
    cmocka_unit_test(posts_go_breadth_first_and_one_from_outside_a_call_goes_at_once),
    cmocka_unit_test(a_tick_delivers_its_posts_and_a_crowd_does_so_after_its_last_agent),
    cmocka_unit_test(starting_loading_and_stopping_deliver_their_posts),
    cmocka_unit_test(posts_that_never_end_are_a_runaway_and_a_failed_delivery_fails_the_call));
