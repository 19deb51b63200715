#include "analysis/why/odds.h"

#include "chart/precedence.h"
#include "engine/select.h"

#include <assert.h>
#include <math.h>

static wile__contest contest_without(wile__rehearsal *rehearsal, int choice, int barred)
{
    const wile_chart *chart = rehearsal->step->call.chart;
    wile_span branches = chart->states[choice].info.transitions;
    wile__contest contest = {.choice = choice, .barred = barred};
    for (int i = branches.first; i < branches.first + branches.count; i++) {
        const wile__transition *branch = &chart->transitions[i];
        if (branch->merit < 0 || i == barred)
            continue;
        if (wile__rehearsal_enabled(rehearsal, i) == WILE_WHY_FIRES) {
            double merit = wile__evaluate(rehearsal->step, branch->merit);
            if (wile__merit_counts(&branch->info, merit)) {
                contest.competitors++;
                contest.total += merit;
            }
        }
        contest.guessed |= rehearsal->guessed;
    }
    return contest;
}

wile__contest wile__contest_of(wile__rehearsal *rehearsal, int choice)
{
    wile__step *step = rehearsal->step;
    const wile__state *state = &step->call.chart->states[choice];
    int last = wile__last_branch(step->call.chart, step->brain, choice);
    wile__contest contest = contest_without(rehearsal, choice, last);
    if (last < 0 || contest.competitors > 0)
        return contest;
    bool is_ordered = !state->weighs && !state->scores;
    if (is_ordered && wile__first_competitor(step, state->tried, last) >= 0)
        return contest;
    return contest_without(rehearsal, choice, -1);
}

/* The timer that a transition waits for, as an offset in the brain; or -1. */
static int awaited_timer(const wile__transition *transition, wile_reason reason)
{
    const int *timers = transition->timers;
    switch (reason) {
    case WILE_WHY_COOLING:
        return timers[WILE_TIMER_COOLDOWN];
    case WILE_WHY_NOT_HELD:
        return timers[WILE_TIMER_HELD];
    case WILE_WHY_TOO_SOON:
        return timers[WILE_TIMER_AFTER] >= 0 ? timers[WILE_TIMER_AFTER] : timers[WILE_TIMER_EVERY];
    default:
        return -1;
    }
}

wile_verdict wile__verdict_make(const wile__step *step, int transition, wile_reason reason)
{
    const wile__transition *judged = &step->call.chart->transitions[transition];
    int timer = awaited_timer(judged, reason);
    return (wile_verdict){.reason = reason,
                          .transition = transition,
                          .state = judged->info.source,
                          .rival = -1,
                          .remaining = timer < 0 ? 0 : wile__get64(step->brain + timer),
                          .subject = "",
                          .text = "",
                          .merit = (double)NAN};
}

bool wile__contest_rate(wile__rehearsal *rehearsal, const wile__contest *contest,
                        wile_verdict *verdict)
{
    const wile__transition *branch = &rehearsal->step->call.chart->transitions[verdict->transition];
    assert(branch->merit >= 0 && branch->info.source == contest->choice);
    rehearsal->guessed = false;
    double merit = wile__evaluate(rehearsal->step, branch->merit);
    if (rehearsal->guessed)
        return true;
    bool counts = wile__merit_counts(&branch->info, merit);
    verdict->merit = merit;
    if (counts && branch->info.weight && !contest->guessed && merit <= contest->total)
        verdict->chance = merit / contest->total;
    return counts;
}

void wile__judge_branches(wile__step *step, int choice, wile_verdict_fn *on_verdict,
                          wile__value_heard_fn *on_read, void *user)
{
    const wile_chart *chart = step->call.chart;
    wile__tap *tap = step->tap;
    wile__rehearsal rehearsal;
    wile__rehearsal_begin(&rehearsal, step);
    wile__contest contest = wile__contest_of(&rehearsal, choice);
    rehearsal.on_read = on_read;
    rehearsal.user = user;
    bool settled = contest.competitors > 0;
    wile_list tried = chart->states[choice].tried;
    for (int i = 0; i < tried.count; i++) {
        int index = tried.items[i];
        const wile__transition *branch = &chart->transitions[index];
        if (branch->defers)
            continue;
        if (index == contest.barred) {
            wile_verdict verdict = wile__verdict_make(step, index, WILE_WHY_REPEATS);
            on_verdict(user, &verdict);
            continue;
        }
        rehearsal.holds_back = settled && branch->merit < 0;
        wile_verdict verdict =
            wile__verdict_make(step, index, wile__rehearsal_enabled(&rehearsal, index));
        if (verdict.reason == WILE_WHY_FIRES && branch->merit < 0)
            settled = true;
        else if (verdict.reason == WILE_WHY_FIRES &&
                 !wile__contest_rate(&rehearsal, &contest, &verdict))
            verdict.reason = WILE_WHY_NO_MERIT;
        on_verdict(user, &verdict);
    }
    step->tap = tap;
}
