/* wile_why against what the engine then does. */
#include "trial.h"

#include <string.h>

typedef struct forecast {
    const subject *s;
    int verdicts[RANDOM_MAX_TRANSITIONS];
    bool fires[RANDOM_MAX_TRANSITIONS];
    /* Branches of the choices ahead, unless one of the game's actions comes first. */
    bool fires_later[RANDOM_MAX_TRANSITIONS];
    /* Whether a delayed send came before the tick, and before any timer that fired. */
    bool offered, overtaken;
} forecast;

static void hear_verdict(void *user, const wile_verdict *verdict)
{
    forecast *f = user;
    CHECK(f->s->t, *verdict->subject && *verdict->text, "a verdict has no text");
    if (verdict->ahead && verdict->reason == WILE_WHY_FIRES &&
        !strstr(verdict->text, "without running"))
        f->fires_later[f->s->transition_of[verdict->transition]] = true;
    if (verdict->transition < 0 || verdict->ahead)
        return;
    int transition = f->s->transition_of[verdict->transition];
    f->verdicts[transition]++;
    f->fires[transition] = verdict->reason == WILE_WHY_FIRES;
}

static void hear_first_offer(void *user, const wile_notice *notice)
{
    forecast *f = user;
    f->offered |= notice->kind == WILE_NOTICE_TRANSITION;
    if (notice->kind == WILE_NOTICE_OFFER && !f->offered) {
        f->offered = true;
        f->overtaken = notice->call->event != WILE_EVENT_TICK;
    }
}

static wile_status ask(subject *s, const random_input *input, forecast *f)
{
    const random_event *event = input->event < 0 ? NULL : &random_events[input->event];
    wile_question question = {.event = event ? event->id : WILE_EVENT_TICK, .dt = input->dt};
    question.size = event ? event->size : 0;
    question.payload = question.size ? &input->payload : NULL;
    random_agent before = s->agent;
    s->trace.count = 0;
    wile_status status = wile_why(&s->env, s->chart, &s->agent, &question, hear_verdict, f);
    CHECK(s->t, status >= 0 && !s->trace.count, "wile_why gave %d or took a step", status);
    check_same_agents(s->t, s->chart, &before, &s->agent);
    for (int i = 0; i < s->t->model->transition_count; i++) {
        int source = s->t->model->transitions[i].source;
        int wanted = s->is_in_chart[i] && (!source || s->entered & only(source));
        CHECK(s->t, f->verdicts[i] == wanted, "transition %d has %d verdicts", i, f->verdicts[i]);
    }
    return status;
}

/* A microstep's transitions stand together in the trace. Those of a later microstep can follow
 * straight after only if the first had no targets. */
static void check_first_microstep(const subject *s, const forecast *f)
{
    int at = 0;
    while (at < s->trace.count && s->trace.items[at].sign == '-')
        at++;
    int predicted = 0;
    bool moves = false;
    for (int i = 0; i < s->t->model->transition_count; i++) {
        predicted += f->fires[i];
        moves |= f->fires[i] && s->t->model->transitions[i].targets.count;
    }
    for (int i = 0; i < predicted; i++, at++)
        CHECK(s->t,
              at < s->trace.count && s->trace.items[at].sign == '>' &&
                  f->fires[s->trace.items[at].index],
              "what was said to fire did not");
    CHECK(s->t, !moves || (at < s->trace.count && s->trace.items[at].sign == '+'),
          "more fired than was said");
}

static void check_choices(const subject *s, const forecast *f)
{
    bool fired[RANDOM_MAX_TRANSITIONS] = {false};
    for (int at = 0; at < s->trace.count; at++)
        if (s->trace.items[at].sign == '>')
            fired[s->trace.items[at].index] = true;
    for (int i = 0; i < s->t->model->transition_count; i++)
        CHECK(s->t, fired[i] || !f->fires_later[i], "branch %d was said to fire, and did not", i);
}

void why_predicts_the_next_microstep(trial *t)
{
    subject s;
    forecast f;
    wile_observer observer = {.notify = hear_first_offer, .user = &f};
    subject_open(&s, t, t->chart);
    wile_observer_add(&s.env, &observer);
    while (t->calls < 100) {
        f = (forecast){.s = &s};
        subject_disturb(&s, random_next(&t->dice),
                        !t->calls || wile_is_done(&s.env, s.chart, &s.agent));
        if (wile_is_done(&s.env, s.chart, &s.agent))
            continue;
        f = (forecast){.s = &s};
        random_input input = random_input_make(&t->dice);
        wile_status predicted = ask(&s, &input, &f);
        wile_status status = subject_apply(&s, &input);
        if (input.event < 0 && f.overtaken)
            continue;
        check_first_microstep(&s, &f);
        if (status >= 0)
            check_choices(&s, &f);
        CHECK(t, status != WILE_OK || input.event < 0 || predicted == WILE_OK,
              "an event was taken, against the forecast");
        CHECK(t, predicted != WILE_OK || s.trace.count, "nothing fired, against the forecast");
        CHECK(t, predicted == WILE_OK || status < 0 || input.event < 0 || predicted == status,
              "the status is %d, not %d", status, predicted);
    }
}
