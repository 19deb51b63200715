#include "zombie.h"

#include <wile/cmocka.h>

static void these_rows_fire_every_transition(void **state)
{
    static const wile_case rows[] = {
        WILE_CASE("Shamble distance=39 hunger=4", "tick", "Hunt"),
        WILE_CASE("Shamble distance=39 hunger=3", "tick", NULL),
        WILE_CASE("Hunt distance=46", "tick", "Shamble"),
        WILE_CASE("Hunt distance=1", "tick", "Feed"),
        WILE_CASE("Feed hunger=0", "tick", "Sleep"),
        WILE_CASE("Sleep", "tick 1s", "Shamble"),
    };
    wile_coverage *coverage = wile_coverage_create(*state, NULL);
    zombie z = {0};
    wile_test t;
    wile_test_init(&t, *state, &z);
    wile_test_mute(&t, true);
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    wile_assert_cases(&t, rows);
    wile_assert_covered(&t, coverage);
    wile_coverage_destroy(coverage);
}

static void the_chart_is_clean(void **state)
{
    wile_report report;
    wile_check(*state, NULL, &report);
    assert_string_equal(report.text, "");
}

int main(void)
{
    wile_chart *chart = wile_chart_create(horde, NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(these_rows_fire_every_transition, chart),
        cmocka_unit_test_prestate(the_chart_is_clean, chart)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_chart_destroy(chart);
    return failures;
}
