#define _DEFAULT_SOURCE /* NOLINT: the C library's own switch for POSIX and flock */

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

int system_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    /* A closed pipe or a limit on file size must come back from the write, as an error. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return run(argc, argv);
}

bool system_stdin_is_terminal(void)
{
    return isatty(STDIN_FILENO);
}

int system_read_some(FILE *stream, char *bytes, size_t room, size_t *size)
{
    ssize_t count = 0;
    do
        count = read(fileno(stream), bytes, room);
    while (count < 0 && errno == EINTR);
    *size = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

system_entry system_entry_at(const char *path)
{
    struct stat facts;
    if (lstat(path, &facts) != 0)
        return SYSTEM_NOTHING;
    return S_ISREG(facts.st_mode) ? SYSTEM_FILE : SYSTEM_OTHER;
}

int system_check_folder(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return errno;
    return S_ISDIR(facts.st_mode) ? 0 : ENOTDIR;
}

int system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int system_remove_file(const char *path)
{
    return unlink(path) == 0 ? 0 : errno;
}

int system_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    DIR *listing = opendir(path);
    if (!listing)
        return errno;
    const struct dirent *entry = readdir(listing);
    while (entry && visit(user, entry->d_name))
        entry = readdir(listing);
    (void)closedir(listing);
    return 0;
}

static bool is_still_at(int file, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

/* The holder may replace the file while we wait, and then it is the new one that must be locked. */
int system_lock(const char *path, intptr_t *lock)
{
    for (;;) {
        int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        int cause = file < 0 || flock(file, LOCK_EX) != 0 ? errno : 0;
        *lock = file;
        if (!cause && is_still_at(file, path))
            return 0;
        if (file >= 0)
            (void)close(file);
        if (cause && cause != EINTR)
            return cause;
    }
}

void system_unlock(intptr_t lock, const char *path, bool discard)
{
    struct stat facts;
    if (discard && lstat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size == 0)
        (void)unlink(path);
    (void)close((int)lock);
}
