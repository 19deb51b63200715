#include "guard.h"

#include <stdio.h>

void shout(const wile_call *call)
{
    (void)call;
    puts("\"Who goes there?\"");
}

void run(const wile_call *call)
{
    guard *self = call->agent;
    self->distance -= (float)(call->argument * wile_time_to_seconds(call->dt));
}
