#include "every_feature.h"
#include "ledger.h"

#include "host/file.h"

static void the_golden_file_is_what_the_writer_gives(void **state)
{
    (void)state;
    wile_chart *chart = chart_of(every_feature);
    wile__text saved = {0};
    wile__text golden = golden_file();
    assert_int_equal(wile_scxml_save(chart, NULL, "every-feature.scxml", NULL), WILE_OK);
    assert_int_equal(wile__file_read("every-feature.scxml", 1 << 20, &saved, NULL), WILE_OK);
    assert_string_equal(wile__text_string(&saved), wile__text_string(&golden));
    wile__text_free(&saved);
    wile__text_free(&golden);
    wile_chart_destroy(chart);
}

static void an_id_is_valid_unique_and_no_other_states_name(void **state)
{
    (void)state;
    WILE_CHART(names,
        WILE_STATE("Take cover"), WILE_STATE("Take_cover"), WILE_STATE("Take  cover!"),
        WILE_STATE("2nd"), WILE_STATE("<&>"), WILE_STATE("巡逻"),
        WILE_STATE("Idle", WILE_STATE("Idle")));
    wile_chart *chart = chart_of(names);
    wile__text file = file_of(chart);
    assert_holds(file.bytes, "  <state id=\"Take_cover_2\" wile:name=\"Take cover\"/>\n"
                             "  <state id=\"Take_cover\"/>\n"
                             "  <state id=\"Take_cover_3\" wile:name=\"Take  cover!\"/>\n"
                             "  <state id=\"_2nd\" wile:name=\"2nd\"/>\n"
                             "  <state id=\"state\" wile:name=\"&lt;&amp;>\"/>\n"
                             "  <state id=\"巡逻\"/>\n"
                             "  <state id=\"top_Idle\" wile:name=\"Idle\">\n"
                             "    <state id=\"Idle_Idle\" wile:name=\"Idle\"/>\n");
    wile__text_free(&file);
    wile_chart_destroy(chart);
}

static void assert_refused(const wile_row *outline, const char *cause)
{
    wile_report report;
    wile_chart *chart =
        wile_chart_create(outline, &(wile_options){.allow_unsupported = true}, &report);
    if (!chart)
        fail_msg("%s", report.text);
    wile__text file = {0};
    assert_int_equal(wile_scxml_write(chart, NULL, wile__text_write, &file, &report),
                     WILE_ERROR_INVALID);
    assert_holds(report.text, cause);
    assert_int_equal(file.length, 0);
    wile_chart_destroy(chart);
}

static void text_that_xml_cannot_hold_is_refused(void **state)
{
    (void)state;
    WILE_CHART(bell, WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(0, INT64_C(1), "ring\a"))), WILE_EVENT(0, "e"));
    assert_refused(bell, "\"ring\\x07\" to a chart file: XML cannot hold a control character");
    WILE_CHART(latin, WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(0, INT64_C(1), "caf\xE9"))), WILE_EVENT(0, "e"));
    assert_refused(latin, "not UTF-8");
}

static void a_chart_that_only_draws_is_refused(void **state)
{
    (void)state;
    WILE_CHART(scripted, WILE_STATE("A", WILE_STAY(WILE_WHEN("typeof x"))));
    assert_refused(scripted, "only draws");
}

static bool refuse_bytes(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return false;
}

static void a_failed_output_is_an_error(void **state)
{
    (void)state;
    wile_chart *chart = chart_of(every_feature);
    wile_report report;
    assert_int_equal(wile_scxml_write(chart, NULL, refuse_bytes, NULL, NULL), WILE_ERROR_IO);
    assert_int_equal(wile_scxml_save(chart, NULL, "no/such/folder", &report), WILE_ERROR_IO);
    assert_holds(report.text, "no/such/folder: error: cannot write");
    assert_int_equal(wile_scxml_write(chart, NULL, NULL, NULL, NULL), WILE_ERROR_MISUSE);
    assert_int_equal(wile_scxml_save(chart, NULL, NULL, NULL), WILE_ERROR_MISUSE);
    assert_int_equal(wile_scxml_save(NULL, NULL, "null.scxml", NULL), WILE_ERROR_MISUSE);
    wile_chart_destroy(chart);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    wile_chart *chart = chart_of(every_feature);
    bool completed = false;
    for (int turn = 0; !completed; turn++) {
        ledger memory = {.refuse = turn + 1};
        wile_scxml_write_options options = {.allocator = ledger_allocator(&memory)};
        wile__text file = {0};
        wile_status status = wile_scxml_write(chart, &options, wile__text_write, &file, NULL);
        completed = memory.requests <= turn;
        assert_int_equal(status, completed ? WILE_OK : WILE_ERROR_MEMORY);
        assert_int_equal(file.length > 0, completed);
        assert_int_equal(memory.live, 0);
        assert_true(memory.requests > 0);
        wile__text_free(&file);
    }
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_golden_file_is_what_the_writer_gives),
        cmocka_unit_test(an_id_is_valid_unique_and_no_other_states_name),
        cmocka_unit_test(text_that_xml_cannot_hold_is_refused),
        cmocka_unit_test(a_chart_that_only_draws_is_refused),
        cmocka_unit_test(a_failed_output_is_an_error),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
