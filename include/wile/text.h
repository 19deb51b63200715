/* Chart files in the text format, .wile, and the one call that loads a file of either format. Link
 * wile::text, which needs libc alone. Any thread may call. */
#ifndef WILE_TEXT_FORMAT_H
#define WILE_TEXT_FORMAT_H

#include <wile/chart.h>

WILE_BEGIN_C_

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_chart_load_options {
    wile_options chart;
    const wile_row *bindings; /* declares the game's agent, fields, events, guards and actions */

    /* If not NULL, the contents of the file, which is then not opened. They are not kept. */
    const void *bytes;
    size_t size;

    /* Stands in for the file system, as for a pack file. It passes the file's contents to
     * write(sink, ...), in any number of pieces, and returns false if it cannot. */
    bool (*read)(void *user, const char *path, wile_write_fn *write, void *sink);
    /* Hears once of each file that the chart depends on, even if that is missing or has mistakes.
     * These are the files to watch for a hot reload. */
    void (*on_file)(void *user, const char *path);
    void *user; /* for those two */

    /* Set this to wile_scxml_read, and link wile::scxml, to take SCXML too. */
    wile_chart *(*scxml)(const char *file, const void *bytes, size_t size, const wile_row *bindings,
                         const wile_options *options, wile_report *report);

    /* For tools that check a text file: what could only be drawn is an error, and a file of parts
     * and other declarations alone gives a chart with one final state. */
    bool only_to_check;

    void *reserved_[4];
} wile_chart_load_options;

/* Makes a chart from a file of up to 64 MiB, and from those that it imports or extends. A path that
 * ends in neither .wile nor .scxml is text if the file starts with a keyword or a comment. Returns
 * NULL on failure, with the mistakes in `report`, which may be NULL. */
WILE_API wile_chart *wile_chart_load(const char *path, const wile_chart_load_options *options,
                                     wile_report *report);

/* Writes a chart as text, and passes the bytes to `write` only once all is well. Reading them and
 * writing again gives the same bytes. A chart that only draws is refused with WILE_ERROR_INVALID.
 * Of the options, only the allocator counts. They and `report` may be NULL. */
WILE_API wile_status wile_text_write(const wile_chart *chart, const wile_options *options,
                                     wile_write_fn *write, void *user, wile_report *report);

/* Lays out the text in `bytes`, keeping its comments and its meaning. It reads no other file, and
 * writes nothing if the syntax has a mistake. `file` only names it in messages, and may be NULL. */
WILE_API wile_status wile_text_format(const char *file, const void *bytes, size_t size,
                                      const wile_options *options, wile_write_fn *write, void *user,
                                      wile_report *report);

WILE_END_C_

#endif
