/* Completing a state from outside the agent's callbacks. */
#include "api/request.h"
#include "engine/finish.h"
#include "engine/run.h"

#include <wile/machine.h>

typedef struct finish_order {
    int state;
    const char *outcome;
} finish_order;

static wile_status finish_body(wile__step *step, const wile__request *request)
{
    const finish_order *order = request->detail;
    if (wile__ended(request->chart, step->brain) ||
        !wile__finish(step, order->state, order->outcome))
        return WILE_DROPPED;
    wile__complete(step);
    return WILE_OK;
}

wile_status wile_finish_state(wile_env *env, const wile_chart *chart, void *agent, int state,
                              const char *outcome)
{
    const wile_state_info *info = wile_view_state(chart, state);
    if (!info)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: wile_finish_state: the chart has no state %d", state);
    if (!info->is_task)
        return wile__error(env, agent, WILE_ERROR_MISUSE,
                           "error: %s is no task, so only the chart can finish it; a task has a "
                           "callback, and an `on done` or a sequence that waits for it",
                           info->label);
    /* Observers hear of it as of the event that it raises. */
    int event = wile__outcome_event(chart, state, outcome);
    wile__request request = {.function = "wile_finish_state",
                             .kind = WILE_NOTICE_SEND,
                             .env = env,
                             .chart = chart,
                             .agent = agent,
                             .message = wile__own_message(chart, event),
                             .body = finish_body,
                             .detail = &(finish_order){state, outcome}};
    return wile__enter(&request);
}
