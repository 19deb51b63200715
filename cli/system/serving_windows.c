#include "serving.h"

#ifdef _WIN32

#include <errno.h>
#include <signal.h>
#include <windows.h>

#include <bcrypt.h>
#include <shellapi.h>

static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE changed = CONDITION_VARIABLE_INIT;
static volatile LONG was_interrupted;

void serving_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void serving_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

void serving_wait(void)
{
    SleepConditionVariableSRW(&changed, &lock, INFINITE, 0);
}

void serving_wait_at_most(int milliseconds)
{
    SleepConditionVariableSRW(&changed, &lock, (DWORD)milliseconds, 0);
}

void serving_wake_all(void)
{
    WakeAllConditionVariable(&changed);
}

/* Ctrl+C calls this on a thread of its own. */
static void note_interruption(int number)
{
    (void)number;
    InterlockedExchange(&was_interrupted, 1);
}

void serving_catch_interruptions(void)
{
    (void)signal(SIGINT, note_interruption);
    (void)signal(SIGTERM, note_interruption);
}

bool serving_was_interrupted(void)
{
    return InterlockedOr(&was_interrupted, 0) != 0;
}

bool serving_random(unsigned char *bytes, size_t size)
{
    NTSTATUS status = BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return BCRYPT_SUCCESS(status);
}

/* Results of up to 32 are errors. */
int serving_open_browser(const char *address)
{
    HINSTANCE result = ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL);
    return (INT_PTR)result > 32 ? 0 : ENOENT;
}

#endif
