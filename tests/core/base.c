/* The private helpers: text, numbers, durations, arenas, maps, suggestions and files. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the standard's own switch for symlink */

#include "harness.h"
#include "ledger.h"

#include "base/map.h"
#include "base/number.h"
#include "base/report.h"
#include "host/file.h"

#include <math.h>
#include <stdio.h>
#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

RULE(a_fixed_text_is_cut_at_a_whole_character_and_can_be_used_again)
{
    char buffer[8];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_add(&text, "abc\xC3\xA9xyz");
    assert_string_equal(buffer, "abc...");
    assert_false(wile__text_write(&text, "x", 1));
    wile__text_clear(&text);
    wile__text_printf(&text, "%d", 1234567);
    assert_true(!text.failed && strcmp(buffer, "1234567") == 0);
    text = wile__text_fixed(buffer, 2);
    wile__text_printf(&text, "%d", 12);
    assert_true(text.failed && strlen(buffer) < 2);
}

RULE(a_text_grows_or_says_that_it_could_not)
{
    wile__text text = {0};
    assert_string_equal(wile__text_string(&text), "");
    for (int i = 0; i < 1000; i++)
        wile__text_printf(&text, "%03d", i);
    assert_true(text.length == 3000 && strcmp(text.bytes + 2994, "998999") == 0);
    wile__text_free(&text);
    ledger book = {.refuse = 1};
    wile_allocator no_memory = ledger_allocator(&book);
    text.allocator = &no_memory;
    wile__text_add(&text, "x");
    assert_true(text.failed);
    assert_string_equal(wile__text_string(&text), "");
}

RULE(only_well_formed_utf8_has_a_length)
{
    const char *good[] = {"a", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x90\x89"};
    const char *bad[] = {"",         "\x80\x80",     "\xC0\x80",
                         "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
    for (size_t i = 0; i < WILE_COUNT(good); i++)
        assert_int_equal(wile__utf8_length(good[i]), i + 1);
    for (size_t i = 0; i < WILE_COUNT(bad); i++)
        assert_int_equal(wile__utf8_length(bad[i]), 0);
}

RULE(a_value_is_written_in_the_fewest_digits_that_read_back)
{
    static const struct {
        double value;
        wile_type type;
        const char *text;
    } table[] = {
        {0.1, WILE_TYPE_DOUBLE, "0.1"}, {0.1 + 0.2, WILE_TYPE_DOUBLE, "0.30000000000000004"},
        {0.1F, WILE_TYPE_FLOAT, "0.1"}, {-1e300, WILE_TYPE_DOUBLE, "-1e+300"},
        {NAN, WILE_TYPE_FLOAT, "NaN"},  {-INFINITY, WILE_TYPE_DOUBLE, "-Infinity"},
        {1, WILE_TYPE_BOOL, "true"},    {-35, WILE_TYPE_INT8, "-35"}};
    for (size_t i = 0; i < WILE_COUNT(table); i++) {
        char buffer[64];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile__text_value(&text, table[i].value, table[i].type);
        assert_string_equal(buffer, table[i].text);
    }
}

RULE(a_stored_value_is_cut_to_its_type)
{
    const double highest[] = {INFINITY, INFINITY,   1,          127,    255,   32767,
                              65535,    0x1p31 - 1, 0x1p32 - 1, 0x1p63, 0x1p64};
    const double lowest[] = {-INFINITY, -INFINITY, 1, -128, 0, -32768, 0, -0x1p31, 0, -0x1p63, 0};
    for (wile_type type = WILE_TYPE_DOUBLE; wile__type_name(type); type++) {
        assert_true(wile__value_round(type, INFINITY) == highest[type]);
        assert_true(wile__value_round(type, -INFINITY) == lowest[type]);
        assert_true(type < WILE_TYPE_BOOL || wile__value_round(type, NAN) == 0);
        assert_true(type <= WILE_TYPE_BOOL || wile__value_round(type, 2.9) == 2);
    }
}

RULE(durations_are_read_and_written_exactly)
{
    const char *table[][2] = {{"400ms", "400ms"},  {" .5s ", "500ms"},
                              {"1500 ms", "1.5s"}, {"0s", "0s"},
                              {"2S", "2s"},        {"0.0000000001s", "0.000001ms"}};
    for (size_t i = 0; i < WILE_COUNT(table); i++) {
        char buffer[64];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile_time duration = -1;
        assert_null(wile__duration_parse(table[i][0], &duration));
        wile__text_duration(&text, duration);
        assert_string_equal(buffer, table[i][1]);
    }
}

RULE(a_doubtful_duration_is_refused_with_its_cause)
{
    const char *table[][2] = {{"1,5s", "comma"},        {"5", "no unit"},
                              {"-1s", "negative"},      {"5min", "its unit"},
                              {"5m", "its unit"},       {"soon", "a number"},
                              {"4700000000s", "limit"}, {"99999999999999999999s", "limit"}};
    for (size_t i = 0; i < WILE_COUNT(table); i++) {
        wile_time duration = 0;
        const char *cause = wile__duration_parse(table[i][0], &duration);
        assert_contains(cause ? cause : "", table[i][1]);
    }
}

RULE(a_map_keeps_scopes_apart_as_it_grows)
{
    wile__arena arena = {0};
    wile__map map = {0};
    assert_int_equal(wile__map_get(&map, 0, "key", 3), -1);
    for (int scope = 0; scope < 5000; scope++)
        *wile__map_at(&map, &arena, scope, "key", 3) = 2 * scope;
    for (int scope = 0; scope < 5000; scope++)
        assert_int_equal(wile__map_get(&map, scope, "keys", 3), 2 * scope);
    assert_int_equal(wile__map_get(&map, 0, "keys", 4), -1);
    wile__arena_free(&arena);
    assert_int_equal(wile__crc32(wile__crc32(0, "1234", 4), "56789", 5), 0xCBF43926U);
}

RULE(an_arena_refuses_sizes_that_overflow)
{
    wile__arena arena = {0};
    int capacity = 0;
    assert_null(wile__arena_take(&arena, SIZE_MAX / 2, 4));
    assert_true(arena.failed);
    assert_null(wile__arena_grow(&arena, NULL, INT32_MAX, &capacity, 1));
}

RULE(only_a_near_name_is_suggested)
{
    const char *table[][2] = {
        {"Patorl", "Patrol"}, {"CHASE", "Chase"}, {"Chas", "Chase"}, {"Flee", ""}, {"B", ""}};
    for (size_t i = 0; i < WILE_COUNT(table); i++) {
        wile__suggestion suggestion = {.wrong = table[i][0]};
        wile__suggest(&suggestion, "Patrol");
        wile__suggest(&suggestion, "Chase");
        wile__suggest(&suggestion, "A");
        assert_string_equal(suggestion.best ? suggestion.best : "", table[i][1]);
    }
}

RULE(warnings_never_crowd_the_first_error_out_of_a_report)
{
    wile__reporter reporter = wile__reporter_make(&rig.report, NULL, NULL);
    for (int i = 0; i < 500; i++)
        wile__reporter_emit(&reporter, &(wile_diagnostic){false, "a.c", 1, "hm", .rule = "rule"});
    assert_contains(rig.report.text, "a.c:1: warning: hm [rule]\n");
    wile__reporter_emit(&reporter, &(wile_diagnostic){true, "a.c", 0, .text = "no"});
    assert_contains(rig.report.text, "a.c: error: no");
}

static void assert_file_holds(const char *path, const char *expected)
{
    wile__text text = {0};
    assert_status(wile__file_read(path, 100, &text, NULL), WILE_OK);
    assert_string_equal(wile__text_string(&text), expected);
    wile__text_free(&text);
}

RULE(a_file_is_replaced_whole_and_each_failure_names_the_path_and_cause)
{
    wile__text text = {0};
    assert_status(wile__file_write("whole.txt", "a long line", 11, NULL), WILE_OK);
    assert_status(wile__file_write("whole.txt", "short", 5, NULL), WILE_OK);
    assert_file_holds("whole.txt", "short");
    assert_status(wile__file_read("whole.txt", 4, &text, &rig.report), WILE_ERROR_INVALID);
    assert_contains(rig.report.text, "limit");
    wile__text_free(&text);
    ledger book = {.refuse = 1};
    wile_allocator no_memory = ledger_allocator(&book);
    text.allocator = &no_memory;
    assert_status(wile__file_read("whole.txt", 100, &text, NULL), WILE_ERROR_MEMORY);
    assert_status(wile__file_read("absent.txt", 100, &text, &rig.report), WILE_ERROR_IO);
    assert_contains(rig.report.text, "absent.txt: error: cannot read: No such file");
    assert_status(wile__file_write("absent/a.txt", "", 0, &rig.report), WILE_ERROR_IO);
    assert_contains(rig.report.text, "absent/a.txt: error: cannot write");
    assert_status(wile__file_write(".", "", 0, NULL), WILE_ERROR_IO);
    assert_int_equal(remove("whole.txt"), 0);
}

RULE(writing_follows_a_link_and_keeps_the_mode)
{
#ifdef _WIN32
    skip();
#else
    struct stat status;
    (void)remove("link.txt");
    assert_status(wile__file_write("real.txt", "old", 3, NULL), WILE_OK);
    assert_true(chmod("real.txt", 0640) == 0 && symlink("real.txt", "link.txt") == 0);
    assert_status(wile__file_write("link.txt", "new", 3, NULL), WILE_OK);
    assert_file_holds("real.txt", "new");
    assert_true(stat("real.txt", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_true(remove("link.txt") == 0 && remove("real.txt") == 0);
#endif
}

RUN_RULES(cmocka_unit_test(a_fixed_text_is_cut_at_a_whole_character_and_can_be_used_again),
          cmocka_unit_test(a_text_grows_or_says_that_it_could_not),
          cmocka_unit_test(only_well_formed_utf8_has_a_length),
          cmocka_unit_test(a_value_is_written_in_the_fewest_digits_that_read_back),
          cmocka_unit_test(a_stored_value_is_cut_to_its_type),
          cmocka_unit_test(durations_are_read_and_written_exactly),
          cmocka_unit_test(a_doubtful_duration_is_refused_with_its_cause),
          cmocka_unit_test(a_map_keeps_scopes_apart_as_it_grows),
          cmocka_unit_test(an_arena_refuses_sizes_that_overflow),
          cmocka_unit_test(only_a_near_name_is_suggested),
          cmocka_unit_test(warnings_never_crowd_the_first_error_out_of_a_report),
          cmocka_unit_test(a_file_is_replaced_whole_and_each_failure_names_the_path_and_cause),
          cmocka_unit_test(writing_follows_a_link_and_keeps_the_mode));
