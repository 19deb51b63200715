/* Takes a set of transitions: all exits, then the transitions' actions, then all entries.
 *
 * A transition leaves every active state below its domain, the nearest state that it does not
 * leave. To find what to enter, it first aims: the aims are a second set of slots, in which each
 * target is written for itself and for its ancestors. Entry then walks down from the domain. At
 * each state it follows the aims, and where they say nothing it aims at the state's default.
 *
 * In Alive{Calm{Idle}, Combat{Chase, Attack{Melee}}}, Idle -> Attack has the domain Alive. Idle and
 * Calm are left. The aim is Attack, so Combat and Attack are entered, and then Melee by default.
 *
 * Everything that a microstep does goes through set_slot, wile__perform and perform_block, so that
 * a tap can record it. */
#include "engine/microstep.h"

#include "engine/finish.h"
#include "engine/history.h"
#include "engine/perform.h"
#include "engine/stay.h"
#include "engine/timers.h"

static bool is_recorded(const wile__step *step)
{
    return step->tap && step->tap->on_op;
}

static bool is_silent(const wile__step *step)
{
    return step->tap && step->tap->silent;
}

static void set_slot(wile__step *step, int slot, int state)
{
    wile__op op = {.offset = 2 * (uint32_t)slot, .state = (uint16_t)state};
    wile__put16(step->brain + op.offset, state);
    if (is_recorded(step))
        step->tap->on_op(step->tap, &op);
}

static void perform_block(wile__step *step, wile_span block)
{
    if (!block.count || (is_silent(step) && !wile__is_rehearsal(step)))
        return;
    if (is_recorded(step))
        step->tap->on_block(step->tap, block);
    else
        wile__run_actions(step, block);
}

/* The engine's own work takes the shape of an action, whose argument is a state or a transition. */
static int index_of(const wile_call *call)
{
    return (int)call->argument;
}

static void do_remember(const wile_call *call)
{
    const wile__state *state = &call->chart->states[index_of(call)];
    unsigned char *brain = call->env->step_->brain;
    memcpy(brain + state->record, brain + 2 * (size_t)state->slot, 2 * (size_t)state->width);
    if (state->is_resumable)
        wile__keep_stay(call->env->step_, index_of(call));
}

static void do_keep_stay(const wile_call *call)
{
    wile__keep_stay(call->env->step_, index_of(call));
}

static void do_begin_stay(const wile_call *call)
{
    wile__begin_stay(call->env->step_, index_of(call), -1);
}

/* For a state that is entered by a transition of its own. */
static void do_begin_own_stay(const wile_call *call)
{
    int transition = index_of(call);
    wile__begin_stay(call->env->step_, call->chart->transitions[transition].info.source,
                     transition);
}

static void do_note_taken(const wile_call *call)
{
    wile__note_taken(call->env->step_, index_of(call));
}

static void do_reach_final(const wile_call *call)
{
    wile__reach_final(call->env->step_, index_of(call));
}

static void do_read_freeze(const wile_call *call)
{
    wile__read_freeze(call->env->step_, index_of(call));
}

static wile_action_fn *const chores[] = {
    [WILE_REMEMBER] = do_remember,      [WILE_KEEP_STAY] = do_keep_stay,
    [WILE_BEGIN_STAY] = do_begin_stay,  [WILE_BEGIN_OWN_STAY] = do_begin_own_stay,
    [WILE_NOTE_TAKEN] = do_note_taken,  [WILE_REACH_FINAL] = do_reach_final,
    [WILE_READ_FREEZE] = do_read_freeze};

void wile__perform(wile__step *step, wile__chore chore, int index)
{
    step->call.argument = index;
    if (is_recorded(step))
        step->tap->on_op(
            step->tap,
            &(wile__op){.run = chores[chore], .argument = index, .chore = (uint16_t)chore});
    else
        chores[chore](&step->call);
}

/* For after actions that may have set the variables of a state that was being left. */
static void keep_variables(wile__step *step, int state)
{
    const wile_chart *chart = step->call.chart;
    if (chart->states[state].is_resumable && chart->cells[state][WILE_CELL_VARIABLE].all)
        wile__perform(step, WILE_KEEP_STAY, state);
}

/* Writes to the slot of each region but the first, which shares that of the parallel state. */
static void set_later_regions(wile__step *step, int parallel, int value)
{
    const wile__state *states = step->call.chart->states;
    for (int region = parallel + 1; region < states[parallel].info.end;
         region = states[region].info.end)
        if (states[region].slot != states[parallel].slot)
            set_slot(step, states[region].slot, value);
}

static void exit_state(wile__step *step, int index)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *state = &chart->states[index];
    if (state->record >= 0)
        wile__perform(step, WILE_REMEMBER, index);
    wile__exit_below(step, index);
    wile__notify(step, WILE_NOTICE_EXIT, index, state->info.label);
    perform_block(step, state->info.exit);
    keep_variables(step, index);
    bool shares_slot = chart->states[state->info.parent].slot == state->slot;
    set_slot(step, state->slot, shares_slot ? state->info.parent : WILE_VACANT);
}

void wile__exit_below(wile__step *step, int state)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *top = &chart->states[state];
    for (int slot = top->slot + top->width; slot-- > top->slot;) {
        int deepest = wile__deepest(chart, step->brain, slot);
        if (deepest > state)
            exit_state(step, wile__child_toward(chart, state, deepest));
    }
    if (top->info.kind == WILE_KIND_PARALLEL)
        set_later_regions(step, state, 0);
}

/* The aims mirror the slots: each holds the deepest state known to be entered there. */
static unsigned char *aims_of(const wile__step *step)
{
    return step->scratch + step->call.chart->scratch.aims;
}

void wile__clear_aims(wile__step *step, int domain)
{
    const wile__state *state = &step->call.chart->states[domain];
    memset(aims_of(step) + 2 * (size_t)state->slot, 0, 2 * (size_t)state->width);
}

static void mark_path(wile__step *step, int target, int top)
{
    const wile_chart *chart = step->call.chart;
    for (int state = target; state > top; state = chart->states[state].info.parent) {
        unsigned char *aim = aims_of(step) + 2 * (size_t)chart->states[state].slot;
        if (!wile__within(chart, wile__get16(aim), state))
            wile__put16(aim, state);
    }
}

/* `user` points at the state below which the entry starts. */
static void aim_below(wile__step *step, int target, void *user)
{
    const wile_chart *chart = step->call.chart;
    int top = *(int *)user;
    /* The parent of such a history is not entered, so it is resolved here and its actions are not
     * run. */
    if (wile__is_history(&chart->states[target]) &&
        wile__within(chart, top, chart->states[target].info.parent)) {
        wile__resume(step, target, aim_below, user);
        return;
    }
    mark_path(step, target, top);
}

void wile__aim(wile__step *step, int state)
{
    mark_path(step, state, 0);
}

bool wile__can_aim(const wile__step *step, int state)
{
    const wile_chart *chart = step->call.chart;
    for (; state; state = chart->states[state].info.parent) {
        int parent = chart->states[state].info.parent;
        int aim = wile__slot(aims_of(step), chart->states[parent].slot);
        bool aims_at_sibling =
            aim != parent && wile__within(chart, aim, parent) && !wile__within(chart, aim, state);
        if (!aims_at_sibling)
            continue;
        /* Regions go together, but a history speaks for all of them. */
        bool aims_at_history =
            wile__is_history(&chart->states[aim]) && chart->states[aim].info.parent == parent;
        if (chart->states[parent].info.kind == WILE_KIND_COMPOUND || aims_at_history ||
            wile__is_history(&chart->states[state]))
            return false;
    }
    return true;
}

static void enter_state(wile__step *step, int index, int arriving);

/* Aims at the default or the history that decides what is entered below a state. */
static void aim_default(wile__step *step, int index)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *state = &chart->states[index];
    unsigned char *aim = aims_of(step) + 2 * (size_t)state->slot;
    if (state->info.initial.count &&
        (wile__get16(aim) == index || !wile__within(chart, wile__get16(aim), index))) {
        perform_block(step, state->info.initial_actions);
        for (int i = 0; i < state->info.initial.count; i++)
            mark_path(step, state->info.initial.items[i], index);
    }
    int history = wile__get16(aim);
    if (wile__is_history(&chart->states[history]) && chart->states[history].info.parent == index) {
        wile__put16(aim, index);
        perform_block(step, wile__resume(step, history, aim_below, &index));
    }
}

static void enter_below(wile__step *step, int index, int arriving)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *state = &chart->states[index];
    if (state->info.kind == WILE_KIND_COMPOUND) {
        enter_state(step, wile__child_toward(chart, index, wile__slot(aims_of(step), state->slot)),
                    arriving);
        return;
    }
    set_later_regions(step, index, WILE_VACANT);
    for (int region = index + 1; region < state->info.end; region = chart->states[region].info.end)
        if (!wile__is_history(&chart->states[region]))
            enter_state(step, region, arriving);
}

static bool is_resumed(const wile__step *step, int state)
{
    const unsigned char *bits = step->tap ? step->tap->resumed : NULL;
    return bits && (bits[state / 8] & (1 << (state % 8)));
}

static void begin_stay(wile__step *step, int state, int arriving)
{
    const wile_transition_info *info =
        arriving < 0 ? NULL : &step->call.chart->transitions[arriving].info;
    if (is_resumed(step, state))
        wile__fill_in_stay(step, state);
    else if (info && info->resumes && is_recorded(step))
        step->tap->on_op(step->tap, NULL);
    else if (info && info->resumes)
        wile__resume_stay(step, state, arriving);
    else if (info && info->source == state)
        wile__perform(step, WILE_BEGIN_OWN_STAY, arriving);
    else
        wile__perform(step, WILE_BEGIN_STAY, state);
}

/* `arriving` is the transition being taken, or -1. */
static void enter_state(wile__step *step, int index, int arriving)
{
    const wile__state *state = &step->call.chart->states[index];
    bool resumed = is_resumed(step, index);
    set_slot(step, state->slot, index);
    if (state->has_setup)
        begin_stay(step, index, arriving);
    if (index && !resumed && !is_silent(step))
        wile__notify(step, WILE_NOTICE_ENTER, index, state->info.label);
    if (!resumed)
        perform_block(step, state->info.entry);
    if (!resumed && state->freeze >= 0)
        wile__perform(step, WILE_READ_FREEZE, index);
    if (!wile__is_leaf(state)) {
        aim_default(step, index);
        enter_below(step, index, arriving);
    } else if (state->info.kind == WILE_KIND_FINAL &&
               (!state->info.parent || (!resumed && !is_silent(step)))) {
        wile__perform(step, WILE_REACH_FINAL, index);
    }
}

void wile__enter_root(wile__step *step)
{
    enter_state(step, 0, -1);
}

/* Also marks in the brain which child of the domain comes next, in case a callback never returns.
 */
static void aim_at_targets(wile__step *step, wile__pick pick)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *domain = &chart->states[pick.domain];
    wile_list targets = chart->transitions[pick.transition].info.targets;
    assert(domain->info.kind == WILE_KIND_COMPOUND);
    wile__clear_aims(step, pick.domain);
    for (int i = 0; i < targets.count; i++)
        aim_below(step, targets.items[i], &pick.domain);
    int child = wile__child_toward(chart, pick.domain, wile__slot(aims_of(step), domain->slot));
    int mark = wile__heading_mark(chart, child);
    if (mark < WILE_VACANT)
        set_slot(step, domain->slot, mark);
    else if (!pick.domain)
        set_slot(step, domain->slot, WILE_VACANT); /* or the agent would look unstarted */
}

/* A transition is noted before the exits, which keep a resumable state's timers as they then are. A
 * branch with nothing to compute waits until after them, so that an observer that hears its choice
 * being left can still judge the branches as the engine did. */
static void note_picks(wile__step *step, int count, bool after_exits)
{
    const wile_chart *chart = step->call.chart;
    for (int i = 0; i < count; i++) {
        int transition = wile__picks(step)[i].transition;
        if (!wile__is_noted_when_taken(chart, transition))
            continue;
        const wile__transition *taken = &chart->transitions[transition];
        bool waits = wile__is_branch(chart, transition) &&
                     taken->durations[WILE_TIMER_COOLDOWN] < 0 && taken->info.after < 0 &&
                     taken->info.every < 0;
        if (waits == after_exits)
            wile__perform(step, WILE_NOTE_TAKEN, transition);
    }
}

static bool is_left(const wile__step *step, int count, int state)
{
    for (int i = 0; i < count; i++) {
        int domain = wile__picks(step)[i].domain;
        if (domain >= 0 && domain != state && wile__within(step->call.chart, state, domain))
            return true;
    }
    return false;
}

/* A transition's actions see the variables of its source and of the states around that. */
static void perform_transition(wile__step *step, int count, int index)
{
    const wile_chart *chart = step->call.chart;
    const wile_transition_info *info = &chart->transitions[index].info;
    wile__notify(step, WILE_NOTICE_TRANSITION, index, info->label);
    perform_block(step, info->actions);
    for (int state = info->source; info->actions.count && chart->states[state].is_kept;
         state = chart->states[state].info.parent)
        if (is_left(step, count, state))
            keep_variables(step, state);
}

void wile__take(wile__step *step, int count)
{
    wile__pick *picks = wile__picks(step);
    assert(count > 0 && count <= step->call.chart->layout.slots);
    note_picks(step, count, false);
    for (int i = count; i-- > 0;)
        if (picks[i].domain >= 0)
            wile__exit_below(step, picks[i].domain);
    note_picks(step, count, true);
    /* Domains are disjoint, so their aims are too. The exits have just written the histories. */
    for (int i = 0; i < count; i++)
        if (picks[i].domain >= 0)
            aim_at_targets(step, picks[i]);
    for (int i = 0; i < count; i++)
        perform_transition(step, count, picks[i].transition);
    for (int i = 0; i < count; i++)
        if (picks[i].domain >= 0)
            enter_below(step, picks[i].domain, picks[i].transition);
}
