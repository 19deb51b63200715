/* Loading charts from text files. */
#include <wile/cmocka.h>
#include <wile/text.h>
#include <wile/view.h>

#include <string.h>

static const char parts[] = "const REST = 2s\n";

static bool read_pack(void *user, const char *path, wile_write_fn *write, void *sink)
{
    (void)user;
    return strcmp(path, "pack/parts.wile") == 0 && write(sink, parts, sizeof parts - 1);
}

static void count_file(void *count, const char *path)
{
    (void)path;
    ++*(int *)count;
}

static void a_game_loads_from_its_own_pack(void **state)
{
    (void)state;
    static const char text[] = "import \"parts.wile\"\nstate Idle { after REST -> Idle }\n";
    int files = 0;
    wile_chart_load_options options = {.chart = {.allow_unbound = true},
                                       .bindings = NULL,
                                       .bytes = text,
                                       .size = sizeof text - 1,
                                       .read = read_pack,
                                       .on_file = count_file,
                                       .user = &files,
                                       .scxml = NULL,
                                       .only_to_check = false};
    wile_chart *chart = wile_chart_load("pack/imp.wile", &options, NULL);
    assert_non_null(chart);
    assert_string_equal(wile_view_chart(chart)->name, "imp");
    assert_int_equal(files, 2);
    wile_chart_destroy(chart);
}

static void expect_caret(void *count, const wile_diagnostic *diagnostic)
{
    assert_int_equal(diagnostic->column, 21);
    assert_non_null(strstr(diagnostic->excerpt, "^~~"));
    ++*(int *)count;
}

static void a_mistake_has_a_column_and_a_caret(void **state)
{
    (void)state;
    static const char text[] = "state Idle { on go->Idel }";
    int count = 0;
    wile_chart_load_options options = {.chart = {.on_diagnostic = expect_caret, .user = &count},
                                       .bytes = text,
                                       .size = sizeof text - 1};
    assert_null(wile_chart_load("imp.wile", &options, NULL));
    assert_int_equal(count, 1);
}

static bool keep_text(void *buffer, const void *bytes, size_t size)
{
    memcpy(buffer, bytes, size < 99 ? size : 99);
    return true;
}

static void a_chart_is_written_and_laid_out(void **state)
{
    (void)state;
    static const char text[] = "state  Idle{on go->Idle}";
    char written[100] = "";
    char laid_out[100] = "";
    wile_chart_load_options options = {.bytes = text, .size = sizeof text - 1};
    wile_chart *chart = wile_chart_load("imp.wile", &options, NULL);
    assert_int_equal(wile_text_write(chart, NULL, keep_text, written, NULL), WILE_OK);
    assert_string_equal(written, "wile 1\nchart imp\n\nstate Idle { on go -> Idle }\n");
    assert_int_equal(wile_text_format(NULL, text, sizeof text - 1, NULL, keep_text, laid_out, NULL),
                     WILE_OK);
    assert_string_equal(laid_out, "state Idle { on go -> Idle }\n");
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_loads_from_its_own_pack),
                                       cmocka_unit_test(a_chart_is_written_and_laid_out),
                                       cmocka_unit_test(a_mistake_has_a_column_and_a_caret)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
