#include "support.h"

#include "host/file.h"

#include <string.h>

typedef struct soldier {
    int hp;
    WILE_BRAIN(32) brain;
} soldier;

enum { EV_NOISE };
enum { DIE, ROUSE, CALM };

static wile_chart *sentry_with(const char *guard)
{
    WILE_CHART(sentry, WILE_AGENT(soldier, brain), WILE_FIELD(soldier, hp), WILE_EVENT(EV_NOISE, "noise"),
        WILE_STATE("On duty", WILE_GO("Dead", WILE_WHEN("hp <= 0")),
            WILE_STATE("Idle", WILE_GO("Alert", WILE_ON(EV_NOISE), WILE_WHEN(guard), WILE_PRIORITY(2))),
            WILE_STATE("Alert", WILE_GO("Idle", WILE_AFTER(WILE_MS(1500))))),
        WILE_FINAL("Dead"));
    return make_chart(sentry);
}

static struct {
    wile_chart *chart;
    wile_coverage *coverage;
    ledger book;
    wile__text golden;
    wile_report report;
} t;

static int set_up(void **state)
{
    (void)state;
    memset(&t, 0, sizeof t);
    wile_allocator allocator = ledger_allocator(&t.book);
    t.chart = sentry_with("hp > 5");
    t.coverage = wile_coverage_create(t.chart, &allocator);
    return wile__file_read(TESTS_DIR "/golden/sentry.wilecov", 4096, &t.golden, NULL);
}

static int tear_down(void **state)
{
    (void)state;
    wile_coverage_destroy(t.coverage);
    wile_chart_destroy(t.chart);
    wile__text_free(&t.golden);
    return t.book.live;
}

static void play(const wile_chart *chart)
{
    wile_env env = {0};
    soldier agent = {.hp = 10};
    wile_observer_add(&env, wile_coverage_observer(t.coverage));
    assert_int_equal(wile_start(&env, chart, &agent), WILE_OK);
    assert_int_equal(wile_send(&env, chart, &agent, EV_NOISE, NULL, 0), WILE_OK);
    assert_int_equal(wile_tick(&env, chart, &agent, WILE_SECONDS(2)), WILE_OK);
}

static wile_status merge(wile_coverage *coverage, const char *text)
{
    return wile_coverage_merge(coverage, "runs", text, strlen(text), &t.report);
}

static void a_run_writes_the_golden_file_and_allocates_nothing(void **state)
{
    (void)state;
    char buffer[1024];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    int requests = t.book.requests;
    play(t.chart);
    assert_int_equal(wile_coverage_write(t.coverage, wile__text_write, &text), WILE_OK);
    assert_string_equal(buffer, t.golden.bytes);
    assert_int_equal(merge(t.coverage, buffer), WILE_OK);
    assert_int_equal(t.book.requests, requests);
    text = wile__text_fixed(buffer, 40);
    assert_int_equal(wile_coverage_write(t.coverage, wile__text_write, &text), WILE_ERROR_IO);
}

static void joined_files_add_up_and_other_charts_are_passed_over(void **state)
{
    (void)state;
    static const char other[] = "wile-coverage 1 \"boss\"\r\n9 state /Dead\r\nend\r\n";
    wile__text joined = {0};
    wile__text_printf(&joined, "%s%s%s", t.golden.bytes, other, t.golden.bytes);
    assert_int_equal(merge(t.coverage, joined.bytes), WILE_OK);
    assert_int_equal(merge(t.coverage, other), WILE_DROPPED);
    assert_int_equal(wile_coverage_entered(t.coverage, wile_find_state(t.chart, "Idle", NULL)), 4);
    assert_int_equal(wile_coverage_entered(t.coverage, wile_find_state(t.chart, "Dead", NULL)), 0);
    assert_int_equal(wile_coverage_fired(t.coverage, ROUSE), 2);
    assert_int_equal(wile_coverage_fired(t.coverage, DIE), 0);
    assert_int_equal(wile_coverage_fired(t.coverage, -1) + wile_coverage_entered(t.coverage, 99),
                     0);
    wile__text_free(&joined);
}

static void an_edited_transition_starts_from_zero_and_a_respaced_one_does_not(void **state)
{
    (void)state;
    for (int edited = 0; edited < 2; edited++) {
        wile_chart *chart = sentry_with(edited ? "hp > 6" : "hp>5");
        wile_coverage *coverage = wile_coverage_create(chart, NULL);
        assert_int_equal(merge(coverage, t.golden.bytes), edited ? WILE_ADAPTED : WILE_OK);
        assert_int_equal(wile_coverage_fired(coverage, ROUSE), !edited);
        assert_int_equal(wile_coverage_fired(coverage, CALM), 1);
        play(chart);
        wile_coverage_destroy(coverage);
        wile_chart_destroy(chart);
    }
    assert_contains(
        t.report.text,
        "runs:5: warning: left out, as the chart has changed: transition /On%20duty/Idle");
    assert_int_equal(wile_coverage_fired(t.coverage, CALM), 0);
}

static void a_cut_damaged_or_newer_file_adds_nothing(void **state)
{
    (void)state;
    for (size_t size = 0; size + 1 < t.golden.length; size++)
        assert_int_equal(wile_coverage_merge(t.coverage, "runs", t.golden.bytes, size, NULL),
                         WILE_ERROR_INVALID);
    assert_int_equal(
        merge(t.coverage, "wile-coverage 1 \"sentry\"\n99999999999999999999 state /Dead\nend\n"),
        WILE_ERROR_INVALID);
    assert_contains(t.report.text, "runs:2: error: expected a count");
    assert_int_equal(merge(t.coverage, "wile-coverage 2 \"sentry\"\nend\n"), WILE_ERROR_INVALID);
    assert_contains(t.report.text, "newer version");
    assert_int_equal(wile_coverage_entered(t.coverage, 1), 0);
}

static void counts_stop_at_the_largest_number(void **state)
{
    (void)state;
    assert_int_equal(
        merge(t.coverage, "wile-coverage 1 \"\"\n18446744073709551615 state /On%20duty\nend"),
        WILE_OK);
    assert_int_equal(merge(t.coverage, t.golden.bytes), WILE_OK);
    play(t.chart);
    assert_true(wile_coverage_entered(t.coverage, 1) == UINT64_MAX);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    for (int refuse = 1; refuse <= t.book.requests; refuse++) {
        ledger book = {.refuse = refuse};
        wile_allocator allocator = ledger_allocator(&book);
        assert_null(wile_coverage_create(t.chart, &allocator));
        assert_int_equal(book.live, 0);
    }
}

static wile_chart *errand_with(const char *patience)
{
    WILE_CHART(errand, WILE_AGENT(soldier, brain), WILE_CONSTANT("PATIENCE", patience),
        WILE_SEQUENCE("Job", WILE_GO("Rest", WILE_ON_OUTCOME("Failed")),
            WILE_STATE("Go", WILE_ON_ENTER(WILE_FINISH)), WILE_STATE("Ask", WILE_ON_ENTER(WILE_FINISH_AS("Failed")))),
        WILE_STATE("Rest", WILE_GO("Job", WILE_AFTER("PATIENCE"), WILE_RESUME)));
    return make_chart(errand);
}

static void keys_name_outcomes_and_constants_so_that_tuning_keeps_the_counts(void **state)
{
    (void)state;
    char buffer[1024];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile_chart *charts[] = {errand_with("1s"), errand_with("2s")};
    wile_coverage *before = wile_coverage_create(charts[0], NULL);
    wile_coverage *after = wile_coverage_create(charts[1], NULL);
    wile_env env = {0};
    soldier agent = {0};
    wile_observer_add(&env, wile_coverage_observer(before));
    wile_start(&env, charts[0], &agent);
    wile_tick(&env, charts[0], &agent, WILE_SECONDS(1));
    assert_int_equal(wile_coverage_write(before, wile__text_write, &text), WILE_OK);
    assert_non_null(strstr(buffer, "transition /Job -> /Rest done /Job as Failed\n"));
    assert_non_null(strstr(buffer, "transition /Job/Go -> /Job/Ask done /Job/Go implied\n"));
    assert_non_null(strstr(buffer, " resume polled after PATIENCE\n"));
    assert_int_equal(merge(after, buffer), WILE_OK);
    wile_coverage_destroy(before);
    wile_coverage_destroy(after);
    wile_chart_destroy(charts[0]);
    wile_chart_destroy(charts[1]);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_run_writes_the_golden_file_and_allocates_nothing),
        TEST(joined_files_add_up_and_other_charts_are_passed_over),
        TEST(an_edited_transition_starts_from_zero_and_a_respaced_one_does_not),
        TEST(a_cut_damaged_or_newer_file_adds_nothing),
        TEST(keys_name_outcomes_and_constants_so_that_tuning_keeps_the_counts),
        TEST(counts_stop_at_the_largest_number),
        TEST(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
