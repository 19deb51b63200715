/* A finite automaton for decimal numbers, such as 7, -12 and +0.25. */
#ifndef RECOGNIZER_H
#define RECOGNIZER_H

#include <wile/wile.h>

enum { EV_SIGN, EV_DIGIT, EV_POINT, EV_OTHER, EV_END };

typedef struct reader {
    WILE_BRAIN(4) brain;
} reader;

WILE_DECLARE(recognizer);

/* Starts the reader, and sends it each symbol and then the end. It finishes in Accepted or Doom. */
wile_status recognize(wile_env *env, const wile_chart *chart, reader *self, const char *string);

#endif
