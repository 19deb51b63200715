/* The watches through which the game's calls reach the judge and the breakpoints.
 *
 * One hears all about a few agents: those that are followed, and those on trial. It hears about
 * everyone while a breakpoint waits for any agent to break a property. The other hears everyone's
 * moves, while a breakpoint waits for any agent to enter a state or take a transition. */
#include "live/sighting.h"

#include <string.h>

/* ---- Breakpoints ---- */

static bool breaks_for_anyone(const wile__live_session *session, wile_notice_kind kind)
{
    for (int i = 0; i < session->breakpoint_count; i++)
        if (session->breakpoints[i].for_anyone && session->breakpoints[i].notice == kind)
            return true;
    return false;
}

static const wile__breakpoint *breakpoint_for(const wile__live_session *session,
                                              const wile_notice *notice, bool for_anyone)
{
    for (int i = 0; notice->name && i < session->breakpoint_count; i++) {
        const wile__breakpoint *point = &session->breakpoints[i];
        if (point->notice == notice->kind && point->for_anyone == for_anyone &&
            strcmp(point->name, notice->name) == 0)
            return point;
    }
    return NULL;
}

/* The first hit of a frame is the one that is told. */
static void hit(wile_live *live, wile__member who, const wile__breakpoint *point,
                const char *transition)
{
    wile__live_session *session = &live->session;
    if (!point || !who.crowd || session->hit.crowd)
        return;
    char title[WILE_LIVE_TITLE];
    wile__member_title(who, title);
    session->paused = true;
    session->hit = who;
    session->hits++;
    wile__live_say(live, false, "%s hit the breakpoint on the %s %s%s%s", title, point->kind,
                   point->name, transition ? ", by " : "", transition ? transition : "");
}

/* ---- Hearing ---- */

/* Nobody, if the game has not named it. Calls come in runs, so the last one's crowd is tried first.
 */
static wile__member member_at(wile_live *live, const void *agent)
{
    for (int i = 0; i < live->crowd_end; i++) {
        int place = (live->session.last_heard + i) % live->crowd_end;
        wile__live_crowd *crowd = &live->crowds[place];
        uintptr_t offset = (uintptr_t)agent - (uintptr_t)crowd->agents;
        size_t stride = crowd->count > 1 ? crowd->stride : 1;
        if (offset < crowd->count * stride && offset % stride == 0) {
            live->session.last_heard = place;
            return (wile__member){crowd, offset / stride};
        }
    }
    return (wile__member){0};
}

/* An agent may have two names, and the one by which it is followed or tried counts. */
static wile__member heard_member(wile_live *live, const void *agent)
{
    const wile__live_session *session = &live->session;
    for (int i = 0; i < session->follower_count; i++)
        if (session->followers[i].agent == agent)
            return session->followers[i].who;
    for (int i = 0; i < session->trial_count; i++)
        if (wile__member_agent(session->trials[i].who) == agent)
            return session->trials[i].who;
    return member_at(live, agent);
}

static void hear_closely(void *user, const wile_notice *notice)
{
    wile_live *live = user;
    wile__member who = heard_member(live, notice->call->agent);
    if (!who.crowd)
        return;
    if (notice->kind == WILE_NOTICE_BROKEN)
        hit(live, who, breakpoint_for(&live->session, notice, true), NULL);
    if (wile__follower_of(live, who))
        hit(live, who, breakpoint_for(&live->session, notice, false), NULL);
    wile__judge_exactly(live, who, notice);
}

/* An agent that is not followed has no recording, so its way into a state is told with the hit. */
static void hear_move(void *user, const wile_notice *notice)
{
    wile_live *live = user;
    wile__last_move *last = &live->session.last_move;
    const wile_call *call = notice->call;
    if (notice->kind == WILE_NOTICE_TRANSITION)
        *last = (wile__last_move){call->agent, live->frame, notice->index};
    else if (notice->kind == WILE_NOTICE_EXIT)
        last->agent = NULL;
    const wile__breakpoint *point = breakpoint_for(&live->session, notice, true);
    if (!point)
        return;
    bool is_way_in = notice->kind == WILE_NOTICE_ENTER && last->agent == call->agent &&
                     last->frame == live->frame;
    const wile_transition_info *way =
        is_way_in ? wile_view_transition(call->chart, last->transition) : NULL;
    hit(live, heard_member(live, call->agent), point, way ? way->label : NULL);
}

/* ---- Who is heard ---- */

static bool is_listed(wile_live *live, wile__member who)
{
    for (int i = 0; i < live->session.trial_count; i++)
        if (wile__same_member(live->session.trials[i].who, who))
            return true;
    return wile__follower_of(live, who) != NULL;
}

bool wile__is_heard(wile_live *live, wile__member who)
{
    return !live->close_watch.agents || is_listed(live, who);
}

/* Notes that miss a call are exact no more. */
static void drop_exact_notes(wile_live *live, wile__member who)
{
    if (who.index < who.crowd->count && !wile__is_heard(live, who))
        wile__sighting_of(who)->is_exact = false;
}

static void keep_watch(wile_live *live, wile_watch *watch, bool is_needed)
{
    if (is_needed)
        wile_observer_add(live->env, wile_watch_observer(watch));
    else
        wile_observer_remove(live->env, wile_watch_observer(watch));
}

void wile__renew_watches(wile_live *live)
{
    const wile__live_session *session = &live->session;
    size_t count = 0;
    for (int i = 0; i < session->follower_count; i++)
        live->heard[count++] = session->followers[i].agent;
    for (int i = 0; i < session->trial_count; i++)
        live->heard[count++] = wile__member_agent(session->trials[i].who);
    bool heard_everyone = !live->close_watch.agents;
    bool hears_everyone = breaks_for_anyone(session, WILE_NOTICE_BROKEN);
    live->close_watch.agents = hears_everyone ? NULL : live->heard;
    live->close_watch.agent_count = count;
    keep_watch(live, &live->close_watch, count || hears_everyone);
    keep_watch(live, &live->moves_watch,
               breaks_for_anyone(session, WILE_NOTICE_ENTER) ||
                   breaks_for_anyone(session, WILE_NOTICE_TRANSITION));
    for (int i = 0; heard_everyone && !hears_everyone && i < live->crowd_end; i++)
        for (wile__member who = {&live->crowds[i], 0}; who.index < who.crowd->count; who.index++)
            drop_exact_notes(live, who);
}

void wile__stop_hearing(wile_live *live, wile__member who)
{
    wile__renew_watches(live);
    drop_exact_notes(live, who);
}

void wile__hearing_init(wile_live *live)
{
    live->close_watch = (wile_watch){.notify = hear_closely, .user = live, .agents = live->heard};
    live->moves_watch = (wile_watch){.notify = hear_move, .user = live, .only_moves = true};
}
