/* What is known of one agent of a crowd. */
#ifndef WILE_SIGHTING_H
#define WILE_SIGHTING_H

#include "engine/brain.h"
#include "live/live_state.h"

typedef struct wile__seen_leaf {
    wile_time since;
    int state; /* 0 for none */
} wile__seen_leaf;

/* It starts as zeros. The judge's notes follow the leaves. */
typedef struct wile__sighting {
    wile_time changed_at;
    unsigned changes;
    bool is_suspect; /* of flickering */

    /* For its properties: see breaches.c. */
    bool is_screened, is_exact; /* how the notes have been kept; neither, at first */
    wile_time judged_at;        /* its last screening, or since when the notes are exact */
    wile_time trial_length;     /* if it waits for a trial, or else 0 */
    uint32_t doubts;            /* a bit for each of the first 32 properties */

    wile__seen_leaf leaves[]; /* by slot */
} wile__sighting;

static inline wile__sighting *wile__sighting_of(wile__member who)
{
    return (wile__sighting *)(void *)(who.crowd->sightings + who.index * who.crowd->sighting_size);
}

static inline int wile__leaf_in(const wile__live_crowd *crowd, const unsigned char *brain, int slot)
{
    int state = wile__slot(brain, slot);
    return state < crowd->state_count ? state : 0;
}

static inline bool wile__crowd_has_chart(const wile__live_crowd *crowd, const wile_chart *chart)
{
    return crowd->chart == chart && crowd->state_count == chart->info.state_count &&
           crowd->slot_count == chart->layout.slots && crowd->notes_size == chart->notes_size;
}

/* The same agent if it exists, or else the first of the next crowd, round and round. A cursor of
 * zeros starts at the beginning. There must be some agent. */
static inline wile__member wile__member_from(wile_live *live, wile__member who)
{
    who.crowd = who.crowd ? who.crowd : live->crowds;
    while (who.index >= who.crowd->count) {
        bool is_last = who.crowd + 1 == live->crowds + live->crowd_end;
        who = (wile__member){is_last ? live->crowds : who.crowd + 1, 0};
    }
    return who;
}

#endif
