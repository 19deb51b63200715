/* Finds the agents that break a property, without judging them all at every tick.
 *
 * A few agents are screened in each frame: the judge is told of one long tick since the last time.
 * That misses what came and went in between, so it lists nobody. It only picks agents for a trial,
 * in which the judge hears all that they do, as it does for those that the page follows.
 *
 * Even then it has not heard the past. Take `whenever noise > 5 reach Alert within 1s`, and an
 * agent that is Idle with noise at 9 when the trial begins. It may have been Alert a moment ago,
 * and that would do. So the property is in doubt, and is not judged until the noise has fallen.
 * There is no doubt about a state such as Dead, since an agent that had reached it would still be
 * there. */
#include "analysis/judge/waiting.h"
#include "base/number.h"
#include "base/text.h"
#include "chart/precedence.h"
#include "engine/step.h"
#include "live/sighting.h"

#define SHORTEST_TRIAL WILE_SECONDS(2)
#define SHORTEST_DOUBT WILE_SECONDS(1)

enum { SCREENING_FRAMES = 1024, FEWEST_SCREENED = 8, MOST_DOUBTS = 32 };

static unsigned char *notes_of(wile__member who)
{
    return (unsigned char *)(wile__sighting_of(who)->leaves + who.crowd->slot_count);
}

static void *find_notes(void *user, const wile_call *call, size_t size)
{
    (void)call;
    (void)size;
    return notes_of(((wile_live *)user)->session.judged);
}

static void tell_judge(wile_live *live, wile__member who, const wile_notice *notice)
{
    live->session.judged = who;
    live->judge.observer.notify(live->judge.observer.user, notice);
}

/* The place among the judge's own clocks of the one for this state's `elapsed`, or -1. */
static int clock_of(const wile_chart *chart, int state)
{
    for (int i = 0; i < chart->clocked_states.count; i++)
        if (chart->clocked_states.items[i] == state)
            return i;
    return -1;
}

/* ---- Verdicts ---- */

/* A trial must last for as long as the breach took to come about. */
static void ask_for_trial(wile__member who, const wile_breach *breach)
{
    const wile_chart *chart = who.crowd->chart;
    const wile_property_info *property = &chart->properties[breach->property].info;
    wile_time length = SHORTEST_TRIAL + (property->within > 0 ? property->within : breach->held);
    int clock = clock_of(chart, property->state);
    if (clock >= 0)
        length += wile__get64(notes_of(who) + chart->clock_notes + WILE_CLOCKS_HEADER +
                              (size_t)clock * WILE_CLOCK_SIZE);
    wile__sighting_of(who)->trial_length = length;
}

static void list_breach(wile__live_session *session, const wile_breach *breach)
{
    wile__seen_breach *list = session->breaches;
    size_t newer = 0;
    while (newer < WILE_LIVE_BREACHES - 1 && !wile__same_member(list[newer].who, session->judged))
        newer++;
    memmove(list + 1, list, newer * sizeof *list);
    list->who = session->judged;
    wile__text text = wile__text_fixed(list->text, sizeof list->text);
    wile__text_add(&text, breach->text);
    for (int i = 0; i < session->trial_count; i++)
        if (wile__same_member(session->trials[i].who, session->judged))
            session->trials[i].length = 0;
}

static void hear_breach(void *user, const wile_breach *breach)
{
    wile_live *live = user;
    if (breach->call->env == &live->quiet_env)
        ask_for_trial(live->session.judged, breach);
    else
        list_breach(&live->session, breach);
}

void wile__breaches_init(wile_live *live)
{
    live->judge = (wile_judge){.find_notes = find_notes, .on_broken = hear_breach, .user = live};
    /* That fills in its observer, which is only ever called from this library. */
    wile_judge_attach(&live->quiet_env, &live->judge);
    wile_observer_remove(&live->quiet_env, &live->judge.observer);
}

/* ---- Judging exactly ---- */

static bool can_be_active_together(const wile_chart *chart, int a, int b)
{
    int above = a;
    while (!wile__within(chart, b, above))
        above = chart->states[above].info.parent;
    return above == a || above == b || chart->states[above].info.kind == WILE_KIND_PARALLEL;
}

static bool can_exit(const wile_chart *chart, const wile_transition_info *transition, int state)
{
    int lowest = chart->info.state_count;
    int highest = -1;
    for (int i = 0; i < transition->targets.count; i++) {
        int target = transition->targets.items[i];
        lowest = target < lowest ? target : lowest;
        highest = target > highest ? target : highest;
    }
    return highest >= 0 &&
           wile__within(chart, state, wile__domain_around(chart, transition, lowest, highest));
}

/* Whether an agent can reach a `whenever`'s goal and leave it with no new start of the count. */
static bool can_pass_through_goal(const wile_chart *chart, const wile_property_info *property)
{
    const wile_state_info *goal = &chart->states[property->goal].info;
    if (!can_be_active_together(chart, property->state, property->goal) ||
        (goal->kind == WILE_KIND_FINAL && goal->parent == 0))
        return false;
    for (int i = 0; i < chart->info.transition_count; i++) {
        const wile_transition_info *transition = &chart->transitions[i].info;
        if (can_be_active_together(chart, transition->source, property->goal) &&
            can_exit(chart, transition, property->goal))
            return true;
    }
    return goal->kind == WILE_KIND_CHOICE;
}

/* A clock of the judge's own starts from 0, so what that alone makes true is passed over too. */
static void begin_exact_notes(const wile_live *live, wile__member who)
{
    const wile_chart *chart = who.crowd->chart;
    wile__sighting *seen = wile__sighting_of(who);
    unsigned char *notes = notes_of(who);
    memset(notes, 0, who.crowd->notes_size);
    seen->is_exact = true;
    seen->is_screened = false;
    seen->judged_at = live->time;
    seen->trial_length = 0;
    seen->doubts = 0;
    for (int i = 0; i < chart->info.property_count; i++) {
        const wile__property *property = &chart->properties[i];
        bool is_in_doubt =
            property->info.goal >= 0 && can_pass_through_goal(chart, &property->info);
        if (is_in_doubt || clock_of(chart, property->info.state) >= 0)
            notes[property->notes] = WILE_JUDGE_SETTLED;
        if (is_in_doubt && i < MOST_DOUBTS)
            seen->doubts |= UINT32_C(1) << i;
    }
}

static void settle_doubts(wile__member who, const wile_notice *notice)
{
    const wile_chart *chart = who.crowd->chart;
    const unsigned char *brain = ((const wile__step *)(const void *)notice->call)->brain;
    wile__sighting *seen = wile__sighting_of(who);
    for (int i = 0; i < chart->info.property_count && i < MOST_DOUBTS; i++) {
        const wile__property *property = &chart->properties[i];
        int goal = property->info.goal;
        bool is_reached =
            notice->kind == WILE_NOTICE_ENTER
                ? notice->index == goal
                : notice->kind == WILE_NOTICE_TICK && goal >= 0 && wile__active(chart, brain, goal);
        if (is_reached || notes_of(who)[property->notes] != WILE_JUDGE_SETTLED)
            seen->doubts &= ~(UINT32_C(1) << i);
    }
}

void wile__judge_exactly(wile_live *live, wile__member who, const wile_notice *notice)
{
    const wile_chart *chart = notice->call->chart;
    if (!chart->notes_size || !wile__crowd_has_chart(who.crowd, chart))
        return;
    if (!wile__sighting_of(who)->is_exact)
        begin_exact_notes(live, who);
    tell_judge(live, who, notice);
    if (wile__sighting_of(who)->doubts)
        settle_doubts(who, notice);
}

int wile__doubted_property(const wile_live *live, wile__member who)
{
    const wile__sighting *seen = wile__sighting_of(who);
    wile_time watched = live->time - seen->judged_at;
    for (int i = 0; seen->is_exact && watched >= SHORTEST_DOUBT && i < MOST_DOUBTS; i++)
        if (seen->doubts >> i & 1 && watched >= who.crowd->chart->properties[i].info.within)
            return i;
    return -1;
}

/* ---- Trials ---- */

static void end_trial(wile_live *live, int index)
{
    wile__live_session *session = &live->session;
    wile__member who = session->trials[index].who;
    session->trials[index] = session->trials[--session->trial_count];
    wile__stop_hearing(live, who);
}

/* Time in doubt does not count toward a trial, unless its place is needed. */
static void end_trials(wile_live *live, bool needs_place)
{
    wile__live_session *session = &live->session;
    for (int i = session->trial_count - 1; i >= 0; i--) {
        wile__trial *trial = &session->trials[i];
        if (wile__sighting_of(trial->who)->doubts)
            trial->doubted_at = live->time;
        bool must_go = needs_place && session->trial_count == WILE_LIVE_TRIALS;
        if (live->time - (must_go ? trial->began : trial->doubted_at) >= trial->length)
            end_trial(live, i);
    }
}

static void begin_trial(wile_live *live, wile__member who, wile_time length)
{
    wile__live_session *session = &live->session;
    end_trials(live, true);
    if (session->trial_count == WILE_LIVE_TRIALS)
        return;
    session->trials[session->trial_count++] = (wile__trial){who, length, live->time, live->time};
    wile__renew_watches(live);
}

/* ---- Screening ---- */

static void tell_of(wile_live *live, wile__member who, const wile__step *step,
                    wile_notice_kind kind, int index)
{
    tell_judge(live, who, &(wile_notice){kind, index, .call = &step->call, .passed = step->passed});
}

/* Begins one long tick. The judge's own clocks have been told of the time up to the last change. */
static void begin_tick(wile_live *live, wile__member who, wile__step *step)
{
    const wile__sighting *seen = wile__sighting_of(who);
    wile_time since = seen->is_screened ? seen->judged_at : live->time;
    step->brain = wile__brain_of(live->env, who.crowd->chart, wile__member_agent(who));
    step->tap = NULL;
    step->passed = live->time - (seen->changed_at > since ? seen->changed_at : since);
    step->call = (wile_call){.agent = wile__member_agent(who),
                             .world = live->env->world,
                             .env = &live->quiet_env,
                             .chart = who.crowd->chart,
                             .dt = live->time - since,
                             .event = WILE_EVENT_TICK};
    if (!step->brain)
        return;
    tell_of(live, who, step, WILE_NOTICE_TICK, -1);
    if (who.crowd->chart->clocked_states.count)
        tell_of(live, who, step, WILE_NOTICE_OFFER, 0);
}

/* Whether the notes have anything that an entry could change. */
static bool is_counting(wile__member who)
{
    const wile_chart *chart = who.crowd->chart;
    for (int i = 0; i < chart->info.property_count; i++)
        if (notes_of(who)[chart->properties[i].notes] != WILE_JUDGE_QUIET)
            return true;
    return chart->clocked_states.count > 0;
}

void wile__screen_change(wile_live *live, wile__member who)
{
    const wile_chart *chart = who.crowd->chart;
    const wile__sighting *seen = wile__sighting_of(who);
    if (!seen->is_screened || !is_counting(who))
        return;
    wile__step step;
    begin_tick(live, who, &step);
    for (int slot = 0; slot < who.crowd->slot_count; slot++) {
        int state = wile__leaf_in(who.crowd, step.brain, slot);
        for (; state && !wile__within(chart, seen->leaves[slot].state, state) &&
               chart->states[state].slot == slot;
             state = chart->states[state].info.parent)
            tell_of(live, who, &step, WILE_NOTICE_ENTER, state);
    }
}

/* The longest time allowed by a `whenever` that is being counted, or -1. */
static wile_time longest_wait(wile__member who)
{
    wile_time longest = -1;
    for (int i = 0; i < who.crowd->chart->info.property_count; i++) {
        const wile__property *property = &who.crowd->chart->properties[i];
        if (notes_of(who)[property->notes] == WILE_JUDGE_WAITING && property->info.within > longest)
            longest = property->info.within;
    }
    return longest;
}

static void screen(wile_live *live, wile__member who)
{
    wile__sighting *seen = wile__sighting_of(who);
    if (!who.crowd->notes_size || seen->is_exact ||
        (who.crowd->chart->has_world_fields && !live->env->world))
        return;
    wile__step step;
    begin_tick(live, who, &step);
    if (!step.brain || !wile__leaf_in(who.crowd, step.brain, 0))
        return;
    tell_of(live, who, &step, WILE_NOTICE_RETURN, WILE_OK);
    seen->is_screened = true;
    seen->judged_at = live->time;
    if (wile__is_heard(live, who))
        return;
    /* The next screening is far off, so a spare place goes to one that is only on its way. */
    if (seen->trial_length)
        begin_trial(live, who, seen->trial_length);
    else if (live->session.trial_count < WILE_LIVE_TRIALS / 2 && longest_wait(who) >= 0)
        begin_trial(live, who, SHORTEST_TRIAL + longest_wait(who));
}

void wile__screen_some(wile_live *live)
{
    wile__live_session *session = &live->session;
    end_trials(live, false);
    size_t share = live->population / SCREENING_FRAMES + FEWEST_SCREENED;
    for (size_t i = 0; i < share && i < live->population; i++) {
        session->next_screened = wile__member_from(live, session->next_screened);
        screen(live, session->next_screened);
        session->next_screened.index++;
    }
}
