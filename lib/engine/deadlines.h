/* Exact time: trying a timer at the instant when it runs out. */
#ifndef WILE_DEADLINES_H
#define WILE_DEADLINES_H

#include "engine/step.h"

/* How long it is until a timer of an active state is due: 0 if one is, and INT64_MAX if none runs.
 */
wile_time wile__time_to_deadline(const wile_chart *chart, const unsigned char *brain);

/* Fills the step's picks from the transitions that are due, and returns their count. Those that
 * cannot fire stop being due; those that only lose to another stay so. */
int wile__select_due(wile__step *step);

#endif
