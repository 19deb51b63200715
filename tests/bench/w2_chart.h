#ifndef W2_CHART_H
#define W2_CHART_H

#include "driver.h"
#include "w2.h"

typedef struct chart_machine {
    w2_counts counts;
    WILE_BRAIN(2) brain;
} chart_machine;

#endif
