#ifndef W1_CHART_H
#define W1_CHART_H

#include "driver.h"
#include "w1.h"

typedef struct chart_enemy {
    w1_enemy e;
    WILE_BRAIN(2) brain;
} chart_enemy;

#endif
