/* The formats meant for reading as text: each state and each transition is a line of its own, and
 * no line depends on a number that an edit elsewhere would shift. */
#ifndef WILE_VIZ_LISTING_H
#define WILE_VIZ_LISTING_H

#include "scene/scene.h"

/* Appends the character at `at`, which lies in `string`, as its format needs. Returns its length.
 */
typedef size_t listing_escape_fn(wile__text *out, const char *string, const char *at);

typedef struct listing {
    wile__text *out;
    const scene *view;
    const wile_viz_options *options;
    listing_escape_fn *escape;
    const char **ids;  /* by box; all different */
    int *initials;     /* by box: its first initial arrow, counted from 1 */
    int *next_initial; /* by arrow, counted likewise */
} listing;

/* Fills in all but the first three members. With `as_words`, ids are made of letters, digits and
 * underscores. False if memory ran out. */
bool wile__listing_open(listing *list, listing_escape_fn *escape, bool as_words);
bool wile__listing_is_alphanumeric(char c);
void wile__listing_text(const listing *list, const char *string);
/* Starts a line for what is in `box`. */
void wile__listing_indent(const listing *list, int box);

/* Each gives one line of words, with the sign of any mark. */
const char *wile__listing_heading(const listing *list, int box);
const char *wile__listing_line(const listing *list, const scene_line *line);
const char *wile__listing_label(const listing *list, const scene_arrow *arrow);

void wile__write_plain(listing *list);
void wile__write_mermaid(listing *list);
void wile__write_plantuml(listing *list);

#endif
