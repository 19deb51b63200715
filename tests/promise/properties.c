/* A program that states an enemy's properties. */
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct zombie {
    int hp;
    WILE_BRAIN(8) brain;
} zombie;

/* clang-format off */
static WILE_CHART(outline, WILE_AGENT(zombie, brain), WILE_FIELD(zombie, hp),
    WILE_CONSTANT("FULL", 100),
    WILE_RANGE("hp", "-FULL, FULL"),
    WILE_STATE("Alive",
        WILE_NEVER("hp > FULL"),
        WILE_WHENEVER("hp <= 0", "Dead", WILE_MS(100))),
    WILE_FINAL("Dead"));
/* clang-format on */

static void the_view_shows_properties_and_ranges(void **state)
{
    (void)state;
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    assert_int_equal(wile_view_chart(chart)->property_count, 2);
    assert_int_equal(wile_view_chart(chart)->range_count, 1);
    const wile_property_info *dies = wile_view_property(chart, 1);
    assert_string_equal(dies->text, "whenever hp <= 0 reach Dead within 100ms");
    assert_string_equal(dies->condition, "hp <= 0");
    assert_int_equal(dies->state, wile_find_state(chart, "Alive", NULL));
    assert_int_equal(dies->goal, wile_find_state(chart, "Dead", NULL));
    assert_true(dies->within == WILE_MS(100) && !dies->within_text && dies->mount == -1);
    const wile_range_info *range = wile_view_range(chart, 0);
    assert_ptr_equal(wile_view_variable(chart, range->variable)->range, range);
    assert_true(range->low == -100 && range->high == 100 && !range->member);
    assert_string_equal(range->bounds, "-FULL, FULL");
    assert_int_equal(outline[4].kind, WILE_ROW_RANGE);
    assert_int_equal(outline[6].kind, WILE_ROW_NEVER);
    assert_int_equal(outline[7].kind, WILE_ROW_WHENEVER);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_view_shows_properties_and_ranges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
