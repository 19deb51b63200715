/* Ticking many agents. They are sorted into groups that share a configuration, and a full group is
 * ticked one phase at a time: branches become predictable, and each update is one call for all. An
 * agent that does anything unusual leaves its group and finishes its tick alone. */
#include "machine/entry.h"
#include "machine/run.h"

#include <wile/machine.h>

enum { GROUP_SIZE = 64, GROUP_COUNT = 48, NO_GROUP = 0xFF };

/* Agents in an array, or with no stride a list of pointers to them. */
typedef struct crowd_source {
    unsigned char *base;
    void *const *list;
    size_t stride;
} crowd_source;

typedef struct crowd_tick {
    wile__step step; /* for each agent in turn */
    crowd_source source;
    wile_env *env;
    const wile_chart *chart;
    size_t count;
    wile_time dt;
    wile_status status;
    bool stale; /* a callback may have moved an agent that waits in a group */
} crowd_tick;

/* The members of a group while it is ticked. */
typedef struct crowd_group {
    const wile__plan *plan;
    size_t count;
    void *agents[GROUP_SIZE];
    unsigned char *brains[GROUP_SIZE];
} crowd_group;

WILE_INLINE void *agent_at(crowd_source source, size_t index)
{
    return source.stride ? source.base + index * source.stride : source.list[index];
}

WILE_INLINE void turn_to(wile__step *step, const crowd_group *group, size_t member)
{
    step->call.agent = group->agents[member];
    step->brain = group->brains[member];
}

/* Clears the step for the next agent. */
static void end_turn(crowd_tick *crowd)
{
    wile__step *step = &crowd->step;
    crowd->status = step->progress.status ? step->progress.status : crowd->status;
    step->progress = (wile__progress){0};
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    step->call.interrupted_ = 0;
}

static void tick_singly(crowd_tick *crowd, void *agent)
{
    wile_status status = wile_tick(crowd->env, crowd->chart, agent, crowd->dt);
    crowd->status = status < 0 ? status : crowd->status;
}

/* Ticks an agent that can join no group. One with no plan has stopped, or is an error to report. */
static void tick_alone(crowd_tick *crowd, void *agent)
{
    wile__step *step = &crowd->step;
    step->brain = wile__brain_of(crowd->env, crowd->chart, agent);
    const wile__plan *plan =
        step->brain ? wile__plan_of(crowd->chart, step->plans, step->brain) : NULL;
    step->call.agent = plan ? agent : step;
    if (plan && plan->live)
        wile__tick(step);
    else if (!plan && (!step->brain || wile__slot(step->brain, 0) != WILE_STOPPED))
        tick_singly(crowd, agent);
    end_turn(crowd);
    crowd->stale |= step->disturbed;
    step->disturbed = false;
}

/* Takes an agent whose tick is over out of its group. */
static void dismiss(crowd_tick *crowd, crowd_group *group, size_t member)
{
    end_turn(crowd);
    group->count--;
    group->agents[member] = group->agents[group->count];
    group->brains[member] = group->brains[group->count];
}

/* Runs the rest of a member's updates, from `next` on. After a disturbance it may be anywhere: it
 * is updated for the states that it is still in or, if it has had no update, for all that it is in.
 */
static void finish_member(crowd_tick *crowd, crowd_group *group, size_t member, int next)
{
    wile__step *step = &crowd->step;
    turn_to(step, group, member);
    if (!wile__ended(crowd->chart, step->brain)) {
        if (next) {
            wile__run_updates(step, group->plan, next, step->disturbed);
            wile__complete(step);
        } else {
            wile__finish_tick(step);
        }
    }
    dismiss(crowd, group, member);
}

/* Phase 2 for a member that a callback may have moved since its group was formed. */
static void poll_disturbed(crowd_tick *crowd, crowd_group *group, size_t member)
{
    if (!wile__ended(crowd->chart, crowd->step.brain))
        wile__offer_tick(&crowd->step);
    dismiss(crowd, group, member);
}

/* Goes from the last member to the first, so that dismissing one moves only one already seen. */
WILE_INLINE void poll_member(crowd_tick *crowd, crowd_group *group, size_t member, bool quiet)
{
    wile__step *step = &crowd->step;
    turn_to(step, group, member);
    if (WILE_RARELY(step->disturbed)) {
        poll_disturbed(crowd, group, member);
    } else if (wile__poll(step, group->plan, quiet)) {
        wile__finish_tick(step);
        dismiss(crowd, group, member);
    }
}

static void poll_group(crowd_tick *crowd, crowd_group *group)
{
    const wile__plan *plan = group->plan;
    unsigned char astir[GROUP_SIZE] = {0};
    size_t count = group->count;
    if (crowd->step.plans->has_timers) {
        wile__layout layout = crowd->chart->layout;
        wile_time dt = crowd->dt;
        for (size_t i = 0; i < count; i++)
            wile__count_down(&layout, group->brains[i], dt);
    }
    for (int w = 0; w < plan->window_count; w++) {
        wile__window window = plan->windows[w];
        for (size_t i = 0; i < count; i++)
            astir[i] |= wile__outside(&window, group->agents[i]);
    }
    for (int t = 0; t < plan->timer_count; t++) {
        int timer = plan->timers[t];
        for (size_t i = 0; i < count; i++)
            astir[i] |= wile__get64(group->brains[i] + timer) <= 0;
    }
    if (plan->open->test != WILE_TEST_END) {
        for (size_t i = count; i-- > 0;)
            poll_member(crowd, group, i, !astir[i]);
        return;
    }
    unsigned char suspects[GROUP_SIZE];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        suspects[found] = (unsigned char)i;
        found += astir[i];
    }
    while (found)
        poll_member(crowd, group, suspects[--found], false);
}

/* Runs one update on members from `first` on, until one needs attention. Returns how many it did.
 */
static size_t run_update(wile__step *step, const crowd_group *group, const wile__update *update,
                         size_t first, bool *paused)
{
    step->call.argument = update->argument;
    if (update->batch)
        return update->batch(&step->call, group->agents + first, group->count - first);
    size_t member = first;
    while (member < group->count && !step->call.interrupted_ && !*paused) {
        turn_to(step, group, member++);
        step->call.argument = update->argument;
        if (update->run)
            update->run(&step->call);
        else
            *paused = wile__holds(step, step->call.chart->states[update->state].pause);
    }
    return member - first;
}

static void update_group(crowd_tick *crowd, crowd_group *group)
{
    wile__step *step = &crowd->step;
    const wile__plan *plan = group->plan;
    for (int index = 0; index < plan->update_count || step->disturbed; index++) {
        size_t done = 0;
        while (done < group->count && !step->disturbed) {
            bool paused = false;
            done += run_update(step, group, &plan->updates[index], done, &paused);
            if (paused || step->call.interrupted_)
                finish_member(crowd, group, --done,
                              index + 1 + (paused ? plan->updates[index].skip : 0));
        }
        if (!step->disturbed)
            continue;
        while (group->count)
            finish_member(crowd, group, group->count - 1, index + (group->count <= done));
        crowd->stale = true;
        step->disturbed = false;
        return;
    }
}

static void tick_group(crowd_tick *crowd, const wile__plan *plan, const uint32_t *members,
                       size_t count)
{
    const wile_chart *chart = crowd->chart;
    crowd_source source = crowd->source;
    crowd_group group;
    void *loners[GROUP_SIZE];
    size_t loner_count = 0;
    group.plan = plan;
    group.count = count;
    if (chart->brain_offset >= 0 && !crowd->stale && !chart->layout.delayed.capacity) {
        for (size_t i = 0, offset = (size_t)chart->brain_offset; i < count; i++) {
            unsigned char *agent = agent_at(source, members[i]);
            group.agents[i] = agent;
            group.brains[i] = agent + offset;
        }
    } else {
        group.count = 0;
        for (size_t i = 0; i < count; i++) {
            void *agent = agent_at(source, members[i]);
            unsigned char *brain = wile__brain_of(crowd->env, chart, agent);
            group.agents[group.count] = loners[loner_count] = agent;
            group.brains[group.count] = brain;
            bool stays = brain && wile__is_routine(chart, plan, brain) &&
                         (!crowd->stale || wile__plan_of(chart, chart->plans, brain) == plan);
            *(stays ? &group.count : &loner_count) += 1;
        }
    }
    poll_group(crowd, &group);
    update_group(crowd, &group);
    for (size_t i = 0; i < loner_count; i++)
        tick_alone(crowd, loners[i]);
}

typedef struct crowd_groups {
    uint32_t members[GROUP_COUNT][GROUP_SIZE];
    uint32_t counts[GROUP_COUNT];
    uint16_t plans[GROUP_COUNT];
    unsigned char of_plan[WILE_MAX_PLANS];
    unsigned open;
} crowd_groups;

static void tick_open_groups(crowd_tick *crowd, crowd_groups *groups)
{
    for (unsigned group = 0; group < groups->open; group++) {
        if (groups->counts[group])
            tick_group(crowd, &crowd->chart->plans->plans[groups->plans[group]],
                       groups->members[group], groups->counts[group]);
        groups->of_plan[groups->plans[group]] = NO_GROUP;
    }
    groups->open = 0;
}

static unsigned open_group(crowd_tick *crowd, crowd_groups *groups, unsigned plan)
{
    if (groups->open == GROUP_COUNT)
        tick_open_groups(crowd, groups);
    groups->counts[groups->open] = 0;
    groups->plans[groups->open] = (uint16_t)plan;
    groups->of_plan[plan] = (unsigned char)groups->open;
    return groups->open++;
}

static wile_status tick_in_groups(void *user, unsigned char *scratch)
{
    crowd_tick *crowd = user;
    const wile_chart *chart = crowd->chart;
    const wile__plans *plans = chart->plans;
    crowd_source source = crowd->source;
    crowd_groups groups;
    groups.open = 0;
    memset(groups.of_plan, NO_GROUP, (size_t)plans->count);
    wile__step_begin(&crowd->step, crowd->env, chart, NULL, NULL, scratch);
    crowd->step.call.event = WILE_EVENT_TICK;
    crowd->step.call.dt = crowd->dt;
    for (size_t index = 0, count = crowd->count; index < count; index++) {
        void *agent = agent_at(source, index);
        const unsigned char *brain = wile__brain_of(crowd->env, chart, agent);
        unsigned plan = brain ? wile__plan_index(chart, plans, brain) : WILE_MAX_PLANS;
        unsigned group = plan < (unsigned)plans->count ? groups.of_plan[plan] : NO_GROUP;
        if (WILE_RARELY(group == NO_GROUP)) {
            if (plan >= (unsigned)plans->count || !plans->plans[plan].steady) {
                tick_alone(crowd, agent);
                continue;
            }
            group = open_group(crowd, &groups, plan);
        }
        groups.members[group][groups.counts[group]++] = (uint32_t)index;
        if (WILE_RARELY(groups.counts[group] == GROUP_SIZE)) {
            groups.counts[group] = 0;
            tick_group(crowd, &plans->plans[plan], groups.members[group], GROUP_SIZE);
        }
    }
    tick_open_groups(crowd, &groups);
    return wile__step_end(&crowd->step, crowd->status);
}

static bool can_group(const crowd_tick *crowd)
{
    const wile_env *env = crowd->env;
    int depth = 0;
    for (const wile__step *step = env->step_; step; step = step->outer, depth++)
        if (step->call.chart == crowd->chart)
            return false;
    return crowd->chart->plans && !env->observers_ && !env->stubs &&
           depth < WILE_MAX_NESTED_CALLS - 1 && (uint64_t)crowd->dt <= WILE_TIME_MAX &&
           (uint32_t)crowd->count == crowd->count;
}

static wile_status tick_crowd(const char *function, wile_env *env, const wile_chart *chart,
                              crowd_source source, size_t count, wile_time dt)
{
    crowd_tick crowd = {.source = source, .env = env, .chart = chart, .count = count, .dt = dt};
    if (!env || !chart || (count && !source.base && !source.list))
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: %s: the chart or the agents are NULL", function);
    if (can_group(&crowd))
        return wile__with_scratch(chart->scratch.size, tick_in_groups, &crowd);
    for (size_t index = 0; index < count; index++)
        tick_singly(&crowd, agent_at(source, index));
    return crowd.status;
}

wile_status wile_tick_all(wile_env *env, const wile_chart *chart, void *agents, size_t count,
                          size_t stride, wile_time dt)
{
    if (chart && (!stride || stride < chart->info.agent_size))
        return wile__error(env, NULL, WILE_ERROR_MISUSE,
                           "error: wile_tick_all: a stride of %lu is less than the size of an "
                           "agent; the count comes first, then the stride",
                           (unsigned long)stride);
    return tick_crowd("wile_tick_all", env, chart, (crowd_source){agents, NULL, stride}, count, dt);
}

wile_status wile_tick_list(wile_env *env, const wile_chart *chart, void *const *agents,
                           size_t count, wile_time dt)
{
    return tick_crowd("wile_tick_list", env, chart, (crowd_source){NULL, agents, 0}, count, dt);
}
