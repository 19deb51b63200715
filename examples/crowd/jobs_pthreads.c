/* For ThreadSanitizer, which cannot see OpenMP's own locks, and for compilers with no OpenMP. */
#include "jobs.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct worker {
    pthread_t thread;
    void (*job)(void *user, int index);
    void *user;
    int index;
    bool started;
} worker;

static void *work(void *self)
{
    const worker *w = self;
    w->job(w->user, w->index);
    return NULL;
}

void run_jobs(int count, void (*job)(void *user, int index), void *user)
{
    worker workers[MAX_JOBS];
    for (int i = 0; i < count; i++) {
        workers[i] = (worker){.job = job, .user = user, .index = i};
        workers[i].started = pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
    }
    for (int i = 0; i < count; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        else
            work(&workers[i]);
    }
}
