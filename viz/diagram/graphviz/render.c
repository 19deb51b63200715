#include "render.h"

#include "layout/layout.h"
#include "placed.h"
#include "session.h"

#include <gvc.h>
#include <string.h>

/* Graphviz gives each group a tooltip with its internal name, which would only puzzle. The user's
 * text cannot be taken for a tag here, since it is escaped. */
static void copy_svg(wile__text *out, const char *svg, size_t size)
{
    static const char cell[] = "<g id=\"a_t";
    const char *end = svg + size;
    while (svg < end) {
        const char *line_end = memchr(svg, '\n', (size_t)(end - svg));
        size_t length = (size_t)((line_end ? line_end + 1 : end) - svg);
        if (length > sizeof cell && memcmp(svg, cell, sizeof cell - 1) == 0) {
            const char *id = svg + sizeof cell - 2;
            int id_length = (int)strcspn(id, "\"");
            wile__text_printf(out, "<g id=\"%.*s\" class=\"%.*s", id_length, id, id_length, id);
            wile__text_append(out, id + id_length, length - (size_t)(id + id_length - svg));
        } else if (length < 7 || memcmp(svg, "<title>", 7) != 0) {
            wile__text_append(out, svg, length);
        }
        svg += length;
    }
}

/* Cairo refuses a bitmap with a side over 32,767 pixels, and one that large would not open. */
static void fit_bitmap(Agraph_t *graph)
{
    double width = GD_bb(graph).UR.x - GD_bb(graph).LL.x + 22;
    double height = GD_bb(graph).UR.y - GD_bb(graph).LL.y + 22;
    int dpi = 144;
    while (dpi > 1 && ((width > height ? width : height) * dpi / 72 > 30000 ||
                       width * height * dpi * dpi / (72 * 72) > 32e6))
        dpi--;
    GD_drawing(graph)->dpi = dpi;
}

static bool draw(wile__text *out, Agraph_t *graph, wile_viz_format format)
{
    if (format == WILE_VIZ_PNG)
        fit_bitmap(graph);
    if (format != WILE_VIZ_SVG)
        return wile__graphviz_draw(graph, format == WILE_VIZ_PNG ? "png" : "pdf", out);
    wile__text svg = {.allocator = out->allocator};
    bool done = wile__graphviz_draw(graph, "svg", &svg);
    copy_svg(out, wile__text_string(&svg), svg.length);
    out->failed |= svg.failed;
    wile__text_free(&svg);
    return done;
}

static bool write_figure(wile__text *out, const figure *fig)
{
    Agraph_t *graph = wile__placed_build(fig);
    if (!graph)
        return false;
    wile_viz_format format = fig->options->format;
    bool is_laid_out = format != WILE_VIZ_PLACED_DOT && wile__graphviz_lay_out(graph, "nop2");
    bool done = format == WILE_VIZ_PLACED_DOT ? agwrite(graph, out) == 0
                                              : is_laid_out && draw(out, graph, format);
    wile__graphviz_close(graph, is_laid_out);
    return done;
}

wile_status wile__render_placed(wile__text *out, const scene *view, const wile_viz_options *options,
                                wile__reporter *reporter)
{
    figure fig;
    wile__graphviz_begin();
    layout_result laid = wile__layout(&fig, view, options);
    bool done = laid == LAYOUT_DONE && write_figure(out, &fig);
    wile_status status = wile__graphviz_end(done, reporter);
    if (laid == LAYOUT_TOO_LARGE)
        return wile__fail(reporter->report, WILE_ERROR_INVALID,
                          "error: the picture is too large to draw; choose a part with --focus or "
                          "--depth");
    return status;
}

wile_status wile__render_unplaced(wile__text *out, const graph_request *request,
                                  wile__reporter *reporter)
{
    wile__graphviz_begin();
    Agraph_t *graph = wile__graph_build(request);
    bool done = graph && agwrite(graph, out) == 0;
    if (graph)
        wile__graphviz_close(graph, false);
    return wile__graphviz_end(done, reporter);
}
