#ifndef W4_CHART_H
#define W4_CHART_H

#include "driver.h"
#include "w4.h"

/* The brain has room for what w4_features.c adds. */
typedef struct chart_boss {
    w4_boss b;
    WILE_BRAIN(168) brain;
} chart_boss;

WILE_DECLARE(w4);

#endif
