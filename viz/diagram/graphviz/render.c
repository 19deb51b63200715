#include "render.h"

#include "unplaced/titles.h"

#include <gvc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#if WILE_GRAPHVIZ_MAJOR >= 13
typedef size_t render_size;
#else
typedef unsigned render_size;
#endif

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
/* Never freed: Graphviz 2 uses freed memory if a second context follows the first. */
static GVC_t *context;
static wile__text *messages;

static int hear(char *fragment)
{
    wile__text_add(messages, fragment);
    return 0;
}

static int put_text(void *text, const char *string)
{
    wile__text_add(text, string);
    return 0;
}

static int flush_nothing(void *text)
{
    (void)text;
    return 0;
}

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

static bool lay_out(wile__text *out, Agraph_t *graph, wile_viz_format format)
{
    context = context ? context : gvContext();
    if (!context || gvLayout(context, graph, "dot") != 0)
        return false;
    wile__titles_settle(graph);
    if (format == WILE_VIZ_PNG)
        fit_bitmap(graph);
    char *bytes = NULL;
    render_size size = 0;
    const char *name = format == WILE_VIZ_SVG ? "svg" : format == WILE_VIZ_PNG ? "png" : "pdf";
    bool done = gvRenderData(context, graph, name, &bytes, &size) == 0 && size > 0;
    if (done && format == WILE_VIZ_SVG)
        copy_svg(out, bytes, size);
    else if (done)
        wile__text_append(out, bytes, size);
    gvFreeRenderData(bytes);
    gvFreeLayout(context, graph);
    return done;
}

/* Graphviz's return codes miss some failures, so its messages count too. */
static wile_status judge(bool done, wile__text *heard, wile__reporter *reporter)
{
    while (heard->length && heard->bytes[heard->length - 1] == '\n')
        heard->bytes[--heard->length] = '\0';
    const char *said = wile__text_string(heard);
    if (!done || strncmp(said, "Error", 5) == 0 || strstr(said, "\nError"))
        return wile__fail(reporter->report, WILE_ERROR_INVALID,
                          "error: Graphviz could not draw the chart: %s",
                          *said ? said : "are its plugins installed?");
    if (*said) {
        char buffer[600];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile__text_printf(&text, "Graphviz says: %s", said);
        wile__reporter_emit(reporter, &(wile_diagnostic){.file = "", .text = buffer});
    }
    return WILE_OK;
}

wile_status wile__render(wile__text *out, const graph_request *request, wile_viz_format format,
                         wile__reporter *reporter)
{
    char buffer[512];
    wile__text heard = wile__text_fixed(buffer, sizeof buffer);
    Agiodisc_t io = AgIoDisc;
    io.putstr = put_text;
    io.flush = flush_nothing;

    pthread_mutex_lock(&turn);
    messages = &heard;
    agusererrf former = agseterrf(hear);
    Agraph_t *graph = wile__graph_build(request, &io);
    bool built = graph != NULL;
    bool done =
        built && (format == WILE_VIZ_DOT ? agwrite(graph, out) == 0 : lay_out(out, graph, format));
    if (built)
        agclose(graph);
    agseterrf(former);
    messages = NULL;
    pthread_mutex_unlock(&turn);

    return built ? judge(done, &heard, reporter) : WILE_ERROR_MEMORY;
}
