/* W2 by hand: a switch on the leaf, then on the event. States are constants wherever they are
 * passed, so each transition inlines to its own few increments. */
#include "w2.h"

typedef struct switch_machine {
    w2_counts counts;
    int leaf;
} switch_machine;

enum { TOP = W2_STATES };

static const int parents[] = {TOP, A, A1, A1, A12, A12, A, TOP, B, B1, B1, B, TOP, TOP, TOP};

BENCH_INLINE int count_one(uint32_t *counts, int state, int top)
{
    if (state == top)
        return top;
    counts[state]++;
    return parents[state];
}

BENCH_INLINE void count_path(uint32_t *counts, int leaf, int top)
{
    count_one(counts, count_one(counts, count_one(counts, count_one(counts, leaf, top), top), top),
              top);
}

/* Leaves everything below `top`, and enters down to the leaf `target`. */
BENCH_INLINE void go(switch_machine *m, int leaf, int top, int target)
{
    count_path(m->counts.exited, leaf, top);
    count_path(m->counts.entered, target, top);
    m->leaf = target;
}

/* A handler passes what it does not take to its parent's. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are statements */
#define HANDLER(name, cases, otherwise) \
    BENCH_INLINE void name(switch_machine *m, int leaf, int event) \
    { \
        switch (event) { cases default: break; } \
        otherwise; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define ON(event, top, target) case event: go(m, leaf, top, target); return;
#define IF(event, parity, top, target) case event: if (m->counts.n % 2 != (parity)) break; go(m, leaf, top, target); return;
#define INTERNAL case 6: m->counts.n++; return;
#define UP(parent) parent(m, leaf, event)
enum { EVEN, ODD };

HANDLER(a_a, ON(4, A, A121) IF(5, ODD, TOP, B12) INTERNAL, )
HANDLER(a_a1, ON(1, A, A11) ON(2, A, A2) IF(3, ODD, A1, A122), UP(a_a))
HANDLER(a_a11, ON(0, A1, A121) IF(3, EVEN, TOP, B11), UP(a_a1))
HANDLER(a_a12, ON(7, A, A11), UP(a_a1))
HANDLER(a_a121, ON(0, A12, A122) IF(1, ODD, A12, A121), UP(a_a12))
HANDLER(a_a122, ON(0, A1, A11) ON(2, TOP, B11), UP(a_a12))
HANDLER(a_a2, ON(0, A, A121) ON(1, TOP, C) ON(7, A, A2), UP(a_a))
HANDLER(a_b, ON(4, TOP, A122) ON(5, B, B2) INTERNAL, )
HANDLER(a_b1, ON(2, B, B2) IF(3, ODD, B, B11), UP(a_b))
HANDLER(a_b11, ON(0, B1, B12) ON(1, B1, B11), UP(a_b1))
HANDLER(a_b12, ON(0, B1, B11) ON(7, TOP, D), UP(a_b1))
HANDLER(a_b2, ON(0, B, B12) IF(1, EVEN, TOP, A11) ON(3, TOP, C), UP(a_b))
HANDLER(a_c, ON(0, TOP, D) ON(1, TOP, A121) ON(2, TOP, B11) INTERNAL, )
HANDLER(a_d, ON(0, TOP, A11) ON(3, TOP, B12) IF(5, ODD, TOP, C) INTERNAL, )

HANDLER(b_a, IF(4, ODD, TOP, C) IF(5, ODD, TOP, B11) INTERNAL, )
HANDLER(b_a1, IF(1, ODD, A, A11) ON(2, A, A2), UP(b_a))
HANDLER(b_a11, ON(0, A1, A121) ON(3, A1, A121) ON(7, A1, A121), UP(b_a1))
HANDLER(b_a12, ON(7, A1, A11), UP(b_a1))
HANDLER(b_a121, ON(0, A12, A122) ON(1, A12, A122) IF(3, ODD, A12, A121), UP(b_a12))
HANDLER(b_a122, ON(0, A12, A121), UP(b_a12))
HANDLER(b_a2, ON(0, A, A11) ON(1, A, A11) ON(7, A, A2), UP(b_a))
HANDLER(b_b, ON(4, TOP, A11) IF(5, EVEN, TOP, D) INTERNAL, )
HANDLER(b_b1, ON(2, B, B2) IF(3, ODD, B, B11), UP(b_b))
HANDLER(b_b11, ON(0, B1, B12) ON(1, B1, B11), UP(b_b1))
HANDLER(b_b12, ON(0, B1, B11), UP(b_b1))
HANDLER(b_b2, ON(0, B, B11) IF(1, EVEN, B, B11), UP(b_b))
HANDLER(b_c, ON(0, TOP, D) ON(1, TOP, A11) ON(2, TOP, B11) INTERNAL, )
HANDLER(b_d, ON(0, TOP, A11) ON(3, TOP, B11) IF(5, ODD, TOP, C) INTERNAL, )

#define RUN(name, p) \
    static void name(bench_world *world, size_t from, size_t to) \
    { \
        switch_machine *m = world->agents; \
        for (size_t i = from; i < to; i++) { \
            int event = world->events[i]; \
            switch (m->leaf) { \
            case A11: p##_a11(m, A11, event); break; \
            case A121: p##_a121(m, A121, event); break; \
            case A122: p##_a122(m, A122, event); break; \
            case A2: p##_a2(m, A2, event); break; \
            case B11: p##_b11(m, B11, event); break; \
            case B12: p##_b12(m, B12, event); break; \
            case B2: p##_b2(m, B2, event); break; \
            case C: p##_c(m, C, event); break; \
            default: p##_d(m, D, event); break; \
            } \
        } \
    }

RUN(run_a, a)
RUN(run_b, b)
/* clang-format on */

static void start(bench_world *world)
{
    go(world->agents, TOP, TOP, A11);
}

const bench_impl w2a_switch = {"switch", sizeof(switch_machine), start, run_a, NULL};
const bench_impl w2b_switch = {"switch", sizeof(switch_machine), start, run_b, NULL};
