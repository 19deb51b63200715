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

enum { WALK, SLASH = 4, ROAR };

/* clang-format off */
static WILE_CHART(knight, WILE_EXACT_TIME,
    WILE_ENUM("clip", WALK, SLASH, ROAR), WILE_CONSTANT("FULL", 100),
    WILE_VARIABLE("hp", "FULL"), WILE_VARIABLE("half", "hp / 2"), WILE_VARIABLE("playing", "WALK"),
    WILE_WHENEVER("hp <= 0", "Dead", WILE_MS(100)),
    WILE_STATE("Idle", WILE_ON_ENTER(WILE_DO_NAME("play", "playing")),
        WILE_GO("Dead", WILE_WHEN("hp <= 0")), WILE_GO("Fight", WILE_ALWAYS, WILE_WHEN("sees()")),
        WILE_GO("Fight", WILE_ON_NAME("hit"), WILE_SET("hp", "hp - event.damage")),
        WILE_GO("Hum", WILE_ON_NAME("hum")), WILE_GO("Pick", WILE_ON_NAME("pick"))),
    WILE_STATE("Fight", WILE_STATE_VARIABLE("blows", "0"), WILE_GO("Idle", WILE_ON_OUTCOME("Failed")),
        WILE_STAY(WILE_EVERY(WILE_MS(300)), WILE_DO_NAME("bark", "'take #1, cur', hp / 8"))),
    WILE_STATE("Hum", WILE_STAY(WILE_EVERY(WILE_MS(1)))),
    WILE_CHOICE("Pick", WILE_GO("Hum", WILE_WEIGHT(1e-9)), WILE_GO("Fight", WILE_WEIGHT(1))),
    WILE_FINAL("Dead"));
/* clang-format on */

static char output[4096];

static bool keep_output(void *user, const void *bytes, size_t size)
{
    (void)user;
    size_t length = strlen(output);
    assert_true(length + size < sizeof output);
    memcpy(output + length, bytes, size);
    output[length + size] = '\0';
    return true;
}

static void keep_diagnostic(void *user, const wile_diagnostic *diagnostic)
{
    keep_output(user, diagnostic->text, strlen(diagnostic->text));
}

static void expect_run(bool json, const char *lines, script_result result, const char *part)
{
    wile_chart *chart = wile_chart_create(knight, &(wile_options){.allow_unbound = true}, NULL);
    assert_non_null(chart);
    script *s = script_create(
        chart,
        &(script_options){.json = json, .write = keep_output, .on_diagnostic = keep_diagnostic});
    output[0] = '\0';
    script_feed(s, lines, strlen(lines));
    script_result given = script_finish(s);
    script_destroy(s);
    wile_chart_destroy(chart);
    if (given != result || !strstr(output, part))
        fail_msg("status %d, and no \"%s\" in:\n%s", given, part, output);
}

static void expressions_are_checked_and_printed(void **state)
{
    (void)state;
    expect_run(false, "hit damage=SLASH\nexpect-that hp == 96 && in(\"Fight\") # it's hurt",
               SCRIPT_OK, "");
    expect_run(false, "expect-that hp < half || sees()", SCRIPT_UNEXPECTED,
               "expected: hp < half || sees()\n  actual:   hp = 100, half = 50, sees() = false");
    expect_run(false, "expect-that hpp", SCRIPT_BAD_INPUT, "did you mean hp?");
    expect_run(false, "print", SCRIPT_BAD_INPUT, "too few words");
    expect_run(false, "set playing ROAR\nprint playing\nprint hp / 8", SCRIPT_OK,
               "print playing\n  ROAR\nprint hp / 8\n  12.5\n");
    expect_run(true, "print playing", SCRIPT_OK, "\"value\": 0.0, \"text\": \"WALK\"");
}

static void start_gives_values_before_anything_reads_them(void **state)
{
    (void)state;
    expect_run(
        false,
        "start hp=30 playing=SLASH sees=true\nexpect-that half == 15\n"
        "expect-trace +Idle !play(SLASH) -Idle +Fight\nstart\nexpect Idle\nexpect-that hp == FULL",
        SCRIPT_OK, "");
    expect_run(false, "start blows=1", SCRIPT_BAD_INPUT, "set when its state is entered");
    expect_run(false, "start hp=FUL", SCRIPT_BAD_INPUT, "did you mean FULL?");
}

static void a_state_variable_can_be_set_while_it_exists(void **state)
{
    (void)state;
    expect_run(false, "hit\nset blows 2\nexpect-that Fight.blows == 2", SCRIPT_OK, "");
    expect_run(false, "set blows 2", SCRIPT_BAD_INPUT, "only while its state is active");
}

static void traces_show_and_compare_arguments(void **state)
{
    (void)state;
    expect_run(false,
               "hit damage=0\ntick 1s\nexpect-trace !bark !bark('take #1, cur', 12.5) !bark(\"take "
               "#1, cur\", FULL / 8) # ok",
               SCRIPT_OK, "at 300ms to 900ms, 3 times: !bark(\"take #1, cur\", 12.5)\n");
    expect_run(false, "expect-trace +Idle !play(ROAR)", SCRIPT_UNEXPECTED,
               "expected: +Idle !play(ROAR)\n  actual:   +Idle !play(WALK)");
    expect_run(false, "expect-trace +Idle !play(RAOR)", SCRIPT_BAD_INPUT, "named RAOR");
    expect_run(true, "", SCRIPT_OK, "[\"+Idle\", \"!play\"]");
}

static void finish_completes_a_task(void **state)
{
    (void)state;
    expect_run(false, "hit\nfinish Fight Failed", SCRIPT_OK,
               "  -Fight +Idle !play(WALK)\n  Fight is done: Failed\n  active: Idle");
    expect_run(false, "hit\nfinish Fight Faild\nfinish Fight", SCRIPT_OK, "did you mean Failed?");
    expect_run(false, "finish Fight", SCRIPT_UNEXPECTED, "Fight is not active");
    expect_run(false, "finish Idle", SCRIPT_BAD_INPUT, "Idle is no task");
}

static void a_tick_that_is_cut_short_says_so(void **state)
{
    (void)state;
    expect_run(false, "hum\ntick 5s", SCRIPT_OK, "only 1.024s of the tick's 5s passed");
    expect_run(true, "hum\ntick 5s x2", SCRIPT_OK,
               "\"cut_short\": true, \"active\": [\"Hum\"], \"done\": false, \"time\": 2.048");
}

static void a_broken_property_fails_the_run_at_that_tick(void **state)
{
    (void)state;
    expect_run(
        false, "hit damage=FULL\ntick 50ms x99", SCRIPT_UNEXPECTED,
        "at 150ms, `whenever hp <= 0 reach Dead within 100ms` is broken: hp <= 0 has held for "
        "100ms, and Dead was not reached (hp = 0)\n  it has held since 50ms");
    expect_run(true, "hit damage=FULL\ntick 1s x2", SCRIPT_UNEXPECTED,
               "\"broken\": [\"whenever hp");
    expect_run(false, "set hp 0\ntick 50ms x99", SCRIPT_OK, "active: Dead");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_are_checked_and_printed),
        cmocka_unit_test(start_gives_values_before_anything_reads_them),
        cmocka_unit_test(a_state_variable_can_be_set_while_it_exists),
        cmocka_unit_test(traces_show_and_compare_arguments),
        cmocka_unit_test(finish_completes_a_task),
        cmocka_unit_test(a_tick_that_is_cut_short_says_so),
        cmocka_unit_test(a_broken_property_fails_the_run_at_that_tick),
        cmocka_unit_test(bytes_may_be_cut_anywhere),
        cmocka_unit_test(without_files_a_snapshot_stays_in_memory),
        cmocka_unit_test(a_line_takes_no_more_ticks_than_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
