#include "host/file.h"

#include "base/report.h"
#include "host/replace.h"

#include <errno.h>
#include <string.h>

bool wile__is_separator(char c)
{
#ifdef _WIN32
    if (c == '\\')
        return true;
#endif
    return c == '/';
}

const char *wile__last_part(const char *path)
{
    const char *part = path + strlen(path);
    while (part > path && !wile__is_separator(part[-1]))
        part--;
    return part;
}

static wile_status file_failure(wile_report *report, const char *path, const char *verb, int cause)
{
    return wile__fail(report, cause == ENOMEM ? WILE_ERROR_MEMORY : WILE_ERROR_IO,
                      "%s: error: cannot %s: %s", path, verb, strerror(cause));
}

wile_status wile__stream_read(FILE *stream, const char *name, size_t limit, wile__text *contents,
                              wile_report *report)
{
    char chunk[16384];
    size_t total = 0;
    size_t size = 0;
    while (total <= limit && (size = fread(chunk, 1, sizeof chunk, stream)) > 0) {
        wile__text_append(contents, chunk, size);
        total += size;
    }
    if (ferror(stream))
        return file_failure(report, name, "read", errno);
    if (contents->failed)
        return file_failure(report, name, "read", ENOMEM);
    if (total > limit)
        return wile__fail(report, WILE_ERROR_INVALID,
                          "%s: error: the file is larger than the limit of %lu MiB", name,
                          (unsigned long)(limit >> 20));
    return WILE_OK;
}

wile_status wile__file_read(const char *path, size_t limit, wile__text *contents,
                            wile_report *report)
{
    FILE *file = wile__open_to_read(path);
    if (!file)
        return file_failure(report, path, "read", errno);
    wile_status status = wile__stream_read(file, path, limit, contents, report);
    (void)fclose(file);
    return status;
}

wile_status wile__file_write(const char *path, const void *bytes, size_t size, wile_report *report)
{
    int cause = wile__replace(path, bytes, size);
    return cause ? file_failure(report, path, "write", cause) : WILE_OK;
}
