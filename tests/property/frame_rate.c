/* In exact time, a chart of timers alone does the same at any frame rate. */
#include "trial.h"

#include <string.h>

/* Makes a polled or eventless transition a plain timer. Those that wait for events keep their
 * guards and cooldowns, since the events come at the same moments whatever the frames. */
static void make_timer(random_transition *transition, bool is_branch)
{
    if (transition->triggers[1] && strcmp(transition->triggers[1], "wile.tick") == 0)
        transition->triggers[1] = NULL;
    bool is_eventless = !transition->triggers[0] && !transition->on_done && !is_branch;
    if (!is_eventless && (!transition->triggers[0] || transition->triggers[0][0] != 'w'))
        return;
    transition->triggers[0] = "wile.tick";
    transition->is_bare = true;
    transition->guards[0] = transition->guards[1] = transition->every_text = NULL;
    transition->cooldown = transition->held = -1;
    if (transition->after < 0 && transition->every < 0 && !transition->computed)
        transition->after = WILE_MS(20);
}

static void leave_only_timers(trial *t)
{
    random_chart *model = t->model;
    model->features |= RANDOM_EXACT_TIME;
    for (int i = 0; i < model->transition_count; i++)
        make_timer(&model->transitions[i],
                   model->states[model->transitions[i].source].kind == WILE_KIND_CHOICE);
    for (int i = 0; i < model->expr_count; i++)
        if (model->exprs[i].op == RANDOM_DT)
            model->exprs[i] = (random_expr){.op = RANDOM_FIELD, .index = WILE_TYPE_INT8};
    model->row_count = 0;
    random_outline_write(model);
    wile_chart_destroy(t->chart);
    t->chart = trial_create(t, model->outline);
}

/* Cuts `span` into frames of at most `longest`, which are uneven if there are dice. Stops at a
 * status other than WILE_OK. */
static wile_status pass(subject *s, wile_time span, wile_time longest, uint64_t *dice,
                        trace_list *trace)
{
    wile_status status = WILE_OK;
    trace->count = 0;
    while (span > 0 && status == WILE_OK) {
        wile_time frame = dice ? random_below(dice, 4) * longest / 3 : longest;
        random_input tick = {.event = -1, .dt = frame < span ? frame : span};
        status = subject_apply(s, &tick);
        span -= tick.dt;
        for (int i = 0; i < s->trace.count; i++)
            trace_add(trace, s->trace.items[i].sign, s->trace.items[i].index);
    }
    return status;
}

/* One agent gets each span as a single tick. Returns whether both can go on. */
static bool compare_span(trial *t, subject *whole, subject *framed)
{
    static const wile_time spans[] = {WILE_MS(10), WILE_MS(60), WILE_MS(125), WILE_MS(400)};
    static const wile_time frames[] = {WILE_MS(5), 6944445, WILE_MS(10), 16666667, 33333334};
    static trace_list expected;
    static trace_list actual;
    wile_time span = RANDOM_PICK(&t->dice, spans);
    wile_time frame = RANDOM_PICK(&t->dice, frames);
    uint64_t *dice = random_one_in(&t->dice, 2) ? &t->dice : NULL;
    wile_status wanted = pass(whole, span, span, NULL, &expected);
    wile_status status = pass(framed, span, frame, dice, &actual);
    if (wanted == WILE_CUT_SHORT || expected.count == WILE_COUNT(expected.items))
        return false;
    if (status == WILE_ERROR_QUEUE_FULL && wanted < 0)
        return false; /* a tick goes on to its end after that, and the two ends differ */
    check_same_traces(t, &expected, &actual);
    CHECK(t, status == wanted, "the status is %d, not %d", status, wanted);
    CHECK(t, random_facts_equal(&whole->agent.facts, &framed->agent.facts), "the actions differ");
    return status == WILE_OK && !wile_is_done(&whole->env, whole->chart, &whole->agent);
}

void timers_alone_ignore_the_frame_rate(trial *t)
{
    subject whole;
    subject framed;
    leave_only_timers(t);
    subject_open(&whole, t, t->chart);
    subject_open(&framed, t, t->chart);
    for (bool restart = true; t->calls < 300;) {
        uint64_t dice = random_next(&t->dice);
        subject_disturb(&whole, dice, restart);
        subject_disturb(&framed, dice, restart);
        random_input input = random_input_make(&t->dice);
        if (input.event >= 0) {
            subject_apply(&whole, &input);
            subject_apply(&framed, &input);
        }
        restart = whole.failed || !compare_span(t, &whole, &framed);
    }
}
