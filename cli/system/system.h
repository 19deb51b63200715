/* What the command needs beyond ISO C, for POSIX and for Windows. Paths are UTF-8. A function that
 * returns an int gives 0 or an errno value. */
#ifndef WILE_CLI_SYSTEM_H
#define WILE_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Calls `run` with the arguments in UTF-8, and with standard streams that pass bytes unchanged and
 * report a failed write as an error. Its argv is NULL if memory ran out. Returns what it does. */
int system_run(int (*run)(int argc, char **argv), int argc, char **argv);

bool system_stdin_is_terminal(void);

/* Reads what has come, and waits only if nothing has. At the end, *size is 0. */
int system_read_some(FILE *stream, char *bytes, size_t room, size_t *size);

typedef enum system_entry {
    SYSTEM_NOTHING, /* or nothing that we may see */
    SYSTEM_FILE,
    SYSTEM_OTHER /* a folder, a link or a device */
} system_entry;

system_entry system_entry_at(const char *path);

/* Gives 0 if the path leads to a folder. */
int system_check_folder(const char *path);
int system_make_folder(const char *path);
int system_remove_file(const char *path);

/* Calls `visit` with each name in a folder, until it returns false. */
int system_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user);

/* Waits until no other `wile` holds the file, which is made if need be. The holder may replace it.
 */
int system_lock(const char *path, intptr_t *lock);
/* A file that is still empty is removed if `discard` is set. */
void system_unlock(intptr_t lock, const char *path, bool discard);

#endif
