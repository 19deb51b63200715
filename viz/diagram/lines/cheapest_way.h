/* The cheapest way for one path, and the place for its label, around all that is on the grid. */
#ifndef WILE_VIZ_CHEAPEST_WAY_H
#define WILE_VIZ_CHEAPEST_WAY_H

#include "grid.h"

typedef struct searcher {
    const grid *g;
    wile__arena *arena;
    long work; /* the steps that all searches have taken */

    /* Memory that one search after another uses. */
    int *visit_of; /* by point */
    struct visit *visits;
    struct lead *leads;
    bool *may_enter; /* by box */
    int visit_count, visit_capacity, lead_count, lead_capacity;
} searcher;

/* From the best way to the quickest to find. The last two put the label in the seat that the layout
 * kept for it, and if that seat is free, they always find a way. */
typedef enum search_pace {
    PACE_THOROUGH,
    PACE_BRISK,   /* looks at fewer detours */
    PACE_HURRIED, /* hardly minds crossing other paths */
    PACE_SEATED,
    PACE_RECKLESS, /* hardly minds sharing their tracks */
    PACE_COUNT
} search_pace;

typedef struct search_request {
    const figure_path *line;
    search_pace pace;
    int most_cost;  /* it gives up on anything as dear as this */
    long most_work; /* and after so many steps */
} search_request;

/* Both return false if memory ran out, and the second also if it found no way. */
bool wile__search_open(searcher *s, const grid *g, wile__arena *arena);
bool wile__search(searcher *s, search_request request, track *found);

#endif
