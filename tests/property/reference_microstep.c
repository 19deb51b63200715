/* The reference interpreter's microstep: exiting and entering. */
#include "reference.h"

static state_set descendants(const reference *r, int ancestor)
{
    state_set set = 0;
    for (int state = ancestor + 1; state < r->chart->state_count; state++)
        set |= random_is_inside(r->chart, state, ancestor) ? only(state) : 0;
    return set;
}

state_set reference_children(const reference *r, int parent)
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
    return kind_of(r, state) == WILE_KIND_PARALLEL ? reference_children(r, state) : only(state + 1);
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

state_set reference_exit_set(const reference *r, const random_transition *transition)
{
    return transition->targets.count ? r->active & descendants(r, domain_of(r, transition)) : 0;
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
            if (kind_of(r, history) == WILE_KIND_DEEP_HISTORY ? !reference_children(r, state)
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
    int keepers[RANDOM_MAX_STATES]; /* the target of the `resume` that remembers each, or 0 */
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
            plan->states |= reference_children(r, state);
        } else if (kind_of(r, state) == WILE_KIND_COMPOUND &&
                   !(plan->states & reference_children(r, state))) {
            plan->defaulted |= only(state);
            plan_targets(r, plan, default_of(r, state), state);
        }
    }
}

static void enter_state(reference *r, const entry_plan *plan, int state, const bool *carried)
{
    const random_state *own = &r->chart->states[state];
    r->active |= only(state);
    r->finished &= ~only(state);
    r->failed &= ~only(state);
    r->frozen &= ~only(state);
    if (state)
        trace_add(&r->trace, '+', state);
    if (plan->keepers[state])
        reference_resume_stay(r, state, plan->keepers[state]);
    else
        reference_begin_stay(r, state, carried);
    reference_perform(r, own->entry);
    if (own->freeze && reference_holds(r, own->freeze))
        r->frozen |= only(state);
    EACH_STATE(r, other, plan->defaulted)
    {
        if ((random_is_history(r->chart, other) ? parent_of(r, other) : other) == state)
            reference_perform(r, r->chart->states[other].on_initial);
    }
    if (own->kind == WILE_KIND_FINAL)
        reference_reach_final(r, state);
}

static void enter_states(reference *r, entry_plan plan, const bool *carried)
{
    plan_defaults(r, &plan);
    EACH_STATE(r, state, plan.states)
    {
        enter_state(r, &plan, state, carried);
    }
}

void reference_enter_initial(reference *r)
{
    const bool carried[RANDOM_MAX_TRANSITIONS] = {false};
    enter_states(r, (entry_plan){.states = only(0)}, carried);
}

static void plan_resuming(const reference *r, entry_plan *plan, const random_targets *targets,
                          int domain)
{
    for (int i = 0; i < targets->count; i++) {
        int target = targets->states[i];
        int keeper = random_is_history(r->chart, target) ? parent_of(r, target) : target;
        state_set remembered = r->active_when_left[keeper] &
                               (only(keeper) | descendants(r, keeper)) & descendants(r, domain);
        EACH_STATE(r, state, remembered)
        {
            plan->keepers[state] = keeper;
        }
    }
}

/* Exit actions and the transitions' own may still set the variables of the states that are left. */
static void remember_stays(reference *r, state_set exits)
{
    EACH_STATE(r, state, r->chart->features & RANDOM_RESUME ? exits : 0)
    {
        r->active_when_left[state] = exits;
        r->left_at[state] = r->now;
        r->stays_when_left[state] = r->stays;
    }
}

void reference_microstep(reference *r, const int *picks, int count)
{
    const random_transition *all = r->chart->transitions;
    bool carried[RANDOM_MAX_TRANSITIONS] = {false};
    int domains[RANDOM_MAX_STATES];
    state_set exits = 0;
    for (int i = 0; i < count; i++) {
        exits |= reference_exit_set(r, &all[picks[i]]);
        domains[i] = domain_of(r, &all[picks[i]]);
        carried[picks[i]] = all[picks[i]].every >= 0 && all[picks[i]].targets.count &&
                            !reference_has_deadline(r, picks[i]);
        reference_note_taken(r, picks[i]);
    }
    reference_exit(r, exits);
    for (int i = 0; i < count; i++) {
        trace_add(&r->trace, '>', picks[i]);
        reference_perform(r, all[picks[i]].actions);
    }
    remember_stays(r, exits);
    entry_plan plan = {0};
    for (int i = 0; i < count; i++) {
        plan_targets(r, &plan, set_of(&all[picks[i]].targets), domains[i]);
        if (all[picks[i]].resumes)
            plan_resuming(r, &plan, &all[picks[i]].targets, domains[i]);
    }
    enter_states(r, plan, carried);
}
