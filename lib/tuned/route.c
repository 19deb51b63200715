/* Records what the engine does for one transition from one leaf.
 *
 * The engine takes the transition on a brain that holds only that leaf, and a tap collects the work
 * in place of its being done. For Idle -> Chase, the route might be: call `stand`; put Chase in the
 * slot and start its timers; call `roar`. A transition that leaves a parallel state or enters a
 * history has no route, since its work differs from one time to the next. */
#include "tuned/planner.h"

#include "engine/microstep.h"
#include "engine/perform.h"
#include "engine/select.h"

/* It fills in the change to a slot. */
static void push_op(wile__planner *maker, wile__op op)
{
    wile__op *ops = wile__arena_grow(&maker->spare, maker->ops, maker->op_count,
                                     &maker->op_capacity, sizeof *ops);
    maker->abandoned |= !ops;
    if (!ops)
        return;
    maker->ops = ops;
    op.offset = maker->pending.offset;
    op.state = maker->pending.state;
    ops[maker->op_count++] = op;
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
        push_op(maker, *op);
    } else {
        if (maker->changed && maker->pending.offset != op->offset)
            push_op(maker, (wile__op){.run = do_nothing});
        maker->pending = *op;
        maker->changed = true;
    }
}

bool wile__only_calls(const wile__planner *maker, wile_span actions)
{
    const wile_chart *chart = maker->chart;
    if (maker->purpose == WILE_TO_WRITE_CODE)
        return !actions.count;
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
    return (wile__op){.run = run_block, .argument = actions.first, .chore = WILE_RUN_BLOCK};
}

void wile__record_block(wile__tap *tap, wile_span actions)
{
    wile__planner *maker = (wile__planner *)tap;
    const wile__action *all = maker->chart->actions;
    if (!wile__only_calls(maker, actions)) {
        push_op(maker, wile__block_op(maker, actions));
        return;
    }
    for (int i = actions.first; i < actions.first + actions.count; i++)
        push_op(maker,
                (wile__op){all[i].function, all[i].info.argument, .callee = &all[i].use.callee});
}

static bool leaves_other_regions(const wile_chart *chart, int leaf, int domain)
{
    for (int state = leaf; domain >= 0 && state != domain; state = chart->states[state].info.parent)
        if (chart->states[state].info.kind == WILE_KIND_PARALLEL)
            return true;
    return false;
}

static const wile__op *record_route(wile__planner *maker, int transition)
{
    const wile_chart *chart = maker->chart;
    wile__step *step = &maker->step;
    maker->op_count = 0;
    maker->changed = maker->abandoned = false;
    int count = wile__add_pick(step, 0, transition);
    int domain = wile__picks(step)[0].domain;
    if (maker->abandoned || leaves_other_regions(chart, maker->leaf, domain))
        return NULL;
    const wile__state *around = &chart->states[domain < 0 ? maker->leaf : domain];
    memset(step->brain + 2 * (size_t)around->slot, 0, 2 * (size_t)around->width);
    maker->room -= around->width / 16;
    maker->pending = (wile__op){.offset = 2 * (uint32_t)chart->states[maker->leaf].slot,
                                .state = (uint16_t)maker->leaf};
    wile__put16(step->brain + maker->pending.offset, maker->leaf);
    wile__take(step, count);
    push_op(maker, (wile__op){.run = NULL});
    wile__op *ops = maker->abandoned ? NULL : wile__new_table(maker, maker->op_count, sizeof *ops);
    return ops ? memcpy(ops, maker->ops, (size_t)maker->op_count * sizeof *ops) : NULL;
}

const wile__op *wile__route_of(wile__planner *maker, int transition)
{
    wile__route *route = &maker->routes[transition];
    if (route->leaf != maker->leaf && maker->room >= 0)
        *route = (wile__route){record_route(maker, transition), maker->leaf};
    return route->ops;
}
