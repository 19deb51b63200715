/* W2 as charts. Each state has its own functions, as in a game, so their calls are not predictable.
 */
#include "w2_chart.h"

static w2_counts *counts_of(const wile_call *call)
{
    return call->agent;
}

/* clang-format off */
#define CALLBACKS(state) \
    static void enter_##state(const wile_call *call) { counts_of(call)->entered[state]++; } \
    static void exit_##state(const wile_call *call) { counts_of(call)->exited[state]++; }

CALLBACKS(A) CALLBACKS(A1) CALLBACKS(A11) CALLBACKS(A12) CALLBACKS(A121) CALLBACKS(A122) CALLBACKS(A2)
CALLBACKS(B) CALLBACKS(B1) CALLBACKS(B11) CALLBACKS(B12) CALLBACKS(B2) CALLBACKS(C) CALLBACKS(D)

static void count(const wile_call *call) { counts_of(call)->n++; }
static bool odd(const wile_call *call) { return counts_of(call)->n % 2 == 1; }
static bool even(const wile_call *call) { return counts_of(call)->n % 2 == 0; }
/* clang-format on */

#define STATE(state, ...)                                                                          \
    WILE_STATE(#state, WILE_ENTER(enter_##state), WILE_EXIT(exit_##state), __VA_ARGS__)
#define ON(event, target) WILE_GO(#target, WILE_ON(event))
#define IF(event, guard, target) WILE_GO(#target, WILE_ON(event), WILE_IF(guard))
#define INTERNAL WILE_STAY(WILE_ON(6), WILE_DO(count))

static WILE_CHART(declarations,
    WILE_AGENT(chart_machine, brain),
    WILE_EVENT(0, "e0"), WILE_EVENT(1, "e1"), WILE_EVENT(2, "e2"), WILE_EVENT(3, "e3"),
    WILE_EVENT(4, "e4"), WILE_EVENT(5, "e5"), WILE_EVENT(6, "e6"), WILE_EVENT(7, "e7"));

WILE_CHART(w2a,
    WILE_USE(declarations),
    STATE(A, WILE_GO("A12", WILE_ON(4), WILE_LOCAL), IF(5, odd, B12), INTERNAL,
        STATE(A1, ON(1, A1), ON(2, A2), WILE_GO("A122", WILE_ON(3), WILE_IF(odd), WILE_LOCAL),
            STATE(A11, ON(0, A12), IF(3, even, B11)),
            STATE(A12, ON(7, A1),
                STATE(A121, ON(0, A122), IF(1, odd, A121)),
                STATE(A122, ON(0, A11), ON(2, B1)))),
        STATE(A2, ON(0, A121), ON(1, C), ON(7, A2))),
    STATE(B, ON(4, A122), WILE_GO("B2", WILE_ON(5), WILE_LOCAL), INTERNAL,
        STATE(B1, ON(2, B2), IF(3, odd, B1),
            STATE(B11, ON(0, B12), ON(1, B11)),
            STATE(B12, ON(0, B11), ON(7, D))),
        STATE(B2, ON(0, B12), IF(1, even, A1), ON(3, C))),
    STATE(C, ON(0, D), ON(1, A121), ON(2, B), INTERNAL),
    STATE(D, ON(0, A), ON(3, B12), IF(5, odd, C), INTERNAL));

WILE_CHART(w2b,
    WILE_USE(declarations),
    STATE(A, IF(4, odd, C), IF(5, odd, B), INTERNAL,
        STATE(A1, IF(1, odd, A1), ON(2, A2),
            STATE(A11, ON(0, A12), ON(3, A12), ON(7, A12)),
            STATE(A12, ON(7, A11),
                STATE(A121, ON(0, A122), ON(1, A122), IF(3, odd, A121)),
                STATE(A122, ON(0, A121)))),
        STATE(A2, ON(0, A1), ON(1, A1), ON(7, A2))),
    STATE(B, ON(4, A), IF(5, even, D), INTERNAL,
        STATE(B1, ON(2, B2), IF(3, odd, B1),
            STATE(B11, ON(0, B12), ON(1, B11)),
            STATE(B12, ON(0, B11))),
        STATE(B2, ON(0, B1), IF(1, even, B1))),
    STATE(C, ON(0, D), ON(1, A), ON(2, B), INTERNAL),
    STATE(D, ON(0, A), ON(3, B), IF(5, odd, C), INTERNAL));

static void start_a(bench_world *world)
{
    drive_start(world, w2a, 1);
}

static void start_b(bench_world *world)
{
    drive_start(world, w2b, 1);
}

const bench_impl w2a_wile = {"wile-single", sizeof(chart_machine), start_a, drive_events,
                             drive_stop};
const bench_impl w2b_wile = {"wile-single", sizeof(chart_machine), start_b, drive_events,
                             drive_stop};
