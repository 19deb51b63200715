/* The memory of waiting events: how much stack it takes, and what happens when it is full. */
#include "harness.h"

typedef struct parcel {
    int number;
    char filling[1020];
} parcel;

typedef struct report {
    char text[64];
} report;

enum { EV_PARCEL = 20, EV_REPORT };

static enemy line[70];
static uintptr_t deepest;

/* The frame's own address, since a sanitizer may move local variables off the stack. */
#define STACK_HERE() ((uintptr_t)__builtin_frame_address(0))

static void pass_along(const wile_call *call)
{
    enemy *self = call->agent;
    deepest = STACK_HERE();
    if (self->hp)
        wile_send(call->env, call->chart, self + 1, EV_GO, NULL, 0);
}

static WILE_CHART(relay,
    WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_DO(pass_along))));

/* In KiB, for a chain of so many nested calls. */
static int stack_for_chain(int length, wile_status expected)
{
    for (int i = 0; i < length; i++) {
        line[i] = (enemy){.hp = i < length - 1};
        wile_start(&rig.env, rig.chart, &line[i]);
    }
    assert_status(wile_send(&rig.env, rig.chart, line, EV_GO, NULL, 0), expected);
    return (int)((STACK_HERE() - deepest) / 1024);
}

RULE(a_call_takes_stack_in_proportion_to_its_payloads)
{
    WILE_CHART(small, WILE_EVENT(EV_REPORT, "report", report), WILE_USE(relay));
    make(small);
    assert_true(stack_for_chain(2, WILE_OK) < 40);
    WILE_CHART(large, WILE_EVENT(EV_PARCEL, "parcel", parcel), WILE_USE(relay));
    make(large);
    assert_true(stack_for_chain(2, WILE_OK) < 180);
}

static WILE_CHART(largest,
    WILE_LIMIT(WILE_LIMIT_QUEUED, 4096), WILE_EVENT(EV_PARCEL, "parcel", parcel));

RULE(the_largest_limits_at_the_deepest_nesting_take_a_bounded_stack)
{
    WILE_CHART(chart, WILE_USE(largest), WILE_USE(relay));
    make(chart);
    assert_true(stack_for_chain(70, WILE_ERROR_RUNAWAY) < 1300);
    assert_contains(rig.env.error.text, "wile_post");

    static char memory[100000];
    wile_lend_memory(&rig.env, memory, sizeof memory, 90000);
    assert_true(stack_for_chain(2, WILE_OK) < 40);
}

static void mail_parcels(const wile_call *call)
{
    enemy *self = call->agent;
    for (int i = 0; i < self->hp; i++)
        wile_send(call->env, call->chart, self, EV_PARCEL, &(parcel){.number = i}, sizeof(parcel));
}

static void open_parcel(const wile_call *call)
{
    enemy *self = call->agent;
    assert_int_equal(((const parcel *)call->payload)->number, self->count++);
    wile_raise(call, EV_STUN, NULL, 0);
}

RULE(queues_that_outgrow_their_memory_say_so_and_lending_more_cures_it)
{
    WILE_CHART(chart, WILE_USE(largest),
        WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_DO(mail_parcels)),
                   WILE_STAY(WILE_ON(EV_PARCEL), WILE_DO(open_parcel))));
    start(chart);
    rig.agent.hp = 400;
    assert_status(deliver(EV_GO), WILE_ERROR_QUEUE_FULL);
    assert_contains(rig.env.error.text, "wile_lend_memory");
    assert_int_equal(rig.agent.count, 300 * 1024 / (7 + 1024));

    static char memory[1 << 20];
    wile_lend_memory(&rig.env, memory, sizeof memory, sizeof memory - 128);
    rig.agent.count = 0;
    assert_status(deliver(EV_GO), WILE_OK);
    assert_int_equal(rig.agent.count, 400);
}

static void open_and_mail_another(const wile_call *call)
{
    enemy *self = call->agent;
    int next = self->count + self->hp;
    open_parcel(call);
    if (next < 500)
        wile_send(call->env, call->chart, self, EV_PARCEL, &(parcel){.number = next},
                  sizeof(parcel));
}

RULE(events_keep_their_order_while_the_queues_reuse_their_memory)
{
    WILE_CHART(chart, WILE_EVENT(EV_PARCEL, "parcel", parcel),
        WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_DO(mail_parcels)),
                   WILE_STAY(WILE_ON(EV_PARCEL), WILE_DO(open_and_mail_another)),
                   WILE_STAY(WILE_ON(EV_STUN), WILE_SET("distance", "distance + 1"))));
    start(chart);
    rig.agent.hp = 32;
    assert_status(deliver(EV_GO), WILE_OK);
    assert_int_equal(rig.agent.count, 500);
    assert_true(rig.agent.distance == 500);
}

static const void *blamed;

static void blame(const wile_env *env, const void *agent)
{
    (void)env;
    blamed = agent;
}

static void flood(const wile_call *call)
{
    for (int i = 0; i < ((enemy *)call->agent)->hp; i++)
        wile_raise(call, EV_STUN, NULL, 0);
}
static WILE_BATCH(flood);

RULE(a_batched_update_that_fills_its_queue_is_an_error_for_that_agent)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_UPDATE_BATCH(flood), WILE_STAY(WILE_ON(EV_STUN), WILE_DO(tally))));
    make(chart);
    rig.env.on_error = blame;
    for (int i = 0; i < 64; i++) {
        line[i] = (enemy){.hp = i == 40 ? 33 : 0};
        wile_start(&rig.env, rig.chart, &line[i]);
    }
    assert_status(wile_tick_all(&rig.env, rig.chart, line, 64, sizeof *line, 1),
                  WILE_ERROR_QUEUE_FULL);
    assert_ptr_equal(blamed, &line[40]);
    assert_int_equal(line[40].count, 32);
}

RUN_RULES(cmocka_unit_test(a_call_takes_stack_in_proportion_to_its_payloads),
          cmocka_unit_test(the_largest_limits_at_the_deepest_nesting_take_a_bounded_stack),
          cmocka_unit_test(queues_that_outgrow_their_memory_say_so_and_lending_more_cures_it),
          cmocka_unit_test(events_keep_their_order_while_the_queues_reuse_their_memory),
          cmocka_unit_test(a_batched_update_that_fills_its_queue_is_an_error_for_that_agent));
