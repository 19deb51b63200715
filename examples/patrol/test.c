#include "npc.h"

#include <wile/cmocka.h>

static wile_chart *chart;
static wile_coverage *coverage;

static const point line[] = {{10, 0}, {20, 0}};
static level world;
static npc guard;
static wile_test t;

static int spawn(void **state)
{
    (void)state;
    world = (level){.player = {0, 100}, .waypoints = line, .waypoint_count = 2};
    guard = (npc){.position = {0, 0}};
    wile_test_init(&t, chart, &guard);
    t.env.world = &world;
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    return 0;
}

static void each_event_matters_in_one_state(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Patrol", "SeePlayer", "Chase");
    wile_assert_transition(&t, "Chase", "LostPlayer", "Patrol");
    wile_assert_ignores(&t, "Patrol", "LostPlayer");
    wile_assert_ignores(&t, "Chase", "SeePlayer");
}

static void it_walks_at_3_and_chases_at_2(void **state)
{
    (void)state;
    wile_assert_starts(&t);
    wile_assert_stays(&t, "Patrol", WILE_SECONDS(1));
    assert_float_equal(guard.position.x, 3, 0.01F);

    world.player = (point){3, 2.5F};
    wile_given(&t, "Chase");
    wile_assert_stays(&t, "Chase", WILE_SECONDS(1));
    assert_float_equal(guard.position.y, 2, 0.01F);
}

static void a_waypoint_is_reached_within_1_and_the_last_leads_to_the_first(void **state)
{
    (void)state;
    wile_assert_starts(&t);
    guard.position.x = 8.99F;
    wile_when(&t, "tick");
    assert_int_equal(guard.waypoint, 0);
    wile_when(&t, "tick");
    assert_int_equal(guard.waypoint, 1);

    guard.position.x = 19.5F;
    wile_when(&t, "tick");
    assert_int_equal(guard.waypoint, 0);
}

static void it_sees_the_player_nearer_than_3_and_loses_them_beyond_6(void **state)
{
    (void)state;
    world.player.y = 3;
    wile_assert_ignores(&t, "Patrol", "tick 0s");
    world.player.y = 2.99F;
    wile_assert_transition(&t, "Patrol", "tick 0s", "Chase");
    world.player.y = 6;
    wile_assert_ignores(&t, "Chase", "tick 0s");
    world.player.y = 6.01F;
    wile_assert_transition(&t, "Chase", "tick 0s", "Patrol");
}

static void the_update_acts_before_it_looks(void **state)
{
    (void)state;
    world.player = (point){5, 0};
    wile_assert_transition(&t, "Patrol", "tick 1s", "!follow_path -Patrol +Chase");
}

static void every_transition_has_fired(void **state)
{
    (void)state;
    wile_assert_covered(&t, coverage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_event_matters_in_one_state, spawn),
        cmocka_unit_test_setup(it_walks_at_3_and_chases_at_2, spawn),
        cmocka_unit_test_setup(a_waypoint_is_reached_within_1_and_the_last_leads_to_the_first,
                               spawn),
        cmocka_unit_test_setup(it_sees_the_player_nearer_than_3_and_loses_them_beyond_6, spawn),
        cmocka_unit_test_setup(the_update_acts_before_it_looks, spawn),
        cmocka_unit_test_setup(every_transition_has_fired, spawn),
    };
    chart = wile_chart_create(patrol, NULL, NULL);
    coverage = wile_coverage_create(chart, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_coverage_destroy(coverage);
    wile_chart_destroy(chart);
    return failures;
}
