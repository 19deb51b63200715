#include "engine/microstep.h"

#include "engine/history.h"
#include "engine/perform.h"
#include "engine/queue.h"
#include "engine/timers.h"

/* Everything that a microstep does goes through set_slot, perform and perform_block, so that a tap
 * can record it as a route for the tuned path. */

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
    wile__op op = {NULL, 0, 2 * (uint32_t)slot, (uint16_t)state};
    wile__put16(step->brain + op.offset, state);
    if (is_recorded(step))
        step->tap->on_op(step->tap, &op);
}

static void perform(wile__step *step, wile_action_fn *run, double argument)
{
    step->call.argument = argument;
    if (is_recorded(step))
        step->tap->on_op(step->tap, &(wile__op){run, argument, 0, 0});
    else
        run(&step->call);
}

static void perform_block(wile__step *step, wile_span block)
{
    const wile_chart *chart = step->call.chart;
    if (!block.count || (is_silent(step) && !wile__is_rehearsal(step)))
        return;
    if (!is_recorded(step))
        wile__run_actions(step, block);
    else if (!wile__only_calls(chart, block))
        perform(step, wile__run_block, wile__pack_pair(block.first, block.count));
    else
        for (int i = block.first; i < block.first + block.count; i++)
            perform(step, chart->actions[i].function, chart->actions[i].info.argument);
}

static void do_remember(const wile_call *call)
{
    const wile__state *state = &call->chart->states[wile__pair_first(call)];
    unsigned char *brain = call->env->step_->brain;
    memcpy(brain + state->record, brain + 2 * (size_t)state->slot, 2 * (size_t)state->width);
}

static void do_arm(const wile_call *call)
{
    wile__arm(call->env->step_, wile__pair_first(call), wile__pair_second(call));
}

static void do_rearm(const wile_call *call)
{
    wile__rearm(call->env->step_, wile__pair_first(call));
}

bool wile__is_complete(const wile_chart *chart, const unsigned char *brain, int index)
{
    const wile__state *state = &chart->states[index];
    if (state->info.kind != WILE_KIND_PARALLEL) {
        const wile_state_info *leaf = &chart->states[wile__slot(brain, state->slot)].info;
        return wile__is_history(state) || (leaf->parent == index && leaf->kind == WILE_KIND_FINAL);
    }
    for (int region = index + 1; region < state->info.end; region = chart->states[region].info.end)
        if (!wile__is_complete(chart, brain, region))
            return false;
    return true;
}

static void do_finish(const wile_call *call)
{
    wile__step *step = call->env->step_;
    const wile_chart *chart = call->chart;
    int parent = chart->states[wile__pair_first(call)].info.parent;
    const wile__state *region = &chart->states[parent];
    if (!parent) {
        step->progress.halted = true;
        step->call.interrupted_ = 1;
        return;
    }
    wile__enqueue(step, true, wile__own_message(chart, region->completion));
    const wile__state *outer = &chart->states[region->info.parent];
    /* Asking the next region first spares a full scan as each of many finishes in turn. */
    if (outer->info.kind == WILE_KIND_PARALLEL &&
        (region->info.end == outer->info.end ||
         wile__is_complete(chart, step->brain, region->info.end)) &&
        wile__is_complete(chart, step->brain, region->info.parent))
        wile__enqueue(step, true, wile__own_message(chart, outer->completion));
}

static void exit_state(wile__step *step, int index)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *state = &chart->states[index];
    if (state->record >= 0)
        perform(step, do_remember, wile__pack_pair(index, 0));
    wile__exit_below(step, index);
    wile__notify(step, WILE_NOTICE_EXIT, index, state->info.label);
    perform_block(step, state->info.exit);
    set_slot(step, state->slot,
             chart->states[state->info.parent].slot == state->slot ? state->info.parent : 0);
}

void wile__exit_below(wile__step *step, int state)
{
    const wile_chart *chart = step->call.chart;
    const wile__state *top = &chart->states[state];
    for (int slot = top->slot + top->width; slot-- > top->slot;) {
        int deepest = wile__slot(step->brain, slot);
        if (deepest > state)
            exit_state(step, wile__child_toward(chart, state, deepest));
    }
}

/* The aims mirror the slots: each holds the deepest state known to be entered there. */
static unsigned char *aims_of(const wile__step *step)
{
    return step->scratch + step->call.chart->scratch.wants;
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
        if (aim != parent && wile__within(chart, aim, parent) && !wile__within(chart, aim, state) &&
            (chart->states[parent].info.kind == WILE_KIND_COMPOUND ||
             wile__is_history(&chart->states[state]) ||
             (wile__is_history(&chart->states[aim]) && chart->states[aim].info.parent == parent)))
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
    for (int region = index + 1; region < state->info.end; region = chart->states[region].info.end)
        if (!wile__is_history(&chart->states[region]))
            enter_state(step, region, arriving);
}

static void enter_state(wile__step *step, int index, int arriving)
{
    const wile__state *state = &step->call.chart->states[index];
    bool resumed =
        step->tap && step->tap->resumed && (step->tap->resumed[index / 8] >> index % 8 & 1);
    set_slot(step, state->slot, index);
    if (index && !resumed && !is_silent(step))
        wile__notify(step, WILE_NOTICE_ENTER, index, state->info.label);
    if (state->has_timers && resumed)
        wile__arm_unset(step, index);
    else if (state->has_timers)
        perform(step, do_arm, wile__pack_pair(index, arriving));
    if (!resumed)
        perform_block(step, state->info.entry);
    if (!wile__is_leaf(state)) {
        aim_default(step, index);
        enter_below(step, index, arriving);
    } else if (state->info.kind == WILE_KIND_FINAL &&
               (!state->info.parent || (!resumed && !is_silent(step)))) {
        perform(step, do_finish, wile__pack_pair(index, 0));
    }
}

void wile__enter_root(wile__step *step)
{
    enter_state(step, 0, -1);
}

void wile__take(wile__step *step, int count)
{
    const wile_chart *chart = step->call.chart;
    wile__pick *picks = wile__picks(step);
    for (int i = count; i-- > 0;)
        if (picks[i].domain >= 0)
            wile__exit_below(step, picks[i].domain);
    for (int i = 0; i < count; i++) {
        const wile__transition *transition = &chart->transitions[picks[i].transition];
        wile__notify(step, WILE_NOTICE_TRANSITION, picks[i].transition, transition->info.label);
        if (transition->info.cooldown >= 0 || transition->info.every >= 0)
            perform(step, do_rearm, wile__pack_pair(picks[i].transition, 0));
        perform_block(step, transition->info.actions);
    }
    for (int i = 0; i < count; i++) {
        wile_list targets = chart->transitions[picks[i].transition].info.targets;
        if (picks[i].domain < 0)
            continue;
        wile__clear_aims(step, picks[i].domain);
        for (int target = 0; target < targets.count; target++)
            aim_below(step, targets.items[target], &picks[i].domain);
        enter_below(step, picks[i].domain, picks[i].transition);
    }
}
