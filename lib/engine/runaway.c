/* Stops a call that takes too many microsteps at one instant, and names its cycle. Only the last
 * WILE_RECENT transitions before the limit are noted, so ordinary calls pay nothing for it. The
 * cycle is the shortest period with which they repeat: in b c b c b c, it is b c. */
#include "engine/microstep.h"

static bool in_choice(const wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    for (int slot = 0; slot < chart->layout.slots; slot++)
        if (chart->states[wile__slot(step->brain, slot)].info.kind == WILE_KIND_CHOICE)
            return true;
    return false;
}

/* `recent` is a ring in which `last` is the newest of `known` entries. */
static int shortest_period(const int *recent, int last, int known)
{
    for (int period = 1; period <= known / 2; period++) {
        int back = 0;
        while (back + period < known &&
               recent[(last - back) % WILE_RECENT] == recent[(last - back - period) % WILE_RECENT])
            back++;
        if (back + period == known)
            return period;
    }
    return 0;
}

static void report_runaway(wile__step *step, const int *recent)
{
    const wile_chart *chart = step->call.chart;
    int last = step->progress.microsteps;
    int known = last < WILE_RECENT ? last : WILE_RECENT;
    int period = shortest_period(recent, last, known);
    int shown = period;
    if (!period)
        shown = known < 8 ? known : 8;
    int lost = step->progress.raised.count + step->progress.sent.count;
    bool eventless = true;
    bool branches = true;
    char buffer[1024];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text, "more than %d microsteps in one call, %s: ", chart->max_microsteps,
                      period ? "in the cycle" : "ending with");
    for (int back = shown; back-- > 0;) {
        int transition = recent[(last - back) % WILE_RECENT];
        eventless &= chart->transitions[transition].info.eventless;
        branches &= wile__is_branch(chart, transition);
        wile__text_add(&text, chart->transitions[transition].info.label);
        wile__text_add(&text, back ? ", " : "; ");
    }
    wile__text_add(
        &text, branches    ? "these are branches of choices: give one a way out"
               : eventless ? "these are eventless: to poll one once a tick, give it "
                             "event=\"wile.tick\", or in C drop WILE_ALWAYS"
                           : "break the cycle, or raise the chart's limit, WILE_LIMIT_MICROSTEPS");
    if (lost)
        wile__text_printf(&text, "; %d waiting events were discarded", lost);
    wile__step_error(step, WILE_ERROR_RUNAWAY,
                     chart->transitions[recent[last % WILE_RECENT]].info.place, buffer);
}

bool wile__near_limit(wile__step *step, int transition)
{
    const wile_chart *chart = step->call.chart;
    int *recent = (int *)(void *)(step->scratch + chart->scratch.recent);
    int past = step->progress.microsteps - chart->max_microsteps;
    recent[step->progress.microsteps % WILE_RECENT] = transition;
    /* A choice is no place to be left in, so it gets a few more. */
    if (past <= 0 || (past <= WILE_RECENT && in_choice(step)))
        return true;
    report_runaway(step, recent);
    step->progress.halted = true;
    return false;
}
