/* Properties of one agent. */
#include "trial.h"

#include <math.h>
#include <string.h>

enum { CALLS = 200 };

/* The chart's own come first, after the fields, and then those of the states in document order. */
static void check_variables(subject *s, const reference *r)
{
    int first = wile_find_variable(s->chart, "v");
    for (int i = 0; i < r->chart->variable_count; i++) {
        if (i >= RANDOM_VARIABLE_COUNT && !(r->active & only(r->chart->variables[i].state)))
            continue;
        double value = wile_variable_get(&s->env, s->chart, &s->agent, first + i);
        double expected = r->stays.variables[i];
        CHECK(s->t, value == expected || (isnan(value) && isnan(expected)), "%s is %g, not %g",
              wile_view_variable(s->chart, first + i)->name, value, expected);
    }
}

/* Past an error the rules promise only a legal configuration. */
static void check_against_reference(subject *s, wile_status status, const reference *r,
                                    wile_status expected)
{
    trial *t = s->t;
    bool roomier = t->model->features & (RANDOM_REGIONS | RANDOM_PARTS) &&
                   t->model->features & (RANDOM_FINALS | RANDOM_OUTCOMES);
    if (expected == WILE_ERROR_QUEUE_FULL && roomier)
        return; /* the engine keeps extra room for completion events */
    if (status >= 0 || expected >= 0)
        check_same_traces(t, &r->trace, &s->trace);
    CHECK(t, status == expected || (status < 0 && expected < 0), "the status is %d, not %d", status,
          expected);
    if (status < 0)
        return;
    CHECK(t, random_facts_equal(&r->facts, &s->agent.facts), "the actions differ");
    CHECK(t, r->done == wile_is_done(&s->env, s->chart, &s->agent), "only one is done");
    if (t->model->features & RANDOM_VARIABLES)
        check_variables(s, r);
}

void engine_equals_reference(trial *t)
{
    subject s;
    static reference r;
    subject_open(&s, t, t->chart);
    while (t->calls < CALLS) {
        random_facts facts = random_facts_make(&t->dice);
        uint64_t seed = random_next(&t->dice);
        wile_status status = subject_start(&s, &facts, seed);
        check_against_reference(&s, status, &r, reference_start(&r, t->model, &facts, seed));
        while (!r.error && !random_one_in(&t->dice, r.done ? 2 : 60)) {
            facts_disturb(&s.agent.facts, random_next(&t->dice));
            facts_disturb(&random_world, random_next(&t->dice));
            r.facts = s.agent.facts;
            random_input input = random_input_make(&t->dice);
            status = subject_apply(&s, &input);
            check_against_reference(&s, status, &r, reference_apply(&r, &input));
        }
        if (!r.error) {
            reference_stop(&r);
            check_against_reference(&s, subject_stop(&s), &r, r.error);
        }
    }
}

void tuned_path_equals_plain_path(trial *t)
{
    subject plain;
    wile_env env = {.world = &random_world};
    subject_open(&plain, t, t->chart);
    while (t->calls < 2L * CALLS) {
        random_agent tuned = {.facts = random_facts_make(&t->dice)};
        wile_start_options options = {.seed = random_next(&t->dice)};
        wile_status expected = subject_start(&plain, &tuned.facts, options.seed);
        wile_status status = wile_start_with(&env, t->chart, &tuned, &options);
        for (;;) {
            CHECK(t, status == expected, "the status is %d, not %d", status, expected);
            check_same_agents(t, t->chart, &plain.agent, &tuned);
            if (random_one_in(&t->dice, wile_is_done(&env, t->chart, &tuned) ? 3 : 60))
                break;
            facts_disturb(&tuned.facts, random_next(&t->dice));
            facts_disturb(&random_world, random_next(&t->dice));
            plain.agent.facts = tuned.facts;
            random_input input = random_input_make(&t->dice);
            expected = subject_apply(&plain, &input);
            status = random_input_apply(&input, &env, t->chart, &tuned);
        }
    }
}

/* The active states, from the leaves alone. */
static state_set configuration_of(const subject *s)
{
    int leaves[RANDOM_MAX_STATES];
    int count = wile_active_leaves(&s->env, s->chart, &s->agent, leaves, RANDOM_MAX_STATES);
    state_set active = 0;
    for (int i = 0; i < count; i++)
        for (int state = s->state_of[leaves[i]]; state; state = s->t->model->states[state].parent)
            active |= only(state);
    return active;
}

/* Mixes the two paths, since they keep one brain. The full check costs more than a call, so it is
 * spared for a configuration that has passed it. */
void invariants_survive_a_soak(trial *t)
{
    enum { REMEMBERED = 251 };
    state_set legal[REMEMBERED] = {0};
    subject s;
    wile_env tuned = {.world = &random_world};
    subject_open(&s, t, t->chart);
    while (t->calls < 10000) {
        bool restart = !t->calls || random_one_in(&t->dice, s.failed ? 2 : 500);
        if (restart || random_one_in(&t->dice, 4))
            subject_disturb(&s, random_next(&t->dice), restart);
        random_input input = random_input_make(&t->dice);
        bool watched = random_one_in(&t->dice, 4);
        s.trace.count = 0;
        wile_status status =
            random_input_apply(&input, watched ? &s.env : &tuned, t->chart, &s.agent);
        state_set active = configuration_of(&s);
        CHECK(t, !watched || active == s.entered, "the trace disagrees with the configuration");
        s.entered = active;
        s.failed = status < 0;
        if (status >= 0 && active && legal[active % REMEMBERED] == active) {
            t->calls++;
            continue;
        }
        subject_adopt(&s, status);
        legal[active % REMEMBERED] = status < 0 ? 0 : active;
    }
}
