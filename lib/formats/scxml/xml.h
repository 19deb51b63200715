/* A chart file as a tree of elements, without what belongs to other namespaces. */
#ifndef WILE_XML_H
#define WILE_XML_H

#include "base/memory.h"
#include "base/report.h"

/* A name in our namespace starts with "wile:", whatever the file's prefix; a standard one has
 * no prefix. */
typedef struct wile__element {
    const char *name;
    const char **attributes; /* name, value, ..., NULL */
    const char *text;        /* its trimmed content, or NULL if blank */
    struct wile__element *parent, *first, *next;
    int line;
} wile__element;

/* One file being read. Whatever is made for it lives in the arena. */
typedef struct wile__source {
    const char *file;
    wile__arena arena;
    wile__reporter reporter;
} wile__source;

void wile__source_error(wile__source *source, int line, const char *format, ...) WILE_PRINTF(3, 4);
void wile__source_warning(wile__source *source, int line, const char *format, ...)
    WILE_PRINTF(3, 4);

/* Returns the <scxml> element, or NULL after an error or a failure of the arena. */
const wile__element *wile__xml_parse(wile__source *source, const void *bytes, size_t size);

bool wile__xml_is(const wile__element *element, const char *name);
/* An attribute's value, or NULL if it is absent. */
const char *wile__xml_raw(const wile__element *element, const char *name);
/* Also NULL if it is blank, as editors leave one that is unused. */
const char *wile__xml_get(const wile__element *element, const char *name);

/* A copy without white space at its ends; NULL if memory ran out. */
const char *wile__xml_trim(wile__arena *arena, const char *text);

#endif
