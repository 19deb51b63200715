/* The input is a text file, and after a form feed, the one that it may import as "b". What can be
 * laid out must keep its meaning, and what loads is played, linted, and written twice alike. */
#include "fuzz.h"

#include "base/text.h"

#include <string.h>
#include <wile/text.h>

typedef struct file {
    const char *bytes;
    size_t size;
} file;

static bool read_other(void *user, const char *path, wile_write_fn *write, void *sink)
{
    const file *other = user;
    return strcmp(path, "b") == 0 && write(sink, other->bytes, other->size);
}

static wile_chart *load(file text, file *other, wile_report *report)
{
    wile_chart_load_options options = {fuzz_options, .bytes = text.bytes, .size = text.size,
                                       .read = read_other, .user = other};
    return wile_chart_load("fuzz.wile", &options, report);
}

static file file_of(const wile__text *text)
{
    return (file){wile__text_string(text), text->length};
}

static bool lay_out(file text, wile__text *out)
{
    return wile_text_format(NULL, text.bytes, text.size, NULL, wile__text_write, out, NULL) ==
           WILE_OK;
}

static void require_written_as(file text, file *other, const wile__text *expected)
{
    wile__text written = {0};
    wile_chart *chart = load(text, other, NULL);
    REQUIRE(chart);
    REQUIRE(wile_text_write(chart, NULL, wile__text_write, &written, NULL) == WILE_OK);
    REQUIRE(strcmp(written.bytes, expected->bytes) == 0);
    wile_chart_destroy(chart);
    wile__text_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = size ? (const char *)data : "";
    const char *feed = memchr(bytes, '\f', size);
    file text = {bytes, feed ? (size_t)(feed - bytes) : size};
    file other = {feed ? feed + 1 : "", feed ? size - text.size - 1 : 0};
    wile__text neat = {0};
    wile__text neater = {0};
    wile__text written = {0};
    if (lay_out(text, &neat)) {
        REQUIRE(lay_out(file_of(&neat), &neater));
        REQUIRE(strcmp(wile__text_string(&neat), wile__text_string(&neater)) == 0);
    }
    wile_report report;
    wile_chart *chart = load(text, &other, &report);
    REQUIRE(chart || (report.status < 0 && strstr(report.text, "error: ")));
    if (chart && wile_text_write(chart, NULL, wile__text_write, &written, NULL) == WILE_OK) {
        require_written_as(file_of(&written), &other, &written);
        require_written_as(file_of(&neat), &other, &written);
        fuzz_start_and_play(chart);
        REQUIRE(wile_check(chart, NULL, &report) >= 0);
    }
    wile_chart_destroy(chart);
    wile__text_free(&neat);
    wile__text_free(&neater);
    wile__text_free(&written);
    return 0;
}
