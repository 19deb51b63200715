#include "enemy.h"

#include <math.h>
#include <wile/cmocka.h>

static wile_chart *chart;
static wile_coverage *coverage;
static level world;
static enemy e;
static wile_test t;

static int spawn(void **state)
{
    (void)state;
    world = (level){.player = {0, 100}};
    e = enemy_spawn((point){0, 0}, 1);
    wile_test_init(&t, chart, &e);
    t.env.world = &world;
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    return 0;
}

static void sense(wile_test *test, wile_time dt)
{
    (void)dt;
    enemy_sense(test->agent, test->env.world);
}

static void the_brain_fits_in_32_bytes(void **state)
{
    (void)state;
    assert_true(wile_view_chart(chart)->brain_size <= 32);
}

static void it_walks_to_points_near_its_spawn_and_first_waits_half_as_long(void **state)
{
    (void)state;
    e = enemy_spawn((point){50, -50}, 1);
    wile_assert_starts(&t);
    for (int i = 0; i < 20; i++) {
        point before = e.position;
        wile_assert_reaches(&t, "Wait", WILE_SECONDS(5));
        assert_true(hypotf(e.position.x - before.x, e.position.y - before.y) > 0);
        assert_true(hypotf(e.position.x - 50, e.position.y + 50) < 4.1F);
        wile_assert_stays(&t, "Wait", i == 0 ? WILE_MS(990) : WILE_MS(1990));
        wile_assert_reaches(&t, "Walk", WILE_MS(10));
    }
}

static void distance_decides_the_fight(void **state)
{
    (void)state;
    static const wile_case rows[] = {
        WILE_CASE("Walk distance=14 sees_player=true arrived=false", "tick", "Chase"),
        WILE_CASE("Wait distance=14 sees_player=false wait_time=1", "tick", NULL),
        WILE_CASE("Chase distance=7", "tick", "Ranged"),
        WILE_CASE("Chase distance=1", "tick", "Melee"),
        WILE_CASE("Ranged distance=1", "tick", "Melee"),
        WILE_CASE("Melee distance=4", "tick", "Ranged"),
        WILE_CASE("Ranged distance=9", "tick", NULL),
        WILE_CASE("Ranged distance=11", "tick", "Chase"),
        WILE_CASE("Chase distance=21", "tick", "Walk"),
    };
    wile_assert_cases(&t, rows);
}

static void a_chase_speeds_up_and_turns_toward_the_player(void **state)
{
    (void)state;
    t.before_tick = sense;
    wile_assert_starts(&t);
    assert_float_equal(e.speed, 2, 0);

    world.player = (point){0, -14};
    wile_stub(&t, "sees_player", true);
    wile_assert_reaches(&t, "Chase", WILE_MS(10));
    assert_float_equal(e.speed, 4, 0);
    wile_assert_reaches(&t, "Attack", WILE_SECONDS(2.5));
    assert_float_equal(sinf(e.heading), -1, 0.05F);
}

static void an_attack_stops_it_and_leaving_restores_the_chase_speed(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Chase distance=5", "tick", "Attack");
    assert_float_equal(e.speed, 0, 0);
    wile_when(&t, "hit");
    assert_float_equal(e.speed, 4, 0);
}

static void it_strikes_at_range_or_in_melee(void **state)
{
    (void)state;
    wile_given(&t, "Ranged distance=5");
    wile_advance(&t, WILE_SECONDS(2.1));
    assert_true(world.ranged_hits == 2 && world.melee_hits == 0);
    wile_given(&t, "distance=1");
    wile_advance(&t, WILE_SECONDS(1.1));
    assert_true(world.ranged_hits == 2 && world.melee_hits == 2);
}

static void a_hit_interrupts_an_attack_for_400_ms(void **state)
{
    (void)state;
    wile_given(&t, "Melee distance=2.5");
    wile_when(&t, "hit");
    wile_assert_trace(&t, "-Melee -Attack !set_speed -Combat !sheathe -Active +Hurt");
    wile_assert_stays(&t, "Hurt", WILE_MS(390));
    wile_assert_reaches(&t, "Melee", WILE_MS(10));
}

static void death_outranks_everything(void **state)
{
    (void)state;
    static const wile_case rows[] = {
        WILE_CASE("Walk hp=0 arrived=true", "tick", "Dead"),
        WILE_CASE("Chase hp=0 distance=1", "tick", "Dead"),
        WILE_CASE("Hurt hp=-5", "tick 400ms", "-Hurt -Alive +Dead"),
        WILE_CASE("Wait hp=0", "hit", "-Wait -Patrol -Active -Alive +Dead"),
        WILE_CASE("Dead", "hit", NULL),
    };
    wile_assert_cases(&t, rows);
}

static void weakened_or_executed_it_runs_no_updates_but_takes_transitions(void **state)
{
    (void)state;
    wile_given(&t, "Melee distance=1 weakened=true");
    wile_advance(&t, WILE_SECONDS(2));
    wile_assert_trace(&t, "");
    wile_assert_transition(&t, "weakened=false executed=true distance=4", "tick", "-Melee +Ranged");
    wile_assert_transition(&t, "hp=0", "tick", "Dead");
}

static void grunts_share_a_chart_and_keep_their_own_data(void **state)
{
    (void)state;
    enemy crowd[100];
    wile_env env = {.world = &world};
    for (uint32_t i = 0; i < 100; i++) {
        crowd[i] = enemy_spawn((point){0, 0}, i);
        assert_int_equal(wile_start(&env, chart, &crowd[i]), WILE_OK);
    }
    assert_int_equal(enemy_hit(&env, chart, &crowd[7], 30), WILE_OK);
    assert_int_equal(wile_tick_all(&env, chart, crowd, 100, sizeof(enemy), WILE_MS(20)), WILE_OK);
    for (int i = 1; i < 100; i++) {
        assert_string_equal(wile_active_name(&env, chart, &crowd[i]), i == 7 ? "Hurt" : "Walk");
        assert_true(crowd[i].goal.x != crowd[i - 1].goal.x);
    }
}

static void every_transition_has_fired(void **state)
{
    (void)state;
    wile_assert_covered(&t, coverage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_brain_fits_in_32_bytes),
        cmocka_unit_test_setup(it_walks_to_points_near_its_spawn_and_first_waits_half_as_long,
                               spawn),
        cmocka_unit_test_setup(distance_decides_the_fight, spawn),
        cmocka_unit_test_setup(a_chase_speeds_up_and_turns_toward_the_player, spawn),
        cmocka_unit_test_setup(an_attack_stops_it_and_leaving_restores_the_chase_speed, spawn),
        cmocka_unit_test_setup(it_strikes_at_range_or_in_melee, spawn),
        cmocka_unit_test_setup(a_hit_interrupts_an_attack_for_400_ms, spawn),
        cmocka_unit_test_setup(death_outranks_everything, spawn),
        cmocka_unit_test_setup(weakened_or_executed_it_runs_no_updates_but_takes_transitions,
                               spawn),
        cmocka_unit_test_setup(grunts_share_a_chart_and_keep_their_own_data, spawn),
        cmocka_unit_test_setup(every_transition_has_fired, spawn),
    };
    chart = wile_chart_create(grunt, NULL, NULL);
    coverage = wile_coverage_create(chart, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_coverage_destroy(coverage);
    wile_chart_destroy(chart);
    return failures;
}
