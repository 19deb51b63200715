/* The stages of a diagram, each in a folder of its own:
 *
 *   scene/      from a chart, or two that diff/ has compared, to boxes and arrows; then folding
 *   listing/    a scene as text: plain DOT, Mermaid and PlantUML
 *   unplaced/   a scene as the default DOT, which has no positions
 *   layout/     a scene as a figure, in which each box has a place
 *   lines/      the ways of the figure's paths, and the places of their labels
 *   graphviz/   measuring text, and drawing the figure as SVG, PNG, PDF or DOT with positions */
#include "graphviz/fonts.h"
#include "graphviz/render.h"
#include "host/file.h"
#include "listing/listing.h"
#include "scene/compose.h"
#include "scene/fold.h"
#include "unplaced/skeleton.h"

#include <string.h>

enum {
    MOST_STATES = 300,
    MOST_MERMAID_CHARACTERS = 50000,
    /* In the units of a skeleton's cost. */
    HURRIED_COST = 4000,
    MOST_COST_FOLDED = 12000, /* about two seconds */
    MOST_COST = 30000,        /* a whole picture is worth a longer wait */
    MOST_ARROWS_PLACED = 800
};

typedef struct job {
    const wile_chart *chart;
    wile_viz_options options;
    wile__reporter reporter;
    scene_store store;
    scene whole;
    fold_request fold;
    wile__text out;
} job;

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

static void warn(job *j, const char *text)
{
    wile__reporter_emit(
        &j->reporter,
        &(wile_diagnostic){.file = wile_view_state(j->chart, 0)->place.file, .text = text});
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
    warn(j, buffer);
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

static int states_in(const scene *view)
{
    int count = 0;
    for (int box = 1; box < view->box_count; box++)
        count += view->boxes[box].kind < BOX_ANY;
    return count;
}

static void warn_of_folding(job *j, const scene *asked, const scene *shown)
{
    char buffer[300];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    if (states_in(shown) < states_in(asked))
        wile__text_printf(&text, "folded the picture to %d of %d states", states_in(shown),
                          states_in(asked));
    else if (shown->arrow_count < asked->arrow_count)
        wile__text_printf(&text, "folded %d arrows into %d", asked->arrow_count,
                          shown->arrow_count);
    else
        return;
    wile__text_add(&text,
                   ", since all would take too long to lay out; choose a part with --focus or "
                   "--depth, or wait for --depth all");
    warn(j, buffer);
}

/* The default DOT is for dot to lay out, which takes as long as its skeleton's cost says. */
static bool is_quick_enough(const job *j, const scene *shown, bool is_folded, skeleton *frame)
{
    if (j->options.format != WILE_VIZ_DOT)
        return shown->arrow_count <= MOST_ARROWS_PLACED;
    return wile__skeleton_build(frame, shown) &&
           frame->cost <= (is_folded ? MOST_COST_FOLDED : MOST_COST);
}

/* Folds further and further, until the layout can be expected to finish in seconds. */
static wile_status write_picture(job *j)
{
    scene asked;
    j->fold.repeats = j->options.depth >= 0;
    if (!wile__fold(&asked, &j->whole, j->fold))
        return WILE_ERROR_MEMORY;
    scene shown = asked;
    skeleton frame = {0};
    for (fold_request fold = j->fold;;) {
        bool is_last = j->options.depth < 0 || (fold.budget > 0 && fold.budget < 8);
        if (is_last || states_in(&shown) <= MOST_STATES + MOST_STATES / 10) {
            if (is_quick_enough(j, &shown, fold.budget > 0, &frame) || is_last)
                break;
            fold.bundle = true;
        }
        int most = fold.budget && fold.budget < states_in(&shown) ? fold.budget : states_in(&shown);
        most = fold.budget ? most * 3 / 4 + 1 : most + 1;
        fold.budget = most < MOST_STATES ? most : MOST_STATES;
        if (!wile__fold(&shown, &j->whole, fold))
            return WILE_ERROR_MEMORY;
    }
    if (wile__store_failed(&j->store))
        return WILE_ERROR_MEMORY;
    warn_of_folding(j, &asked, &shown);
    if (j->options.format == WILE_VIZ_DOT) {
        graph_request request = {&shown, &frame, &j->options, frame.cost > HURRIED_COST};
        return wile__render_unplaced(&j->out, &request, &j->reporter);
    }
    wile__fonts_check(&shown, &j->reporter);
    return wile__render_placed(&j->out, &shown, &j->options, &j->reporter);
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
        status = is_listing ? write_listing(j) : write_picture(j);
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
