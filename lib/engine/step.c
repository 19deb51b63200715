#include "engine/step.h"

wile__step *wile__busy(const wile_env *env, const wile_chart *chart, const void *agent)
{
    wile__step *step = env->step_;
    while (step && (step->call.agent != agent || step->call.chart != chart))
        step = step->outer;
    return step;
}

wile_status wile__error(wile_env *env, const void *agent, wile_status status, const char *format,
                        ...)
{
    if (!env)
        return status;
    wile__text text = wile__text_fixed(env->error.text, sizeof env->error.text);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    env->error.status = status;
    if (env->on_error)
        env->on_error(env, agent);
    return status;
}

wile_status wile__step_error(wile__step *step, wile_status status, wile_place place,
                             const char *text)
{
    step->call.interrupted_ = 1;
    if (step->progress.status == status)
        return status;
    step->progress.status = status;
    if (*place.file && place.line > 0)
        return wile__error(step->call.env, step->call.agent, status, "%s:%d: error: %s", place.file,
                           place.line, text);
    return wile__error(step->call.env, step->call.agent, status, "error: %s", text);
}

void wile__fail_steps(wile_env *env, wile_status status)
{
    for (wile__step *step = env->step_; step; step = step->outer) {
        step->progress.status = status;
        step->call.interrupted_ = 1;
    }
}

void wile__tell(const wile__step *step, wile_notice_kind kind, int index, const char *name,
                const char *text)
{
    if (wile__is_rehearsal(step))
        return;
    wile_notice notice = {kind, index, name, text, &step->call, step->call.dt ? step->passed : 0};
    for (wile_observer *observer = step->call.env->observers_, *next = NULL; observer;
         observer = next) {
        next = observer->next_;
        observer->notify(observer->user, &notice);
    }
}
