#include "guard.h"

#include <wile/cmocka.h>

static wile_chart *chart;

static void a_loud_noise_alerts_it_for_two_seconds(void **state)
{
    (void)state;
    guard g = {.distance = 20, .hp = 10};
    wile_test t;
    wile_test_init(&t, chart, &g);

    wile_assert_ignores(&t, "Idle", "noise loudness=2");
    wile_assert_transition(&t, "Idle", "noise loudness=5", "Alert");
    wile_assert_trace(&t, "-Idle +Alert !shout");
    wile_assert_stays(&t, "Alert", WILE_SECONDS(1.9));
    wile_assert_reaches(&t, "Idle", WILE_MS(100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_loud_noise_alerts_it_for_two_seconds)};
    chart = wile_chart_create(watchman, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_chart_destroy(chart);
    return failures;
}
