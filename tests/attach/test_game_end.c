/* wile::live, through its port. */
#include "live/protocol.h"
#include "record/record_reader.h"
#include "rig.h"

#include <stdlib.h>
#include <wile/cmocka.h>

#define assert_says(r, part)                                                                       \
    do {                                                                                           \
        if (!strstr(wile__text_string(&(r)->status), part))                                        \
            fail_msg("`%s` is not in:\n%s", part, wile__text_string(&(r)->status));                \
    } while (0)

static bool is_in(rig *r, size_t index, const char *state)
{
    return wile_is_active(&r->env, r->chart, &r->sentries[index],
                          wile_find_state(r->chart, state, NULL));
}

static bool count_breaches(void *user, const wile__recorded *entry)
{
    *(int *)user += entry->kind == WILE_ENTRY_BROKEN;
    return true;
}

/* Returns how many broken properties it has. */
static int assert_recorded(const rig *r, const char *first_name)
{
    wile__recording recording = {0};
    wile_report report;
    int breaches = 0;
    wile__recording_read(&recording, "game", r->recording.bytes, r->recording.length,
                         count_breaches, &breaches, &report);
    assert_string_equal(report.text, "");
    assert_string_equal(recording.names[0], first_name);
    wile__recording_free(&recording);
    return breaches;
}

static void only_the_handshake_lets_a_caller_in(void **state)
{
    (void)state;
    static const char *const greetings[] = {"POST / HTTP/1.1\r\n\r\n" WILE_LIVE_HELLO "pause\n",
                                            "wilechart attach 2\npause\n", "pause\n"};
    rig *r = rig_create(1);
    for (int i = 0; i < 3; i++) {
        rig_call(r, greetings[i]);
        rig_play(r, 60);
        assert_true(r->hung_up);
        assert_int_equal(r->received.length, 0);
        assert_int_equal(r->frames, 60 * (i + 1));
    }
    wile__socket silent = wile__loopback_connect(r->port);
    rig_play(r, 60);
    rig_attach(r);
    assert_says(r, "in\tPatrol\t1");
    wile__loopback_close(&silent);
    rig_destroy(r);
}

static void the_census_finds_the_odd_ones_among_thousands(void **state)
{
    (void)state;
    rig *r = rig_create(3000);
    rig_attach(r);
    assert_says(r, "sentry_outline\t3000\nin\tPatrol\t3000");
    r->sentries[1234].jittery = true;
    r->sentries[2999].hp = r->sentries[2500].hp = 0;
    r->sentries[2500].immortal = true;
    r->sentries[70].distance = 5;
    rig_play(r, 350);
    assert_says(r, "flicker\tsentry\t1234\t50");
    assert_says(r, "broken\tsentry\t2500\t`whenever hp <= 0 reach Dead within 100ms` is broken");
    assert_null(strstr(r->status.bytes, "broken\tsentry\t2999"));
    assert_says(r, "in\tCalm\t2999\t");
    assert_says(r, "in\tDead\t1\t2999\t");
    assert_null(r->env.observers_);

    r->sentries[1234].jittery = false;
    wile_live_name(r->live, "sentry", r->chart, r->sentries, 1000, sizeof(sentry));
    rig_play(r, 50);
    assert_says(r, "in\tPatrol\t999\t");
    assert_says(r, "in\tChase\t1\t70\t");
    assert_null(strstr(r->status.bytes, "flicker"));
    assert_null(strstr(r->status.bytes, "broken"));
    wile_live_name(r->live, "sentry", r->chart, r->sentries, 3000, sizeof(sentry));
    rig_order(r, "pause\n");
    assert_says(r, "in\tCalm\t2999\t");
    rig_destroy(r);
}

/* Alert lasts for one frame, so a sample hardly ever sees it. */
/* clang-format off */
static WILE_CHART(jumpy_outline,
    WILE_AGENT(sentry, brain), WILE_FIELD(sentry, hp), WILE_FIELD(sentry, immortal),
    WILE_FIELD(sentry, jittery),
    WILE_WHENEVER("hp < 5", "Alert", WILE_MS(200)), WILE_NEVER("jittery && In(Idle)"),
    WILE_STATE("Idle",
        WILE_GO("Alert", WILE_WHEN("hp < 5 && !immortal")), WILE_GO("Stuck", WILE_WHEN("hp == 99")),
        WILE_GO("Wary", WILE_WHEN("jittery"))),
    WILE_STATE("Alert", WILE_GO("Wary", WILE_WHEN("true"))),
    WILE_STATE("Wary", WILE_GO("Idle", WILE_WHEN("hp >= 5 && !jittery"))),
    WILE_STATE("Stuck", WILE_NEVER("elapsed > 1s")));
/* clang-format on */

static void what_a_sample_missed_accuses_nobody(void **state)
{
    (void)state;
    rig *r = rig_create_with(jumpy_outline, 1000);
    rig_attach(r);
    for (int frame = 0; frame < 1000; frame++) {
        /* Each of the second half is Idle and jittery, but only between a frame and its tick. */
        r->sentries[frame / 2].hp = 1;
        for (int i = 500; i < 1000; i++)
            r->sentries[i].jittery = frame % 2;
        rig_play(r, 1);
        assert_null(strstr(r->status.bytes, "\nbroken"));
    }
    rig_order(
        r,
        "follow\tsentry\t7\nbreak\tproperty\twhenever hp < 5 reach Alert within 200ms\tanyone\n");
    rig_play(r, 100);
    assert_says(r, "game\t0");
    assert_says(r, "doubt\tsentry\t7\twhenever hp < 5 reach Alert within 200ms");
    assert_int_equal(assert_recorded(r, "sentry #7"), 0);
    rig_destroy(r);
}

static void a_trial_proves_what_it_hears_from_the_start(void **state)
{
    (void)state;
    rig *r = rig_create_with(jumpy_outline, 1000);
    r->sentries[900].hp = 99;
    r->sentries[333].hp = 1;
    r->sentries[333].immortal = true;
    rig_attach(r);
    rig_play(r, 350);
    assert_says(r, "broken\tsentry\t900\t`never elapsed > 1s` is broken in Stuck");
    assert_says(r, "doubt\tsentry\t333\t");
    assert_null(strstr(r->status.bytes, "broken\tsentry\t333"));
    r->sentries[333].hp = 10;
    rig_play(r, 1);
    r->sentries[333].hp = 1;
    rig_play(r, 50);
    assert_says(r, "broken\tsentry\t333\t`whenever hp < 5 reach Alert within 200ms` is broken");
    assert_null(strstr(r->status.bytes, "doubt"));
    assert_null(r->env.observers_);
    rig_destroy(r);
}

static void a_stay_between_two_samples_is_not_counted(void **state)
{
    (void)state;
    rig *r = rig_create(3000);
    rig_attach(r);
    for (int frame = 0; frame < 500; frame++) {
        /* Each goes to Chase and back, once in two seconds. */
        for (int i = 0; i < 3000; i++)
            r->sentries[i].jittery = (frame + i) % 100 < 2;
        rig_play(r, 1);
        const char *line = strstr(r->status.bytes, "in\tPatrol\t");
        assert_non_null(line);
        char *rest = NULL;
        assert_true(strtol(line + strlen("in\tPatrol\t"), &rest, 10) > 2000);
        if (*rest == '\t')
            assert_true(strtol(strchr(rest + 1, '\t'), NULL, 10) <= 2000);
    }
    rig_destroy(r);
}

static void a_breakpoint_can_wait_for_any_agent(void **state)
{
    (void)state;
    rig *r = rig_create(500);
    rig_attach(r);
    rig_order(r, "break\tstate\tChase\tanyone\nbreak\tstate\tFlee\tfollowed\n");
    int before = r->frames;
    r->sentries[321].distance = 0;
    rig_play(r, 10);
    assert_int_equal(r->frames, before + 1);
    assert_says(r, "hit\tsentry\t321\t1");
    rig_order(r, "follow\tsentry\t321\nleave\tsentry\t321\n");
    assert_says(r, "sentry #321 hit the breakpoint on the state Chase, by Patrol -> Chase");

    rig_order(r, "break\tproperty\twhenever hp <= 0 reach Dead within 100ms\tanyone\nresume\n");
    rig_play(r, 10);
    assert_true(is_in(r, 321, "Flee"));
    before = r->frames;
    r->sentries[77].hp = 0;
    r->sentries[77].immortal = true;
    rig_play(r, 20);
    assert_int_equal(r->frames, before + 6);
    assert_says(r, "sentry #77 hit the breakpoint on the property");

    rig_order(
        r, "unbreak\tstate\tChase\nunbreak\tproperty\twhenever hp <= 0 reach Dead within 100ms\n");
    assert_null(r->env.observers_);
    rig_destroy(r);
}

static void fail_on_error(const wile_env *env, const void *agent)
{
    (void)agent;
    fail_msg("the game heard: %s", env->error.text);
}

static void orders_steer_an_agent(void **state)
{
    (void)state;
    rig *r = rig_create(3);
    r->env.on_error = fail_on_error;
    rig_attach(r);
    rig_order(r, "pause\nset\tsentry\t1\thp\thp * 2 + 1\nsend\tsentry\t1\thit\tdamage\t7\n");
    assert_int_equal(r->sentries[1].hp, 21);
    rig_order(r, "force\tsentry\t1\tFlee\n");
    assert_says(r, "said\t0\tforced Flee");
    assert_true(is_in(r, 1, "Flee") && is_in(r, 1, "Angry") && is_in(r, 0, "Patrol"));
    assert_int_equal(r->sentries[1].exits, 1);
    int anger = wile_find_variable(r->chart, "anger");
    assert_true(wile_variable_get(&r->env, r->chart, &r->sentries[1], anger) == 7);

    static const char *const refused[][2] = {
        {"send\tsentry\t1\tgrab\n", "1\tonly the game can send grab"},
        {"send\tsentry\t1\thit\tsize\t1\n", "1\thit takes no value named size"},
        {"set\tsentry\t3\thp\t1\n", "1\tthe game has no agent sentry #3"},
        {"set\tsentry\t1\tmana\t1\n", "1\tthe chart has no value named mana"},
        {"set\tsentry\t1\thp\tmana\n", "1\terror: cannot work out `mana`"},
        {"force\tsentry\t1\tFlea\n", "did you mean"},
        {"set\tsentry\n", "1\tthe game does not understand"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        rig_order(r, refused[i][0]);
        assert_says(r, refused[i][1]);
    }
    rig_destroy(r);
}

static void a_breakpoint_pauses_even_after_a_reload(void **state)
{
    (void)state;
    rig *r = rig_create(2);
    rig_attach(r);
    rig_order(r, "follow\tsentry\t1\nbreak\ttransition\tPatrol -> Chase\n"
                 "break\tproperty\twhenever hp <= 0 reach Dead within 100ms\n");
    wile_chart *edited = wile_chart_create(sentry_outline, NULL, NULL);
    for (int i = 0; i < 2; i++)
        assert_int_equal(wile_migrate(&r->env, r->chart, edited, &r->sentries[i], NULL), WILE_OK);
    wile_chart_destroy(r->chart);
    r->chart = edited;
    wile_live_name(r->live, "sentry", edited, r->sentries, 2, sizeof(sentry));

    int before = r->frames;
    r->sentries[1].distance = 5;
    rig_play(r, 10);
    assert_int_equal(r->frames, before + 1);
    assert_says(r, "sentry #1 hit the breakpoint on the transition Patrol -> Chase");
    rig_order(r, "step\n");
    rig_play(r, 10);
    assert_int_equal(r->frames, before + 2);

    r->sentries[1].hp = 0;
    r->sentries[1].immortal = true;
    rig_order(r, "resume\n");
    rig_play(r, 20);
    assert_int_equal(r->frames, before + 2 + 6);
    assert_int_equal(assert_recorded(r, "sentry #1"), 1);

    wile__loopback_close(&r->peer);
    rig_play(r, 10);
    assert_true(r->frames > before + 8);
    assert_null(r->env.observers_);
    rig_destroy(r);
}

static void a_stalled_reader_loses_steps_and_is_told(void **state)
{
    (void)state;
    rig *r = rig_create(1);
    rig_attach(r);
    rig_order(r, "follow\tsentry\t0\n");
    /* Enough for the outbox and for the buffers of both sockets. */
    for (int i = 0; i < 250000; i++) {
        r->sentries->distance = 20.1F + (float)(i % 7);
        r->sentries->jittery = true;
        rig_frame(r);
    }
    rig_play(r, 300);
    assert_says(r, "\t1\t20\nsaid");
    assert_recorded(r, "sentry");
    assert_int_equal(r->env.error.status, WILE_OK);
    rig_destroy(r);
}

static void a_recording_can_start_afresh_while_it_grows(void **state)
{
    (void)state;
    rig *r = rig_create(1);
    r->sentries->jittery = true;
    rig_attach(r);
    rig_order(r, "follow\tsentry\t0\n");
    rig_play(r, 1000);
    size_t before = r->recording.length;
    rig_order(r, "restart\n");
    rig_play(r, 20);
    assert_true(r->recording.length < before / 4);
    assert_recorded(r, "sentry");
    rig_destroy(r);
}

static void a_followed_agent_may_move_or_go(void **state)
{
    (void)state;
    rig *r = rig_create(2);
    rig_attach(r);
    rig_order(r, "follow\tsentry\t0\nfollow\tsentry\t1\n");
    sentry *moved = malloc(sizeof *moved);
    assert_non_null(moved);
    *moved = r->sentries[0];
    free(r->sentries);
    r->sentries = moved;
    r->count = 1;
    wile_live_name(r->live, "sentry", r->chart, moved, 1, 0);
    rig_play(r, 50);
    assert_says(r, "follow\tsentry\t0\tsentry\ncrowd");
    wile_live_name(r->live, "sentry", NULL, NULL, 0, 0);
    rig_play(r, 50);
    assert_null(strstr(r->status.bytes, "sentry"));
    assert_null(r->env.observers_);
    rig_destroy(r);
}

static void a_port_in_use_and_bad_names_are_errors(void **state)
{
    (void)state;
    rig *r = rig_create(2);
    assert_null(wile_live_create(&r->env, &(wile_live_options){.port = r->port}));
    assert_non_null(strstr(r->env.error.text, "cannot listen on 127.0.0.1:"));
    assert_int_equal(wile_live_name(r->live, "", r->chart, r->sentries, 1, 0), WILE_ERROR_MISUSE);
    assert_int_equal(wile_live_name(r->live, "a", r->chart, r->sentries, sizeof(sentry), 2),
                     WILE_ERROR_MISUSE);
    for (int i = 1; i <= 256; i++) {
        char name[] = {(char)('a' + i / 26), (char)('a' + i % 26), '\0'};
        assert_int_equal(wile_live_name(r->live, name, r->chart, r->sentries, 1, 0),
                         i < 256 ? WILE_OK : WILE_ERROR_MISUSE);
    }
    rig_destroy(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_handshake_lets_a_caller_in),
        cmocka_unit_test(the_census_finds_the_odd_ones_among_thousands),
        cmocka_unit_test(what_a_sample_missed_accuses_nobody),
        cmocka_unit_test(a_trial_proves_what_it_hears_from_the_start),
        cmocka_unit_test(a_stay_between_two_samples_is_not_counted),
        cmocka_unit_test(a_breakpoint_can_wait_for_any_agent),
        cmocka_unit_test(orders_steer_an_agent),
        cmocka_unit_test(a_breakpoint_pauses_even_after_a_reload),
        cmocka_unit_test(a_stalled_reader_loses_steps_and_is_told),
        cmocka_unit_test(a_recording_can_start_afresh_while_it_grows),
        cmocka_unit_test(a_followed_agent_may_move_or_go),
        cmocka_unit_test(a_port_in_use_and_bad_names_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
