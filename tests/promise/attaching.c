/* A game that shows its enemies to `wile live --attach`, and goes on when it cannot. */
#include <wile/cmocka.h>
#include <wile/live.h>
#include <wile/wile.h>

#include <string.h>

typedef struct bat {
    WILE_BRAIN(8) brain;
} bat;

static WILE_CHART(outline, WILE_AGENT(bat, brain), WILE_STATE("Hang"));

static void a_game_runs_without_its_port(void **state)
{
    (void)state;
    wile_env env = {0};
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    bat bats[2];
    wile_live_options options = {.port = 65536, .allocator = {NULL, NULL, NULL}};
    wile_live *live = wile_live_create(&env, &options);
    assert_null(live);
    assert_non_null(strstr(env.error.text, "the port must be from 1 to 65535"));
    assert_int_equal(wile_live_name(live, "bat", chart, bats, 2, sizeof *bats), WILE_OK);
    assert_true(wile_live_frame(live, WILE_MS(16)));
    wile_live_destroy(live);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_runs_without_its_port)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
