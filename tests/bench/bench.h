/* What each implementation of a workload offers the harness. */
#ifndef BENCH_H
#define BENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `count` agents, or one machine and a stream of `count` events. */
typedef struct bench_world {
    void *agents;
    size_t count;
    const void *chart;
    const unsigned char *events;
    uint64_t checksum; /* that it must end on; `start` changes it if the agents behave otherwise */
} bench_world;

typedef struct bench_impl {
    const char *name;
    size_t stride; /* each agent starts with the workload's own data */
    void (*start)(bench_world *world);
    void (*run)(bench_world *world, size_t from, size_t to); /* frames, or events */
    void (*stop)(bench_world *world);                        /* may be NULL */
} bench_impl;

static inline uint32_t xorshift(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

enum { BENCH_FRAME_NS = 16666667 };

#define BENCH_INLINE static inline __attribute__((always_inline))

extern const bench_impl w1_switch, w1_switch_grouped, w1_msm, w1_wile_single, w1_wile_batch;
extern const bench_impl w2a_switch, w2a_wile, w2b_switch, w2b_msm, w2b_wile;
extern const bench_impl w3_switch, w3_wile_single, w3_wile_batch;
extern const bench_impl w4_switch, w4_wile_single, w4_wile_batch, *const w4_features[];
extern const bench_impl w1_compiled_single, w1_compiled_batch, w2a_compiled, w3_compiled_single,
    w3_compiled_batch, w4_compiled_single, w4_compiled_batch;

#ifdef __cplusplus
}
#endif

#endif
