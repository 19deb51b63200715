#include "engine/run.h"

#include "engine/microstep.h"
#include "engine/perform.h"
#include "engine/select.h"

#include <limits.h>

/* Selects, and takes one microstep. */
static wile_status react(wile__step *step, int event, bool sent)
{
    wile_status outcome = WILE_OK;
    if (step->accelerator && step->accelerator->react(step, event, &outcome))
        return outcome;
    int count = wile__select(step, event, sent);
    if (count <= 0)
        return count ? WILE_DEFERRED : WILE_DROPPED;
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

void wile__complete(wile__step *step)
{
    const wile__waiting_list *kept = &step->call.chart->layout.kept;
    wile__progress *progress = &step->progress;
    int next_kept = INT_MAX;
    for (settle(step); !progress->halted; settle(step)) {
        next_kept = progress->moved ? 0 : next_kept;
        progress->moved = false;
        if (next_kept < wile__waiting_count(kept, step->brain)) {
            wile__message message =
                wile__unpack(step, step->brain + wile__waiting_entry(kept, next_kept));
            if (offer(step, message, true) == WILE_DEFERRED)
                next_kept++;
            else
                wile__waiting_remove(kept, step->brain, next_kept);
        } else if (progress->sent.count) {
            next_kept = INT_MAX;
            offer_new(step, wile__dequeue(step, false));
        } else {
            break;
        }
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

/* Phase 1: each delayed send is delivered at its own time. */
static void pass_time(wile__step *step)
{
    const wile__waiting_list *delayed = &step->call.chart->layout.delayed;
    wile_time left = step->call.dt;
    while (!step->progress.halted && wile__waiting_count(delayed, step->brain)) {
        wile_time due = wile__get64(step->brain + wile__waiting_entry(delayed, 0));
        if (due > left)
            break;
        wile__advance(step, due);
        left -= due;
        wile__deliver(step, wile__take_delayed(step));
    }
    wile__advance(step, left);
}

/* Phases 3 and 4. */
static void update_and_complete(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    if (step->progress.halted)
        return;
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    if (step->accelerator && step->accelerator->update(step))
        return;
    for (int index = 0; index >= 0;) {
        const wile__state *state = &chart->states[index];
        bool paused = state->pause >= 0 && wile__holds(step, state->pause);
        if (!paused && state->info.update.count)
            wile__run_actions(step, state->info.update);
        index = wile__next_active(chart, step->brain, index, !paused);
    }
    wile__complete(step);
}

void wile__finish_tick(wile__step *step)
{
    if (step->call.interrupted_)
        wile__complete(step);
    update_and_complete(step);
}

void wile__tick(wile__step *step)
{
    pass_time(step);
    if (!step->progress.halted)
        wile__offer_tick(step);
}

void wile__offer_tick(wile__step *step)
{
    step->call.event = WILE_EVENT_TICK;
    step->call.payload = NULL;
    if (step->call.chart->has_held)
        wile__sample_held(step);
    offer(step, (wile__message){WILE_EVENT_TICK, WILE_EVENT_TICK, NULL}, true);
    wile__complete(step);
    update_and_complete(step);
}
