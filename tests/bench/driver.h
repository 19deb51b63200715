/* Drives any workload's chart through the public API. */
#ifndef DRIVER_H
#define DRIVER_H

#include "bench.h"

#include <wile/wile.h>

extern wile_env drive_env;

/* Creates the chart and starts `count` agents, or exits. */
void drive_start(bench_world *world, const wile_row *outline, size_t count);
void drive_start_with(bench_world *world, const wile_chart *chart, size_t count);
void drive_stop(bench_world *world);

void drive_singly(bench_world *world, size_t from, size_t to);
void drive_batch(bench_world *world, size_t from, size_t to);
void drive_batch_in(wile_env *own, bench_world *world, size_t from, size_t to);
void drive_events(bench_world *world, size_t from, size_t to);

#endif
