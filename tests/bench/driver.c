#include "driver.h"

#include <stdio.h>
#include <stdlib.h>

wile_env drive_env;

static void check(wile_status status)
{
    if (status < 0) {
        fprintf(stderr, "%s\n", drive_env.error.text);
        exit(1);
    }
}

void drive_start(bench_world *world, const wile_row *outline, size_t count)
{
    const wile_chart *chart = wile_chart_create(outline, NULL, &drive_env.error);
    check(drive_env.error.status);
    drive_start_with(world, chart, count);
}

void drive_start_with(bench_world *world, const wile_chart *chart, size_t count)
{
    world->chart = chart;
    size_t stride = wile_view_chart(world->chart)->agent_size;
    for (size_t i = 0; i < count; i++)
        check(wile_start_with(&drive_env, world->chart, (char *)world->agents + i * stride,
                              &(wile_start_options){.seed = i}));
}

void drive_stop(bench_world *world)
{
    check(drive_env.error.status);
    wile_chart_destroy((wile_chart *)world->chart);
}

void drive_singly(bench_world *world, size_t from, size_t to)
{
    const wile_chart *chart = world->chart;
    size_t stride = wile_view_chart(chart)->agent_size;
    for (size_t frame = from; frame < to; frame++)
        for (char *agent = world->agents, *end = agent + world->count * stride; agent < end;
             agent += stride)
            wile_tick(&drive_env, chart, agent, BENCH_FRAME_NS);
}

void drive_batch_in(wile_env *own, bench_world *world, size_t from, size_t to)
{
    size_t stride = wile_view_chart(world->chart)->agent_size;
    for (size_t frame = from; frame < to; frame++)
        wile_tick_all(own, world->chart, world->agents, world->count, stride, BENCH_FRAME_NS);
}

void drive_batch(bench_world *world, size_t from, size_t to)
{
    drive_batch_in(&drive_env, world, from, to);
}

void drive_events(bench_world *world, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++)
        wile_send(&drive_env, world->chart, world->agents, world->events[i], NULL, 0);
}
