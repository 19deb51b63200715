#define _XOPEN_SOURCE 700 /* NOLINT: the standard's own switch for lstat and opendir */

#include "script_folder.h"

#include "io.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *cli_stem(const char *chart, int *length)
{
    const char *slash = strrchr(chart, '/');
    const char *stem = cli_is_dash(chart) ? "chart" : slash ? slash + 1 : chart;
    const char *dot = strrchr(stem, '.');
    *length = (int)(dot && dot > stem ? (size_t)(dot - stem) : strlen(stem));
    return stem;
}

bool cli_scripts_add(cli_scripts *scripts, const void *bytes, size_t size)
{
    wile__text_printf(&scripts->all, "%s\n", scripts->mark);
    wile__text_append(&scripts->all, bytes, size);
    return wile__text_write(&scripts->all, "", 1);
}

static int make_folder(cli_scripts *scripts)
{
    struct stat facts;
    for (size_t end = 1; end <= strlen(scripts->folder); end++) {
        if (scripts->folder[end] && scripts->folder[end] != '/')
            continue;
        wile__text_clear(&scripts->path);
        wile__text_append(&scripts->path, scripts->folder, end);
        if (scripts->path.failed)
            return cli_out_of_memory();
        if (mkdir(scripts->path.bytes, 0777) != 0 && errno != EEXIST &&
            stat(scripts->path.bytes, &facts) != 0)
            return cli_file_error(scripts->path.bytes, "make the folder", errno);
    }
    errno = ENOTDIR;
    bool is_folder = stat(scripts->folder, &facts) == 0 && S_ISDIR(facts.st_mode);
    return is_folder ? CLI_OK : cli_file_error(scripts->folder, "use it as a folder", errno);
}

static const char *script_path(cli_scripts *scripts, long number)
{
    int length = 0;
    const char *stem = cli_stem(scripts->chart, &length);
    wile__text_clear(&scripts->path);
    wile__text_printf(&scripts->path, "%s/%.*s%s-%03ld.script", scripts->folder, length, stem,
                      scripts->suffix, number);
    return wile__text_string(&scripts->path);
}

static bool is_ours(const cli_scripts *scripts, const char *path)
{
    struct stat facts;
    FILE *file = lstat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool marked = true;
    for (const char *at = scripts->mark; *at && marked; at++)
        marked = getc(file) == *at;
    (void)fclose(file);
    return marked;
}

/* Removes this chart's scripts from an earlier run that are numbered beyond `last`. */
static int remove_stale(cli_scripts *scripts, long last)
{
    DIR *listing = opendir(scripts->folder);
    if (!listing)
        return cli_file_error(scripts->folder, "list the folder", errno);
    int status = CLI_OK;
    for (const struct dirent *entry = NULL; status == CLI_OK && (entry = readdir(listing));) {
        const char *dash = strrchr(entry->d_name, '-');
        long number = dash ? strtol(dash + 1, NULL, 10) : 0;
        if (number > last && is_ours(scripts, script_path(scripts, number)) &&
            remove(scripts->path.bytes) != 0)
            status = cli_file_error(scripts->path.bytes, "remove it", errno);
    }
    (void)closedir(listing);
    return status;
}

int cli_scripts_write(cli_scripts *scripts)
{
    struct stat facts;
    long number = 0;
    int status = make_folder(scripts);
    for (size_t at = 0; at < scripts->all.length && status == CLI_OK;) {
        const char *path = script_path(scripts, ++number);
        size_t length = strlen(scripts->all.bytes + at);
        if (scripts->path.failed)
            return cli_out_of_memory();
        if (lstat(path, &facts) == 0 && !is_ours(scripts, path))
            continue;
        status = cli_output(path, scripts->all.bytes + at, length);
        at += length + 1;
    }
    return status == CLI_OK ? remove_stale(scripts, number) : status;
}

void cli_scripts_free(cli_scripts *scripts)
{
    wile__text_free(&scripts->all);
    wile__text_free(&scripts->path);
}
