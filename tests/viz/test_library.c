#include "base/text.h"
#include "ledger.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/viz.h>
#include <wile/wile.h>

#include <cmocka.h>

typedef struct guard {
    WILE_BRAIN(32) brain;
} guard;

enum { EV_NOISE, EV_CALM };

static WILE_CHART(sentry,
    WILE_AGENT(guard, brain), WILE_EVENT(EV_NOISE, "noise"), WILE_EVENT(EV_CALM, "calm"),
    WILE_STATE("Idle", WILE_GO("Alert", WILE_ON(EV_NOISE))),
    WILE_STATE("Alert", WILE_GO("Idle", WILE_ON(EV_CALM)), WILE_STAY(WILE_ON(EV_NOISE)),
        WILE_STATE("Look", WILE_GO("Search", WILE_AFTER(WILE_MS(500)))),
        WILE_STATE("Search")));

static WILE_CHART(older,
    WILE_EVENT(EV_NOISE, "noise"),
    WILE_STATE("Idle", WILE_GO("Look", WILE_ON(EV_NOISE))),
    WILE_STATE("Look", WILE_GO("Gone", WILE_AFTER(WILE_MS(900)))),
    WILE_FINAL("Gone"));

static int make_chart(void **state)
{
    *state = wile_chart_create(sentry, NULL, NULL);
    return *state ? 0 : 1;
}

static int destroy_chart(void **state)
{
    wile_chart_destroy(*state);
    return 0;
}

static void assert_draws(const wile_chart *chart, wile_viz_options options, const char *expected)
{
    wile__text out = {0};
    assert_int_equal(wile_viz_write(chart, &options, wile__text_write, &out, NULL), WILE_OK);
    if (!strstr(out.bytes, expected))
        fail_msg("%s\nlacks: %s", out.bytes, expected);
    wile__text_free(&out);
}

static void a_running_game_saves_an_agents_picture(void **state)
{
    const wile_chart *chart = *state;
    wile_env env = {0};
    guard agent;
    wile_start(&env, chart, &agent);
    wile_send(&env, chart, &agent, EV_NOISE, NULL, 0);
    wile_report report;

    int leaves[8];
    int count = wile_active_leaves(&env, chart, &agent, leaves, 8);
    wile_viz_options options = {.active = {leaves, count}};
    wile_status status = wile_viz_save(chart, &options, "guard.svg", &report);

    assert_int_equal(status, WILE_OK);
    assert_int_equal(remove("guard.svg"), 0);
    options.plain = true;
    assert_draws(chart, options, "\"Look\" [penwidth=2");
    assert_draws(chart, options, "\"Search\"\n");
}

static void marks_show_with_their_notes_even_when_folded(void **state)
{
    const wile_viz_mark states[5] = {[4] = {WILE_VIZ_MISSED, NULL}};
    const wile_viz_mark transitions[4] = {
        {WILE_VIZ_COVERED, "3 times"}, [2] = {WILE_VIZ_MISSED, "never"}};
    wile_viz_options options = {
        .plain = true, .state_marks = states, .transition_marks = transitions};
    assert_draws(*state, options, "label=\"noise (3 times)\"");
    assert_draws(*state, options, "\\n× noise (never)");
    options.depth = 1;
    assert_draws(*state, options, "× Alert (2 folded)");
}

static void bytes_that_xml_cannot_hold_are_replaced(void **state)
{
    const wile_viz_mark marks[5] = {
        [1] = {WILE_VIZ_COVERED, "a\x01\xFF<"}, [4] = {WILE_VIZ_COVERED, " "}};
    assert_draws(*state, (wile_viz_options){.format = WILE_VIZ_SVG, .state_marks = marks},
                 ">a\xEF\xBF\xBD\xEF\xBF\xBD&lt;<");
}

static bool refuse(void *calls, const void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    ++*(int *)calls;
    return false;
}

static void misuse_is_an_error_and_writes_nothing(void **state)
{
    const int nowhere = 99;
    const wile_viz_mark marks[5] = {{(wile_viz_style)42, NULL}};
    const wile_viz_options wrong[] = {{.format = (wile_viz_format)42},
                                      {.focus = "Nope"},
                                      {.depth = -2},
                                      {.aspect = -1},
                                      {.active = {&nowhere, 1}},
                                      {.active = {NULL, 1}},
                                      {.state_marks = marks},
                                      {.plain = true, .format = WILE_VIZ_PNG}};
    int calls = 0;
    wile_report report;
    for (size_t i = 0; i < WILE_COUNT(wrong); i++) {
        assert_int_equal(wile_viz_write(*state, &wrong[i], refuse, &calls, &report),
                         WILE_ERROR_MISUSE);
        assert_int_equal(report.status, WILE_ERROR_MISUSE);
    }
    assert_int_equal(wile_viz_write(NULL, NULL, refuse, &calls, NULL), WILE_ERROR_MISUSE);
    assert_int_equal(wile_viz_save(*state, NULL, "guard.gif", NULL), WILE_ERROR_MISUSE);
    assert_int_equal(wile_viz_diff(*state, NULL, NULL, refuse, &calls, NULL), WILE_ERROR_MISUSE);
    assert_int_equal(calls, 0);
    assert_int_equal(wile_viz_write(*state, NULL, refuse, &calls, NULL), WILE_ERROR_IO);
}

/* Fails each allocation in turn. A format of -1 asks for the differences as text. */
static void starve(const wile_chart *chart, wile_viz_options options, int format)
{
    options.format = format < 0 ? WILE_VIZ_DOT : (wile_viz_format)format;
    for (int allowed = 0;; allowed++) {
        ledger memory = {.refuse = allowed + 1};
        options.allocator = ledger_allocator(&memory);
        wile__text out = {0};
        int result = format < 0 ? wile_viz_diff(options.before, chart, &options, wile__text_write,
                                                &out, NULL)
                                : wile_viz_write(chart, &options, wile__text_write, &out, NULL);
        size_t written = out.length;
        wile__text_free(&out);
        assert_int_equal(memory.live, 0);
        if (!ledger_has_refused(&memory)) {
            assert_true(result >= 0 && written > 0 && allowed > 0);
            return;
        }
        assert_int_equal(result, WILE_ERROR_MEMORY);
        assert_int_equal(written, 0);
    }
}

static void every_allocation_may_fail(void **state)
{
    wile_chart *before = wile_chart_create(older, NULL, NULL);
    const int formats[] = {-1, WILE_VIZ_DOT, WILE_VIZ_SVG, WILE_VIZ_MERMAID, WILE_VIZ_PLANTUML};
    for (size_t i = 0; i < WILE_COUNT(formats); i++)
        starve(*state, (wile_viz_options){.before = before, .legend = true}, formats[i]);
    starve(*state, (wile_viz_options){.plain = true, .depth = 1}, WILE_VIZ_DOT);
    wile_chart_destroy(before);
}

typedef struct artist {
    pthread_t thread;
    const wile_chart *chart;
    wile__text out;
} artist;

static void *draw_thrice(void *user)
{
    artist *self = user;
    for (int i = 0; i < 3; i++)
        wile_viz_write(self->chart, &(wile_viz_options){.format = WILE_VIZ_SVG}, wile__text_write,
                       &self->out, NULL);
    return NULL;
}

static void threads_draw_the_same_bytes_at_once(void **state)
{
    artist artists[4] = {0};
    for (size_t i = 0; i < WILE_COUNT(artists); i++) {
        artists[i].chart = *state;
        assert_int_equal(pthread_create(&artists[i].thread, NULL, draw_thrice, &artists[i]), 0);
    }
    for (size_t i = 0; i < WILE_COUNT(artists); i++)
        pthread_join(artists[i].thread, NULL);
    assert_true(artists[0].out.length > 0);
    for (size_t i = WILE_COUNT(artists); i-- > 0;) {
        assert_string_equal(artists[i].out.bytes, artists[0].out.bytes);
        wile__text_free(&artists[i].out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_game_saves_an_agents_picture),
        cmocka_unit_test(marks_show_with_their_notes_even_when_folded),
        cmocka_unit_test(bytes_that_xml_cannot_hold_are_replaced),
        cmocka_unit_test(misuse_is_an_error_and_writes_nothing),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(threads_draw_the_same_bytes_at_once),
    };
    return cmocka_run_group_tests(tests, make_chart, destroy_chart);
}
