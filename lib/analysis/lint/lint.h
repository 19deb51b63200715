/* The context that lint's rules share, and how they report. A rule that says "never" rests on a
 * proof, and one that says "loops" on a run of the engine.
 *
 * check.c is the driver. It has survey.c work out the facts below, with the help of shadow.c and
 * reach.c, and then runs each rule. No rule calls the driver or the survey. */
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
    WILE_RULE_LOST_DEFERRAL,
    WILE_RULE_TRAP,
    WILE_RULE_TIMER_ORDER,
    WILE_RULE_FAST_BEAT,
    WILE_RULE_UNKNOWN_RULE,
    WILE_RULE_COUNT
} wile__rule;

typedef struct wile__finding {
    int state, transition; /* the transition is -1 in a finding about a state */
    int number;            /* in the order found */
    wile__rule rule;
    const char *text;
    int next_copy; /* the same finding in a later copy of a part, or 0 */
    bool is_copy;
} wile__finding;

/* What is known of a transition. */
typedef struct wile__transition_facts {
    int domain; /* the deepest state that it surely does not leave, or -1 if it is targetless */
    bool never_true, shadowed;
    const char *shadow, *remedy; /* why it is shadowed, and what to do */
    unsigned reported;           /* a bit for each rule */
} wile__transition_facts;

/* Zero it, and set `chart` and the arena's allocator. Failure to allocate shows in the arena. */
typedef struct wile__lint {
    const wile_chart *chart;
    wile__arena arena;
    wile__solver *solver;
    int *payload_types; /* of each name: the float that some event gives it, else double; or -1 */
    wile__transition_facts *facts;
    bool *reachable;
    bool *dead_ends; /* by state; wile__lint_dead_ends fills it in */

    long long effort; /* what is left for searches that could grow faster than the chart */
    wile__sandbox sandbox;
    struct wile__trial *trial;

    wile__finding *findings;
    int finding_count, finding_capacity;
    char buffer[1024];
} wile__lint;

/* Whether a transition may ever fire, as far as the survey can tell. */
static inline bool wile__lint_is_live(const wile__lint *lint, int transition)
{
    return lint->reachable[lint->chart->transitions[transition].info.source] &&
           !lint->facts[transition].never_true && !lint->facts[transition].shadowed;
}

static inline bool wile__has_computed_timer(const wile__transition *transition)
{
    bool found = transition->longest >= 0;
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        found |= transition->durations[timer] >= 0;
    return found;
}

/* Whether some timing can hold a transition back. */
static inline bool wile__lint_is_damped(const wile__transition *transition)
{
    const wile_transition_info *info = &transition->info;
    return info->after > 0 || info->after_longest > 0 || info->every > 0 || info->cooldown > 0 ||
           info->held > 0 || wile__has_computed_timer(transition);
}

/* Whether it can fire again and again while no time passes: it is eventless, or an `after 0` in
 * exact time that enters a state. */
static inline bool wile__lint_is_instant(const wile__transition *transition)
{
    const wile_transition_info *info = &transition->info;
    return info->eventless ||
           (info->at_deadline && info->targets.count && !wile__lint_is_damped(transition));
}

/* Appends the goal that a transition's guard, if it has one, be `truth`. Returns the new count. */
int wile__lint_goal(const wile__lint *lint, wile__goal *goals, int count, int transition,
                    bool truth);

const char *wile__rule_name(wile__rule rule);
/* Moves to the next word of an allow list, and returns its length; 0 at the end. */
size_t wile__allow_next_word(const char **allow);
bool wile__word_names_rule(const char *word, size_t length, wile__rule rule);
/* Whether `allow`, which may be NULL, names the rule. */
bool wile__lint_allows(const char *allow, wile__rule rule);
/* Whether a transition, or its source, allows it. */
bool wile__lint_excuses(const wile__lint *lint, int transition, wile__rule rule);
/* A text in the buffer, which starts with the transition unless that is -1. */
wile__text wile__lint_text(wile__lint *lint, int transition);
/* Reports the buffer at a transition, or at the state if that is -1, unless it is allowed there. */
void wile__lint_report(wile__lint *lint, wile__rule rule, int state, int transition);

#endif
