/* The source of `wile live CHART`: one simulated agent, whose chart follows its files. */
#ifndef WILE_LIVE_SIMULATION_H
#define WILE_LIVE_SIMULATION_H

#include "watch.h"

/* `path` must outlive the source. Returns false if memory ran out. Close it in any case. */
bool live_simulation_open(live_source *source, const char *path, live_loader *loader,
                          uint64_t seed);
void live_simulation_close(live_source *source);

#endif
