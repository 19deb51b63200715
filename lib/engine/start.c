#include "engine/start.h"

#include "engine/microstep.h"
#include "engine/run.h"

#include <math.h>

void wile__reset_brain(wile__step *step, uint64_t seed)
{
    const wile_chart *chart = step->call.chart;
    memset(step->brain, 0, chart->info.brain_size);
    if (chart->layout.generator)
        memcpy(step->brain + chart->layout.generator, &seed, sizeof seed);
    for (int i = 0; i < chart->info.variable_count; i++)
        if (!chart->variables[i].info.is_field && chart->variables[i].info.state < 0)
            wile__variable_set(chart, step->call.agent, step->brain, i, (double)NAN);
    for (int i = 0; i < chart->info.variable_count; i++)
        if (chart->variables[i].first >= 0 && chart->variables[i].info.state < 0)
            wile__variable_set(chart, step->call.agent, step->brain, i,
                               wile__evaluate(step, chart->variables[i].first));
}

static WILE_NOINLINE wile_status refuse_start(wile__step *step, const char *name, bool exists)
{
    char buffer[512];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    if (exists)
        wile__text_printf(
            &text, "%s cannot be active with the other states given; name one in each region",
            name);
    else
        wile__names_resolve(&step->call.chart->names, 0, name, &text);
    return wile__error(step->call.env, step->call.agent, WILE_ERROR_MISUSE, "error: wile_start: %s",
                       buffer);
}

wile_status wile__start(wile__step *step, const wile_start_options *options)
{
    const wile_chart *chart = step->call.chart;
    wile__clear_aims(step, 0);
    for (size_t i = 0; i < WILE_COUNT(options->states); i++) {
        int state = options->states[i]
                        ? wile__names_resolve(&chart->names, 0, options->states[i], NULL)
                        : 0;
        if (state < 0 || !wile__can_aim(step, state))
            return refuse_start(step, options->states[i], state >= 0);
        wile__aim(step, state);
    }
    wile__reset_brain(step, options->seed);
    wile__tap silence = {.silent = true};
    wile__tap *tap = step->tap;
    step->tap = options->skip_actions ? &silence : tap;
    wile__enter_root(step);
    step->tap = tap;
    if (!options->skip_actions)
        wile__complete(step);
    return WILE_OK;
}
