/* Runs an agent to completion.
 *
 * An event is offered: the transitions that it enables are selected, and taken as one microstep.
 * That may leave more to do, which is done in this order until nothing is left: eventless
 * transitions, raised events, kept events if a transition was taken, and sent events. So if `hit`
 * leads to an action that sends `flee` and raises `hurt`, the agent handles hit, hurt, flee.
 *
 * A tick has four phases: time passes, the tick is offered like an event, the updates run, and the
 * agent runs to completion once more. */
#include "engine/run.h"

#include "engine/deadlines.h"
#include "engine/microstep.h"
#include "engine/perform.h"
#include "engine/select.h"
#include "engine/stay.h"

/* A tick may handle this many instants, even if the chart allows fewer microsteps. */
enum { USUAL_INSTANTS = 1024 };

/* Selects, and takes one microstep. */
static wile_status react(wile__step *step, int event, bool sent)
{
    if (step->accelerator)
        return step->accelerator->react(step, event, sent);
    int count = wile__select(step, event, sent);
    if (count == WILE_SELECT_DEFERRED)
        return WILE_DEFERRED;
    if (count == 0)
        return WILE_DROPPED;
    if (wile__count_microstep(step, wile__picks(step)[0].transition))
        wile__take(step, count);
    return WILE_OK;
}

static wile_status offer(wile__step *step, wile__message message, bool sent)
{
    const char *name =
        message.event >= 0 ? step->call.chart->events[message.event].info.name : NULL;
    step->call.event = message.id;
    step->call.payload = message.payload;
    wile__notify(step, WILE_NOTICE_OFFER, !sent, name);
    wile_status outcome = react(step, message.event, sent);
    if (outcome != WILE_OK && message.event != WILE_EVENT_TICK)
        wile__notify(step, outcome == WILE_DROPPED ? WILE_NOTICE_DROPPED : WILE_NOTICE_DEFERRED, -1,
                     name);
    return outcome;
}

static wile_status offer_new(wile__step *step, wile__message message)
{
    wile_status outcome = offer(step, message, true);
    return outcome == WILE_DEFERRED ? wile__keep(step, message) : outcome;
}

/* The standard's macrostep: eventless transitions before raised events. */
static void settle(wile__step *step)
{
    while (!step->progress.halted) {
        if (step->call.chart->has_eventless && react(step, WILE_EVENT_NONE, false) == WILE_OK)
            continue;
        if (!step->progress.raised.count)
            return;
        offer(step, wile__dequeue(step, true), false);
    }
}

/* Offers a kept event again. Returns the position of the next one. */
static int offer_kept(wile__step *step, int position)
{
    const wile__waiting_list *kept = &step->call.chart->layout.kept;
    wile__message message = wile__unpack(step, step->brain + wile__waiting_entry(kept, position));
    if (offer(step, message, true) == WILE_DEFERRED)
        return position + 1;
    wile__waiting_remove(kept, step->brain, position);
    return position;
}

void wile__complete(wile__step *step)
{
    const wile__waiting_list *kept = &step->call.chart->layout.kept;
    wile__progress *progress = &step->progress;
    int next_kept = -1; /* none is worth offering until a transition is taken */
    settle(step);
    while (!progress->halted) {
        if (progress->moved)
            next_kept = 0;
        progress->moved = false;
        if (next_kept >= 0 && next_kept < wile__waiting_count(kept, step->brain)) {
            next_kept = offer_kept(step, next_kept);
        } else if (progress->sent.count) {
            next_kept = -1;
            offer_new(step, wile__dequeue(step, false));
        } else {
            break;
        }
        settle(step);
    }
    if (progress->stopping)
        wile__stop(step);
    step->call.interrupted_ = 0;
}

wile_status wile__deliver(wile__step *step, wile__message message)
{
    wile_status outcome = offer_new(step, message);
    wile__complete(step);
    return outcome;
}

void wile__stop(wile__step *step)
{
    const wile__layout *layout = &step->call.chart->layout;
    step->call.event = WILE_EVENT_NONE;
    step->call.payload = NULL;
    if (wile__slot(step->brain, 0) != WILE_STOPPED)
        wile__exit_below(step, 0);
    wile__put16(step->brain, WILE_STOPPED);
    while (wile__waiting_count(&layout->kept, step->brain))
        wile__waiting_remove(&layout->kept, step->brain, 0);
    while (wile__waiting_count(&layout->delayed, step->brain))
        wile__waiting_remove(&layout->delayed, step->brain, 0);
    step->progress.halted = true;
    step->progress.stopping = false;
}

/* These say how long it is until something falls due; more than any dt if nothing will. */

static wile_time time_to_delayed_send(const wile__step *step)
{
    const wile__waiting_list *delayed = &step->call.chart->layout.delayed;
    if (!wile__waiting_count(delayed, step->brain))
        return INT64_MAX;
    return wile__get64(step->brain + wile__waiting_entry(delayed, 0));
}

static wile_time time_to_next_instant(const wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    wile_time send = time_to_delayed_send(step);
    if (!chart->has_deadlines)
        return send;
    wile_time deadline = step->accelerator ? step->accelerator->time_to_deadline(step)
                                           : wile__time_to_deadline(chart, step->brain);
    return send < deadline ? send : deadline;
}

/* Microsteps are counted for each instant, so that passing time is no runaway. */
static void move_clock(wile__step *step, wile_time by)
{
    wile__advance(step, by);
    step->passed += by;
    if (by > 0)
        step->progress.microsteps = 0;
}

static void take_due_timers(wile__step *step)
{
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    wile__notify(step, WILE_NOTICE_DEADLINE, -1, NULL);
    if (step->accelerator && step->accelerator->take_due(step)) {
        wile__complete(step);
        return;
    }
    int count = wile__select_due(step);
    if (count > 0 && wile__count_microstep(step, wile__picks(step)[0].transition))
        wile__take(step, count);
    if (count > 0 || step->call.interrupted_)
        wile__complete(step);
}

/* Delayed sends go first, then timers. Returns how long it is until the next instant. */
static wile_time handle_instant(wile__step *step)
{
    wile_time wait = 0;
    while (!step->progress.halted && wait <= 0) {
        if (time_to_delayed_send(step) <= 0)
            wile__deliver(step, wile__take_delayed(step));
        else
            take_due_timers(step);
        wait = step->progress.halted ? 0 : time_to_next_instant(step);
    }
    return wait;
}

/* Phase 1: goes from one instant at which something falls due to the next. If a tick holds too many
 * of them, it ends at the last one handled, and the rest of its dt never passes. */
void wile__pass_time(wile__step *step)
{
    int limit = step->call.chart->max_microsteps;
    int most_instants = limit > USUAL_INSTANTS ? limit : USUAL_INSTANTS;
    wile_time left = step->call.dt;
    step->passed = 0;
    wile_time wait = step->progress.halted ? 0 : time_to_next_instant(step);
    for (int instants = 0; !step->progress.halted && wait <= left; instants++) {
        if (instants == most_instants) {
            step->call.dt -= left;
            if (step->progress.status == WILE_OK)
                step->progress.status = WILE_CUT_SHORT;
            return;
        }
        wait = wait > 0 ? wait : 0;
        move_clock(step, wait);
        left -= wait;
        wait = handle_instant(step);
    }
    move_clock(step, left);
}

static void run_updates(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    for (int index = 0; index >= 0;) {
        const wile__state *state = &chart->states[index];
        bool paused = wile__freezes(state, step->brain) ||
                      (state->pause >= 0 && wile__holds(step, state->pause));
        if (!paused && state->info.update.count)
            wile__run_actions(step, state->info.update);
        index = wile__next_active(chart, step->brain, index, !paused);
    }
}

void wile__update_and_complete(wile__step *step)
{
    if (step->progress.halted)
        return;
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    if (step->accelerator)
        step->accelerator->update(step);
    else
        run_updates(step);
    wile__complete(step);
}

void wile__finish_tick(wile__step *step)
{
    wile__complete(step);
    wile__update_and_complete(step);
}

void wile__offer_tick(wile__step *step)
{
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    if (step->call.chart->has_held)
        wile__sample_held(step);
    offer(step, (wile__message){WILE_EVENT_TICK, WILE_EVENT_TICK, NULL}, true);
    wile__finish_tick(step);
}

void wile__tick_after_freezes(wile__step *step)
{
    wile__pass_time(step);
    if (!step->progress.halted)
        wile__offer_tick(step);
}

void wile__tick(wile__step *step)
{
    if (step->call.chart->has_freeze)
        wile__read_freezes(step);
    wile__tick_after_freezes(step);
}
