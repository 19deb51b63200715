/* A program that asks for the odds of a choice's branches. */
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct boss {
    WILE_BRAIN(32) brain;
} boss;

static void wind_up(const wile_call *call)
{
    (void)call;
}

static bool in_reach(const wile_call *call)
{
    return call != NULL;
}

static void keep_branch(void *user, const wile_verdict *verdict)
{
    wile_verdict *branches = user;
    if (verdict->ahead)
        branches[verdict->transition - 1] = *verdict;
}

static void ask(const wile_row *outline, wile_verdict *branches)
{
    wile_env env = {0};
    boss agent = {0};
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    wile_question tick = {.event = WILE_EVENT_TICK};
    assert_int_equal(wile_start(&env, chart, &agent), WILE_OK);
    assert_int_equal(wile_why(&env, chart, &agent, &tick, keep_branch, branches), WILE_OK);
    wile_chart_destroy(chart);
}

static void branches_have_odds(void **state)
{
    (void)state;
    WILE_CHART(weighted, WILE_AGENT(boss, brain), WILE_STATE("Idle", WILE_GO("Pick")),
        WILE_CHOICE("Pick", WILE_GO("Idle", WILE_WEIGHT(3)), WILE_GO("Idle", WILE_WEIGHT(1)), WILE_GO("Idle", WILE_WEIGHT(0))));
    WILE_CHART(guarded, WILE_AGENT(boss, brain), WILE_STATE("Idle", WILE_GO("Pick", WILE_DO(wind_up))),
        WILE_CHOICE("Pick", WILE_GO("Idle", WILE_IF(in_reach)), WILE_GO("Idle")));
    wile_verdict branches[3] = {0};
    ask(weighted, branches);
    assert_true(branches[0].merit == 3 && branches[0].chance == 0.75);
    assert_int_equal(branches[2].reason, WILE_WHY_NO_MERIT);
    ask(guarded, branches);
    assert_int_equal(branches[0].reason, WILE_WHY_UNDECIDED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(branches_have_odds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
