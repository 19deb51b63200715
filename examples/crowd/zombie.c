/* Each update is written once. WILE_BATCH wraps it in a loop, where the compiler inlines it. */
#include "zombie.h"

#include <math.h>

static float seconds(const wile_call *call)
{
    return (float)call->dt * 1e-9F;
}

void sniff(const wile_call *call)
{
    zombie *z = call->agent;
    const town *world = call->world;
    float dx = world->bait_x - z->x;
    float dy = world->bait_y - z->y;
    z->distance = sqrtf(dx * dx + dy * dy);
    z->hunger += seconds(call);
}
WILE_BATCH(sniff);

void shamble(const wile_call *call)
{
    zombie *z = call->agent;
    z->rng = z->rng * 1664525U + 1013904223U;
    z->x += ((float)(z->rng >> 24) / 128 - 1) * seconds(call);
    z->y += ((float)(z->rng >> 16 & 255) / 128 - 1) * seconds(call);
}
WILE_BATCH(shamble);

void hunt(const wile_call *call)
{
    zombie *z = call->agent;
    const town *world = call->world;
    float share = (float)call->argument * seconds(call) / (z->distance + 0.01F);
    z->x += (world->bait_x - z->x) * share;
    z->y += (world->bait_y - z->y) * share;
}
WILE_BATCH(hunt);

void feed(const wile_call *call)
{
    zombie *z = call->agent;
    z->hunger -= 10 * seconds(call);
}
WILE_BATCH(feed);
