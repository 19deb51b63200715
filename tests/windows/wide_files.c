/* The libraries' files on Windows, seen from the other side through UTF-16 names. */
#ifdef _WIN32

#include "host/replace.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wile/cmocka.h>
#include <wile/scxml.h>
#include <wile/text.h>
#include <wile/view.h>
#include <windows.h>

/* A Latin letter, a Chinese one and a dragon, which no one code page holds. */
#define FOLDER "\xC3\xA9\xE6\x95\xB5\xF0\x9F\x90\x89"
#define WIDE_FOLDER L"\x00E9\x6575\xD83D\xDC09"
#define SAVED FOLDER "/" FOLDER ".scxml"
#define WIDE_SAVED WIDE_FOLDER L"\\" WIDE_FOLDER L".scxml"

static wile_report report;

static void put(const wchar_t *path, const char *text)
{
    FILE *file = _wfopen(path, L"wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void assert_starts_with(const wchar_t *path, const char *start)
{
    char bytes[64] = "";
    FILE *file = _wfopen(path, L"rb");
    assert_true(file && fread(bytes, 1, strlen(start), file) && fclose(file) == 0);
    assert_string_equal(bytes, start);
}

static void assert_no_draft(void)
{
    assert_int_equal(GetFileAttributesW(WIDE_SAVED L".0.tmp"), INVALID_FILE_ATTRIBUTES);
}

static wile_chart *load(const char *path)
{
    wile_chart *chart = wile_chart_load(path, NULL, &report);
    if (!chart)
        fail_msg("%s", report.text);
    return chart;
}

static int set_up(void **chart)
{
    CreateDirectoryW(WIDE_FOLDER, NULL);
    DeleteFileW(WIDE_SAVED);
    put(WIDE_FOLDER L"\\" WIDE_FOLDER L".wile", "const NAP = 2s\r\n");
    put(WIDE_FOLDER L"\\troll.wile",
        "import \"" FOLDER ".wile\"\r\nstate Doze { after NAP -> Roar }\r\nstate Roar\r\n");
    *chart = load(FOLDER "\\troll.wile");
    return 0;
}

static int tear_down(void **chart)
{
    wile_chart_destroy(*chart);
    return 0;
}

static void a_chart_is_saved_replaced_and_loaded_by_a_utf8_path(void **chart)
{
    assert_int_equal(wile_scxml_save(*chart, NULL, SAVED, &report), WILE_OK);
    assert_starts_with(WIDE_SAVED, "<?xml");
    put(WIDE_SAVED, "old");
    assert_int_equal(wile_scxml_save(*chart, NULL, SAVED, &report), WILE_OK);
    assert_no_draft();
    wile_chart *again = wile_scxml_load(SAVED, NULL, NULL, &report);
    assert_true(again && wile_find_state(again, "Roar", NULL) > 0);
    wile_chart_destroy(again);
}

static void a_file_that_is_open_stays_as_it_was(void **chart)
{
    put(WIDE_SAVED, "old");
    FILE *held = _wfopen(WIDE_SAVED, L"rb");
    assert_int_equal(wile_scxml_save(*chart, NULL, SAVED, &report), WILE_ERROR_IO);
    assert_int_equal(fclose(held), 0);
    assert_non_null(strstr(report.text, SAVED ": error: cannot write: Permission denied"));
    assert_starts_with(WIDE_SAVED, "old");
    assert_no_draft();
}

static void a_file_with_the_name_of_the_draft_is_kept(void **chart)
{
    put(WIDE_SAVED L".0.tmp", "mine");
    assert_int_equal(wile_scxml_save(*chart, NULL, SAVED, &report), WILE_OK);
    assert_starts_with(WIDE_SAVED L".0.tmp", "mine");
    assert_true(DeleteFileW(WIDE_SAVED L".0.tmp"));
}

static void a_path_that_is_not_utf8_is_refused(void **chart)
{
    assert_int_equal(wile_scxml_save(*chart, NULL, "\xE9.scxml", &report), WILE_ERROR_IO);
    assert_null(wile_chart_load("\xE9.wile", NULL, &report));
    assert_non_null(strstr(report.text, strerror(EILSEQ)));
}

/* As the path of a file on a server does. */
static void imports_are_found_from_a_path_that_starts_with_two_backslashes(void **chart)
{
    (void)chart;
    wchar_t wide[MAX_PATH];
    char path[4 * MAX_PATH] = "\\\\?\\";
    assert_true(GetFullPathNameW(WIDE_FOLDER L"\\troll.wile", MAX_PATH, wide, NULL));
    assert_true(WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + 4, 3 * MAX_PATH, NULL, NULL));
    wile_chart_destroy(load(path));
}

static void one_file_is_known_under_its_other_names(void **chart)
{
    (void)chart;
    assert_true(wile__path_is_same(FOLDER "/troll.wile", FOLDER "\\.\\TROLL.wile"));
    assert_true(wile__path_is_same("new-\xC3\xA9", "NEW-\xC3\x89"));
    assert_false(wile__path_is_same(FOLDER "/troll.wile", FOLDER "/" FOLDER ".wile"));
    assert_false(wile__path_is_same("new-\xE6\x95\xB5", "new-\xE9\xBE\x8D"));
    assert_true(wile__path_is_stream("NUL") && !wile__path_is_same("NUL", "NUL"));
}

#define WITH_CHART(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CHART(a_chart_is_saved_replaced_and_loaded_by_a_utf8_path),
        WITH_CHART(a_file_that_is_open_stays_as_it_was),
        WITH_CHART(a_file_with_the_name_of_the_draft_is_kept),
        WITH_CHART(a_path_that_is_not_utf8_is_refused),
        WITH_CHART(imports_are_found_from_a_path_that_starts_with_two_backslashes),
        WITH_CHART(one_file_is_known_under_its_other_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else
typedef int only_for_windows;
#endif
