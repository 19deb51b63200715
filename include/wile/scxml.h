/* Chart files, in SCXML. Link wile::scxml, which reads with expat; a program that only writes can
 * link wile::scxml_writer, which needs libc alone. Any thread may call. */
#ifndef WILE_SCXML_H
#define WILE_SCXML_H

#include <wile/chart.h>

WILE_BEGIN_C_

/* Makes a chart from a file of up to 64 MiB; free it with wile_chart_destroy. `bindings` is an
 * outline that declares the game's agent, fields, events, guards and actions. It, `options` and
 * `report` may be NULL. Returns NULL on failure, with every mistake and its line in `report`. */
WILE_API wile_chart *wile_scxml_load(const char *path, const wile_row *bindings,
                                     const wile_options *options, wile_report *report);

/* The same from memory, which is not kept. `file` names it in messages, and may be NULL. A file
 * that it extends is read from the disk, beside `file`; wile_chart_load has hooks for that. */
WILE_API wile_chart *wile_scxml_read(const char *file, const void *bytes, size_t size,
                                     const wile_row *bindings, const wile_options *options,
                                     wile_report *report);

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_scxml_write_options {
    wile_allocator allocator; /* used only within the call */
    void *reserved_[4];
} wile_scxml_write_options;

/* Writes a chart as UTF-8, and passes the bytes to `write` only once all is well. Reading them and
 * writing again gives the same bytes. A chart that only draws, or has text that XML cannot hold, is
 * refused with WILE_ERROR_INVALID. `report` may be NULL. */
WILE_API wile_status wile_scxml_write(const wile_chart *chart,
                                      const wile_scxml_write_options *options, wile_write_fn *write,
                                      void *user, wile_report *report);

/* The same, to a file that is replaced all at once or left as it was. */
WILE_API wile_status wile_scxml_save(const wile_chart *chart,
                                     const wile_scxml_write_options *options, const char *path,
                                     wile_report *report);

WILE_END_C_

#endif
