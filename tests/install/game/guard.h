#ifndef GUARD_H
#define GUARD_H

#include <wile/wile.h>

typedef struct guard {
    float distance;
    int shouts;
    WILE_BRAIN(16) brain;
} guard;

enum { EV_NOISE };

WILE_DECLARE(guard_chart);
WILE_DECLARE(alert_part);

void shout(const wile_call *call);

#endif
