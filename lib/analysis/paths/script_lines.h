/* A move as a script has it. */
#ifndef WILE_SCRIPT_LINES_H
#define WILE_SCRIPT_LINES_H

#include "analysis/paths/search.h"

/* A space, and then the word, in quotes if it needs them. */
void wile__text_next_word(wile__text *text, const char *word);

/* Writes a move that has just been played, with no newline at the end. `for_people` puts it all on
 * one line, and names the values of enums. */
void wile__text_move(wile__text *text, const wile__paths *paths, const wile__move *move,
                     bool for_people);

#endif
