/* Watches: observers that say whom and what they follow. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <wile/wile.h>

enum { COUNT = 600, FRAMES = 40, EV_ALARM = 0 };

typedef struct sentry {
    int noise, steps;
    WILE_BRAIN(32) brain;
} sentry;

static void walk(const wile_call *call)
{
    ((sentry *)call->agent)->steps++;
}

static WILE_CHART(sentries,
    WILE_AGENT(sentry, brain), WILE_EXACT_TIME, WILE_FIELD(sentry, noise), WILE_EVENT(EV_ALARM, "alarm"),
    WILE_PARALLEL("Awake",
        WILE_STATE("Legs",
            WILE_STATE("Walk", WILE_UPDATE(walk), WILE_GO("Rest", WILE_AFTER(WILE_MS(70)))),
            WILE_STATE("Rest", WILE_GO("Walk", WILE_AFTER(WILE_MS(45))), WILE_GO("Walk", WILE_ON(EV_ALARM)))),
        WILE_STATE("Ears",
            WILE_STATE("Dull", WILE_GO("Sharp", WILE_WHEN("noise > 7"))),
            WILE_STATE("Sharp", WILE_GO("Dull", WILE_WHEN("noise < 2"))))));

static sentry crowd[COUNT];

/* A digest for each agent of the notices about it, in order. */
typedef struct hearing {
    uint32_t all[COUNT], moves[COUNT];
    long notices;
} hearing;

static void hear(void *user, const wile_notice *notice)
{
    hearing *heard = user;
    ptrdiff_t who = (const sentry *)notice->call->agent - crowd;
    uint32_t word = 1 + (uint32_t)notice->kind + 64 * (uint32_t)notice->index +
                    4096 * (uint32_t)notice->call->event;
    heard->notices++;
    heard->all[who] = heard->all[who] * 31 + word;
    if (notice->kind == WILE_NOTICE_EXIT || notice->kind == WILE_NOTICE_TRANSITION ||
        notice->kind == WILE_NOTICE_ENTER)
        heard->moves[who] = heard->moves[who] * 31 + word;
}

/* Returns the steps that the crowd has walked. */
static long play(wile_observer *observer)
{
    wile_env env = {0};
    wile_chart *chart = wile_chart_create(sentries, NULL, NULL);
    long steps = 0;
    void *backwards[COUNT];
    for (int i = 0; i < COUNT; i++)
        backwards[i] = &crowd[COUNT - 1 - i];
    wile_observer_add(&env, observer);
    memset(crowd, 0, sizeof crowd);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(wile_start(&env, chart, &crowd[i]), WILE_OK);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < COUNT; i++) {
            crowd[i].noise = (i + frame) % 10;
            if ((i + frame) % 13 == 0)
                assert_true(wile_send(&env, chart, &crowd[i], EV_ALARM, NULL, 0) >= 0);
            if ((i + frame) % 17 == 0)
                assert_int_equal(wile_tick(&env, chart, &crowd[i], WILE_MS(30)), WILE_OK);
        }
        assert_int_equal(frame % 2
                             ? wile_tick_list(&env, chart, backwards, COUNT, WILE_MS(16))
                             : wile_tick_all(&env, chart, crowd, COUNT, sizeof *crowd, WILE_MS(16)),
                         WILE_OK);
    }
    for (int i = 0; i < COUNT; i++)
        steps += crowd[i].steps;
    wile_observer_remove(&env, observer);
    wile_chart_destroy(chart);
    return steps;
}

static void a_watch_hears_all_about_its_agents_and_nothing_else(void **state)
{
    static hearing everything, heard;
    wile_observer plain = {.notify = hear, .user = &everything};
    static sentry stranger;
    const void *agents[] = {&crowd[272], NULL,        &crowd[COUNT - 1], &stranger,
                            &crowd[0],   &crowd[271], &crowd[9].steps};
    wile_watch watch = {.notify = hear, .user = &heard, .agents = agents, .agent_count = 7};
    (void)state;
    assert_int_equal(play(wile_watch_observer(&watch)), play(&plain));
    for (int i = 0; i < COUNT; i++) {
        bool is_followed = i == 0 || i == 271 || i == 272 || i == COUNT - 1;
        assert_int_equal(heard.all[i], is_followed ? everything.all[i] : 0);
    }
    assert_true(heard.notices > FRAMES);
}

static void a_watch_for_moves_hears_every_one_in_a_crowd(void **state)
{
    static hearing everything, heard;
    wile_observer plain = {.notify = hear, .user = &everything};
    wile_watch watch = {.notify = hear, .user = &heard, .only_moves = true};
    (void)state;
    assert_int_equal(play(wile_watch_observer(&watch)), play(&plain));
    assert_memory_equal(heard.all, everything.moves, sizeof heard.all);
    assert_true(heard.notices > COUNT && heard.notices < everything.notices);
}

static void a_watch_needs_a_function(void **state)
{
    wile_watch watch = {.only_moves = true};
    (void)state;
    assert_null(wile_watch_observer(&watch));
    assert_null(wile_watch_observer(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_watch_hears_all_about_its_agents_and_nothing_else),
        cmocka_unit_test(a_watch_for_moves_hears_every_one_in_a_crowd),
        cmocka_unit_test(a_watch_needs_a_function)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
