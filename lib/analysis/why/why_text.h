/* Putting a verdict into words. */
#ifndef WILE_WHY_TEXT_H
#define WILE_WHY_TEXT_H

#include "engine/step.h"

/* The step holds the agent as the verdict found it, and guards are read again through it. */
void wile__text_verdict(wile__text *text, wile__step *step, const wile_verdict *verdict);

#endif
