/* To fire a transition, a script may set anything. To blame a chart for a broken property, it may
 * do only what a game would: set fields, and variables that the chart never assigns, to finite
 * values within their ranges; and send events that are not the chart's own. */
#include "analysis/paths/inputs.h"

#include "base/number.h"

#include <float.h>
#include <math.h>

typedef struct wile__inputs {
    bool *assigned, *exists; /* by variable */
    bool *own_events; /* the chart sends them to itself, and the game has not declared them */
    wile_start_value *values; /* those for simulation, and then room for a move's */
    int simulated;
    wile__setting *clamps;
    int clamp_count;
} wile__inputs;

bool wile__is_memory(const wile__paths *paths, int variable)
{
    const wile_variable_info *info = &paths->chart->variables[variable].info;
    return paths->hunt && !info->is_field &&
           (info->state >= 0 || paths->inputs->assigned[variable]);
}

void wile__inputs_begin_move(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    bool starts = paths->move->event == WILE_EVENT_NONE;
    for (int i = 0; i < chart->info.variable_count; i++) {
        int state = chart->variables[i].info.state;
        paths->inputs->exists[i] =
            state < 0 || (!starts && wile__active(chart, paths->lint.sandbox.brain, state));
    }
    paths->work -= chart->info.variable_count;
}

bool wile__may_set(const wile__paths *paths, int variable)
{
    return paths->inputs->exists[variable] && !wile__is_memory(paths, variable);
}

bool wile__may_send(const wile__paths *paths, int event)
{
    return paths->chart->events[event].info.completes < 0 &&
           !(paths->hunt && paths->inputs->own_events[event]);
}

static wile__range input_range(const wile__paths *paths, wile_type type,
                               const wile_range_info *declared)
{
    wile__range range = wile__range_of_type(type);
    double most = type == WILE_TYPE_FLOAT ? FLT_MAX : DBL_MAX;
    if (!paths->hunt)
        return range;
    range = (wile__range){fmax(range.low, -most), fmin(range.high, most), false};
    if (!declared)
        return range;
    bool is_whole = type != WILE_TYPE_FLOAT && type != WILE_TYPE_DOUBLE;
    return (wile__range){wile__value_round(type, is_whole ? ceil(declared->low) : declared->low),
                         wile__value_round(type, is_whole ? floor(declared->high) : declared->high),
                         false};
}

wile__range wile__range_of_variable(const wile__paths *paths, int variable)
{
    const wile_chart *chart = paths->chart;
    const wile_variable_info *info = &chart->variables[variable].info;
    wile_range_info named = {.low = HUGE_VAL, .high = -HUGE_VAL};
    for (int i = 0; paths->hunt && info->enumeration && i < chart->info.constant_count; i++) {
        const wile_constant_info *constant = &chart->constants[i].info;
        if (constant->enumeration && strcmp(constant->enumeration, info->enumeration) == 0) {
            named.low = fmin(named.low, constant->value.number);
            named.high = fmax(named.high, constant->value.number);
        }
    }
    return input_range(paths, info->type,
                       !info->range && named.low <= named.high ? &named : info->range);
}

wile__range wile__range_of_member(const wile__paths *paths, const wile_payload_info *member)
{
    const wile_range_info *declared = NULL;
    for (int i = 0; i < paths->chart->info.range_count; i++) {
        const wile_range_info *range = &paths->chart->ranges[i];
        if (range->member && strcmp(range->member, member->name) == 0)
            declared = range;
    }
    return input_range(paths, member->type, declared);
}

static double nearest_in(wile__range range, double value)
{
    if (isnan(value) && range.nan)
        return value;
    return fmin(fmax(isnan(value) ? 0 : value, range.low), range.high);
}

double wile__default_member(const wile__paths *paths, const wile_payload_info *member)
{
    return nearest_in(wile__range_of_member(paths, member), (double)NAN);
}

wile__move wile__first_move(const wile__paths *paths)
{
    return (wile__move){WILE_EVENT_NONE, WILE_NO_WAIT, .settings = paths->inputs->clamps,
                        .setting_count = paths->inputs->clamp_count};
}

wile_status wile__start_with_settings(wile__paths *paths, const wile__move *move)
{
    wile__inputs *inputs = paths->inputs;
    wile__sandbox *sandbox = &paths->lint.sandbox;
    wile_start_options options = {.seed = (uint64_t)move->dt,
                                  .values = inputs->values,
                                  .value_count = (size_t)inputs->simulated};
    memset(sandbox->answers, 0, (size_t)paths->chart->info.predicate_count);
    for (int i = 0; i < move->setting_count; i++) {
        wile__setting setting = move->settings[i];
        if (setting.op == WILE_OP_VARIABLE)
            inputs->values[options.value_count++] =
                (wile_start_value){setting.index, setting.value};
        else if (setting.op == WILE_OP_PREDICATE)
            sandbox->answers[setting.index] = wile__truthy(setting.value);
    }
    return wile__sandbox_start(sandbox, &options);
}

/* The engine leaves a game's own fields alone, so their values for simulation are worked out here.
 */
static void find_first_values(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    wile__inputs *inputs = paths->inputs;
    wile__sandbox *sandbox = &paths->lint.sandbox;
    if (wile__sandbox_start(sandbox, &(wile_start_options){.skip_actions = true}) < 0)
        return;
    for (int i = 0; i < chart->info.variable_count; i++) {
        const wile__variable *variable = &chart->variables[i];
        wile_value first;
        if (variable->storage != WILE_IN_BRAIN && variable->info.first &&
            wile_evaluate(&sandbox->env, &sandbox->chart, sandbox->agent, variable->info.first,
                          &first) == WILE_OK) {
            wile_variable_set(&sandbox->env, &sandbox->chart, sandbox->agent, i, first.number);
            inputs->values[inputs->simulated++] = (wile_start_value){i, first.number};
        }
        if (!paths->hunt || wile__is_memory(paths, i))
            continue;
        double value = wile__sandbox_get(sandbox, i);
        double allowed = nearest_in(wile__range_of_variable(paths, i), value);
        if (allowed != value)
            inputs->clamps[inputs->clamp_count++] = (wile__setting){WILE_OP_VARIABLE, i, allowed};
    }
}

bool wile__inputs_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    wile__arena *arena = &paths->lint.arena;
    int variables = chart->info.variable_count;
    wile__inputs *inputs = paths->inputs = WILE_NEW(arena, wile__inputs, 1);
    if (!inputs)
        return false;
    inputs->assigned = WILE_NEW(arena, bool, variables);
    inputs->exists = WILE_NEW(arena, bool, variables);
    inputs->own_events = WILE_NEW(arena, bool, chart->info.event_count);
    inputs->values = WILE_NEW(arena, wile_start_value, 2 * (size_t)variables);
    inputs->clamps = WILE_NEW(arena, wile__setting, variables);
    if (arena->failed)
        return false;
    for (int i = 0; i < chart->info.action_count; i++) {
        const wile__action *action = &chart->actions[i];
        if (action->info.kind == WILE_ACTION_ASSIGN && action->operand >= 0)
            inputs->assigned[action->operand] = true;
        if (wile__action_has(action->info.kind, WILE_ACTION_SENDS_EVENT) && action->info.event >= 0)
            inputs->own_events[action->info.event] = !chart->events[action->info.event].declared;
    }
    find_first_values(paths);
    return true;
}
