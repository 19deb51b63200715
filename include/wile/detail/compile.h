/* The generator behind `wile compile` and wile_compile_chart. */
#ifndef WILE_DETAIL_COMPILE_H
#define WILE_DETAIL_COMPILE_H

#include <wile/base.h>

/* What both files start with, so that a tool can tell them from a user's. */
#define WILE_COMPILED_MARK "/* Written by wile compile."

typedef struct wile__compile_options {
    const char *name; /* starts every name in the output */
    const char *const *includes;
    size_t include_count;
    const char *root; /* a folder, and a slash, that the names of source files lose; or NULL */
    bool code_only;   /* for wile_chart_use_code */
    /* The chart was made without a game, so its functions get names of their own. Otherwise it was
     * made from outlines with WILE_NAMES_ONLY, whose rows spell the game's names in C. */
    bool is_unbound;
} wile__compile_options;

/* Passes the source to write(source, ...) and the header to write(header, ...), once all is well.
 */
WILE_API wile_status wile__compile(const wile_chart *chart, const wile__compile_options *options,
                                   wile_write_fn *write, void *source, void *header,
                                   wile_report *report);

#endif
