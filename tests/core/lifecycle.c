/* Starting and stopping, what callbacks and observers see, and misuse. */
#include "harness.h"

#include <math.h>
#include <stdio.h>

static WILE_CHART(body,
    WILE_STATE("Asleep", WILE_GO("Awake", WILE_ON(EV_WAKE))),
    WILE_PARALLEL("Awake", WILE_ENTER(tally), WILE_ON_EXIT(WILE_DO(first), WILE_RAISE(EV_WAKE)),
        WILE_STATE("Legs", WILE_STATE("Stand"), WILE_STATE("Run", WILE_GO("Stand", WILE_AFTER(WILE_MS(10))))),
        WILE_STATE("Arms", WILE_STATE("Rest"), WILE_STATE("Swing"))));

RULE(an_agent_may_start_in_named_states)
{
    make(body);
    assert_step(start_with((wile_start_options){.states = {"Run"}}),
                "+Awake !tally +Legs +Run +Arms +Rest");
    start_with((wile_start_options){.states = {"Swing", "Legs/Run"}});
    assert_active("Run Swing");
}

RULE(placing_an_agent_starts_its_timers_and_runs_nothing)
{
    make(body);
    assert_status(start_with((wile_start_options){.states = {"Run"}, .skip_actions = true}),
                  WILE_OK);
    assert_int_equal(rig.agent.count, 0);
    assert_step(tick(9), "");
    assert_step(tick(1), "-Run +Stand");
}

RULE(starting_in_an_unknown_state_or_in_two_of_one_region_leaves_the_agent_as_it_was)
{
    start(body);
    assert_status(start_with((wile_start_options){.states = {"Swnig"}}), WILE_ERROR_MISUSE);
    assert_contains(rig.env.error.text, "did you mean Swing?");
    assert_status(start_with((wile_start_options){.states = {"Run", "Stand"}}), WILE_ERROR_MISUSE);
    assert_contains(rig.env.error.text, "Stand");
    assert_active("Asleep");
}

RULE(starting_gives_the_same_bytes_whatever_the_brain_held)
{
    start(body);
    enemy clean = rig.agent;
    memset(&rig.agent.brain, 0xFF, sizeof rig.agent.brain);
    start_with((wile_start_options){0});
    assert_memory_equal(&clean.brain, &rig.agent.brain, wile_view_chart(rig.chart)->brain_size);
}

RULE(stopping_exits_every_state_once_and_later_input_is_ignored)
{
    start(body);
    deliver(EV_WAKE);
    rig.trace[0] = '\0';
    assert_step(wile_stop(&rig.env, rig.chart, &rig.agent),
                "-Rest -Arms -Stand -Legs -Awake !first");
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent));
    assert_active("");
    assert_string_equal(wile_active_name(&rig.env, rig.chart, &rig.agent), "");
    assert_status(deliver(EV_WAKE), WILE_DROPPED);
    assert_step(tick(10), "");
    assert_step(wile_stop(&rig.env, rig.chart, &rig.agent), "");
    assert_step(start_with((wile_start_options){0}), "+Asleep");
}

static void give_up(const wile_call *call)
{
    wile_send(call->env, call->chart, call->agent, EV_BACK, NULL, 0);
    assert_status(wile_stop(call->env, call->chart, call->agent), WILE_QUEUED);
}

RULE(a_busy_agent_stops_after_the_events_already_queued)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("B", WILE_ON(EV_GO), WILE_DO(give_up))),
        WILE_STATE("B", WILE_UPDATE(first), WILE_GO("C", WILE_ON(EV_BACK))), WILE_STATE("C"));
    start(chart);
    assert_step(deliver(EV_GO), "-A !give_up +B -B +C -C");
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent));
}

static void meddle(const wile_call *call)
{
    size_t size = 0;
    enemy *e = call->agent;
    e->count += wile_tick(call->env, call->chart, e, 1) == WILE_ERROR_MISUSE;
    e->count += wile_tick_all(call->env, call->chart, e, 1, sizeof *e, 1) == WILE_ERROR_MISUSE;
    e->count += wile_start(call->env, call->chart, e) == WILE_ERROR_MISUSE;
    e->count += wile_snapshot_save(call->env, call->chart, e, NULL, 0, &size) == WILE_ERROR_MISUSE;
    e->count += wile_migrate(call->env, call->chart, call->chart, e, NULL) == WILE_ERROR_MISUSE;
}

RULE(a_busy_agent_cannot_be_ticked_started_saved_or_migrated)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_UPDATE(meddle), WILE_GO("B", WILE_ON(EV_GO), WILE_DO(meddle))), WILE_STATE("B"));
    wile_env tuned = {0};
    start(chart);
    tick(1);
    wile_tick(&tuned, rig.chart, &rig.agent, 1);
    wile_tick_all(&tuned, rig.chart, &rig.agent, 1, sizeof rig.agent, 1);
    wile_send(&tuned, rig.chart, &rig.agent, EV_GO, NULL, 0);
    assert_int_equal(rig.agent.count, 20);
    assert_active("B");
}

RULE(an_agent_that_was_never_started_is_an_error_that_says_so)
{
    wile_env tuned = {0};
    make(body);
    assert_status(deliver(EV_WAKE), WILE_ERROR_MISUSE);
    assert_contains(rig.env.error.text, "wile_start");
    assert_status(tick(1), WILE_ERROR_MISUSE);
    assert_status(wile_tick(&tuned, rig.chart, &rig.agent, 1), WILE_ERROR_MISUSE);
    assert_status(wile_send(&tuned, rig.chart, &rig.agent, EV_WAKE, NULL, 0), WILE_ERROR_MISUSE);
    assert_false(wile_is_done(&rig.env, rig.chart, &rig.agent));
    assert_active("");
}

RULE(null_arguments_and_negative_time_are_misuse)
{
    start(body);
    for (int missing = 0; missing < 3; missing++) {
        wile_env tuned = {0};
        wile_env *env = missing == 0 ? NULL : &tuned;
        const wile_chart *chart = missing == 1 ? NULL : rig.chart;
        enemy *agent = missing == 2 ? NULL : &rig.agent;
        assert_status(wile_start(env, chart, agent), WILE_ERROR_MISUSE);
        assert_status(wile_send(env, chart, agent, EV_GO, NULL, 0), WILE_ERROR_MISUSE);
        assert_status(wile_tick(env, chart, agent, 1), WILE_ERROR_MISUSE);
        assert_status(wile_tick_all(env, chart, agent, 1, sizeof *agent, 1), WILE_ERROR_MISUSE);
        assert_status(wile_tick_list(env, chart, (void *[]){agent}, 1, 1), WILE_ERROR_MISUSE);
        assert_status(wile_stop(env, chart, agent), WILE_ERROR_MISUSE);
        assert_status(wile_variable_set(env, chart, agent, 0, 1), WILE_ERROR_MISUSE);
    }
    assert_status(wile_tick(&rig.env, rig.chart, &rig.agent, -1), WILE_ERROR_MISUSE);
    assert_status(deliver(WILE_EVENT_TICK), WILE_ERROR_MISUSE);
    assert_status(wile_raise(NULL, EV_GO, NULL, 0), WILE_ERROR_MISUSE);
    assert_false(wile_is_active(&rig.env, rig.chart, &rig.agent, -1));
    assert_false(wile_is_active(&rig.env, rig.chart, &rig.agent, 1000));
    assert_false(wile_is_active(&rig.env, NULL, NULL, 1));
    assert_active("Asleep");
}

static void remember(const wile_call *call)
{
    *(wile_call *)call->world = *call;
}

RULE(a_callback_reaches_the_agent_the_world_dt_the_event_and_its_own_argument)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_ENTER(remember), WILE_UPDATE(remember, 2.5),
                        WILE_STAY(WILE_ON(EV_GO), WILE_DO(remember, -1))));
    wile_call seen = {0};
    wile_env env = {.world = &seen};
    make(chart);
    wile_start(&env, rig.chart, &rig.agent);
    assert_true(seen.event == WILE_EVENT_NONE && seen.argument == 0 && seen.dt == 0);
    wile_tick(&env, rig.chart, &rig.agent, 77);
    assert_true(seen.event == WILE_EVENT_TICK && seen.argument == 2.5 && seen.dt == 77);
    wile_send(&env, rig.chart, &rig.agent, EV_GO, NULL, 0);
    assert_true(seen.event == EV_GO && seen.argument == -1 && seen.dt == 0 && !seen.payload);
    assert_true(seen.agent == &rig.agent && seen.env == &env && seen.chart == rig.chart);
}

static void note_kind(void *user, const wile_notice *notice)
{
    static const char *const names[] = {"start",      "send",  "tick",    "stop",     "load",
                                        "return",     "offer", "dropped", "deferred", "exit",
                                        "transition", "enter", "action",  "log"};
    char *text = user;
    size_t length = strlen(text);
    (void)snprintf(text + length, 512 - length, "%s ",
                   notice->kind == WILE_NOTICE_LOG ? notice->text : names[notice->kind]);
}

RULE(an_observer_hears_each_call_until_it_is_removed)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_DEFER(EV_ORDER), WILE_GO("B", WILE_ON(EV_GO), WILE_DO(first))), WILE_STATE("B"));
    char heard[512] = "";
    wile_observer observer = {.notify = note_kind, .user = heard};
    start(chart);
    wile_observer_add(&rig.env, &observer);
    wile_observer_add(&rig.env, &observer);
    deliver(EV_ORDER);
    deliver(EV_GO);
    wile_observer_remove(&rig.env, &observer);
    assert_step(start_with((wile_start_options){0}), "+A");
    assert_string_equal(heard, "send offer deferred return "
                               "send offer exit transition action enter offer dropped return ");
}

RULE(a_log_shows_its_value_or_else_what_was_written)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_ON_ENTER({.kind = WILE_ROW_LOG, .text = "hp", .detail = "hp / 8"},
                                      {.kind = WILE_ROW_LOG, .detail = "player.name + '!'"})));
    char heard[512] = "";
    wile_observer observer = {.notify = note_kind, .user = heard};
    make(chart);
    wile_observer_add(&rig.env, &observer);
    start_with((wile_start_options){0});
    assert_string_equal(heard, "start enter 12.5 player.name + '!' return ");
}

static int answer(void *user, const char *name, const wile_call *call)
{
    (void)call;
    assert_string_equal(name, "sees");
    return *(const int *)user;
}

RULE(stubs_answer_for_guards_and_mute_actions)
{
    if (rig.tuned)
        skip(); /* stubs mean the plain path, and only an observer sees a muted action */
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_IF(sees), WILE_DO(tally))));
    int reply = 1;
    wile_stubs stubs = {.answer = answer, .user = &reply, .mute_actions = true};
    start(chart);
    rig.env.stubs = &stubs;
    assert_step(tick(1), "!tally");
    rig.agent.sees = true;
    reply = 0;
    assert_step(tick(1), "");
    reply = -1;
    assert_step(tick(1), "!tally");
    assert_int_equal(rig.agent.count, 0);
}

static void *brain_in_world(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)chart;
    (void)agent;
    return env->world;
}

RULE(a_brain_may_live_apart_at_any_alignment)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_GO("B", WILE_AFTER(INT64_C(5)))), WILE_STATE("B"));
    unsigned char store[64];
    int entity = 0;
    use_chart(wile_chart_create(chart, NULL, &rig.report));
    wile_env env = {.world = store + 1};
    assert_status(wile_start(&env, rig.chart, &entity), WILE_ERROR_MISUSE);
    assert_contains(env.error.text, "find_brain");
    env.find_brain = brain_in_world;
    assert_status(wile_start(&env, rig.chart, &entity), WILE_OK);
    assert_status(wile_tick(&env, rig.chart, &entity, 5), WILE_OK);
    assert_string_equal(wile_active_name(&env, rig.chart, &entity), "B");
    env.world = NULL;
    assert_status(wile_tick(&env, rig.chart, &entity, 5), WILE_ERROR_MISUSE);
}

RULE(fields_and_variables_can_be_read_and_set_without_a_step)
{
    WILE_CHART(chart,
        WILE_VARIABLE("rage", "hp / 4"), WILE_VARIABLE("unset", NULL),
        WILE_STATE("A", WILE_GO("B", WILE_ALWAYS, WILE_WHEN("rage > 50"), WILE_SET("distance", "rage / 2"))),
        WILE_STATE("B"));
    start(chart);
    assert_true(value_of("rage") == 25 && isnan(value_of("unset")) && isnan(value_of("absent")));
    wile_variable_set(&rig.env, rig.chart, &rig.agent, wile_find_variable(rig.chart, "rage"), 61);
    wile_variable_set(&rig.env, rig.chart, &rig.agent, wile_find_variable(rig.chart, "hp"), 1e30);
    assert_int_equal(rig.agent.hp, INT32_MAX);
    assert_status(wile_variable_set(&rig.env, rig.chart, &rig.agent, -1, 0), WILE_ERROR_MISUSE);
    assert_active("A");
    assert_step(deliver(EV_GO), "-A +B");
    assert_true(rig.agent.distance == 30.5F);
}

RULE(the_version_is_that_of_the_headers)
{
    char expected[32];
    (void)snprintf(expected, sizeof expected, "%d.%d.%d", WILE_VERSION_MAJOR, WILE_VERSION_MINOR,
                   WILE_VERSION_PATCH);
    assert_string_equal(wile_version(), expected);
}

RUN_RULES(
    cmocka_unit_test(an_agent_may_start_in_named_states),
    cmocka_unit_test(placing_an_agent_starts_its_timers_and_runs_nothing),
    cmocka_unit_test(
        starting_in_an_unknown_state_or_in_two_of_one_region_leaves_the_agent_as_it_was),
    cmocka_unit_test(starting_gives_the_same_bytes_whatever_the_brain_held),
    cmocka_unit_test(stopping_exits_every_state_once_and_later_input_is_ignored),
    cmocka_unit_test(a_busy_agent_stops_after_the_events_already_queued),
    cmocka_unit_test(a_busy_agent_cannot_be_ticked_started_saved_or_migrated),
    cmocka_unit_test(an_agent_that_was_never_started_is_an_error_that_says_so),
    cmocka_unit_test(null_arguments_and_negative_time_are_misuse),
    cmocka_unit_test(a_callback_reaches_the_agent_the_world_dt_the_event_and_its_own_argument),
    cmocka_unit_test(an_observer_hears_each_call_until_it_is_removed),
    cmocka_unit_test(a_log_shows_its_value_or_else_what_was_written),
    cmocka_unit_test(stubs_answer_for_guards_and_mute_actions),
    cmocka_unit_test(a_brain_may_live_apart_at_any_alignment),
    cmocka_unit_test(fields_and_variables_can_be_read_and_set_without_a_step),
    cmocka_unit_test(the_version_is_that_of_the_headers));
