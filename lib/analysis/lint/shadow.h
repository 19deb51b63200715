/* Transitions that never get their turn. */
#ifndef WILE_SHADOW_H
#define WILE_SHADOW_H

#include "analysis/lint/lint.h"

/* Sets `shadowed` and `shadow` in the facts. Needs `never_true`. */
void wile__lint_shadows(wile__lint *lint);

#endif
