/* testing.h and cmocka.h. */
#include "promise.h"

static wile_test t;

static void begin(void)
{
    wile_test_init(&t, chart, first);
    t.env.world = &team;
    assert_true(t.chart == chart && t.agent == first && t.frame == WILE_MS(10));
}

RULE(the_assertions_pass_on_what_is_true)
{
    static const wile_case cases[] = {WILE_CASE("Patrol hp=0", "tick", "Dead"),
                                      WILE_CASE("Patrol", "noise loudness=1", NULL)};
    begin();
    wile_assert_starts(&t);
    wile_when(&t, "alert");
    wile_assert_trace(&t, "-Patrol -Calm +Search");
    wile_assert_transition(&t, "Rest", "noise loudness=4", "Search Quiet");
    wile_assert_ignores(&t, "Hunt", "alert");
    wile_given(&t, "Patrol");
    wile_assert_stays(&t, "Patrol", WILE_SECONDS(3.9));
    wile_assert_reaches(&t, "Rest", WILE_MS(100));
    wile_when_sent(&t, EV_STUN, NULL, 0);
    wile_advance(&t, WILE_SECONDS(5));
    wile_assert_active(&t, "Awake");
    wile_stub(&t, "healthier", false);
    wile_assert_ignores(&t, "Hunt sighted=true", "tick");
    wile_assert_cases(&t, cases);
}

RULE(the_functions_fail_on_what_is_false)
{
    const wile_case row = {
        .given = "Patrol", .when = "stun", .then = "Dead", .file = "here", .line = 1};
    begin();
    assert_true(wile_test_start(&t));
    assert_false(wile_test_active(&t, "Hunt"));
    assert_contains(wile_test_message(&t), "Hunt");
    assert_false(wile_test_trace(&t, "+Dead"));
    assert_false(wile_test_given(&t, "Nowhere"));
    assert_false(wile_test_stub(&t, "nobody", true));
    assert_false(wile_test_when(&t, "nothing"));
    assert_false(wile_test_send(&t, EV_NOISE, NULL, 0));
    assert_false(wile_test_stays(&t, "Patrol", WILE_SECONDS(5)));
    assert_false(wile_test_reaches(&t, "Dead", WILE_SECONDS(1)));
    assert_false(wile_test_transition(&t, "Patrol", "stun", "Dead"));
    assert_false(wile_test_ignores(&t, "Patrol", "stun"));
    assert_false(wile_test_case(&t, &row));
}

static void hurt(wile_test *test, wile_time dt)
{
    assert_int_equal(dt, WILE_MS(250));
    ((guard *)test->agent)->hp--;
}

RULE(a_test_sets_its_frame_hook_seed_and_muting)
{
    begin();
    t.frame = WILE_MS(250);
    t.before_tick = hurt;
    wile_test_mute(&t, true);
    wile_assert_starts(&t);
    assert_true(wile_test_advance(&t, WILE_MS(500)));
    assert_true(first->hp == 3 && first->walked == 0);

    wile_given(&t, "Rest");
    const guard unseeded = *first;
    t.seed = 1;
    wile_given(&t, "Rest");
    assert_memory_not_equal(&first->brain, &unseeded.brain, sizeof first->brain);
}

RULE(coverage_is_whole_once_every_transition_has_fired)
{
    WILE_CHART(small, WILE_USE(bindings), WILE_STATE("A", WILE_GO("A", WILE_ON(EV_STUN))));
    wile_chart *made = wile_chart_create(small, NULL, NULL);
    wile_coverage *coverage = wile_coverage_create(made, NULL);
    wile_test_init(&t, made, first);
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    assert_false(wile_test_covered(&t, coverage));
    wile_assert_transition(&t, "A", "stun", "A");
    wile_assert_covered(&t, coverage);
    wile_coverage_destroy(coverage);
    wile_chart_destroy(made);
}

SUITE(kit, TEST(the_assertions_pass_on_what_is_true), TEST(the_functions_fail_on_what_is_false),
      TEST(a_test_sets_its_frame_hook_seed_and_muting),
      TEST(coverage_is_whole_once_every_transition_has_fired));
