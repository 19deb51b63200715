/* Finding the copies of a part that would look the same in a picture. */
#ifndef WILE_VIZ_REPEATS_H
#define WILE_VIZ_REPEATS_H

#include "scene.h"

/* A checksum of what each box holds: the boxes in it, their text, and the arrows among them. Its
 * own name and text do not count, since they differ from copy to copy. A variant may have edited
 * one copy, so that a part's name alone would not do. NULL if memory ran out. */
uint32_t *wile__repeats_checksums(const scene *view);

#endif
