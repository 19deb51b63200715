/* Following a step in terms of its inputs. */
#ifndef WILE_SYMBOLS_H
#define WILE_SYMBOLS_H

#include "analysis/paths/search.h"

bool wile__symbols_init(wile__paths *paths);
/* Forgets the last step. The next one is followed only if `follow`. */
void wile__symbols_reset(wile__paths *paths, bool follow);
void wile__symbols_notify(wile__paths *paths, const wile_notice *notice);
const wile__decision *wile__symbols_decisions(const wile__paths *paths, int *count);
/* Adds the guard as a decision that went against it, for a payload that was only kept. */
void wile__symbols_foresee(wile__paths *paths, int guard);
/* Solves for a decision going the other way, `in_turn` after the earlier ones went as they did. The
 * sandbox holds the inputs to stay close to. Returns the solver, or NULL. */
const wile__solver *wile__symbols_flip(wile__paths *paths, int decision, bool in_turn);

#endif
