/* Without exact time a timer is polled, and a leaf takes one polled transition in a tick.
 *
 *     Aim --after 520ms--> Shoot      Aim --after 500ms--> Dodge
 *
 * Short ticks lead to Dodge. A tick that passes both deadlines leads to Shoot, which is tried
 * first. In the same way, an `every` whose period is no longer than a tick is ready on each one,
 * and what is tried after it never gets a turn.
 *
 * Pairs like these are picked out from the tables, and reported only if the engine then does one
 * thing with short ticks and another with long ones. */
#include "analysis/lint/frame_rate.h"

#include "analysis/lint/trial.h"
#include "base/number.h"
#include "engine/select.h"

/* The longest tick that a game is expected to keep up: 10 frames a second. */
#define FRAME_RATE_SLOWEST WILE_MS(100)

enum { FRAME_RATE_CANDIDATES = 64, FRAME_RATE_TICKS = 8 };

/* Two polled transitions, in the order tried, and how often each fired in the last run. */
typedef struct frame_pair {
    wile__lint *lint;
    int state; /* both are tried while it is active */
    int first, second;
    int first_fired, second_fired;
    bool is_prepared;
} frame_pair;

static void frame_notify(void *user, const wile_notice *notice)
{
    frame_pair *pair = user;
    pair->lint->effort -= 8;
    pair->first_fired += notice->kind == WILE_NOTICE_TRANSITION && notice->index == pair->first;
    pair->second_fired += notice->kind == WILE_NOTICE_TRANSITION && notice->index == pair->second;
}

/* Finds values under which both guards hold. */
static bool frame_solve(frame_pair *pair)
{
    wile__lint *lint = pair->lint;
    if (!pair->is_prepared && !wile__trial_prepare(lint, frame_notify, pair))
        return false;
    pair->is_prepared = true;
    wile__goal goals[FRAME_RATE_CANDIDATES + 1];
    int count = wile__lint_goal(lint, goals, 0, pair->first, true);
    count = wile__lint_goal(lint, goals, count, pair->second, true);
    int own = count;
    /* If it can, it also keeps whatever is tried before the second out of the way. */
    wile__candidates candidates;
    wile__candidates_begin(&candidates, lint->chart, pair->state, WILE_EVENT_TICK, false);
    for (int next = 0; count < FRAME_RATE_CANDIDATES &&
                       (next = wile__candidates_next(&candidates)) != pair->second;)
        if (next != pair->first)
            count = wile__lint_goal(lint, goals, count, next, false);
    return wile__trial_solve(lint, goals, count) ||
           (count > own && wile__trial_solve(lint, goals, own));
}

/* Starts afresh and ticks. False if the engine fails. */
static bool frame_run(frame_pair *pair, wile_time dt, int ticks)
{
    bool ran = wile__trial_place(pair->lint, pair->state);
    pair->first_fired = pair->second_fired = 0;
    while (ran && ticks-- > 0)
        ran = wile__trial_tick(pair->lint, dt) >= 0;
    return ran;
}

static bool frame_is_lone_after(const wile__transition *own)
{
    return own->info.after > 0 && own->info.after_longest < 0 && own->info.held < 0 &&
           !wile__has_computed_timer(own);
}

/* Whether entering `outer` by default enters `inner`, so that their timers start together. */
static bool frame_starts_with(const wile_chart *chart, int inner, int outer)
{
    for (; inner != outer; inner = chart->states[inner].info.parent) {
        const wile_state_info *parent = &chart->states[chart->states[inner].info.parent].info;
        if (parent->initial.count && !wile__within(chart, parent->initial.items[0], inner))
            return false;
    }
    return true;
}

static void frame_try_timers(frame_pair *pair)
{
    wile__lint *lint = pair->lint;
    const wile__transition *later = &lint->chart->transitions[pair->first];
    const wile__transition *sooner = &lint->chart->transitions[pair->second];
    wile_time gap = later->info.after - sooner->info.after;
    int outer = later->info.source < sooner->info.source ? later->info.source : sooner->info.source;
    if (!frame_is_lone_after(later) || !frame_is_lone_after(sooner) || gap <= 0 ||
        gap >= FRAME_RATE_SLOWEST || !sooner->info.targets.count ||
        !frame_starts_with(lint->chart, pair->state, outer) || !frame_solve(pair))
        return;
    if (!frame_run(pair, sooner->info.after, 1) || !pair->second_fired ||
        !frame_run(pair, later->info.after, 1) || !pair->first_fired || pair->second_fired)
        return;
    wile__text text = wile__lint_text(lint, pair->second);
    wile__text_add(&text, " is due ");
    wile__text_duration(&text, gap);
    wile__text_printf(&text, " before %s, but loses to it if one tick passes both deadlines",
                      later->info.label);
    wile__trial_describe(lint, &text);
    wile__text_add(&text, "; give the chart exact time, or have the earlier timer tried first");
    wile__lint_report(lint, WILE_RULE_TIMER_ORDER, -1, pair->second);
}

static bool frame_try_beat(frame_pair *pair)
{
    wile__lint *lint = pair->lint;
    const wile__transition *beat = &lint->chart->transitions[pair->first];
    const wile_transition_info *hidden = &lint->chart->transitions[pair->second].info;
    wile_time period = beat->info.every;
    if (period <= 0 || period > FRAME_RATE_SLOWEST || !frame_solve(pair))
        return false;
    /* Long enough for the hidden transition's own timers, in a bounded number of ticks. */
    wile_time wait = hidden->after > hidden->every ? hidden->after : hidden->every;
    wait = hidden->after_longest > wait ? hidden->after_longest : wait;
    wait = hidden->held > wait ? hidden->held : wait;
    wile_time dt = wait > period ? wait : period;
    if (!frame_run(pair, dt, FRAME_RATE_TICKS) || pair->first_fired < FRAME_RATE_TICKS ||
        pair->second_fired)
        return false;
    /* From there, a tick too short for a beat lets it through. */
    if (wile__trial_tick(lint, 0) < 0 || !pair->second_fired)
        return false;
    wile__text text = wile__lint_text(lint, pair->first);
    wile__text_add(&text, " is ready on every tick of ");
    wile__text_duration(&text, period);
    wile__text_printf(&text, " or more, and then hides %s", hidden->label);
    wile__trial_describe(lint, &text);
    wile__text_add(&text, "; give the chart exact time, or the hidden one a higher priority");
    wile__lint_report(lint, WILE_RULE_FAST_BEAT, -1, pair->first);
    return true;
}

/* Tries each pair of which at least one is the state's own, and the other its or an ancestor's. */
static void frame_try_state(frame_pair *pair)
{
    wile__lint *lint = pair->lint;
    const wile__transition *transitions = lint->chart->transitions;
    int polled[FRAME_RATE_CANDIDATES];
    int count = 0;
    wile__candidates candidates;
    wile__candidates_begin(&candidates, lint->chart, pair->state, WILE_EVENT_TICK, false);
    for (int next = 0;
         count < FRAME_RATE_CANDIDATES && (next = wile__candidates_next(&candidates)) >= 0;)
        if (wile__lint_is_live(lint, next))
            polled[count++] = next;
    for (int i = 0; i < count; i++) {
        pair->first = polled[i];
        const wile_transition_info *first = &transitions[pair->first].info;
        unsigned *reported = &lint->facts[pair->first].reported;
        for (int j = i + 1; j < count && (first->after > 0 || first->every > 0); j++) {
            pair->second = polled[j];
            if (--lint->effort <= 0 || lint->arena.failed)
                return;
            if (first->source != pair->state &&
                transitions[pair->second].info.source != pair->state)
                continue;
            if (!wile__lint_excuses(lint, pair->first, WILE_RULE_TIMER_ORDER))
                frame_try_timers(pair);
            if (!(*reported >> WILE_RULE_FAST_BEAT & 1) &&
                !wile__lint_excuses(lint, pair->second, WILE_RULE_FAST_BEAT) &&
                frame_try_beat(pair))
                *reported |= 1U << WILE_RULE_FAST_BEAT;
        }
    }
}

void wile__lint_frame_rate(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    frame_pair pair = {.lint = lint};
    if (chart->info.exact_time || chart->info.state_count == 1)
        return;
    for (; pair.state < chart->info.state_count; pair.state++)
        if (lint->reachable[pair.state] && chart->states[pair.state].info.transitions.count &&
            chart->states[pair.state].info.kind != WILE_KIND_CHOICE)
            frame_try_state(&pair);
}
