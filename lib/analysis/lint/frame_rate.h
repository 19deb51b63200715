/* Where the frame rate decides what a chart does, because it has no exact time. */
#ifndef WILE_FRAME_RATE_H
#define WILE_FRAME_RATE_H

#include "analysis/lint/lint.h"

/* Reports timer-order and fast-beat. It takes over the sandbox, so it runs after the loop rules. */
void wile__lint_frame_rate(wile__lint *lint);

#endif
