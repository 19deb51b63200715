/* The snippets of docs/replay.md. Leaves night.wilerec and last.wilerec in the current folder. */
#include <stdio.h>
#include <wile/wile.h>

typedef struct enemy {
    WILE_BRAIN(16) brain;
} enemy;

static WILE_CHART(boss_outline,
    WILE_AGENT(enemy, brain),
    WILE_STATE("Roar", WILE_GO("Rest", WILE_AFTER(WILE_SECONDS(1)))),
    WILE_STATE("Rest", WILE_GO("Roar", WILE_AFTER(WILE_SECONDS(2)))));

static void play(wile_env *env, const wile_chart *chart, enemy *boss)
{
    wile_start(env, chart, boss);
    for (int frame = 0; frame < 600; frame++)
        wile_tick(env, chart, boss, wile_time_from_seconds(1.0 / 60));
}

static bool record_everything(wile_env *env, const wile_chart *chart, enemy *boss)
{
    FILE *file = fopen("night.wilerec", "wb");
    if (!file)
        return false;
    wile_recorder_options options = {.write = wile_write_stdio, .user = file};
    wile_recorder *recorder = wile_recorder_create(env, &options);
    wile_recorder_attach(recorder, chart, boss, "boss");
    play(env, chart, boss);
    wile_status status = wile_recorder_destroy(recorder); /* says whether every write worked */
    return fclose(file) == 0 && recorder && status == WILE_OK;
}

static bool record_the_latest(wile_env *env, const wile_chart *chart, enemy *boss)
{
    FILE *file = fopen("last.wilerec", "wb");
    if (!file)
        return false;
    wile_recorder *recorder = wile_recorder_create(env, NULL); /* a ring of 1 MiB */
    wile_recorder_attach(recorder, chart, boss, "boss");
    play(env, chart, boss);
    wile_status status = wile_recorder_dump(recorder, wile_write_stdio, file);
    wile_recorder_destroy(recorder);
    return fclose(file) == 0 && status == WILE_OK;
}

int main(void)
{
    wile_env env = {0};
    enemy boss = {0};
    wile_chart *chart = wile_chart_create(boss_outline, NULL, NULL);
    bool recorded = record_everything(&env, chart, &boss) && record_the_latest(&env, chart, &boss);
    wile_chart_destroy(chart);
    return !recorded;
}
