#include "script/twin.h"

#include <string.h>
#include <wile/machine.h>
#include <wile/snapshot.h>

static void *twin_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)chart, (void)agent;
    return ((const script *)env->world)->twin.brain;
}

/* The engine names a limit as C does. */
static const char *attribute_hint(const char *cause)
{
    if (strstr(cause, "WILE_LIMIT_DELAYED"))
        return " (in a file, wile:max-delayed)";
    if (strstr(cause, "WILE_LIMIT_DEFERRED"))
        return " (in a file, wile:max-deferred)";
    return strstr(cause, "WILE_LIMIT_QUEUE") ? " (in a file, wile:max-queued)" : "";
}

static void warn_of_limit(script *s, const char *text)
{
    const char *marker = strstr(text, "error: ");
    const char *cause = marker ? marker + strlen("error: ") : text;
    script_warn(s, "a game's limit would be passed here: %.*s%s", (int)strcspn(cause, "\n"), cause,
                attribute_hint(cause));
    s->twin.is_running = false;
}

static void watch_status(script *s, wile_status status)
{
    if (status < 0)
        warn_of_limit(s, s->twin.env.error.text);
}

/* Only raised, sent and deferred events wait in queues. Without them a twin would only cost time.
 */
static bool uses_queues(const wile_chart *chart)
{
    const wile_chart_info *info = wile_view_chart(chart);
    for (int i = 0; i < info->action_count; i++) {
        wile_action_kind kind = wile_view_action(chart, i)->kind;
        if (kind == WILE_ACTION_RAISE || kind == WILE_ACTION_SEND)
            return true;
    }
    for (int i = 0; i < info->state_count; i++) {
        const wile_state_info *state = wile_view_state(chart, i);
        bool raises_done = state->completion >= 0;
        if (raises_done || state->defers_all || state->deferred.count)
            return true;
    }
    return false;
}

void script_twin_start(script *s, const wile_start_options *options)
{
    const wile_chart *chart = s->options.game_chart;
    if (!chart || !uses_queues(chart))
        return;
    if (!s->twin.brain)
        s->twin.brain = WILE_NEW(&s->arena, char, wile_view_chart(chart)->brain_size);
    s->out_of_memory |= !s->twin.brain;
    s->twin.is_running = s->twin.brain != NULL;
    s->twin.env = (wile_env){.world = s, .find_brain = twin_brain, .stubs = &s->stubs};
    if (s->twin.is_running)
        watch_status(s, wile_start_with(&s->twin.env, chart, s->twin.brain, options));
}

void script_twin_offer(script *s, const wile_question *input)
{
    if (!s->twin.is_running)
        return;
    const wile_chart *chart = s->options.game_chart;
    if (input->event == WILE_EVENT_TICK)
        watch_status(s, wile_tick(&s->twin.env, chart, s->twin.brain, input->dt));
    else
        watch_status(s, wile_send(&s->twin.env, chart, s->twin.brain, input->event, input->payload,
                                  input->size));
}

void script_twin_finish(script *s, int state, const char *outcome)
{
    if (s->twin.is_running)
        watch_status(s, wile_finish_state(&s->twin.env, s->options.game_chart, s->twin.brain, state,
                                          outcome));
}

void script_twin_set(script *s, int variable, double value)
{
    if (s->twin.is_running)
        wile_variable_set(&s->twin.env, s->options.game_chart, s->twin.brain, variable, value);
}

void script_twin_load(script *s, const wile__text *snapshot, wile_status loaded)
{
    if (!s->twin.is_running)
        return;
    wile_report changes = {0};
    wile_status status = wile_snapshot_load(&s->twin.env, s->options.game_chart, s->twin.brain,
                                            snapshot->bytes, snapshot->length, &changes);
    if (status == WILE_ADAPTED && loaded == WILE_OK && *changes.text)
        warn_of_limit(s, changes.text);
    else
        watch_status(s, status);
}
