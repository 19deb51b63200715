/* What a callback can do with its wile_call. */
#include "engine/finish.h"
#include "engine/queue.h"

wile_status wile_raise(const wile_call *call, int event, const void *payload, size_t size)
{
    wile_env *env = call ? call->env : NULL;
    wile__step *step = env ? wile__busy(env, call->chart, call->agent) : NULL;
    if (!step)
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_raise needs the wile_call of a callback in progress");
    wile__message message;
    wile_status status =
        wile__message_make(env, call->chart, call->agent, event, payload, size, &message);
    if (status == WILE_OK)
        return wile__enqueue(step, true, message);
    step->call.interrupted_ = 1;
    step->progress.status = status;
    return status;
}

wile_status wile_finish(const wile_call *call, const char *outcome)
{
    wile_env *env = call ? call->env : NULL;
    wile__step *step = env ? wile__busy(env, call->chart, call->agent) : NULL;
    if (!step || !call->callee)
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_finish needs the wile_call of a callback in progress");
    const wile_chart *chart = call->chart;
    int task = call->callee->task_;
    const wile__state *state = &chart->states[task < 0 ? 0 : task];
    const char *cause = NULL;
    if (task < 0)
        cause = "only an action in a state can finish it, and not in an exit";
    else if (state->finished < 0 && state->info.completion >= 0 && !chart->info.exact_time)
        cause = "a state that has a final state inside it can also be finished from C only in a "
                "chart with WILE_EXACT_TIME";
    if (cause) {
        char buffer[256];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile__text_printf(&text, "wile_finish, called from %s: %s", call->callee->name, cause);
        return wile__step_error(step, WILE_ERROR_MISUSE, state->info.place, buffer);
    }
    /* A batch moves from agent to agent without the engine. */
    step->brain = wile__brain_of(env, chart, call->agent);
    return state->finished >= 0 && wile__finish(step, task, outcome) ? WILE_QUEUED : WILE_DROPPED;
}

static const wile_argument *argument_at(const wile_call *call, int index)
{
    const wile_callee *callee = call ? call->callee : NULL;
    return callee && index >= 0 && index < callee->argument_count ? &callee->arguments[index]
                                                                  : NULL;
}

double wile_number(const wile_call *call, int index)
{
    const wile_argument *argument = argument_at(call, index);
    return argument ? argument->number : 0;
}

const char *wile_string(const wile_call *call, int index)
{
    const wile_argument *argument = argument_at(call, index);
    return argument && argument->string ? argument->string : "";
}
