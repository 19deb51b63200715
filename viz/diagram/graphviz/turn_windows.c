#include "turn.h"

#ifdef _WIN32

#include <windows.h>

static SRWLOCK turn = SRWLOCK_INIT;

void wile__turn_take(void)
{
    AcquireSRWLockExclusive(&turn);
}

void wile__turn_give(void)
{
    ReleaseSRWLockExclusive(&turn);
}

#endif
