/* Loading, writing and laying out text from a game. */
#include <wile/cmocka.h>
#include <wile/text.h>
#include <wile/wile.h>

#include "base/text.h"
#include "ledger.h"

#include <string.h>

typedef struct imp {
    WILE_BRAIN(64) brain;
    int hp;
} imp;

static void heal(const wile_call *call)
{
    ((imp *)call->agent)->hp += (int)call->argument;
}

static bool is_least(const wile_call *call)
{
    return call->argument == 3;
}

static WILE_CHART(bindings, WILE_AGENT(imp, brain), WILE_FIELD(imp, hp), WILE_BIND_ACTION(heal),
                  WILE_BIND_GUARD_AS("min", is_least, NULL));

static wile_chart *load(const char *text, wile_chart_load_options options, wile_report *report)
{
    options.bytes = text;
    options.size = strlen(text);
    return wile_chart_load("imp.wile", &options, report);
}

static void the_game_gives_the_names_their_meaning(void **state)
{
    (void)state;
    wile_chart *chart = load("field hp: int32 = 100; guard min\n"
                             "state A { enter if min(3) && !min(4) { heal(hp + 1) } }",
                             (wile_chart_load_options){.bindings = bindings}, NULL);
    assert_non_null(chart);
    imp agent = {.hp = 5};
    wile_env env = {0};
    assert_int_equal(wile_start(&env, chart, &agent), WILE_OK);
    assert_int_equal(agent.hp, 11);
    wile_chart_destroy(chart);
}

static void a_name_that_the_game_lacks_gets_a_caret(void **state)
{
    (void)state;
    wile_report report;
    assert_null(
        load("state A { enter hael }", (wile_chart_load_options){.bindings = bindings}, &report));
    assert_string_equal(
        report.text,
        "imp.wile:1:17: error: in state A: the action hael is not bound; did you mean heal?\n"
        "    1 | state A { enter hael }\n"
        "      |                 ^~~~");
}

static void list_file(void *list, const char *path)
{
    wile__text_printf(list, "%s ", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
}

static void the_files_to_watch_include_those_that_are_missing(void **state)
{
    (void)state;
    char buffer[128];
    wile__text list = wile__text_fixed(buffer, sizeof buffer);
    wile_chart_load_options options = {
        {.allow_unbound = true}, .on_file = list_file, .user = &list};
    wile_chart_destroy(wile_chart_load(TESTS_DIR "/text/cases/elite.wile", &options, NULL));
    assert_null(load("import \"gone.wile\"; import \"./gone.wile\"", options, NULL));
    assert_string_equal(buffer, "elite.wile tuning.wile imp.wile gone.wile ");
}

static void scxml_needs_its_reader(void **state)
{
    (void)state;
    wile_report report;
    assert_null(wile_chart_load(TESTS_DIR "/golden/every-feature.scxml", NULL, &report));
    assert_int_equal(report.status, WILE_ERROR_MISUSE);
    assert_non_null(strstr(report.text, "wile_scxml_read"));
}

static wile_status load_write_and_lay_out(const char *path, ledger *book)
{
    wile_chart_load_options options = {.chart = {ledger_allocator(book), .allow_unbound = true}};
    wile_report report;
    wile__text text = {0};
    wile__text again = {0};
    wile_chart *chart = wile_chart_load(path, &options, &report);
    if (chart &&
        wile_text_write(chart, &options.chart, wile__text_write, &text, &report) == WILE_OK)
        wile_text_format(NULL, text.bytes, text.length, &options.chart, wile__text_write, &again,
                         &report);
    wile_chart_destroy(chart);
    wile__text_free(&text);
    wile__text_free(&again);
    return report.status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    static const char *const paths[] = {TESTS_DIR "/golden/every-statement.wile",
                                        TESTS_DIR "/text/cases/errands.wile"};
    for (size_t i = 0; i < WILE_COUNT(paths); i++) {
        ledger book = {0};
        do {
            book = (ledger){.refuse = book.refuse + 1};
            wile_status status = load_write_and_lay_out(paths[i], &book);
            assert_int_equal(status, ledger_has_refused(&book) ? WILE_ERROR_MEMORY : WILE_OK);
            assert_int_equal(book.live, 0);
        } while (ledger_has_refused(&book));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_gives_the_names_their_meaning),
        cmocka_unit_test(a_name_that_the_game_lacks_gets_a_caret),
        cmocka_unit_test(the_files_to_watch_include_those_that_are_missing),
        cmocka_unit_test(scxml_needs_its_reader), cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
