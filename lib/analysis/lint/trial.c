#include "analysis/lint/trial.h"

#include "chart/value_names.h"

#include <math.h>

bool wile__trial_prepare(wile__lint *lint, void (*notify)(void *user, const wile_notice *notice),
                         void *user)
{
    wile__sandbox *sandbox = &lint->sandbox;
    if (!wile__sandbox_init(sandbox, &lint->arena, lint->chart, notify, user))
        return false;
    /* Content that cannot run is muted, as the game's own actions are. */
    sandbox->chart.unsupported = NULL;
    sandbox->chart.info.runnable = true;
    sandbox->chart.max_microsteps = WILE_TRIAL_MICROSTEPS;
    return true;
}

/* NaN and the infinities make guards overlap that do not for any value that a game means. */
bool wile__trial_solve(wile__lint *lint, const wile__goal *goals, int count)
{
    wile__solver *solver = lint->solver;
    bool found = wile__solve(solver, goals, count) == WILE_SOLVE_FOUND;
    lint->effort -= solver->spent;
    for (int i = 0; found && i < solver->unknown_count; i++)
        found = solver->unknowns[i].uncontrolled || isfinite(solver->unknowns[i].value);
    return found;
}

bool wile__trial_place(wile__lint *lint, int state)
{
    const wile_chart *chart = lint->chart;
    wile_start_options options = {.skip_actions = true};
    int placed[WILE_COUNT(options.states)] = {state};
    size_t count = state > 0;
    for (int i = 0; i < lint->solver->unknown_count && count < WILE_COUNT(placed); i++) {
        const wile__unknown *unknown = &lint->solver->unknowns[i];
        bool fits = unknown->leaf->op == WILE_OP_IN && unknown->value != 0;
        for (size_t other = 0; fits && other < count; other++)
            fits = wile__orthogonal(chart, unknown->leaf->index, placed[other]);
        if (fits)
            placed[count++] = unknown->leaf->index;
    }
    for (size_t i = 0; i < count; i++)
        options.states[i] = chart->states[placed[i]].info.label;
    if (wile__sandbox_start(&lint->sandbox, &options) < 0)
        return false;
    for (int i = 0; i < lint->solver->unknown_count; i++) {
        const wile__unknown *unknown = &lint->solver->unknowns[i];
        if (unknown->leaf->op == WILE_OP_VARIABLE)
            wile_variable_set(&lint->sandbox.env, &lint->sandbox.chart, lint->sandbox.agent,
                              unknown->leaf->index, unknown->value);
    }
    return true;
}

wile_status wile__trial_tick(wile__lint *lint, wile_time dt)
{
    lint->effort -= (long long)(lint->sandbox.size / 8) + 8LL * lint->chart->info.max_leaves;
    return wile_tick(&lint->sandbox.env, &lint->sandbox.chart, lint->sandbox.agent, dt);
}

void wile__trial_describe(const wile__lint *lint, wile__text *values)
{
    const char *joint = " while ";
    for (int i = 0; i < lint->solver->unknown_count; i++) {
        const wile__unknown *unknown = &lint->solver->unknowns[i];
        if (unknown->leaf->op == WILE_OP_VARIABLE) {
            const wile_variable_info *variable = &lint->chart->variables[unknown->leaf->index].info;
            wile__text_printf(values, "%s%s = ", joint, variable->name);
            wile__text_named_value(values, lint->chart, variable->enumeration, unknown->value,
                                   unknown->type);
            joint = ", ";
        } else if (unknown->leaf->op == WILE_OP_IN && unknown->value != 0 &&
                   wile__orthogonal(lint->chart, unknown->leaf->index, unknown->scope)) {
            wile__text_printf(values, "%sIn('%s')", joint,
                              lint->chart->states[unknown->leaf->index].info.label);
            joint = ", ";
        }
    }
}
