#include "tuned/runners.h"

#include "engine/checked_brain.h"
#include "engine/microstep.h"
#include "engine/run.h"

enum { MOST_TIMERS_BY_BITS = 24 };

int wile__pick_by_engine(wile__step *step, wile__picks_so_far *picks, int leaf, int event,
                         bool sent)
{
    int pick = wile__pick_for_leaf(step, leaf, event, sent);
    bool defers = pick >= 0 && step->call.chart->transitions[pick].defers;
    picks->deferred |= defers;
    return defers ? -1 : pick;
}

wile_status wile__take_picks(wile__step *step, const wile__picks_so_far *picks)
{
    if (picks->first < 0)
        return picks->deferred ? WILE_DEFERRED : WILE_DROPPED;
    int count = wile__resolve_conflicts(step, picks->count);
    if (wile__count_microstep(step, wile__picks(step)[0].transition))
        wile__take(step, count);
    return WILE_OK;
}

void wile__tick_unfit(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    void *agent = step->call.agent;
    step->call.agent = step; /* or the agent would look busy */
    step->brain = wile__checked_brain("wile_tick", step->call.env, chart, agent, true);
    step->call.agent = agent;
    if (!step->brain)
        step->progress.status = WILE_ERROR_MISUSE;
    else if (!wile__ended(chart, step->brain))
        wile__tick(step);
}

/* ---- Exact time ---- */

static const wile__leaf *leaf_at(const wile_chart *chart, const unsigned char *brain, int slot)
{
    return wile__leaf_of(chart->runner->leaves, (unsigned)wile__slot(brain, slot));
}

/* Leaves have different numbers of deadlines, and the processor guesses such loops wrong. Where the
 * bits of the leaves say it all, these functions go through the timers instead. */
static bool has_bit_for_each_deadline(const wile_chart *chart)
{
    return !chart->has_freeze && chart->runner->clocks.deadlines <= MOST_TIMERS_BY_BITS;
}

static uint64_t active_deadline_bits(const wile_chart *chart, const unsigned char *brain)
{
    uint64_t bits = 0;
    for (int slot = 0; slot < chart->layout.slots; slot++)
        bits |= leaf_at(chart, brain, slot)->deadline_bits;
    return bits;
}

/* As an unsigned number, a timer that is overdue or spent is far away. */
static uint64_t soonest_by_bits(const wile_chart *chart, const unsigned char *brain)
{
    const wile__clocks *clocks = &chart->runner->clocks;
    uint64_t bits = active_deadline_bits(chart, brain);
    uint64_t soonest = INT64_MAX;
    for (size_t i = 0; i < clocks->deadlines; i++, bits >>= 1) {
        uint64_t left = (uint64_t)wile__get64(brain + clocks->timers + 8 * i) | ((bits & 1) - 1);
        soonest = left < soonest ? left : soonest;
    }
    return soonest;
}

/* Negative if it is overdue, spent or frozen. */
static int64_t time_left_to(const wile__step *step, const wile__deadline *deadline)
{
    const wile_chart *chart = step->call.chart;
    if (chart->has_freeze &&
        wile__frozen_by(chart, step->brain, chart->transitions[deadline->transition].info.source))
        return -1;
    return wile__get64(step->brain + deadline->cell);
}

wile_time wile__time_to_leaf_deadline(const wile__step *step)
{
    if (has_bit_for_each_deadline(step->call.chart))
        return (wile_time)soonest_by_bits(step->call.chart, step->brain);
    uint64_t soonest = INT64_MAX;
    for (int slot = 0; slot < step->call.chart->layout.slots; slot++) {
        const wile__leaf *leaf = leaf_at(step->call.chart, step->brain, slot);
        for (int i = 0; i < leaf->deadline_count; i++) {
            uint64_t left = (uint64_t)time_left_to(step, &leaf->deadlines[i]);
            soonest = left < soonest ? left : soonest;
        }
    }
    return (wile_time)soonest;
}

const wile__deadline *wile__lone_certain_deadline(const wile__step *step)
{
    const wile__deadline *due = NULL;
    int count = 0;
    uint64_t ending = wile__ending_timers(step->call.chart->runner->clocks, step->brain, 0);
    for (int slot = 0; slot < step->call.chart->layout.slots; slot++) {
        const wile__leaf *leaf = leaf_at(step->call.chart, step->brain, slot);
        if (!(leaf->deadline_bits & ending))
            continue;
        for (int i = 0; i < leaf->deadline_count; i++) {
            bool is_due = time_left_to(step, &leaf->deadlines[i]) == 0;
            due = is_due ? &leaf->deadlines[i] : due;
            count += is_due;
        }
    }
    return count == 1 && due->is_certain ? due : NULL;
}

/* A timer with a guard or a cooldown may stay overdue for long, so the poll looks at that one. */
bool wile__reaches_deadline(const wile_chart *chart, const unsigned char *brain, wile_time dt)
{
    if (has_bit_for_each_deadline(chart) && soonest_by_bits(chart, brain) <= (uint64_t)dt)
        return true;
    bool reaches = false;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        const wile__leaf *leaf = leaf_at(chart, brain, slot);
        for (int i = 0; i < leaf->deadline_count; i++) {
            int64_t left = wile__get64(brain + leaf->deadlines[i].cell);
            reaches |= left >= 0 ? left <= dt
                                 : left == WILE_TIMER_OVERDUE && leaf->deadlines[i].is_certain;
        }
    }
    return reaches;
}
