/* How new the sandbox's agent is. */
#ifndef WILE_NOVELTY_H
#define WILE_NOVELTY_H

#include "analysis/paths/search.h"

bool wile__novelty_init(wile__paths *paths);
uint64_t wile__novelty_mix(uint64_t hash, uint64_t value);
bool wile__novelty_knows(const wile__paths *paths, uint64_t hash);
/* Remembers a hash, and returns whether it was new. */
bool wile__novelty_note(wile__paths *paths, uint64_t hash);
/* Remembers what it saw, too. */
wile__tier wile__novelty_judge(wile__paths *paths, bool exact);
bool wile__novelty_has_new_fact(wile__paths *paths);

#endif
