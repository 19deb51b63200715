/* The context of the search behind wile_paths and wile_search. It goes from waypoint to waypoint by
 * moves, on the real engine. An "input" is something that a script can set at any time, so inputs
 * do not tell waypoints apart: each step is followed symbolically, and the solver finds values that
 * send it another way.
 *
 * wile_paths wants every transition fired, and may set any variable. wile_search wants a property
 * broken, and must do only what a game could; it has a `hunt`.
 *
 * Each file uses only those above it:
 *
 *     inputs.c          says what may be set and sent
 *     waits.c           lists what time will bring
 *     frames.c          lets time pass as a game would
 *     search.c          plays one move
 *     novelty.c         judges how new an agent is
 *     symbols.c         follows a step, and solves for another outcome
 *     waypoints.c       keeps agents, and says which to explore next
 *     explore.c         tries the moves from one waypoint
 *     seeds.c           tries other seeds for weights and random delays
 *     script_lines.c    writes a move as a script has it
 *     script_writer.c   writes the scripts of wile_paths
 *     tour.c            explores one waypoint after another
 *     paths.c           wile_paths */
#ifndef WILE_SEARCH_H
#define WILE_SEARCH_H

#include "analysis/lint/lint.h"
#include "engine/step.h"

#include <wile/judge.h>
#include <wile/paths.h>

/* A variable, a predicate's answer, or a member of the payload. */
typedef struct wile__setting {
    wile__operator op;
    int index;
    double value;
} wile__setting;

/* In place of a cell: the move is no wait, or waits for something that has no timer. */
enum { WILE_NO_WAIT = -1, WILE_NO_CELL = -2 };

/* One call on the agent after some settings: a line or a few of a script. */
typedef struct wile__move {
    /* Its index, WILE_EVENT_UNNAMED, WILE_EVENT_TICK, or WILE_EVENT_NONE to start. A state's
     * completion means that a callback finishes it, with `outcome`. */
    int event;
    int cell;     /* the timer in the brain that a tick waits for */
    wile_time dt; /* or the seed of a start */
    const wile__setting *settings;
    int setting_count;
    const char *outcome;
} wile__move;

/* An agent between steps, and the move that led to it from its parent. */
typedef struct wile__waypoint {
    int parent; /* or -1 */
    int next;   /* in its queue, or -1 */
    wile__move move;
    const unsigned char *agent; /* NULL if the search will not go on from here */
    bool useful;                /* its move was the first to fire some transition */
} wile__waypoint;

/* Waypoints are explored in this order, by what was new about them. */
typedef enum wile__tier {
    WILE_TIER_EAGER, /* a fact, such as an active leaf; tries only what unfired transitions need */
    WILE_TIER_FACT,  /* the same waypoints again, with every move */
    WILE_TIER_PAIR,  /* two facts together */
    WILE_TIER_SHAPE, /* all of its facts together */
    WILE_TIER_EXACT, /* the times left, or the generator */
    WILE_TIER_NONE
} wile__tier;

/* Something that time will bring. `transition` is -1 unless it is that one's timer. */
typedef struct wile__wait {
    int cell, transition;
    wile_time left;
} wile__wait;

/* Something that a step asked and acted on, in terms of its inputs. */
typedef struct wile__decision {
    int root; /* among the symbolic nodes */
    int site; /* twice the chart's expression, and one more for a second question about it */
    bool truth;
} wile__decision;

/* In a hunt, time passes in ticks of this length. */
#define WILE_HUNT_FRAME WILE_MS(10)

/* What a search for broken properties adds. */
typedef struct wile__hunt {
    wile_judge judge;
    int *found_at; /* for each property, the waypoint whose move broke it; or -1 */
    int unbroken;
    bool *broke; /* the move in hand has broken this property, which had not been found */
    bool any_broke;
    bool sampled;     /* somewhere it has tried only some of the values or timings that matter */
    bool every_frame; /* no quiet frames are to be run together */
} wile__hunt;

typedef struct wile__paths {
    wile__tap tap; /* first, so that its callback finds the rest */
    const wile_chart *chart;
    wile__lint lint; /* its arena and sandbox serve the search too */
    long long work;  /* what is left of the bound */
    int *candidates; /* the transitions that each leaf may try, which is what a step costs */
    int steps;
    int situations; /* the waypoints that were queued */

    bool *fired, *entered;
    int *pending_in; /* each state's transitions that are unfired and not proved dead */
    int pending;
    int offers;    /* in the move in hand */
    int *drawn_at; /* for each transition that hangs on a draw, a waypoint that made it */
    int drawn[32], drawn_count;          /* those whose draw the move in hand made */
    int *newly_fired, newly_fired_count; /* the unfired transitions that the move in hand fired */
    bool *is_newly_fired;
    unsigned char *payload;
    const wile__move *move;
    long transitions_taken;
    wile_time ticked; /* by the move in hand, which ends early if it breaks a property */
    bool moved, bounded, has_draws;
    bool following; /* symbols.c is to follow the step */

    wile__waypoint *waypoints;
    int waypoint_count, waypoint_capacity;
    int heads[WILE_TIER_NONE], tails[WILE_TIER_NONE];
    size_t stored;
    int *chain, chain_capacity;

    wile__hunt *hunt; /* or NULL */
    /* Hears the engine in place of symbols.c, while moves are played again to be written down. */
    void (*listener)(struct wile__paths *paths, const wile_notice *notice);
    struct wile__story *story;

    struct wile__inputs *inputs;
    struct wile__waits *waits;
    struct wile__symbols *symbols;
    struct wile__novelty *novelty;
    struct wile__explorer *explorer;
    struct wile__script_writer *writer; /* while scripts are written */
} wile__paths;

/* In `drawn_at`, in place of a waypoint. */
enum { WILE_DRAW_UNSEEN = -1, WILE_DRAW_TRIED = -2 };

/* The work of one step on a small chart. */
enum { WILE_PATHS_STEP = 4096 };

/* Whether a transition is meant to fire. Of those that nobody wrote, only the way to a sequence's
 * next child is, and not if the child's own `on done` always goes first. */
static inline bool wile__paths_is_wanted(const wile__paths *paths, int transition)
{
    const wile_transition_info *info = &paths->chart->transitions[transition].info;
    return !info->implied || (info->targets.count && !paths->lint.facts[transition].shadowed);
}

static inline bool wile__paths_is_pending(const wile__paths *paths, int transition)
{
    return !paths->fired[transition] && wile__lint_is_live(&paths->lint, transition) &&
           wile__paths_is_wanted(paths, transition);
}

static inline bool wile__paths_goes_on(const wile__paths *paths)
{
    int wanted = paths->hunt ? paths->hunt->unbroken : paths->pending;
    return wanted && paths->work > 0 && !paths->lint.arena.failed;
}

/* Notes that a hunt has left something untried, and so cannot claim to have covered everything. */
static inline void wile__paths_note_sampling(const wile__paths *paths)
{
    if (paths->hunt)
        paths->hunt->sampled = true;
}

/* Puts a waypoint's agent in the sandbox. */
void wile__paths_restore(wile__paths *paths, int waypoint);
/* Sets the move's variables, answers and payload. */
void wile__paths_prepare(wile__paths *paths, const wile__move *move);
/* Makes the move on the sandbox's agent. */
wile_status wile__paths_play(wile__paths *paths, const wile__move *move);
/* The member of the event's payload with this name's index, or NULL. */
const wile_payload_info *wile__paths_member(const wile__paths *paths, int event, int name);
/* The waypoints from the start to this one, into `chain`. Returns how many. */
int wile__paths_chain(wile__paths *paths, int waypoint);

#endif
