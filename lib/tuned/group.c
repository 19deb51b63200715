/* Loops that may dismiss a member go from the last seat to the first, since dismissing one moves
 * only the last. */
#include "tuned/group.h"

#include "tuned/planned_tick.h"

WILE_INLINE const wile__plan *plan_of_leaf(const wile__crowd *crowd, int leaf)
{
    return &wile__plans_of(crowd->step.call.chart)->by_state[leaf];
}

WILE_INLINE void turn_to(wile__step *step, void *agent)
{
    step->call.agent = agent;
    step->brain = wile__brain_of(step->call.env, step->call.chart, agent);
}

void wile__end_turn(wile__crowd *crowd)
{
    crowd->status = wile__next_turn(&crowd->step, crowd->call->dt, crowd->status);
}

/* Large crowds would keep the next batch waiting on memory, so each loop fetches a little of it. */
WILE_INLINE void fetch_ahead(wile__crowd *crowd)
{
    enum { LINE = 64, LINES = 12 }; /* about as many as a processor can have in flight */
    if (crowd->fetched >= crowd->horizon)
        return;
    for (uintptr_t line = 0; line < LINES; line++)
        WILE_PREFETCH(crowd->fetched + line * LINE);
    crowd->fetched += (uintptr_t)LINES * LINE;
}

/* ---- Leaving ---- */

/* The leaves by which the member in a seat of this leaf's group was sorted. */
static const uint16_t *sorted_leaves(const wile__crowd *crowd, int leaf, unsigned seat)
{
    const wile__plan *plan = plan_of_leaf(crowd, leaf);
    return plan->pair[0] ? plan->pair : &crowd->leaves[crowd->tickets[seat] - plan->leaf.slot];
}

static void vacate(wile__crowd *crowd, int leaf, unsigned seat)
{
    assert(seat >= crowd->groups[leaf].first && seat < crowd->groups[leaf].end);
    unsigned last = --crowd->groups[leaf].end;
    crowd->agents[seat] = crowd->agents[last];
    crowd->tickets[seat] = crowd->tickets[last];
    crowd->seats[crowd->tickets[seat]] = (uint16_t)seat;
}

/* Takes a member whose tick is over out of all its groups. */
static void dismiss(wile__crowd *crowd, int leaf, unsigned seat)
{
    int slots = crowd->width;
    int first = crowd->tickets[seat] - plan_of_leaf(crowd, leaf)->leaf.slot;
    if (slots == 1)
        vacate(crowd, leaf, seat);
    for (int ticket = first; slots > 1 && ticket < first + slots; ticket++)
        if (crowd->leaves[ticket])
            vacate(crowd, crowd->leaves[ticket], crowd->seats[ticket]);
    wile__end_turn(crowd);
}

/* Whether another agent's callback has moved the member whose turn it is, since it was sorted. */
static bool has_moved(const wile__crowd *crowd, int leaf, unsigned seat)
{
    const wile__step *step = &crowd->step;
    return !step->brain || memcmp(step->brain, sorted_leaves(crowd, leaf, seat),
                                  2 * (size_t)step->call.chart->layout.slots) != 0;
}

static bool is_running(const wile__step *step)
{
    return step->brain && !wile__ended(step->call.chart, step->brain);
}

/* ---- Polling ---- */

/* These work on up to 64 members. They return a bit for each one that may be able to take a
 * transition, the lowest for the last. */

WILE_INLINE uint64_t test_quad(wile__quad quad, wile__quad_shape shape, void *const *agents,
                               size_t count)
{
    uint64_t may_fire = 0;
    void *const *end = agents + count;
    for (; WILE_FOR_SPEED && end - agents >= 4; agents += 4)
        may_fire = 16 * may_fire + wile__four_outside(&quad, shape, agents);
    for (; agents < end; agents++)
        may_fire = 2 * may_fire + wile__outside(&quad, shape, *agents);
    return may_fire;
}

WILE_INLINE uint64_t test_box(const wile__plan *plan, void *const *agents, size_t count)
{
    uint64_t may_fire = 0;
    for (const wile__quad *quad = plan->quads; quad < plan->quads + plan->quad_count; quad++)
        may_fire |= quad->shape == WILE_QUAD_WHOLE
                        ? test_quad(*quad, WILE_QUAD_WHOLE, agents, count)
                    : quad->shape == WILE_QUAD_ADJACENT
                        ? test_quad(*quad, WILE_QUAD_ADJACENT, agents, count)
                        : test_quad(*quad, WILE_QUAD_SCATTERED, agents, count);
    return may_fire;
}

static uint64_t test_timer(const wile_call *call, size_t cell, void *const *agents, size_t count)
{
    ptrdiff_t offset = call->chart->brain_offset;
    uint64_t may_fire = 0;
    for (void *const *end = agents + count; agents < end; agents++) {
        const unsigned char *brain = offset >= 0 ? (unsigned char *)*agents + offset
                                                 : wile__brain_of(call->env, call->chart, *agents);
        may_fire = 2 * may_fire + (!brain || wile__get64(brain + cell) <= 0);
    }
    return may_fire;
}

/* After a disturbance, the tests that were made for a whole run of members may be out of date. */
static WILE_NOINLINE void poll_disturbed(wile__crowd *crowd, int leaf, unsigned seat)
{
    wile__step *step = &crowd->step;
    const wile__plan *plan = plan_of_leaf(crowd, leaf);
    turn_to(step, crowd->agents[seat]);
    if (has_moved(crowd, leaf, seat)) {
        if (is_running(step))
            wile__offer_tick(step);
    } else {
        const wile__check *check = wile__decide(step, plan->polls[WILE_ALL_CHECKS]);
        if (check->kind == WILE_CHECK_END && !step->call.interrupted_)
            return;
        wile__finish_poll(step, wile__polled_slot(plan, check), check);
    }
    dismiss(crowd, leaf, seat);
}

WILE_INLINE void poll_member(wile__crowd *crowd, int leaf, unsigned seat, const wile__check *check)
{
    wile__step *step = &crowd->step;
    turn_to(step, crowd->agents[seat]);
    check = wile__decide(step, check);
    if (WILE_RARELY(check->kind != WILE_CHECK_END || step->call.interrupted_)) {
        wile__finish_poll(step, wile__polled_slot(plan_of_leaf(crowd, leaf), check), check);
        dismiss(crowd, leaf, seat);
    }
}

/* Polls the `count` seats before `end`, up to a disturbance. Returns the last one that it did. */
static unsigned poll_run(wile__crowd *crowd, int leaf, unsigned end, unsigned count)
{
    const wile__plan *plan = plan_of_leaf(crowd, leaf);
    void *const *agents = &crowd->agents[end - count];
    uint64_t may_fire = test_box(plan, agents, count);
    for (int i = 0; i < plan->timer_count; i++)
        may_fire |= test_timer(&crowd->step.call, plan->timers[i].cell, agents, count);
    fetch_ahead(crowd);
    if (plan->leaf.traits & WILE_PLAN_OPEN) {
        for (unsigned seat = end; seat-- > end - count; may_fire >>= 1) {
            poll_member(crowd, leaf, seat, plan->polls[may_fire & 1]);
            if (WILE_RARELY(crowd->step.disturbed))
                return seat;
        }
        return end - count;
    }
    for (; may_fire; may_fire &= may_fire - 1) {
        unsigned seat = end - 1 - wile__lowest_bit(may_fire);
        poll_member(crowd, leaf, seat, plan->polls[WILE_ALL_CHECKS]);
        if (WILE_RARELY(crowd->step.disturbed))
            return seat;
    }
    return end - count;
}

void wile__poll_group(wile__crowd *crowd, int leaf)
{
    unsigned first = crowd->groups[leaf].first;
    unsigned end = crowd->groups[leaf].end;
    while (end > first && !crowd->step.disturbed)
        end = poll_run(crowd, leaf, end, end - first < 64 ? end - first : 64);
    while (end > first)
        poll_disturbed(crowd, leaf, --end);
}

/* A member that another agent has moved was run to completion then. */
void wile__settle_group(wile__crowd *crowd, int leaf, bool is_updated)
{
    wile__step *step = &crowd->step;
    const wile__plan *plan = plan_of_leaf(crowd, leaf);
    const wile__check *checks =
        plan->checks[wile__column_of(wile__plans_of(step->call.chart), WILE_EVENT_NONE)];
    for (unsigned seat = crowd->groups[leaf].end; seat-- > crowd->groups[leaf].first;) {
        turn_to(step, crowd->agents[seat]);
        if (WILE_RARELY(step->disturbed) && has_moved(crowd, leaf, seat))
            continue;
        const wile__check *check = wile__decide(step, checks);
        if (check->kind == WILE_CHECK_END && !step->call.interrupted_)
            continue;
        if (wile__react_from(step, WILE_EVENT_NONE, false, plan->leaf.slot, check) == WILE_OK ||
            step->call.interrupted_)
            wile__complete(step);
        if (!is_updated)
            wile__update_and_complete(step);
        dismiss(crowd, leaf, seat);
    }
}

/* ---- Updating ---- */

/* Runs the rest of a member's tick, from this position in the leaf's updates. If another agent has
 * moved it, it is updated for the states that it is still in or, if it has had no update, for all
 * that it is in. */
static void finish_member(wile__crowd *crowd, int leaf, unsigned seat, int position, int skipped)
{
    wile__step *step = &crowd->step;
    const uint16_t *leaves = sorted_leaves(crowd, leaf, seat);
    wile__update_cursor from = {plan_of_leaf(crowd, leaf)->leaf.slot, position, skipped, true};
    bool has_had_update = position > 0;
    for (int slot = 0; slot < from.slot; slot++)
        has_had_update |= plan_of_leaf(crowd, leaves[slot])->update_count > 0;
    turn_to(step, crowd->agents[seat]);
    if (is_running(step) && has_had_update) {
        wile__run_updates(step, (const unsigned char *)leaves, from);
        wile__complete(step);
    } else if (is_running(step)) {
        wile__update_and_complete(step);
    }
    dismiss(crowd, leaf, seat);
}

/* Runs one update on the seats from `seat` on, until a member needs attention or a gate stops it.
 * Returns the first seat that has not had it. */
WILE_INLINE unsigned run_update(wile__crowd *crowd, const wile__update *update, unsigned seat,
                                unsigned end, bool *paused)
{
    wile__step *step = &crowd->step;
    fetch_ahead(crowd);
    step->call.argument = update->argument;
    step->call.callee = update->callee;
    if (update->batch)
        return seat + (unsigned)update->batch(&step->call, &crowd->agents[seat], end - seat);
    while (update->callee && seat < end && !step->call.interrupted_) {
        step->call.agent = crowd->agents[seat++];
        update->run(&step->call);
    }
    /* The engine's own work needs the brain too. */
    while (!update->callee && seat < end && !step->call.interrupted_ && !*paused) {
        turn_to(step, crowd->agents[seat++]);
        step->call.argument = update->argument;
        if (update->run)
            update->run(&step->call);
        else
            *paused = wile__freezes(&step->call.chart->states[update->state], step->brain) ||
                      wile__is_met(step, update->pause);
    }
    return seat;
}

/* The member before the seat `next` needs attention. If it has disturbed the others, they all
 * finish their ticks alone. */
static WILE_NOINLINE void continue_update(wile__crowd *crowd, int leaf, int position, unsigned next,
                                          bool paused)
{
    wile__step *step = &crowd->step;
    const wile__group *group = &crowd->groups[leaf];
    const wile__update *update = &plan_of_leaf(crowd, leaf)->updates[position];
    int below = step->call.chart->states[update->state].info.end;
    while (paused || step->call.interrupted_) {
        finish_member(crowd, leaf, --next, position + 1, paused ? below : 0);
        paused = false;
        if (step->disturbed)
            break;
        next = run_update(crowd, update, next, group->end, &paused);
    }
    while (step->disturbed && group->end > group->first)
        finish_member(crowd, leaf, group->end - 1, position + (group->end <= next), 0);
}

WILE_INLINE void run_group_updates(wile__crowd *crowd, int leaf)
{
    const wile__plan *plan = plan_of_leaf(crowd, leaf);
    const wile__group *group = &crowd->groups[leaf];
    for (int position = 0; position < plan->update_count; position++) {
        bool paused = false;
        unsigned next =
            run_update(crowd, &plan->updates[position], group->first, group->end, &paused);
        if (WILE_RARELY(paused || crowd->step.call.interrupted_))
            continue_update(crowd, leaf, position, next, paused);
    }
}

/* Those that have moved finish alone. That may move more, and then all the rest do. */
static WILE_NOINLINE void update_disturbed_group(wile__crowd *crowd, int leaf)
{
    wile__step *step = &crowd->step;
    const wile__group *group = &crowd->groups[leaf];
    step->disturbed = false;
    for (unsigned seat = group->end; seat-- > group->first;) {
        turn_to(step, crowd->agents[seat]);
        if (has_moved(crowd, leaf, seat))
            finish_member(crowd, leaf, seat, 0, 0);
    }
    while (step->disturbed && group->end > group->first)
        finish_member(crowd, leaf, group->end - 1, 0, 0);
    run_group_updates(crowd, leaf);
    step->disturbed = true;
}

void wile__update_group(wile__crowd *crowd, int leaf)
{
    if (WILE_RARELY(crowd->step.disturbed))
        update_disturbed_group(crowd, leaf);
    else
        run_group_updates(crowd, leaf);
}
