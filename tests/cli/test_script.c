/* The script runner, fed from memory. */
#include "script/script.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <wile/wile.h>

static WILE_CHART(door,
    WILE_STATE("Shut", WILE_GO("Open", WILE_ON_NAME("push"))), WILE_STATE("Open"));

static void note_line(void *line, const wile_diagnostic *diagnostic)
{
    *(int *)line = diagnostic->line;
}

/* Feeds `piece` bytes at a time, and stores the line of any error. */
static script_result play(const char *text, size_t piece, int *line)
{
    wile_chart *chart = wile_chart_create(door, &(wile_options){.allow_unbound = true}, NULL);
    assert_non_null(chart);
    script_options options = {
        .no_files = true, .max_ticks = 10, .on_diagnostic = note_line, .user = line};
    script *s = script_create(chart, &options);
    assert_non_null(s);
    for (size_t at = 0, length = strlen(text); at < length; at += piece)
        script_feed(s, text + at, piece < length - at ? piece : length - at);
    script_result result = script_finish(s);
    script_destroy(s);
    wile_chart_destroy(chart);
    return result;
}

static void bytes_may_be_cut_anywhere(void **state)
{
    (void)state;
    for (size_t piece = 1; piece < 8; piece++) {
        int line = 0;
        assert_int_equal(
            play("\xEF\xBB\xBFsend push\r\n\r\nexpect Open\r\nexpect Shut", piece, &line),
            SCRIPT_UNEXPECTED);
        assert_int_equal(line, 4);
    }
}

static void without_files_a_snapshot_stays_in_memory(void **state)
{
    (void)state;
    int line = 0;
    assert_int_equal(play("save no/folder\nsend push\nload other\nexpect Shut", 99, &line),
                     SCRIPT_OK);
    assert_int_equal(play("load nothing", 99, &line), SCRIPT_BAD_INPUT);
}

static void a_line_takes_no_more_ticks_than_allowed(void **state)
{
    (void)state;
    int line = 0;
    assert_int_equal(play("tick 1s x10\ntick 1s x11", 99, &line), SCRIPT_BAD_INPUT);
    assert_int_equal(line, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_may_be_cut_anywhere),
        cmocka_unit_test(without_files_a_snapshot_stays_in_memory),
        cmocka_unit_test(a_line_takes_no_more_ticks_than_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
