#include "every_feature.h"
#include "ledger.h"

#include <string.h>

static const wile_options tool = {.allow_unbound = true};

static wile_chart *read_text(const char *text, const wile_row *bindings)
{
    wile_report report;
    wile_chart *chart =
        wile_scxml_read("c.scxml", text, strlen(text), bindings, bindings ? NULL : &tool, &report);
    if (!chart)
        fail_msg("%s", report.text);
    return chart;
}

static wile__text rewritten(const char *text, const wile_row *bindings)
{
    wile_chart *chart = read_text(text, bindings);
    wile__text file = file_of(chart);
    wile_chart_destroy(chart);
    return file;
}

static void assert_stable(const char *text, const wile_row *bindings)
{
    wile__text again = rewritten(text, bindings);
    assert_string_equal(again.bytes, text);
    wile__text_free(&again);
}

static void writing_again_gives_the_same_bytes_with_or_without_bindings(void **state)
{
    (void)state;
    wile__text golden = golden_file();
    assert_stable(golden.bytes, knight_bindings);
    assert_stable(golden.bytes, NULL);
    wile__text_free(&golden);
}

static void note(void *user, const wile_notice *notice)
{
    if (notice->kind >= WILE_NOTICE_EXIT && notice->kind <= WILE_NOTICE_LOG)
        wile__text_printf(user, "%d:%s ", (int)notice->kind, notice->name ? notice->name : "");
}

/* Everything that a knight does in a fixed, eventful life. */
static wile__text life_of(wile_chart *chart)
{
    wile__text trace = {0};
    wile_observer observer = {.notify = note, .user = &trace};
    wile_env env = {0};
    knight k = {.distance = 5};
    wile_observer_add(&env, &observer);
    k.hp = 100;
    assert_int_equal(wile_start_with(&env, chart, &k, &(wile_start_options){.seed = 7}), WILE_OK);
    for (int frame = 1; frame <= 1000; frame++) {
        k.hp = 100 - frame / 10;
        k.stunned = frame % 50 > 45;
        hit blow = {(float)(frame % 100)};
        assert_true(frame % 37 || wile_send(&env, chart, &k, EV_HIT, &blow, sizeof blow) >= 0);
        assert_true(frame % 211 || wile_send(&env, chart, &k, EV_ORDER, NULL, 0) >= 0);
        assert_int_equal(wile_tick(&env, chart, &k, WILE_MS(50)), WILE_OK);
    }
    assert_string_equal(wile_active_name(&env, chart, &k), "Dead");
    assert_true(k.walked < 0);
    wile__text_printf(&trace, "walked %g", k.walked);
    wile_chart_destroy(chart);
    return trace;
}

static void the_golden_file_lives_as_its_outline_does(void **state)
{
    (void)state;
    wile_chart *loaded = wile_scxml_load(GOLDEN_CHART, knight_bindings, NULL, NULL);
    assert_non_null(loaded);
    wile__text from_file = life_of(loaded);
    wile__text from_outline = life_of(chart_of(every_feature));
    assert_holds(from_outline.bytes, "Take cover");
    assert_holds(from_outline.bytes, "Legs/Done");
    assert_string_equal(from_file.bytes, from_outline.bytes);
    wile__text_free(&from_file);
    wile__text_free(&from_outline);
}

static void every_unbound_name_is_reported_at_once_with_its_line(void **state)
{
    (void)state;
    static const char text[] = "<scxml><datamodel>\n"
                               "<data id='mana' wile:type='float'/></datamodel><state id='A'>\n"
                               "<onentry><wile:call name='wlak'/></onentry>\n"
                               "<transition event='hit' cond='sees()'/>\n"
                               "<transition event='ordre'/>\n"
                               "<transition event='order' cond='distanse > 1'/></state></scxml>";
    static const char *const names[] = {"mana", "wlak", "sees", "ordre", "distanse"};
    wile_report report;
    assert_null(wile_scxml_read("c.scxml", text, sizeof text - 1, knight_bindings, NULL, &report));
    assert_int_equal(report.status, WILE_ERROR_INVALID);
    for (int i = 0; i < 5; i++) {
        char place[] = "c.scxml:0: error: ";
        place[8] = (char)('2' + i);
        assert_holds(report.text, place);
        const char *line = strstr(report.text, place);
        const char *name = strstr(line, names[i]);
        assert_true(name && name < line + strcspn(line, "\n"));
    }
}

static void data_named_as_a_field_is_that_field(void **state)
{
    (void)state;
    wile_chart *chart = read_text("<scxml><datamodel><data id='hp' expr='100'/></datamodel>"
                                  "<state id='A'><transition cond='hp == 7' target='B'/></state>"
                                  "<state id='B'/></scxml>",
                                  knight_bindings);
    wile_env env = {0};
    knight k = {.hp = 7};
    assert_int_equal(wile_start(&env, chart, &k), WILE_OK);
    assert_string_equal(wile_active_name(&env, chart, &k), "B");
    assert_string_equal(wile_view_chart(chart)->name, "");
    wile_chart_destroy(chart);
}

static void a_files_own_ids_and_white_space_survive_writing(void **state)
{
    (void)state;
    wile__text file = rewritten("<scxml><state id='s1' wile:name=' On guard'>"
                                "<transition event='e' cond=' In(s1)&#10;&amp;&amp;&#9;true' "
                                "target='s2'/></state><state id='s2' wile:name='s3'/>"
                                "<state id='Up high'/></scxml>",
                                NULL);
    assert_holds(file.bytes, "<state id=\"s1\" wile:name=\" On guard\">");
    assert_holds(file.bytes, "In('s1')&#10;&amp;&amp;&#9;true\" was:s1=\"In(s1)\" target=\"s2\"");
    assert_stable(file.bytes, NULL);
    wile__text_free(&file);
}

static void in_follows_a_state_whose_id_has_to_change(void **state)
{
    (void)state;
    wile_chart *chart = read_text("<scxml><state id='1st' wile:name='First'>"
                                  "<transition event='e' cond=\"In('1st')\"/></state></scxml>",
                                  NULL);
    wile__text file = file_of(chart);
    assert_holds(file.bytes, "cond=\"In('First')\"/>");
    assert_stable(file.bytes, NULL);
    wile__text_free(&file);
    wile_chart_destroy(chart);
}

static void count_diagnostic(void *count, const wile_diagnostic *diagnostic)
{
    *(int *)count += !diagnostic->is_error;
}

static void the_warnings_of_the_reader_and_the_core_share_one_report(void **state)
{
    (void)state;
    static const char text[] = "<scxml><state id='A' colour='red'>\n"
                               "<invoke/></state></scxml>";
    int count = 0;
    wile_options options = {
        .on_diagnostic = count_diagnostic, .user = &count, .allow_unsupported = true};
    wile_report report;
    wile_chart *chart = wile_scxml_read(NULL, text, sizeof text - 1, NULL, &options, &report);
    assert_false(wile_view_chart(chart)->runnable);
    assert_int_equal(report.status, WILE_OK);
    assert_holds(report.text, "(memory):1: warning: ");
    assert_holds(report.text, "(memory):2: warning: ");
    assert_int_equal(count, 2);
    wile_chart_destroy(chart);
}

static void a_file_cut_anywhere_is_refused(void **state)
{
    (void)state;
    wile__text golden = golden_file();
    for (size_t size = 0; size < golden.length - 1; size += 7) {
        wile_report report;
        assert_null(wile_scxml_read("cut", golden.bytes, size, NULL, &tool, &report));
        assert_int_equal(report.status, WILE_ERROR_INVALID);
        assert_holds(report.text, "cut:");
    }
    wile__text_free(&golden);
}

static void a_wrong_argument_is_an_error(void **state)
{
    (void)state;
    wile_report report;
    assert_null(wile_scxml_load("no such file", NULL, NULL, &report));
    assert_int_equal(report.status, WILE_ERROR_IO);
    assert_null(wile_scxml_load(NULL, NULL, NULL, &report));
    assert_int_equal(report.status, WILE_ERROR_MISUSE);
    assert_null(wile_scxml_read(NULL, NULL, 0, NULL, NULL, &report));
    assert_int_equal(report.status, WILE_ERROR_INVALID);
    assert_null(wile_scxml_read(NULL, NULL, 1, NULL, NULL, &report));
    assert_int_equal(report.status, WILE_ERROR_MISUSE);
}

/* Expat can do without a few of its allocations, so a load may also succeed. */
static void any_allocation_may_fail(void **state)
{
    (void)state;
    wile__text golden = golden_file();
    int failures = 0;
    bool completed = false;
    for (int turn = 0; !completed; turn++) {
        ledger memory = {.refuse = turn + 1};
        wile_options options = {.allocator = ledger_allocator(&memory)};
        wile_report report;
        wile_chart *chart = wile_scxml_load(GOLDEN_CHART, knight_bindings, &options, &report);
        completed = memory.requests <= turn;
        failures += !chart;
        assert_int_equal(report.status, chart ? WILE_OK : WILE_ERROR_MEMORY);
        if (chart) {
            wile__text file = file_of(chart);
            assert_string_equal(file.bytes, golden.bytes);
            wile__text_free(&file);
        }
        wile_chart_destroy(chart);
        assert_int_equal(memory.live, 0);
    }
    assert_true(failures > 20);
    wile__text_free(&golden);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_again_gives_the_same_bytes_with_or_without_bindings),
        cmocka_unit_test(the_golden_file_lives_as_its_outline_does),
        cmocka_unit_test(every_unbound_name_is_reported_at_once_with_its_line),
        cmocka_unit_test(data_named_as_a_field_is_that_field),
        cmocka_unit_test(a_files_own_ids_and_white_space_survive_writing),
        cmocka_unit_test(in_follows_a_state_whose_id_has_to_change),
        cmocka_unit_test(the_warnings_of_the_reader_and_the_core_share_one_report),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_wrong_argument_is_an_error),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
