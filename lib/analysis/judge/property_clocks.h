/* `elapsed` for properties. A state has a clock in the brain only if its behaviour reads one, and a
 * property may not change the brain. So for the other states the judge keeps the clock in its
 * notes, and runs it by what it hears from the engine. */
#ifndef WILE_PROPERTY_CLOCKS_H
#define WILE_PROPERTY_CLOCKS_H

#include "engine/step.h"

/* Moves the clocks as one notice requires. `clocks` is their part of the notes. */
void wile__run_property_clocks(const wile__step *step, const wile_notice *notice,
                               unsigned char *clocks);

/* The `elapsed` of an active state that has no clock in the brain. */
wile_time wile__property_clock(const wile_chart *chart, const unsigned char *clocks, int state);

#endif
