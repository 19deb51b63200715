/* The snapshot format. Numbers are little-endian, with their sizes in bytes given in brackets.
 *
 *   "WILESNAP", version (4), whole size (4), records, CRC-32 of all that came before (4)
 *
 * A string is its bytes and a zero. A state is its depth (1) and then, outermost first, each name
 * on its path and whether that name was unique in the chart (1), which lets a load follow a state
 * that was moved.
 *
 * Version 1 lacks what is marked [2], puts a length (4) before each string, and has TIMER records
 * in place of TWINS.
 *
 * To add a kind of record, give it a tag here, write it in save*.c, read it in saved_reader.c, and
 * restore it in load.c's restore_record. Write it only for charts that use the feature, so that
 * other snapshots keep their bytes. A reader refuses a tag that it does not know, since skipping a
 * record would lose it in silence. */
#ifndef WILE_SNAPSHOT_FORMAT_H
#define WILE_SNAPSHOT_FORMAT_H

#include "chart/identity.h"
#include "engine/brain.h"

#define WILE_SNAPSHOT_MAGIC "WILESNAP"

enum { WILE_SNAPSHOT_VERSION = 2, WILE_SNAPSHOT_HEADER = 16, WILE_SNAPSHOT_TRAILER = 4 };

/* Each record starts with its tag (1). */
enum {
    WILE_SAVED_STOPPED = 'S',

    /* A state, and [2] its flags (1). A final state goes on with the number of final states beside
     * it (2) and a checksum of each one's name (4). Descendants come before their ancestors. */
    WILE_SAVED_ACTIVE = 'A',

    /* The state that remembers. A LEAF record follows for each state that it remembers. */
    WILE_SAVED_HISTORY = 'H',
    WILE_SAVED_LEAF = 'L',

    /* [2] Twins are the transitions of one source that have one route: see chart/identity.h. They
     * are saved together if any has a timer running, or is the last branch of a choice with no
     * repeat. The source, the route (4), their number (4), and for each:
     *   a mask of the facets that it has (2), and the checksum of each (4)
     *   a mask of the timers that it has, with its flags (1)
     *   a mask of those that run (1), and their times (8), as engine/timers.h has them */
    WILE_SAVED_TWINS = 'W',

    /* The source, wile__timer (1), the route (4), how many twins with such a timer come before it
     * (4), and the time left (8). */
    WILE_SAVED_TIMER = 'T',

    /* Its name, a double (8), and [2] the checksum of its first value's expression (4). */
    WILE_SAVED_VARIABLE = 'V',

    /* The generator's state (8). */
    WILE_SAVED_GENERATOR = 'G',

    /* The event's name, the send id or "", and the time left (8). */
    WILE_SAVED_DELAYED = 'D',

    /* The event's name or "", its id if it has no name (4), [2] whether an active state defers it
     * (1), the payload's size (4), the payload with its members zeroed, and their number (4). For
     * each: its name, wile_type (1), [2] offset (2), and a 64-bit integer or else a double (8). */
    WILE_SAVED_KEPT = 'K',

    /* [2] A state, and the time for which it has been active (8). */
    WILE_SAVED_ELAPSED = 'E',

    /* [2] A state, then as VARIABLE with its own name, how many of the state's variables before it
     * have that name (2), and a checksum of its parts if any other has, or else 0 (4). */
    WILE_SAVED_STATE_VARIABLE = 'X',

    /* [2] A state that `resume` can enter. The TWINS, ELAPSED and STATE_VARIABLE records from here
     * to the next of these are what it kept when it was last left. */
    WILE_SAVED_KEEPER = 'R',

    /* [2] These three come before a record, and add to it.
     *
     * The name that a variable's value has in its enum. */
    WILE_SAVED_VALUE_NAME = 'N',
    /* The event, or the send id, is private to a part: the state and the rest of the name, as in
     * wile__private, and wile__private_doubt (4). */
    WILE_SAVED_PRIVATE_EVENT = 'P',
    WILE_SAVED_PRIVATE_ID = 'I'
};

/* The flags of an active state. */
enum {
    WILE_SAVED_COMPLETE = 1,
    WILE_SAVED_FINAL = 2,
    WILE_SAVED_FINISHED = 4, /* by `finish` */
    WILE_SAVED_FAILED = 8,   /* with that outcome */
    WILE_SAVED_FROZEN = 16,
    WILE_SAVED_STATE_FLAGS = 31
};

/* The flags of a twin. */
enum { WILE_SAVED_TAKEN_LAST = 1 << 6, WILE_SAVED_AT_DEADLINE = 1 << 7 };

_Static_assert(FACET_COUNT <= 16 && WILE_TIMER_KINDS <= 6, "a twin's masks are too narrow");

/* Whether a double cannot hold all of the type's values. */
static inline bool wile__is_wide(wile_type type)
{
    return type == WILE_TYPE_INT64 || type == WILE_TYPE_UINT64;
}

/* A bit for each wile__timer that a transition has. */
static inline unsigned wile__timer_mask(const wile__transition *transition)
{
    unsigned mask = 0;
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        if (transition->timers[timer] >= 0)
            mask |= 1U << timer;
    return mask;
}

static inline uint32_t wile__first_value_checksum(const wile__variable *variable)
{
    wile__speller out = {0};
    wile__spell_code(&out, "", variable->info.first);
    return out.checksum;
}

/* Where the cell of a state, at this offset, lies in the copy that `keeper` has of it. With a
 * keeper of 0 it is the cell itself. */
int wile__cell_in_keeper(const wile_chart *chart, int keeper, int offset);

/* Copies of parts in one state are told apart by their order. If more than one has private names,
 * this is a checksum that changes when that order may have; or else it is 0. */
uint32_t wile__private_doubt(const wile_chart *chart, int state);
/* The same, if another variable of its state has this one's own name. */
uint32_t wile__variable_doubt(const wile_chart *chart, int variable);

/* Whether an active state defers an event, which is an index or WILE_EVENT_UNNAMED. */
bool wile__is_deferred_now(const wile_chart *chart, const unsigned char *brain, int event);

/* The active states in the order of their records. Start from 0; it returns 0 at the end. */
int wile__next_saved_state(const wile_chart *chart, const unsigned char *brain, int state);

#endif
