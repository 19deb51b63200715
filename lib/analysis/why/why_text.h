/* Putting a verdict into words. */
#ifndef WILE_WHY_TEXT_H
#define WILE_WHY_TEXT_H

#include "analysis/why/rehearsal.h"

/* The rehearsal holds the agent as the verdict found it, and guards are read again through it. */
void wile__text_verdict(wile__text *text, wile__rehearsal *rehearsal, const wile_verdict *verdict);

#endif
