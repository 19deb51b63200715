/* Giving a brain its first contents. */
#ifndef WILE_START_H
#define WILE_START_H

#include "engine/step.h"

#include <wile/machine.h>

/* Zeroes the brain, seeds its generator, and gives each variable its first value. */
void wile__reset_brain(wile__step *step, uint64_t seed);

/* Resets the brain, and enters the states that the options name, or else the initial ones. */
wile_status wile__start(wile__step *step, const wile_start_options *options);

#endif
