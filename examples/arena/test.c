/* The four charts, with the game's real bindings. */
#include "world.h"

#include <wile/cmocka.h>
#include <wile/text.h>

static wile_chart *chart;
static wile_coverage *coverage;
static world room;
static enemy *const foe = &room.enemies[0];
static wile_test t;

/* The test's initial state is the chart's path. */
static int load(void **state)
{
    chart = wile_chart_load(*state, &(wile_chart_load_options){.bindings = arena_bindings}, NULL);
    coverage = wile_coverage_create(chart, NULL);
    if (!coverage)
        return -1;
    room = (world){.player = {.at = {5, 5}, .hp = PLAYER_HP}};
    *foe = (enemy){.body = {.at = {9, 5}, .hp = 200}, .distance = 100, .pace = 1};
    wile_test_init(&t, chart, foe);
    t.env.world = &room;
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    return 0;
}

static int unload(void **state)
{
    (void)state;
    wile_coverage_destroy(coverage);
    wile_chart_destroy(chart);
    return 0;
}

static int missiles(void)
{
    int count = 0;
    for (int i = 0; i < MAX_MISSILES; i++)
        count += room.missiles[i].flying;
    return count;
}

static void a_grunt_winds_up_before_it_strikes_and_a_hit_spoils_that(void **state)
{
    (void)state;
    static const wile_case rows[] = {
        WILE_CASE("Wander", "tick 2s", "Rest"),
        WILE_CASE("Rest", "tick 1.5s", "Wander"),
        WILE_CASE("Rest distance=4", "tick", "Chase"),
        WILE_CASE("Chase distance=8", "tick 1s x2", "Idle"),
        WILE_CASE("Chase distance=1", "tick", "WindUp"),
        WILE_CASE("WindUp distance=1", "hit", "-WindUp +Hurt"),
        WILE_CASE("WindUp distance=2", "tick 450ms", "Recover"),
        WILE_CASE("Recover", "tick 600ms", "Chase"),
        WILE_CASE("Hurt", "tick 250ms", "Chase"),
        WILE_CASE("WindUp distance=1 hp=0", "tick 450ms", "Dead"),
    };
    wile_assert_cases(&t, rows);
    assert_int_equal(room.player.hp, PLAYER_HP);
    wile_assert_transition(&t, "WindUp distance=1", "tick 450ms", "Recover");
    assert_int_equal(room.player.hp, PLAYER_HP - 8);
    wile_assert_covered(&t, coverage);
}

static void a_brute_reaches_further_and_answers_a_hit_with_a_blow(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Chase distance=1.7", "tick", "WindUp");
    wile_assert_stays(&t, "WindUp", WILE_MS(800));
    wile_assert_transition(&t, "", "hit", "Hurt");
    assert_int_equal(room.player.hp, PLAYER_HP);
    wile_assert_reaches(&t, "Recover", WILE_MS(600));
    assert_int_equal(room.player.hp, PLAYER_HP - 8);
}

static void an_archer_shoots_from_afar_and_cannot_flee_for_ever(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Seek distance=6", "tick", "Aim");
    wile_assert_reaches(&t, "Reload", WILE_MS(900));
    assert_int_equal(missiles(), 1);
    wile_assert_reaches(&t, "Seek", WILE_MS(1600));

    wile_assert_transition(&t, "distance=2", "tick", "Flee");
    wile_assert_reaches(&t, "Fight", WILE_MS(700));
    wile_assert_stays(&t, "Fight", WILE_SECONDS(3.2));
    wile_assert_transition(&t, "", "hit", "Flee");
    wile_assert_transition(&t, "hp=0", "tick", "Dead");
    wile_assert_covered(&t, coverage);
}

static void the_boss_changes_phase_in_mid_move_and_then_has_a_new_one(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Asleep distance=2", "tick", "Calm Stalk");
    wile_advance(&t, WILE_SECONDS(60));
    assert_int_equal(missiles(), 0);

    wile_assert_reaches(&t, "Slam", WILE_SECONDS(60));
    wile_assert_transition(&t, "hp=100", "tick", "Enraged Slam");
    assert_float_equal(foe->pace, 1.5, 0);
    wile_assert_reaches(&t, "Inferno", WILE_SECONDS(60));
    wile_assert_reaches(&t, "Stalk", WILE_MS(1500));
    assert_int_equal(missiles(), 30);

    wile_assert_transition(&t, "Crouch distance=5", "tick 600ms", "Charge");
    wile_assert_transition(&t, "Charge distance=5", "tick 700ms", "Stalk");
    wile_assert_transition(&t, "Charge distance=0.5", "tick", "Stalk");
    wile_assert_transition(&t, "Charge hp=0", "tick", "Dead");
    wile_assert_transition(&t, "Asleep hp=0 distance=2", "tick", "Dead");
    wile_assert_covered(&t, coverage);
}

#define ON_CHART(test, file)                                                                       \
    cmocka_unit_test_prestate_setup_teardown(test, load, unload, ARENA_CHARTS file)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CHART(a_grunt_winds_up_before_it_strikes_and_a_hit_spoils_that, "/grunt.wile"),
        ON_CHART(a_brute_reaches_further_and_answers_a_hit_with_a_blow, "/brute.wile"),
        ON_CHART(an_archer_shoots_from_afar_and_cannot_flee_for_ever, "/archer.wile"),
        ON_CHART(the_boss_changes_phase_in_mid_move_and_then_has_a_new_one, "/boss.wile"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
