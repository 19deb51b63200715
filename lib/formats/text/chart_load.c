/* The one call that loads a chart file: it fetches the bytes, and picks their reader. */
#include "formats/text/loading.h"
#include "host/file.h"

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ending) == 0;
}

static bool is_text_file(const char *path, const char *bytes, size_t size)
{
    static const char *const openings[] = {
        "#",      "wile ",    "chart ", "import ",   "time ",  "limit ",    "const ",    "enum ",
        "field ", "var ",     "part ",  "use ",      "state ", "parallel ", "sequence ", "choice ",
        "final ", "initial ", "never ", "whenever ", "on ",    "when "};
    if (has_ending(path, ".wile") || has_ending(path, ".scxml"))
        return has_ending(path, ".wile");
    size_t at = 0;
    while (at < size && bytes[at] && strchr("\xEF\xBB\xBF \t\r\n", bytes[at]))
        at++;
    for (size_t i = 0; i < WILE_COUNT(openings); i++)
        if (size - at >= strlen(openings[i]) &&
            memcmp(bytes + at, openings[i], strlen(openings[i])) == 0)
            return true;
    return false;
}

static wile_chart *validate(wile__loading *loading, const wile_row *outline)
{
    wile_options options = loading->options->chart;
    options.on_diagnostic = wile__hear_validator;
    options.user = loading;
    options.names_its_guards_ = true;
    if (loading->options->only_to_check || loading->problems.errors)
        options.allow_unsupported = false;
    wile_report outcome;
    wile_chart *chart = wile_chart_create(outline, &options, &outcome);
    loading->arena.failed |= outcome.status == WILE_ERROR_MEMORY;
    if (!loading->problems.errors && !loading->arena.failed)
        return chart;
    wile_chart_destroy(chart);
    return NULL;
}

static wile_chart *load_text(const char *path, const char *bytes, size_t size,
                             const wile_chart_load_options *options, wile_report *report)
{
    wile__reporter reporter =
        wile__reporter_make(report, options->chart.on_diagnostic, options->chart.user);
    if (wile__refuse_size(path, size, &reporter))
        return NULL;
    wile__loading loading = {.options = options, .arena = {.allocator = options->chart.allocator}};
    loading.problems.arena = &loading.arena;
    const wile_row *outline = wile__gather_outline(&loading, path, bytes, size);
    wile_chart *chart = outline ? validate(&loading, outline) : NULL;
    if (loading.arena.failed)
        wile__fail(report, WILE_ERROR_MEMORY, "%s: error: out of memory", path);
    else
        wile__problems_tell(&loading.problems, &reporter);
    wile__arena_free(&loading.arena);
    return chart;
}

static wile_status fetch_base(const void *context, const char *path, wile__text *contents,
                              wile_report *report)
{
    const wile_chart_load_options *options = context;
    if (options->on_file)
        options->on_file(options->user, path);
    return wile__fetch(options, path, contents, report);
}

static wile_chart *load_bytes(const char *path, const char *bytes, size_t size,
                              const wile_chart_load_options *options, wile_report *report)
{
    if (is_text_file(path, bytes, size))
        return load_text(path, bytes, size, options, report);
    const wile_file_source_ files = {fetch_base, options};
    wile_options with_files = options->chart;
    with_files.files_ = &files;
    if (options->scxml)
        return options->scxml(path, bytes, size, options->bindings, &with_files, report);
    wile__fail(report, WILE_ERROR_MISUSE,
               "%s: error: this is not a .wile file; to load SCXML, set the option scxml to "
               "wile_scxml_read",
               path);
    return NULL;
}

wile_chart *wile_chart_load(const char *path, const wile_chart_load_options *options,
                            wile_report *report)
{
    static const wile_chart_load_options defaults;
    options = options ? options : &defaults;
    const wile_allocator *allocator = &options->chart.allocator;
    const char *misuse = !path                              ? "the path is NULL"
                         : !options->bytes && options->size ? "the bytes are NULL"
                         : !allocator->allocate != !allocator->release
                             ? "set both memory hooks, or neither"
                             : NULL;
    if (misuse) {
        wile__fail(report, WILE_ERROR_MISUSE, "error: wile_chart_load: %s", misuse);
        return NULL;
    }
    if (options->on_file)
        options->on_file(options->user, path);
    if (options->bytes)
        return load_bytes(path, options->bytes, options->size, options, report);
    wile__text contents = {.allocator = allocator};
    wile_chart *chart = NULL;
    if (wile__fetch(options, path, &contents, report) == WILE_OK)
        chart = load_bytes(path, wile__text_string(&contents), contents.length, options, report);
    wile__text_free(&contents);
    return chart;
}
