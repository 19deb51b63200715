/* A chart file as a tree of elements, without what belongs to foreign namespaces. */
#ifndef WILE_XML_H
#define WILE_XML_H

#include "formats/scxml/source.h"

/* A name in our namespace starts with "wile:" and a note with "was:", whatever the file's
 * prefixes; a standard one has no prefix. */
typedef struct wile__element {
    const char *name;
    const char **attributes; /* name, value, ..., NULL */
    const char *text;        /* its trimmed content, or NULL if blank */
    struct wile__element *parent, *first, *next;
    int line;
} wile__element;

/* Returns the <scxml> element, or NULL after an error or a failure of the arena. */
wile__element *wile__xml_parse(wile__source *source, const void *bytes, size_t size);

bool wile__xml_is(const wile__element *element, const char *name);
/* An attribute's value, or NULL if it is absent. */
const char *wile__xml_raw(const wile__element *element, const char *name);
/* Also NULL if it is blank, as editors leave one that is unused. */
const char *wile__xml_get(const wile__element *element, const char *name);

bool wile__xml_is_blank(const char *text);
/* A copy without white space at its ends; NULL if memory ran out. */
const char *wile__xml_trim(wile__arena *arena, const char *text);

#endif
