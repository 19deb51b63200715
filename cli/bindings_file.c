/* Each line of the file becomes the row that the game has, but with no address in it. So the one
 * validator judges a chart here as it will in the game:
 *
 *     {"action": "wander"}                     WILE_BIND_ACTION(wander)
 *     {"field": "hp", "type": "int32"}         a getter and a setter named hp
 *
 * Such a chart cannot be run. To simulate it, it is made again with its fields in the brain. */
#include "bindings_file.h"

#include "base/number.h"
#include "base/report.h"
#include "chart/kinds.h"
#include "io.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { BINDINGS_VERSION = 1, MAX_BINDINGS_SIZE = 16 << 20 };

/* The outlines are arrays of wile_row. Their strings are in `lines`. */
static struct {
    json_t *lines;
    wile__text strict, lenient, in_c;
} bindings;

/* ---- A line as rows ---- */

/* A line's sort is the key that holds its name. The other members name the keys that go into those
 * members of the row. */
typedef struct line_sort {
    const char *key;
    wile_row_kind kind;
    const char *detail, *a, *b, *c;
} line_sort;

static const line_sort sorts[] = {
    {"constant", WILE_ROW_CONSTANT, .detail = "value"},
    {"field", WILE_ROW_GETTER, .detail = "value"},
    {"variable", WILE_ROW_VARIABLE, .detail = "value"},
    {"time", WILE_ROW_EXACT_TIME, .detail = NULL},
    {"agent", WILE_ROW_AGENT, .b = "size", .c = "size"},
    {"limit", WILE_ROW_LIMIT, .b = "size"},
    {"action", WILE_ROW_BIND_ACTION, .detail = NULL},
    {"guard", WILE_ROW_BIND_GUARD, .detail = NULL},
    {"takes", WILE_ROW_TAKES, .detail = "arguments"},
    {"needs", WILE_ROW_NEEDS, .detail = "payload", .b = "size"},
    {"enum_of", WILE_ROW_ENUM_OF, .detail = "enum"},
    {"range", WILE_ROW_RANGE, .detail = "bounds"},
    {"event", WILE_ROW_EVENT, .detail = "payload", .a = "id", .b = "size"},
    {"member", WILE_ROW_PAYLOAD, .a = "offset", .c = "id"},
};

static const char *text_at(const json_t *line, const char *key)
{
    return key ? json_string_value(json_object_get(line, key)) : NULL;
}

static bool read_whole(const json_t *line, const char *key, int64_t *whole)
{
    const json_t *value = key ? json_object_get(line, key) : NULL;
    *whole = json_integer_value(value);
    return !key || (json_is_integer(value) && *whole >= 0 && *whole <= INT32_MAX);
}

static bool read_type(const char *name, int64_t *type)
{
    for (*type = 0; name && wile__type_name((wile_type)*type); ++*type)
        if (strcmp(name, wile__type_name((wile_type)*type)) == 0)
            return true;
    return false;
}

static bool read_limit(const char *name, int64_t *limit)
{
    static const char *const limits[] = {"queued", "deferred", "delayed", "microsteps"};
    for (*limit = 0; *limit < (int64_t)WILE_COUNT(limits); ++*limit)
        if (strcmp(name, limits[*limit]) == 0)
            return true;
    return false;
}

/* Returns what is wrong with the line, or NULL. */
static const char *fill_row(const json_t *line, wile_row *row)
{
    const line_sort *sort = sorts;
    while (sort < sorts + WILE_COUNT(sorts) && !text_at(line, sort->key))
        sort++;
    if (sort == sorts + WILE_COUNT(sorts))
        return "this line declares nothing that bindings can hold";
    row->kind = sort->kind;
    row->text = text_at(line, sort->key);
    row->detail = text_at(line, sort->detail);
    if (!read_whole(line, sort->a, &row->a) || !read_whole(line, sort->b, &row->b) ||
        !read_whole(line, sort->c, &row->c))
        return "its size, id or offset is missing, or is no whole number";
    if ((row->kind == WILE_ROW_GETTER || row->kind == WILE_ROW_PAYLOAD) &&
        !read_type(text_at(line, "type"), &row->b))
        return "its type is missing or unknown";
    if (row->kind == WILE_ROW_LIMIT && !read_limit(row->text, &row->a))
        return "there is no such limit";
    if (row->kind == WILE_ROW_BIND_ACTION || row->kind == WILE_ROW_BIND_GUARD)
        row->c = 1; /* bound, though its pointer is NULL */
    return NULL;
}

static void add_row(wile__text *outline, wile_row row)
{
    wile__text_append(outline, (const char *)&row, sizeof row);
}

static void add_field(wile__text *outline, wile_row field, bool is_read_only)
{
    wile_row value = field;
    value.kind = WILE_ROW_VARIABLE;
    value.c = 1;
    field.detail = NULL;
    field.a = !is_read_only;
    add_row(outline, field);
    if (value.detail)
        add_row(outline, value);
}

static void add_line(wile__text *outline, const json_t *line, wile_row row, bool to_refuse)
{
    const char *enumeration = row.kind == WILE_ROW_CONSTANT ? text_at(line, "enum") : NULL;
    bool only_refuses =
        row.kind == WILE_ROW_AGENT || row.kind == WILE_ROW_TAKES || row.kind == WILE_ROW_NEEDS;
    if (row.kind == WILE_ROW_GETTER) {
        add_field(outline, row, to_refuse && json_is_true(json_object_get(line, "read_only")));
    } else if (enumeration) {
        add_row(outline, (wile_row){WILE_ROW_ENUM, row.line, row.file, .text = enumeration});
        add_row(outline, row);
        add_row(outline, (wile_row){.kind = WILE_ROW_END});
    } else if (to_refuse || !only_refuses) {
        add_row(outline, row);
    }
}

/* ---- For compiling ---- */

/* A line with "in_c" says where the game keeps something, and how C spells it. Compiled code has
 * the compiler work out offsets, so here each member is at the start of an agent that is large
 * enough. */
static const char *add_line_in_c(const json_t *line, wile_row row)
{
    static const line_sort places[] = {
        {"brain", WILE_ROW_AGENT, .b = "size"},      {"agent", WILE_ROW_FIELD, .b = NULL},
        {"world", WILE_ROW_WORLD_FIELD, .b = NULL},  {"getter", WILE_ROW_GETTER, .b = NULL},
        {"action", WILE_ROW_BIND_ACTION, .b = NULL}, {"guard", WILE_ROW_BIND_GUARD, .b = NULL}};
    const char *key = text_at(line, "as");
    const line_sort *place = places;
    while (place < places + WILE_COUNT(places) && !(key && strcmp(key, place->key) == 0))
        place++;
    if (place == places + WILE_COUNT(places) || !read_whole(line, place->b, &row.b))
        return "it does not say what it spells";
    row.kind = place->kind;
    row.text = text_at(line, "in_c");
    row.detail = text_at(line, "words");
    row.a = row.kind == WILE_ROW_GETTER && !json_is_true(json_object_get(line, "read_only"));
    row.c = INT32_MAX;
    bool is_field = row.kind == WILE_ROW_FIELD || row.kind == WILE_ROW_WORLD_FIELD ||
                    row.kind == WILE_ROW_GETTER;
    if (is_field && !read_type(text_at(line, "type"), &row.b))
        return "its type is missing or unknown";
    add_row(&bindings.in_c, row);
    return NULL;
}

/* ---- The file ---- */

static int refuse_line(const wile_row *at, const char *cause)
{
    wile_report report;
    wile__fail(&report, WILE_ERROR_INVALID, "%s:%d: error: %s", at->file, at->line, cause);
    return cli_fail(&report);
}

static int check_version(const json_t *line, const wile_row *at)
{
    json_int_t version = json_integer_value(json_object_get(line, "wile_bindings"));
    if (version < 1)
        return refuse_line(at, "this is not a bindings file; write one with wile_add_bindings");
    if (version == BINDINGS_VERSION)
        return CLI_OK;
    char cause[128];
    wile__text text = wile__text_fixed(cause, sizeof cause);
    wile__text_printf(&text,
                      "these bindings are of version %lld, newer than the %d that this wile reads",
                      (long long)version, BINDINGS_VERSION);
    return refuse_line(at, cause);
}

static int read_line(const char *bytes, size_t size, wile_row row)
{
    json_error_t error;
    json_t *line = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &error);
    if (line && json_array_append_new(bindings.lines, line) != 0)
        return cli_out_of_memory();
    if (row.line == 1)
        return check_version(line, &row);
    bool is_in_c = line && text_at(line, "in_c");
    const char *cause = !line     ? error.text
                        : is_in_c ? add_line_in_c(line, row)
                                  : fill_row(line, &row);
    if (cause || is_in_c)
        return cause ? refuse_line(&row, cause) : CLI_OK;
    if (row.kind != WILE_ROW_GETTER && row.kind != WILE_ROW_AGENT)
        add_line(&bindings.in_c, line, row, true);
    add_line(&bindings.strict, line, row, true);
    add_line(&bindings.lenient, line, row, false);
    return CLI_OK;
}

static int read_lines(const char *name, const wile__text *contents)
{
    const char *at = wile__text_string(contents);
    const char *end = at + contents->length;
    int status = CLI_OK;
    for (int line = 1; status == CLI_OK && (line == 1 || at < end); line++) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        size_t size = (size_t)((newline ? newline : end) - at);
        if (line == 1 || strspn(at, " \t\r") < size)
            status = read_line(at, size, (wile_row){.file = name, .line = line});
        at = newline ? newline + 1 : end;
    }
    return status;
}

int cli_open_bindings(const char *path)
{
    if (!path)
        return CLI_OK;
    wile__text contents = {0};
    bindings.lines = json_array();
    int status =
        bindings.lines ? cli_read(path, MAX_BINDINGS_SIZE, &contents) : cli_out_of_memory();
    if (status == CLI_OK)
        status = read_lines(cli_input_name(path), &contents);
    wile__text_free(&contents);
    add_row(&bindings.strict, (wile_row){.kind = WILE_ROW_END});
    add_row(&bindings.lenient, (wile_row){.kind = WILE_ROW_END});
    add_row(&bindings.in_c, (wile_row){.kind = WILE_ROW_END});
    bool is_whole = !bindings.in_c.failed && !bindings.strict.failed && !bindings.lenient.failed;
    return status == CLI_OK && !is_whole ? cli_out_of_memory() : status;
}

void cli_close_bindings(void)
{
    json_decref(bindings.lines);
    wile__text_free(&bindings.strict);
    wile__text_free(&bindings.lenient);
    wile__text_free(&bindings.in_c);
}

const wile_row *cli_bindings(bool to_refuse)
{
    return (const wile_row *)(const void *)(to_refuse ? bindings.strict : bindings.lenient).bytes;
}

const wile_row *cli_bindings_in_c(void)
{
    return (const wile_row *)(const void *)bindings.in_c.bytes;
}

/* ---- A chart without the game ---- */

/* A field's one row, in place of the game's and the file's. The file's first value wins. */
static void add_stand_ins(wile__text *outline, const wile_chart *chart)
{
    for (int i = 0; i < wile_view_chart(chart)->variable_count; i++) {
        const wile_variable_info *field = wile_view_variable(chart, i);
        if (field->is_field)
            add_row(outline, (wile_row){WILE_ROW_VARIABLE, field->place.line, field->place.file,
                                        field->name, field->first, .b = field->type, .c = 1});
    }
}

/* In a part, a variable with a field's name is another, unless it says that it is the field. */
static bool is_replaced(const wile_chart *chart, const wile_row *row, bool in_part)
{
    if (row->kind != WILE_ROW_VARIABLE)
        return row->kind == WILE_ROW_AGENT || row->kind == WILE_ROW_GETTER;
    const wile_variable_info *variable =
        wile_view_variable(chart, wile_find_variable(chart, row->text));
    return variable && variable->is_field && (row->c || !in_part);
}

static void add_all_but_the_game(wile__text *outline, const wile_chart *chart, const wile_row *rows,
                                 size_t count)
{
    bool in_part = false;
    int depth = 0;
    for (size_t i = 0; i < count; i++) {
        in_part = depth ? in_part : rows[i].kind == WILE_ROW_PART;
        depth += wile__opens_block(rows[i].kind) - (rows[i].kind == WILE_ROW_END);
        /* After the chart's name, and before any variable whose first value reads a field. */
        if (i == (rows[0].kind == WILE_ROW_NAME ? 1U : 0U))
            add_stand_ins(outline, chart);
        if (!is_replaced(chart, &rows[i], in_part))
            add_row(outline, rows[i]);
    }
}

/* The warnings were heard when the chart was first made. */
static void pass_on_error(void *user, const wile_diagnostic *diagnostic)
{
    const wile_options *options = user;
    if (diagnostic->is_error && options->on_diagnostic)
        options->on_diagnostic(options->user, diagnostic);
}

static wile_chart *without_the_game(wile_chart *chart, const wile_options *options,
                                    wile_report *report)
{
    size_t count = wile_view_outline(chart, NULL, 0);
    wile_row *rows = calloc(count, sizeof *rows);
    wile__text outline = {0};
    if (rows)
        add_all_but_the_game(&outline, chart, rows, wile_view_outline(chart, rows, count));
    wile_options listener = *options;
    wile_options quiet = *options;
    quiet.on_diagnostic = pass_on_error;
    quiet.user = &listener;
    wile_chart *simulated = NULL;
    if (rows && !outline.failed)
        simulated = wile_chart_create((const wile_row *)(void *)outline.bytes, &quiet, report);
    else
        wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    free(rows);
    wile__text_free(&outline);
    wile_chart_destroy(chart);
    return simulated;
}

wile_chart *cli_load_with_bindings(const char *path, const wile_chart_load_options *asked,
                                   wile_report *report)
{
    if (asked->bindings)
        return wile_chart_load(path, asked, report);
    /* A chart that is to run must first be one that the game would take. */
    wile_chart_load_options options = *asked;
    options.bindings = cli_bindings(!asked->chart.allow_unsupported);
    if (options.bindings && !asked->chart.allow_unsupported) {
        options.chart.allow_unbound = false;
        options.chart.min_capacity = 0;
    }
    wile_chart *chart = wile_chart_load(path, &options, report);
    return chart && options.bindings ? without_the_game(chart, &asked->chart, report) : chart;
}
