/* The reference interpreter's microstep: selecting transitions, then exiting and entering. */
#include "reference.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): `state` is declared here */
#define EACH_STATE(r, state, set)                                                                  \
    for (int state = 0; (state) < (r)->chart->state_count; (state)++)                              \
        if ((set)&only(state))
/* NOLINTEND(bugprone-macro-parentheses) */

enum { NOTHING = -1, DEFERRAL = -2 };

static wile_state_kind kind_of(const reference *r, int state)
{
    return r->chart->states[state].kind;
}

static int parent_of(const reference *r, int state)
{
    return r->chart->states[state].parent;
}

static state_set descendants(const reference *r, int ancestor)
{
    state_set set = 0;
    for (int state = ancestor + 1; state < r->chart->state_count; state++)
        set |= random_is_inside(r->chart, state, ancestor) ? only(state) : 0;
    return set;
}

static state_set children(const reference *r, int parent)
{
    state_set set = 0;
    for (int state = parent + 1; state < r->chart->state_count; state++)
        set |=
            parent_of(r, state) == parent && !random_is_history(r->chart, state) ? only(state) : 0;
    return set;
}

static state_set set_of(const random_targets *targets)
{
    state_set set = 0;
    for (int i = 0; i < targets->count; i++)
        set |= only(targets->states[i]);
    return set;
}

static state_set default_of(const reference *r, int state)
{
    state_set declared = set_of(&r->chart->states[state].initial);
    if (declared)
        return declared;
    if (random_is_history(r->chart, state))
        return default_of(r, parent_of(r, state));
    return kind_of(r, state) == WILE_KIND_PARALLEL ? children(r, state) : only(state + 1);
}

/* `defaulted` gains each state whose default is used. */
static state_set effective_targets(const reference *r, state_set targets, state_set *defaulted)
{
    state_set effective = 0;
    EACH_STATE(r, state, targets)
    {
        if (!random_is_history(r->chart, state)) {
            effective |= only(state);
        } else if (r->history[state]) {
            effective |= r->history[state];
        } else {
            *defaulted |= only(r->chart->states[state].initial.count ? state : parent_of(r, state));
            effective |= effective_targets(r, default_of(r, state), defaulted);
        }
    }
    return effective;
}

static int domain_of(const reference *r, const random_transition *transition)
{
    state_set unused = 0;
    state_set targets = effective_targets(r, set_of(&transition->targets), &unused);
    int domain = transition->local ? transition->source : parent_of(r, transition->source);
    while (kind_of(r, domain) != WILE_KIND_COMPOUND || targets & ~descendants(r, domain))
        domain = parent_of(r, domain);
    return domain;
}

static state_set exit_set(const reference *r, const random_transition *transition)
{
    return transition->targets.count ? r->active & descendants(r, domain_of(r, transition)) : 0;
}

static bool name_matches(const reference *r, const char *pattern)
{
    if (!pattern)
        return false;
    if (r->event.id == WILE_EVENT_TICK)
        return strcmp(pattern, "wile.tick") == 0;
    size_t length = strlen(pattern);
    const char *name = r->event.name;
    return *pattern == '*' ||
           (strncmp(name, pattern, length) == 0 && (!name[length] || name[length] == '.'));
}

static bool is_enabled(const reference *r, int index, bool eventless)
{
    const random_transition *transition = &r->chart->transitions[index];
    bool listens = eventless             ? !transition->triggers[0] && !transition->on_done
                   : transition->on_done ? r->event.id == WILE_EVENT_RESERVED + transition->source
                                         : name_matches(r, transition->triggers[0]) ||
                                               name_matches(r, transition->triggers[1]);
    if (!listens || r->now < r->due[index] || r->now < r->cool_at[index])
        return false;
    if (transition->held >= 0)
        return r->held_since[index] >= 0 && r->now - r->held_since[index] >= transition->held;
    return reference_holds(r, transition->guards[0]) && reference_holds(r, transition->guards[1]);
}

static double share_of(const reference *r, int choice, int index)
{
    const random_transition *branch = &r->chart->transitions[index];
    if (branch->source != choice || !branch->weight || !is_enabled(r, index, true))
        return 0;
    return fmax(reference_value(r, branch->weight), 0);
}

static int draw_branch(reference *r, int choice)
{
    double total = 0;
    for (int i = 0; i < r->chart->transition_count; i++)
        total += share_of(r, choice, i);
    if (total <= 0)
        return NOTHING;
    double point = (double)(random_next(&r->dice) >> 11) * 0x1p-53 * total;
    int drawn = NOTHING;
    for (int i = 0; i < r->chart->transition_count && point >= 0; i++) {
        drawn = share_of(r, choice, i) > 0 ? i : drawn;
        point -= share_of(r, choice, i);
    }
    return drawn;
}

/* A winner by weight or score; else the first enabled branch with neither; else the first. */
static int pick_branch(reference *r, int choice)
{
    int best = draw_branch(r, choice);
    int plain = NOTHING;
    int first = NOTHING;
    double highest = 0;
    for (int i = 0; i < r->chart->transition_count; i++) {
        const random_transition *branch = &r->chart->transitions[i];
        if (branch->source != choice || !is_enabled(r, i, true))
            continue;
        double score = branch->score ? reference_value(r, branch->score) : NAN;
        if (!isnan(score) && (best == NOTHING || score > highest)) {
            best = i;
            highest = score;
        }
        plain = plain == NOTHING && !branch->score && !branch->weight ? i : plain;
        first = first == NOTHING ? i : first;
    }
    return best != NOTHING ? best : plain != NOTHING ? plain : first;
}

/* Walks outwards in declaration order, so only a higher priority displaces an earlier find. */
static int pick_for_leaf(reference *r, int leaf, bool eventless, bool deferrable)
{
    int best = NOTHING;
    int priority = INT_MIN;
    for (int state = leaf;; state = parent_of(r, state)) {
        for (int i = 0; i < r->chart->transition_count; i++) {
            const random_transition *transition = &r->chart->transitions[i];
            if (transition->source == state && transition->priority > priority &&
                is_enabled(r, i, eventless)) {
                best = i;
                priority = transition->priority;
            }
        }
        if (deferrable && priority < 0 && name_matches(r, r->chart->states[state].defers)) {
            best = DEFERRAL;
            priority = 0;
        }
        if (!state)
            break;
    }
    bool branches = best >= 0 && kind_of(r, r->chart->transitions[best].source) == WILE_KIND_CHOICE;
    return branches ? pick_branch(r, leaf) : best;
}

static bool shields(const reference *r, const random_transition *a, const random_transition *b)
{
    return !a->targets.count && b->priority < a->priority && exit_set(r, b) & only(a->source);
}

static bool conflict(const reference *r, const random_transition *a, const random_transition *b)
{
    return exit_set(r, a) & exit_set(r, b) || shields(r, a, b) || shields(r, b, a);
}

static bool beats(const reference *r, const random_transition *later,
                  const random_transition *earlier)
{
    if (later->priority != earlier->priority)
        return later->priority > earlier->priority;
    return random_is_inside(r->chart, later->source, earlier->source);
}

/* The standard's single pass, with priority ahead of its tie rule. */
static int remove_conflicts(const reference *r, int *picks, int count)
{
    const random_transition *all = r->chart->transitions;
    bool wins[RANDOM_MAX_STATES] = {false};
    for (int next = 0; next < count; next++) {
        const random_transition *own = &all[picks[next]];
        wins[next] = true;
        for (int i = 0; i < next; i++)
            if (wins[i] && conflict(r, own, &all[picks[i]]) && !beats(r, own, &all[picks[i]]))
                wins[next] = false;
        for (int i = 0; i < next && wins[next]; i++)
            wins[i] = wins[i] && !conflict(r, own, &all[picks[i]]);
    }
    int winners = 0;
    for (int i = 0; i < count; i++)
        if (wins[i])
            picks[winners++] = picks[i];
    return winners;
}

int reference_select(reference *r, bool eventless, bool deferrable, int *picks)
{
    int count = 0;
    bool deferred = false;
    EACH_STATE(r, leaf, r->active)
    {
        int pick = children(r, leaf) ? NOTHING : pick_for_leaf(r, leaf, eventless, deferrable);
        bool fresh = pick >= 0;
        for (int i = 0; i < count; i++)
            fresh = fresh && picks[i] != pick;
        if (fresh)
            picks[count++] = pick;
        deferred |= pick == DEFERRAL;
    }
    return !count && deferred ? -1 : remove_conflicts(r, picks, count);
}

void reference_exit(reference *r, state_set states)
{
    for (int history = 1; history < r->chart->state_count; history++) {
        int parent = parent_of(r, history);
        if (!random_is_history(r->chart, history) || !(states & only(parent)))
            continue;
        r->history[history] = 0;
        EACH_STATE(r, state, r->active & descendants(r, parent))
        {
            if (kind_of(r, history) == WILE_KIND_DEEP_HISTORY ? !children(r, state)
                                                              : parent_of(r, state) == parent)
                r->history[history] |= only(state);
        }
    }
    for (int state = r->chart->state_count - 1; state > 0; state--) {
        if (!(states & only(state)))
            continue;
        trace_add(&r->trace, '-', state);
        reference_perform(r, r->chart->states[state].exit);
        r->active &= ~only(state);
    }
}

typedef struct entry_plan {
    state_set states, defaulted;
} entry_plan;

static void plan_targets(const reference *r, entry_plan *plan, state_set targets, int domain)
{
    state_set effective = effective_targets(r, targets, &plan->defaulted);
    EACH_STATE(r, target, effective)
    {
        for (int state = target; state != domain; state = parent_of(r, state))
            plan->states |= only(state);
    }
}

/* Parents come first in document order, so one pass fills in every default. */
static void plan_defaults(const reference *r, entry_plan *plan)
{
    EACH_STATE(r, state, plan->states)
    {
        if (kind_of(r, state) == WILE_KIND_PARALLEL) {
            plan->states |= children(r, state);
        } else if (kind_of(r, state) == WILE_KIND_COMPOUND &&
                   !(plan->states & children(r, state))) {
            plan->defaulted |= only(state);
            plan_targets(r, plan, default_of(r, state), state);
        }
    }
}

static bool is_complete(const reference *r, int state)
{
    bool parallel = kind_of(r, state) == WILE_KIND_PARALLEL;
    state_set below = children(r, state);
    EACH_STATE(r, child, below)
    {
        if (parallel && !is_complete(r, child))
            return false;
        if (kind_of(r, child) == WILE_KIND_FINAL && r->active & only(child))
            return true;
    }
    return parallel;
}

static void announce_completion(reference *r, int state)
{
    reference_event event = {.id = WILE_EVENT_RESERVED + state, .name = "done.state"};
    reference_push(r, &r->raised, WILE_LIMIT_QUEUED, event);
}

/* `carried` marks the repeating timers whose own transition may be re-entering the state. */
static void arm_timers(reference *r, int state, const bool *carried)
{
    for (int i = 0; i < r->chart->transition_count; i++) {
        const random_transition *transition = &r->chart->transitions[i];
        if (transition->source != state)
            continue;
        wile_time wait = transition->every >= 0 ? transition->every : transition->after;
        if (transition->after_longest >= 0)
            wait += (wile_time)(random_next(&r->dice) %
                                (uint64_t)(transition->after_longest - wait + 1));
        if (transition->computed)
            wait = (wile_time)ceil(reference_value(r, transition->computed) * 1e9);
        if (!carried[i])
            r->due[i] = r->now + wait;
        r->held_since[i] = -1;
    }
}

static void enter_states(reference *r, entry_plan plan, const bool *carried)
{
    plan_defaults(r, &plan);
    EACH_STATE(r, state, plan.states)
    {
        r->active |= only(state);
        if (state)
            trace_add(&r->trace, '+', state);
        arm_timers(r, state, carried);
        reference_perform(r, r->chart->states[state].entry);
        EACH_STATE(r, other, plan.defaulted)
        {
            if ((random_is_history(r->chart, other) ? parent_of(r, other) : other) == state)
                reference_perform(r, r->chart->states[other].on_initial);
        }
        if (kind_of(r, state) != WILE_KIND_FINAL)
            continue;
        int parent = parent_of(r, state);
        r->done |= !parent;
        if (parent)
            announce_completion(r, parent);
        for (int outer = parent_of(r, parent);
             kind_of(r, outer) == WILE_KIND_PARALLEL && is_complete(r, outer);
             outer = parent_of(r, outer))
            announce_completion(r, outer);
    }
}

void reference_enter_initial(reference *r)
{
    const bool carried[RANDOM_MAX_TRANSITIONS] = {false};
    enter_states(r, (entry_plan){.states = only(0)}, carried);
}

void reference_microstep(reference *r, const int *picks, int count)
{
    bool carried[RANDOM_MAX_TRANSITIONS] = {false};
    int domains[RANDOM_MAX_STATES];
    state_set exits = 0;
    for (int i = 0; i < count; i++) {
        exits |= exit_set(r, &r->chart->transitions[picks[i]]);
        domains[i] = domain_of(r, &r->chart->transitions[picks[i]]);
    }
    reference_exit(r, exits);
    entry_plan plan = {0};
    for (int i = 0; i < count; i++) {
        int pick = picks[i];
        const random_transition *transition = &r->chart->transitions[pick];
        r->cool_at[pick] = r->now + transition->cooldown;
        carried[pick] = transition->every > 0 && transition->targets.count;
        while (transition->every > 0 && r->due[pick] <= r->now)
            r->due[pick] += transition->every;
        trace_add(&r->trace, '>', pick);
        reference_perform(r, transition->actions);
        plan_targets(r, &plan, set_of(&transition->targets), domains[i]);
    }
    enter_states(r, plan, carried);
}
