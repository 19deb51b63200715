#include "guard.h"

void shout(const wile_call *call)
{
    ((guard *)call->agent)->shouts++;
}
