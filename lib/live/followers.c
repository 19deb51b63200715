/* The agents that the page follows, and their recorder. */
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

void wile__member_title(wile__member who, char title[WILE_LIVE_TITLE])
{
    wile__text text = wile__text_fixed(title, WILE_LIVE_TITLE);
    wile__text_add(&text, who.crowd->name);
    if (who.index || who.crowd->count > 1)
        wile__text_printf(&text, " #%lu", (unsigned long)who.index);
}

wile__follower *wile__follower_of(wile_live *live, wile__member who)
{
    for (int i = 0; i < live->session.follower_count; i++)
        if (wile__same_member(live->session.followers[i].who, who))
            return &live->session.followers[i];
    return NULL;
}

/* Returns false, and leaves the agent, if it cannot be recorded. */
static bool record(wile_live *live, const wile__follower *follower)
{
    if (wile_recorder_attach(live->session.recorder, follower->who.crowd->chart, follower->agent,
                             follower->title) >= 0)
        return true;
    wile__live_say(live, true, "%s", live->env->error.text);
    wile__unfollow(live, follower->who);
    return false;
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
    wile__member_title(who, follower.title);
    session->followers[session->follower_count++] = follower;
    /* The watch goes first, so that the recorder hears of a breach before the tick returns. */
    wile__renew_watches(live);
    record(live, &follower);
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
    wile__stop_hearing(live, who);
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
    wile__renew_watches(live);
}

/* The followers stay, so the judge misses nothing. */
void wile__followers_record(wile_live *live, wile_write_fn *write)
{
    wile__live_session *session = &live->session;
    wile_recorder_destroy(session->recorder);
    wile_recorder_options options = {.write = write,
                                     .user = live,
                                     .max_agents = WILE_LIVE_FOLLOWERS,
                                     .allocator = live->allocator};
    session->recorder = wile_recorder_create(live->env, &options);
    for (int i = 0; i < session->follower_count;)
        i += record(live, &session->followers[i]);
}
