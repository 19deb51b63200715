/* Stands for the game's own job system. Wilechart brings no threads. */
#ifndef JOBS_H
#define JOBS_H

enum { MAX_JOBS = 16 };

/* Runs job(user, 0) to job(user, count - 1) at the same time, and waits for them all. */
void run_jobs(int count, void (*job)(void *user, int index), void *user);

#endif
