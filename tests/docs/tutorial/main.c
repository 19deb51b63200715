#include "guard.h"

#include <stdio.h>

static void print_error(const wile_env *env, const void *agent)
{
    (void)agent;
    fprintf(stderr, "%s\n", env->error.text);
}

int main(void)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(watchman, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return 1;
    }
    wile_env env = {.on_error = print_error};
    guard g = {.distance = 8, .hp = 10};
    wile_start(&env, chart, &g);

    for (int frame = 0; frame < 90; frame++) {
        if (frame == 30) {
            noise step = {.loudness = 5};
            wile_send(&env, chart, &g, EV_NOISE, &step, sizeof step);
        }
        wile_tick(&env, chart, &g, wile_time_from_seconds(1.0 / 60));
        if (frame % 30 == 29)
            printf("%s, %.0f m away\n", wile_active_name(&env, chart, &g), g.distance);
    }
    wile_chart_destroy(chart);
    return 0;
}
