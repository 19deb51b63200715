/* A game that judges its zombies' properties. One of them is broken, on purpose. */
#include <stdio.h>
#include <wile/wile.h>

typedef struct zombie {
    int hp;
    float distance;
    WILE_BRAIN(16) brain;
    unsigned char notes[32];
} zombie;

/* clang-format off */
static WILE_CHART(outline, WILE_EXACT_TIME, WILE_AGENT(zombie, brain),
    WILE_FIELD(zombie, hp), WILE_FIELD(zombie, distance),
    WILE_RANGE("distance", "0, 100"),
    WILE_WHENEVER("hp <= 0", "Dead", WILE_MS(100)),
    WILE_STATE("Idle",
        WILE_GO("Dead", WILE_WHEN("hp <= 0")),
        WILE_GO("Swing", WILE_WHEN("distance < 5"))),
    WILE_STATE("Swing", WILE_NEVER("elapsed > 2s"), WILE_GO("Idle", WILE_AFTER(WILE_SECONDS(1)))),
    WILE_FINAL("Dead"));
/* clang-format on */

static void *find_notes(void *user, const wile_call *call, size_t size)
{
    (void)user;
    zombie *z = call->agent;
    return size <= sizeof z->notes ? z->notes : NULL;
}

static void on_broken(void *user, const wile_breach *breach)
{
    (void)user;
    puts(breach->text);
}

int main(void)
{
    static wile_env env;
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    zombie z = {.hp = 10, .distance = 1};
    if (wile_judge_size(chart) > sizeof z.notes || wile_start(&env, chart, &z) < 0)
        return 1;

    wile_judge judge = {.find_notes = find_notes, .on_broken = on_broken};
    wile_judge_attach(&env, &judge);

    for (int frame = 0; frame < 30; frame++) {
        z.hp--;
        wile_tick(&env, chart, &z, WILE_MS(20));
    }
    wile_chart_destroy(chart);
    return 0;
}
