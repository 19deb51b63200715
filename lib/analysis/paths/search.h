/* The context of the search behind wile_paths. The search goes from waypoint to waypoint by moves,
 * on the real engine. A script can set any variable at any time, so variables do not tell waypoints
 * apart: each step is followed symbolically, and the solver finds values that send it another way.
 *
 * Each file uses only those above it:
 *
 *     search.c          plays one move
 *     novelty.c         judges how new an agent is
 *     symbols.c         follows a step, and solves for another outcome
 *     waypoints.c       keeps agents, and says which to explore next
 *     explore.c         tries the moves from one waypoint
 *     seeds.c           tries other seeds for weights and random delays
 *     script_writer.c   writes the scripts
 *     paths.c           the driver */
#ifndef WILE_SEARCH_H
#define WILE_SEARCH_H

#include "analysis/lint/lint.h"
#include "engine/step.h"

#include <wile/paths.h>

/* A variable, a predicate's answer, or a member of the payload. */
typedef struct wile__setting {
    wile__operator op;
    int index;
    double value;
} wile__setting;

/* One input, after some settings: a line or a few of a script. */
typedef struct wile__move {
    int event;    /* its index, WILE_EVENT_UNNAMED, WILE_EVENT_TICK, or WILE_EVENT_NONE to start */
    int cell;     /* the timer in the brain that a tick waits for, or -1 */
    wile_time dt; /* or the seed of a start */
    const wile__setting *settings;
    int setting_count;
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

/* A running timer. `transition` is -1 for a delayed send. */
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

typedef struct wile__paths {
    wile__tap tap; /* first, so that its callback finds the rest */
    const wile_chart *chart;
    wile__lint lint; /* its arena and sandbox serve the search too */
    long long work;  /* what is left of the bound */
    int *candidates; /* the transitions that each leaf may try, which is what a step costs */
    int steps;
    bool bounded;

    bool *fired, *entered;
    int *pending_in; /* each state's transitions that are unfired and not proved dead */
    int pending;
    int *drawn_at; /* for each transition that hangs on a draw, a waypoint that made it */
    bool has_draws;
    int drawn[32], drawn_count;          /* those whose draw the move in hand made */
    int *newly_fired, newly_fired_count; /* the unfired transitions that the move in hand fired */
    bool *is_newly_fired, moved;
    unsigned char *payload;
    const wile__move *move;
    int offers;

    wile__waypoint *waypoints;
    int waypoint_count, waypoint_capacity;
    int heads[WILE_TIER_NONE], tails[WILE_TIER_NONE];
    size_t stored;
    int *chain, chain_capacity;

    struct wile__symbols *symbols;
    struct wile__novelty *novelty;
    struct wile__explorer *explorer;
    struct wile__script_writer *writer; /* while scripts are written */
} wile__paths;

/* In `drawn_at`, in place of a waypoint. */
enum { WILE_DRAW_UNSEEN = -1, WILE_DRAW_TRIED = -2 };

/* The work of one step on a small chart. */
enum { WILE_PATHS_STEP = 4096 };

static inline bool wile__paths_is_pending(const wile__paths *paths, int transition)
{
    return !paths->fired[transition] && wile__lint_is_live(&paths->lint, transition);
}

static inline bool wile__paths_goes_on(const wile__paths *paths)
{
    return paths->pending && paths->work > 0 && !paths->lint.arena.failed;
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
