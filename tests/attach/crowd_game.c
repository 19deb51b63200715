/* A game of 1,000 sentries for the browser test. It prints its port, and plays until it is killed.
 * Setting the hp of sentry 500 to N plays N frames at full speed. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the standard's own switch for nanosleep */

#include "rig.h"

#include <stdio.h>
#include <time.h>

int main(void)
{
    rig *r = rig_create(1000);
    r->sentries[55].speed = 4;
    r->sentries[500].jittery = true;
    r->sentries[777].hp = 0;
    r->sentries[777].immortal = true;
    if (printf("%d\n", r->port) < 0 || fflush(stdout) != 0)
        return 1;
    for (;;) {
        rig_frame(r);
        if (r->sentries[500].hp > 10)
            r->sentries[500].hp--;
        else
            nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL);
    }
}
