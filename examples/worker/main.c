/* A worker and an elite each gather, are attacked while they mine, and then build. */
#include "worker.h"

#include <stdio.h>

enum { FRAMES_A_SECOND = 50 };

static wile_status live_a_day(wile_env *env, const wile_chart *chart)
{
    village home = {.places = {[MINE] = 6, [DEPOT] = 0, [SITE] = -4, [SHELTER] = 12}};
    worker peon = {.x = 0};
    env->world = &home;
    give_order(&peon, GATHER);
    give_order(&peon, BUILD);
    wile_status status = wile_start(env, chart, &peon);
    const char *shown = "";
    for (int frame = 1; frame <= 30 * FRAMES_A_SECOND && status >= 0; frame++) {
        status = wile_tick(env, chart, &peon, WILE_SECONDS(1.0 / FRAMES_A_SECOND));
        if (frame == 4 * FRAMES_A_SECOND && status >= 0)
            status = wile_send(env, chart, &peon, EV_ATTACKED, NULL, 0);
        const char *state = wile_active_name(env, chart, &peon);
        if (state != shown)
            printf("%5.2f s  at %4.1f  gold %2d  %s\n", (double)frame / FRAMES_A_SECOND, peon.x,
                   home.gold, state);
        shown = state;
    }
    env->world = NULL;
    return status;
}

static bool show(const char *title, const wile_row *outline)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(outline, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return false;
    }
    wile_env env = {0};
    printf("%s\n", title);
    bool fine = live_a_day(&env, chart) >= 0;
    if (!fine)
        fprintf(stderr, "%s\n", env.error.text);
    wile_chart_destroy(chart);
    return fine;
}

int main(void)
{
    return !(show("The worker:", worker_chart) && show("\nThe elite:", elite_chart));
}
