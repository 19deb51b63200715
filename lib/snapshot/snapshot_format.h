/* The snapshot format. Numbers are little-endian; a string is its length (4), its bytes and a zero.
 *
 *   "WILESNAP", version (4), whole size (4), records, CRC-32 of all that came before (4)
 *
 * A state is its depth (1) and then, outermost first, each name on its path and whether that name
 * was unique in the chart (1), which lets a load follow a state that was moved. */
#ifndef WILE_SNAPSHOT_FORMAT_H
#define WILE_SNAPSHOT_FORMAT_H

#include "engine/brain.h"

#define WILE_SNAPSHOT_MAGIC "WILESNAP"

enum { WILE_SNAPSHOT_VERSION = 1, WILE_SNAPSHOT_HEADER = 16, WILE_SNAPSHOT_TRAILER = 4 };

/* Each record starts with its tag (1). */
enum {
    WILE_SAVED_STOPPED = 'S',
    WILE_SAVED_ACTIVE = 'A',  /* state; descendants come first */
    WILE_SAVED_HISTORY = 'H', /* the state that remembers; its leaves follow */
    WILE_SAVED_LEAF = 'L',    /* state */
    WILE_SAVED_TIMER = 'T', /* source, wile__timer (1), signature (4), ordinal (4), time left (8) */
    WILE_SAVED_VARIABLE = 'V',  /* name, double (8) */
    WILE_SAVED_GENERATOR = 'G', /* state (8) */
    WILE_SAVED_DELAYED = 'D',   /* event name, send id or "", time left (8) */
    /* Event name or "", id if it has no name (4), payload size (4), the payload with its members
     * zeroed, member count (4), and for each its name, wile_type (1), and a 64-bit integer or else
     * a double (8). */
    WILE_SAVED_KEPT = 'K'
};

static inline bool wile__is_wide(wile_type type)
{
    return type == WILE_TYPE_INT64 || type == WILE_TYPE_UINT64;
}

/* Transitions have no names. One is known by its source, by a checksum of the names of its targets
 * and events, or of its first action if it is targetless, and by how many like it come before. */
uint32_t wile__transition_signature(const wile_chart *chart, int transition);

#endif
