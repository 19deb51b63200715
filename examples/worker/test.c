#include "worker.h"

#include <wile/cmocka.h>

static wile_chart *chart, *elite;
static village home;
static worker peon;
static wile_test t;

static void spawn_as(const wile_chart *kind)
{
    home = (village){.places = {[MINE] = 6, [DEPOT] = 0, [SITE] = -4, [SHELTER] = 12}};
    peon = (worker){.x = 0};
    wile_test_init(&t, kind, &peon);
    t.env.world = &home;
    wile_assert_starts(&t);
}

static int spawn(void **state)
{
    (void)state;
    spawn_as(chart);
    return 0;
}

static void it_gathers_until_it_has_another_order(void **state)
{
    (void)state;
    give_order(&peon, GATHER);
    wile_assert_reaches(&t, "Unload", WILE_SECONDS(11));
    wile_assert_reaches(&t, "ToMine", WILE_SECONDS(1));
    assert_int_equal(home.gold, 10);
    give_order(&peon, BUILD);
    wile_assert_reaches(&t, "Construct", WILE_SECONDS(13));
    assert_int_equal(home.gold, 20);
    wile_assert_reaches(&t, "Idle", WILE_SECONDS(4.1));
}

static void it_goes_back_to_its_mining_with_the_time_that_it_had_left(void **state)
{
    (void)state;
    wile_given(&t, "Mine");
    wile_advance(&t, WILE_SECONDS(4));
    wile_when(&t, "attacked");
    wile_assert_reaches(&t, "Hide", WILE_SECONDS(3));
    wile_assert_reaches(&t, "Mine", WILE_SECONDS(8));
    wile_assert_stays(&t, "Mine", WILE_MS(990));
    wile_assert_reaches(&t, "ToDepot", WILE_MS(10));
}

static void each_walk_has_its_own_patience(void **state)
{
    (void)state;
    wile_given(&t, "ToMine/Wait blocked=true");
    wile_assert_stays(&t, "Gather", WILE_MS(1990));
    wile_assert_reaches(&t, "Idle", WILE_MS(10));
    wile_given(&t, "ToSite/Wait");
    wile_assert_stays(&t, "Build", WILE_MS(4990));
    wile_assert_reaches(&t, "Idle", WILE_MS(10));
}

static void it_hides_where_it_is_if_the_shelter_is_out_of_reach(void **state)
{
    (void)state;
    wile_assert_transition(&t, "ToShelter/Wait blocked=true", "tick 2s", "Hide");
}

static void stopping_forgets_the_queue(void **state)
{
    (void)state;
    give_order(&peon, BUILD);
    wile_assert_transition(&t, "Mine", "stop", "Idle");
    wile_assert_stays(&t, "Idle", WILE_SECONDS(1));
}

static void the_elite_mines_faster_and_only_ducks(void **state)
{
    (void)state;
    spawn_as(elite);
    wile_assert_transition(&t, "Mine", "attacked", "Hide");
    wile_assert_reaches(&t, "Mine", WILE_MS(1020));
    wile_assert_reaches(&t, "ToDepot", WILE_SECONDS(3));
    assert_int_equal(peon.cargo, 15);
}

static void one_part_serves_five_walks_in_a_small_brain(void **state)
{
    (void)state;
    assert_int_equal(wile_view_chart(chart)->mount_count, 5);
    assert_true(wile_view_chart(chart)->brain_size <= 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_gathers_until_it_has_another_order, spawn),
        cmocka_unit_test_setup(it_goes_back_to_its_mining_with_the_time_that_it_had_left, spawn),
        cmocka_unit_test_setup(each_walk_has_its_own_patience, spawn),
        cmocka_unit_test_setup(it_hides_where_it_is_if_the_shelter_is_out_of_reach, spawn),
        cmocka_unit_test_setup(stopping_forgets_the_queue, spawn),
        cmocka_unit_test(the_elite_mines_faster_and_only_ducks),
        cmocka_unit_test(one_part_serves_five_walks_in_a_small_brain),
    };
    chart = wile_chart_create(worker_chart, NULL, NULL);
    elite = wile_chart_create(elite_chart, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_chart_destroy(elite);
    wile_chart_destroy(chart);
    return failures;
}
