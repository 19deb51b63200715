/* A stay lasts from entering a state to leaving it. For that long the state has its timers, its
 * `elapsed`, its variables, and the marks that it has finished or is frozen. */
#ifndef WILE_STAY_H
#define WILE_STAY_H

#include "engine/step.h"

/* The bits of a state variable that has no value yet: a NaN that no first value is given. */
#define WILE_VARIABLE_UNSET INT64_C(0x7FF8000000000001)

/* Starts it all afresh, but for the `every` of the transition that brought it here, which may be
 * -1. */
void wile__begin_stay(wile__step *step, int state, int arriving);

/* For a state that a load passes through: starts only the cells that are unset. */
void wile__fill_in_stay(wile__step *step, int state);

/* Keeps a copy of the cells of a resumable state and its descendants, as it is left. */
void wile__keep_stay(wile__step *step, int state);

/* For a state that a `resume` transition enters: goes on from the copy, if it is in one. */
void wile__resume_stay(wile__step *step, int state, int arriving);

/* Where a resumable state keeps its copy of the cell at this offset, which is of this kind. */
static inline int wile__kept_offset(const wile_chart *chart, int owner, wile__cell_kind kind,
                                    int offset)
{
    const wile__cells *cells = &chart->cells[owner][kind];
    return cells->kept + (offset - cells->offset);
}

/* Whether a state was active when `owner`, which has a record, was last left. */
bool wile__is_remembered(const wile_chart *chart, const unsigned char *brain, int owner, int state);

void wile__read_freeze(wile__step *step, int state);
/* The same for every active state that has one, as a tick begins. */
void wile__read_freezes(wile__step *step);

#endif
