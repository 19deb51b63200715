#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT: the standard's own switch for realpath */
#endif

#include "host/file.h"

#include "base/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

enum { PATH_ROOM = 4096 };

static wile_status file_failure(wile_report *report, const char *path, const char *verb, int cause)
{
    return wile__fail(report, cause == ENOMEM ? WILE_ERROR_MEMORY : WILE_ERROR_IO,
                      "%s: error: cannot %s: %s", path, verb, strerror(cause));
}

wile_status wile__file_read(const char *path, size_t limit, wile__text *contents,
                            wile_report *report)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return file_failure(report, path, "read", errno);
    char chunk[16384];
    size_t total = 0;
    size_t size = 0;
    while (total <= limit && (size = fread(chunk, 1, sizeof chunk, file)) > 0) {
        wile__text_append(contents, chunk, size);
        total += size;
    }
    int cause = ferror(file) ? errno : contents->failed ? ENOMEM : 0;
    (void)fclose(file);
    if (cause)
        return file_failure(report, path, "read", cause);
    if (total > limit)
        return wile__fail(report, WILE_ERROR_INVALID,
                          "%s: error: the file is larger than the limit of %lu MiB", path,
                          (unsigned long)(limit >> 20));
    return WILE_OK;
}

/* Each of these returns 0 or an errno value. */
static int write_and_close(FILE *file, const void *bytes, size_t size)
{
    if (!file)
        return errno;
    errno = EIO;
    int cause = size && fwrite(bytes, 1, size, file) != size ? errno : 0;
    return fclose(file) != 0 && !cause ? errno : cause;
}

static int move_over(const char *from, const char *to)
{
#ifdef _WIN32
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : EACCES;
#else
    struct stat old;
    if (stat(to, &old) == 0 && (access(to, W_OK) != 0 || chmod(from, old.st_mode & 0777) != 0))
        return errno;
    return rename(from, to) == 0 ? 0 : errno;
#endif
}

static int replace_file(const char *path, const void *bytes, size_t size)
{
    char draft[PATH_ROOM + 16];
    FILE *file = NULL;
    for (int attempt = 0; !file; attempt++) {
        if (snprintf(draft, sizeof draft, "%s.%d.tmp", path, attempt) >= (int)sizeof draft)
            return ENAMETOOLONG;
        file = fopen(draft, "wbx");
        if (!file && (errno != EEXIST || attempt == 999))
            return errno;
    }
    int cause = write_and_close(file, bytes, size);
    cause = cause ? cause : move_over(draft, path);
    if (cause)
        (void)remove(draft);
    return cause;
}

static int write_file(const char *path, const void *bytes, size_t size)
{
#ifndef _WIN32
    struct stat old;
    if (stat(path, &old) == 0) {
        char real[PATH_ROOM];
        if (!S_ISREG(old.st_mode) || !realpath(path, real))
            return write_and_close(fopen(path, "wb"), bytes, size);
        return replace_file(real, bytes, size);
    }
#endif
    return replace_file(path, bytes, size);
}

wile_status wile__file_write(const char *path, const void *bytes, size_t size, wile_report *report)
{
    int cause = write_file(path, bytes, size);
    return cause ? file_failure(report, path, "write", cause) : WILE_OK;
}
