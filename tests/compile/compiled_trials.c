/* A compiled chart against the same chart on the plain engine. Each callback hashes all that it
 * sees into its agent's facts, so equal facts mean equal callbacks. */
#include "compiled_trials.h"

#include "base/text.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/text.h>

enum { ROUNDS = 300, SQUAD = 33, MOST_ORDERS = 8 };

/* The plain side is the first of two. */
typedef struct squad {
    const wile_chart *chart;
    wile_env env;
    random_agent agents[SQUAD];
    int orders;     /* sent in this round */
    uint64_t moves; /* a hash of what a watch has heard */
} squad;

static void *brain_within(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)env, (void)chart;
    return (void *)((const random_agent *)agent)->brain.bytes;
}

/* Sends straight to another member, which may be busy, or may not have had its tick yet. */
static void give_order(const wile_call *call, uint64_t dice)
{
    squad *s = call->env->user;
    random_input input = random_input_make(&dice);
    random_agent *other = &s->agents[random_below(&dice, SQUAD)];
    if (input.event >= 0 && s->orders++ < MOST_ORDERS)
        random_input_apply(&input, call->env, call->chart, other);
}

static void hear_move(void *user, const wile_notice *notice)
{
    squad *s = user;
    s->moves = random_mix(random_mix(s->moves, (uint64_t)notice->kind), (uint64_t)notice->index);
}

static void check_same_squads(trial *t, const squad *two, wile_status expected, wile_status status)
{
    t->calls++;
    CHECK(t, status == expected, "the status is %d, not %d", status, expected);
    /* Without WILE_AGENT, the chart itself starts a line later. */
    const char *errors[2] = {two[0].env.error.text, two[1].env.error.text};
    for (int i = 0; i < 2 && status < 0 && is_brain_apart(t->seed); i++)
        errors[i] = strstr(errors[i], "error: ");
    CHECK(t, status >= 0 || strcmp(errors[0], errors[1]) == 0, "the error is %s, not %s", errors[1],
          errors[0]);
    CHECK(t, two[0].moves == two[1].moves, "a watch heard other moves");
    for (int i = 0; i < SQUAD; i++)
        check_same_agents(t, t->chart, &two[0].agents[i], &two[1].agents[i]);
}

/* A compiled crowd of this size takes its members by their first leaves, if their brains are in
 * them. */
static wile_status tick_in_crowd_order(squad *s, bool is_sorted, wile_time dt)
{
    int leaves[SQUAD] = {0};
    for (int i = 0; is_sorted && i < SQUAD; i++)
        wile_active_leaves(&s->env, s->chart, &s->agents[i], &leaves[i], 1);
    wile_status worst = WILE_OK;
    for (int leaf = 0; leaf < wile_view_chart(s->chart)->state_count; leaf++) {
        for (int i = 0; i < SQUAD; i++) {
            wile_status status =
                leaves[i] == leaf ? wile_tick(&s->env, s->chart, &s->agents[i], dt) : WILE_OK;
            worst = status < 0 || worst == WILE_OK ? status : worst;
        }
    }
    return worst;
}

static wile_status play_round(trial *t, squad *s, bool is_plain, uint64_t dice, bool starts)
{
    random_agent *agent = &s->agents[starts ? t->calls % SQUAD : random_below(&dice, 4) * 8L];
    random_input input = random_input_make(&dice);
    s->orders = starts ? MOST_ORDERS : 0;
    if (starts || random_one_in(&dice, wile_is_done(&s->env, s->chart, agent) ? 2 : 80)) {
        agent->facts = random_facts_make(&dice);
        return wile_start_with(&s->env, s->chart, agent, &(wile_start_options){.seed = dice});
    }
    facts_disturb(&agent->facts, random_next(&dice));
    if (random_one_in(&dice, 150))
        return wile_stop(&s->env, s->chart, agent);
    if (input.event >= 0 || !random_one_in(&dice, 10))
        return random_input_apply(&input, &s->env, s->chart, agent);
    return is_plain ? tick_in_crowd_order(s, !is_brain_apart(t->seed), input.dt)
                    : wile_tick_all(&s->env, s->chart, s->agents, SQUAD, sizeof *agent, input.dt);
}

static void check_same_answers(trial *t, squad *two)
{
    static char texts[2][1 << 14];
    static unsigned char saves[2][1 << 16];
    size_t sizes[2] = {0};
    for (int i = 0; i < 2; i++) {
        wile_question question = {.event = WILE_EVENT_TICK, .dt = WILE_MS(20)};
        wile_why_text(&two[i].env, two[i].chart, two[i].agents, &question, texts[i],
                      sizeof texts[i]);
        wile_snapshot_save(&two[i].env, two[i].chart, two[i].agents, saves[i], sizeof saves[i],
                           &sizes[i]);
    }
    CHECK(t, strcmp(texts[0], texts[1]) == 0, "why not:\n%s\nand not:\n%s", texts[1], texts[0]);
    CHECK(t, sizes[0] == sizes[1] && memcmp(saves[0], saves[1], sizes[0]) == 0, "the saves differ");
    wile_status expected =
        wile_snapshot_load(&two[0].env, two[0].chart, two[0].agents, saves[0], sizes[0], NULL);
    check_same_squads(
        t, two, expected,
        wile_snapshot_load(&two[1].env, two[1].chart, two[1].agents, saves[0], sizes[0], NULL));
}

static void compare_squads(trial *t, const wile_chart *compiled)
{
    static const wile_stubs no_stubs = {0}; /* any stubs force the plain path */
    static squad two[2];
    wile_watch watches[2];
    for (int i = 0; i < 2; i++) {
        two[i] = (squad){.chart = i ? compiled : t->chart};
        two[i].env =
            (wile_env){.world = &random_world, .find_brain = brain_within, .user = &two[i]};
        watches[i] = (wile_watch){.notify = hear_move, .user = &two[i], .only_moves = true};
    }
    two[0].env.stubs = &no_stubs;
    for (t->calls = 0; t->calls < ROUNDS;) {
        uint64_t dice = random_next(&t->dice);
        bool starts = t->calls < SQUAD;
        facts_disturb(&random_world, dice);
        for (int i = 0; t->calls == ROUNDS * 3 / 4 && i < 2; i++)
            wile_observer_add(&two[i].env, wile_watch_observer(&watches[i]));
        random_after_telling = t->calls % 100 < 50 ? NULL : give_order;
        wile_status expected = play_round(t, &two[0], true, dice, starts);
        check_same_squads(t, two, expected, play_round(t, &two[1], false, dice, starts));
        random_after_telling = NULL;
        if (t->calls % 40 == 39)
            check_same_answers(t, two);
    }
}

/* The writer reads a chart's rows and most of its tables. */
static void compare_as_written(trial *t, const wile_chart *compiled)
{
    wile__text texts[2] = {{0}, {0}};
    wile_status expected = wile_text_write(t->chart, NULL, wile__text_write, &texts[0], NULL);
    wile_status status = wile_text_write(compiled, NULL, wile__text_write, &texts[1], NULL);
    CHECK(t,
          status == expected &&
              strcmp(wile__text_string(&texts[0]), wile__text_string(&texts[1])) == 0,
          "it is written as\n%s", wile__text_string(&texts[1]));
    wile__text_free(&texts[0]);
    wile__text_free(&texts[1]);
    for (int state = 1; state < wile_view_chart(compiled)->state_count; state++) {
        const char *label = wile_view_state(t->chart, state)->label;
        CHECK(t, wile_find_state(compiled, label, NULL) == wile_find_state(t->chart, label, NULL),
              "%s is not found", label);
    }
}

/* Lint runs the chart in a sandbox, and must not write to it. */
static void compare_findings(trial *t, const wile_chart *compiled)
{
    static wile_report reports[2];
    int expected = wile_check(t->chart, NULL, &reports[0]);
    CHECK(t,
          wile_check(compiled, NULL, &reports[1]) == expected &&
              strcmp(reports[0].text, reports[1].text) == 0,
          "lint finds\n%s\nand not\n%s", reports[1].text, reports[0].text);
}

/* `other` is the code of another chart, or NULL. */
static wile_chart *chart_with_code(trial *t, const wile_code *code, const wile_code *other)
{
    wile_chart *chart =
        trial_create(t, is_brain_apart(t->seed) ? t->model->outline_apart : t->model->outline);
    wile_report report;
    CHECK(t, !other || wile_chart_use_code(chart, other, &report) == WILE_ERROR_INVALID,
          "it takes the code of another chart");
    CHECK(t, wile_chart_use_code(chart, code, &report) == WILE_OK, "%s", report.text);
    return chart;
}

void try_compiled_samples(const compiled_sample *samples, size_t count)
{
    const wile_code *last_code = NULL;
    for (const compiled_sample *sample = samples; sample < samples + count; sample++) {
        trial t;
        random_world = (random_facts){0};
        trial_open(&t, sample->seed, COMPILED_FEATURES);
        wile_chart *made = sample->code ? chart_with_code(&t, sample->code, last_code) : NULL;
        const wile_chart *compiled = made ? made : sample->chart;
        last_code = made ? sample->code : last_code;
        compare_as_written(&t, compiled);
        if (!is_brain_apart(t.seed))
            compare_findings(&t, compiled);
        compare_squads(&t, compiled);
        compare_crowd(&t, compiled, is_brain_apart(t.seed), _Alignof(random_agent));
        wile_chart_destroy((wile_chart *)compiled);
        trial_close(&t);
    }
    printf("%lu compiled charts ran as the plain engine does\n", (unsigned long)count);
}
