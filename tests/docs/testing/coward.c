/* The failing test of docs/testing.md. The chart's mistake is a missing priority. */
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct enemy {
    float distance;
    int hp;
    WILE_BRAIN(8) brain;
} enemy;

static WILE_CHART(coward,
    WILE_AGENT(enemy, brain), WILE_FIELD(enemy, distance), WILE_FIELD(enemy, hp),
    WILE_STATE("Fight",
        WILE_GO("Flee", WILE_WHEN("hp < 20")),
        WILE_STATE("Chase", WILE_GO("Attack", WILE_WHEN("distance < 2"))),
        WILE_STATE("Attack", WILE_GO("Chase", WILE_WHEN("distance > 3")))),
    WILE_STATE("Flee", WILE_GO("Fight", WILE_WHEN("hp > 50"))));

static wile_chart *chart;

static void it_flees_when_hurt(void **state)
{
    (void)state;
    enemy e = {.distance = 10, .hp = 100};
    wile_test t;
    wile_test_init(&t, chart, &e);

    wile_given(&t, "Chase");
    wile_assert_stays(&t, "Chase", WILE_SECONDS(2));
    wile_assert_transition(&t, "hp=15 distance=1", "tick", "Flee");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_flees_when_hurt)};
    chart = wile_chart_create(coward, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_chart_destroy(chart);
    return failures;
}
