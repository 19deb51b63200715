/* Writing indented XML, an element to a line. */
#ifndef WILE_TAGS_H
#define WILE_TAGS_H

#include "base/report.h"

#include <wile/view.h>

typedef struct wile__tags {
    wile__text out;
    wile__reporter reporter;
    wile_place place; /* of what is being written, for errors */
    int depth;
    int opened;       /* elements so far */
    bool tag_is_open; /* the last start tag still takes attributes */
    bool list_is_open;
} wile__tags;

void wile__tags_open(wile__tags *xml, const char *name);
void wile__tags_close(wile__tags *xml, const char *name);

/* Whole attributes. An empty or NULL text, or a negative duration, is left out. */
void wile__tags_text(wile__tags *xml, const char *attribute, const char *value);
void wile__tags_number(wile__tags *xml, const char *attribute, double number);
void wile__tags_duration(wile__tags *xml, const char *attribute, wile_time duration);

/* An attribute that holds a list, and is left out if it gets no word. */
void wile__tags_word(wile__tags *xml, const char *attribute, const char *word);
/* Makes the last word longer. */
void wile__tags_escape(wile__tags *xml, const char *string);
void wile__tags_end_list(wile__tags *xml);

/* Reports that a string cannot be written. */
void wile__tags_refuse(wile__tags *xml, const char *string, const char *cause);

/* The character whose `length` bytes of valid UTF-8 start here. */
uint32_t wile__code_point(const char *at, size_t length);

#endif
