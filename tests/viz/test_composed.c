/* Parts, sequences, constants and their kin, in every format and in the diff. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#include <cmocka.h>
#include <wile/viz.h>
#include <wile/wile.h>

/* clang-format off */
static WILE_PART(MoveTo, "place, patience = 2s",
    WILE_CONSTANT("NEAR", "place + 1"), WILE_PRIVATE_EVENT("stuck"),
    WILE_STATE("Walk", WILE_ON_ENTER(WILE_DO_NAME("aim", "place"), WILE_SEND_NAME("stuck", "patience")),
        WILE_GO("Arrived", WILE_WHEN("gap < NEAR")), WILE_GO("Failed", WILE_ON_NAME("stuck"))),
    WILE_FINAL("Arrived"), WILE_FINAL("Failed"));

enum { MINE, DEPOT, HOME };

static WILE_CHART(miner,
    WILE_EXACT_TIME, WILE_ENUM("places", MINE, DEPOT, HOME), WILE_CONSTANT("NAP", "3s"), WILE_VARIABLE("gap", "0"),
    WILE_SEQUENCE("Work", WILE_FREEZE("gap > 99"), WILE_STATE_VARIABLE("loads", "1"), WILE_NEVER("loads < 0"),
        WILE_GO("Pick", WILE_ON_OUTCOME("Failed"), WILE_COOLDOWN("NAP * 2")),
        WILE_STATE("ToMine", WILE_MOUNT(MoveTo, "MINE")),
        WILE_STATE("Dig", WILE_STAY(WILE_AFTER("NAP"), WILE_DO_NAME("bark", "'done', 2"), WILE_FINISH)),
        WILE_STATE("ToDepot", WILE_MOUNT(MoveTo, "DEPOT, patience = 5s")),
        WILE_STATE("ToHome", WILE_MOUNT(MoveTo, "HOME"))),
    WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("Rest", WILE_WEIGHT(1)), WILE_GO("Work", WILE_WEIGHT(2))),
    WILE_STATE("Rest", WILE_GO("Work", WILE_AFTER("NAP"), WILE_RESUME)));

static WILE_CHART(edited_copy, WILE_EXTENDS(miner), WILE_EXTEND("ToHome/Walk", WILE_ON_EXIT(WILE_DO_NAME("sigh"))));
/* clang-format on */

static wile_chart *make(const wile_row *outline)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(outline, &(wile_options){.allow_unbound = true}, &report);
    if (!chart)
        fail_msg("%s", report.text);
    return chart;
}

/* Lasts until the next call. */
static const char *draw(const wile_row *outline, wile_viz_options options)
{
    static char buffer[100000];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile_chart *chart = make(outline);
    assert_int_equal(wile_viz_write(chart, &options, wile__text_write, &text, NULL), WILE_OK);
    wile_chart_destroy(chart);
    return buffer;
}

static int count_of(const char *text, const char *wanted)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, wanted)) != NULL; at++)
        count++;
    return count;
}

static void every_format_shows_what_was_written(void **state)
{
    (void)state;
    static const char *const wanted[] = {"sequence",
                                         "use MoveTo(place = MINE,",
                                         "patience = 5s)",
                                         "aim(place)",
                                         "send stuck in patience",
                                         "after NAP",
                                         "cooldown NAP ",
                                         "bark('done',",
                                         "finish",
                                         "done Failed",
                                         "freeze [gap",
                                         "var loads = 1",
                                         "no repeat",
                                         "resume",
                                         "never loads"};
    const wile_viz_options formats[] = {{.plain = true},
                                        {.format = WILE_VIZ_DOT},
                                        {.format = WILE_VIZ_PLACED_DOT, .aspect = 20},
                                        {.format = WILE_VIZ_MERMAID},
                                        {.format = WILE_VIZ_PLANTUML}};
    for (size_t format = 0; format < WILE_COUNT(formats); format++) {
        const char *drawn = draw(miner, formats[format]);
        for (size_t i = 0; i < WILE_COUNT(wanted); i++)
            if (!strstr(drawn, wanted[i]))
                fail_msg("format %zu lacks `%s`", format, wanted[i]);
    }
}

static void a_picture_draws_a_part_once_and_folds_its_other_copies(void **state)
{
    (void)state;
    const char *drawn = draw(miner, (wile_viz_options){.format = WILE_VIZ_SVG});
    assert_int_equal(count_of(drawn, ">Walk<"), 1);
    assert_int_equal(count_of(drawn, "outcomes Arrived, Failed"), 2);
    assert_int_equal(count_of(draw(miner, (wile_viz_options){.depth = -1}), ">Walk<"), 3);
    assert_int_equal(count_of(draw(miner, (wile_viz_options){.plain = true}), "\"Walk\\n"), 3);
}

static void a_copy_stays_open_if_it_has_something_to_show(void **state)
{
    (void)state;
    wile_chart *chart = make(miner);
    const int walk = wile_find_state(chart, "ToHome/Walk", NULL);
    wile_chart_destroy(chart);
    assert_int_equal(count_of(draw(miner, (wile_viz_options){.active = {&walk, 1}}), ">Walk<"), 2);
    assert_int_equal(count_of(draw(miner, (wile_viz_options){.focus = "ToHome"}), ">Walk<"), 1);
    assert_non_null(strstr(draw(edited_copy, (wile_viz_options){0}), "exit / sigh"));
}

static void a_sequence_is_a_row_even_on_a_tall_screen(void **state)
{
    (void)state;
    static const char *const names[] = {"ToMine", "Dig", "ToDepot", "ToHome"};
    wile_chart *chart = make(miner);
    const char *drawn = draw(
        miner, (wile_viz_options){
                   .format = WILE_VIZ_PLACED_DOT, .focus = "Work", .depth = 1, .aspect = 0.2F});
    double left = 0;
    double level = 0;
    for (size_t i = 0; i < WILE_COUNT(names); i++) {
        char id[16];
        (void)snprintf(id, sizeof id, "id=s%d,", wile_find_state(chart, names[i], NULL));
        const char *node = strstr(drawn, id);
        assert_non_null(node);
        char *comma = NULL;
        double x = strtod(strstr(node, "pos=\"") + 5, &comma);
        double y = strtod(comma + 1, NULL);
        level = i ? level : y;
        assert_true(x > left && y > level - 15 && y < level + 15);
        left = x;
    }
    wile_chart_destroy(chart);
}

/* One edit of the miner's outline: the first row of this kind and text gets other words, or goes.
 */
typedef struct edit {
    wile_row_kind kind;
    const char *text, *new_text, *new_detail;
    const char *difference;
} edit;

static wile_chart *make_edited(const wile_chart *from, edit change)
{
    static wile_row rows[200];
    size_t count = wile_view_outline(from, rows, WILE_COUNT(rows));
    size_t at = 0;
    while (at < count && !(rows[at].kind == change.kind &&
                           (!change.text || strcmp(rows[at].text, change.text) == 0)))
        at++;
    assert_true(at < count);
    rows[at].text = change.new_text ? change.new_text : rows[at].text;
    rows[at].detail = change.new_detail ? change.new_detail : rows[at].detail;
    if (!change.new_text && !change.new_detail)
        memmove(&rows[at], &rows[at + 1], (count - at - 1) * sizeof *rows);
    return make(rows);
}

static void the_diff_reports_a_change_in_each(void **state)
{
    (void)state;
    static const edit edits[] = {
        {WILE_ROW_CONSTANT, "NAP", NULL, "4s", "changed constant NAP: was 3s, now 4s\n"},
        {WILE_ROW_CONSTANT, "HOME", NULL, "7",
         "changed constant HOME: was 2 of enum places, now 7"},
        {WILE_ROW_CONSTANT, "NEAR", NULL, "9",
         "constant NEAR of part MoveTo: was place + 1, now 9"},
        {WILE_ROW_MOUNT, NULL, NULL, "HOME",
         "ToMine: part was MoveTo(place = MINE, patience = 2s), now MoveTo(place = HOME,"},
        {WILE_ROW_PART, NULL, NULL, "place, patience = 1s",
         "now MoveTo(place = HOME, patience = 1s)"},
        {WILE_ROW_CALL, "bark", NULL, "'done', 3", "now bark('done', 3), finish"},
        {WILE_ROW_FINISH, NULL, "Failed", NULL, "finish Failed"},
        {WILE_ROW_FREEZE, NULL, "gap > 5", NULL, "Work: freeze was gap > 99, now gap > 5"},
        {WILE_ROW_STATE_VARIABLE, NULL, NULL, "2", "Work: variable was loads = 1, now loads = 2"},
        {WILE_ROW_NEVER, NULL, "loads < 1", NULL, "Work: property was never loads < 0, now"},
        {WILE_ROW_NO_REPEAT, NULL, NULL, NULL, "Pick: rule was no repeat, now (none)"},
        {WILE_ROW_RESUME, NULL, NULL, NULL, "type was external, resume, now external"},
        {WILE_ROW_EXACT_TIME, NULL, NULL, NULL, "changed timing: was exact, now by frames\n"}};
    wile_chart *before = make(miner);
    assert_int_equal(wile_viz_diff(before, before, NULL, NULL, NULL, NULL), 0);
    for (size_t i = 0; i < WILE_COUNT(edits); i++) {
        char buffer[2000];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile_chart *after = make_edited(before, edits[i]);
        assert_true(wile_viz_diff(before, after, NULL, wile__text_write, &text, NULL) >= 0);
        if (!strstr(buffer, edits[i].difference))
            fail_msg("`%s` is not in:\n%s", edits[i].difference, buffer);
        wile_chart_destroy(after);
    }
    wile_chart_destroy(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_shows_what_was_written),
        cmocka_unit_test(a_picture_draws_a_part_once_and_folds_its_other_copies),
        cmocka_unit_test(a_copy_stays_open_if_it_has_something_to_show),
        cmocka_unit_test(a_sequence_is_a_row_even_on_a_tall_screen),
        cmocka_unit_test(the_diff_reports_a_change_in_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
