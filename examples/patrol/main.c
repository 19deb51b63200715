/* The NPC walks a square. The player waits near its second side, then runs away. */
#include "npc.h"

#include <stdio.h>

int main(void)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(patrol, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return 1;
    }

    static const point square[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    level world = {.player = {12, 6}, .waypoints = square, .waypoint_count = 4};
    wile_env env = {.world = &world};
    npc guard = {.position = {0, 0}};
    wile_status status = wile_start(&env, chart, &guard);

    for (int frame = 1; frame <= 12 * 50 && status >= 0; frame++) {
        if (frame > 5 * 50)
            world.player.x += 0.1F;
        status = wile_tick(&env, chart, &guard, WILE_MS(20));
        if (frame % 50 == 0)
            printf("%2d s  %-6s  at (%4.1f, %4.1f)\n", frame / 50,
                   wile_active_name(&env, chart, &guard), guard.position.x, guard.position.y);
    }

    if (status < 0)
        fprintf(stderr, "%s\n", env.error.text);
    wile_chart_destroy(chart);
    return status < 0;
}
