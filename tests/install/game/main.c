/* A game that links only the core. Like the rest of this folder, it is valid C and C++. */
#include "guard.h"

#include <stdio.h>

static wile_env env;
static guard one;

int main(void)
{
    wile_chart *chart = wile_chart_create(guard_chart, NULL, NULL);
    if (!chart)
        return 1;
    wile_start(&env, chart, &one);
    wile_send(&env, chart, &one, EV_NOISE, NULL, 0);
    wile_tick_all(&env, chart, &one, 1, sizeof one, WILE_MS(16));
    printf("%s: %s, %d shout\n", wile_version(), wile_active_name(&env, chart, &one), one.shouts);
    wile_chart_destroy(chart);
    return 0;
}
