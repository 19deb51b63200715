/* The program that wile_compile_chart builds. It writes a chart as C.
 *
 *     program NAME SOURCE HEADER whole|code ROOT DEPFILE CHART [INCLUDE...]
 *
 * CHART is a file, for which wile_game_outline gives the bindings; or "-", if that gives the chart.
 */
#include <stdio.h>
#include <string.h>
#include <wile/detail/compile.h>
#include <wile/outline.h>
#include <wile/scxml.h>
#include <wile/text.h>

const wile_row *wile_game_outline(void);

enum { NAME = 1, SOURCE, HEADER, EXTENT, ROOT, DEPFILE, CHART, INCLUDES };

static void add_make_path(void *depfile, const char *path)
{
    (void)fputc(' ', depfile);
    for (; *path; path++)
        (void)fprintf(depfile,
                      *path == ' ' || *path == '#' ? "\\%c"
                      : *path == '$'               ? "$%c"
                                                   : "%c",
                      *path);
}

static wile_chart *make_chart(char **argv, FILE *depfile, wile_report *report)
{
    add_make_path(depfile, argv[SOURCE]);
    (void)fputc(':', depfile);
    if (strcmp(argv[CHART], "-") == 0)
        return wile_chart_create(wile_game_outline(), NULL, report);
    wile_chart_load_options options = {
        .bindings = wile_game_outline(), .on_file = add_make_path, .user = depfile};
#ifdef WILE_READS_SCXML
    options.scxml = wile_scxml_read;
#endif
    return wile_chart_load(argv[CHART], &options, report);
}

static bool is_users_file(const char *path)
{
    char start[sizeof WILE_COMPILED_MARK] = "";
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t length = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    return length > 0 && strcmp(start, WILE_COMPILED_MARK) != 0;
}

static bool file_holds(const char *path, const unsigned char *bytes, size_t size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t same = 0;
    int next = fgetc(file);
    for (; same < size && next == bytes[same]; same++)
        next = fgetc(file);
    (void)fclose(file);
    return same == size && next == EOF;
}

/* A wile_write_fn for all of a file at once. A header that would not change keeps its time. */
static bool write_whole_file(void *user, const void *bytes, size_t size)
{
    const char *path = user;
    if (strcmp(strrchr(path, '.'), ".h") == 0 && file_holds(path, bytes, size))
        return true;
    FILE *file = fopen(path, "wb");
    bool is_written = file && wile_write_stdio(file, bytes, size);
    if (file && fclose(file) != 0)
        is_written = false;
    if (!is_written)
        perror(path);
    return is_written;
}

int main(int argc, char **argv)
{
    static wile_report report;
    if (argc < INCLUDES) {
        (void)fputs("too few arguments\n", stderr);
        return 1;
    }
    for (int i = SOURCE; i <= HEADER; i++) {
        if (is_users_file(argv[i])) {
            (void)fprintf(stderr, "%s: error: this is no compiled chart, and would be lost\n",
                          argv[i]);
            return 1;
        }
    }
    FILE *depfile = fopen(argv[DEPFILE], "wb");
    if (!depfile) {
        perror(argv[DEPFILE]);
        return 1;
    }
    wile_chart *chart = make_chart(argv, depfile, &report);
    if (report.text[0])
        (void)fprintf(stderr, "%s\n", report.text);
    const wile__compile_options options = {.name = argv[NAME],
                                           .includes = (const char *const *)argv + INCLUDES,
                                           .include_count = (size_t)(argc - INCLUDES),
                                           .root = argv[ROOT],
                                           .code_only = strcmp(argv[EXTENT], "code") == 0};
    bool is_written = chart && wile__compile(chart, &options, write_whole_file, argv[SOURCE],
                                             argv[HEADER], &report) == WILE_OK;
    if (chart && !is_written)
        (void)fprintf(stderr, "%s\n", report.text);
    wile_chart_destroy(chart);
    (void)fputc('\n', depfile);
    return fclose(depfile) == 0 && is_written ? 0 : 1;
}
