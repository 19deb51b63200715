/* W2, event dispatch: one machine that counts what it does. */
#ifndef W2_H
#define W2_H

#include "bench.h"

enum { A, A1, A11, A12, A121, A122, A2, B, B1, B11, B12, B2, C, D, W2_STATES };

typedef struct w2_counts {
    uint32_t entered[W2_STATES], exited[W2_STATES], n;
} w2_counts;

#endif
