/* Replacing a file on Windows: write a draft beside it, flush it to the disk, and swap it in.
 * Windows refuses the swap while any program has the old file open. A virus scanner or `wile live`
 * does so for a moment, so the swap is tried for a second. After that the old file stays.
 *
 * The static functions that return an int give 0 or an errno value. */
#include "host/replace.h"

#ifdef _WIN32

#include "host/wide_path.h"
#include <wile/detail/hints.h>

#include <errno.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { MAX_DRAFTS = 1000, MAX_SWAPS = 100, MILLISECONDS_BETWEEN_SWAPS = 10 };

int wile__last_cause(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    default:
        return EACCES;
    }
}

int wile__widen(const char *path, wile__wide_path *wide)
{
    int room = (int)WILE_COUNT(wide->units);
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->units, room)
               ? 0
               : wile__last_cause();
}

FILE *wile__open_to_read(const char *path)
{
    wile__wide_path wide;
    errno = wile__widen(path, &wide);
    return errno ? NULL : _wfopen(wide.units, L"rb");
}

static int write_whole(const wile__wide_path *path, DWORD creation, const void *bytes, DWORD size)
{
    HANDLE file =
        CreateFileW(path->units, GENERIC_WRITE, 0, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return wile__last_cause();
    DWORD written = 0;
    bool is_whole = (!size || WriteFile(file, bytes, size, &written, NULL)) &&
                    (GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file));
    int cause = is_whole ? 0 : wile__last_cause();
    CloseHandle(file);
    if (cause && creation == CREATE_NEW)
        DeleteFileW(path->units);
    return cause;
}

static int write_draft(const char *path, wile__wide_path *draft, const void *bytes, DWORD size)
{
    char name[WILE_COUNT(draft->units)];
    int cause = EEXIST;
    for (int attempt = 0; cause == EEXIST && attempt < MAX_DRAFTS; attempt++) {
        if (snprintf(name, sizeof name, "%s.%d.tmp", path, attempt) >= (int)sizeof name)
            return ENAMETOOLONG;
        cause = wile__widen(name, draft);
        cause = cause ? cause : write_whole(draft, CREATE_NEW, bytes, size);
    }
    return cause;
}

static int swap_in(const wile__wide_path *draft, const wile__wide_path *path)
{
    int cause = EACCES;
    for (int attempt = 0; cause == EACCES && attempt < MAX_SWAPS; attempt++) {
        if (attempt)
            Sleep(MILLISECONDS_BETWEEN_SWAPS);
        if (MoveFileExW(draft->units, path->units,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return 0;
        cause = wile__last_cause();
    }
    DeleteFileW(draft->units);
    return cause;
}

int wile__replace(const char *path, const void *bytes, size_t size)
{
    wile__wide_path wide;
    int cause = (DWORD)size == size ? wile__widen(path, &wide) : EFBIG;
    if (cause)
        return cause;
    if (wile__path_is_stream(path))
        return write_whole(&wide, OPEN_EXISTING, bytes, (DWORD)size);
    wile__wide_path draft;
    cause = write_draft(path, &draft, bytes, (DWORD)size);
    return cause ? cause : swap_in(&draft, &wide);
}

static bool full_path(const char *path, wile__wide_path *full)
{
    wile__wide_path wide;
    if (wile__widen(path, &wide) != 0)
        return false;
    DWORD length = GetFullPathNameW(wide.units, WILE_COUNT(full->units), full->units, NULL);
    return length > 0 && length < WILE_COUNT(full->units);
}

/* In full, the name of a device such as NUL starts with two backslashes and a dot. */
bool wile__path_is_stream(const char *path)
{
    wile__wide_path full;
    return full_path(path, &full) && wcsncmp(full.units, L"\\\\.\\", 4) == 0;
}

static bool describe(HANDLE file, BY_HANDLE_FILE_INFORMATION *facts)
{
    return file != INVALID_HANDLE_VALUE && GetFileType(file) == FILE_TYPE_DISK &&
           GetFileInformationByHandle(file, facts);
}

/* False unless the path leads to a file on a disk. */
static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    if (strcmp(path, WILE_STDIN_PATH) == 0)
        return describe(GetStdHandle(STD_INPUT_HANDLE), facts);
    if (strcmp(path, WILE_STDOUT_PATH) == 0)
        return describe(GetStdHandle(STD_OUTPUT_HANDLE), facts);
    wile__wide_path wide;
    if (wile__widen(path, &wide) != 0)
        return false;
    HANDLE file = CreateFileW(wide.units, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    bool is_known = describe(file, facts);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    return is_known;
}

bool wile__path_is_same(const char *first, const char *second)
{
    if (wile__path_is_stream(first) || wile__path_is_stream(second))
        return false;
    BY_HANDLE_FILE_INFORMATION one;
    BY_HANDLE_FILE_INFORMATION other;
    if (identify(first, &one))
        return identify(second, &other) && one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
               one.nFileIndexHigh == other.nFileIndexHigh &&
               one.nFileIndexLow == other.nFileIndexLow;
    wile__wide_path here;
    wile__wide_path there;
    return full_path(first, &here) && full_path(second, &there) &&
           CompareStringOrdinal(here.units, -1, there.units, -1, TRUE) == CSTR_EQUAL;
}

#endif
