#include "level.h"

#include <wile/cmocka.h>

static wile_chart *chart;
static level world;
static wile_test t; /* of the first guard */

static void tick_the_others(wile_test *test, wile_time dt)
{
    assert_true(wile_tick_all(&test->env, chart, &world.guards[1], GUARD_COUNT - 1, sizeof(guard),
                              dt) >= 0);
}

static int spawn(void **state)
{
    (void)state;
    static char posts[1024];
    build_level(&world);
    wile_test_init(&t, chart, &world.guards[0]);
    t.env.world = &world;
    t.before_tick = tick_the_others;
    wile_lend_memory(&t.env, posts, sizeof posts, 0);
    for (int entity = 1; entity < GUARD_COUNT; entity++)
        wile_start_with(&t.env, chart, &world.guards[entity],
                        &(wile_start_options){.seed = (uint64_t)entity});
    wile_assert_starts(&t);
    return 0;
}

static int count_in(const char *state)
{
    int count = 0;
    for (int entity = 0; entity < GUARD_COUNT; entity++)
        count += wile_is_active(&t.env, chart, &world.guards[entity],
                                wile_find_state(chart, state, NULL));
    return count;
}

static void a_glimpse_makes_a_guard_suspicious_for_a_while(void **state)
{
    (void)state;
    world.player = -11;
    wile_assert_stays(&t, "Patrol", WILE_MS(290));
    wile_assert_reaches(&t, "Suspicious", WILE_MS(30));
    assert_string_equal(world.saying[0], "Huh?");
    world.player_hidden = true;
    wile_assert_reaches(&t, "Patrol", WILE_MS(1200));
}

static void a_loud_noise_starts_a_search_that_ends(void **state)
{
    (void)state;
    wile_assert_ignores(&t, "Patrol", "noise loudness=3");
    for (int search = 0; search < 2; search++) {
        wile_when_sent(&t, EV_NOISE, &((spot){.x = 4, .loudness = 5}), sizeof(spot));
        wile_assert_reaches(&t, "Search", WILE_SECONDS(3));
        wile_assert_stays(&t, "Search", WILE_SECONDS(6));
        wile_assert_reaches(&t, "Patrol", WILE_SECONDS(10));
    }
}

static void an_alert_spreads_beyond_the_first_guards_earshot(void **state)
{
    (void)state;
    world.player = -5;
    wile_assert_reaches(&t, "Combat", WILE_SECONDS(1));
    assert_int_equal(count_in("Combat"), GUARD_COUNT);
    assert_string_equal(world.saying[0], "There!");
    assert_string_equal(world.saying[3], "Coming!");
}

static void two_guards_at_most_attack_at_once(void **state)
{
    (void)state;
    int most = 0;
    world.player = -5;
    for (int frame = 0; frame < 2000; frame++) {
        wile_when(&t, "tick");
        most = count_in("Attack") > most ? count_in("Attack") : most;
        assert_int_equal(world.tokens, 2 - count_in("Attack"));
    }
    assert_int_equal(most, 2);
}

static void a_guard_that_dies_in_its_attack_gives_back_its_token(void **state)
{
    (void)state;
    world.player = -2;
    wile_assert_reaches(&t, "Windup", WILE_SECONDS(2));
    int left = world.tokens;
    world.health[0] = 0;
    wile_when(&t, "tick 0s");
    wile_assert_active(&t, "Dead");
    assert_int_equal(world.tokens, left + 1);
}

static void its_brain_is_small(void **state)
{
    (void)state;
    assert_true(wile_view_chart(chart)->brain_size <= 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_glimpse_makes_a_guard_suspicious_for_a_while, spawn),
        cmocka_unit_test_setup(a_loud_noise_starts_a_search_that_ends, spawn),
        cmocka_unit_test_setup(an_alert_spreads_beyond_the_first_guards_earshot, spawn),
        cmocka_unit_test_setup(two_guards_at_most_attack_at_once, spawn),
        cmocka_unit_test_setup(a_guard_that_dies_in_its_attack_gives_back_its_token, spawn),
        cmocka_unit_test(its_brain_is_small),
    };
    chart = wile_chart_create(guard_chart, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_chart_destroy(chart);
    return failures;
}
