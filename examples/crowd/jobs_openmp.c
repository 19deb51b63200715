#include "jobs.h"

void run_jobs(int count, void (*job)(void *user, int index), void *user)
{
#ifdef _OPENMP
#pragma omp parallel for num_threads(count)
#endif
    for (int index = 0; index < count; index++)
        job(user, index);
}
