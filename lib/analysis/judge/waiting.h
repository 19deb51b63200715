/* What the search and wile::live need to know of a judge's notes. */
#ifndef WILE_WAITING_H
#define WILE_WAITING_H

#include "chart/tables.h"

/* The first byte of a property's notes. judge.c has the meanings. */
typedef enum wile__judge_phase {
    WILE_JUDGE_QUIET,
    WILE_JUDGE_WAITING,
    WILE_JUDGE_SETTLED
} wile__judge_phase;

/* How much longer a `whenever`'s condition must hold to break it; 0 if it is not being counted. */
wile_time wile__time_to_breach(const wile_chart *chart, const unsigned char *notes, int property);

#endif
