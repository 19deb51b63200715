#include "engine/start.h"

#include "engine/microstep.h"
#include "engine/run.h"
#include "engine/values.h"

#include <math.h>

static bool has_start_value(const wile_start_options *options, int variable)
{
    for (size_t i = 0; i < options->value_count; i++)
        if (options->values[i].variable == variable)
            return true;
    return false;
}

static void reset_brain_with(wile__step *step, const wile_start_options *options)
{
    const wile_chart *chart = step->call.chart;
    memset(step->brain, 0, chart->info.brain_size);
    if (chart->layout.generator)
        memcpy(step->brain + chart->layout.generator, &options->seed, sizeof options->seed);
    for (int i = 0; i < chart->info.variable_count; i++)
        if (!chart->variables[i].info.is_field && chart->variables[i].info.state < 0)
            wile__variable_set(chart, step->call.agent, step->brain, i, (double)NAN);
    for (size_t i = 0; i < options->value_count; i++)
        wile__write_variable(&step->call, step->brain, options->values[i].variable,
                             options->values[i].value);
    for (int i = 0; i < chart->info.variable_count; i++)
        if (chart->variables[i].first >= 0 && chart->variables[i].info.state < 0 &&
            !has_start_value(options, i))
            wile__variable_set(chart, step->call.agent, step->brain, i,
                               wile__evaluate(step, chart->variables[i].first));
}

void wile__reset_brain(wile__step *step, uint64_t seed)
{
    reset_brain_with(step, &(wile_start_options){.seed = seed});
}

static wile_status check_start_values(const wile__step *step, const wile_start_options *options)
{
    for (size_t i = 0; i < options->value_count; i++) {
        const wile_variable_info *info = wile_view_variable(
            step->call.chart, options->values ? options->values[i].variable : -1);
        const char *cause =
            !info ? "is for no variable of the chart"
            : info->state >= 0
                ? "is set when its state is entered, so it takes no value at the start"
            : info->is_read_only ? "has a getter and no setter"
                                 : NULL;
        if (cause)
            return wile__error(step->call.env, step->call.agent, WILE_ERROR_MISUSE,
                               "error: wile_start: %s %s", info ? info->name : "a value", cause);
    }
    return WILE_OK;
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
    if (check_start_values(step, options) != WILE_OK)
        return WILE_ERROR_MISUSE;
    reset_brain_with(step, options);
    wile__tap silence = {.silent = true};
    wile__tap *tap = step->tap;
    step->tap = options->skip_actions ? &silence : tap;
    wile__enter_root(step);
    step->tap = tap;
    if (!options->skip_actions)
        wile__complete(step);
    return WILE_OK;
}
