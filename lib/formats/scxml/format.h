/* Names that the reader and the writer must agree on. */
#ifndef WILE_SCXML_FORMAT_H
#define WILE_SCXML_FORMAT_H

#include <string.h>
#include <wile/row.h>

#define WILE_SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define WILE_NAMESPACE_STEM "urn:wilechart:"
#define WILE_NAMESPACE WILE_NAMESPACE_STEM "1"
#define WILE_NAMESPACE_2 WILE_NAMESPACE_STEM "2"

/* In version 2, the trigger for the source's own completion. A dot and an outcome may follow. */
#define WILE_DONE_EVENT "wile.done"

enum { WILE_SCXML_MAX_MIB = 64, WILE_SCXML_MAX_SIZE = WILE_SCXML_MAX_MIB << 20 };

/* Notes on what the writer changed to satisfy the standard's schema; see read_notes.c. They have a
 * namespace of their own, so that a reader that does not know them passes them over. */
#define WILE_NOTES_NAMESPACE "urn:wile-notes:1"
#define WILE_NOTE_PREFIX "was:"
#define WILE_NOTE_NO_DEFAULT "was:no-default"
#define WILE_NOTE_ELSEIF "was:elseif"

/* What XML counts as white space. */
#define WILE_BLANKS " \t\r\n"

/* Attributes of <scxml>, in the order of wile_limit. */
#define WILE_LIMIT_ATTRIBUTES                                                                      \
    "wile:max-queued", "wile:max-deferred", "wile:max-delayed", "wile:max-microsteps"

/* The values of `kind` on <wile:replace>, as pairs for an array. */
#define WILE_REPLACEMENT_KINDS                                                                     \
    {"state", WILE_ROW_STATE}, {"parallel", WILE_ROW_PARALLEL}, {"final", WILE_ROW_FINAL},         \
        {"choice", WILE_ROW_CHOICE}, {"sequence", WILE_ROW_SEQUENCE},                              \
    {                                                                                              \
        "history", WILE_ROW_HISTORY                                                                \
    }

typedef struct wile__named_kind {
    const char *name;
    wile_row_kind kind;
} wile__named_kind;

static inline bool wile__is_done_event(const char *name)
{
    const size_t length = strlen(WILE_DONE_EVENT);
    return strncmp(name, WILE_DONE_EVENT, length) == 0 && (!name[length] || name[length] == '.');
}

#endif
