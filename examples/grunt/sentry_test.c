#include "enemy.h"

#include <wile/cmocka.h>

static wile_chart *chart;
static wile_coverage *coverage;
static level room;
static enemy guard;
static wile_test t;

static int post(void **state)
{
    (void)state;
    guard = enemy_spawn((point){0, 0}, 1);
    guard.wait_time = 6;
    wile_test_init(&t, chart, &guard);
    t.env.world = &room;
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    return 0;
}

static void it_turns_after_3_seconds_and_then_every_6(void **state)
{
    (void)state;
    wile_assert_starts(&t);
    wile_assert_stays(&t, "Watch", WILE_MS(2990));
    wile_assert_transition(&t, "", "tick", "-Watch !turn_around !plan_wait +Watch");
    wile_assert_stays(&t, "Watch", WILE_MS(5990));
    wile_assert_transition(&t, "", "tick", "Watch");
}

static void sight_or_a_hard_hit_starts_the_same_fight_as_a_grunts(void **state)
{
    (void)state;
    static const wile_case rows[] = {
        WILE_CASE("Watch distance=11 sees_player=true", "tick", "Chase"),
        WILE_CASE("Watch", "hit damage=9", NULL),
        WILE_CASE("Watch", "hit damage=10", "-Watch -Post +Combat !draw_weapon +Chase !set_speed"),
        WILE_CASE("Chase distance=1", "tick", "Melee"),
        WILE_CASE("Chase distance=5", "tick", "Ranged"),
        WILE_CASE("Ranged distance=1", "tick", "Melee"),
        WILE_CASE("Melee distance=5", "tick", "Ranged"),
        WILE_CASE("Ranged distance=11", "tick", "Chase"),
        WILE_CASE("Melee distance=1", "hit damage=50", NULL),
        WILE_CASE("Melee distance=5 hp=0", "tick", "Dead"),
    };
    wile_assert_cases(&t, rows);
}

static void it_gives_up_once_the_player_has_been_far_for_a_second(void **state)
{
    (void)state;
    wile_given(&t, "Chase distance=15");
    wile_assert_stays(&t, "Combat", WILE_SECONDS(1));
    wile_assert_reaches(&t, "Post", WILE_MS(10));
}

static void every_transition_has_fired(void **state)
{
    (void)state;
    wile_assert_covered(&t, coverage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_turns_after_3_seconds_and_then_every_6, post),
        cmocka_unit_test_setup(sight_or_a_hard_hit_starts_the_same_fight_as_a_grunts, post),
        cmocka_unit_test_setup(it_gives_up_once_the_player_has_been_far_for_a_second, post),
        cmocka_unit_test_setup(every_transition_has_fired, post),
    };
    chart = wile_chart_create(sentry, NULL, NULL);
    coverage = wile_coverage_create(chart, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_coverage_destroy(coverage);
    wile_chart_destroy(chart);
    return failures;
}
