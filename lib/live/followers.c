/* The agents that the page follows. The recorder records them, and a watch hands their notices to
 * the judge and to the breakpoints. Both know whom they follow, so all others keep their speed. */
#include "base/text.h"
#include "live/live_state.h"

#include <string.h>

static const wile__follower *follower_at(const wile_live *live, const void *agent)
{
    for (int i = 0; i < live->session.follower_count; i++)
        if (live->session.followers[i].agent == agent)
            return &live->session.followers[i];
    return NULL;
}

static void try_breakpoints(wile_live *live, const wile__follower *follower,
                            const wile_notice *notice)
{
    for (int i = 0; i < WILE_LIVE_BREAKPOINTS; i++) {
        const wile__breakpoint *point = &live->session.breakpoints[i];
        if (!point->kind || point->notice != notice->kind || strcmp(point->name, notice->name) != 0)
            continue;
        live->session.paused = true;
        wile__live_say(live, false, "%s hit the breakpoint on the %s %s", follower->title,
                       point->kind, point->name);
    }
}

static void hear_follower(void *user, const wile_notice *notice)
{
    wile_live *live = user;
    const wile__follower *follower = follower_at(live, notice->call->agent);
    if (!follower)
        return;
    if (notice->name)
        try_breakpoints(live, follower, notice);
    live->session.judged = follower->who;
    live->judge.observer.notify(live->judge.observer.user, notice);
}

void wile__followers_init(wile_live *live)
{
    live->watch = (wile_watch){.notify = hear_follower, .user = live, .agents = live->followed};
}

static void renew_watch(wile_live *live)
{
    live->watch.agent_count = (size_t)live->session.follower_count;
    for (int i = 0; i < live->session.follower_count; i++)
        live->followed[i] = live->session.followers[i].agent;
}

wile__follower *wile__follower_of(wile_live *live, wile__member who)
{
    for (int i = 0; i < live->session.follower_count; i++)
        if (wile__same_member(live->session.followers[i].who, who))
            return &live->session.followers[i];
    return NULL;
}

void wile__follow(wile_live *live, wile__member who)
{
    wile__live_session *session = &live->session;
    wile__follower follower = {.who = who, .agent = wile__member_agent(who)};
    if (wile__follower_of(live, who))
        return;
    if (follower_at(live, follower.agent)) {
        wile__live_say(live, true, "that agent is already followed, as %s",
                       follower_at(live, follower.agent)->title);
        return;
    }
    if (!session->recorder || session->follower_count == WILE_LIVE_FOLLOWERS) {
        wile__live_say(live, true, "%s",
                       session->recorder ? "8 agents are followed already; leave one first"
                                         : "the game has no memory for a recorder");
        return;
    }
    wile__text title = wile__text_fixed(follower.title, sizeof follower.title);
    wile__text_add(&title, who.crowd->name);
    if (who.index || who.crowd->count > 1)
        wile__text_printf(&title, " #%lu", (unsigned long)who.index);
    /* The watch goes first, so that the recorder hears of a breach before the tick returns. */
    if (!session->follower_count)
        wile_observer_add(live->env, wile_watch_observer(&live->watch));
    session->followers[session->follower_count++] = follower;
    renew_watch(live);
    if (wile_recorder_attach(session->recorder, who.crowd->chart, follower.agent, follower.title) <
        0) {
        wile__live_say(live, true, "%s", live->env->error.text);
        wile__unfollow(live, who);
    }
}

void wile__unfollow(wile_live *live, wile__member who)
{
    wile__live_session *session = &live->session;
    wile__follower *follower = wile__follower_of(live, who);
    if (!follower)
        return;
    wile_recorder_detach(session->recorder, follower->agent);
    const wile__follower *last = &session->followers[--session->follower_count];
    memmove(follower, follower + 1, (size_t)(last - follower) * sizeof *follower);
    renew_watch(live);
    if (!session->follower_count)
        wile_observer_remove(live->env, wile_watch_observer(&live->watch));
}

void wile__followers_renew(wile_live *live)
{
    for (int i = live->session.follower_count - 1; i >= 0; i--) {
        wile__member who = live->session.followers[i].who;
        bool exists = who.index < who.crowd->count;
        if (exists && live->session.followers[i].agent == wile__member_agent(who))
            continue;
        wile__unfollow(live, who);
        if (exists)
            wile__follow(live, who);
    }
}

void wile__followers_record(wile_live *live, wile_write_fn *write)
{
    wile__live_session *session = &live->session;
    wile__member members[WILE_LIVE_FOLLOWERS];
    int count = session->follower_count;
    for (int i = 0; i < count; i++) {
        members[i] = session->followers[0].who;
        wile__unfollow(live, members[i]);
    }
    wile_recorder_destroy(session->recorder);
    wile_recorder_options options = {.write = write,
                                     .user = live,
                                     .max_agents = WILE_LIVE_FOLLOWERS,
                                     .allocator = live->allocator};
    session->recorder = write ? wile_recorder_create(live->env, &options) : NULL;
    for (int i = 0; write && i < count; i++)
        wile__follow(live, members[i]);
}
