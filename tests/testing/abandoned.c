/* The test kit after a callback has jumped out of a step. */
#include <setjmp.h>
#include <string.h>
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct bat {
    WILE_BRAIN(8) brain;
} bat;

enum { EV_GO };

static jmp_buf escape;

static void jump_out(const wile_call *call)
{
    (void)call;
    longjmp(escape, 1);
}

static WILE_CHART(outline,
    WILE_AGENT(bat, brain), WILE_EVENT(EV_GO, "go"),
    WILE_STATE("Hang", WILE_GO("Fly", WILE_ON(EV_GO), WILE_DO(jump_out))),
    WILE_STATE("Fly", WILE_GO("Land", WILE_ON(EV_GO))),
    WILE_STATE("Land"));

static void go_on_after_a_jump(bool through_the_kit)
{
    static wile_test test;
    static bat agent;
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    wile_test_init(&test, chart, &agent);
    assert_true(wile_test_start(&test));
    if (!setjmp(escape))
        wile_test_when(&test, "go");
    wile_recover(&test.env, NULL);
    if (through_the_kit)
        assert_true(wile_test_when(&test, "go"));
    else
        wile_send(&test.env, chart, &agent, EV_GO, NULL, 0);
    assert_true(wile_test_trace(&test, "-Fly +Land"));
    assert_false(wile_test_active(&test, "Hang"));
    assert_non_null(strstr(wile_test_message(&test), "-Hang !jump_out (abandoned)"));
    assert_non_null(strstr(wile_test_message(&test), "-Fly +Land"));
    wile_chart_destroy(chart);
}

static void an_abandoned_step_is_logged_as_such_and_the_next_has_its_own_trace(void **state)
{
    (void)state;
    go_on_after_a_jump(true);
    go_on_after_a_jump(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_abandoned_step_is_logged_as_such_and_the_next_has_its_own_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
