/* The checks that fail, and what they say. */
#include "ogre.h"

#include <string.h>

static void check_message(bool passed, const char *part, int line)
{
    if (passed || !strstr(wile_test_message(&t), part)) {
        print_error("wanted a failure with:\n%s\ngot:\n%s\n", part,
                    passed ? "a pass" : wile_test_message(&t));
        _fail(__FILE__, line);
    }
}

#define assert_fails(check, part) check_message(check, part, __LINE__)

static void a_failure_shows_both_sides_the_steps_and_the_verdicts(void **state)
{
    (void)state;
    wile_given(&t, "Idle");
    wile_advance(&t, WILE_MS(50));
    assert_false(wile_test_transition(&t, "", "hit damage=5", "Hurt"));
    assert_string_equal(
        wile_test_message(&t),
        "wrong state\n"
        "expected: Hurt\n"
        "  actual: Idle\n"
        "recent steps:\n"
        "      0s  given Idle\n"
        "      0s  tick 10ms x5\n"
        "    50ms  hit damage=5        (dropped)\n"
        "verdicts on the last input, hit damage=5:\n"
        "  Idle -> Hurt: _event.data.damage > 10 is false (_event.data.damage = 5)\n"
        "  Alive -> Dead: waits for a tick\n"
        "  Idle -> Chase: waits for a tick");
}

static void verdicts_are_those_of_the_moment_before_the_step(void **state)
{
    (void)state;
    assert_fails(wile_test_transition(&t, "Idle hp=0 sees_player=true", "tick", "Chase"),
                 "Idle -> Chase: outranked by Alive -> Dead");
}

static void after_a_call_by_the_game_verdicts_are_for_the_next_tick(void **state)
{
    (void)state;
    wile_given(&t, "Hurt");
    wile_when(&t, "poke");
    wile_tick(&t.env, chart, &og, WILE_MS(270));
    assert_fails(wile_test_active(&t, "Idle"), "verdicts on the next tick:\n");
    assert_fails(wile_test_active(&t, "Idle"), "hp <= 0 is false (hp = 35)");
}

static void a_wrong_trace_names_its_first_difference(void **state)
{
    (void)state;
    wile_assert_starts(&t);
    assert_fails(wile_test_trace(&t, "+Alive +Id !yawn"), "wrong trace: +Idle in place of +Id\n"
                                                          "expected: +Alive +Id !yawn\n"
                                                          "  actual: +Alive +Idle !yawn\n");
    assert_fails(wile_test_trace(&t, "+Alive +Idle"), "!yawn in place of the end\n");
    assert_fails(wile_test_trace(&t, "+Alive +Idle !yawn !run"), "the end in place of !run\n");
    assert_fails(wile_test_trace(&t, ""), "expected: (nothing)\n");
}

static void a_long_trace_is_cut_and_one_that_overflowed_never_passes(void **state)
{
    (void)state;
    wile_given(&t, "Chase");
    wile_advance(&t, WILE_SECONDS(5));
    assert_fails(wile_test_trace(&t, "!run"), "!run !run ...\nrecent steps:");
    wile_advance(&t, WILE_SECONDS(60));
    assert_fails(wile_test_trace(&t, "!run"), "the trace is too long to compare");
    assert_fails(wile_test_active(&t, "Idle"), "tick 10ms x6500     !run\n");
}

static void only_the_last_ten_steps_are_shown(void **state)
{
    (void)state;
    wile_given(&t, "Idle");
    for (int ms = 1; ms <= 25; ms++)
        wile_tick(&t.env, chart, &og, WILE_MS(ms));
    assert_fails(wile_test_active(&t, "Dead"), "recent steps:\n     ...\n   120ms  tick 16ms\n");
    assert_fails(wile_test_active(&t, "Dead"), "   300ms  tick 25ms\nverdicts");
}

static void being_there_already_is_no_transition(void **state)
{
    (void)state;
    assert_fails(wile_test_transition(&t, "Idle", "poke", "Idle"),
                 "expected: a transition to Idle\n  actual: none fired\n");
}

static void a_move_a_targetless_transition_or_a_deferral_is_not_nothing(void **state)
{
    (void)state;
    assert_fails(wile_test_ignores(&t, "Idle", "hit damage=20"),
                 "hit damage=20 was not ignored\nexpected: nothing\n  actual: -Idle +Hurt\n");
    assert_fails(wile_test_ignores(&t, "Chase", "poke"), "actual: a targetless transition\n");
    assert_fails(wile_test_ignores(&t, "Hurt", "order"), "actual: it was deferred\n");
}

static void leaving_early_says_when_even_if_the_state_is_entered_again(void **state)
{
    (void)state;
    wile_given(&t, "Hurt");
    assert_fails(wile_test_stays(&t, "Idle", 0), "actual: Hurt, before any time had passed\n");
    assert_fails(wile_test_stays(&t, "Hurt", WILE_SECONDS(2)),
                 "left Hurt after 400ms\nexpected: Hurt for 2s\n  actual: Idle\n");
    wile_given(&t, "'Take cover' nap=1");
    assert_fails(wile_test_stays(&t, "Take cover", WILE_SECONDS(2)), "Take cover, entered again\n");
}

static void arriving_late_says_what_was_in_the_way(void **state)
{
    (void)state;
    wile_given(&t, "Hurt");
    assert_fails(wile_test_reaches(&t, "Idle", WILE_MS(399)),
                 "did not reach Idle\nexpected: Idle within 399ms\n  actual: Hurt\n");
    assert_fails(wile_test_reaches(&t, "Chase", WILE_SECONDS(5)), "sees_player() is false");
}

static void a_misspelt_name_fails_with_a_suggestion(void **state)
{
    (void)state;
    assert_fails(wile_test_given(&t, "Idel"), "did you mean Idle?");
    assert_fails(wile_test_given(&t, "rag=1"), "guard named rag; did you mean rage?");
    assert_fails(wile_test_stub(&t, "sees_playr", true), "did you mean sees_player?");
    assert_fails(wile_test_ignores(&t, "Idle", "pokr"), "no event named pokr; did you mean poke?");
    assert_fails(wile_test_when(&t, "hit damag=1"), "did you mean damage?");
    assert_fails(wile_test_active(&t, "Idle Chace"), "did you mean Chase?");
    assert_fails(wile_test_stays(&t, "Hurtt", 0), "did you mean Hurt?");
    assert_fails(wile_test_reaches(&t, "Hurtt", 0), "did you mean Hurt?");
}

static void words_that_cannot_be_read_name_the_cause(void **state)
{
    (void)state;
    char long_name[1100] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    assert_fails(wile_test_given(&t, long_name), "longer than 1023 bytes");
    assert_fails(wile_test_given(&t, "hp=1,5"), "hp=1,5: a comma is ambiguous");
    assert_fails(wile_test_given(&t, "hp="), "it is not a number");
    assert_fails(wile_test_given(&t, "=3"), "a name is missing");
    assert_fails(wile_test_given(&t, "'Take cover"), "is not closed");
    assert_fails(wile_test_given(&t, "Idle Chase"), "Chase");
    wile_given(&t, "Idle");
    assert_fails(wile_test_when(&t, "tick 100"), "tick 100: ");
    assert_fails(wile_test_when(&t, "tick x0"), "a count is a whole number");
    assert_fails(wile_test_when(&t, "tick x1.5"), "a count is a whole number");
    assert_fails(wile_test_when(&t, "hit 5"), "write member=value");
    assert_fails(wile_test_when(&t, "hp=5"), "is no input");
    assert_fails(wile_test_active(&t, "hp=35"), "only states can be expected");
}

static void a_check_of_nothing_fails(void **state)
{
    (void)state;
    wile_given(&t, "Hurt");
    assert_fails(wile_test_active(&t, " "), "nothing to check");
    assert_fails(wile_test_transition(&t, "Chase", "poke", NULL), "nothing to check");
    assert_fails(wile_test_ignores(&t, "Hurt", NULL), "the input is empty");
    assert_fails(wile_test_stays(&t, "Hurt", 2), "2 nanoseconds; use WILE_MS or WILE_SECONDS");
    assert_fails(wile_test_stays(&t, "Hurt", -1), "negative");
    assert_fails(wile_test_advance(&t, INT64_MAX), "set a longer frame");
    t.frame = 0;
    assert_fails(wile_test_advance(&t, WILE_MS(1)), "frame must be longer than 0");
}

static void a_test_that_is_not_set_up_says_so(void **state)
{
    (void)state;
    assert_fails(wile_test_trace(&t, ""), "the agent has not started");
    assert_fails(wile_test_when(&t, "poke"), "the agent has not started");
    wile_test_init(&t, NULL, &og);
    assert_fails(wile_test_given(&t, "Idle"), "the test's chart is NULL");
    wile_test_init(&t, chart, NULL);
    assert_fails(wile_test_start(&t), "the test's agent is NULL");
}

static void an_error_of_the_engine_fails_the_step(void **state)
{
    (void)state;
    wile_given(&t, "Dizzy");
    assert_fails(wile_test_when(&t, "spin"), "microsteps");
    assert_fails(wile_test_send(&t, EV_HIT, "x", 1), "payload");
    assert_fails(wile_test_send(&t, WILE_EVENT_TICK, NULL, 0), "a tick cannot be sent");
}

static void transitions_that_never_fired_are_listed(void **state)
{
    (void)state;
    wile_coverage *coverage = wile_coverage_create(chart, NULL);
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    wile_assert_transition(&t, "Idle", "hit damage=20", "Hurt");
    assert_fails(wile_test_covered(&t, coverage), "11 of 12 transitions never fired:\n");
    assert_fails(wile_test_covered(&t, coverage), ": Idle -> Chase [sees_player()]\n");
    assert_null(strstr(wile_test_message(&t), "Idle -> Hurt"));
    wile_coverage_destroy(coverage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OGRE_TEST(a_failure_shows_both_sides_the_steps_and_the_verdicts),
        OGRE_TEST(verdicts_are_those_of_the_moment_before_the_step),
        OGRE_TEST(after_a_call_by_the_game_verdicts_are_for_the_next_tick),
        OGRE_TEST(a_wrong_trace_names_its_first_difference),
        OGRE_TEST(a_long_trace_is_cut_and_one_that_overflowed_never_passes),
        OGRE_TEST(only_the_last_ten_steps_are_shown),
        OGRE_TEST(being_there_already_is_no_transition),
        OGRE_TEST(a_move_a_targetless_transition_or_a_deferral_is_not_nothing),
        OGRE_TEST(leaving_early_says_when_even_if_the_state_is_entered_again),
        OGRE_TEST(arriving_late_says_what_was_in_the_way),
        OGRE_TEST(a_misspelt_name_fails_with_a_suggestion),
        OGRE_TEST(words_that_cannot_be_read_name_the_cause),
        OGRE_TEST(a_check_of_nothing_fails),
        OGRE_TEST(a_test_that_is_not_set_up_says_so),
        OGRE_TEST(an_error_of_the_engine_fails_the_step),
        OGRE_TEST(transitions_that_never_fired_are_listed),
    };
    return cmocka_run_group_tests(tests, make_chart, free_chart);
}
