/* The stages of a diagram, each in a folder of its own:
 *
 *   scene/      from a chart, or two that diff/ has compared, to boxes and arrows; then folding
 *   listing/    a scene as text: plain DOT, Mermaid and PlantUML
 *   unplaced/   a scene as the default DOT, which has no positions
 *   layout/     a scene as a figure, in which each box has a place
 *   lines/      the ways of the figure's paths, and the places of their labels
 *   graphviz/   measuring text, and drawing the figure as SVG, PNG, PDF or DOT with positions
 *
 * The last four are left out of a command that is built without Graphviz. */
#include "host/file.h"
#include "job.h"
#include "listing/listing.h"
#include "scene/compose.h"

#include <string.h>

enum { MOST_MERMAID_CHARACTERS = 50000 };

wile_viz_format wile_viz_format_of(const char *path)
{
    static const struct {
        const char *ending;
        wile_viz_format format;
    } endings[] = {{"dot", WILE_VIZ_DOT},          {"gv", WILE_VIZ_DOT},
                   {"svg", WILE_VIZ_SVG},          {"png", WILE_VIZ_PNG},
                   {"pdf", WILE_VIZ_PDF},          {"mmd", WILE_VIZ_MERMAID},
                   {"mermaid", WILE_VIZ_MERMAID},  {"puml", WILE_VIZ_PLANTUML},
                   {"plantuml", WILE_VIZ_PLANTUML}};
    const char *dot = path ? strrchr(path, '.') : NULL;
    const char *ending = dot ? dot + 1 : path ? path : "";
    for (size_t i = 0; i < WILE_COUNT(endings); i++) {
        size_t at = 0;
        while (ending[at] && (ending[at] | 0x20) == endings[i].ending[at])
            at++;
        if (!ending[at] && !endings[i].ending[at])
            return endings[i].format;
    }
    return WILE_VIZ_DEFAULT;
}

static bool are_styles(const wile_viz_mark *marks, int count)
{
    for (int i = 0; marks && i < count; i++)
        if ((unsigned)marks[i].style > WILE_VIZ_CHANGED)
            return false;
    return true;
}

static const char *find_misuse(const wile_chart *chart, const wile_viz_options *options)
{
    if (!chart)
        return "there is no chart to draw";
    const wile_chart_info *info = wile_view_chart(chart);
    if ((unsigned)options->format > WILE_VIZ_PLACED_DOT)
        return "the format is not a wile_viz_format";
    if (options->plain && options->format > WILE_VIZ_DOT)
        return "only DOT has a plain form";
    if (!(options->aspect == 0 || (options->aspect >= 0.01F && options->aspect <= 100)))
        return "the aspect must be a width over a height, from 0.01 to 100, or 0 for the default";
    if (options->depth < -1)
        return "the depth must be a number of levels, 0 for the default or -1 for all";
    if (options->before && (options->state_marks || options->transition_marks))
        return "a picture of two versions takes no further marks";
    if (!are_styles(options->state_marks, info->state_count) ||
        !are_styles(options->transition_marks, info->transition_count))
        return "a mark's style is not a wile_viz_style";
    for (int i = 0; i < options->active.count; i++)
        if (!options->active.items || !wile_view_state(chart, options->active.items[i]))
            return "an active state is not one of the chart's";
    return NULL;
}

/* Mermaid runs in JavaScript, which counts text in units of UTF-16. */
static void warn_of_long_mermaid(job *j)
{
    size_t characters = 0;
    for (size_t at = 0; at < j->out.length; at++) {
        unsigned char byte = (unsigned char)j->out.bytes[at];
        if (byte < 0x80 || byte >= 0xC0)
            characters += byte >= 0xF0 ? 2 : 1;
    }
    if (characters <= MOST_MERMAID_CHARACTERS)
        return;
    char buffer[200];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text,
                      "this is %zu characters of Mermaid, which by default draws no more than "
                      "50,000; choose a part with --focus or --depth, or use --hide-actions",
                      characters);
    wile__job_warn(j, buffer);
}

static wile_status write_listing(job *j)
{
    scene view;
    if (!wile__fold(&view, &j->whole, j->fold))
        return WILE_ERROR_MEMORY;
    listing list = {.out = &j->out, .view = &view, .options = &j->options};
    if (j->options.format == WILE_VIZ_MERMAID)
        wile__write_mermaid(&list);
    else if (j->options.format == WILE_VIZ_PLANTUML)
        wile__write_plantuml(&list);
    else
        wile__write_plain(&list);
    if (j->options.format == WILE_VIZ_MERMAID)
        warn_of_long_mermaid(j);
    return WILE_OK;
}

static wile_status draw(job *j)
{
    wile_viz_options *options = &j->options;
    wile_report *report = j->reporter.report;
    const char *misuse = find_misuse(j->chart, options);
    if (misuse)
        return wile__fail(report, WILE_ERROR_MISUSE, "error: %s", misuse);
    options->format = options->format ? options->format : WILE_VIZ_DOT;
    j->fold.depth = options->depth > 0 ? options->depth : 0;
    j->fold.focus = options->focus ? wile_find_state(j->chart, options->focus, report) : 0;
    if (j->fold.focus < 0)
        return report ? (report->status = WILE_ERROR_MISUSE) : WILE_ERROR_MISUSE;
    bool is_listing = options->plain || options->format == WILE_VIZ_MERMAID ||
                      options->format == WILE_VIZ_PLANTUML;
    wile_status status = WILE_ERROR_MEMORY;
    if (wile__compose(&j->whole, &j->store, j->chart, options))
        status = is_listing ? write_listing(j) : wile__write_picture(j);
    if (status == WILE_ERROR_MEMORY || wile__store_failed(&j->store) || j->out.failed)
        return wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    return status;
}

/* The caller frees j->out. */
static wile_status run(job *j, wile_report *report)
{
    j->reporter = wile__reporter_make(report, j->options.on_diagnostic, j->options.user);
    j->out.allocator = &j->options.allocator;
    wile__store_open(&j->store, &j->options.allocator);
    wile_status status = draw(j);
    wile__store_close(&j->store);
    return status;
}

wile_status wile_viz_write(const wile_chart *chart, const wile_viz_options *options,
                           wile_write_fn *write, void *user, wile_report *report)
{
    if (!write)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: wile_viz_write needs a write function");
    job j = {.chart = chart, .options = options ? *options : (wile_viz_options){0}};
    wile_status status = run(&j, report);
    if (status == WILE_OK && !write(user, j.out.bytes, j.out.length))
        status = wile__fail(report, WILE_ERROR_IO, "error: the diagram could not be written");
    wile__text_free(&j.out);
    return status;
}

wile_status wile_viz_save(const wile_chart *chart, const wile_viz_options *options,
                          const char *path, wile_report *report)
{
    if (!path)
        return wile__fail(report, WILE_ERROR_MISUSE, "error: wile_viz_save needs a path");
    job j = {.chart = chart, .options = options ? *options : (wile_viz_options){0}};
    j.options.format = j.options.format ? j.options.format : wile_viz_format_of(path);
    if (!j.options.format)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "%s: error: the name tells no format; end it in .svg, .png, .pdf, .dot, "
                          ".mmd or .puml",
                          path);
    wile_status status = run(&j, report);
    if (status == WILE_OK)
        status = wile__file_write(path, j.out.bytes, j.out.length, report);
    wile__text_free(&j.out);
    return status;
}
