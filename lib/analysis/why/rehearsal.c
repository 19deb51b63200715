#include "analysis/why/rehearsal.h"

#include "base/number.h"
#include "engine/select.h"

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
    if (leaf->op == WILE_OP_VARIABLE && rehearsal->variables) {
        *value = rehearsal->variables[leaf->index];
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
    assert(rehearsal->variables);
    if (wile__action_has(action->info.kind, WILE_ACTION_IS_CONDITIONAL))
        return false;
    if (action->info.kind == WILE_ACTION_ASSIGN && action->operand >= 0) {
        wile_type type = call->chart->variables[action->operand].info.type;
        double value = wile__evaluate(rehearsal->step, action->expression);
        rehearsal->variables[action->operand] = wile__value_round(type, value);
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

void wile__rehearsal_copy_variables(wile__rehearsal *rehearsal, double *room)
{
    wile__step *step = rehearsal->step;
    for (int i = 0; i < step->call.chart->info.variable_count; i++)
        room[i] = wile__read_variable(&step->call, step->brain, i);
    rehearsal->variables = room;
}

wile_reason wile__rehearsal_enabled(wile__rehearsal *rehearsal, int transition)
{
    rehearsal->guessed = false;
    wile_reason reason = wile__enabled(rehearsal->step, transition);
    return rehearsal->guessed ? WILE_WHY_UNDECIDED : reason;
}
