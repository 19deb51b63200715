#include "tuned/group.h"

#include "engine/checked_brain.h"
#include "tuned/follow.h"

typedef struct agent_group {
    wile__crowd *crowd;
    const wile__plan *plan;
    void **agents;
    size_t count;
} agent_group;

WILE_INLINE void turn_to(wile__step *step, void *agent)
{
    step->call.agent = agent;
    step->brain = wile__brain_of(step->call.env, step->call.chart, agent);
}

WILE_INLINE void fetch_ahead(wile__crowd *crowd)
{
    enum { LINE = 64, LINES = 12 }; /* about as many as a processor can have in flight */
    if (crowd->fetched >= crowd->horizon)
        return;
    for (uintptr_t line = 0; line < LINES; line++)
        WILE_PREFETCH(crowd->fetched + line * LINE);
    crowd->fetched += (uintptr_t)LINES * LINE;
}

/* Clears the step for the next agent. */
static void end_turn(wile__crowd *crowd)
{
    wile__step *step = &crowd->step;
    crowd->status = wile__worse_status(crowd->status, step->progress.status);
    step->progress = (wile__progress){0};
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    step->call.interrupted_ = 0;
}

void wile__tick_alone(wile__crowd *crowd, void *agent)
{
    wile__step *step = &crowd->step;
    turn_to(step, agent);
    const wile_chart *chart = step->call.chart;
    if (!step->brain || !wile__plan_of(chart, step->brain)) {
        step->call.agent = step; /* or the agent would look busy */
        step->brain = wile__checked_brain("wile_tick", step->call.env, chart, agent, true);
        step->call.agent = agent;
    }
    if (!step->brain)
        step->progress.status = WILE_ERROR_MISUSE;
    else if (!wile__ended(chart, step->brain))
        wile__tick(step);
    step->call.dt = crowd->dt; /* it may have been cut short */
    end_turn(crowd);
    crowd->stale |= step->disturbed;
    step->disturbed = false;
}

/* Takes out a member whose tick is over, putting the last in its place. */
static void dismiss(agent_group *group, size_t member)
{
    end_turn(group->crowd);
    group->agents[member] = group->agents[--group->count];
}

/* Runs the rest of a member's updates, from `next` on. After a disturbance it may be anywhere: it
 * is updated for the states that it is still in or, if it has had no update, for all that it is in.
 */
static void finish_member(agent_group *group, size_t member, int next)
{
    wile__step *step = &group->crowd->step;
    turn_to(step, group->agents[member]);
    if (!wile__ended(step->call.chart, step->brain)) {
        if (next) {
            wile__run_updates(step, group->plan, next, step->disturbed);
            wile__complete(step);
        } else {
            wile__finish_tick(step);
        }
    }
    dismiss(group, member);
}

/* Offers the tick to one member. If anything comes of it, the member finishes its tick and leaves.
 */
WILE_INLINE void poll_member(agent_group *group, size_t member, const wile__check *check)
{
    wile__step *step = &group->crowd->step;
    turn_to(step, group->agents[member]);
    if (WILE_RARELY(step->disturbed)) {
        if (!wile__ended(step->call.chart, step->brain))
            wile__offer_tick(step);
    } else if (wile__poll(step, group->plan, check)) {
        wile__finish_tick(step);
    } else {
        return;
    }
    dismiss(group, member);
}

/* The next functions work on up to 64 members. They return a bit for each one that may be able to
 * take a transition, the lowest for the last. */

WILE_INLINE uint64_t test_quad(wile__quad quad, wile__quad_shape shape, void *const *agents,
                               size_t count)
{
    uint64_t may_fire = 0;
    for (void *const *end = agents + count; agents < end; agents++)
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

WILE_INLINE uint64_t count_down_all(void *const *bases, size_t count, size_t cell, bool plain,
                                    wile_time dt)
{
    uint64_t may_fire = 0;
    for (void *const *end = bases + count; bases < end; bases++)
        may_fire =
            2 * may_fire + (wile__count_down_cell((unsigned char *)*bases + cell, plain, dt) <= 0);
    return may_fire;
}

static uint64_t pass_group_time(const agent_group *group, void *const *agents, size_t count)
{
    const wile_call *call = &group->crowd->step.call;
    const wile__layout *layout = &call->chart->layout;
    bool inside = call->chart->brain_offset >= 0;
    size_t offset = inside ? (size_t)call->chart->brain_offset : 0;
    void *brains[64];
    uint64_t may_fire = 0;
    for (size_t i = 0; !inside && i < count; i++)
        brains[i] = wile__brain_of(call->env, call->chart, agents[i]);
    for (int timer = 0; timer < layout->plain_timers + layout->every_timers; timer++) {
        size_t cell = layout->timers + 8 * (size_t)timer;
        fetch_ahead(group->crowd);
        uint64_t ran_out =
            timer < layout->plain_timers
                ? count_down_all(inside ? agents : brains, count, offset + cell, true, call->dt)
                : count_down_all(inside ? agents : brains, count, offset + cell, false, call->dt);
        for (int i = 0; i < group->plan->timer_count; i++)
            may_fire |= (size_t)group->plan->timers[i] == cell ? ran_out : 0;
    }
    return may_fire;
}

/* These go from the last member to the first, so that dismissing one moves only one already seen.
 */

static WILE_NOINLINE void poll_marked(agent_group *group, size_t end, uint64_t may_fire)
{
    for (; may_fire; may_fire &= may_fire - 1)
        poll_member(group, end - 1 - wile__lowest_bit(may_fire), group->plan->polled);
}

/* For members that a callback may have moved into a state whose time passes in another way. */
static WILE_NOINLINE void tick_each_in_full(agent_group *group, size_t end)
{
    wile__step *step = &group->crowd->step;
    wile_time dt = step->call.dt;
    for (size_t member = end; member-- > 0;) {
        turn_to(step, group->agents[member]);
        if (!wile__ended(step->call.chart, step->brain))
            wile__tick(step);
        step->call.dt = dt;
        dismiss(group, member);
    }
}

static WILE_NOINLINE void poll_in_runs(agent_group *group)
{
    wile__crowd *crowd = group->crowd;
    const wile_chart *chart = crowd->step.call.chart;
    const wile__plan *plan = group->plan;
    size_t most = crowd->run < 64 ? crowd->run : 64;
    for (size_t end = group->count, count = 0; end > 0; end -= count) {
        if (crowd->step.disturbed && (chart->has_deadlines || chart->has_freeze)) {
            tick_each_in_full(group, end);
            return;
        }
        count = end < most ? end : most;
        void *const *agents = group->agents + end - count;
        uint64_t may_fire = crowd->plans->has_timers ? pass_group_time(group, agents, count) : 0;
        fetch_ahead(crowd);
        may_fire |= test_box(plan, agents, count);
        fetch_ahead(crowd);
        if (plan->boxed && !crowd->step.disturbed)
            poll_marked(group, end, may_fire);
        else
            for (size_t member = end; member-- > end - count; may_fire >>= 1)
                poll_member(group, member, may_fire & 1 ? plan->polled : plan->open);
    }
}

WILE_INLINE void poll_group(agent_group *group)
{
    if (group->count > 64 || !group->plan->boxed || group->crowd->plans->has_timers) {
        poll_in_runs(group);
        return;
    }
    uint64_t may_fire = test_box(group->plan, group->agents, group->count);
    if (may_fire)
        poll_marked(group, group->count, may_fire);
}

/* Runs one update on members from `first` on, until one needs attention. Returns how many it did.
 */
static size_t run_update(const agent_group *group, const wile__update *update, size_t first,
                         bool *paused)
{
    wile__step *step = &group->crowd->step;
    size_t end =
        group->count - first < group->crowd->run ? group->count : first + group->crowd->run;
    fetch_ahead(group->crowd);
    step->call.argument = update->argument;
    step->call.callee = update->callee;
    if (update->batch)
        return update->batch(&step->call, group->agents + first, end - first);
    size_t member = first;
    while (member < end && !step->call.interrupted_ && !*paused) {
        turn_to(step, group->agents[member++]);
        step->call.argument = update->argument;
        step->call.callee = update->callee;
        if (update->run)
            update->run(&step->call);
        else
            *paused = wile__holds(step, step->call.chart->states[update->state].pause);
    }
    return member - first;
}

/* Takes the group through one update, of which `done` members have had theirs. After a disturbance,
 * every member finishes its tick alone. */
static WILE_NOINLINE void continue_update(agent_group *group, int index, size_t done)
{
    wile__step *step = &group->crowd->step;
    const wile__update *update = &group->plan->updates[index];
    for (bool paused = false;; done += run_update(group, update, done, &paused)) {
        if (paused || step->call.interrupted_)
            finish_member(group, --done, index + 1 + (paused ? update->skip : 0));
        paused = false;
        if (done == group->count || step->disturbed)
            break;
    }
    if (!step->disturbed)
        return;
    while (group->count)
        finish_member(group, group->count - 1, index + (group->count <= done));
    group->crowd->stale = true;
    step->disturbed = false;
}

WILE_INLINE void update_group(agent_group *group)
{
    wile__step *step = &group->crowd->step;
    const wile__update *update = group->plan->updates;
    if (WILE_RARELY(step->disturbed))
        continue_update(group, 0, 0);
    for (int index = 0; index < group->plan->update_count; index++, update++) {
        size_t done = 0;
        if (update->batch && group->count <= group->crowd->run) {
            step->call.argument = update->argument;
            step->call.callee = update->callee;
            done = update->batch(&step->call, group->agents, group->count);
            if (!step->call.interrupted_)
                continue;
        }
        continue_update(group, index, done);
    }
}

/* Moves to the end the members that have changed plan, that wait for a delayed send, or that reach
 * a deadline. */
static WILE_NOINLINE void set_loners_apart(agent_group *group)
{
    const wile__step *step = &group->crowd->step;
    const wile_chart *chart = step->call.chart;
    for (size_t i = group->count; i-- > 0;) {
        void *agent = group->agents[i];
        const unsigned char *brain = wile__brain_of(step->call.env, chart, agent);
        if (brain && wile__plan_of(chart, brain) == group->plan &&
            wile__is_routine(chart, group->plan, brain, step->call.dt))
            continue;
        group->agents[i] = group->agents[--group->count];
        group->agents[group->count] = agent;
    }
}

void wile__tick_group(wile__crowd *crowd, const wile__plan *plan, void **agents, size_t count)
{
    agent_group group = {crowd, plan, agents, count};
    if (crowd->stale || crowd->step.call.chart->layout.delayed.capacity || plan->deadline_count)
        set_loners_apart(&group);
    size_t first_loner = group.count;
    poll_group(&group);
    update_group(&group);
    for (size_t i = first_loner; i < count; i++)
        wile__tick_alone(crowd, agents[i]);
}
