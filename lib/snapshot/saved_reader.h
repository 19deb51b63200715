/* Reads the records of a snapshot, finding its names in a chart that may have been edited. */
#ifndef WILE_SAVED_READER_H
#define WILE_SAVED_READER_H

#include "snapshot/snapshot_format.h"

/* A place in a snapshot. A copy reads on from the same place. Once it is damaged, every read gives
 * zero or an empty string. */
typedef struct wile__saved_reader {
    const unsigned char *at, *end;
    int version;
    bool damaged;
} wile__saved_reader;

/* An event or a send id. */
typedef struct wile__saved_name {
    int index;     /* in this chart, or -1 */
    bool is_guess; /* it may now be that of another copy of its part */
} wile__saved_name;

/* One record. Its tag says which members are filled. */
typedef struct wile__saved {
    int tag;
    const char *name; /* of the state or event */
    int64_t value;    /* a time, or the bits of a variable or the generator */

    int state;      /* in this chart, or -1 if it is gone */
    int parent;     /* the same for the parent that it had */
    int nearest;    /* the state, or its nearest surviving ancestor */
    unsigned flags; /* of an active state */

    int timer;
    uint32_t route, ordinal;

    const char *variable;        /* its name, or a state variable's own */
    const char *value_name;      /* or NULL */
    uint32_t first_value, doubt; /* checksums */

    const char *send_id;
    wile__saved_name event, cancel_id;
    int id;
    bool was_deferred;
    const unsigned char *payload;
    size_t payload_size;

    /* The list that ends the record: the names of finals, twins, or a payload's members. */
    uint32_t count;
    wile__saved_reader items;
} wile__saved;

typedef struct wile__saved_twin {
    facet_set facets;
    unsigned timers, running; /* a bit for each wile__timer */
    bool at_deadline, taken_last;
    int64_t left[WILE_TIMER_KINDS];
} wile__saved_twin;

typedef struct wile__saved_member {
    const char *name;
    wile_type type;
    int offset;   /* or -1 in version 1 */
    int64_t bits; /* of a wide integer, or else of a double */
} wile__saved_member;

/* Checks the frame and every record, and starts a reader. Returns NULL, or why it is refused. */
const char *wile__saved_open(wile__saved_reader *reader, const wile_chart *chart,
                             const void *snapshot, size_t size);

/* False at the end. */
bool wile__saved_next(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record);

/* Each reads one of a record's items. */
uint32_t wile__saved_next_checksum(wile__saved_reader *items);
wile__saved_twin wile__saved_next_twin(wile__saved_reader *items);
wile__saved_member wile__saved_next_member(wile__saved_reader *items);

#endif
