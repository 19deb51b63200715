/* A program that searches for ways to break an enemy's properties. */
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct zombie {
    int hp;
    WILE_BRAIN(16) brain;
} zombie;

static wile_chart *zombie_that_dies_in(const char *state)
{
    /* clang-format off */
    WILE_CHART(outline, WILE_AGENT(zombie, brain), WILE_FIELD(zombie, hp), WILE_SIMULATE("hp", "100"),
        WILE_EVENT(0, "noise"), WILE_WHENEVER("hp <= 0", "Dead", "100ms"),
        WILE_STATE("Alive", WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_WHEN(state)),
            WILE_STATE("Idle", WILE_GO("Swing", WILE_ON(0))), WILE_STATE("Swing")),
        WILE_FINAL("Dead"));
    /* clang-format on */
    return wile_chart_create(outline, NULL, NULL);
}

static void check_counterexample(void *user, const wile_counterexample *found)
{
    ++*(int *)user;
    assert_int_equal(found->property, 0);
    assert_non_null(strstr(found->text, "Dead was not reached (hp = 0)"));
    assert_non_null(strstr(found->story, "send noise: Idle -> Swing\n"));
    assert_string_equal(found->script, "send noise\nset hp 0\ntick 10ms x11\n");
}

static void a_broken_property_comes_with_its_story(void **state)
{
    (void)state;
    int heard = 0;
    wile_chart *chart = zombie_that_dies_in("in(Idle)");
    wile_search_options options = {.on_broken = check_counterexample, .user = &heard};
    assert_int_equal(wile_search(chart, &options, NULL, NULL), 1);
    assert_int_equal(heard, 1);
    wile_test test;
    wile_test_init(&test, chart, NULL);
    assert_false(wile_test_unbreakable(&test, 0));
    assert_non_null(strstr(wile_test_message(&test), "[property]\n  start: in Idle\n"));
    wile_chart_destroy(chart);
}

static void the_summary_says_how_much_was_covered(void **state)
{
    (void)state;
    wile_chart *chart = zombie_that_dies_in("true");
    wile_search_summary summary;
    assert_int_equal(wile_search(chart, NULL, &summary, NULL), 0);
    wile_search_extent extent = summary.extent;
    assert_int_equal(extent, WILE_SEARCH_COMPLETE);
    assert_int_not_equal(extent, WILE_SEARCH_SAMPLED);
    assert_true(summary.situations >= 2 && summary.steps > summary.situations);
    assert_non_null(strstr(summary.note, "covered everything"));
    wile_search(chart, &(wile_search_options){.max_steps = 1}, &summary, NULL);
    assert_int_equal(summary.extent, WILE_SEARCH_BOUNDED);
    wile_test test;
    wile_test_init(&test, chart, NULL);
    wile_assert_unbreakable(&test);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_property_comes_with_its_story),
        cmocka_unit_test(the_summary_says_how_much_was_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
