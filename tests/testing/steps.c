/* Arranging and acting, and the checks that pass. */
#include "ogre.h"

#include <math.h>

static void starting_runs_entries_and_giving_a_state_does_not(void **state)
{
    (void)state;
    wile_given(&t, "Idle");
    assert_int_equal(og.yawns, 0);
    wile_assert_starts(&t);
    assert_int_equal(og.yawns, 1);
    wile_assert_trace(&t, "  +Alive\n+Idle  !yawn ");
}

static void given_sets_fields_variables_and_guards(void **state)
{
    (void)state;
    wile_given(&t, "hp=-7 Hurt rage=2.5e1 nap=-Infinity");
    assert_int_equal(og.hp, -7);
    assert_true(isinf(og.nap) && og.nap < 0);
    assert_true(wile_variable_get(&t.env, chart, &og, wile_find_variable(chart, "rage")) == 25);
    wile_assert_transition(&t, "Idle hp=1 sees_player=true", "tick", "Chase");
}

static void given_no_state_an_agent_stays_or_takes_its_initial_ones(void **state)
{
    (void)state;
    wile_given(&t, NULL);
    wile_assert_active(&t, "Idle");
    wile_given(&t, "Hurt");
    wile_advance(&t, WILE_MS(395));
    wile_assert_transition(&t, "rage=1", "tick 5ms", "Chase");
}

static void a_computed_delay_sees_the_given_fields(void **state)
{
    (void)state;
    wile_given(&t, "'Take cover' nap=2");
    wile_assert_stays(&t, "Take cover", WILE_MS(1999));
    wile_assert_transition(&t, "", "tick 1ms", "-Take cover +Take cover");
}

static void the_spellings_of_scripts_work_too(void **state)
{
    (void)state;
    wile_given(&t, "Idle set hp 20 sees_player()=false # a comment");
    assert_int_equal(og.hp, 20);
    wile_assert_transition(&t, "", "send hit damage=60", "-Alive/Idle +\"Hurt\"");
    wile_assert_ignores(&t, "", "tick 100 ms X3");
    wile_assert_transition(&t, "", "tick\xC2\xA0.1s", "Idle");
    wile_assert_transition(&t, "\"Take cover\"", "tick", "-\"Take cover\" +'Take cover' # again");
    assert_false(wile_test_trace(&t, "-\"Take cover\" +\"Take\""));
    assert_false(wile_test_trace(&t, "-\"Take cover\""));
}

static void a_name_of_the_chart_is_never_taken_for_a_keyword_or_an_escape(void **state)
{
    (void)state;
    WILE_CHART(outline, WILE_AGENT(ogre, brain),
        WILE_STATE("set", WILE_GO("#2", WILE_ON_NAME("send"))),
        WILE_STATE("#2", WILE_GO("a\\tb", WILE_ON_NAME("tick"))), WILE_STATE("a\\tb"));
    wile_chart *odd = wile_chart_create(outline, NULL, NULL);
    wile_test_init(&t, odd, &og);
    wile_assert_transition(&t, "set", "send", "#2");
    wile_assert_transition(&t, "#2", "send tick", "\"a\\tb\"");
    wile_assert_transition(&t, "#2", "'tick'", "\"a\\\\tb\"");
    wile_chart_destroy(odd);
}

static void regions_are_given_and_checked_together(void **state)
{
    (void)state;
    wile_given(&t, "Kneel \"Up high\"");
    wile_assert_active(&t, "Alive 'Up high' Both/Legs/Kneel");
    assert_false(wile_test_active(&t, "Kneel Down"));
}

static void a_stub_answers_until_it_is_lifted_and_only_for_the_tested_agent(void **state)
{
    (void)state;
    t.env.world = &og;
    wile_stub(&t, "sees_player", true);
    wile_stub(&t, "sees_player", false);
    wile_assert_ignores(&t, "Idle", "tick");

    ogre other = {.hp = 1};
    wile_start(&t.env, chart, &other);
    wile_tick(&t.env, chart, &other, 1);
    assert_string_equal(wile_active_name(&t.env, chart, &other), "Chase");
    wile_assert_trace(&t, "");

    wile_stub(&t, "sees_player", -1);
    wile_assert_transition(&t, "Idle", "tick", "Chase");
}

static void a_muted_action_is_traced_but_not_called(void **state)
{
    (void)state;
    wile_given(&t, "Chase");
    wile_test_mute(&t, true);
    wile_when(&t, "tick x2");
    wile_assert_trace(&t, "!run !run");
    assert_int_equal(og.steps, 0);
    wile_test_mute(&t, false);
    wile_when(&t, "tick 1s x3");
    assert_int_equal(og.steps, 3);
}

static void add_time(wile_test *test, wile_time dt)
{
    *(wile_time *)test->env.world += dt;
}

static void time_advances_by_frames_and_exactly(void **state)
{
    (void)state;
    wile_time total = 0;
    t.env.world = &total;
    t.before_tick = add_time;
    t.frame = WILE_MS(30);
    wile_given(&t, "Chase");
    wile_advance(&t, WILE_MS(100));
    assert_int_equal(og.steps, 4);
    assert_int_equal(total, WILE_MS(100));
}

static void a_payload_comes_from_words_or_from_a_struct(void **state)
{
    (void)state;
    wile_assert_ignores(&t, "Idle", "hit");
    wile_assert_ignores(&t, "Idle", "hit damage=10");
    wile_assert_transition(&t, "Idle", "hit damage=10.5", "Hurt");
    wile_given(&t, "Idle");
    blow hard = {.damage = 11};
    wile_when_sent(&t, EV_HIT, &hard, sizeof hard);
    wile_assert_active(&t, "Hurt");
}

static void the_games_own_calls_are_traced(void **state)
{
    (void)state;
    wile_start(&t.env, chart, &og);
    og.hp = 0;
    wile_tick_all(&t.env, chart, &og, 1, sizeof og, WILE_MS(5));
    wile_assert_trace(&t, "-Idle -Alive +Dead");
    wile_assert_active(&t, "Dead");
}

static void reaching_counts_a_passing_visit_and_stops_the_time(void **state)
{
    (void)state;
    wile_given(&t, "Hurt rage=1");
    wile_assert_reaches(&t, "Hurt", 0);
    wile_assert_reaches(&t, "Pick", WILE_SECONDS(5));
    assert_int_equal(og.steps, 1);
}

static void the_seed_decides_a_draw(void **state)
{
    (void)state;
    int chases = 0;
    for (t.seed = 0; t.seed < 64; t.seed++) {
        wile_assert_transition(&t, "Both", "poke", "Alive");
        bool chased = wile_test_active(&t, "Chase");
        wile_assert_transition(&t, "Both", "poke", chased ? "Chase" : "Idle");
        chases += chased;
    }
    assert_true(chases > 16 && chases < 48);
}

static void rows_do_not_affect_each_other(void **state)
{
    (void)state;
    static const wile_case rows[] = {
        WILE_CASE("Idle hp=0", "tick", "Dead"),
        WILE_CASE("sees_player=true", "tick", "-Idle +Chase !run"),
        WILE_CASE("", "tick", NULL),
        WILE_CASE("Hurt rage=1", "tick 400ms", "Chase"),
        WILE_CASE("Hurt", "tick 400ms", "Idle"),
    };
    wile_assert_cases(&t, rows);
    assert_int_equal(og.hp, 35);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OGRE_TEST(starting_runs_entries_and_giving_a_state_does_not),
        OGRE_TEST(given_sets_fields_variables_and_guards),
        OGRE_TEST(given_no_state_an_agent_stays_or_takes_its_initial_ones),
        OGRE_TEST(a_computed_delay_sees_the_given_fields),
        OGRE_TEST(the_spellings_of_scripts_work_too),
        OGRE_TEST(a_name_of_the_chart_is_never_taken_for_a_keyword_or_an_escape),
        OGRE_TEST(regions_are_given_and_checked_together),
        OGRE_TEST(a_stub_answers_until_it_is_lifted_and_only_for_the_tested_agent),
        OGRE_TEST(a_muted_action_is_traced_but_not_called),
        OGRE_TEST(time_advances_by_frames_and_exactly),
        OGRE_TEST(a_payload_comes_from_words_or_from_a_struct),
        OGRE_TEST(the_games_own_calls_are_traced),
        OGRE_TEST(reaching_counts_a_passing_visit_and_stops_the_time),
        OGRE_TEST(the_seed_decides_a_draw),
        OGRE_TEST(rows_do_not_affect_each_other),
    };
    return cmocka_run_group_tests(tests, make_chart, free_chart);
}
