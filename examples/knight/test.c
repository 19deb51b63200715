#include "knight.h"

#include <wile/cmocka.h>

static wile_chart *chart;
static knight boss;
static wile_test t;

static void run_animations(wile_test *test, wile_time dt)
{
    assert_true(animate(&test->env, test->chart, test->agent, dt) >= 0);
}

static int spawn(void **state)
{
    (void)state;
    boss = (knight){.hp = 1000, .poise = 100, .distance = 3};
    wile_test_init(&t, chart, &boss);
    t.before_tick = run_animations;
    return 0;
}

static void a_combo_goes_on_only_while_the_player_is_in_reach(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Slash1 playing=SLASH1", "anim.combo clip=SLASH1", "Slash2");
    wile_assert_transition(&t, "Slash2 playing=SLASH2", "anim.combo clip=SLASH2", "Slash3");
    wile_assert_ignores(&t, "Slash1 distance=4", "anim.combo clip=SLASH1");
    wile_assert_transition(&t, "Slash1 playing=SLASH1", "anim.done clip=SLASH1", "Stalk");
}

static void an_event_from_an_earlier_clip_does_nothing(void **state)
{
    (void)state;
    wile_assert_ignores(&t, "Slash2 playing=SLASH2", "anim.combo clip=SLASH1");
    wile_assert_ignores(&t, "Stagger playing=STAGGER", "anim.done clip=SLASH1");
}

static void broken_poise_staggers_it_once_its_armor_is_off(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Slam Armored playing=SLAM", "hit poise=200", "Slam");
    wile_assert_reaches(&t, "Stagger", WILE_SECONDS(2));
    wile_assert_reaches(&t, "Stalk", WILE_SECONDS(2));
    assert_true(boss.poise == 100);
    wile_assert_transition(&t, "Slam Armored", "parried", "Stagger Open");
}

static void it_roars_once_below_half_its_health(void **state)
{
    (void)state;
    wile_assert_ignores(&t, "Stalk hp=500", "tick");
    wile_assert_transition(&t, "Stalk hp=499", "tick", "Roar Enraged");
    assert_string_equal(boss.saying, "Enough!");
    wile_assert_reaches(&t, "Stalk", WILE_SECONDS(2));
    wile_assert_stays(&t, "Fight", WILE_SECONDS(20));
}

static void it_dies_in_the_middle_of_anything(void **state)
{
    (void)state;
    wile_assert_transition(&t, "Slam Armored hp=10", "hit damage=10", "Dead");
    wile_assert_transition(&t, "Roar hp=10", "hit damage=10", "Dead");
}

static void remember_picks(void *user, const wile_notice *notice)
{
    int *last = user;
    int pick = wile_find_state(chart, "Pick", NULL);
    if (notice->kind != WILE_NOTICE_TRANSITION ||
        wile_view_transition(chart, notice->index)->source != pick)
        return;
    assert_int_not_equal(notice->index, *last);
    *last = notice->index;
}

static void it_never_picks_the_same_move_twice_while_it_has_a_choice(void **state)
{
    (void)state;
    int last = -1;
    wile_observer observer = {.notify = remember_picks, .user = &last};
    wile_observer_add(&t.env, &observer);
    wile_given(&t, "Stalk Enraged");
    for (int round = 0; round < 600; round++) {
        boss.distance = round % 4 ? 1.5F : 5.5F;
        wile_advance(&t, WILE_MS(100));
    }
    assert_int_not_equal(last, -1);
}

static void its_brain_is_small(void **state)
{
    (void)state;
    assert_true(wile_view_chart(chart)->brain_size <= 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_combo_goes_on_only_while_the_player_is_in_reach, spawn),
        cmocka_unit_test_setup(an_event_from_an_earlier_clip_does_nothing, spawn),
        cmocka_unit_test_setup(broken_poise_staggers_it_once_its_armor_is_off, spawn),
        cmocka_unit_test_setup(it_roars_once_below_half_its_health, spawn),
        cmocka_unit_test_setup(it_dies_in_the_middle_of_anything, spawn),
        cmocka_unit_test_setup(it_never_picks_the_same_move_twice_while_it_has_a_choice, spawn),
        cmocka_unit_test(its_brain_is_small),
    };
    chart = wile_chart_create(knight_chart, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_chart_destroy(chart);
    return failures;
}
