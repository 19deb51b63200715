/* Letting time pass as a game would. */
#ifndef WILE_FRAMES_H
#define WILE_FRAMES_H

#include "analysis/paths/search.h"

/* The length of the ticks in which a hunt lets this much time pass. The last may be shorter. */
wile_time wile__frame_for(wile_time duration);

/* Stops early at an error, at the end of the machine, or at a newly broken property. */
wile_status wile__play_frames(wile__paths *paths, wile_time duration);

#endif
