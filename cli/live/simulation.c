#include "simulation.h"

#include "session.h"
#include "watch.h"

#include <stdlib.h>
#include <string.h>

enum { POLLS_BETWEEN_LOOKS = 10 };

typedef struct simulation {
    const char *path;
    live_watch watch;
    live_session session;
    int revision; /* counts the loads */
    int polls;
} simulation;

/* A chart with errors leaves the session on the last good one. */
static bool load(simulation *sim)
{
    live_watch_free(&sim->watch);
    sim->revision++;
    if (!live_watch_load(&sim->watch, sim->path, NULL))
        return false;
    wile_chart *chart = sim->watch.chart;
    sim->watch.chart = NULL;
    return !chart || live_session_load(&sim->session, chart);
}

static void poll_files(void *self)
{
    simulation *sim = self;
    sim->polls = (sim->polls + 1) % POLLS_BETWEEN_LOOKS;
    if (!sim->polls && live_watch_is_stale(&sim->watch))
        load(sim);
}

static json_t *answer(void *self, const char *ask, const json_t *request)
{
    simulation *sim = self;
    if (strcmp(ask, "news") == 0)
        return json_pack("{so}", "feed", live_feed_news(&sim->session.feed, sim->path, request));
    return live_refuse("a simulation has no answer to \"%s\"", ask);
}

bool live_simulation_open(live_source *source, const char *path, uint64_t seed)
{
    simulation *sim = calloc(1, sizeof *sim);
    *source = (live_source){"simulation", sim, answer, poll_files};
    if (!sim)
        return false;
    sim->path = path;
    sim->session.seed = seed;
    return load(sim);
}

void live_simulation_close(live_source *source)
{
    simulation *sim = source->self;
    if (!sim)
        return;
    live_session_free(&sim->session);
    live_watch_free(&sim->watch);
    free(sim);
}
