#define _XOPEN_SOURCE 700 /* NOLINT: the standard's own switch for sigaction and posix_spawnp */

#include "serving.h"

#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/random.h>
#include <time.h>

extern char **environ;

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static atomic_bool was_interrupted;

void serving_lock(void)
{
    pthread_mutex_lock(&lock);
}

void serving_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void serving_wait(void)
{
    pthread_cond_wait(&changed, &lock);
}

void serving_wait_at_most(int milliseconds)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += milliseconds % 1000 * 1000000L;
    until.tv_sec += milliseconds / 1000 + until.tv_nsec / 1000000000L;
    until.tv_nsec %= 1000000000L;
    pthread_cond_timedwait(&changed, &lock, &until);
}

void serving_wake_all(void)
{
    pthread_cond_broadcast(&changed);
}

static void note_interruption(int number)
{
    (void)number;
    was_interrupted = true;
}

void serving_catch_interruptions(void)
{
    const struct sigaction action = {.sa_handler = note_interruption};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool serving_was_interrupted(void)
{
    return was_interrupted;
}

bool serving_random(unsigned char *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}

int serving_open_browser(const char *address)
{
    char *words[] = {(char *)OPENER, (char *)address, NULL};
    pid_t child = 0;
    return posix_spawnp(&child, OPENER, NULL, NULL, words, environ);
}
