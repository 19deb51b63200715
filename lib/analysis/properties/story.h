/* Turning the moves that broke a property into a short story, and a script. */
#ifndef WILE_STORY_H
#define WILE_STORY_H

#include "analysis/paths/search.h"

/* The texts are the caller's, with their allocator set. */
typedef struct wile__story {
    int property;
    wile__text breach; /* in the judge's words */
    wile__text lines, script;
    wile__text fired; /* the transitions of the move in hand */
    int fired_count, last_fired;
} wile__story;

/* Shortens the way to the property's waypoint, and plays it again from the start with every frame.
 * Returns whether that broke the property too, and so filled in the texts. */
bool wile__tell_story(wile__paths *paths, wile__story *story, int waypoint);

#endif
