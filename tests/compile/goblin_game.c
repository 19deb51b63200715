/* The functions that the goblin's bindings name. */
#include "../bindings/goblin.h"

void wander(const wile_call *call)
{
    ((goblin *)call->agent)->distance += 1;
}

void play(const wile_call *call)
{
    ((goblin *)call->agent)->distance = (float)call->argument;
}

void bleed(const wile_call *call)
{
    ((goblin *)call->agent)->hp -= 1;
}

bool sees_player(const wile_call *call)
{
    return !((const dungeon *)call->world)->is_dark;
}

double count_friends(const wile_call *call)
{
    return call->agent ? 2 : 0;
}
