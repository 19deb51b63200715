/* What the recorder writes, read back through the reader. */
#include "game.h"
#include "ledger.h"
#include "story.h"

#include <stdlib.h>
#include <string.h>

static int open_game(void **state)
{
    *state = game_open(0);
    return 0;
}

static int close_game(void **state)
{
    game_close(*state);
    return 0;
}

/* Attached in mid-game, in Patrol. */
static guard *patrolling(game *play, int index, const char *name)
{
    guard *who = &play->guards[index];
    assert_int_equal(wile_start(&play->env, play->chart, who), WILE_OK);
    assert_int_equal(wile_recorder_attach(play->recorder, play->chart, who, name), WILE_OK);
    return who;
}

#define PATROL "attach =/Alive/Patrol"
#define ALARMED " | sent alarm -Patrol Patrol>Combat +Combat !shout +Chase"

static void alarm_guard(game *play, guard *who)
{
    assert_int_equal(wile_send(&play->env, play->chart, who, EV_ALARM, NULL, 0), WILE_OK);
}

static void only_attached_agents_are_recorded(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    size_t size = play->recording.length;
    wile_start(&play->env, play->chart, &play->guards[1]);
    alarm_guard(play, &play->guards[1]);
    assert_int_equal(play->recording.length, size);
    alarm_guard(play, who);
    wile_recorder_detach(play->recorder, who);
    game_tick(play, who, 100);
    assert_story(&play->recording, 0, 0, PATROL ALARMED);
    assert_null(play->env.observers_);
}

static void a_step_holds_the_values_and_answers_that_guards_read(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    game_tick(play, who, 100);
    who->distance = 9.1F;
    game_tick(play, who, 100);
    assert_story(&play->recording, 0, STORY_ALL,
                 PATROL " distance=30 hp=100 | tick 100ms [Alive>Dead false] [Patrol>Combat false]"
                        " | tick 100ms hears(0)=0 [Alive>Dead false] [Patrol>Combat false]"
                        " distance=9.1");
}

static void an_event_holds_its_payload_and_its_fate(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    game_hit(play, who, 5);
    game_hit(play, who, 6);
    wile_send(&play->env, play->chart, who, EV_ORDER, NULL, 0);
    wile_send(&play->env, play->chart, who, 77, NULL, 0);
    assert_story(&play->recording, 0, STORY_VERDICTS,
                 PATROL
                 " | sent hit damage=5 [Alive>Hurt false] dropped"
                 " | sent hit damage=6 [Alive>Hurt fires] -Patrol -Alive Alive>Hurt !bleed +Hurt"
                 " | sent order [deferred Hurt] deferred | sent #77 dropped");
}

static void a_quiet_tick_takes_five_bytes_even_while_a_timer_runs(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    game_hit(play, who, 6);
    game_tick(play, who, 1);
    size_t size = play->recording.length;
    for (int i = 0; i < 100; i++)
        game_tick(play, who, 1);
    assert_int_equal(play->recording.length - size, 500);
}

static void nested_calls_go_to_the_agent_that_they_are_about(void **state)
{
    game *play = *state;
    guard *one = patrolling(play, 0, "one");
    guard *two = patrolling(play, 1, "two");
    one->partner = two;
    two->partner = one;
    alarm_guard(play, one);
    game_tick(play, one, 100);
    assert_story(&play->recording, 0, 0, PATROL ALARMED " | sent alarm dropped | tick 100ms");
    assert_story(&play->recording, 1, 0, PATROL ALARMED);
}

static void an_agent_attached_later_joins_the_clock_of_the_others(void **state)
{
    game *play = *state;
    game_tick(play, patrolling(play, 0, "one"), 2500);
    patrolling(play, 1, "two");
    assert_story(&play->recording, 1, 0, "attach 2.5s =/Alive/Patrol");
}

static void a_rollback_is_a_step_of_its_own(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    guard earlier = *who;
    alarm_guard(play, who);
    *who = earlier;
    game_tick(play, who, 100);
    assert_story(&play->recording, 0, 0, PATROL ALARMED " | jump =/Alive/Patrol | tick 100ms");
}

static void a_load_says_which_states_resumed_and_a_refused_one_only_says_why(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    char snapshot[512];
    size_t size;
    assert_int_equal(wile_snapshot_save(&play->env, play->chart, who, snapshot, 512, &size),
                     WILE_OK);
    alarm_guard(play, who);
    assert_int_equal(wile_snapshot_load(&play->env, play->chart, who, snapshot, size, NULL),
                     WILE_OK);
    assert_true(wile_snapshot_load(&play->env, play->chart, who, snapshot, size - 1, NULL) < 0);
    game_tick(play, who, 100);
    assert_story(&play->recording, 0, 0,
                 PATROL ALARMED " | load =/Alive/Patrol =/Alive/Patrol | tick 100ms");
}

static void a_reload_goes_on_in_the_edited_chart_once_the_old_one_is_gone(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    char snapshot[512];
    size_t size;
    assert_int_equal(wile_snapshot_save(&play->env, play->chart, who, snapshot, 512, &size),
                     WILE_OK);
    wile_chart_destroy(play->chart);
    play->chart = wile_chart_create(edited_outline, NULL, NULL);
    assert_int_equal(wile_snapshot_load(&play->env, play->chart, who, snapshot, size, NULL),
                     WILE_ADAPTED);
    alarm_guard(play, who);
    assert_story(&play->recording, 0, 0,
                 PATROL " | load =/Alive/Sleep +Sleep =/Alive/Sleep"
                        " | sent alarm -Sleep Sleep>Combat +Combat !shout +Chase");
}

static void time_goes_on_for_a_finished_agent(void **state)
{
    game *play = *state;
    guard *who = patrolling(play, 0, "one");
    who->hp = 0;
    game_tick(play, who, 100);
    game_tick(play, who, 200);
    assert_story(&play->recording, 0, 0,
                 PATROL " | tick 100ms -Patrol -Alive Alive>Dead +Dead | tick 200ms");
}

typedef struct twins {
    WILE_BRAIN(16) legs;
    WILE_BRAIN(16) arms;
} twins;

static void attach_caller(const wile_call *call)
{
    wile_recorder_attach(((game *)call->world)->recorder, call->chart, call->agent, "late");
    wile_send(call->env, call->chart, call->agent, 0, NULL, 0);
}

static void detach_caller(const wile_call *call)
{
    wile_recorder_detach(((game *)call->world)->recorder, call->agent);
}

static WILE_CHART(legs_outline,
    WILE_AGENT(twins, legs), WILE_EVENT(0, "go"), WILE_VARIABLE("steps", "0"),
    WILE_STATE("Stand", WILE_GO("Walk", WILE_ON(0), WILE_SET("steps", "steps + 1"))),
    WILE_STATE("Walk", WILE_GO("Run", WILE_ALWAYS, WILE_WHEN("steps > 0"))),
    WILE_STATE("Run"));

static WILE_CHART(arms_outline,
    WILE_AGENT(twins, arms), WILE_EVENT(0, "go"),
    WILE_STATE("Rest", WILE_GO("Raise")),
    WILE_STATE("Raise", WILE_ENTER(attach_caller), WILE_GO("Swing", WILE_ON(0))),
    WILE_STATE("Swing", WILE_EXIT(detach_caller), WILE_GO("Rest")));

static void one_agent_can_have_two_charts_and_callbacks_can_attach_and_detach(void **state)
{
    game *play = *state;
    wile_chart *legs = wile_chart_create(legs_outline, NULL, NULL);
    wile_chart *arms = wile_chart_create(arms_outline, NULL, NULL);
    twins both = {0};
    play->env.world = play;
    wile_recorder_attach(play->recorder, legs, &both, "legs");
    wile_start(&play->env, legs, &both);
    wile_start(&play->env, arms, &both);
    wile_variable_set(&play->env, legs, &both, 0, 4);
    wile_send(&play->env, legs, &both, 0, NULL, 0);
    for (int i = 0; i < 2; i++)
        wile_tick(&play->env, arms, &both, WILE_MS(100));
    assert_story(
        &play->recording, 0, STORY_VALUES,
        "attach = steps=0 | start = +Stand =/Stand | sent go steps=4 -Stand Stand>Walk +Walk"
        " -Walk steps=5 Walk>Run +Run");
    assert_story(
        &play->recording, 1, 0,
        "attach =/Raise | sent go -Raise Raise>Swing +Swing | tick 100ms -Swing !detach_caller");
    wile_chart_destroy(legs);
    wile_chart_destroy(arms);
}

static WILE_CHART(runaway_outline,
    WILE_AGENT(twins, legs), WILE_LIMIT(WILE_LIMIT_MICROSTEPS, 2),
    WILE_STATE("Calm", WILE_GO("Spin")),
    WILE_STATE("Spin", WILE_GO("Spin", WILE_ALWAYS)));

static void an_error_is_recorded_with_its_text(void **state)
{
    game *play = *state;
    wile_chart *chart = wile_chart_create(runaway_outline, NULL, NULL);
    twins agent = {0};
    wile_start(&play->env, chart, &agent);
    wile_recorder_attach(play->recorder, chart, &agent, "one");
    assert_int_equal(wile_tick(&play->env, chart, &agent, 0), WILE_ERROR_RUNAWAY);
    story told = story_read(play->recording.bytes, play->recording.length, 0);
    assert_non_null(strstr(told.told[0].bytes, play->env.error.text));
    story_free(&told);
    wile_chart_destroy(chart);
}

static void attaching_says_what_is_wrong(void **state)
{
    game *play = *state;
    wile_recorder *small =
        wile_recorder_create(&play->env, &(wile_recorder_options){.max_agents = 1});
    const char *error = play->env.error.text;
    assert_int_equal(wile_recorder_attach(small, play->chart, play->guards, NULL),
                     WILE_ERROR_MISUSE);
    assert_int_equal(wile_recorder_attach(small, play->chart, play->guards, "one"), WILE_OK);
    assert_int_equal(wile_recorder_attach(small, play->chart, play->guards, "two"),
                     WILE_ERROR_MISUSE);
    assert_string_equal(error,
                        "error: cannot record two: it is already attached as one; detach it first");
    assert_true(wile_recorder_attach(small, play->chart, &play->guards[1], "two") < 0);
    assert_non_null(strstr(error, "raise max_agents"));
    wile_recorder_detach(small, play->guards);
    assert_int_equal(wile_recorder_attach(small, play->chart, &play->guards[1], "two"), WILE_OK);
    assert_int_equal(wile_recorder_destroy(small), WILE_OK);
    assert_null(play->env.observers_);
}

static void bad_options_are_refused_by_name(void **state)
{
    wile_env *env = &((game *)*state)->env;
    const struct {
        wile_recorder_options options;
        const char *cause;
    } cases[] = {{{.max_agents = -1}, "max_agents"},
                 {{.ring_size = 100}, "at least 16 KiB"},
                 {{.write = wile__text_write, .ring_size = 1 << 20}, "not both"}};
    for (size_t i = 0; i < WILE_COUNT(cases); i++) {
        assert_null(wile_recorder_create(env, &cases[i].options));
        assert_non_null(strstr(env->error.text, cases[i].cause));
    }
}

static bool write_until(void *writes_left, const void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return --*(int *)writes_left >= 0;
}

static void a_failed_write_ends_the_recording_and_not_the_game(void **state)
{
    game *play = *state;
    int writes_left = 0;
    wile_recorder_options options = {.write = write_until, .user = &writes_left};
    assert_null(wile_recorder_create(&play->env, &options));
    assert_int_equal(play->env.error.status, WILE_ERROR_IO);
    wile_recorder_destroy(play->recorder);
    writes_left = 6;
    play->recorder = wile_recorder_create(&play->env, &options);
    guard *who = patrolling(play, 0, "one");
    alarm_guard(play, who);
    assert_string_equal(wile_active_name(&play->env, play->chart, who), "Chase");
    assert_int_equal(writes_left, -1);
    assert_int_equal(wile_recorder_destroy(play->recorder), WILE_ERROR_IO);
    play->recorder = NULL;
}

static void creation_is_the_only_allocation(void **state)
{
    game *play = *state;
    static ledger book = {.refuse = 1}; /* the recorder outlives this function */
    wile_recorder_options options = {.allocator = ledger_allocator(&book)};
    assert_null(wile_recorder_create(&play->env, &options));
    assert_int_equal(play->env.error.status, WILE_ERROR_MEMORY);
    wile_recorder_destroy(play->recorder);
    book = (ledger){0};
    play->recorder = wile_recorder_create(&play->env, &options);
    game_skirmish(play);
    assert_int_equal(wile_recorder_dump(play->recorder, wile__text_write, &play->recording),
                     WILE_OK);
    assert_int_equal(book.requests, 1);
}

#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

static void a_composed_chart_has_a_step_at_each_deadline(void **state)
{
    game *play = *state;
    game_siege(play);
    const char *const passages[] = {
        ("mood=0 storm=0 Close.steps=0 | deadline 400ms [Close> fires] Close> Close.steps=1"
         " | tick 100ms within(range, 'yard')=0 [Close> due 800ms]"),
        "[Close> frozen AdvanceOnTheGatehouse] storm=1 resting: AdvanceOnTheGatehouse frozen | ",
        "!bleed +Hurt hp=40 | deadline 50ms [Hurt> fires] Hurt> !walk | tick 50ms [Hurt> spent]",
        "broken(never hp < 50) resting: Hurt paused",
        "+Close !walk(ANGRY, REACH, 5) Close.steps=1 | deadline 300ms",
        " | raised done.state.Close Failed ",
        "[Pick>Taunt repeats]"};
    story told = story_read(play->recording.bytes, play->recording.length, STORY_ALL);
    assert_string_equal(told.report.text, "");
    for (size_t i = 0; i < sizeof passages / sizeof *passages; i++)
        if (!strstr(told.told[0].bytes, passages[i]))
            fail_msg("%s is not in %s", passages[i], told.told[0].bytes);
    assert_null(strstr(told.told[0].bytes, "steps=NaN"));
    story_free(&told);
}

static void a_tick_that_is_cut_short_counts_the_time_that_passed(void **state)
{
    WILE_CHART(busy, WILE_AGENT(guard, brain), WILE_EXACT_TIME, WILE_STATE("A", WILE_STAY(WILE_EVERY("1ms"))));
    game *play = *state;
    wile_chart *chart = wile_chart_create(busy, NULL, NULL);
    guard *who = &play->guards[0];
    wile_start(&play->env, chart, who);
    wile_recorder_attach(play->recorder, chart, who, "one");
    assert_int_equal(wile_tick(&play->env, chart, who, WILE_SECONDS(5)), WILE_CUT_SHORT);
    patrolling(play, 1, "two");
    story told = story_read(play->recording.bytes, play->recording.length, 0);
    assert_non_null(strstr(told.told[0].bytes, " | deadline 1ms A> | tick cut short"));
    assert_string_equal(told.told[1].bytes, "attach 1.024s =/Alive/Patrol");
    story_free(&told);
    wile_chart_destroy(chart);
}

static void a_delayed_send_is_a_step_at_its_own_time(void **state)
{
    WILE_CHART(fuse, WILE_AGENT(guard, brain), WILE_EVENT(EV_ALARM, "alarm"),
        WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(EV_ALARM, WILE_MS(30))), WILE_GO("B", WILE_ON(EV_ALARM))), WILE_STATE("B"));
    game *play = *state;
    wile_chart *chart = wile_chart_create(fuse, NULL, NULL);
    wile_start(&play->env, chart, play->guards);
    wile_recorder_attach(play->recorder, chart, play->guards, "one");
    wile_tick(&play->env, chart, play->guards, WILE_MS(100));
    assert_story(&play->recording, 0, 0, "attach =/A | sent 30ms alarm -A A>B +B | tick 70ms");
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(only_attached_agents_are_recorded),
        GAME_TEST(a_step_holds_the_values_and_answers_that_guards_read),
        GAME_TEST(an_event_holds_its_payload_and_its_fate),
        GAME_TEST(a_quiet_tick_takes_five_bytes_even_while_a_timer_runs),
        GAME_TEST(nested_calls_go_to_the_agent_that_they_are_about),
        GAME_TEST(an_agent_attached_later_joins_the_clock_of_the_others),
        GAME_TEST(a_rollback_is_a_step_of_its_own),
        GAME_TEST(a_load_says_which_states_resumed_and_a_refused_one_only_says_why),
        GAME_TEST(a_reload_goes_on_in_the_edited_chart_once_the_old_one_is_gone),
        GAME_TEST(time_goes_on_for_a_finished_agent),
        GAME_TEST(one_agent_can_have_two_charts_and_callbacks_can_attach_and_detach),
        GAME_TEST(an_error_is_recorded_with_its_text),
        GAME_TEST(a_composed_chart_has_a_step_at_each_deadline),
        GAME_TEST(a_tick_that_is_cut_short_counts_the_time_that_passed),
        GAME_TEST(a_delayed_send_is_a_step_at_its_own_time),
        GAME_TEST(attaching_says_what_is_wrong),
        GAME_TEST(bad_options_are_refused_by_name),
        GAME_TEST(a_failed_write_ends_the_recording_and_not_the_game),
        GAME_TEST(creation_is_the_only_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
