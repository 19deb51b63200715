/* Filling a wile_report, and suggesting the name that was meant. */
#ifndef WILE_REPORT_H
#define WILE_REPORT_H

#include "base/text.h"

/* Replaces the report, which may be NULL, and returns `status`. */
wile_status wile__fail(wile_report *report, wile_status status, const char *format, ...)
    WILE_PRINTF(3, 4);

/* `file:line:column: error: text [rule]` and any excerpt, with no newline at the end. */
void wile__text_diagnostic(wile__text *text, const wile_diagnostic *diagnostic);

/* Sends diagnostics to a report and a callback, either of which may be NULL. */
typedef struct wile__reporter {
    wile_report *report;
    wile_diagnostic_fn *on_diagnostic;
    void *user;
    int errors, warnings, omitted;
    size_t length;
} wile__reporter;

/* Clears the report. */
wile__reporter wile__reporter_make(wile_report *report, wile_diagnostic_fn *on_diagnostic,
                                   void *user);
/* An error sets the report's status to WILE_ERROR_INVALID. */
void wile__reporter_emit(wile__reporter *reporter, const wile_diagnostic *diagnostic);
void wile__reporter_line(wile__reporter *reporter, const char *line);

/* Set `wrong`, offer each candidate, and `best` is the nearest plausible one, or NULL. */
typedef struct wile__suggestion {
    const char *wrong;
    const char *best;
    size_t distance;
} wile__suggestion;

void wile__suggest(wile__suggestion *suggestion, const char *candidate);
/* Adds "; did you mean X?", or else "; " and the remedy if that is not NULL. */
void wile__text_suggestion(wile__text *text, const wile__suggestion *suggestion,
                           const char *remedy);

#endif
