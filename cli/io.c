#include "io.h"

#include "base/report.h"
#include "bindings_file.h"
#include "formats/scxml/format.h"
#include "host/file.h"
#include "host/replace.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <wile/scxml.h>

enum { TOOL_CAPACITY = 256 };

/* The errno of the first failed write to standard output. */
static int output_failure;

/* The files that charts have imported or extended, each with its terminator. */
static wile__text imported_files;

static bool note_output(bool written)
{
    if (!written && !output_failure)
        output_failure = errno ? errno : EIO;
    return !output_failure;
}

bool cli_write(void *unused, const void *bytes, size_t size)
{
    (void)unused;
    return note_output(!size || fwrite(bytes, 1, size, stdout) == size);
}

bool cli_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): va_start is on the line above */
    bool written = vprintf(format, arguments) >= 0;
    va_end(arguments);
    return note_output(written);
}

bool cli_flush(void)
{
    return note_output(fflush(stdout) == 0 && !ferror(stdout));
}

/* Flushing first keeps the two streams in order when they share a destination. */
static void complain(const char *prefix, const char *line)
{
    cli_flush();
    (void)fprintf(stderr, "%s%s\n", prefix, line);
}

int cli_error(const char *format, ...)
{
    char line[4096];
    wile__text text = wile__text_fixed(line, sizeof line);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    complain("wile: error: ", line);
    return CLI_BAD_INPUT;
}

int cli_out_of_memory(void)
{
    return cli_error("out of memory");
}

int cli_file_error(const char *path, const char *verb, int cause)
{
    wile_report report;
    wile__fail(&report, WILE_ERROR_IO, "%s: error: cannot %s: %s", path, verb, strerror(cause));
    return cli_fail(&report);
}

int cli_fail_to_fill(const wile__text *text, const wile_report *report)
{
    return text->failed ? cli_out_of_memory() : cli_fail(report);
}

static int exit_status_for(wile_status status)
{
    if (status == WILE_ERROR_RUNAWAY || status == WILE_ERROR_QUEUE_FULL)
        return CLI_LIMIT;
    return status < 0 ? CLI_BAD_INPUT : CLI_OK;
}

int cli_fail(const wile_report *report)
{
    const char *marker = strstr(report->text, "error: ");
    const char *prefix = !marker ? "wile: error: " : marker == report->text ? "wile: " : "";
    /* A failed write to standard output is reported once, with its cause, at the end. */
    if (report->status != WILE_ERROR_IO || !output_failure)
        complain(prefix, report->text);
    return report->status < 0 ? exit_status_for(report->status) : CLI_BAD_INPUT;
}

void cli_print_diagnostic(void *user, const wile_diagnostic *diagnostic)
{
    (void)user;
    char line[8192];
    wile__text text = wile__text_fixed(line, sizeof line);
    wile__text_diagnostic(&text, diagnostic);
    complain(diagnostic->file && *diagnostic->file ? "" : "wile: ", line);
}

wile_options cli_load_options(cli_purpose purpose)
{
    return (wile_options){.on_diagnostic = cli_print_diagnostic,
                          .allow_unbound = true,
                          .allow_unsupported = purpose == CLI_TO_READ,
                          .min_capacity = TOOL_CAPACITY};
}

bool cli_is_dash(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *cli_input_name(const char *path)
{
    return cli_is_dash(path) ? "<stdin>" : path;
}

static wile_status read_input(const char *path, size_t limit, wile__text *contents,
                              wile_report *report)
{
    if (cli_is_dash(path))
        return wile__stream_read(stdin, cli_input_name(path), limit, contents, report);
    return wile__file_read(path, limit, contents, report);
}

int cli_read(const char *path, size_t limit, wile__text *contents)
{
    wile_report report;
    return read_input(path, limit, contents, &report) < 0 ? cli_fail(&report) : CLI_OK;
}

int cli_read_chart(const char *path, wile__text *contents)
{
    wile_report report;
    wile_status status = read_input(path, WILE_SCXML_MAX_SIZE, contents, &report);
    /* What was read of a file that is too large is enough for the reader to refuse it. */
    return status < 0 && status != WILE_ERROR_INVALID ? cli_fail(&report) : CLI_OK;
}

static void note_file(void *chart_path, const char *path)
{
    if (path != chart_path && !cli_imported_file(path))
        wile__text_append(&imported_files, path, strlen(path) + 1);
}

const char *cli_nth_imported_file(int n)
{
    size_t at = 0;
    for (; n > 0 && at < imported_files.length; n--)
        at += strlen(imported_files.bytes + at) + 1;
    return at < imported_files.length ? imported_files.bytes + at : NULL;
}

const char *cli_imported_file(const char *path)
{
    for (size_t at = 0; at < imported_files.length; at += strlen(imported_files.bytes + at) + 1)
        if (wile__path_is_same(imported_files.bytes + at, path))
            return imported_files.bytes + at;
    return NULL;
}

wile_chart *cli_make_chart(const char *path, const wile__text *contents,
                           const wile_options *options, wile_status *status)
{
    return cli_make_chart_as(path, contents, (wile_chart_load_options){.chart = *options}, status);
}

wile_chart *cli_make_chart_as(const char *path, const wile__text *contents,
                              wile_chart_load_options options, wile_status *status)
{
    options.bytes = wile__text_string(contents);
    options.size = contents->length;
    options.scxml = wile_scxml_read;
    options.on_file = note_file;
    options.user = (void *)cli_input_name(path);
    wile_report report;
    wile_chart *chart = cli_load_with_bindings(options.user, &options, &report);
    if (!chart && report.status != WILE_ERROR_INVALID)
        cli_fail(&report);
    if (status)
        *status = report.status;
    return chart;
}

wile_chart *cli_load(const char *path, cli_purpose purpose)
{
    wile_options options = cli_load_options(purpose);
    wile__text contents = {0};
    wile_chart *chart = NULL;
    if (cli_read_chart(path, &contents) == CLI_OK)
        chart = cli_make_chart(path, &contents, &options, NULL);
    wile__text_free(&contents);
    return chart;
}

int cli_output(const char *path, const void *bytes, size_t size)
{
    const char *imported = path && !cli_is_dash(path) ? cli_imported_file(path) : NULL;
    if (imported)
        return cli_error("%s would write over %s, which the chart needs; name another file", path,
                         imported);
    if (!path || cli_is_dash(path))
        return cli_write(NULL, bytes, size) ? CLI_OK : CLI_BAD_INPUT;
    wile_report report;
    return wile__file_write(path, bytes, size, &report) < 0 ? cli_fail(&report) : CLI_OK;
}

int cli_end(int status)
{
    wile__text_free(&imported_files);
    if (cli_flush())
        return status;
    return cli_error("cannot write to standard output: %s", strerror(output_failure));
}
