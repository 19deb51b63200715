/* A use of WILE_VIZ_PLACED_DOT and wile_viz_options.aspect. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <wile/viz.h>
#include <wile/wile.h>

static WILE_CHART(lamp, WILE_STATE("Off", WILE_GO("On", WILE_AFTER(WILE_SECONDS(1)))), WILE_STATE("On"));

enum { ROOM = 8000 };

static bool keep(void *kept, const void *bytes, size_t size)
{
    assert_true(size < ROOM);
    memcpy(kept, bytes, size);
    return true;
}

static void the_aspect_moves_the_positions_in_placed_dot(void **state)
{
    (void)state;
    static char wide[ROOM];
    static char tall[ROOM];
    wile_chart *chart = wile_chart_create(lamp, NULL, NULL);
    wile_viz_options options = {.format = WILE_VIZ_PLACED_DOT, .aspect = 4};
    assert_int_equal(wile_viz_write(chart, &options, keep, wide, NULL), WILE_OK);
    options.aspect = 0.25F;
    assert_int_equal(wile_viz_write(chart, &options, keep, tall, NULL), WILE_OK);
    assert_non_null(strstr(wide, "pos="));
    assert_string_not_equal(wide, tall);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_aspect_moves_the_positions_in_placed_dot)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
