/* Decides which of a snapshot's active states go on in a chart that may have been edited.
 *
 * Records are taken in order, so descendants come first. A state resumes if the chart still has it
 * and it can be active with those that have resumed already. Say that Chase was saved in Fight, and
 * has since been moved out to stand beside it: Chase resumes, and so Fight cannot. */
#ifndef WILE_SURVIVORS_H
#define WILE_SURVIVORS_H

#include "snapshot/saved_reader.h"

/* A set of states is a bit for each. */
static inline size_t wile__state_set_size(const wile_chart *chart)
{
    return (size_t)chart->info.state_count / 8 + 1;
}

static inline bool wile__state_set_has(const unsigned char *set, int state)
{
    return (set[state / 8] & 1U << state % 8) != 0;
}

static inline void wile__state_set_add(unsigned char *set, int state)
{
    set[state / 8] |= (unsigned char)(1U << state % 8);
}

typedef struct wile__survivors {
    const wile_chart *chart;
    unsigned char *resumed;
    unsigned char *needed;       /* those, and their ancestors */
    unsigned char *taken;        /* the states that have a needed child */
    unsigned char *was_complete; /* those resumed that had completed before the save */
} wile__survivors;

static inline size_t wile__survivors_size(const wile_chart *chart)
{
    return 4 * wile__state_set_size(chart);
}

/* At first only the root has resumed. `memory` has wile__survivors_size bytes. */
wile__survivors wile__survivors_make(const wile_chart *chart, unsigned char *memory);

/* Takes an ACTIVE record. Returns the state that resumes for it, or -1. */
int wile__survivors_add(wile__survivors *survivors, const wile__saved *record);

#endif
