/* A duel. The player strikes whenever the knight is near, parries now and then, and backs away. */
#include "knight.h"

#include <stdio.h>

enum { FRAMES_A_SECOND = 50, LONGEST_DUEL = 120 * FRAMES_A_SECOND };

static wile_status play_the_player(wile_env *env, const wile_chart *chart, knight *boss, int frame)
{
    if (frame % (7 * FRAMES_A_SECOND) == 0)
        boss->distance += 8;
    if (boss->hitbox && boss->playing == SLASH2 && frame % 3 == 0)
        return wile_send(env, chart, boss, EV_PARRIED, NULL, 0);
    if (boss->distance < 3 && frame % 40 == 0)
        return wile_send(env, chart, boss, EV_HIT, &(hit){.damage = 45, .poise = 22}, sizeof(hit));
    return WILE_OK;
}

/* The leaf of the last region, which is the move. */
static int current_move(const wile_env *env, const wile_chart *chart, const knight *boss)
{
    int leaves[3];
    return leaves[wile_active_leaves(env, chart, boss, leaves, 3) - 1];
}

static int duel(const wile_chart *chart)
{
    const wile_time dt = WILE_SECONDS(1.0 / FRAMES_A_SECOND);
    wile_env env = {0};
    knight boss = {.hp = 1000, .poise = 100, .distance = 10};
    wile_status status = wile_start_with(&env, chart, &boss, &(wile_start_options){.seed = 7});
    int shown = -1;
    for (int frame = 1; frame <= LONGEST_DUEL && status >= 0 && !wile_is_done(&env, chart, &boss);
         frame++) {
        status = play_the_player(&env, chart, &boss, frame);
        if (status >= 0)
            status = animate(&env, chart, &boss, dt);
        if (status >= 0)
            status = wile_tick(&env, chart, &boss, dt);

        int move = current_move(&env, chart, &boss);
        if (move != shown)
            printf("%5.2f s  hp %4.0f  poise %3.0f  at %4.1f m  %s%s%s\n",
                   (double)frame / FRAMES_A_SECOND, boss.hp, boss.poise, boss.distance,
                   wile_view_state(chart, move)->label, boss.saying ? ": " : "",
                   boss.saying ? boss.saying : "");
        shown = move;
        boss.saying = NULL;
    }

    if (status < 0)
        fprintf(stderr, "%s\n", env.error.text);
    return status < 0;
}

#ifdef SHIPPING
#include "knight_ai.h"

int main(void)
{
    return duel(&knight_ai_compiled);
}
#else
int main(void)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(knight_chart, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return 1;
    }
    int status = duel(chart);
    wile_chart_destroy(chart);
    return status;
}
#endif
