#include "script_folder.h"

#include "host/file.h"
#include "host/replace.h"
#include "io.h"
#include "system/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *cli_stem(const char *chart, int *length)
{
    const char *stem = cli_is_dash(chart) ? "chart" : wile__last_part(chart);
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

/* Only the last folder must be made: those before it may be a drive or a server. */
static int make_folder(cli_scripts *scripts)
{
    int cause = 0;
    for (size_t end = 1; end <= strlen(scripts->folder); end++) {
        if (scripts->folder[end] && !wile__is_separator(scripts->folder[end]))
            continue;
        wile__text_clear(&scripts->path);
        wile__text_append(&scripts->path, scripts->folder, end);
        if (scripts->path.failed)
            return cli_out_of_memory();
        int own = system_make_folder(scripts->path.bytes);
        if (own == EEXIST || system_entry_at(scripts->path.bytes) != SYSTEM_NOTHING)
            cause = 0;
        else if (!cause)
            cause = own;
    }
    if (cause)
        return cli_file_error(scripts->folder, "make the folder", cause);
    cause = system_check_folder(scripts->folder);
    return cause ? cli_file_error(scripts->folder, "use it as a folder", cause) : CLI_OK;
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
    FILE *file = system_entry_at(path) == SYSTEM_FILE ? wile__open_to_read(path) : NULL;
    if (!file)
        return false;
    bool marked = true;
    for (const char *at = scripts->mark; *at && marked; at++)
        marked = getc(file) == *at;
    (void)fclose(file);
    return marked;
}

typedef struct sweep {
    cli_scripts *scripts;
    long last;
    int status;
} sweep;

static bool remove_if_stale(void *user, const char *name)
{
    sweep *s = user;
    const char *dash = strrchr(name, '-');
    long number = dash ? strtol(dash + 1, NULL, 10) : 0;
    if (number <= s->last || !is_ours(s->scripts, script_path(s->scripts, number)))
        return true;
    int cause = system_remove_file(s->scripts->path.bytes);
    if (cause)
        s->status = cli_file_error(s->scripts->path.bytes, "remove it", cause);
    return !cause;
}

/* Removes this chart's scripts from an earlier run that are numbered beyond `last`. */
static int remove_stale(cli_scripts *scripts, long last)
{
    sweep s = {scripts, last, CLI_OK};
    int cause = system_list_folder(scripts->folder, remove_if_stale, &s);
    return cause ? cli_file_error(scripts->folder, "list the folder", cause) : s.status;
}

int cli_scripts_write(cli_scripts *scripts)
{
    long number = 0;
    int status = make_folder(scripts);
    for (size_t at = 0; at < scripts->all.length && status == CLI_OK;) {
        const char *path = script_path(scripts, ++number);
        size_t length = strlen(scripts->all.bytes + at);
        if (scripts->path.failed)
            return cli_out_of_memory();
        if (system_entry_at(path) != SYSTEM_NOTHING && !is_ours(scripts, path))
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
