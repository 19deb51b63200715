/* A chart as SCXML, from its outline as it was written. The view says what the names there mean.
 *
 * The chart is written twice. The first pass is a rehearsal whose text is thrown away. It gives
 * each send its id, so that a <cancel> can name a send further down the file, and it shows whether
 * the root must declare the namespace of notes. */
#include <wile/scxml.h>

#include "base/report.h"
#include "formats/scxml/format.h"
#include "formats/scxml/writer.h"
#include "host/file.h"

static void write_chart(wile__writer *w)
{
    static const char *const limits[] = {WILE_LIMIT_ATTRIBUTES};
    const wile_chart_info *info = wile_view_chart(w->chart);
    w->xml.place = wile_view_state(w->chart, 0)->place;
    wile__text_add(&w->xml.out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    wile__tags_open(&w->xml, "scxml");
    wile__tags_text(&w->xml, "xmlns", WILE_SCXML_NAMESPACE);
    wile__tags_text(&w->xml, "xmlns:wile", w->version == 1 ? WILE_NAMESPACE : WILE_NAMESPACE_2);
    wile__tags_text(&w->xml, "xmlns:was", w->has_notes ? WILE_NOTES_NAMESPACE : NULL);
    wile__tags_text(&w->xml, "version", "1.0");
    wile__tags_text(&w->xml, "datamodel", "ecmascript");
    const char *name = wile__ids_for_chart(&w->arena, info->name);
    wile__tags_text(&w->xml, "name", name);
    if (name && name != info->name)
        wile__write_note(w, name, info->name);
    wile__tags_text(&w->xml, "wile:time", info->exact_time ? "exact" : NULL);
    for (size_t i = 0; i < WILE_COUNT(limits); i++) {
        if (info->limits[i])
            wile__tags_number(&w->xml, limits[i], info->limits[i]);
    }
    wile__write_contents(w, 0);
    wile__tags_close(&w->xml, "scxml");
}

static void rehearse_and_write(wile__writer *w)
{
    w->version = wile__version_needed(&w->written);
    if (!wile__ids_assign(&w->ids, &w->arena, &w->written, w->version))
        return;
    w->is_rehearsal = true;
    write_chart(w);
    if (w->arena.failed || w->xml.out.failed || w->xml.reporter.errors)
        return;
    w->is_rehearsal = false;
    w->sends_written = 0;
    wile__text_clear(&w->xml.out);
    write_chart(w);
}

/* Leaves the file's bytes in w->xml.out, which the caller frees. */
static wile_status compose(wile__writer *w, const wile_chart *chart,
                           const wile_scxml_write_options *options, wile_report *report)
{
    *w = (wile__writer){.chart = chart,
                        .xml = {.reporter = wile__reporter_make(report, NULL, NULL)}};
    if (options)
        w->arena.allocator = options->allocator;
    w->xml.out.allocator = &w->arena.allocator;
    if (!chart)
        return wile__fail(report, WILE_ERROR_MISUSE, "error: cannot write a chart that is NULL");
    if (!wile_view_chart(chart)->runnable)
        return wile__fail(
            report, WILE_ERROR_INVALID,
            "error: cannot write a chart that only draws: what cannot run would be lost");
    if (wile__written_load(&w->written, &w->arena, chart))
        rehearse_and_write(w);
    bool out_of_memory = w->arena.failed || w->xml.out.failed;
    wile__arena_free(&w->arena);
    if (out_of_memory)
        return wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    return w->xml.reporter.errors ? WILE_ERROR_INVALID : WILE_OK;
}

wile_status wile_scxml_write(const wile_chart *chart, const wile_scxml_write_options *options,
                             wile_write_fn *write, void *user, wile_report *report)
{
    if (!write)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: wile_scxml_write needs a function to call");
    wile__writer w;
    wile_status status = compose(&w, chart, options, report);
    if (status == WILE_OK && !write(user, w.xml.out.bytes, w.xml.out.length))
        status =
            wile__fail(report, WILE_ERROR_IO, "error: cannot write the chart: the output failed");
    wile__text_free(&w.xml.out);
    return status;
}

wile_status wile_scxml_save(const wile_chart *chart, const wile_scxml_write_options *options,
                            const char *path, wile_report *report)
{
    if (!path)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: wile_scxml_save was given NULL for its path");
    wile__writer w;
    wile_status status = compose(&w, chart, options, report);
    if (status == WILE_OK)
        status = wile__file_write(path, w.xml.out.bytes, w.xml.out.length, report);
    wile__text_free(&w.xml.out);
    return status;
}
