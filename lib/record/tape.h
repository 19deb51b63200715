/* Where a recorder's records go: through a callback, or into a ring that drops its oldest. */
#ifndef WILE_TAPE_H
#define WILE_TAPE_H

#include "record/record_format.h"

enum {
    WILE_TAPE_BODY = 4096, /* a body up to this size is written in one piece */
    WILE_TAPE_LONGEST_WHOLE = 10,
    WILE_TAPE_LONGEST_VALUE = 2 * WILE_TAPE_LONGEST_WHOLE
};

typedef struct wile__tape {
    wile_write_fn *write;
    void *user;
    unsigned char *ring; /* if there is no callback */
    size_t ring_size, oldest;
    size_t kept; /* bytes of whole records, so that a dump is sound at any moment */
    size_t next;
    uint64_t written; /* bytes, by which keys and charts age */
    bool failed;

    /* The record in hand. */
    size_t size;
    uint32_t crc;
    bool streaming;
    unsigned char buffer[WILE_TAPE_LONGEST_WHOLE + WILE_TAPE_BODY + WILE_RECORD_CHECK_SIZE];
} wile__tape;

/* A record is put together between these two, and one that is not ended is only measured. A body
 * larger than WILE_TAPE_BODY has to be given twice, so the end returns false the first time. It
 * must fit the ring. */
void wile__tape_begin(wile__tape *tape, unsigned head);
bool wile__tape_end(wile__tape *tape);

void wile__tape_bytes(wile__tape *tape, const void *bytes, size_t size);
void wile__tape_fixed(wile__tape *tape, uint64_t number, int size);
void wile__tape_whole(wile__tape *tape, uint64_t number);
void wile__tape_signed(wile__tape *tape, int64_t number);
void wile__tape_value(wile__tape *tape, int index, double value);
void wile__tape_string(wile__tape *tape, const char *string);

/* The body so far, while it is within WILE_TAPE_BODY. */
static inline const unsigned char *wile__tape_body(const wile__tape *tape)
{
    return tape->buffer + WILE_TAPE_LONGEST_WHOLE;
}

/* Writes the header, and then the ring's records if there is a ring. */
bool wile__tape_dump(const wile__tape *tape, wile_write_fn *write, void *user);

#endif
