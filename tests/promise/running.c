/* base.h, call.h, env.h, machine.h, snapshot.h and why.h. */
#include "promise.h"

#include <stdio.h>

static const noise bang = {.loudness = 5};

RULE(the_headers_and_the_library_give_one_version)
{
    char version[32];
    (void)snprintf(version, sizeof version, "%d.%d.%d", WILE_VERSION_MAJOR, WILE_VERSION_MINOR,
                   WILE_VERSION_PATCH);
    assert_string_equal(wile_version(), version);
    assert_int_equal(WILE_VERSION_MAJOR, 1);
}

RULE(time_is_nanoseconds)
{
    const wile_time frame = wile_time_from_seconds(1.0 / 60);
    assert_int_equal(frame, 16666667);
    assert_int_equal(WILE_MS(1500), 1500000000);
    assert_true(wile_time_to_seconds(WILE_SECONDS(1.5)) == 1.5);
}

RULE(an_action_gets_the_event_its_payload_and_its_argument)
{
    assert_status(wile_send(&env, chart, first, EV_NOISE, &(noise){0}, sizeof bang), WILE_DROPPED);
    assert_status(wile_send(&env, chart, first, WILE_EVENT_UNNAMED, NULL, 0), WILE_DROPPED);
    assert_ok(wile_send(&env, chart, first, EV_NOISE, &bang, sizeof bang));
    const wile_call *call = &team.heard;
    assert_true(call->agent == first && call->env == &env && call->chart == chart);
    assert_true(call->event == EV_NOISE && call->dt == 0 && call->argument == 7);
    assert_true(team.loudness == 5);
    assert_string_equal(wile_active_name(&env, chart, first), "Search");
}

RULE(a_guard_who_keeps_sight_alerts_the_crowd)
{
    first->sees = true;
    assert_ok(wile_tick_all(&env, chart, team.guards, 3, sizeof(guard), WILE_MS(500)));
    assert_true(is_in(first, "Patrol") && team.guards[2].walked == 1);
    void *const list[] = {first, &team.guards[1]};
    assert_ok(wile_tick_list(&env, chart, list, 2, WILE_MS(500)));
    assert_ok(wile_tick(&env, chart, first, WILE_MS(10)));
    assert_true(is_in(first, "Hunt") && is_in(&team.guards[1], "Search"));
    assert_status(team.alerts[0], WILE_QUEUED);
    assert_ok(team.alerts[2]);
    assert_true(wile_variable_get(&env, chart, first, wile_find_variable(chart, "alarms")) == 1);
}

RULE(a_stunned_guard_keeps_one_noise_and_resumes)
{
    assert_ok(wile_send(&env, chart, first, EV_STUN, NULL, 0));
    assert_status(wile_send(&env, chart, first, EV_NOISE, &bang, sizeof bang), WILE_DEFERRED);
    assert_status(wile_send(&env, chart, first, EV_NOISE, &bang, sizeof bang),
                  WILE_ERROR_QUEUE_FULL);
    assert_ok(wile_tick(&env, chart, first, WILE_SECONDS(4)));
    assert_true(is_in(first, "Stunned"));
    assert_ok(wile_tick(&env, chart, first, WILE_SECONDS(1)));
    assert_true(is_in(first, "Search"));
}

RULE(an_agent_starts_where_it_is_put_and_ends_by_a_final_state_or_a_stop)
{
    wile_start_options options = {.seed = 3, .states = {"Hunt", "Quiet"}, .skip_actions = true};
    int leaves[2];
    assert_ok(wile_start_with(&env, chart, first, &options));
    assert_int_equal(wile_active_leaves(&env, chart, first, leaves, 2), 2);
    assert_true(leaves[0] == state_named("Hunt") && leaves[1] == state_named("Quiet"));
    assert_true(wile_variable_get(&env, chart, first, wile_find_variable(chart, "alarms")) == 0);

    assert_ok(wile_variable_set(&env, chart, first, wile_find_variable(chart, "hp"), -2.5));
    assert_int_equal(first->hp, -2);
    assert_false(wile_is_done(&env, chart, first));
    assert_ok(wile_tick(&env, chart, first, WILE_MS(10)));
    assert_true(wile_is_done(&env, chart, first));
    assert_ok(wile_stop(&env, chart, &team.guards[1]));
    assert_true(wile_is_done(&env, chart, &team.guards[1]));
}

static void *find_brain(const wile_env *from, const wile_chart *of, const void *agent)
{
    (void)of, (void)agent;
    return from->user;
}

static void on_error(const wile_env *from, const void *agent)
{
    assert_ptr_equal(agent, first);
    collect(&out, from->error.text, strlen(from->error.text));
}

RULE(the_environment_finds_brains_and_hears_errors)
{
    WILE_CHART(loop, WILE_LIMIT(WILE_LIMIT_MICROSTEPS, 9), WILE_STATE("Spin", WILE_GO("Spin", WILE_ALWAYS)));
    wile_chart *spinner = wile_chart_create(loop, NULL, NULL);
    unsigned char brain[16] = {0};
    wile_env apart = {.find_brain = find_brain, .on_error = on_error, .user = brain};
    assert_status(wile_tick(&apart, spinner, first, WILE_MS(10)), WILE_ERROR_MISUSE);
    assert_status(wile_start(&apart, spinner, first), WILE_ERROR_RUNAWAY);
    assert_status(apart.error.status, WILE_ERROR_RUNAWAY);
    assert_contains(out.bytes, "Spin");
    wile_chart_destroy(spinner);
}

static void notify(void *user, const wile_notice *notice)
{
    static const char *const words[] = {
        [WILE_NOTICE_START] = "start",       [WILE_NOTICE_SEND] = "send",
        [WILE_NOTICE_TICK] = "tick",         [WILE_NOTICE_STOP] = "stop",
        [WILE_NOTICE_LOAD] = "load",         [WILE_NOTICE_RETURN] = "return",
        [WILE_NOTICE_OFFER] = "offer",       [WILE_NOTICE_DROPPED] = "dropped",
        [WILE_NOTICE_DEFERRED] = "deferred", [WILE_NOTICE_EXIT] = "exit",
        [WILE_NOTICE_TRANSITION] = "take",   [WILE_NOTICE_ENTER] = "enter",
        [WILE_NOTICE_ACTION] = "do",         [WILE_NOTICE_LOG] = "log"};
    const wile_notice_kind kind = notice->kind;
    char line[128];
    if (kind > WILE_NOTICE_LOG)
        return;
    if (kind == WILE_NOTICE_START)
        assert_int_equal(notice->call->event, WILE_EVENT_NONE);
    if (kind == WILE_NOTICE_ENTER)
        assert_int_equal(notice->index, state_named(notice->name));
    (void)snprintf(line, sizeof line, "%s %s;", words[kind],
                   kind >= WILE_NOTICE_EXIT && notice->name ? notice->name : "");
    collect(user, line, strlen(line));
}

RULE(an_observer_hears_each_call_until_it_is_removed)
{
    wile_observer observer = {.notify = notify, .user = &out};
    wile_observer_add(&env, &observer);
    wile_send(&env, chart, first, EV_NOISE, &bang, sizeof bang);
    assert_string_equal(out.bytes, "send ;offer ;exit Patrol;exit Calm;take Calm -> Search;"
                                   "do listen;enter Search;return ;");
    wile_send(&env, chart, first, EV_ALERT, NULL, 0);
    wile_send(&env, chart, first, EV_STUN, NULL, 0);
    wile_send(&env, chart, first, EV_NOISE, &bang, sizeof bang);
    wile_tick(&env, chart, first, WILE_MS(10));
    wile_migrate(&env, chart, chart, first, NULL);
    wile_start(&env, chart, first);
    wile_stop(&env, chart, first);
    const char *const later[] = {"dropped ;", "deferred ;", "tick ;",
                                 "load ;",    "start ;",    "stop ;"};
    for (int i = 0; i < 6; i++)
        assert_contains(out.bytes, later[i]);
    size_t heard = out.size;
    wile_observer_remove(&env, &observer);
    wile_start(&env, chart, first);
    assert_int_equal(out.size, heard);
}

static int answer(void *user, const char *name, const wile_call *call)
{
    assert_string_equal(name, "healthier");
    assert_int_equal(call->event, WILE_EVENT_TICK);
    return *(int *)user;
}

RULE(stubs_answer_for_guards_and_mute_actions)
{
    int healthy = 0;
    const wile_stubs stubs = {.answer = answer, .user = &healthy, .mute_actions = true};
    const wile_question tick = {.event = WILE_EVENT_TICK};
    char text[1024];
    env.stubs = &stubs;
    assert_ok(wile_tick(&env, chart, first, WILE_MS(10)));
    assert_true(first->walked == 0);
    first->sees = true;
    assert_ok(wile_start_with(&env, chart, first, &(wile_start_options){.states = {"Hunt"}}));
    assert_status(wile_why_text(&env, chart, first, &tick, text, sizeof text), WILE_DROPPED);
    assert_contains(text, "Quiet -> Calling: ");
    healthy = 1;
    assert_ok(wile_why_text(&env, chart, first, &tick, text, sizeof text));
}

RULE(a_snapshot_loads_and_an_agent_migrates_to_an_edited_chart)
{
    unsigned char save[2048];
    size_t size = 0;
    assert_ok(wile_send(&env, chart, first, EV_ALERT, NULL, 0));
    assert_ok(wile_snapshot_save(&env, chart, first, save, sizeof save, &size));
    assert_ok(wile_snapshot_load(&env, chart, &team.guards[1], save, size, &report));
    assert_true(is_in(&team.guards[1], "Search"));
    assert_status(wile_snapshot_load(&env, chart, first, save, size - 1, NULL), WILE_ERROR_INVALID);

    WILE_CHART(retired, WILE_USE(bindings), WILE_STATE("Alive", WILE_STATE("Sleep")));
    wile_chart *edited = wile_chart_create(retired, NULL, NULL);
    assert_status(wile_migrate(&env, chart, edited, first, &report), WILE_ADAPTED);
    assert_contains(report.text, "Search");
    assert_string_equal(wile_active_name(&env, edited, first), "Sleep");
    wile_chart_destroy(edited);
}

static void keep_verdict(void *user, const wile_verdict *verdict)
{
    wile_verdict *kept = user;
    assert_true(*verdict->subject && *verdict->text);
    if (verdict->transition == kept->transition)
        *kept = *verdict;
}

/* On the first transition of `source`; with NULL, on the event itself. */
static wile_verdict ask(wile_question question, const char *source, wile_reason expected)
{
    wile_verdict_fn *on_verdict = keep_verdict;
    wile_verdict kept = {.transition = -1, .state = -1};
    if (source)
        kept.transition = wile_view_state(chart, state_named(source))->transitions.first;
    assert_true(wile_why(&env, chart, first, &question, on_verdict, &kept) >= 0);
    assert_true(kept.state > 0);
    assert_int_equal(kept.reason, expected);
    return kept;
}

RULE(why_gives_each_reason)
{
    const wile_question tick = {.event = WILE_EVENT_TICK, .dt = WILE_SECONDS(1)};
    wile_question heard = {.event = EV_NOISE, .payload = &bang, .size = sizeof bang};
    ask(tick, "Calm", WILE_WHY_GUARD_FALSE);
    ask(tick, "Awake", WILE_WHY_OTHER_TRIGGER);
    assert_int_equal(ask(tick, "Patrol", WILE_WHY_TOO_SOON).remaining, WILE_SECONDS(3));
    first->sees = true;
    ask(tick, "Calm", WILE_WHY_NOT_HELD);
    for (int i = 0; i < 3; i++)
        wile_tick(&env, chart, first, WILE_SECONDS(1));
    ask(tick, "Quiet", WILE_WHY_COOLING);
    first->sees = false;
    first->hp = 0;
    int death = ask(tick, "Alive", WILE_WHY_FIRES).transition;
    assert_int_equal(ask(tick, "Hunt", WILE_WHY_OUTRANKED).rival, death);
    wile_send(&env, chart, first, EV_STUN, NULL, 0);
    assert_int_equal(ask(heard, NULL, WILE_WHY_DEFERRED).state, state_named("Stunned"));
    heard.raised = true;
    assert_status(wile_why_text(&env, chart, first, &heard, out.bytes, 99), WILE_DROPPED);
}

SUITE(running, TEST(the_headers_and_the_library_give_one_version), TEST(time_is_nanoseconds),
      TEST(an_action_gets_the_event_its_payload_and_its_argument),
      TEST(a_guard_who_keeps_sight_alerts_the_crowd),
      TEST(a_stunned_guard_keeps_one_noise_and_resumes),
      TEST(an_agent_starts_where_it_is_put_and_ends_by_a_final_state_or_a_stop),
      TEST(the_environment_finds_brains_and_hears_errors),
      TEST(an_observer_hears_each_call_until_it_is_removed),
      TEST(stubs_answer_for_guards_and_mute_actions),
      TEST(a_snapshot_loads_and_an_agent_migrates_to_an_edited_chart), TEST(why_gives_each_reason));
