/* What the search needs to know of a judge's notes. */
#ifndef WILE_WAITING_H
#define WILE_WAITING_H

#include "chart/tables.h"

/* How much longer a `whenever`'s condition must hold to break it; 0 if it is not being counted. */
wile_time wile__time_to_breach(const wile_chart *chart, const unsigned char *notes, int property);

#endif
