/* Measures what wile_live_frame adds to the ticks of 10,000 agents. Build it optimised. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the standard's own switch for clock_gettime */

#include "rig.h"

#include <stdio.h>
#include <time.h>

enum { AGENTS = 10000, ROUNDS = 15, FRAMES = 600 };

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

/* Prints the mean of each frame in the best round. */
static void measure(rig *r, const char *title)
{
    double best_live = 1e30;
    double best_ticks = 1e30;
    for (int round = 0; round < ROUNDS; round++) {
        double live = 0;
        double ticks = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            double start = microseconds();
            wile_live_frame(r->live, WILE_SECONDS(1) / 60);
            double middle = microseconds();
            wile_tick_all(&r->env, r->chart, r->sentries, AGENTS, sizeof(sentry),
                          WILE_SECONDS(1) / 60);
            ticks += microseconds() - middle;
            live += middle - start;
            rig_read(r);
        }
        best_live = live < best_live ? live : best_live;
        best_ticks = ticks < best_ticks ? ticks : best_ticks;
    }
    printf("%-16s ticks %6.1f us   wile_live_frame %5.2f us, %4.1f%%\n", title, best_ticks / FRAMES,
           best_live / FRAMES, 100 * best_live / best_ticks);
}

int main(void)
{
    rig *r = rig_create(AGENTS);
    for (int i = 0; i < AGENTS; i++)
        r->sentries[i].speed = 0.5F + (float)(i * 7919 % 1000) / 1000;
    measure(r, "nobody attached");
    rig_attach(r);
    measure(r, "crowd figures");
    rig_order(r, "follow\tsentry\t5000\n");
    measure(r, "one followed");
    rig_destroy(r);
    return 0;
}
