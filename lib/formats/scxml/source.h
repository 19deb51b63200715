/* One file being read, and the three ways to complain of it. */
#ifndef WILE_SOURCE_H
#define WILE_SOURCE_H

#include "base/memory.h"
#include "base/report.h"

typedef struct wile__source {
    const char *file;
    wile__arena arena; /* holds whatever is made for the file */
    wile__reporter reporter;
    bool only_to_draw; /* the caller allows what cannot run */
    int version;       /* of the format: the newest namespace of ours that the file declares */
    int first_flaw;    /* its line, or 0 */
} wile__source;

/* There can be no chart. */
void wile__source_error(wile__source *source, int line, const char *format, ...) WILE_PRINTF(3, 4);
/* A flaw is a mistake that a picture can do without. It is an error, but with only_to_draw it is a
 * warning and the chart will not start. The caller goes on without the flawed part. */
void wile__source_flaw(wile__source *source, int line, const char *format, ...) WILE_PRINTF(3, 4);
/* The chart still runs. With a `rule`, which may be NULL, `wile check` counts it as a finding. */
void wile__source_warning(wile__source *source, int line, const char *rule, const char *format, ...)
    WILE_PRINTF(4, 5);

#endif
