/* crowd [COUNT]: plays the same ten seconds of a horde on 1, 2, 3 and 8 threads, and compares. */
#include "jobs.h"
#include "zombie.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 300 };

typedef struct game {
    const wile_chart *chart;
    zombie *zombies;
    size_t count;
    town world;
    int threads;
    wile_env envs[MAX_JOBS]; /* one for each thread */
} game;

static void tick_share(void *user, int thread)
{
    game *g = user;
    size_t first = g->count * (size_t)thread / (size_t)g->threads;
    size_t end = g->count * (size_t)(thread + 1) / (size_t)g->threads;
    wile_tick_all(&g->envs[thread], g->chart, g->zombies + first, end - first, sizeof(zombie),
                  wile_time_from_seconds(1.0 / 30));
}

static void spawn(game *g)
{
    for (int i = 0; i < MAX_JOBS; i++)
        g->envs[i] = (wile_env){.world = &g->world};
    for (size_t i = 0; i < g->count; i++) {
        uint32_t rng = (uint32_t)i * 2654435761U;
        g->zombies[i] = (zombie){.x = (float)(rng >> 24) / 2 - 64,
                                 .y = (float)(rng >> 16 & 255) / 2 - 64,
                                 .distance = 100,
                                 .hunger = (float)(rng >> 8 & 3),
                                 .rng = rng};
        wile_start(&g->envs[0], g->chart, &g->zombies[i]);
    }
}

static double now(void)
{
    struct timespec time = {0};
    (void)timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Returns a checksum of every zombie, brain and all. */
static uint64_t play(game *g, int threads)
{
    g->threads = threads;
    spawn(g);
    double start = now();
    for (int frame = 0; frame < FRAMES; frame++) {
        g->world = (town){20 * cosf((float)frame / 90), 20 * sinf((float)frame / 90)};
        run_jobs(threads, tick_share, g);
    }
    double milliseconds = (now() - start) * 1000 / FRAMES;
    uint64_t checksum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < g->count * sizeof(zombie); i++)
        checksum = (checksum ^ ((const unsigned char *)g->zombies)[i]) * 0x100000001b3U;
    printf("%7d  %10.3f  %016" PRIx64 "\n", threads, milliseconds, checksum);
    return checksum;
}

static void print_census(const game *g)
{
    static const char *const names[] = {"Shamble", "Hunt", "Feed", "Sleep"};
    for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
        int state = wile_find_state(g->chart, names[n], NULL);
        size_t count = 0;
        for (size_t i = 0; i < g->count; i++)
            count += wile_is_active(&g->envs[0], g->chart, &g->zombies[i], state);
        printf("%7zu in %s\n", count, names[n]);
    }
}

static bool play_and_compare(game *g)
{
    static const int threads[] = {1, 2, 3, 8};
    printf("%zu zombies, %d frames\nthreads  ms a frame  checksum\n", g->count, FRAMES);
    uint64_t expected = 0;
    bool sound = true;
    for (size_t run = 0; run < sizeof threads / sizeof *threads; run++) {
        uint64_t checksum = play(g, threads[run]);
        expected = run ? expected : checksum;
        sound &= checksum == expected;
        for (int i = 0; i < threads[run]; i++) {
            sound &= g->envs[i].error.status == WILE_OK;
            (void)fputs(g->envs[i].error.text, stderr);
        }
    }
    print_census(g);
    puts(sound ? "the same on any number of threads" : "the runs failed, or differ");
    return sound;
}

int main(int argc, char **argv)
{
    static game g;
    char *end = "";
    g.count = argc > 1 ? strtoul(argv[1], &end, 10) : 100000;
    if (argc > 2 || *end || g.count < 1 || g.count > 100000000) {
        (void)fputs("usage: crowd [COUNT], with from 1 to 100000000 zombies\n", stderr);
        return 2;
    }
    wile_report report;
    wile_chart *chart = wile_chart_create(horde, NULL, &report);
    g.chart = chart;
    g.zombies = calloc(g.count, sizeof(zombie));
    if (!chart || !g.zombies)
        (void)fprintf(stderr, "%s\n", chart ? "out of memory" : report.text);
    bool sound = chart && g.zombies && play_and_compare(&g);
    free(g.zombies);
    wile_chart_destroy(chart);
    return sound ? 0 : 1;
}
