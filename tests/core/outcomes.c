/* Finishing, outcomes, tasks and sequences. */
#include "harness.h"

static wile_status last_finish;

/* A task that is done once hp is below its argument. */
static void work(const wile_call *call)
{
    if (((const enemy *)call->agent)->hp < call->argument)
        last_finish = wile_finish(call, call->argument > 50 ? "Tired" : "Failed");
}

RULE(the_outcome_is_the_final_states_name)
{
    WILE_CHART(chart,
        WILE_STATE("Job", WILE_GO("Sad", WILE_ON_OUTCOME("Failed")), WILE_GO("Glad", WILE_ON_DONE),
            WILE_STATE("Try", WILE_GO("Made", WILE_ON(EV_GO)), WILE_GO("Failed", WILE_ON(EV_BACK))),
            WILE_FINAL("Made"), WILE_FINAL("Failed")),
        WILE_STATE("Glad"), WILE_STATE("Sad"));
    start(chart);
    assert_step(deliver(EV_GO), "-Try +Made -Made -Job +Glad");
    start(chart);
    assert_step(deliver(EV_BACK), "-Try +Failed -Failed -Job +Sad");
}

RULE(finish_leaves_no_state_and_counts_once_in_a_stay)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_FINISH), WILE_STAY(WILE_ON_DONE, WILE_DO(first)),
        WILE_GO("A", WILE_ON(EV_BACK))));
    start(chart);
    assert_step(deliver(EV_GO), "!first");
    assert_step(deliver(EV_GO), "");
    deliver(EV_BACK);
    assert_step(deliver(EV_GO), "!first");
}

RULE(any_update_can_be_a_task)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_UPDATE(work, 60), WILE_STAY(WILE_ON_OUTCOME("Tired"), WILE_DO(tally))));
    start(chart);
    tick(1);
    assert_int_equal(rig.agent.count, 0);
    rig.agent.hp = 59;
    tick(1);
    assert_status(last_finish, WILE_QUEUED);
    tick(1);
    assert_status(last_finish, WILE_DROPPED);
    assert_int_equal(rig.agent.count, 1);
}

static WILE_BATCH(work);

RULE(a_batched_task_finishes_its_own_agent)
{
    static enemy crowd[100];
    WILE_CHART(chart, WILE_STATE("A", WILE_UPDATE_BATCH(work, 60), WILE_GO("B", WILE_ON_DONE)), WILE_STATE("B"));
    make(chart);
    for (int i = 0; i < 100; i++) {
        crowd[i].hp = i % 3 ? 100 : 0;
        wile_start(&rig.env, rig.chart, &crowd[i]);
    }
    assert_status(wile_tick_all(&rig.env, rig.chart, crowd, 100, sizeof(enemy), 1), WILE_OK);
    for (int i = 0; i < 100; i++)
        assert_string_equal(wile_active_name(&rig.env, rig.chart, &crowd[i]), i % 3 ? "A" : "B");
}

RULE(a_callback_cannot_finish_from_an_exit_and_need_not_be_awaited)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_UPDATE(work, 200), WILE_EXIT(work, 200), WILE_GO("B", WILE_ON(EV_GO))), WILE_STATE("B"));
    start(chart);
    assert_int_equal(wile_view_chart(rig.chart)->brain_size, 2);
    assert_status(tick(1), WILE_OK);
    assert_status(last_finish, WILE_DROPPED);
    assert_status(deliver(EV_GO), WILE_ERROR_MISUSE);
    assert_contains(rig.env.error.text, "not in an exit");
}

RULE(a_parallel_state_fails_if_any_region_does)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P", WILE_GO("Sad", WILE_ON_OUTCOME("Failed")), WILE_GO("Glad", WILE_ON_DONE),
            WILE_STATE("Task", WILE_STAY(WILE_ON(EV_GO), WILE_FINISH_AS("Fine")), WILE_STAY(WILE_ON(EV_STUN), WILE_FINISH_AS("Failed"))),
            WILE_PARALLEL("Inner", WILE_STATE("Steps", WILE_STATE("Go", WILE_GO("End", WILE_ON(EV_BACK))), WILE_FINAL("End")))),
        WILE_STATE("Glad", WILE_GO("P", WILE_ON(EV_WAKE))), WILE_STATE("Sad", WILE_GO("P", WILE_ON(EV_WAKE))));
    const int events[][2] = {
        {EV_GO, EV_BACK}, {EV_STUN, EV_BACK}, {EV_BACK, EV_GO}, {EV_BACK, EV_STUN}};
    start(chart);
    for (int round = 0; round < 4; round++) {
        deliver(events[round][0]);
        assert_contains(active(), "Task");
        deliver(events[round][1]);
        assert_active(round % 2 ? "Sad" : "Glad");
        deliver(EV_WAKE);
    }
}

RULE(a_sequence_goes_on_until_its_end_or_a_failure)
{
    static WILE_PART(Step, "", WILE_STAY(WILE_ON(EV_GO), WILE_FINISH), WILE_STAY(WILE_ON(EV_STUN), WILE_FINISH_AS("Failed")));
    WILE_CHART(chart,
        WILE_SEQUENCE("S", WILE_GO("Sad", WILE_ON_OUTCOME("Failed")), WILE_GO("Glad", WILE_ON_DONE),
            WILE_STATE("A", WILE_MOUNT(Step), WILE_STATE("B")),
            WILE_STATE("B", WILE_MOUNT(Step), WILE_GO("A", WILE_ON_OUTCOME("Failed"), WILE_PRIORITY(-1))),
            WILE_STATE("C", WILE_UPDATE(work, 50), WILE_MOUNT(Step))),
        WILE_STATE("Glad"), WILE_STATE("Sad"));
    start(chart);
    assert_step(deliver(EV_GO), "-A/B -A +S/B");
    assert_step(deliver(EV_STUN), "-S/B +A +A/B");
    deliver(EV_GO);
    deliver(EV_GO);
    assert_step(deliver(EV_GO), "-C -S +Glad");
    start_with((wile_start_options){.states = {"C"}});
    rig.agent.hp = 0;
    tick(1);
    assert_active("Sad");
}

RULE(what_cannot_finish_is_refused)
{
    REFUSED("the chart itself cannot finish", WILE_STAY(WILE_ON(EV_GO), WILE_FINISH),
            WILE_STATE("A"));
    REFUSED("while it is being left", WILE_STATE("A", WILE_ON_EXIT(WILE_FINISH)));
    REFUSED("it never completes;", WILE_STATE("A", WILE_GO("A", WILE_ON_OUTCOME("Failed"))));
    REFUSED("did you mean Failed?",
            WILE_STATE("A", WILE_GO("A", WILE_ON_OUTCOME("Faild")), WILE_FINAL("Failed")));
    REFUSED("a sequence needs states", WILE_SEQUENCE("S"));
    WILE_CHART(odd, WILE_STATE("A", WILE_GO("B", WILE_ON(EV_GO), WILE_FINISH)), WILE_STATE("B"));
    make(odd);
    assert_contains(rig.report.text, "finish does nothing here");
}

RUN_RULES(cmocka_unit_test(the_outcome_is_the_final_states_name),
          cmocka_unit_test(finish_leaves_no_state_and_counts_once_in_a_stay),
          cmocka_unit_test(any_update_can_be_a_task),
          cmocka_unit_test(a_batched_task_finishes_its_own_agent),
          cmocka_unit_test(a_callback_cannot_finish_from_an_exit_and_need_not_be_awaited),
          cmocka_unit_test(a_parallel_state_fails_if_any_region_does),
          cmocka_unit_test(a_sequence_goes_on_until_its_end_or_a_failure),
          cmocka_unit_test(what_cannot_finish_is_refused));
