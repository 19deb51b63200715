/* The workloads, and the checksum on which every implementation of each must end. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include "bench.h"

enum { MAX_IMPLS = 16 };

typedef struct bench_workload {
    const char *name;
    size_t count;           /* agents, or events */
    size_t untimed, length; /* frames, or events */
    size_t rounds, passes;  /* a pass starts afresh, and its timed part is cut into rounds */
    size_t data_size;       /* the bytes of each agent that the checksum covers */
    void (*spawn)(void *agent, uint32_t *seed); /* NULL for a stream of events */
    uint64_t checksum;
    const bench_impl *const *impls; /* up to a NULL; times are compared with the first */
} bench_workload;

/* Ends in one with no name. */
extern const bench_workload bench_workloads[];

#endif
