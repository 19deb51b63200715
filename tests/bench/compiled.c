/* The workloads' charts, compiled. Single agents use the direct calls. */
#include "w1_ai.h"
#include "w2a_ai.h"
#include "w3_ai.h"
#include "w4_ai.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type */
#define CROWD(w, type)                                                                             \
    static void start_##w(bench_world *world)                                                      \
    {                                                                                              \
        drive_start_with(world, &w##_ai_compiled, world->count);                                   \
    }                                                                                              \
    static void tick_##w(bench_world *world, size_t from, size_t to)                               \
    {                                                                                              \
        for (size_t frame = from; frame < to; frame++)                                             \
            for (type *agent = world->agents, *end = agent + world->count; agent < end; agent++)   \
                w##_ai_tick(&drive_env, agent, BENCH_FRAME_NS);                                    \
    }                                                                                              \
    const bench_impl w##_compiled_single = {"compiled-single", sizeof(type), start_##w, tick_##w,  \
                                            drive_stop};                                           \
    const bench_impl w##_compiled_batch = {"compiled-batch", sizeof(type), start_##w, drive_batch, \
                                           drive_stop}
/* NOLINTEND(bugprone-macro-parentheses) */

CROWD(w1, chart_enemy);
CROWD(w3, chart_soldier);
CROWD(w4, chart_boss);

static void start_w2a(bench_world *world)
{
    drive_start_with(world, &w2a_ai_compiled, 1);
}

static void send_w2a(bench_world *world, size_t from, size_t to)
{
    chart_machine *machine = world->agents;
    const unsigned char *events = world->events;
    for (size_t i = from; i < to; i++)
        w2a_ai_send(&drive_env, machine, events[i], NULL, 0);
}

const bench_impl w2a_compiled = {"compiled-single", sizeof(chart_machine), start_w2a, send_w2a,
                                 drive_stop};
