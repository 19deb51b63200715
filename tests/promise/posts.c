/* A program that posts, recovers from a longjmp, and lives through a hitch. */
#include <setjmp.h>
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct sentry {
    WILE_BRAIN(128) brain;
} sentry;

enum { EV_ALERT, EV_BEAT, EV_FAIL };

static sentry sentries[2];
static jmp_buf escape;

static void warn_the_other(const wile_call *call)
{
    wile_post(call->env, call->chart, &sentries[1], EV_ALERT, NULL, 0);
}

static void jump_out(const wile_call *call)
{
    (void)call;
    longjmp(escape, 1);
}

static WILE_CHART(outline,
    WILE_AGENT(sentry, brain),
    WILE_EVENT(EV_ALERT, "alert"), WILE_EVENT(EV_BEAT, "beat"), WILE_EVENT(EV_FAIL, "fail"),
    WILE_STATE("Calm", WILE_GO("Alarm", WILE_ON(EV_ALERT), WILE_DO(warn_the_other))),
    WILE_STATE("Alarm",
        WILE_ON_ENTER(WILE_SEND(EV_BEAT, WILE_MS(1))),
        WILE_GO("Alarm", WILE_ON(EV_BEAT)),
        WILE_GO("Gone", WILE_ON(EV_FAIL), WILE_DO(jump_out))),
    WILE_STATE("Gone"));

static void posts_hitches_and_recovery_keep_their_meaning(void **state)
{
    (void)state;
    static wile_env env;
    static char memory[256];
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    assert_int_equal(wile_lend_memory(&env, memory, sizeof memory, 0), WILE_OK);
    wile_start(&env, chart, &sentries[0]);
    wile_start(&env, chart, &sentries[1]);
    assert_int_equal(wile_send(&env, chart, &sentries[0], EV_ALERT, NULL, 0), WILE_OK);
    assert_string_equal(wile_active_name(&env, chart, &sentries[1]), "Alarm");
    assert_int_equal(wile_tick(&env, chart, &sentries[1], WILE_SECONDS(2)), WILE_CUT_SHORT);
    if (!setjmp(escape))
        wile_send(&env, chart, &sentries[1], EV_FAIL, NULL, 0);
    assert_int_equal(wile_recover(&env, NULL), WILE_OK);
    assert_string_equal(wile_active_name(&env, chart, &sentries[1]), "Gone");
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posts_hitches_and_recovery_keep_their_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
