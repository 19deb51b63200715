#include "analysis/why/rehearsal.h"

#include "base/number.h"
#include "engine/select.h"
#include "engine/timers.h"

#include <assert.h>

static void rehearsal_on_read(wile__tap *tap, const wile__expr *leaf, double value, wile_type type)
{
    const wile__rehearsal *rehearsal = (wile__rehearsal *)(void *)tap;
    bool is_guess = rehearsal->holds_back && leaf->op == WILE_OP_PREDICATE && leaf->guard;
    if (rehearsal->on_read && !is_guess)
        rehearsal->on_read(rehearsal->user, leaf, value, type);
}

static bool rehearsal_read(wile__tap *tap, const wile__expr *leaf, double *value)
{
    wile__rehearsal *rehearsal = (wile__rehearsal *)(void *)tap;
    if (leaf->op == WILE_OP_VARIABLE && rehearsal->fields &&
        rehearsal->fields[leaf->index].is_assigned) {
        *value = rehearsal->fields[leaf->index].value;
        return true;
    }
    if (leaf->op == WILE_OP_PREDICATE && leaf->guard && rehearsal->holds_back) {
        rehearsal->guessed = true;
        *value = 0;
        return true;
    }
    return false;
}

static bool rehearsal_act(wile__tap *tap, int index)
{
    wile__rehearsal *rehearsal = (wile__rehearsal *)(void *)tap;
    const wile_call *call = &rehearsal->step->call;
    const wile__action *action = &call->chart->actions[index];
    assert(rehearsal->fields);
    if (wile__action_has(action->info.kind, WILE_ACTION_IS_CONDITIONAL))
        return false;
    if (action->info.kind == WILE_ACTION_ASSIGN && action->operand >= 0) {
        const wile__variable *variable = &call->chart->variables[action->operand];
        /* The brain is a copy already, and in it a state's variables are set afresh on entry. */
        if (variable->storage == WILE_IN_BRAIN)
            return false;
        double value = wile__evaluate(rehearsal->step, action->expression);
        rehearsal->fields[action->operand] =
            (wile__field_copy){wile__value_round(variable->info.type, value), true};
    }
    bool muted = call->env->stubs && call->env->stubs->mute_actions;
    if (action->function && !muted && rehearsal->skipped < 0) {
        rehearsal->skipped = index;
        rehearsal->holds_back = true;
    }
    return true;
}

void wile__rehearsal_begin(wile__rehearsal *rehearsal, wile__step *step)
{
    *rehearsal = (wile__rehearsal){.step = step, .skipped = -1};
    rehearsal->tap.on_read = rehearsal_on_read;
    rehearsal->tap.intercept_read = rehearsal_read;
    rehearsal->tap.intercept_action = rehearsal_act;
    rehearsal->tap.silent = true;
    step->tap = &rehearsal->tap;
}

void wile__rehearsal_copy_fields(wile__rehearsal *rehearsal, wile__field_copy *room)
{
    for (int i = 0; i < rehearsal->step->call.chart->info.variable_count; i++)
        room[i].is_assigned = false;
    rehearsal->fields = room;
}

bool wile__has_run_out(const wile__step *step, int transition)
{
    const wile__transition *own = &step->call.chart->transitions[transition];
    return own->info.at_deadline && wile__get64(step->brain + wile__deadline_cell(own)) == 0;
}

wile_reason wile__rehearsal_enabled(wile__rehearsal *rehearsal, int transition)
{
    wile__step *step = rehearsal->step;
    /* The engine polls such a timer only when it is overdue, so it is made to look that way. */
    unsigned char *cell =
        wile__has_run_out(step, transition)
            ? step->brain + wile__deadline_cell(&step->call.chart->transitions[transition])
            : NULL;
    if (cell)
        wile__put64(cell, WILE_TIMER_OVERDUE);
    rehearsal->guessed = false;
    wile_reason reason = wile__enabled(step, transition);
    if (cell)
        wile__put64(cell, 0);
    return rehearsal->guessed ? WILE_WHY_UNDECIDED : reason;
}
