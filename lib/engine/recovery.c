/* When a callback never returns, the steps that knew which agents were busy are gone with the
 * stack, and the game may have freed some of those agents. So wile_recover only resets the
 * environment, and each agent is mended when a call next meets it.
 *
 * Its slots tell which states are still active, and which it was about to enter (see brain.h). The
 * engine enters the chart again with those as its aims. It passes through the active states without
 * touching their timers, and fills in defaults below them. No action runs.
 *
 * In Alive{Idle, Combat{Chase, Attack}}, if the action of Idle -> Attack throws, the slot says
 * "about to enter Combat". The agent is mended into Chase, the default of Combat. */
#include "engine/recovery.h"

#include "engine/microstep.h"
#include "engine/timers.h"

/* The state that a slot holds or is heading for; 0 if it has none; -1 if that makes no sense. */
static int goal_of(const wile_chart *chart, const unsigned char *brain, int slot)
{
    int heading = wile__heading(chart, wile__slot(brain, slot));
    int state = heading ? heading : wile__deepest(chart, brain, slot);
    if (!state)
        return 0;
    bool belongs = state < chart->info.state_count && chart->states[state].slot == slot &&
                   !wile__is_history(&chart->states[state]);
    return belongs ? state : -1;
}

static bool was_cut_off(const wile_chart *chart, const unsigned char *brain)
{
    bool cut_off = false;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        int held = wile__slot(brain, slot);
        if (goal_of(chart, brain, slot) < 0)
            return false;
        if (held >= chart->info.state_count || (held && !wile__is_leaf(&chart->states[held])))
            cut_off = true;
    }
    return cut_off;
}

static size_t bytes_for_state_bits(const wile_chart *chart)
{
    return (size_t)chart->info.state_count / 8 + 1;
}

typedef struct mending {
    wile_env
        env; /* a copy with no observers, since a call that only reads may be the one to mend */
    const wile_chart *chart;
    void *agent;
    unsigned char *brain;
} mending;

static wile_status enter_what_is_missing(void *user, unsigned char *scratch)
{
    mending *job = user;
    const wile_chart *chart = job->chart;
    unsigned char *active = memset(scratch + chart->scratch.size, 0, bytes_for_state_bits(chart));
    for (int state = 0; state < chart->info.state_count; state++)
        if (wile__active(chart, job->brain, state))
            active[state / 8] |= (unsigned char)(1 << (state % 8));

    wile__step step;
    wile__step_begin(&step, &job->env, chart, job->agent, job->brain, scratch);
    wile__clear_aims(&step, 0);
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        int goal = goal_of(chart, job->brain, slot);
        if (wile__can_aim(&step, goal))
            wile__aim(&step, goal);
    }
    wile__tap quietly = {.resumed = active, .silent = true};
    step.tap = &quietly;
    memset(job->brain, 0, 2 * (size_t)chart->layout.slots);
    wile__enter_root(&step);
    return wile__step_end(&step, WILE_OK);
}

static bool leaves_its_source(const wile_chart *chart, const wile__transition *transition)
{
    const wile_transition_info *info = &transition->info;
    for (int i = 0; i < info->targets.count; i++)
        if (!info->local || info->targets.items[i] == info->source ||
            !wile__within(chart, info->targets.items[i], info->source))
            return true;
    return false;
}

/* In exact time an `after` is spent before its state is left. If the state was not left after all,
 * the timer would never fire again, so it becomes overdue. */
static void revive_spent_timers(const wile_chart *chart, unsigned char *brain)
{
    for (int state = 0; (state = wile__next_active(chart, brain, state, true)) > 0;) {
        wile_span span = chart->states[state].info.transitions;
        for (int i = span.first; i < span.first + span.count; i++) {
            const wile__transition *transition = &chart->transitions[i];
            int cell = transition->timers[WILE_TIMER_AFTER];
            if (transition->info.at_deadline && cell >= 0 && leaves_its_source(chart, transition) &&
                wile__get64(brain + cell) == WILE_TIMER_SPENT)
                wile__put64(brain + cell, WILE_TIMER_OVERDUE);
        }
    }
}

void wile__mend(const wile_env *env, const wile_chart *chart, const void *agent,
                unsigned char *brain)
{
    if (chart->unsupported || wile__busy(env, chart, agent))
        return;
    if (was_cut_off(chart, brain)) {
        mending job = {*env, chart, (void *)agent, brain};
        job.env.observers_ = NULL;
        job.env.lent_ = NULL;
        wile__with_scratch(chart->scratch.size + bytes_for_state_bits(chart), enter_what_is_missing,
                           &job);
    }
    if (chart->has_deadlines && wile__brain_fits(chart, brain) && !wile__ended(chart, brain))
        revive_spent_timers(chart, brain);
}
