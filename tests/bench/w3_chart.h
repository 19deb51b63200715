#ifndef W3_CHART_H
#define W3_CHART_H

#include "driver.h"
#include "w3.h"

typedef struct chart_soldier {
    w3_soldier s;
    WILE_BRAIN(32) brain;
} chart_soldier;

#endif
