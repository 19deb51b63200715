/* What the makers of plans share. */
#ifndef WILE_PLANNER_H
#define WILE_PLANNER_H

#include "tuned/plan.h"

typedef struct wile__route {
    const wile__op *ops;
    int leaf; /* from which it was recorded */
} wile__route;

typedef struct wile__planner {
    wile__tap tap; /* first, so that the tap leads back here */
    const wile_chart *chart;
    wile__purpose purpose;
    wile__arena *arena; /* for the plans */
    wile__plans *plans;
    wile__arena spare;
    wile__step step;
    int leaf;            /* being planned */
    int partner;         /* the other leaf of a pair, or 0 */
    int lowest_deadline; /* the lowest priority of a transition that has one */
    bool all_whole;      /* every plan's first quad is */
    wile__route *routes; /* by transition */
    long room;           /* the entries that the tables may still take; below 0, they are dropped */

    wile__op *ops; /* the route being recorded */
    int op_count, op_capacity;
    wile__op pending; /* the last change to a slot */
    bool changed, abandoned;

    int *tried; /* the candidates being turned into checks */
    int tried_count, tried_capacity;
    wile__check *checks;
    int check_count, check_capacity;
} wile__planner;

/* plan.c. Zeroed room in the chart, which counts against the budget. */
void *wile__new_table(wile__planner *maker, int count, size_t size);

/* route.c */
/* Whether a block only calls the game's functions, so that a table can call them directly. */
bool wile__only_calls(const wile__planner *maker, wile_span actions);
/* An op that has the engine run a block of actions. */
wile__op wile__block_op(wile__planner *maker, wile_span actions);
void wile__record_block(wile__tap *tap, wile_span actions);
void wile__record_op(wile__tap *tap, const wile__op *op);
const wile__op *wile__route_of(wile__planner *maker, int transition);

/* decision.c. All are for the leaf being planned. */
extern const wile__check wile__nothing_fires, wile__engine_picks;
const wile__check *wile__make_checks(wile__planner *maker, int event);
const wile__check *wile__make_urgent_checks(wile__planner *maker);
/* Checks that end in WILE_CHECK_FIRE if the expression holds. */
const wile__check *wile__make_condition(wile__planner *maker, int root);
/* Fills in the polls, the box and its timers; also for a pair. */
void wile__make_box(wile__planner *maker, wile__plan *plan);

/* Whether nothing but a higher priority can keep a transition from firing at its deadline. */
static inline bool wile__is_certain_deadline(const wile__transition *transition)
{
    return transition->info.at_deadline && transition->guard < 0 &&
           transition->timers[WILE_TIMER_COOLDOWN] < 0;
}

#endif
