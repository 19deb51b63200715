/* Reads the records of a snapshot, finding its names in a chart that may have been edited. */
#ifndef WILE_SAVED_READER_H
#define WILE_SAVED_READER_H

#include "snapshot/snapshot_format.h"

typedef struct wile__saved_reader {
    const unsigned char *at, *end;
    bool damaged;
} wile__saved_reader;

/* One record. Its tag says which members are filled. */
typedef struct wile__saved {
    int tag;
    const char *name; /* of the state, variable or event */
    const char *send_id;
    int state;   /* in this chart, or -1 if it is gone */
    int nearest; /* the state, or its nearest surviving ancestor */
    int timer, id;
    uint32_t signature, ordinal;
    int64_t value;
    const unsigned char *payload;
    size_t payload_size;
    uint32_t member_count;
    wile__saved_reader members;
} wile__saved;

/* Checks the frame and every record, and starts a reader. Returns NULL, or why it is refused. */
const char *wile__saved_open(wile__saved_reader *reader, const wile_chart *chart,
                             const void *snapshot, size_t size);

/* False at the end. */
bool wile__saved_next(wile__saved_reader *reader, const wile_chart *chart, wile__saved *record);

/* Builds a kept event's payload in the event's present shape. */
void wile__saved_payload(const wile__saved *record, const wile_event_info *event,
                         unsigned char *payload);

#endif
