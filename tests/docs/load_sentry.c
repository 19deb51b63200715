/* The program in docs/bindings.md: loads a chart file, and plays three seconds of it. */
#include <stdio.h>
#include <wile/scxml.h>
#include <wile/wile.h>

enum { EV_HIT };

typedef struct hit {
    float damage;
} hit;

typedef struct sentry {
    int32_t hp;
    double walked;
    WILE_BRAIN(64) brain;
} sentry;

static void walk(const wile_call *call)
{
    ((sentry *)call->agent)->walked += call->argument * wile_time_to_seconds(call->dt);
}

static bool hears_noise(const wile_call *call)
{
    return ((const sentry *)call->agent)->walked > 100;
}

static WILE_CHART(bindings,
    WILE_AGENT(sentry, brain), WILE_FIELD(sentry, hp),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage),
    WILE_BIND_ACTION(walk), WILE_BIND_GUARD(hears_noise));

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "sentry.scxml";
    wile_report report;
    wile_chart *chart = wile_scxml_load(path, bindings, NULL, &report);
    if (!chart) {
        fprintf(stderr, "%s\n", report.text);
        return 1;
    }
    wile_env env = {0};
    sentry s = {.hp = 100};
    wile_start(&env, chart, &s);
    for (int second = 0; second < 3; second++)
        wile_tick(&env, chart, &s, WILE_SECONDS(1));
    wile_chart_destroy(chart);
    return s.walked == 6 ? 0 : 1;
}
