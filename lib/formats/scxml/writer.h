/* A chart being written, shared by the writer's files. */
#ifndef WILE_WRITER_H
#define WILE_WRITER_H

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
    wile__written written;
    int version;
    int scope; /* the state whose contents are being written, or WILE_UNPLACED */
    bool in_part;

    wile__map constants; /* a name, to its index in the view */
    wile__map declared;  /* (kind of row, name) for what this pass has written at the top */

    wile__map notes; /* (element, id) for each note written */
    bool has_notes;

    bool is_rehearsal; /* the first of the two passes; see write.c */
    wile__written_send *sends;
    int send_count, send_capacity, sends_written;
    wile__map first_send; /* by name */
} wile__writer;

/* ---- write_values.c: attributes of the open element ---- */

/* Opens an element, whose errors are then reported at the row. */
void wile__write_open(wile__writer *w, const wile_row *row, const char *tag);
/* Notes that `id` stands for `original`, unless the element already has a note on that id. */
void wile__write_note(wile__writer *w, const char *id, const char *original);
/* Each In() is given the id of its state, in quotes. A NULL expression is left out. */
void wile__write_expression(wile__writer *w, const char *attribute, const char *expression);
/* A duration as a row gives it: in `text` if that is not NULL. */
void wile__write_duration(wile__writer *w, const char *attribute, const char *text, wile_time time);
/* A block's targets: as ids in `attribute` if all have one, or else by name in `by_name`. */
void wile__write_targets(wile__writer *w, const char *attribute, const char *by_name, int block);
/* Adds a row's event to a list. */
void wile__write_event(wile__writer *w, const char *attribute, const wile_row *row);
/* The whole list for a block's triggers or deferrals. `polled` adds the tick. */
void wile__write_triggers(wile__writer *w, const char *attribute, int block, bool polled);
/* The texts of a block's WILE_ROW_ALLOW rows. */
void wile__write_allowed(wile__writer *w, int block);

/* ---- The other files. Each `block` and `index` is a row. ---- */

void wile__write_actions(wile__writer *w, int block);
bool wile__has_actions(const wile__writer *w, int block);
/* `owner` is the block that holds it. */
void wile__write_transition(wile__writer *w, int block, int owner);
/* The attributes and children for what a state, a part or an edit holds. */
void wile__write_contents(wile__writer *w, int block);
void wile__write_declarations(wile__writer *w);
/* Writes a constant or an enum where it stands, unless it is among the declarations. */
void wile__write_constant_of_part(wile__writer *w, int index);

#endif
