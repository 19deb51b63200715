/* What the writer of random compiled charts shares with the program that tries them. */
#ifndef COMPILED_TRIALS_H
#define COMPILED_TRIALS_H

#include "random_chart.h"

enum { COMPILED_FEATURES = RANDOM_COMPOSED | RANDOM_WORLD };

/* The seed also decides whether the brain is apart from the agent, and whether only code is
 * written.
 */
static inline bool is_brain_apart(uint64_t seed)
{
    return seed % 5 == 4;
}

static inline bool is_code_only(uint64_t seed)
{
    return seed % 4 == 3;
}

/* It has either a chart or code. */
typedef struct compiled_sample {
    uint64_t seed;
    const wile_chart *chart;
    const wile_code *code;
} compiled_sample;

/* Exits if one differs from the plain engine. */
void try_compiled_samples(const compiled_sample *samples, size_t count);

#endif
