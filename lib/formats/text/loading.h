/* One load of a text file, with the files that it imports or extends. */
#ifndef WILE_LOADING_H
#define WILE_LOADING_H

#include "base/map.h"
#include "formats/text/problems.h"

#include <wile/text.h>

typedef struct wile__loaded {
    wile__document document;
    const char *key; /* its path with no . or .. in it */
    bool is_open;    /* the files that it names are being read */
    wile_row *rows;  /* its outline, with room for a few more rows at the end */
    int row_count;
} wile__loaded;

typedef struct wile__loading {
    const wile_chart_load_options *options;
    wile__arena arena;
    wile__problems problems;
    wile__loaded **files; /* in the order in which they were opened */
    int file_count, file_capacity;
    size_t size; /* of them all */
    bool is_exact;

    bool has_listed, has_gaps; /* whether `dropped` is filled in, and any file has a gap */
    wile__map dropped;         /* the words of statements that could not be read */
    wile__map told;            /* how often the validator has said the same thing of one line */
} wile__loading;

/* fetch.c. Reads a whole file through the game's function or from the disk. */
wile_status wile__fetch(const wile_chart_load_options *options, const char *path,
                        wile__text *contents, wile_report *report);

/* imports.c. Reads a file and those that it names. Returns the chart's outline, or NULL if too much
 * is wrong for the validator to be of help. */
const wile_row *wile__gather_outline(wile__loading *loading, const char *path, const char *bytes,
                                     size_t size);

/* verdicts.c. A wile_diagnostic_fn for the validator, whose `user` is a wile__loading. */
void wile__hear_validator(void *loading, const wile_diagnostic *diagnostic);

#endif
