/* Callbacks that never return. */
#include "harness.h"

static jmp_buf escape;
static int fuse; /* the callback that jumps, counted from 1 */
static enemy other;

static void burn(const wile_call *call)
{
    (void)call;
    if (fuse && --fuse == 0)
        longjmp(escape, 1);
}

static bool burn_and_agree(const wile_call *call)
{
    burn(call);
    return true;
}

static void burn_on_notice(void *user, const wile_notice *notice)
{
    (void)user;
    burn(notice->call);
}

static __attribute__((noinline)) void reuse_the_stack(void)
{
    volatile char bytes[65536];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = 0x41;
}

static void send_go(void)
{
    deliver(EV_GO);
}

static void tick_both(void)
{
    void *both[] = {&rig.agent, &other};
    wile_tick_list(&rig.env, rig.chart, both, 2, WILE_MS(10));
}

/* Returns whether the call was abandoned. */
static bool jump_out_of(void (*call)(void), int at)
{
    fuse = at;
    if (!setjmp(escape)) {
        call();
        fuse = 0;
        return false;
    }
    reuse_the_stack();
    assert_status(wile_recover(&rig.env, NULL), WILE_OK);
    return true;
}

static void stir_the_other(const wile_call *call)
{
    if (call->agent != &other)
        wile_send(call->env, call->chart, &other, EV_GO, NULL, 0);
}

#define BURNING WILE_ENTER(burn), WILE_EXIT(burn), WILE_UPDATE(burn)

static WILE_CHART(boss,
    WILE_BIND_GUARD(burn_and_agree),
    WILE_STATE("Asleep", WILE_GO("Calm", WILE_ON(EV_WAKE))),
    WILE_PARALLEL("Calm", BURNING,
        WILE_GO("Fight", WILE_ON(EV_GO), WILE_DO(stir_the_other), WILE_DO(burn)),
        WILE_GO("Fight", WILE_WHEN("burn_and_agree()"), WILE_DO(burn)),
        WILE_STATE("Eyes", BURNING, WILE_STATE("Open", BURNING)),
        WILE_STATE("Ears", BURNING, WILE_STATE("Up", BURNING))),
    WILE_PARALLEL("Fight", BURNING,
        WILE_GO("Asleep", WILE_ON(EV_BACK)),
        WILE_STATE("Legs", BURNING, WILE_STATE("Run", BURNING)),
        WILE_PARALLEL("Arms", BURNING,
            WILE_STATE("Left", BURNING),
            WILE_STATE("Right", BURNING, WILE_GO("Asleep", WILE_AFTER(WILE_SECONDS(1)))))));

/* `look_first` decides whether a query or a step is what meets the agent first. */
static void assert_whole_and_alive(enemy *agent, bool look_first)
{
    int leaves[4];
    if (look_first) {
        const char *name = wile_active_name(&rig.env, rig.chart, agent);
        bool fights = strcmp(name, "Run") == 0;
        assert_true(fights || strcmp(name, "Open") == 0);
        assert_int_equal(wile_active_leaves(&rig.env, rig.chart, agent, leaves, 4), fights ? 3 : 2);
    }
    assert_status(wile_tick_all(&rig.env, rig.chart, agent, 1, sizeof *agent, 1), WILE_OK);
    assert_status(wile_tick(&rig.env, rig.chart, agent, WILE_MS(900)), WILE_OK);
    assert_int_equal(wile_active_leaves(&rig.env, rig.chart, agent, leaves, 4), 3);
    assert_status(wile_tick(&rig.env, rig.chart, agent, WILE_MS(100)), WILE_OK);
    assert_string_equal(wile_active_name(&rig.env, rig.chart, agent), "Asleep");
}

/* Jumps out of each callback of a call in turn. Returns how many there were. */
static int jump_out_of_each(void (*call)(void), bool look_first)
{
    for (int at = 1;; at++) {
        start(boss);
        deliver(EV_WAKE);
        wile_start_with(&rig.env, rig.chart, &other, &(wile_start_options){.states = {"Calm"}});
        wile_observer observer = {.notify = burn_on_notice};
        if (!rig.tuned)
            wile_observer_add(&rig.env, &observer);
        if (!jump_out_of(call, at))
            return at - 1;
        assert_whole_and_alive(&rig.agent, look_first);
        assert_whole_and_alive(&other, look_first);
    }
}

RULE(a_jump_out_of_any_callback_of_nested_sends_leaves_both_agents_whole)
{
    assert_true(jump_out_of_each(send_go, true) >= 24);
    assert_true(jump_out_of_each(send_go, false) >= 24);
}

RULE(a_jump_out_of_any_callback_of_a_crowd_leaves_its_agents_whole)
{
    assert_true(jump_out_of_each(tick_both, true) >= 38);
    assert_true(jump_out_of_each(tick_both, false) >= 38);
}

RULE(an_agent_that_has_left_its_source_is_mended_toward_its_target_without_actions)
{
    WILE_CHART(chart,
        WILE_STATE("Alive",
            WILE_STATE("Idle", WILE_GO("Combat", WILE_ON(EV_GO), WILE_DO(burn))),
            WILE_STATE("Combat", WILE_ENTER(tally), WILE_STATE("Chase"), WILE_GO("Dead", WILE_ON(EV_GO), WILE_DO(burn)))),
        WILE_FINAL("Dead"));
    start(chart);
    assert_true(jump_out_of(send_go, 1));
    assert_active("Chase");
    assert_int_equal(rig.agent.count, 0);
    assert_true(jump_out_of(send_go, 1));
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent));
    assert_active("Dead");
}

static void stir_and_catch(const wile_call *call)
{
    if (call->agent == &other)
        longjmp(escape, 1);
    wile_post(call->env, call->chart, &other, EV_BACK, NULL, 0);
    if (!setjmp(escape))
        stir_the_other(call);
    reuse_the_stack();
    assert_status(wile_recover(call->env, call), WILE_OK);
    assert_status(wile_send(call->env, call->chart, call->agent, EV_BACK, NULL, 0), WILE_QUEUED);
}

RULE(a_callback_that_catches_the_jump_goes_on_with_its_own_step_and_posts)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("B", WILE_ON(EV_GO), WILE_DO(stir_and_catch))),
        WILE_STATE("B", WILE_GO("C", WILE_ON(EV_BACK))), WILE_STATE("C"));
    static char memory[256];
    start(chart);
    wile_lend_memory(&rig.env, memory, sizeof memory, 0);
    wile_start(&rig.env, rig.chart, &other);
    assert_status(deliver(EV_GO), WILE_OK);
    assert_active("C");
    assert_string_equal(wile_active_name(&rig.env, rig.chart, &other), "C");
}

static void post_two(const wile_call *call)
{
    wile_post(call->env, call->chart, call->agent, EV_STUN, NULL, 0);
    wile_post(call->env, call->chart, call->agent, EV_STUN, NULL, 0);
}

RULE(a_jump_out_of_a_delivery_drops_the_other_posts_and_later_ones_work)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_DO(post_two)),
                   WILE_STAY(WILE_ON(EV_STUN), WILE_DO(burn), WILE_DO(tally))));
    static char memory[256];
    start(chart);
    wile_lend_memory(&rig.env, memory, sizeof memory, 0);
    assert_true(jump_out_of(send_go, 1));
    assert_status(deliver(EV_GO), WILE_OK);
    assert_int_equal(rig.agent.count, 2);
}

static void tick_a_second(void)
{
    tick(1000);
}

RULE(an_exact_timer_whose_state_was_not_left_after_all_fires_again)
{
    WILE_CHART(chart, WILE_EXACT_TIME,
        WILE_STATE("A", WILE_EXIT(burn), WILE_STAY(WILE_AFTER(WILE_MS(100)), WILE_DO(tally)), WILE_GO("B", WILE_AFTER(WILE_MS(500)))),
        WILE_STATE("B"));
    start(chart);
    assert_true(jump_out_of(tick_a_second, 1));
    assert_active("A");
    tick(1);
    assert_active("B");
    assert_int_equal(rig.agent.count, 1);
}

RULE(mending_keeps_the_marks_and_variables_of_active_states_and_sets_those_of_new_ones)
{
    WILE_CHART(chart,
        WILE_PARALLEL("Job", WILE_GO("Done", WILE_ON_DONE), WILE_STATE_VARIABLE("kept", "-2"),
            WILE_STATE("Left", WILE_ON_ENTER(WILE_FINISH, WILE_SET("kept", "kept * 3"))),
            WILE_STATE("Right", WILE_STAY(WILE_ON(EV_BACK), WILE_FINISH),
                WILE_STATE("A", WILE_STATE_VARIABLE("old", "1"), WILE_GO("B", WILE_ON(EV_GO), WILE_DO(burn))),
                WILE_STATE("B", WILE_STATE_VARIABLE("fresh", "kept + 1")))),
        WILE_STATE("Done"));
    start(chart);
    assert_true(jump_out_of(send_go, 1));
    assert_true(value_of("kept") == -6 && value_of("fresh") == -5);
    deliver(EV_BACK);
    assert_active("Done");
}

RUN_RULES(
    cmocka_unit_test(an_exact_timer_whose_state_was_not_left_after_all_fires_again),
    cmocka_unit_test(
        mending_keeps_the_marks_and_variables_of_active_states_and_sets_those_of_new_ones),
    cmocka_unit_test(a_jump_out_of_any_callback_of_nested_sends_leaves_both_agents_whole),
    cmocka_unit_test(a_jump_out_of_any_callback_of_a_crowd_leaves_its_agents_whole),
    cmocka_unit_test(an_agent_that_has_left_its_source_is_mended_toward_its_target_without_actions),
    cmocka_unit_test(a_callback_that_catches_the_jump_goes_on_with_its_own_step_and_posts),
    cmocka_unit_test(a_jump_out_of_a_delivery_drops_the_other_posts_and_later_ones_work));
