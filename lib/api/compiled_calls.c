/* The library's side of a compiled chart: all that include/wile/detail/code.h declares. */
#include "api/calls.h"
#include "engine/microstep.h"
#include "engine/perform.h"
#include "engine/run.h"
#include "tuned/runners.h"

#include <wile/detail/code.h>

static const wile_code *code_of(const wile__step *step)
{
    return (const wile_code *)step->call.chart->runner;
}

/* The engine needs a step to be linked, and it stays so for the rest of the call. */
static wile__step *linked(wile__step *step)
{
    step->call.env->step_ = step;
    return step;
}

/* ---- Moves ---- */

static int transition_of(const wile__step *step, int move)
{
    int count = step->call.chart->info.transition_count;
    return move < count ? move : code_of(step)->inherited[move - count];
}

void wile__engine_take(wile__step *step, int move)
{
    int count = wile__add_pick(linked(step), 0, transition_of(step, move));
    wile__take(step, count);
}

static void take_move(wile__step *step, int move)
{
    if (wile__count_microstep(step, transition_of(step, move)) &&
        !(wile__is_unwatched(step) && code_of(step)->take(step, move)))
        wile__engine_take(step, move);
}

static int pick_in_slot(wile__step *step, int slot, int event)
{
    const wile_code *code = code_of(step);
    int column = WILE_FIRST_EVENT_COLUMN + event;
    int leaf = wile__slot(step->brain, slot);
    if (!leaf)
        return WILE_NO_MOVE;
    return column < code->columns ? code->pick(step, leaf, column) : WILE_ENGINE_MOVE;
}

/* The leaf in `slot` has come to `move`, and the earlier ones have picked nothing. */
static wile_status react_from_move(wile__step *step, int event, bool sent, int slot, int move)
{
    wile__picks_so_far picks = {.first = -1};
    int first_move = WILE_NO_MOVE;
    for (;; move = pick_in_slot(step, slot, event)) {
        if (move == WILE_ENGINE_MOVE)
            move = wile__pick_by_engine(step, &picks, wile__slot(step->brain, slot), event, sent);
        if (move >= 0 && wile__note_pick(step, &picks, transition_of(step, move)))
            first_move = move;
        if (++slot == step->call.chart->layout.slots)
            break;
    }
    if (!wile__is_lone_pick(&picks))
        return wile__take_picks(step, &picks);
    take_move(step, first_move);
    return WILE_OK;
}

wile_status wile__code_react(wile__step *step, int event, bool sent)
{
    if (event >= 0 && !step->call.chart->events[event].heard)
        return WILE_DROPPED;
    return react_from_move(step, event, sent, 0, pick_in_slot(step, 0, event));
}

/* ---- Ticks ---- */

wile_time wile__code_time_to_deadline(const wile__step *step)
{
    return wile__time_to_leaf_deadline(step);
}

bool wile__code_reaches_deadline(const wile_chart *chart, const unsigned char *brain, wile_time dt)
{
    return wile__reaches_deadline(chart, brain, dt);
}

bool wile__code_take_due(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    const wile__deadline *due = wile__lone_certain_deadline(step);
    if (!due)
        return false;
    for (int slot = 0; wile__may_be_outranked(chart, due) && slot < chart->layout.slots; slot++) {
        int leaf = wile__slot(step->brain, slot);
        if (leaf && code_of(step)->pick(step, leaf, WILE_URGENT_COLUMN) != WILE_NO_MOVE)
            return false;
    }
    take_move(step, due->move);
    return true;
}

static void finish_poll_by_code(wile__step *step, int slot, int move)
{
    if (move != WILE_NO_MOVE)
        react_from_move(step, WILE_EVENT_TICK, true, slot, move);
    if (code_of(step)->settles || step->call.interrupted_) {
        wile__finish_tick(step);
        return;
    }
    step->accelerator->update(step);
    if (step->call.interrupted_)
        wile__complete(step);
}

void wile__code_finish_tick(wile__step *step, int slot, int move)
{
    linked(step);
    if (move == WILE_UNFIT)
        wile__tick_unfit(step);
    else if (move == WILE_TIME_DUE)
        wile__tick_after_freezes(step);
    else if (move == WILE_TIME_PASSED)
        wile__offer_tick(step);
    else if (move == WILE_UPDATED)
        wile__complete(step);
    else if (move != WILE_HALTED)
        finish_poll_by_code(step, slot, move);
}

int wile__code_pass_time(wile__step *step)
{
    const wile__progress *progress = &step->progress;
    wile__pass_time(linked(step));
    step->call.env->step_ = step->outer;
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    if (progress->halted)
        return WILE_HALTED;
    bool is_fresh = !progress->status && !progress->microsteps && !step->call.interrupted_;
    return is_fresh ? WILE_NO_MOVE : WILE_TIME_PASSED;
}

wile_status wile__code_finish_turn(wile__step *step, int slot, int move, wile_time dt,
                                   wile_status so_far)
{
    wile__code_finish_tick(step, slot, move);
    step->call.env->step_ = step->outer;
    return wile__next_turn(step, dt, so_far);
}

/* ---- Whole calls ---- */

/* A small crowd is left in its order, and so is one whose brains take a call to find. */
static void list_in_order(wile__batch *batch, const wile__crowd_call *part)
{
    for (size_t i = 1; i <= part->count; i++) {
        batch->agents[i] = wile__crowd_member(part, i - 1);
        batch->next[i] = (uint16_t)(i + 1);
    }
    batch->next[part->count] = 0;
    batch->heads[0] = 1;
    batch->heads[1] = 0;
}

WILE_INLINE unsigned list_of(const unsigned char *brain, bool by_two)
{
    unsigned first = (unsigned)wile__slot(brain, 0);
    unsigned key = by_two ? 16 * first + (unsigned)wile__slot(brain, 1) % 16 : first;
    return key % WILE_BATCH_LISTS;
}

/* Members that share their first leaf, or their first two, then follow each other, so
 * that the processor can guess the branches. The order only saves time: a tick reads the leaves
 * again, so it does no harm if two sorts of member share a list. */
WILE_INLINE void list_by_leaves(wile__batch *batch, wile__crowd_call part, bool by_two)
{
    const ptrdiff_t offset = part.chart->brain_offset;
    const size_t states = (size_t)part.chart->info.state_count;
    const size_t lists = !by_two && states < WILE_BATCH_LISTS ? states : WILE_BATCH_LISTS;
    uint16_t *heads = memset(batch->heads, 0, lists * sizeof *heads);
    for (size_t i = part.count; i > 0; i--) {
        unsigned char *agent = batch->agents[i] = wile__crowd_member(&part, i - 1);
        unsigned list = !part.base && WILE_RARELY(!agent) ? 0 : list_of(agent + offset, by_two);
        uint16_t *head = &heads[by_two || list < lists ? list : 0];
        batch->next[i] = *head;
        *head = (uint16_t)i;
    }
    size_t used = 0;
    for (size_t list = 0; list < lists; list++) {
        heads[used] = heads[list];
        used += heads[list] != 0;
    }
    heads[used] = 0;
}

/* The code links a step for each member, so the crowd's own is not linked meanwhile. */
static wile_status tick_members_by_code(wile__step *step, void *user)
{
    enum { LEAST_SORTED = 32, LEAST_SORTED_BY_TWO = 256 };
    const wile__crowd_call *call = user;
    wile__batch batch;
    batch.stride = call->stride;
    wile_status status = WILE_OK;
    call->env->step_ = step->outer;
    for (size_t first = 0, end = 0; first < call->count; first = end) {
        end = call->count - first > WILE_BATCH_MEMBERS ? first + WILE_BATCH_MEMBERS : call->count;
        wile__crowd_call part = wile__crowd_part(call, first, end);
        bool by_two = part.count >= LEAST_SORTED_BY_TWO && call->chart->layout.slots > 1;
        if (part.count < LEAST_SORTED || call->chart->brain_offset < 0)
            list_in_order(&batch, &part);
        else if (WILE_FOR_SPEED && part.base && by_two) /* copies with no tests in their loops */
            list_by_leaves(&batch, part, true);
        else if (WILE_FOR_SPEED && part.base)
            list_by_leaves(&batch, part, false);
        else
            list_by_leaves(&batch, part, by_two);
        batch.ahead = call->base ? (uintptr_t)call->base + end * call->stride : (uintptr_t)&batch;
        status = code_of(step)->tick_batch(step, &batch, status);
    }
    return status;
}

static wile_status tick_crowd_in_scratch(void *user, unsigned char *scratch)
{
    const wile__crowd_call *call = user;
    wile__step step;
    wile__begin_tick(&step, call->env, call->chart, &step, NULL, scratch, call->dt);
    return wile__step_end(&step, wile__with_queues(&step, tick_members_by_code, user));
}

wile_status wile__code_tick_crowd(const wile__crowd_call *call)
{
    return wile__with_scratch(call->chart->scratch.size, tick_crowd_in_scratch, (void *)call);
}

/* Where it can, this ticks a crowd of one, which copes with watches and with any scratch. */
wile_status wile__code_tick(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    if (!wile__brain_for_runner(env, chart, agent) || (uint64_t)dt > WILE_TIME_MAX)
        return wile__tick_plainly(env, chart, agent, dt);
    const wile__crowd_call alone = {env, chart, NULL, &agent, 1, 0, dt};
    return wile__end_call(env, wile__code_tick_crowd(&alone));
}

wile_status wile__code_send(wile_env *env, const wile_chart *chart, void *agent, int event,
                            const void *payload, size_t size)
{
    return wile__send_by_runner(env, chart, agent, event, payload, size);
}

void wile__code_complete(wile__step *step)
{
    wile__complete(linked(step));
}

wile_status wile__code_deliver_posts(wile_env *env, wile_status status)
{
    return wile__end_call(env, status);
}

/* ---- What is left to the engine ---- */

void wile__engine_chore(wile__step *step, wile__chore chore, int index)
{
    wile__perform(linked(step), chore, index);
}

void wile__engine_act(wile__step *step, int action)
{
    wile__run_actions(linked(step), (wile_span){action, 1});
}

double wile__engine_value(wile__step *step, int root)
{
    return wile__evaluate(linked(step), root);
}

double wile__engine_apply(wile__operator op, double left, double right)
{
    return wile__expr_apply(op, left, right);
}

double wile__engine_read(wile__step *step, int variable)
{
    return wile__read_variable(&linked(step)->call, step->brain, variable);
}

void wile__engine_write(wile__step *step, int variable, double value)
{
    wile__write_variable(&linked(step)->call, step->brain, variable, value);
}

bool wile__engine_enables(wile__step *step, int transition)
{
    return wile__enabled(linked(step), transition) == WILE_WHY_FIRES;
}

bool wile__engine_freezes(const wile__step *step, int state)
{
    return wile__frozen_by(step->call.chart, step->brain, state) != 0;
}

void wile__engine_hold(wile__step *step, int transition, bool holds)
{
    wile__note_held(linked(step), transition, holds);
}
