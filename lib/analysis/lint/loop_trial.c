/* Confirms a suspected loop: solves its guards, places an agent, and watches the engine.
 *
 *     Chase --[distance < 8.5]--> Attack --[distance > 8]--> Chase
 *
 * The solver offers distance = 8.1. An agent is started in Chase with that value and ticked, and
 * the two transitions must fire in turn for several rounds. If some other guarded transition gets
 * in the way, the solver is asked to make that guard false as well, and the trial starts again. */
#include "analysis/lint/loop_trial.h"

#include "analysis/lint/bystanders.h"
#include "analysis/lint/trial.h"
#include "base/map.h"

enum { TRIAL_GOALS = 64, TRIAL_RETRIES = 8, TRIAL_ROUNDS = 4 };

typedef struct wile__trial {
    wile__lint *lint;
    wile__bystanders bystanders;
    const int *loop;
    int count;
    wile__goal goals[TRIAL_GOALS + TRIAL_RETRIES];
    int goal_count;

    int expected;
    int fired, microsteps;
    int rival;          /* the first guarded transition that got in the way, or -1 */
    bool asked;         /* a C guard had a say once the loop was under way */
    uint32_t values;    /* a hash of the unknowns' values when `expected` last fired */
    bool values_repeat; /* they were the same the time before */
} wile__trial;

static uint32_t trial_values(const wile__lint *lint)
{
    uint32_t hash = 0;
    for (int i = 0; i < lint->solver->unknown_count; i++) {
        const wile__expr *leaf = lint->solver->unknowns[i].leaf;
        double value =
            leaf->op == WILE_OP_VARIABLE ? wile__sandbox_get(&lint->sandbox, leaf->index) : 0;
        hash = wile__crc32(hash, &value, sizeof value);
    }
    return hash;
}

static void trial_notify(void *user, const wile_notice *notice)
{
    wile__trial *trial = user;
    const wile_chart *chart = trial->lint->chart;
    trial->lint->effort -= 8;
    if (notice->kind != WILE_NOTICE_TRANSITION)
        return;
    trial->microsteps++;
    if (notice->index == trial->expected) {
        uint32_t values = trial_values(trial->lint);
        trial->values_repeat = trial->fired++ && values == trial->values;
        trial->values = values;
        return;
    }
    const wile__transition *other = &chart->transitions[notice->index];
    int domain = trial->lint->facts[notice->index].domain;
    bool in_the_way =
        other->guard >= 0 && wile__within(chart, chart->transitions[trial->expected].info.source,
                                          domain < 0 ? other->info.source : domain);
    for (int i = 0; in_the_way && i < trial->count && i < TRIAL_GOALS; i++)
        in_the_way = trial->loop[i] != notice->index;
    if (in_the_way && trial->rival < 0)
        trial->rival = notice->index;
}

static int trial_answer(void *user, const char *name, const wile_call *call)
{
    wile__trial *trial = user;
    (void)name;
    (void)call;
    trial->asked |= trial->fired > 1;
    return 0;
}

/* NULL if memory ran out, or if the chart has no state to put an agent in. */
static wile__trial *trial_prepare(wile__lint *lint)
{
    if (lint->trial || lint->arena.failed || lint->chart->info.state_count == 1)
        return lint->trial;
    wile__trial *trial = WILE_NEW(&lint->arena, wile__trial, 1);
    wile__sandbox *sandbox = &lint->sandbox;
    if (!trial || !wile__trial_prepare(lint, trial_notify, trial))
        return NULL;
    trial->lint = lint;
    trial->bystanders = wile__find_bystanders(lint);
    sandbox->stubs.answer = trial_answer;
    sandbox->stubs.user = trial;
    return lint->trial = trial;
}

/* Whether none of the loop's transitions lies in a region beside the first one's. */
static bool trial_keeps_to_one_region(const wile__trial *trial)
{
    const wile_chart *chart = trial->lint->chart;
    int first = chart->transitions[trial->loop[0]].info.source;
    for (int i = 1; i < trial->count; i++) {
        int source = chart->transitions[trial->loop[i]].info.source;
        if (chart->states[source].slot != chart->states[first].slot)
            return false;
    }
    return true;
}

static bool trial_place(wile__trial *trial)
{
    wile__lint *lint = trial->lint;
    int source = lint->chart->transitions[trial->loop[0]].info.source;
    trial->expected = trial->loop[0];
    trial->fired = trial->microsteps = 0;
    trial->rival = -1;
    trial->asked = false;
    if (!wile__trial_place(lint, source))
        return false;
    if (trial_keeps_to_one_region(trial))
        wile__dismiss_bystanders(lint, trial->bystanders, source);
    return true;
}

static bool trial_solve(wile__trial *trial)
{
    return wile__trial_solve(trial->lint, trial->goals, trial->goal_count);
}

static bool trial_run_polled(wile__trial *trial)
{
    uint32_t values = trial_values(trial->lint);
    for (int tick = 0; tick < TRIAL_ROUNDS * trial->count; tick++) {
        trial->expected = trial->loop[tick % trial->count];
        trial->fired = 0;
        if (wile__trial_tick(trial->lint, 1) < 0 || !trial->fired)
            return false;
    }
    return trial_values(trial->lint) == values;
}

/* A loop that counts its way to an end is none, and neither is one that a C guard could end. */
static bool trial_run_eventless(wile__trial *trial)
{
    if (wile__trial_tick(trial->lint, 1) >= 0 || trial->asked)
        return false;
    if (trial->count > WILE_TRIAL_MICROSTEPS / 4)
        return trial->fired && trial->microsteps >= WILE_TRIAL_MICROSTEPS;
    return trial->fired > 2 && trial->values_repeat;
}

/* A C action on the loop's own transitions may be what changes the field and ends it. */
static bool trial_may_end_itself(const wile__trial *trial)
{
    const wile_chart *chart = trial->lint->chart;
    bool calls = false;
    bool reads_field = false;
    for (int i = 0; i < trial->count; i++) {
        wile_span actions = chart->transitions[trial->loop[i]].info.actions;
        for (int a = actions.first; a < actions.first + actions.count; a++)
            calls |= chart->actions[a].info.kind == WILE_ACTION_CALL;
    }
    for (int i = 0; i < trial->lint->solver->unknown_count; i++) {
        const wile__expr *leaf = trial->lint->solver->unknowns[i].leaf;
        reads_field |= leaf->op == WILE_OP_VARIABLE && chart->variables[leaf->index].info.is_field;
    }
    return calls && reads_field;
}

bool wile__lint_confirm_loop(wile__lint *lint, const int *loop, int count, bool within_step,
                             wile__text *values)
{
    wile__trial *trial = trial_prepare(lint);
    if (!trial || lint->effort < 0)
        return false;
    trial->loop = loop;
    trial->count = count;
    trial->goal_count = 0;
    for (int i = 0; i < count && trial->goal_count < TRIAL_GOALS; i++)
        trial->goal_count = wile__lint_goal(lint, trial->goals, trial->goal_count, loop[i], true);
    bool solved = trial_solve(trial);
    if (!solved && within_step) {
        /* Assignments on the way may open each guard in turn. */
        trial->goal_count = wile__lint_goal(lint, trial->goals, 0, loop[0], true);
        solved = trial_solve(trial);
    }
    if (solved && (within_step || count == 1) && trial_may_end_itself(trial))
        return false;
    for (int retry = 0; solved && retry < TRIAL_RETRIES && trial_place(trial); retry++) {
        if (within_step ? trial_run_eventless(trial) : trial_run_polled(trial)) {
            wile__trial_describe(lint, values);
            return true;
        }
        if (trial->rival < 0)
            return false;
        trial->goal_count =
            wile__lint_goal(lint, trial->goals, trial->goal_count, trial->rival, false);
        solved = trial_solve(trial);
    }
    return false;
}
