/* What the lint rules share. A rule that says "never" rests on a proof, and one that says "loops"
 * on a run of the engine. Whatever is neither proved nor seen is not reported. */
#ifndef WILE_LINT_H
#define WILE_LINT_H

#include "analysis/sandbox.h"
#include "expr/solve.h"

typedef enum wile__rule {
    WILE_RULE_UNREACHABLE,
    WILE_RULE_DEAD_END,
    WILE_RULE_SHADOWED,
    WILE_RULE_NEVER_TRUE,
    WILE_RULE_FLICKER,
    WILE_RULE_RESTART_LOOP,
    WILE_RULE_EVENTLESS_CYCLE,
    WILE_RULE_CROSS_REGION,
    WILE_RULE_UNKNOWN_RULE
} wile__rule;

/* What is known of a transition. */
typedef struct wile__prospect {
    int domain; /* the deepest state that it surely does not leave, or -1 if it is targetless */
    bool never_true, shadowed;
    const char *shadow; /* what wins instead */
    unsigned reported;  /* a bit for each rule */
} wile__prospect;

/* Lists of transitions under keys of two numbers, in the order added. Starts zeroed. */
typedef struct wile__buckets {
    wile__map heads;
    struct wile__bucket_link {
        int transition, next, last;
    } * links;
    int count, capacity;
} wile__buckets;

/* Zero it, and set `chart` and the arena's allocator. Failure to allocate shows in the arena. */
typedef struct wile__lint {
    const wile_chart *chart;
    wile__arena arena;
    wile__solver *solver;
    int *payload_types; /* of each name: the float that some event gives it, else double; or -1 */
    wile__prospect *prospects;
    bool *reachable;

    long long effort; /* what is left for searches that could grow faster than the chart */
    wile__sandbox sandbox;
    struct wile__trial *trial;

    struct wile__finding *findings;
    int finding_count, finding_capacity;
    char buffer[1024];
} wile__lint;

/* Fills in the prospects and `reachable`. With `allowed_starts`, a state that may be unreachable
 * counts as one that the game starts agents in. */
bool wile__lint_survey(wile__lint *lint, bool allowed_starts);
void wile__lint_shadows(wile__lint *lint);
void wile__lint_reach(wile__lint *lint, bool allowed_starts);

void wile__lint_dead_ends(wile__lint *lint);
void wile__lint_polled_loops(wile__lint *lint);
void wile__lint_eventless_cycles(wile__lint *lint);

static inline bool wile__lint_is_live(const wile__lint *lint, int transition)
{
    return lint->reachable[lint->chart->transitions[transition].info.source] &&
           !lint->prospects[transition].never_true && !lint->prospects[transition].shadowed;
}

/* Whether some timing can hold a transition back. */
static inline bool wile__lint_is_damped(const wile_transition_info *info)
{
    return info->after > 0 || info->after_longest > 0 || info->after_computed || info->every > 0 ||
           info->cooldown > 0 || info->held > 0;
}

/* Appends the goal that a transition's guard, if it has one, be `truth`. Returns the new count. */
int wile__lint_goal(const wile__lint *lint, wile__goal *goals, int count, int transition,
                    bool truth);

void wile__buckets_add(wile__buckets *buckets, wile__arena *arena, int a, int b, int transition);
/* The first link, or -1; `next` leads on to the others. */
static inline int wile__buckets_first(const wile__buckets *buckets, int a, int b)
{
    return buckets->links ? wile__map_get(&buckets->heads, a, (const char *)&b, sizeof b) : -1;
}

/* Whether `allow`, which may be NULL, names the rule. */
bool wile__lint_allows(const char *allow, wile__rule rule);
/* Whether a transition, or its source, allows it. */
bool wile__lint_excuses(const wile__lint *lint, int transition, wile__rule rule);
/* A text in the buffer, which starts with the transition unless that is -1. */
wile__text wile__lint_text(wile__lint *lint, int transition);
/* Reports the buffer at a transition, or at the state if that is -1, unless it is allowed there. */
void wile__lint_report(wile__lint *lint, wile__rule rule, int state, int transition);

/* Looks for values under which the engine takes these transitions round and round: one in each
 * tick if they are polled, or else all within a step. If it sees that, it appends the values to
 * `values`, as " while a = 1, b = 2". */
bool wile__lint_loops(wile__lint *lint, const int *loop, int count, wile__text *values);

#endif
