#include "session.h"

#include "numbering.h"
#include "turn.h"

#include <gvc.h>
#include <string.h>

#if WILE_GRAPHVIZ_MAJOR >= 13
typedef size_t render_size;
#else
typedef unsigned render_size;
#endif

/* Never freed: Graphviz 2 uses freed memory if a second context follows the first. */
static GVC_t *context;
static Agiodisc_t text_output;
static char heard_bytes[512];
static wile__text heard;
static agusererrf former_listener;

static int hear(char *fragment)
{
    wile__text_add(&heard, fragment);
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

void wile__graphviz_begin(void)
{
    wile__turn_take();
    text_output = AgIoDisc;
    text_output.putstr = put_text;
    text_output.flush = flush_nothing;
    heard = wile__text_fixed(heard_bytes, sizeof heard_bytes);
    former_listener = agseterrf(hear);
}

/* Graphviz's return codes miss some failures, so its messages count too. */
wile_status wile__graphviz_end(bool done, wile__reporter *reporter)
{
    char said[sizeof heard_bytes];
    size_t length = heard.length;
    while (length && heard_bytes[length - 1] == '\n')
        length--;
    memcpy(said, heard_bytes, length);
    said[length] = '\0';
    agseterrf(former_listener);
    wile__turn_give();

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

static Agraph_t *open_graph(Agiddisc_t *ids)
{
    Agdisc_t discipline = AgDefaultDisc;
    discipline.io = &text_output;
    discipline.id = ids;
    return agopen("chart", Agdirected, &discipline);
}

Agraph_t *wile__graphviz_open(void)
{
    return open_graph(&AgIdDisc);
}

Agraph_t *wile__graphviz_open_with_clusters(wile__arena *arena)
{
    Agiddisc_t *ids = wile__numbering_make(arena);
    return ids ? open_graph(ids) : NULL;
}

void wile__graphviz_close(Agraph_t *graph, bool is_laid_out)
{
    if (is_laid_out)
        gvFreeLayout(context, graph);
    agclose(graph);
}

bool wile__graphviz_lay_out(Agraph_t *graph, const char *engine)
{
    context = context ? context : gvContext();
    return context && gvLayout(context, graph, engine) == 0;
}

bool wile__graphviz_draw(Agraph_t *graph, const char *format, wile__text *out)
{
    char *bytes = NULL;
    render_size size = 0;
    bool done = gvRenderData(context, graph, format, &bytes, &size) == 0 && size > 0;
    if (done)
        wile__text_append(out, bytes, size);
    gvFreeRenderData(bytes);
    return done;
}
