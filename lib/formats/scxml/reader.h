/* Turning a checked tree of elements into rows. What the rows mean is for the core to validate. */
#ifndef WILE_READER_H
#define WILE_READER_H

#include "base/map.h"
#include "formats/scxml/xml.h"

#include <wile/chart.h>

typedef struct wile__reader {
    wile__source source;
    wile__text rows; /* an array of wile_row */
    int row_count;
    wile__map names; /* of every state, and every id */
    wile__map sends; /* the id of a send that has a note, to its place in send_names */
    const char **send_names;
    int send_count, send_capacity;
    int unnamed; /* states so far that the file gave no name */
    bool binds_late;
    bool allows_unbound;
    const struct wile_file_source_ *files; /* for bases; NULL to read them from the disk */
} wile__reader;

/* ---- read_values.c ---- */

/* Adds a row at an element's line. After memory has run out, strings may be NULL. */
void wile__read_row(wile__reader *reader, const wile__element *at, wile_row row);
void wile__read_mark(wile__reader *reader, const wile__element *at, wile_row_kind kind);
/* Adds a row whose text is the attribute's value, if it has one. */
void wile__read_text(wile__reader *reader, const wile__element *at, const char *attribute,
                     wile_row_kind kind);
/* Adds a row for each word of the attribute. */
void wile__read_words(wile__reader *reader, const wile__element *at, const char *attribute,
                      wile_row_kind kind);
/* Adds a row for each event in a transition's list. */
void wile__read_triggers(wile__reader *reader, const wile__element *at);
/* Adds a row for each state in a list of ids, and then in a list of names. */
void wile__read_targets(wile__reader *reader, const wile__element *at, const char *attribute,
                        const char *by_name);
/* Adds a row for a script, an invoke or the like, with the words that tell which it is. */
void wile__read_unsupported_element(wile__reader *reader, const wile__element *at);
/* Adds a row for something that draws but cannot run. */
void wile__read_unsupported(wile__reader *reader, const wile__element *at, const char *format, ...)
    WILE_PRINTF(3, 4);

/* An attribute's value without surrounding space, or NULL if it is absent or blank. */
const char *wile__read_word(wile__reader *reader, const wile__element *at, const char *attribute);
/* The same, and a flaw if it is. */
const char *wile__read_needed(wile__reader *reader, const wile__element *at, const char *attribute);
/* Reports a flaw in an attribute's value. */
void wile__read_refuse(wile__reader *reader, const wile__element *at, const char *attribute,
                       const char *cause);

/* Each returns false if the attribute is absent or refused. A duration is stored in one of its two
 * forms. */
bool wile__read_duration(wile__reader *reader, const wile__element *at, const char *attribute,
                         wile_time *duration, const char **expression);
bool wile__read_integer(wile__reader *reader, const wile__element *at, const char *attribute,
                        int64_t *integer);
/* Whether an attribute that has two values, and defaults to `off`, is `on`. */
bool wile__read_switch(wile__reader *reader, const wile__element *at, const char *attribute,
                       const char *off, const char *on);

/* ---- read_notes.c: undoing what the writer did for the schema's sake ---- */

/* What the element's notes say that `id` stands for, or else `id`. */
const char *wile__read_original(const wile__element *at, const char *id);
/* An expression with each In() as it was first spelt, or NULL if the attribute is absent. */
const char *wile__read_expression(wile__reader *reader, const wile__element *at,
                                  const char *attribute);
/* Call the first once, on the root. The second gives the name that cancels a send with this id. */
void wile__read_gather_sends(wile__reader *reader, const wile__element *parent);
const char *wile__read_send_name(const wile__reader *reader, const char *id);

/* ---- read_actions.c, read_states.c and read_composition.c ---- */

/* The children of an element, as actions. */
void wile__read_actions(wile__reader *reader, const wile__element *block);
/* What a state, a part or an edit holds. */
void wile__read_contents(wile__reader *reader, const wile__element *at);
/* An element of ours that stands among a state's contents. Returns false for any other. */
bool wile__read_composition(wile__reader *reader, const wile__element *at);
/* The whole chart, without a closing row. `base` is the outline that it extends, or NULL. */
void wile__read_chart(wile__reader *reader, const wile__element *root, const wile_row *base);

/* ---- salvage.c ---- */

/* Takes out of the rows, which end in a closing one, what the validator refuses. Each is a flaw. */
void wile__read_salvage(wile__reader *reader, const wile_options *options);

#endif
