/* The public calls of wile::live. */
#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "engine/brain.h"
#include "live/live_state.h"

static const char *live_options_problem(const wile_live_options *options)
{
    if (!options->allocator.allocate != !options->allocator.release)
        return "set both of the allocator's functions, or neither";
    if (options->port < 0 || options->port > UINT16_MAX)
        return "the port must be from 1 to 65535, or 0 for the default";
    return NULL;
}

wile_live *wile_live_create(wile_env *env, const wile_live_options *options)
{
    static const wile_live_options defaults = {0};
    options = options ? options : &defaults;
    if (!env)
        return NULL;
    const char *problem = live_options_problem(options);
    if (problem) {
        wile__fail(&env->error, WILE_ERROR_MISUSE, "error: wile_live_create: %s", problem);
        return NULL;
    }
    wile_live *live = wile__allocate(&options->allocator, sizeof *live + WILE_LIVE_LARGEST_MESSAGE);
    if (!live) {
        wile__fail(&env->error, WILE_ERROR_MEMORY, "error: wile_live_create: out of memory");
        return NULL;
    }
    int port = options->port ? options->port : WILE_LIVE_PORT;
    memset(live, 0, sizeof *live);
    live->env = env;
    live->allocator = options->allocator;
    live->outbox = (unsigned char *)(live + 1);
    live->link = WILE_NO_SOCKET;
    live->listener = wile__loopback_listen(port);
    wile__breaches_init(live);
    wile__hearing_init(live);
    if (live->listener != WILE_NO_SOCKET)
        return live;
    wile_live_destroy(live);
    wile__fail(&env->error, WILE_ERROR_IO,
               "error: wile_live_create: cannot listen on 127.0.0.1:%d; if another game has that "
               "port, choose a different one",
               port);
    return NULL;
}

void wile_live_destroy(wile_live *live)
{
    if (!live)
        return;
    wile__live_hang_up(live);
    wile__loopback_close(&live->listener);
    wile_allocator allocator = live->allocator;
    for (int i = 0; i < live->crowd_end; i++)
        if (live->crowds[i].tallies)
            wile__release(&allocator, live->crowds[i].tallies);
    wile__release(&allocator, live);
}

wile__live_crowd *wile__live_find(wile_live *live, const char *name)
{
    for (int i = 0; i < live->crowd_end; i++)
        if (strcmp(live->crowds[i].name, name) == 0)
            return &live->crowds[i];
    return NULL;
}

static wile__live_crowd *add_crowd(wile_live *live, const char *name)
{
    wile__live_crowd *crowd = wile__live_find(live, "");
    if (!crowd && live->crowd_end < WILE_LIVE_CROWDS)
        crowd = &live->crowds[live->crowd_end++];
    if (crowd)
        memcpy(crowd->name, name, strlen(name) + 1);
    return crowd;
}

static const char *naming_problem(const wile_live *live, const char *name, const wile_chart *chart,
                                  const void *agents, size_t count, size_t stride)
{
    if (!name || !*name || strlen(name) >= sizeof live->crowds->name || strpbrk(name, "\t\n"))
        return "a name has 1 to 47 bytes, and no tab or newline";
    if (count && (!chart || !agents))
        return "the chart or the agents are NULL";
    if (count > 1 && (!stride || stride < chart->info.agent_size))
        return "the stride is less than the size of an agent; the count comes first";
    if (count && chart->brain_offset < 0 && !live->env->find_brain)
        return "the agents have no brain; use WILE_AGENT or find_brain";
    return NULL;
}

wile_status wile_live_name(wile_live *live, const char *name, const wile_chart *chart, void *agents,
                           size_t count, size_t stride)
{
    if (!live)
        return WILE_OK;
    wile_report *error = &live->env->error;
    const char *problem = naming_problem(live, name, chart, agents, count, stride);
    if (problem)
        return wile__fail(error, WILE_ERROR_MISUSE, "error: wile_live_name: %s", problem);
    wile__live_crowd *crowd = wile__live_find(live, name);
    if (!crowd && !count)
        return WILE_OK;
    crowd = crowd ? crowd : add_crowd(live, name);
    if (!crowd)
        return wile__fail(error, WILE_ERROR_MISUSE,
                          "error: wile_live_name: %d names are in use; free one with a count of 0",
                          WILE_LIVE_CROWDS);
    crowd->agents = agents;
    crowd->stride = stride;
    live->population -= crowd->count;
    bool fits = wile__census_fit(live, crowd, chart, count);
    live->population += crowd->count;
    if (live->session.attached)
        wile__followers_renew(live);
    if (!crowd->count)
        crowd->name[0] = '\0';
    return fits ? WILE_OK
                : wile__fail(error, WILE_ERROR_MEMORY, "error: wile_live_name: out of memory");
}

/* A call on a socket costs as much as ticking hundreds of agents, so most frames make none. */
static wile_time exchange_period(const wile_live *live)
{
    if (live->link == WILE_NO_SOCKET)
        return WILE_MS(500);
    return live->session.follower_count ? WILE_MS(100) : WILE_MS(250);
}

bool wile_live_frame(wile_live *live, wile_time dt)
{
    if (!live)
        return true;
    wile__live_session *session = &live->session;
    if (session->attached)
        wile__census_take(live, false);
    if (dt <= 0 || session->paused || live->time - live->exchanged_at >= exchange_period(live)) {
        live->exchanged_at = live->time;
        wile__live_exchange(live);
    }
    if (session->paused && !session->stepping)
        return false;
    session->news |= session->stepping;
    session->stepping = false;
    session->hit.crowd = NULL;
    live->frame++;
    /* The limit keeps a wild dt from overflowing the clock. */
    live->time += dt <= 0 ? 0 : dt < WILE_SECONDS(60) ? dt : WILE_SECONDS(60);
    return true;
}
