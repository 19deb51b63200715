/* Replacing a file on Windows: write a draft beside it, flush it to the disk, and swap it in. */
#include "host/replace.h"

#ifdef _WIN32

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { PATH_ROOM = 4096, MAX_DRAFTS = 1000 };

static int last_cause(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    default:
        return EACCES;
    }
}

static int write_whole(const char *path, DWORD creation, const void *bytes, size_t size)
{
    if ((DWORD)size != size)
        return EFBIG;
    HANDLE file = CreateFileA(path, GENERIC_WRITE, 0, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return last_cause();
    DWORD written = 0;
    bool is_whole = WriteFile(file, bytes, (DWORD)size, &written, NULL) &&
                    (GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file));
    int cause = is_whole ? 0 : last_cause();
    CloseHandle(file);
    return cause;
}

int wile__replace(const char *path, const void *bytes, size_t size)
{
    if (wile__path_is_stream(path))
        return write_whole(path, OPEN_EXISTING, bytes, size);
    char draft[PATH_ROOM];
    int cause = EEXIST;
    for (int attempt = 0; cause == EEXIST && attempt < MAX_DRAFTS; attempt++) {
        if (snprintf(draft, sizeof draft, "%s.%d.tmp", path, attempt) >= (int)sizeof draft)
            return ENAMETOOLONG;
        cause = write_whole(draft, CREATE_NEW, bytes, size);
    }
    if (!cause && !MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        cause = last_cause();
    if (cause && cause != EEXIST)
        DeleteFileA(draft);
    return cause;
}

static bool full_path(const char *path, char full[PATH_ROOM])
{
    DWORD length = GetFullPathNameA(path, PATH_ROOM, full, NULL);
    return length > 0 && length < PATH_ROOM;
}

/* In full, the name of a device such as NUL starts with two backslashes and a dot. */
bool wile__path_is_stream(const char *path)
{
    char full[PATH_ROOM];
    return full_path(path, full) && strncmp(full, "\\\\.\\", 4) == 0;
}

bool wile__path_is_same(const char *first, const char *second)
{
    char one[PATH_ROOM];
    char other[PATH_ROOM];
    return !wile__path_is_stream(first) && full_path(first, one) && full_path(second, other) &&
           lstrcmpiA(one, other) == 0;
}

#endif
