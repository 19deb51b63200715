/* The game's side of the worker. */
#include "worker.h"

#include <math.h>
#include <string.h>

bool give_order(worker *self, order next)
{
    if ((size_t)self->queued == sizeof self->queue / sizeof *self->queue)
        return false;
    self->queue[self->queued++] = next;
    return true;
}

void next_order(const wile_call *call)
{
    worker *self = call->agent;
    self->order = self->queue[0];
    self->queued--;
    memmove(self->queue, self->queue + 1, (size_t)self->queued * sizeof *self->queue);
}

void clear_orders(const wile_call *call)
{
    ((worker *)call->agent)->queued = 0;
}

void mark_post(const wile_call *call)
{
    worker *self = call->agent;
    self->post = self->x;
}

void aim(const wile_call *call)
{
    worker *self = call->agent;
    const village *home = call->world;
    place goal = (place)wile_number(call, 0);
    self->goal = goal == POST ? self->post : home->places[goal];
}

void step(const wile_call *call)
{
    worker *self = call->agent;
    float stride =
        self->blocked ? 0 : (float)(wile_number(call, 0) * wile_time_to_seconds(call->dt));
    float gap = self->goal - self->x;
    self->x = fabsf(gap) <= stride ? self->goal : self->x + copysignf(stride, gap);
}

bool arrived(const wile_call *call)
{
    const worker *self = call->agent;
    return self->x == self->goal;
}

/* A task: it tells the chart when it is done. */
void build(const wile_call *call)
{
    village *home = call->world;
    home->built += (float)wile_time_to_seconds(call->dt) / 4;
    if (home->built >= 1)
        wile_finish(call, NULL);
}
