#ifndef COMPILING_H
#define COMPILING_H

#include <wile/wile.h>

enum { EV_BELL };

typedef struct ringer {
    int peals;
    WILE_BRAIN(16) brain;
} ringer;

WILE_DECLARE(ringer_chart);

#endif
