/* A use of wile_env.brain_capacity. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <wile/wile.h>

static WILE_CHART(small, WILE_STATE("Idle"));
static WILE_CHART(large, WILE_STATE("Idle", WILE_STAY(WILE_EVERY(WILE_SECONDS(2)))));

static void *brain_in_world(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)chart;
    (void)agent;
    return env->world;
}

static void no_call_touches_a_brain_that_is_too_small(void **state)
{
    (void)state;
    wile_chart *fits = wile_chart_create(small, NULL, NULL);
    wile_chart *grown = wile_chart_create(large, NULL, NULL);
    unsigned char brain[16];
    unsigned char before[16];
    int agent = 0;
    memset(brain, 0x55, sizeof brain);
    wile_env env = {.world = brain, .find_brain = brain_in_world, .brain_capacity = 2};
    assert_int_equal(wile_start(&env, fits, &agent), WILE_OK);
    memcpy(before, brain, sizeof brain);

    assert_true(wile_migrate(&env, fits, grown, &agent, NULL) == WILE_ERROR_MISUSE);
    assert_non_null(strstr(env.error.text, "needs a brain of 10 bytes"));
    assert_true(wile_start(&env, grown, &agent) == WILE_ERROR_MISUSE);
    assert_true(wile_tick(&env, grown, &agent, WILE_MS(16)) == WILE_ERROR_MISUSE);
    assert_true(wile_tick_all(&env, grown, &agent, 1, sizeof agent, WILE_MS(16)) < 0);
    assert_memory_equal(before, brain, sizeof brain);

    env.brain_capacity = 10;
    assert_int_equal(wile_migrate(&env, fits, grown, &agent, NULL), WILE_OK);
    wile_chart_destroy(fits);
    wile_chart_destroy(grown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_call_touches_a_brain_that_is_too_small)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
