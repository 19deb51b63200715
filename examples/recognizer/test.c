#include "recognizer.h"

#include <wile/cmocka.h>

static wile_chart *chart;
static wile_coverage *coverage;
static reader self;
static wile_test t;

static int begin(void **state)
{
    (void)state;
    wile_test_init(&t, chart, &self);
    wile_observer_add(&t.env, wile_coverage_observer(coverage));
    return 0;
}

static void numbers_are_accepted(void **state)
{
    (void)state;
    for (const char *const *string = (const char *[]){"7", "-12", "+0.25", NULL}; *string;
         string++) {
        recognize(&t.env, chart, &self, *string);
        wile_assert_active(&t, "Accepted");
    }
}

static void other_strings_are_doomed(void **state)
{
    (void)state;
    static const char *const strings[] = {"", "-", "1.", ".5", "1.2.3", "--1", "1-", "12a", " 1"};
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) {
        recognize(&t.env, chart, &self, strings[i]);
        wile_assert_active(&t, "Doom");
    }
}

static void a_symbol_with_no_edge_is_doom_and_there_is_no_way_back(void **state)
{
    (void)state;
    static const wile_case rows[] = {
        WILE_CASE("Start", "point", "Doom"),
        WILE_CASE("Signed", "sign", "Doom"),
        WILE_CASE("Point", "end", "Doom"),
        WILE_CASE("Fraction", "other", "-Fraction -Reading +Doom"),
        WILE_CASE("Doom", "digit", NULL),
    };
    wile_assert_cases(&t, rows);
}

static void every_transition_has_fired(void **state)
{
    (void)state;
    wile_assert_covered(&t, coverage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(numbers_are_accepted, begin),
        cmocka_unit_test_setup(other_strings_are_doomed, begin),
        cmocka_unit_test_setup(a_symbol_with_no_edge_is_doom_and_there_is_no_way_back, begin),
        cmocka_unit_test_setup(every_transition_has_fired, begin),
    };
    chart = wile_chart_create(recognizer, NULL, NULL);
    coverage = wile_coverage_create(chart, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_coverage_destroy(coverage);
    wile_chart_destroy(chart);
    return failures;
}
