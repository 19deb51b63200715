/* Replacing a file so that a crash or a full disk cannot lose it.
 *
 * Symbolic links are followed first, so that they stay links. To replace boss.svg, the bytes go to
 * the draft boss.svg.0.tmp, which is given the old owner and mode, synced, and renamed over it.
 *
 * A rename would cut the file off from its other hard links, or change an owner that we may not
 * give. Such a file is overwritten in place instead. The draft is still written first: it shows
 * that the bytes fit, and it stays behind as a whole copy if the overwriting fails.
 *
 * The static functions that return an int give 0 or an errno value. */
#define _XOPEN_SOURCE 700 /* NOLINT: the standard's own switch for realpath and fsync */

#include "host/replace.h"

#include "host/value.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_ROOM = 4096, MAX_LINKS = 40, MAX_DRAFTS = 1000 };

/* Where a path leads. Nothing need be there yet. */
typedef struct destination {
    char path[PATH_ROOM]; /* absolute, and free of links */
    int descriptor;       /* the open one that the path names, or -1 */
} destination;

static int join_path(char *path, const char *folder, const char *name)
{
    int length = snprintf(path, PATH_ROOM, "%s%s%s", folder, *folder ? "/" : "", name);
    return length < PATH_ROOM ? 0 : ENAMETOOLONG;
}

static int descriptor_named(const char *folder, const char *name)
{
    char descriptors[PATH_ROOM];
    uint64_t number = 0;
    bool is_descriptor = wile__whole_parse(name, &number) && number <= INT_MAX &&
                         realpath("/dev/fd", descriptors) && strcmp(folder, descriptors) == 0;
    return is_descriptor ? (int)number : -1;
}

static int follow_links(const char *path, destination *to)
{
    char next[PATH_ROOM];
    char folder[PATH_ROOM];
    char link[PATH_ROOM];
    int cause = join_path(next, *path == '/' ? "" : ".", path);
    for (int links = 0; !cause && links < MAX_LINKS; links++) {
        char *slash = strrchr(next, '/');
        *slash = '\0';
        if (!realpath(*next ? next : "/", folder))
            return errno;
        to->descriptor = descriptor_named(folder, slash + 1);
        cause = join_path(to->path, folder, slash + 1);
        ssize_t length = cause ? -1 : readlink(to->path, link, sizeof link - 1);
        if (length < 0 || to->descriptor >= 0)
            return cause;
        link[length] = '\0';
        cause = join_path(next, *link == '/' ? "" : folder, link);
    }
    return cause ? cause : ELOOP;
}

FILE *wile__open_to_read(const char *path)
{
    return fopen(path, "rb");
}

static int write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return errno;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

static int write_and_close(int file, const void *bytes, size_t size, bool is_regular)
{
    if (file < 0)
        return errno;
    int cause = write_all(file, bytes, size);
    if (!cause && is_regular && (ftruncate(file, (off_t)size) != 0 || fsync(file) != 0))
        cause = errno;
    if (close(file) != 0 && !cause)
        cause = errno;
    return cause;
}

static int open_draft(const char *path, mode_t mode, char *draft, int *file)
{
    for (int attempt = 0; attempt < MAX_DRAFTS; attempt++) {
        if (snprintf(draft, PATH_ROOM, "%s.%d.tmp", path, attempt) >= PATH_ROOM)
            return ENAMETOOLONG;
        *file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (*file >= 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
    return EEXIST;
}

/* Gives the draft the old file's owner and mode. False if it cannot take that file's place. */
static bool inherit(int draft, const struct stat *old)
{
    return old->st_nlink <= 1 && fchown(draft, old->st_uid, old->st_gid) == 0 &&
           fchmod(draft, old->st_mode & 07777) == 0;
}

/* `old` is NULL if the file is new. */
static int replace_file(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    if (old && access(path, W_OK) != 0)
        return errno;
    char draft[PATH_ROOM];
    int file = -1;
    int cause = open_draft(path, old ? 0600 : 0666, draft, &file);
    if (cause)
        return cause;
    bool renames = !old || inherit(file, old);
    cause = write_and_close(file, bytes, size, true);
    if (!cause && renames) {
        if (rename(draft, path) == 0)
            return 0;
        cause = errno;
    } else if (!cause) {
        cause = write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size, true);
        if (cause)
            return cause;
    }
    (void)remove(draft);
    return cause;
}

int wile__replace(const char *path, const void *bytes, size_t size)
{
    destination to = {.descriptor = -1};
    int cause = follow_links(path, &to);
    if (cause)
        return cause;
    /* Opening it again would lose the shell's >> and its place in the file. */
    if (to.descriptor >= 0) {
        (void)fflush(stdout);
        return write_all(to.descriptor, bytes, size);
    }
    struct stat old;
    if (stat(path, &old) != 0)
        return replace_file(to.path, NULL, bytes, size);
    if (S_ISREG(old.st_mode))
        return replace_file(to.path, &old, bytes, size);
    return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size, false);
}

bool wile__path_is_stream(const char *path)
{
    destination to = {.descriptor = -1};
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return true;
    return follow_links(path, &to) == 0 && to.descriptor >= 0;
}

bool wile__path_is_same(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    if (stat(first, &one) == 0)
        return S_ISREG(one.st_mode) && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
               one.st_ino == other.st_ino;
    destination here = {.descriptor = -1};
    destination there = {.descriptor = -1};
    return follow_links(first, &here) == 0 && follow_links(second, &there) == 0 &&
           strcmp(here.path, there.path) == 0;
}
