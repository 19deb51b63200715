/* The recipes of docs/recipes.md for guards who alert each other, and for reloading their chart. */
#include <stdio.h>
#include <wile/cmocka.h>
#include <wile/text.h>
#include <wile/wile.h>

enum { EV_ALERT, SQUAD = 3 };

typedef struct alert {
    float x;
} alert;

typedef struct guard {
    float x, goal;
    bool sees;
    WILE_BRAIN(64) brain;
} guard;

static guard guards[SQUAD];
static wile_env env = {.world = guards};
static wile_chart *chart;

static void shout(const wile_call *call)
{
    guard *squad = call->world;
    alert where = {((guard *)call->agent)->x};
    for (int i = 0; i < SQUAD; i++)
        wile_post(call->env, call->chart, &squad[i], EV_ALERT, &where, sizeof where);
}

static void remember(const wile_call *call)
{
    ((guard *)call->agent)->goal = ((const alert *)call->payload)->x;
}

static WILE_CHART(bindings,
    WILE_AGENT(guard, brain), WILE_FIELD(guard, sees), WILE_EVENT(EV_ALERT, "alert", alert),
    WILE_BIND_ACTION(shout), WILE_BIND_ACTION(remember));

static WILE_CHART(stealth,
    WILE_USE(bindings),
    WILE_STATE("Calm",
        WILE_GO("Hunt", WILE_WHEN("sees"), WILE_HELD(WILE_MS(500))),
        WILE_GO("Search", WILE_ON(EV_ALERT), WILE_DO(remember))),
    WILE_STATE("Hunt", WILE_ENTER(shout)),
    WILE_STATE("Search"));

static void reload(const char *path)
{
    wile_chart_load_options options = {.bindings = bindings};
    wile_report report;
    wile_chart *edited = wile_chart_load(path, &options, &report);
    if (!edited) {
        puts(report.text); /* and play on with the old chart */
        return;
    }
    for (int i = 0; i < SQUAD; i++) {
        if (wile_migrate(&env, chart, edited, &guards[i], NULL) < 0)
            wile_start(&env, edited, &guards[i]);
    }
    wile_chart_destroy(chart);
    chart = edited;
}

static void assert_in(int which, const char *name)
{
    assert_string_equal(wile_active_name(&env, chart, &guards[which]), name);
}

static int raise_the_alarm(void **state)
{
    (void)state;
    static unsigned char mail[4096]; /* 28 bytes for each alert that waits */
    wile_lend_memory(&env, mail, sizeof mail, 0);
    chart = wile_chart_create(stealth, NULL, NULL);
    for (int i = 0; i < SQUAD; i++) {
        guards[i] = (guard){.x = (float)i, .sees = i == 1};
        wile_start(&env, chart, &guards[i]);
    }
    wile_tick_all(&env, chart, guards, SQUAD, sizeof(guard), WILE_MS(600));
    assert_in(1, "Calm");
    wile_tick_all(&env, chart, guards, SQUAD, sizeof(guard), WILE_MS(500));
    return 0;
}

static int free_chart(void **state)
{
    (void)state;
    wile_chart_destroy(chart);
    return 0;
}

static void a_shout_sends_the_others_searching(void **state)
{
    (void)state;
    assert_in(0, "Search");
    assert_in(1, "Hunt");
    assert_in(2, "Search");
    assert_true(guards[0].goal == 1 && guards[2].goal == 1);
    assert_string_equal(env.error.text, "");
}

static void a_reload_keeps_the_states_that_remain_and_a_bad_file_changes_nothing(void **state)
{
    (void)state;
    reload("missing.wile");
    assert_in(0, "Search");

    reload(TESTS_DIR "/docs/recipes/edited.wile");
    assert_in(0, "Sleep");
    assert_in(1, "Hunt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shout_sends_the_others_searching),
        cmocka_unit_test(a_reload_keeps_the_states_that_remain_and_a_bad_file_changes_nothing),
    };
    return cmocka_run_group_tests(tests, raise_the_alarm, free_chart);
}
