/* What a wile_live holds. A crowd is all the agents of one name, even if that is one agent. */
#ifndef WILE_LIVE_STATE_H
#define WILE_LIVE_STATE_H

#include "live/loopback.h"
#include "live/protocol.h"
#include <wile/detail/hints.h>

#include <wile/judge.h>
#include <wile/live.h>
#include <wile/record.h>
#include <wile/watch.h>

enum {
    WILE_LIVE_CROWDS = 256,
    WILE_LIVE_FOLLOWERS = 8,
    WILE_LIVE_BREAKPOINTS = 32,
    WILE_LIVE_SUSPECTS = 48,
    WILE_LIVE_BREACHES = 8,
    WILE_LIVE_TRIALS = 4,
    WILE_LIVE_TITLE = 64,
    WILE_LIVE_TEXT = 256
};

/* The agents that were last seen in one leaf. */
typedef struct wile__tally {
    size_t count;
    size_t oldest;           /* the one that has stayed longest, as far as is known */
    wile_time since;         /* of that one; INT64_MAX once it has left */
    wile_time watched_since; /* it has been seen there in every frame since then */
} wile__tally;

typedef struct wile__live_crowd {
    char name[48]; /* empty in a free place */
    const wile_chart *chart;
    unsigned char *agents;
    size_t count, stride;

    /* For the census. Another chart may take the address of this one, so its sizes are kept. */
    int state_count, slot_count;
    size_t notes_size, sighting_size, capacity;
    wile__tally *tallies;     /* by state; the sightings follow in the same block */
    unsigned char *sightings; /* by agent */
    bool uncounted;
} wile__live_crowd;

typedef struct wile__member {
    wile__live_crowd *crowd; /* NULL for nobody */
    size_t index;
} wile__member;

/* An agent that is recorded and judged in full. */
typedef struct wile__follower {
    wile__member who;
    const void *agent;
    char title[WILE_LIVE_TITLE];
} wile__follower;

/* An agent that may be flickering. */
typedef struct wile__suspect {
    wile__member who;
    wile_time until;
    unsigned changes_before, rate; /* the rate is 0 until a whole second has shown one */
} wile__suspect;

/* An agent that may be breaking a property, and is judged in full for a while. */
typedef struct wile__trial {
    wile__member who;
    wile_time length;            /* 0 once it has been found to break one */
    wile_time began, doubted_at; /* the second is the last time that it was in doubt */
} wile__trial;

typedef struct wile__seen_breach {
    wile__member who;
    char text[WILE_LIVE_TEXT];
} wile__seen_breach;

typedef struct wile__breakpoint {
    const char *kind; /* as in an order */
    wile_notice_kind notice;
    bool for_anyone; /* or only for those that are followed */
    char name[WILE_LIVE_TEXT];
} wile__breakpoint;

/* The latest transition of any agent. */
typedef struct wile__last_move {
    const void *agent;
    uint64_t frame;
    int transition;
} wile__last_move;

/* All that ends with a connection. */
typedef struct wile__live_session {
    size_t greeted; /* how many bytes of the hello have come */
    bool attached, paused, stepping;
    char order[WILE_LIVE_LONGEST_ORDER];
    size_t order_size;
    size_t sent, queued;   /* in the outbox */
    size_t open_recording; /* one past the header of a message that may still grow, or 0 */
    bool overflowed, restarting;
    bool news; /* a status is due */
    unsigned gaps;
    char said[2 * WILE_LIVE_TEXT];
    bool failed;

    wile_recorder *recorder;
    wile__follower followers[WILE_LIVE_FOLLOWERS];
    int follower_count;
    wile__breakpoint breakpoints[WILE_LIVE_BREAKPOINTS];
    int breakpoint_count;
    wile__member hit; /* who hit one since the last frame or order began */
    unsigned hits;    /* so far */
    int last_heard;   /* the place of a crowd */
    wile__last_move last_move;

    /* For the census. A round is one look at everyone, and a share is those of one frame. */
    wile__member cursor, last_cursor;
    size_t last_share, round_share;
    wile_time round_began, round_length;
    wile__suspect suspects[WILE_LIVE_SUSPECTS];
    int suspect_count;

    wile__member next_screened;
    wile__member judged; /* whose notes the judge is to use */
    wile__trial trials[WILE_LIVE_TRIALS];
    int trial_count;
    wile__seen_breach breaches[WILE_LIVE_BREACHES]; /* the latest first */
} wile__live_session;

struct wile_live {
    wile_env *env;
    wile_allocator allocator;
    wile__socket listener, link;
    unsigned char *outbox; /* WILE_LIVE_LARGEST_MESSAGE bytes */
    uint64_t frame;
    wile_time time, exchanged_at, reported_at;
    size_t population;
    int crowd_end; /* one past the last place that has been used */
    wile_watch close_watch, moves_watch;
    const void *heard[WILE_LIVE_FOLLOWERS + WILE_LIVE_TRIALS]; /* the list of the first */
    wile_judge judge;
    wile_env quiet_env; /* with no observers, for judging between calls */
    wile__live_session session;
    wile__live_crowd crowds[WILE_LIVE_CROWDS];
};

static inline void *wile__member_agent(wile__member who)
{
    return who.crowd->agents + who.index * who.crowd->stride;
}

static inline bool wile__same_member(wile__member a, wile__member b)
{
    return a.crowd == b.crowd && a.index == b.index;
}

/* ---- live.c ---- */

/* NULL if no crowd has this name. */
wile__live_crowd *wile__live_find(wile_live *live, const char *name);

/* ---- game_link.c ---- */

/* Answers a caller, obeys the orders that have come, and sends what the socket will take. */
void wile__live_exchange(wile_live *live);
void wile__live_hang_up(wile_live *live);

/* ---- orders.c ---- */

/* Takes a line without its newline, and cuts it up. */
void wile__live_obey(wile_live *live, char *line);

/* ---- status.c ---- */

/* Tells the page what came of an order or a breakpoint. */
void wile__live_say(wile_live *live, bool failed, const char *format, ...) WILE_PRINTF(3, 4);
/* Returns the size of the status, in which only whole lines are kept. */
size_t wile__live_status(const wile_live *live, char *buffer, size_t capacity);

/* ---- followers.c ---- */

/* Its name for people. */
void wile__member_title(wile__member who, char title[WILE_LIVE_TITLE]);
/* NULL if it is not followed. */
wile__follower *wile__follower_of(wile_live *live, wile__member who);
void wile__follow(wile_live *live, wile__member who);
void wile__unfollow(wile_live *live, wile__member who);
/* After a crowd has moved or shrunk. */
void wile__followers_renew(wile_live *live);
/* Ends the recording, and starts another of the same agents. */
void wile__followers_record(wile_live *live, wile_write_fn *write);

/* ---- hearing.c ---- */

void wile__hearing_init(wile_live *live);
/* After a change to the followers, the trials or the breakpoints, or to where agents are. */
void wile__renew_watches(wile_live *live);
/* The same, after this agent has been left or its trial has ended. */
void wile__stop_hearing(wile_live *live, wile__member who);
/* Whether the judge hears all that it does. */
bool wile__is_heard(wile_live *live, wile__member who);

/* ---- breaches.c ---- */

void wile__breaches_init(wile_live *live);
/* Screens this frame's share of the agents, and begins and ends trials. */
void wile__screen_some(wile_live *live);
/* For an agent whose leaves differ from its sighting, before that is renewed. */
void wile__screen_change(wile_live *live, wile__member who);
/* For each notice about an agent that is heard. */
void wile__judge_exactly(wile_live *live, wile__member who, const wile_notice *notice);
/* A `whenever` that would be broken by now, unless the agent met it before it was heard; or -1. */
int wile__doubted_property(const wile_live *live, wile__member who);

/* ---- census.c ---- */

/* Gives a crowd its chart and count. Returns false, with the crowd emptied, if memory ran out. */
bool wile__census_fit(wile_live *live, wile__live_crowd *crowd, const wile_chart *chart,
                      size_t count);
void wile__census_forget(wile_live *live, wile__live_crowd *crowd);
/* Looks at this frame's share of the agents, or with `everyone`, at all. */
void wile__census_take(wile_live *live, bool everyone);

#endif
