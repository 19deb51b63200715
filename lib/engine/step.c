#include "engine/step.h"

#include "base/number.h"

#include <math.h>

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
    wile_notice notice = {kind, index, name, text, &step->call};
    for (wile_observer *observer = step->call.env->observers_, *next = NULL; observer;
         observer = next) {
        next = observer->next_;
        observer->notify(observer->user, &notice);
    }
}

static double read_payload(const wile_call *call, const char *name, wile_type *type)
{
    const wile_event_info *event =
        wile_view_event(call->chart, wile_find_event(call->chart, call->event));
    for (int i = 0; event && call->payload && i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        if (strcmp(member->name, name) == 0) {
            *type = member->type;
            return wile__value_load(member->type,
                                    (const unsigned char *)call->payload + member->offset);
        }
    }
    return (double)NAN;
}

static bool ask_guard(wile_call *call, const wile__expr *leaf)
{
    const wile_stubs *stubs = call->env->stubs;
    call->argument = leaf->value;
    int answer = stubs && stubs->answer
                     ? stubs->answer(stubs->user, call->chart->predicates.items[leaf->index], call)
                     : -1;
    return answer >= 0 ? answer > 0 : leaf->guard && leaf->guard(call);
}

static double read_leaf(void *user, const wile__expr *leaf, wile_type *type)
{
    wile__step *step = user;
    const wile_chart *chart = step->call.chart;
    double value = (double)NAN;
    double given = 0;
    if (WILE_RARELY(step->tap) && step->tap->intercept_read &&
        step->tap->intercept_read(step->tap, leaf, &given))
        value = given;
    else if (leaf->op == WILE_OP_VARIABLE)
        value = wile__variable_get(chart, step->call.agent, step->brain, leaf->index);
    else if (leaf->op == WILE_OP_PREDICATE)
        value = ask_guard(&step->call, leaf);
    else if (leaf->op == WILE_OP_IN)
        value = wile__active(chart, step->brain, leaf->index);
    else if (leaf->op == WILE_OP_PAYLOAD)
        value = read_payload(&step->call, chart->payload_names.items[leaf->index], type);
    if (WILE_RARELY(step->tap) && step->tap->on_read)
        step->tap->on_read(step->tap, leaf, value,
                           leaf->op == WILE_OP_VARIABLE  ? leaf->type
                           : leaf->op == WILE_OP_PAYLOAD ? *type
                                                         : WILE_TYPE_BOOL);
    return value;
}

double wile__evaluate(wile__step *step, int root)
{
    if (WILE_RARELY(step->tap) && step->tap->on_evaluate)
        step->tap->on_evaluate(step->tap, root);
    return wile__expr_value(step->call.chart->exprs.nodes, root, read_leaf, step);
}
