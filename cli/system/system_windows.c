#include "system.h"

#ifdef _WIN32

#include "base/memory.h"
#include "host/wide_path.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <wile/detail/hints.h>
#include <windows.h>

#include <shellapi.h>

static int narrow(const wchar_t *wide, char *bytes, int room)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, bytes, room, NULL, NULL);
}

/* Those of main have lost every character that the system's code page lacks. */
static char **read_arguments(wile__arena *arena, int *count)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **words = wide ? WILE_NEW(arena, char *, (size_t)*count + 1) : NULL;
    for (int i = 0; words && i < *count; i++) {
        int size = narrow(wide[i], NULL, 0);
        words[i] = WILE_NEW(arena, char, (size_t)size);
        if (words[i])
            narrow(wide[i], words[i], size);
    }
    LocalFree(wide);
    return arena->failed ? NULL : words;
}

int system_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    /* The console outlives us, so it gets its code pages back. */
    UINT input_page = GetConsoleCP();
    UINT output_page = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    wile__arena arena = {0};
    argv = read_arguments(&arena, &argc);
    int status = run(argc, argv);
    wile__arena_free(&arena);
    SetConsoleCP(input_page);
    SetConsoleOutputCP(output_page);
    return status;
}

/* _isatty is also true of NUL. */
bool system_stdin_is_terminal(void)
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

int system_read_some(FILE *stream, char *bytes, size_t room, size_t *size)
{
    int count = _read(_fileno(stream), bytes, room < INT_MAX ? (unsigned)room : INT_MAX);
    *size = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

static int read_facts(const char *path, WIN32_FILE_ATTRIBUTE_DATA *facts)
{
    wile__wide_path wide;
    int cause = wile__widen(path, &wide);
    if (cause || GetFileAttributesExW(wide.units, GetFileExInfoStandard, facts))
        return cause;
    return wile__last_cause();
}

system_entry system_entry_at(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (read_facts(path, &facts) != 0)
        return SYSTEM_NOTHING;
    DWORD other = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT;
    return facts.dwFileAttributes & other ? SYSTEM_OTHER : SYSTEM_FILE;
}

int system_check_folder(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA facts;
    int cause = read_facts(path, &facts);
    return cause || (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) ? cause : ENOTDIR;
}

int system_make_folder(const char *path)
{
    wile__wide_path wide;
    int cause = wile__widen(path, &wide);
    return cause || CreateDirectoryW(wide.units, NULL) ? cause : wile__last_cause();
}

int system_remove_file(const char *path)
{
    wile__wide_path wide;
    int cause = wile__widen(path, &wide);
    return cause || DeleteFileW(wide.units) ? cause : wile__last_cause();
}

int system_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    wile__wide_path wide;
    char pattern[WILE_COUNT(wide.units)];
    int length = snprintf(pattern, sizeof pattern, "%s\\*", path);
    int cause = length < (int)sizeof pattern ? wile__widen(pattern, &wide) : ENAMETOOLONG;
    if (cause)
        return cause;
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide.units, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : wile__last_cause();
    char name[3 * MAX_PATH];
    do
        narrow(entry.cFileName, name, sizeof name);
    while (visit(user, name) && FindNextFileW(listing, &entry));
    FindClose(listing);
    return 0;
}

static int make_if_missing(const char *path)
{
    wile__wide_path wide;
    int cause = wile__widen(path, &wide);
    if (cause)
        return cause;
    HANDLE file = CreateFileW(wide.units, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                              OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return wile__last_cause();
    CloseHandle(file);
    return 0;
}

/* A file that is open cannot be replaced, so the lock cannot be on the file. One mutex serves for
 * all files. Windows hands it on if its holder dies. */
int system_lock(const char *path, intptr_t *lock)
{
    HANDLE mutex = CreateMutexW(NULL, FALSE, L"wilechart-file-lock");
    if (!mutex)
        return wile__last_cause();
    *lock = (intptr_t)mutex;
    int cause = WaitForSingleObject(mutex, INFINITE) == WAIT_FAILED ? wile__last_cause()
                                                                    : make_if_missing(path);
    if (cause)
        system_unlock(*lock, path, false);
    return cause;
}

void system_unlock(intptr_t lock, const char *path, bool discard)
{
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (discard && system_entry_at(path) == SYSTEM_FILE && read_facts(path, &facts) == 0 &&
        !facts.nFileSizeHigh && !facts.nFileSizeLow)
        (void)system_remove_file(path);
    ReleaseMutex((HANDLE)lock);
    CloseHandle((HANDLE)lock);
}

#endif
