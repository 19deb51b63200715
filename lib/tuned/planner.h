/* What the makers of plans share. */
#ifndef WILE_PLANNER_H
#define WILE_PLANNER_H

#include "tuned/plan.h"

enum { WILE_MAX_ENTRIES = 1 << 18 }; /* in all the tables of a chart */

typedef struct wile__route {
    const wile__op *ops;
    int plan; /* for which it was recorded, plus one */
    bool settles;
} wile__route;

typedef struct wile__planner {
    wile__tap tap; /* first, so that the tap leads back here */
    wile_chart *chart;
    wile__plans *plans;
    wile__arena spare;
    wile__step step;
    int *counts;          /* by state: its configurations */
    unsigned char *brain; /* in the configuration being planned */
    wile__route *routes;  /* by transition */
    int plan;
    long entries;

    wile__op *ops; /* the route being recorded */
    int op_count, op_capacity;
    wile__op pending; /* the last change to a slot */
    bool changed, abandoned;

    int *tried; /* the candidates being compiled; -1 ends a leaf's */
    int tried_count, tried_capacity;
    wile__check *checks;
    int check_count, check_capacity;
} wile__planner;

/* route.c */
void *wile__keep_table(wile__planner *maker, const void *items, int count, size_t size);
bool wile__has_eventless(const wile_chart *chart, const unsigned char *brain);
/* Whether a block only calls the game's functions, so that a table can call them directly. */
bool wile__only_calls(const wile_chart *chart, wile_span actions);
/* An op that has the engine run a block of actions. */
wile__op wile__block_op(wile__planner *maker, wile_span actions);
void wile__record_block(wile__tap *tap, wile_span actions);
void wile__record_op(wile__tap *tap, const wile__op *op);
const wile__route *wile__route_of(wile__planner *maker, int transition);

/* decision.c. NULL leaves the event to the plain path. */
const wile__check *wile__make_checks(wile__planner *maker, int event);
void wile__make_box(wile__planner *maker, wile__plan *plan);

#endif
