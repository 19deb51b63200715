/* The phrases with which a script or a test stands in for the game or for chance: `finish` and
 * `choose`. A function that fails has added the cause to `problem`. */
#ifndef WILE_STAND_INS_H
#define WILE_STAND_INS_H

#include "script/grammar/meanings.h"

typedef struct wile__finishing {
    int state;
    char outcome[256]; /* "" for none */
} wile__finishing;

/* Reads what follows `finish`, to the end: STATE [OUTCOME]. */
bool wile__read_finishing(wile__lexer *words, wile__finishing *finishing, wile__text *problem);

/* The choice of this name, or -1. */
int wile__find_choice(const wile_chart *chart, const char *name, wile__text *problem);

/* The transition of a choice that has this target, or this number counted from 1; or -1. */
int wile__find_branch(const wile_chart *chart, int choice, const char *name, wile__text *problem);

#endif
