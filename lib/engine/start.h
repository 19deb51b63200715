/* Giving a brain its first contents. */
#ifndef WILE_START_H
#define WILE_START_H

#include "api/request.h"

/* Zeroes the brain, seeds its generator, and gives each variable its first value. */
void wile__reset_brain(wile__step *step, uint64_t seed);

/* The body of wile_start_with. The request's detail is the options. */
wile_status wile__start(wile__step *step, const wile__request *request);

#endif
