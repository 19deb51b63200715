/* Running blocks of actions. */
#ifndef WILE_PERFORM_H
#define WILE_PERFORM_H

#include "engine/step.h"

void wile__run_actions(wile__step *step, wile_span actions);

#endif
