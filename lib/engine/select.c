/* Chooses the transitions of a microstep, in two rounds.
 *
 * First each active leaf makes one pick: the first enabled transition among its own and its
 * ancestors'. Each state's transitions are already sorted, so the candidates come from merging one
 * list for each level. A choice with weights or scores lets its branches compete instead.
 *
 * Then picks that conflict are settled, in the order in which they were made. In Boss{Legs | Arms},
 * if Legs picks Walk -> Run and Arms picks Boss -> Dead, both would leave Walk. The higher priority
 * wins, and on a tie Walk -> Run does, since its source lies inside the other's. */
#include "engine/select.h"

#include "chart/precedence.h"
#include "engine/history.h"
#include "engine/timers.h"

#include <math.h>

static void skip_to_listener(const wile__candidates *candidates, struct wile__level *level)
{
    for (; level->next < level->end; level->next++) {
        const wile__transition *transition = &candidates->chart->transitions[*level->next];
        if ((candidates->sent || !transition->defers) &&
            wile__listens(candidates->chart, &transition->info, candidates->event))
            return;
    }
}

void wile__candidates_begin(wile__candidates *candidates, const wile_chart *chart, int leaf,
                            int event, bool sent)
{
    candidates->chart = chart;
    candidates->event = event;
    candidates->sent = sent;
    candidates->levels = 0;
    for (int state = leaf; state >= 0; state = chart->states[state].info.parent) {
        wile_list tried = chart->states[state].tried;
        if (!tried.count || (event == WILE_EVENT_NONE && !chart->states[state].has_eventless))
            continue;
        struct wile__level *level = &candidates->level[candidates->levels];
        *level = (struct wile__level){tried.items, tried.items + tried.count};
        skip_to_listener(candidates, level);
        if (level->next < level->end)
            candidates->levels++;
    }
}

int wile__candidates_next(wile__candidates *candidates)
{
    struct wile__level *best = NULL;
    for (int i = 0; i < candidates->levels; i++) {
        struct wile__level *level = &candidates->level[i];
        if (level->next < level->end &&
            (!best || wile__is_tried_before(candidates->chart, *level->next, *best->next)))
            best = level;
    }
    if (!best)
        return -1;
    int transition = *best->next++;
    skip_to_listener(candidates, best);
    return transition;
}

static bool still_running(const wile__step *step, int cell)
{
    return cell >= 0 && wile__get64(step->brain + cell) > 0;
}

wile_reason wile__enabled(wile__step *step, int transition)
{
    const wile__transition *candidate = &step->call.chart->transitions[transition];
    const int *timers = candidate->timers;
    if (WILE_RARELY(step->call.chart->has_freeze) && candidate->info.polled &&
        step->call.event == WILE_EVENT_TICK &&
        wile__frozen_by(step->call.chart, step->brain, candidate->info.source))
        return WILE_WHY_FROZEN;
    if (candidate->info.at_deadline) {
        /* It is polled only once it is overdue. Until then it is deadlines.c's to try. */
        int64_t left = wile__get64(step->brain + wile__deadline_cell(candidate));
        if (left != WILE_TIMER_OVERDUE)
            return left == WILE_TIMER_SPENT ? WILE_WHY_SPENT : WILE_WHY_TOO_SOON;
    }
    if (candidate->timed) {
        if (still_running(step, timers[WILE_TIMER_COOLDOWN]))
            return WILE_WHY_COOLING;
        if (still_running(step, timers[WILE_TIMER_AFTER]) ||
            still_running(step, timers[WILE_TIMER_EVERY]))
            return WILE_WHY_TOO_SOON;
        if (timers[WILE_TIMER_HELD] >= 0) {
            int64_t left = wile__get64(step->brain + timers[WILE_TIMER_HELD]);
            if (left < 0)
                return WILE_WHY_GUARD_FALSE;
            return left > 0 ? WILE_WHY_NOT_HELD : WILE_WHY_FIRES;
        }
    }
    return wile__holds(step, candidate->guard) ? WILE_WHY_FIRES : WILE_WHY_GUARD_FALSE;
}

static bool wants_verdicts(const wile__step *step)
{
    return step->tap && step->tap->on_verdict;
}

static bool try_transition(wile__step *step, int transition)
{
    wile_reason reason = wile__enabled(step, transition);
    if (wants_verdicts(step))
        step->tap->on_verdict(step->tap, transition, reason, -1, true);
    return reason == WILE_WHY_FIRES;
}

static void outranked(const wile__step *step, int loser, int winner, bool tried)
{
    if (wants_verdicts(step) && loser != winner)
        step->tap->on_verdict(step->tap, loser, WILE_WHY_OUTRANKED, winner, tried);
}

/* The weight or score of a branch that competes, or NaN. */
static double merit_of(wile__step *step, int transition)
{
    const wile__transition *branch = &step->call.chart->transitions[transition];
    if (branch->merit < 0 || !try_transition(step, transition))
        return (double)NAN;
    double merit = wile__evaluate(step, branch->merit);
    return wile__merit_counts(&branch->info, merit) ? merit : (double)NAN;
}

/* In these, the branch `barred` is left out. It may be -1. */

static int highest_score(wile__step *step, wile_list branches, int barred)
{
    int best = -1;
    double highest = 0;
    for (int i = 0; i < branches.count; i++) {
        double score =
            branches.items[i] == barred ? (double)NAN : merit_of(step, branches.items[i]);
        if (!isnan(score) && (best < 0 || score > highest)) {
            best = branches.items[i];
            highest = score;
        }
    }
    return best;
}

static int draw_by_weight(wile__step *step, wile_list branches, int barred)
{
    double total = 0;
    for (int i = 0; i < branches.count; i++) {
        double weight =
            branches.items[i] == barred ? (double)NAN : merit_of(step, branches.items[i]);
        total += isnan(weight) ? 0 : weight;
    }
    if (total <= 0)
        return -1;
    /* A double has room for 53 random bits. */
    double fraction = (double)(wile__draw(step->call.chart, step->brain) >> 11) * 0x1p-53;
    double mark = fraction * total;
    double passed = 0;
    int drawn = -1;
    for (int i = 0; i < branches.count && passed <= mark; i++) {
        double weight =
            branches.items[i] == barred ? (double)NAN : merit_of(step, branches.items[i]);
        if (!isnan(weight)) {
            passed += weight;
            drawn = branches.items[i];
        }
    }
    return drawn;
}

static int first_enabled_branch(wile__step *step, wile_list branches, bool even_with_merit)
{
    for (int i = 0; i < branches.count; i++) {
        const wile__transition *branch = &step->call.chart->transitions[branches.items[i]];
        if (!branch->defers && (even_with_merit || branch->merit < 0) &&
            try_transition(step, branches.items[i]))
            return branches.items[i];
    }
    return -1;
}

int wile__first_competitor(wile__step *step, wile_list branches, int barred)
{
    const wile__transition *transitions = step->call.chart->transitions;
    bool any_guard = false;
    for (int i = 0; i < branches.count; i++) {
        const wile__transition *branch = &transitions[branches.items[i]];
        bool is_guarded = branch->guard >= 0 || branch->timed;
        bool is_way_out = any_guard && !is_guarded && i == branches.count - 1;
        any_guard |= is_guarded;
        if (branches.items[i] != barred && !branch->defers && !is_way_out &&
            try_transition(step, branches.items[i]))
            return branches.items[i];
    }
    return -1;
}

static int compete(wile__step *step, const wile__state *choice, int barred)
{
    if (choice->weighs)
        return draw_by_weight(step, choice->tried, barred);
    return choice->scores ? highest_score(step, choice->tried, barred)
                          : wile__first_competitor(step, choice->tried, barred);
}

int wile__last_branch(const wile_chart *chart, const unsigned char *brain, int choice)
{
    const wile__state *state = &chart->states[choice];
    int number = state->info.no_repeat ? wile__get16(brain + state->last_branch) : 0;
    return number > 0 && number <= state->info.transitions.count
               ? state->info.transitions.first + number - 1
               : -1;
}

/* Branches with a weight or score compete: first all but the one that may not repeat, then that one
 * too. Failing those, the others go in order, and then any. */
static int choose_branch(wile__step *step, int index)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *choice = &chart->states[index];
    wile_list branches = choice->tried;
    int barred = wile__last_branch(chart, step->brain, index);
    int chosen = compete(step, choice, barred);
    if (chosen < 0 && barred >= 0) {
        barred = -1;
        chosen = compete(step, choice, barred);
    }
    if (chosen < 0)
        chosen = first_enabled_branch(step, branches, false);
    if (chosen < 0)
        chosen = first_enabled_branch(step, branches, true);
    for (int i = 0; i < branches.count && wants_verdicts(step); i++) {
        int branch = branches.items[i];
        if (branch == barred)
            step->tap->on_verdict(step->tap, branch, WILE_WHY_REPEATS, -1, true);
        else
            outranked(step, branch, chosen, chart->transitions[branch].merit >= 0);
    }
    return chosen;
}

/* The branch that a test makes a choice take, or -1. */
static int forced_branch(wile__step *step, int choice)
{
    const wile_stubs *stubs = step->call.env->stubs;
    const wile_state_info *info = &step->call.chart->states[choice].info;
    if (!stubs || !stubs->choose || info->kind != WILE_KIND_CHOICE)
        return -1;
    int branch = stubs->choose(stubs->user, choice, &step->call);
    if (branch < info->transitions.first ||
        branch >= info->transitions.first + info->transitions.count)
        return -1;
    if (wants_verdicts(step))
        step->tap->on_verdict(step->tap, branch, WILE_WHY_FIRES, -1, true);
    return branch;
}

int wile__pick_for_leaf(wile__step *step, int leaf, int event, bool sent)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *state = &chart->states[leaf];
    wile__candidates candidates;
    wile__candidates_begin(&candidates, chart, leaf, event, sent);
    int pick = -1;
    for (int next = 0; pick < 0 && (next = wile__candidates_next(&candidates)) >= 0;) {
        bool may_be_branch =
            event == WILE_EVENT_NONE && chart->transitions[next].info.source == leaf;
        int forced = may_be_branch ? forced_branch(step, leaf) : -1;
        if (forced >= 0)
            pick = forced;
        else if (may_be_branch && wile__branches_compete(state))
            pick = choose_branch(step, leaf);
        else if (try_transition(step, next))
            pick = next;
    }
    for (int next = 0; wants_verdicts(step) && (next = wile__candidates_next(&candidates)) >= 0;)
        outranked(step, next, pick, false);
    return pick;
}

int wile__add_pick(wile__step *step, int count, int transition)
{
    const wile_chart *chart = step->call.chart;
    wile__pick *picks = wile__picks(step);
    /* Only a source with several leaves below it can be picked twice. */
    bool shared = chart->states[chart->transitions[transition].info.source].width > 1;
    for (int i = count; shared && i-- > 0;)
        if (picks[i].transition == transition)
            return count;
    assert(count < chart->layout.slots);
    picks[count] = (wile__pick){transition, wile__domain(step, transition)};
    return count + 1;
}

bool wile__in_conflict(const wile_chart *chart, wile__pick a, wile__pick b)
{
    if (a.domain >= 0 && b.domain >= 0)
        return wile__within(chart, a.domain, b.domain) || wile__within(chart, b.domain, a.domain);
    if (a.domain < 0 && b.domain < 0)
        return false;
    wile__pick exiting = a.domain >= 0 ? a : b;
    wile__pick targetless = a.domain >= 0 ? b : a;
    const wile_transition_info *shield = &chart->transitions[targetless.transition].info;
    return chart->transitions[exiting.transition].info.priority < shield->priority &&
           shield->source != exiting.domain && wile__within(chart, shield->source, exiting.domain);
}

static bool displaces(const wile_chart *chart, wile__pick later, wile__pick earlier)
{
    const wile_transition_info *a = &chart->transitions[later.transition].info;
    const wile_transition_info *b = &chart->transitions[earlier.transition].info;
    if (a->priority != b->priority)
        return a->priority > b->priority;
    return a->source != b->source && wile__within(chart, a->source, b->source);
}

/* Winners' domains are disjoint and in document order, so a pick can only conflict with those after
 * the last winner whose domain lies wholly before it. That keeps thousands of regions linear. */
static int first_rival(const wile_chart *chart, const wile__pick *winners, int count,
                       wile__pick pick)
{
    int from = pick.domain >= 0 ? pick.domain : chart->transitions[pick.transition].info.source;
    while (count > 0 && (winners[count - 1].domain < 0 ||
                         chart->states[winners[count - 1].domain].info.end > from))
        count--;
    return count;
}

int wile__resolve_conflicts(wile__step *step, int count)
{
    const wile_chart *chart = step->call.chart;
    wile__pick *picks = wile__picks(step);
    bool any_exit = false;
    int winners = 0;
    for (int next = 0; next < count; next++) {
        wile__pick pick = picks[next];
        any_exit |= pick.domain >= 0;
        int first = any_exit ? first_rival(chart, picks, winners, pick) : winners;
        int victor = -1;
        for (int i = first; i < winners && victor < 0; i++)
            if (wile__in_conflict(chart, pick, picks[i]) && !displaces(chart, pick, picks[i]))
                victor = picks[i].transition;
        if (victor >= 0) {
            outranked(step, pick.transition, victor, true);
            continue;
        }
        for (int i = first; i < winners; i++) {
            if (wile__in_conflict(chart, pick, picks[i]))
                outranked(step, picks[i].transition, pick.transition, true);
            else
                picks[first++] = picks[i];
        }
        picks[first] = pick;
        winners = first + 1;
    }
    return winners;
}

int wile__select(wile__step *step, int event, bool sent)
{
    const wile_chart *chart = step->call.chart;
    int count = 0;
    int deferral = -1;
    /* Thousands of regions that complete at once would otherwise each ask all the others. */
    if (event >= 0 && !chart->events[event].heard)
        return 0;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        int leaf = wile__slot(step->brain, slot);
        int pick = leaf ? wile__pick_for_leaf(step, leaf, event, sent) : -1;
        if (pick >= 0 && !chart->transitions[pick].defers)
            count = wile__add_pick(step, count, pick);
        else if (deferral < 0)
            deferral = pick;
    }
    if (count > 1)
        return wile__resolve_conflicts(step, count);
    if (count == 1 || deferral < 0)
        return count;
    wile__picks(step)[0] = (wile__pick){deferral, -1};
    return WILE_SELECT_DEFERRED;
}
