/* Finds the working memory of a call, without allocating.
 *
 * Every call has a scratch area on the stack: the payload of the event in hand, the picks, the
 * latest transitions, the aims, and up to WILE_SMALL_QUEUES bytes for waiting events. If the
 * chart's queues can outgrow that, they get a larger room: from memory that the game has lent, or
 * else from the stack. Calls nest, so each takes at most half of what the outer ones have left.
 *
 * With 100 KiB lent, and a chart whose full queues take 40 KiB, nested calls get 40, 30, 15 and
 * 7.5 KiB, and deeper ones keep their small queues. Having less room is no error until the events
 * that really wait fill it. */
#include "engine/lent.h"
#include "engine/step.h"

#ifdef _MSC_VER
#include <malloc.h>
#endif

/* For the queues of all nested calls. Half of it holds 4,096 events of 64 bytes. */
enum { STACK_FOR_QUEUES = 600 << 10 };

static size_t round_up_to_16(size_t size)
{
    return (size + 15) / 16 * 16;
}

void wile__lay_out_scratch(wile_chart *chart)
{
    wile__scratch *scratch = &chart->scratch;
    size_t slots = (size_t)chart->layout.slots;
    size_t events = (size_t)chart->raised_capacity + (size_t)chart->queue_capacity;
    scratch->full_queues = events * (WILE_QUEUED_HEADER + chart->max_payload);
    size_t small_queues =
        scratch->full_queues < WILE_SMALL_QUEUES ? scratch->full_queues : WILE_SMALL_QUEUES;
    scratch->picks = round_up_to_16(chart->max_payload);
    scratch->recent = scratch->picks + slots * sizeof(wile__pick);
    scratch->aims = scratch->recent + WILE_RECENT * sizeof(int);
    scratch->queues = scratch->aims + 2 * slots;
    scratch->size = round_up_to_16(scratch->queues + small_queues);
}

WILE_NOINLINE wile_status wile__with_scratch(size_t size, wile__scratch_fn *body, void *user)
{
    assert(size > 0 && size <= WILE_MAX_SCRATCH);
#ifdef _MSC_VER
    unsigned char *scratch = _alloca(size);
#else
    unsigned char *scratch = __builtin_alloca_with_align(size, 128 /* bits */);
#endif
    return body(user, scratch);
}

typedef struct roomy_call {
    wile__step *step;
    wile__step_fn *body;
    void *user;
    wile__room room;
} roomy_call;

static wile_status run_in_room(void *user, unsigned char *bytes)
{
    roomy_call *call = user;
    call->room.bytes = bytes;
    call->step->room = &call->room;
    wile_status status = call->body(call->step, call->user);
    call->step->room = NULL;
    return status;
}

wile_status wile__with_queues(wile__step *step, wile__step_fn *body, void *user)
{
    size_t needed = step->call.chart->scratch.full_queues;
    if (needed <= WILE_SMALL_QUEUES)
        return body(step, user);

    const wile__lent *lent = step->call.env->lent_;
    bool is_lent = lent && lent->queues_size;
    size_t taken = 0;
    for (const wile__step *outer = step->outer; outer; outer = outer->outer)
        taken += outer->room ? outer->room->size : 0;
    size_t share = ((is_lent ? lent->queues_size : STACK_FOR_QUEUES) - taken) / 2;
    if (share <= WILE_SMALL_QUEUES)
        return body(step, user);

    roomy_call call = {step, body, user, {NULL, needed < share ? needed : share}};
    if (is_lent)
        return run_in_room(&call, lent->queues + taken);
    return wile__with_scratch(call.room.size, run_in_room, &call);
}
