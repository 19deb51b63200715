/* From bytes to a chart: parse, check the names, make rows, and hand them to the core. */
#include <wile/scxml.h>

#include "formats/scxml/format.h"
#include "formats/scxml/reader.h"
#include "formats/scxml/schema.h"
#include "host/file.h"

#include <string.h>

enum { MAX_BASES = 16 };

static const wile_options default_options;

static wile__source source_for(const char *file, const wile_options *options, wile_report *report)
{
    return (wile__source){.file = file ? file : "(memory)",
                          .arena = {.allocator = options->allocator},
                          .only_to_draw = options->allow_unsupported,
                          .reporter =
                              wile__reporter_make(report, options->on_diagnostic, options->user)};
}

static void refuse_size(wile__source *source)
{
    wile__source_error(source, 1, "the file is larger than the limit of %d MiB",
                       WILE_SCXML_MAX_MIB);
}

static void forward(void *reporter, const wile_diagnostic *diagnostic)
{
    wile__reporter_emit(reporter, diagnostic);
}

/* The core's diagnostics join the reader's, so that one report has both. */
static wile_chart *create(wile__reader *reader, const wile_options *options, wile_report *report)
{
    wile_options forwarding = *options;
    forwarding.on_diagnostic = forward;
    forwarding.user = &reader->source.reporter;
    forwarding.names_its_guards_ = reader->source.version > 1;
    wile_report outcome;
    wile_chart *chart = wile_chart_create((const wile_row *)(const void *)reader->rows.bytes,
                                          &forwarding, &outcome);
    if (!chart && outcome.status == WILE_ERROR_MEMORY)
        reader->source.arena.failed = true;
    else if (!chart && !reader->source.reporter.errors)
        wile__fail(report, outcome.status, "%s", outcome.text);
    return chart;
}

static bool is_sound(const wile__source *source)
{
    return !source->arena.failed && !source->reporter.errors;
}

/* Puts a row before the closing one, so that a flawed file's chart will not start. */
static void mark_as_flawed(wile__reader *reader)
{
    const wile__element at = {.line = reader->source.first_flaw};
    reader->rows.length -= sizeof(wile_row);
    wile__read_row(reader, &at,
                   (wile_row){.kind = WILE_ROW_UNSUPPORTED,
                              .text = "a flawed file",
                              .detail = "a game refuses it until its flaws are mended"});
    wile__read_mark(reader, &at, WILE_ROW_END);
}

static const wile__element *read_file_rows(wile__reader *reader, const void *bytes, size_t size,
                                           int depth);

/* What follows the place in "path: error: cause". */
static const char *cause_in(const char *message)
{
    const char *mark = strstr(message, "error: ");
    return mark ? mark + strlen("error: ") : message;
}

/* A relative path starts from the folder of the file that gives it. */
static const char *path_beside(wile__source *source, const char *path)
{
    size_t folder = strlen(source->file);
    while (folder && !strchr("/\\", source->file[folder - 1]))
        folder--;
    if (strchr("/\\", path[0]) || path[1] == ':')
        folder = 0;
    char *joined = WILE_NEW(&source->arena, char, folder + strlen(path) + 1);
    if (joined) {
        memcpy(joined, source->file, folder);
        memcpy(joined + folder, path, strlen(path) + 1);
    }
    return joined;
}

/* Reads a base's rows into an outline of their own. Returns NULL after an error. */
static const wile_row *read_base_rows(wile__reader *reader, const char *path,
                                      const wile__text *contents, int depth)
{
    wile__source *source = &reader->source;
    const char *variant = source->file;
    int version = source->version;
    source->file = path;
    const wile__element *root = read_file_rows(reader, contents->bytes, contents->length, depth);
    if (root)
        wile__read_mark(reader, root, WILE_ROW_END);
    source->file = variant;
    source->version = version;
    wile_row *rows = root && is_sound(source)
                         ? WILE_NEW(&source->arena, wile_row, reader->rows.length / sizeof *rows)
                         : NULL;
    if (rows)
        memcpy(rows, reader->rows.bytes, reader->rows.length);
    reader->rows.length = 0;
    return rows;
}

/* The outline that a file extends; NULL if there is none, or after an error. */
static const wile_row *read_base(wile__reader *reader, const wile__element *root, int depth)
{
    wile__source *source = &reader->source;
    const char *name = wile__read_word(reader, root, "wile:extends");
    const char *path = name ? path_beside(source, name) : NULL;
    if (!path)
        return NULL;
    if (depth == MAX_BASES) {
        wile__source_error(source, root->line,
                           "cannot extend %s: the files extend each other in a circle, or pass the "
                           "limit of %d bases",
                           name, MAX_BASES);
        return NULL;
    }
    wile__text contents = {.allocator = &source->arena.allocator};
    wile_report problem;
    const wile_row *base = NULL;
    wile_status status =
        reader->files ? reader->files->fetch(reader->files->context, path, &contents, &problem)
                      : wile__file_read(path, WILE_SCXML_MAX_SIZE, &contents, &problem);
    if (status == WILE_OK && contents.length > WILE_SCXML_MAX_SIZE)
        wile__source_error(source, root->line,
                           "cannot extend %s: it is larger than the limit of %d MiB", path,
                           WILE_SCXML_MAX_MIB);
    else if (status == WILE_OK)
        base = read_base_rows(reader, path, &contents, depth + 1);
    else if (status == WILE_ERROR_MEMORY)
        source->arena.failed = true;
    else
        wile__source_error(source, root->line, "cannot extend %s: %s", path,
                           cause_in(problem.text));
    wile__text_free(&contents);
    return base;
}

/* Adds all of a file's rows but the closing one. Returns its root, or NULL after an error. */
static const wile__element *read_file_rows(wile__reader *reader, const void *bytes, size_t size,
                                           int depth)
{
    wile__element *root = wile__xml_parse(&reader->source, size ? bytes : "", size);
    if (!root)
        return NULL;
    wile__schema_check(&reader->source, root);
    const wile_row *base = is_sound(&reader->source) ? read_base(reader, root, depth) : NULL;
    if (!is_sound(&reader->source))
        return NULL;
    wile__read_chart(reader, root, base);
    return root;
}

static bool make_rows(wile__reader *reader, const void *bytes, size_t size,
                      const wile_row *bindings, const wile_options *options)
{
    if (size > WILE_SCXML_MAX_SIZE) {
        refuse_size(&reader->source);
        return false;
    }
    const wile__element *root = read_file_rows(reader, bytes, size, 0);
    if (!root)
        return false;
    if (bindings)
        wile__read_row(reader, root, (wile_row){.kind = WILE_ROW_USE, .part = bindings});
    wile__read_mark(reader, root, WILE_ROW_END);
    if (reader->source.only_to_draw && is_sound(&reader->source))
        wile__read_salvage(reader, options);
    if (reader->source.first_flaw && is_sound(&reader->source))
        mark_as_flawed(reader);
    return is_sound(&reader->source);
}

static bool is_usable(const wile_options *options, wile_report *report)
{
    if (!options->allocator.allocate == !options->allocator.release)
        return true;
    wile__fail(report, WILE_ERROR_MISUSE,
               "error: an allocator needs both of its hooks, or neither");
    return false;
}

wile_chart *wile_scxml_read(const char *file, const void *bytes, size_t size,
                            const wile_row *bindings, const wile_options *options,
                            wile_report *report)
{
    options = options ? options : &default_options;
    if (!bytes && size) {
        wile__fail(report, WILE_ERROR_MISUSE,
                   "error: wile_scxml_read was given NULL for its bytes");
        return NULL;
    }
    if (!is_usable(options, report))
        return NULL;
    wile__reader reader = {.source = source_for(file, options, report),
                           .rows = {.allocator = &options->allocator},
                           .allows_unbound = options->allow_unbound,
                           .files = options->files_};
    wile_chart *chart = make_rows(&reader, bytes, size, bindings, options)
                            ? create(&reader, options, report)
                            : NULL;
    if (reader.source.arena.failed)
        wile__fail(report, WILE_ERROR_MEMORY, "%s: error: out of memory", reader.source.file);
    wile__text_free(&reader.rows);
    wile__arena_free(&reader.source.arena);
    return chart;
}

wile_chart *wile_scxml_load(const char *path, const wile_row *bindings, const wile_options *options,
                            wile_report *report)
{
    options = options ? options : &default_options;
    if (!path) {
        wile__fail(report, WILE_ERROR_MISUSE, "error: wile_scxml_load was given NULL for its path");
        return NULL;
    }
    if (!is_usable(options, report))
        return NULL;
    wile__text contents = {.allocator = &options->allocator};
    wile_status status = wile__file_read(path, WILE_SCXML_MAX_SIZE, &contents, report);
    wile_chart *chart = NULL;
    if (status == WILE_OK) {
        chart = wile_scxml_read(path, contents.bytes, contents.length, bindings, options, report);
    } else if (status == WILE_ERROR_INVALID) {
        wile__source source = source_for(path, options, report);
        refuse_size(&source);
    }
    wile__text_free(&contents);
    return chart;
}
