/* A chart being written, shared by the writer's files. */
#ifndef WILE_WRITER_H
#define WILE_WRITER_H

#include "chart/names.h"
#include "formats/scxml/ids.h"
#include "formats/scxml/tags.h"

/* A send that can be cancelled. Those of one name are linked, in the order of the file. */
typedef struct wile__written_send {
    const char *id;
    int next, last; /* `next` is 0 at the end; only the first of a name keeps `last` */
} wile__written_send;

typedef struct wile__writer {
    const wile_chart *chart;
    wile__arena arena;
    wile__tags xml;
    wile__ids ids;
    wile__names names; /* to find the state that an In() means */
    int scope;         /* the state whose contents are being written */

    wile__map notes; /* (element, id) for each note written */
    bool has_notes;

    bool is_rehearsal; /* the first of the two passes; see write.c */
    wile__written_send *sends;
    int send_count, send_capacity, sends_written;
    wile__map first_send; /* by name */
} wile__writer;

/* ---- write_values.c: attributes of the open element ---- */

/* Notes that `id` stands for `original`, unless the element already has a note on that id. */
void wile__write_note(wile__writer *w, const char *id, const char *original);
/* Each In() is given the id of its state, in quotes. A NULL expression is left out. */
void wile__write_expression(wile__writer *w, const char *attribute, const char *expression);
void wile__write_states(wile__writer *w, const char *attribute, wile_list states);
void wile__write_events(wile__writer *w, const char *attribute, wile_list events);

/* ---- write_actions.c ---- */

void wile__write_actions(wile__writer *w, wile_span actions);

#endif
