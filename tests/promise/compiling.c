/* Compiled charts: one that is whole, and code for one that is made at run time. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "loose.h"
#include "whole.h"

#include <cmocka.h>

static void a_whole_chart_takes_direct_calls_and_the_usual_ones(void **state)
{
    wile_env env = {0};
    ringer one = {0};
    (void)state;
    assert_int_equal(wile_start(&env, &whole_compiled, &one), WILE_OK);
    assert_int_equal(whole_send(&env, &one, EV_BELL, NULL, 0), WILE_OK);
    assert_int_equal(whole_tick(&env, &one, WILE_MS(10)), WILE_OK);
    assert_int_equal(wile_tick(&env, &whole_compiled, &one, WILE_MS(10)), WILE_OK);
    assert_int_equal(wile_tick_all(&env, &whole_compiled, &one, 1, sizeof one, WILE_MS(10)),
                     WILE_OK);
    assert_int_equal(one.peals, 4);
    assert_string_equal(wile_active_name(&env, &whole_compiled, &one), "Still");
    assert_int_equal(wile_send(&env, &whole_compiled, &one, EV_BELL, NULL, 0), WILE_DROPPED);
}

static void code_serves_only_the_chart_that_it_was_written_for(void **state)
{
    static WILE_CHART(edited, WILE_USE(ringer_chart), WILE_STATE("Cracked"));
    const wile_code *code = &loose_code;
    wile_env env = {0};
    ringer one = {0};
    wile_chart *chart = wile_chart_create(ringer_chart, NULL, NULL);
    wile_chart *other = wile_chart_create(edited, NULL, NULL);
    (void)state;
    assert_int_equal(wile_chart_use_code(chart, code, NULL), WILE_OK);
    assert_int_equal(wile_chart_use_code(other, code, &env.error), WILE_ERROR_INVALID);
    assert_non_null(strstr(env.error.text, "stale"));
    assert_int_equal(wile_chart_use_code(NULL, code, NULL), WILE_ERROR_MISUSE);
    wile_start(&env, chart, &one);
    wile_send(&env, chart, &one, EV_BELL, NULL, 0);
    wile_tick(&env, chart, &one, WILE_MS(10));
    assert_int_equal(one.peals, 2);
    wile_chart_destroy(other);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_chart_takes_direct_calls_and_the_usual_ones),
        cmocka_unit_test(code_serves_only_the_chart_that_it_was_written_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
