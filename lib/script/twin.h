/* A second agent that has a game's limits.
 *
 * The simulated agent has long queues, so that any valid chart can be tried. Its twin has the
 * queues that the chart declares, and is given every input that it is. The two agree until one of
 * the twin's queues is full: the script then gets a warning, and the twin rests until the next
 * start. Call each function after the agent's own call has succeeded. */
#ifndef WILE_SCRIPT_TWIN_H
#define WILE_SCRIPT_TWIN_H

#include "script/progress.h"

#include <wile/why.h>

void script_twin_start(script *s, const wile_start_options *options);
/* An event or a tick. */
void script_twin_offer(script *s, const wile_question *input);
void script_twin_finish(script *s, int state, const char *outcome);
void script_twin_set(script *s, int variable, double value);
/* `loaded` is what the agent's own load gave. */
void script_twin_load(script *s, const wile__text *snapshot, wile_status loaded);

#endif
