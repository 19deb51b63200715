/* One call in progress on one agent. It lives on the caller's stack, linked from the wile_env. */
#ifndef WILE_DETAIL_STEP_H
#define WILE_DETAIL_STEP_H

#include <wile/detail/brain.h>

enum {
    WILE_MAX_NESTED_CALLS = 64,
    WILE_RECENT = 64, /* the transitions remembered as the limit nears, to name a cycle */
    WILE_MAX_SCRATCH = 2 << 20,
    WILE_SMALL_QUEUES = 4 << 10, /* the most bytes that the scratch itself has for waiting events */
    WILE_QUEUED_HEADER = 7       /* the bytes that a waiting event takes beside its payload */
};

/* The raised events, or the sent ones, that wait in a step. See queue.c. */
typedef struct wile__queue {
    uint32_t next; /* the offset from which to look for the oldest */
    int count;
} wile__queue;

/* The bytes that a step's two queues share. */
typedef struct wile__room {
    unsigned char *bytes;
    size_t size;
} wile__room;

/* Lets a higher layer do some of the engine's jobs in a faster way, with the same result. */
typedef struct wile__accelerator {
    /* Selects the transitions for an event, and takes them. */
    wile_status (*react)(struct wile_step_ *step, int event, bool sent);
    /* Phase 3 of a tick. */
    void (*update)(struct wile_step_ *step);
    /* As wile__time_to_deadline. */
    wile_time (*time_to_deadline)(const struct wile_step_ *step);
    /* Takes the transitions that are due; or returns false, to leave them to the engine. */
    bool (*take_due)(struct wile_step_ *step);
} wile__accelerator;

/* What starts afresh for each agent. */
typedef struct wile__progress {
    wile__queue raised, sent;
    uint32_t queued_bytes;
    int microsteps; /* at the present instant */
    wile_status status;
    bool moved;    /* a transition was taken since kept events were last offered */
    bool halted;   /* the machine ended or ran away */
    bool stopping; /* wile_stop was called from a callback */
} wile__progress;

/* `call` comes first, so that a callback's argument leads back to its step. call.interrupted_ is
 * set by whatever needs the machine to run to completion afterwards. */
typedef struct wile_step_ {
    wile_call call;
    struct wile_step_ *outer;
    unsigned char *brain;
    unsigned char *scratch; /* chart->scratch.size bytes; the event's payload comes first */
    wile_time passed;       /* of the dt of a tick on the plain path; otherwise not set */
    struct wile__tap *tap;
    const wile__room *room; /* NULL if the queues are in the scratch */
    wile__progress progress;
    bool disturbed;                       /* a callback has worked on another agent of this chart */
    const wile__accelerator *accelerator; /* or NULL */
} wile__step;

/* Links the step into the environment; wile__step_end unlinks it. */
WILE_INLINE void wile__step_begin(wile__step *step, wile_env *env, const wile_chart *chart,
                                  void *agent, unsigned char *brain, unsigned char *scratch)
{
    step->outer = env->step_;
    step->call = (wile_call){
        .agent = agent, .world = env->world, .env = env, .chart = chart, .event = WILE_EVENT_NONE};
    step->accelerator = NULL;
    step->room = NULL;
    step->tap = NULL;
    step->progress = (wile__progress){0};
    step->disturbed = false;
    step->brain = brain;
    step->scratch = scratch;
    env->step_ = step;
}

/* This lies at the start of the memory that a game has lent its wile_env. */
typedef struct wile_lent_ {
    unsigned char *queues; /* for the queues of the calls in progress, in place of stack */
    size_t queues_size;

    unsigned char *posts; /* a ring of bytes, of which `used` from `first` on hold posts */
    size_t posts_size, first, used;
    bool pending;        /* there are posts to deliver, or a failure to report */
    bool held;           /* the outermost call is not over, even if no step is in progress */
    wile_status failure; /* for that call to return */
} wile__lent;

/* The engine's own work within a microstep. Each is done for one index. */
typedef enum wile__chore {
    WILE_NO_CHORE,
    WILE_REMEMBER,       /* a state's slots, for its histories */
    WILE_KEEP_STAY,      /* a state's timers and variables, for resuming it */
    WILE_BEGIN_STAY,     /* a state's timers and variables start */
    WILE_BEGIN_OWN_STAY, /* the same for the source of a transition that enters it again */
    WILE_NOTE_TAKEN,     /* a transition's cooldown starts, and the like */
    WILE_REACH_FINAL,    /* a final state */
    WILE_READ_FREEZE,    /* a state */
    WILE_RUN_BLOCK       /* only in plans: the block that starts at an action */
} wile__chore;

/* What a call on many agents returns: the last error, or else WILE_CUT_SHORT if any tick was. */
static inline wile_status wile__worse_status(wile_status so_far, wile_status next)
{
    return next < 0 || so_far == WILE_OK ? next : so_far;
}

#endif
