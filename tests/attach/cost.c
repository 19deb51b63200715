/* Measures what wile::live adds to the ticks of 10,000 agents. Build it optimised.
 *
 * A machine's speed drifts, so the game of each case takes turns, in rounds of a second of play,
 * with the same game without wile_live_frame. A case's figure is the median of its rounds' ratios.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the standard's own switch for clock_gettime */

#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { AGENTS = 10000, MOST_ROUNDS = 201, MOST_SECONDS = 3, FRAMES = 60, WARM_UP = 600 };

/* NULL orders attach nobody. */
static const struct {
    const char *title, *orders;
    bool has_culprits;
} cases[] = {{"nobody attached", NULL, false},
             {"the crowd", "resume\n", false},
             {"one agent followed", "follow\tsentry\t5000\n", false},
             {"1 in 100 misbehaves", "resume\n", true},
             {"break on a state", "break\tstate\tDead\tanyone\n", false},
             {"break on a property",
              "break\tproperty\twhenever hp <= 0 reach Dead within 100ms\tanyone\n", false}};

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

/* Returns the mean time of a frame. The reading stands for the other program, and is not timed. */
static double play(rig *r, int frames, bool has_live)
{
    double start = microseconds();
    for (int frame = 0; frame < frames; frame++) {
        wile_live_frame(has_live ? r->live : NULL, WILE_SECONDS(1) / 60);
        wile_tick_all(&r->env, r->chart, r->sentries, AGENTS, sizeof(sentry), WILE_SECONDS(1) / 60);
    }
    double time = (microseconds() - start) / frames;
    rig_read(r);
    return time;
}

static rig *make_game(const char *orders, bool has_culprits)
{
    rig *r = rig_create(AGENTS);
    if (orders) {
        rig_attach(r);
        rig_order(r, orders);
    }
    for (int i = 0; i < AGENTS; i++) {
        r->sentries[i].speed = 0.5F + (float)(i * 7919 % 1000) / 1000;
        r->sentries[i].jittery = has_culprits && i % 200 == 0;
        r->sentries[i].immortal = has_culprits && i % 200 == 100;
        r->sentries[i].hp = !r->sentries[i].immortal;
    }
    for (int frame = 0; frame < WARM_UP; frame += FRAMES)
        play(r, FRAMES, true);
    return r;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

int main(void)
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rig *bare = make_game(NULL, cases[i].has_culprits);
        rig *game = make_game(cases[i].orders, cases[i].has_culprits);
        double ticks[MOST_ROUNDS];
        double ratios[MOST_ROUNDS];
        double end = microseconds() + 1e6 * MOST_SECONDS;
        size_t rounds = 0;
        do {
            ticks[rounds] = play(bare, FRAMES, false);
            ratios[rounds] = play(game, FRAMES, true) / ticks[rounds];
        } while (++rounds < MOST_ROUNDS && microseconds() < end);
        printf("%-20s %+7.1f%% on ticks of %.0f us\n", cases[i].title,
               100 * (median(ratios, rounds) - 1), median(ticks, rounds));
        rig_destroy(bare);
        rig_destroy(game);
    }
    return 0;
}
