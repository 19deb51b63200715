/* Links wile::testing and cmocka. */
#include "guard.h"

#include <wile/cmocka.h>

static void a_noise_starts_a_search(void **state)
{
    (void)state;
    static wile_test test;
    static guard one;
    wile_chart *chart = wile_chart_create(guard_chart, NULL, NULL);
    wile_test_init(&test, chart, &one);
    wile_assert_transition(&test, "Watch", "noise", "-Watch +Alert !shout +Search");
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_noise_starts_a_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
