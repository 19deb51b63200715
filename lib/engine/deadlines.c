/* A tick in exact time stops at each instant when an `after` or an `every` runs out, and the
 * transitions that are due then are picked by the usual rules. The engine takes those, and asks
 * again until none is due.
 *
 * Polled transitions wait for the end of the tick, but their priorities count meanwhile. In
 *
 *     state Alive { when hp <= 0 priority 100 -> Dead; state Windup { after 500ms -> Strike } }
 *
 * an enemy with no hp does not strike at 500 ms: the `after` becomes overdue, and then loses to
 * Alive -> Dead when the tick is offered. */
#include "engine/deadlines.h"

#include "engine/history.h"
#include "engine/select.h"
#include "engine/timers.h"

wile_time wile__time_to_deadline(const wile_chart *chart, const unsigned char *brain)
{
    wile_time soonest = INT64_MAX;
    for (int state = 0; state >= 0; state = wile__next_unfrozen(chart, brain, state)) {
        wile_span span = chart->states[state].info.transitions;
        for (int i = 0; chart->states[state].has_deadlines && i < span.count; i++) {
            const wile__transition *transition = &chart->transitions[span.first + i];
            wile_time left = transition->info.at_deadline
                                 ? wile__get64(brain + wile__deadline_cell(transition))
                                 : -1;
            if (left >= 0 && left < soonest)
                soonest = left;
        }
    }
    return soonest;
}

static bool is_due(const wile__step *step, const wile__transition *transition)
{
    return transition->info.at_deadline &&
           wile__get64(step->brain + wile__deadline_cell(transition)) == 0 &&
           !wile__frozen_by(step->call.chart, step->brain, transition->info.source);
}

/* What a leaf would pick if it were polled now, among the priorities above this one; or -1. */
static int higher_polled_pick(wile__step *step, int leaf, int priority)
{
    const wile_chart *chart = step->call.chart;
    wile__candidates candidates;
    wile__candidates_begin(&candidates, chart, leaf, WILE_EVENT_TICK, false);
    for (int next = 0; (next = wile__candidates_next(&candidates)) >= 0;) {
        if (chart->transitions[next].info.priority <= priority)
            break;
        if (wile__enabled(step, next) == WILE_WHY_FIRES)
            return next;
    }
    return -1;
}

/* A polled transition of higher priority that would keep a leaf's due one from firing, or -1. The
 * leaf would pick it first, or another leaf would pick it and win the conflict. */
static int polled_rival(wile__step *step, int leaf, int due)
{
    const wile_chart *chart = step->call.chart;
    int priority = chart->transitions[due].info.priority;
    if (priority >= chart->highest_polled_priority)
        return -1;
    int rival = higher_polled_pick(step, leaf, priority);
    wile__pick own = {due, wile__domain(step, due)};
    for (int slot = 0; slot < chart->layout.slots && rival < 0; slot++) {
        int other = wile__slot(step->brain, slot);
        int pick = other && other != leaf ? higher_polled_pick(step, other, priority) : -1;
        if (pick >= 0 &&
            wile__in_conflict(chart, own, (wile__pick){pick, wile__domain(step, pick)}))
            rival = pick;
    }
    return rival;
}

static bool can_fire(wile__step *step, int leaf, int index)
{
    const wile__transition *transition = &step->call.chart->transitions[index];
    int cooldown = transition->timers[WILE_TIMER_COOLDOWN];
    wile_reason reason = WILE_WHY_FIRES;
    int rival = -1;
    if (cooldown >= 0 && wile__get64(step->brain + cooldown) > 0)
        reason = WILE_WHY_COOLING;
    else if (!wile__holds(step, transition->guard))
        reason = WILE_WHY_GUARD_FALSE;
    else if ((rival = polled_rival(step, leaf, index)) >= 0)
        reason = WILE_WHY_OUTRANKED;
    if (step->tap && step->tap->on_verdict)
        step->tap->on_verdict(step->tap, index, reason, rival, true);
    return reason == WILE_WHY_FIRES;
}

/* Whether a later leaf lies in this state too, and so will have its own try at its transitions. */
static bool has_later_leaf(const wile__step *step, int state, int slot)
{
    const wile__state *source = &step->call.chart->states[state];
    while (++slot < source->slot + source->width)
        if (wile__slot(step->brain, slot))
            return true;
    return false;
}

static bool is_picked(const wile__step *step, int count, int transition)
{
    for (int i = 0; i < count; i++)
        if (wile__picks(step)[i].transition == transition)
            return true;
    return false;
}

/* Adds the pick of the leaf in a slot, if it has one. Returns the new count. */
static int pick_due(wile__step *step, int slot, int count)
{
    const wile_chart *chart = step->call.chart;
    int leaf = wile__slot(step->brain, slot);
    wile__candidates candidates;
    wile__candidates_begin(&candidates, chart, leaf, WILE_EVENT_TICK, false);
    for (int next = 0; (next = wile__candidates_next(&candidates)) >= 0;) {
        const wile__transition *transition = &chart->transitions[next];
        if (!is_due(step, transition))
            continue;
        if (chart->states[transition->info.source].width > 1 && is_picked(step, count, next))
            break;
        if (can_fire(step, leaf, next))
            return wile__add_pick(step, count, next);
        if (!has_later_leaf(step, transition->info.source, slot))
            wile__miss_deadline(step, next);
    }
    return count;
}

int wile__select_due(wile__step *step)
{
    int count = 0;
    for (int slot = 0; slot < step->call.chart->layout.slots; slot++)
        if (wile__slot(step->brain, slot))
            count = pick_due(step, slot, count);
    return count > 1 ? wile__resolve_conflicts(step, count) : count;
}
