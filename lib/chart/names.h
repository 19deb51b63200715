/* Finding states by name, path or alias. */
#ifndef WILE_NAMES_H
#define WILE_NAMES_H

#include "base/map.h"
#include "base/text.h"

enum { WILE_NAME_UNKNOWN = -1, WILE_NAME_AMBIGUOUS = -2 };

/* Returns the new entry, or -1 if memory ran out. The strings are not copied. */
int wile__names_add(wile__names *names, wile__arena *arena, wile__named state, const char *alias);

/* The first child of `parent` that was given this name and not removed, or -1. */
int wile__names_child(const wile__names *names, int parent, const char *name, size_t length);
/* The only state with this name, or -1. */
int wile__names_unique(const wile__names *names, const char *name);
bool wile__names_within(const wile__names *names, int state, int ancestor);

/* Looks within `scope`, then within each of its ancestors. In each, a path from there beats a
 * deeper match. A leading slash starts at the root. On failure it explains in `problem`, if that is
 * not NULL. */
int wile__names_resolve(const wile__names *names, int scope, const char *reference,
                        wile__text *problem);

/* The last `parts` names of a state's path, joined by slashes. */
void wile__names_path(const wile__names *names, int state, int parts, wile__text *text);

#endif
