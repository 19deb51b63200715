/* Records what the engine does for one transition from one configuration. */
#include "tuned/planner.h"

#include "engine/microstep.h"
#include "engine/perform.h"
#include "engine/select.h"

void *wile__keep_table(wile__planner *maker, const void *items, int count, size_t size)
{
    void *copy = wile__arena_take(&maker->chart->arena, (size_t)count, size);
    maker->entries += count;
    return copy && count ? memcpy(copy, items, (size_t)count * size) : copy;
}

static void push_op(wile__planner *maker, wile_action_fn *run, double argument,
                    const wile_callee *callee)
{
    wile__op *ops = wile__arena_grow(&maker->spare, maker->ops, maker->op_count,
                                     &maker->op_capacity, sizeof *ops);
    maker->abandoned |= !ops;
    if (!ops)
        return;
    maker->ops = ops;
    ops[maker->op_count++] =
        (wile__op){run, argument, callee, maker->pending.offset, maker->pending.state};
    maker->changed = false;
}

static void do_nothing(const wile_call *call)
{
    (void)call;
}

/* A change to a slot rides on the next call, and replaces an earlier one that no call has seen. */
void wile__record_op(wile__tap *tap, const wile__op *op)
{
    wile__planner *maker = (wile__planner *)tap;
    if (!op) {
        maker->abandoned = true;
    } else if (op->run) {
        push_op(maker, op->run, op->argument, NULL);
    } else {
        if (maker->changed && maker->pending.offset != op->offset)
            push_op(maker, do_nothing, 0, NULL);
        maker->pending = *op;
        maker->changed = true;
    }
}

bool wile__only_calls(const wile_chart *chart, wile_span actions)
{
    for (int index = actions.first; index < actions.first + actions.count; index++)
        if (chart->actions[index].info.kind != WILE_ACTION_CALL ||
            !chart->actions[index].function || chart->actions[index].use.is_computed)
            return false;
    return true;
}

/* The argument is the block's first action. */
static void run_block(const wile_call *call)
{
    int first = (int)call->argument;
    wile_span block = {first, wile__plans_of(call->chart)->block_lengths[first]};
    wile__run_actions(call->env->step_, block);
}

wile__op wile__block_op(wile__planner *maker, wile_span actions)
{
    maker->plans->block_lengths[actions.first] = actions.count;
    return (wile__op){.run = run_block, .argument = actions.first};
}

void wile__record_block(wile__tap *tap, wile_span actions)
{
    wile__planner *maker = (wile__planner *)tap;
    const wile__action *all = maker->chart->actions;
    if (!wile__only_calls(maker->chart, actions)) {
        wile__op op = wile__block_op(maker, actions);
        push_op(maker, op.run, op.argument, NULL);
        return;
    }
    for (int i = actions.first; i < actions.first + actions.count; i++)
        push_op(maker, all[i].function, all[i].info.argument, &all[i].use.callee);
}

bool wile__has_eventless(const wile_chart *chart, const unsigned char *brain)
{
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true))
        if (chart->states[state].has_eventless)
            return true;
    return false;
}

const wile__route *wile__route_of(wile__planner *maker, int transition)
{
    const wile_chart *chart = maker->chart;
    wile__route *route = &maker->routes[transition];
    if (route->plan == maker->plan + 1)
        return route;
    memcpy(maker->step.brain, maker->brain, 2 * (size_t)chart->layout.slots);
    maker->pending = (wile__op){.state = (uint16_t)wile__slot(maker->brain, 0)};
    maker->op_count = 0;
    maker->changed = maker->abandoned = false;
    wile__take(&maker->step, wile__add_pick(&maker->step, 0, transition));
    push_op(maker, NULL, 0, NULL);
    route->ops = maker->abandoned
                     ? NULL
                     : wile__keep_table(maker, maker->ops, maker->op_count, sizeof(wile__op));
    route->plan = maker->plan + 1;
    route->settles = chart->layout.kept.capacity || wile__has_eventless(chart, maker->step.brain);
    return route;
}
