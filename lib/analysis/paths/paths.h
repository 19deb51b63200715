/* The search behind wile_paths. Its nodes are agents between steps, and its moves are script lines.
 * A script can set any variable at any time, so variables do not tell nodes apart: each step is
 * followed symbolically, and the solver finds values that send it another way. */
#ifndef WILE_PATHS_PRIVATE_H
#define WILE_PATHS_PRIVATE_H

#include "analysis/lint/lint.h"
#include "engine/step.h"

#include <wile/paths.h>

/* A variable, a predicate's answer, or a member of the payload. */
typedef struct wile__setting {
    wile__operator op;
    int index;
    double value;
} wile__setting;

typedef struct wile__move {
    int event;    /* its index, WILE_EVENT_UNNAMED, WILE_EVENT_TICK, or WILE_EVENT_NONE to start */
    int cell;     /* the timer in the brain that a tick waits for, or -1 */
    wile_time dt; /* or the seed of a start */
    const wile__setting *settings;
    int setting_count;
} wile__move;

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
    int *tickets; /* for each transition that hangs on a draw, a waypoint that made it; or -1 */
    bool has_tickets;
    int drawn[32], drawn_count; /* those that the move in hand wants a ticket for */
    int *news, news_count;      /* the unfired transitions that the move in hand fired */
    bool *is_news, moved;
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
    struct wile__scribe *scribe; /* while scripts are written */
} wile__paths;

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

/* paths.c: moves and waypoints. */
void wile__paths_restore(wile__paths *paths, int waypoint);
/* Sets the move's variables, answers and payload. */
void wile__paths_prepare(wile__paths *paths, const wile__move *move);
wile_status wile__paths_play(wile__paths *paths, const wile__move *move);
/* Keeps the agent after a move, if it is of any use or `always`. Returns the waypoint, or -1. */
int wile__paths_keep(wile__paths *paths, int parent, const wile__move *move, bool always);
/* The member of the event's payload with this name's index, or NULL. */
const wile_payload_info *wile__paths_member(const wile__paths *paths, int event, int name);
/* The waypoints from the start to this one, into `chain`. Returns how many. */
int wile__paths_chain(wile__paths *paths, int waypoint);

/* paths_symbols.c: following a step in terms of its inputs. */
bool wile__symbols_init(wile__paths *paths);
/* Forgets the last step. The next one is followed only if `follow`. */
void wile__symbols_reset(wile__paths *paths, bool follow);
void wile__symbols_notify(wile__paths *paths, const wile_notice *notice);
const wile__decision *wile__symbols_decisions(const wile__paths *paths, int *count);
/* Adds the guard as a decision that went against it, for a payload that was only kept. */
void wile__symbols_foresee(wile__paths *paths, int guard);
/* Solves for a decision going the other way, `in_turn` after the earlier ones went as they did. The
 * sandbox holds the inputs to stay close to. Returns the solver, or NULL. */
const wile__solver *wile__symbols_flip(wile__paths *paths, int decision, bool in_turn);

/* paths_novelty.c: how new the sandbox's agent is. */
bool wile__novelty_init(wile__paths *paths);
uint64_t wile__novelty_mix(uint64_t hash, uint64_t value);
bool wile__novelty_knows(const wile__paths *paths, uint64_t hash);
/* Remembers a hash, and returns whether it was new. */
bool wile__novelty_note(wile__paths *paths, uint64_t hash);
/* Remembers what it saw, too. */
wile__tier wile__novelty_judge(wile__paths *paths, bool exact);
bool wile__novelty_has_new_fact(wile__paths *paths);
const wile__wait *wile__novelty_waits(wile__paths *paths, int *count);

/* paths_explore.c: the moves from a waypoint. */
bool wile__explore_init(wile__paths *paths);
void wile__explore(wile__paths *paths, int waypoint, bool eager);

/* paths_script.c: plays the useful waypoints again and writes them out. Afterwards `fired` tells
 * what the scripts fire. Returns their number, or a negative wile_status. */
int wile__scribe_write(wile__paths *paths, const wile_paths_options *options);
void wile__scribe_notify(wile__paths *paths, const wile_notice *notice);

#endif
