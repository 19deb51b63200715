/* What the server of `wile live` needs beyond ISO C, for POSIX and for Windows. */
#ifndef WILE_CLI_SERVING_H
#define WILE_CLI_SERVING_H

#include <stdbool.h>
#include <stddef.h>

/* The process's one lock. A thread that holds it may wait, which lets it go until another thread
 * calls serving_wake_all. A wait may also end for no reason. */
void serving_lock(void);
void serving_unlock(void);
void serving_wait(void);
void serving_wait_at_most(int milliseconds);
void serving_wake_all(void);

/* After the first call, SIGINT and SIGTERM only make the second true. */
void serving_catch_interruptions(void);
bool serving_was_interrupted(void);

/* Up to 256 bytes that nobody can guess. False if the system has none. */
bool serving_random(unsigned char *bytes, size_t size);

/* Shows an address in the user's browser. Returns 0 or an errno value. */
int serving_open_browser(const char *address);

#endif
