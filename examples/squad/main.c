/* The player creeps up on four guards, is seen, fights for a while, and hides. */
#include "level.h"

#include <stdio.h>

enum { FRAMES_A_SECOND = 50 };

static void play_the_player(level *world, double seconds)
{
    if (world->player < -6)
        world->player += 8.0F / FRAMES_A_SECOND;
    world->player_hidden = seconds >= 14;
}

static void show(const wile_env *env, const wile_chart *chart, level *world, int second)
{
    printf("%2d s ", second);
    for (int entity = 0; entity < GUARD_COUNT; entity++)
        printf(" %-11s", wile_active_name(env, chart, &world->guards[entity]));
    for (int entity = 0; entity < GUARD_COUNT; entity++) {
        if (world->saying[entity])
            printf(" \"%s\"", world->saying[entity]);
        world->saying[entity] = NULL;
    }
    printf("\n");
}

int main(void)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(guard_chart, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return 1;
    }

    static char posts[1024];
    level world;
    build_level(&world);
    wile_env env = {.world = &world};
    wile_status status = wile_lend_memory(&env, posts, sizeof posts, 0);
    for (int entity = 0; entity < GUARD_COUNT && status >= 0; entity++)
        status = wile_start_with(&env, chart, &world.guards[entity],
                                 &(wile_start_options){.seed = (uint64_t)entity});

    for (int frame = 1; frame <= 38 * FRAMES_A_SECOND && status >= 0; frame++) {
        play_the_player(&world, (double)frame / FRAMES_A_SECOND);
        status = wile_tick_all(&env, chart, world.guards, GUARD_COUNT, sizeof(guard),
                               WILE_SECONDS(1.0 / FRAMES_A_SECOND));
        if (frame % FRAMES_A_SECOND == 0)
            show(&env, chart, &world, frame / FRAMES_A_SECOND);
    }

    if (status < 0)
        fprintf(stderr, "%s\n", env.error.text);
    wile_chart_destroy(chart);
    return status < 0;
}
