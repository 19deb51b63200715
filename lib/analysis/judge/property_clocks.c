/* The bytes are how much of the present tick has been counted, and then for each clock its time and
 * a mark that its state is about to be resumed.
 *
 * In a tick the engine moves time on, and then at once tries due timers or offers an event. So each
 * of those notices comes while the states that were active, and frozen, meanwhile still are. */
#include "analysis/judge/property_clocks.h"

#include "base/number.h"
#include "engine/stay.h"

enum { CLOCK_RESUMES = 8 }; /* where that mark is in a clock */

static size_t property_clock_offset(int index)
{
    return WILE_CLOCKS_HEADER + (size_t)index * WILE_CLOCK_SIZE;
}

static bool is_resumed_by(const wile__step *step, int transition, int state)
{
    const wile_chart *chart = step->call.chart;
    const wile_transition_info *info = &chart->transitions[transition].info;
    for (int i = 0; info->resumes && i < info->targets.count; i++) {
        const wile__state *target = &chart->states[info->targets.items[i]];
        int owner = wile__is_history(target) ? target->info.parent : info->targets.items[i];
        if (wile__is_remembered(chart, step->brain, owner, state))
            return true;
    }
    return false;
}

static void count_passed_time(const wile__step *step, wile_time passed, unsigned char *clocks)
{
    const wile_chart *chart = step->call.chart;
    wile_time uncounted = passed - wile__get64(clocks);
    wile__put64(clocks, passed);
    for (int i = 0; uncounted > 0 && i < chart->clocked_states.count; i++) {
        int state = chart->clocked_states.items[i];
        unsigned char *clock = clocks + property_clock_offset(i);
        wile_time sum = wile__get64(clock) + uncounted;
        if (wile__active(chart, step->brain, state) && !wile__frozen_by(chart, step->brain, state))
            wile__put64(clock, sum < WILE_TIME_MAX ? sum : WILE_TIME_MAX);
    }
}

void wile__run_property_clocks(const wile__step *step, const wile_notice *notice,
                               unsigned char *clocks)
{
    wile_list states = step->call.chart->clocked_states;
    if (notice->kind == WILE_NOTICE_OFFER || notice->kind == WILE_NOTICE_DEADLINE)
        count_passed_time(step, notice->passed, clocks);
    else if (notice->kind == WILE_NOTICE_TICK || notice->kind == WILE_NOTICE_RETURN)
        wile__put64(clocks, 0);
    for (int i = 0; i < states.count; i++) {
        unsigned char *clock = clocks + property_clock_offset(i);
        if (notice->kind == WILE_NOTICE_TRANSITION &&
            !wile__active(step->call.chart, step->brain, states.items[i]) &&
            is_resumed_by(step, notice->index, states.items[i]))
            clock[CLOCK_RESUMES] = 1;
        if (notice->kind != WILE_NOTICE_ENTER || notice->index != states.items[i])
            continue;
        if (!clock[CLOCK_RESUMES])
            wile__put64(clock, 0);
        clock[CLOCK_RESUMES] = 0;
    }
}

wile_time wile__property_clock(const wile_chart *chart, const unsigned char *clocks, int state)
{
    int index = 0;
    while (chart->clocked_states.items[index] != state)
        index++;
    assert(index < chart->clocked_states.count);
    return wile__get64(clocks + property_clock_offset(index));
}
