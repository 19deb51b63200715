#include "engine/step.h"

#include "base/number.h"

#include <math.h>

/* A frame for each size stands in for a variable-length array, which MSVC lacks. */
#define SCRATCH_FRAME(name, size)                                                                  \
    static WILE_NOINLINE wile_status name(wile__scratch_fn *body, void *user)                      \
    {                                                                                              \
        _Alignas(16) unsigned char scratch[size];                                                  \
        return body(user, scratch);                                                                \
    }

SCRATCH_FRAME(with_1_kib, 1 << 10)
SCRATCH_FRAME(with_4_kib, 4 << 10)
SCRATCH_FRAME(with_32_kib, 32 << 10)
SCRATCH_FRAME(with_256_kib, 256 << 10)
SCRATCH_FRAME(with_most, WILE_MAX_SCRATCH)

wile_status wile__with_scratch(size_t size, wile__scratch_fn *body, void *user)
{
    return size <= 1 << 10     ? with_1_kib(body, user)
           : size <= 4 << 10   ? with_4_kib(body, user)
           : size <= 32 << 10  ? with_32_kib(body, user)
           : size <= 256 << 10 ? with_256_kib(body, user)
                               : with_most(body, user);
}

void wile__lay_out_scratch(wile_chart *chart)
{
    wile__scratch *scratch = &chart->scratch;
    size_t slots = (size_t)chart->layout.slots;
    uint64_t entries = (uint64_t)chart->raised_capacity + (uint64_t)chart->queue_capacity;
    scratch->entry = WILE_KEPT_HEADER + chart->max_payload;
    scratch->picks = (chart->max_payload + 15) / 16 * 16;
    scratch->recent = scratch->picks + slots * sizeof(wile__pick);
    scratch->wants = scratch->recent + WILE_RECENT * sizeof(int);
    scratch->raised = scratch->wants + 2 * slots;
    scratch->sent = scratch->raised + (size_t)chart->raised_capacity * scratch->entry;
    uint64_t size = (scratch->raised + entries * scratch->entry + 15) / 16 * 16;
    scratch->size = size > WILE_MAX_SCRATCH ? WILE_MAX_SCRATCH + 1 : (size_t)size;
}

wile__step *wile__busy(const wile_env *env, const wile_chart *chart, const void *agent)
{
    wile__step *step = env->step_;
    while (step && (step->call.agent != agent || step->call.chart != chart))
        step = step->outer;
    return step;
}

unsigned char *wile__checked_brain(const char *function, wile_env *env, const wile_chart *chart,
                                   const void *agent, bool started)
{
    unsigned char *brain = env ? wile__brain_of(env, chart, agent) : NULL;
    if (!brain && env && chart && agent && wile__outgrows_brains(env, chart)) {
        wile__error(env, agent, WILE_ERROR_MISUSE,
                    "error: %s: the chart needs a brain of %lu bytes, and the wile_env's "
                    "brain_capacity is %lu; give each brain more room",
                    function, (unsigned long)chart->info.brain_size,
                    (unsigned long)env->brain_capacity);
        return NULL;
    }
    const char *cause = NULL;
    if (!env || !chart || !agent)
        cause = "the chart or the agent is NULL";
    else if (!brain)
        cause = "the agent has no brain; add WILE_AGENT to the chart, or set find_brain in the "
                "wile_env";
    else if (started && wile__busy(env, chart, agent) &&
             !(wile__slot(brain, 0) && wile__brain_fits(chart, brain)))
        cause = "the agent is in the middle of a transition";
    else if (started && wile__slot(brain, 0) == WILE_UNSTARTED)
        cause = "the agent has not been started; call wile_start first";
    else if (started && !wile__brain_fits(chart, brain))
        cause = "the brain does not belong to this chart; call wile_start or wile_migrate first";
    if (cause)
        wile__error(env, agent, WILE_ERROR_MISUSE, "error: %s: %s", function, cause);
    else if (chart->unsupported)
        wile__error(env, agent, WILE_ERROR_MISUSE, "%s", chart->unsupported);
    return cause || chart->unsupported ? NULL : brain;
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
