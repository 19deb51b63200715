/* The rules about transitions that go round and round. */
#ifndef WILE_LOOPS_H
#define WILE_LOOPS_H

#include "analysis/lint/lint.h"

/* Reports flicker and restart-loop. */
void wile__lint_polled_loops(wile__lint *lint);
void wile__lint_eventless_cycles(wile__lint *lint);

#endif
