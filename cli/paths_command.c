/* wile paths: generates scripts, into a folder that may hold other people's files too. */
#define _XOPEN_SOURCE 700 /* NOLINT: the standard's own switch for lstat and opendir */

#include "io.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wile/paths.h>
#include <wile/view.h>

/* The first line, by which a later run knows the files that it may replace or remove. */
#define MARK "# Written by wile paths, which will replace this file unless you delete this line."

typedef struct harvest {
    const wile_chart *chart;
    wile__text scripts; /* each ends in a zero byte */
    const char *folder;
    const char *stem; /* of the chart's file name */
    int stem_length;
    wile__text path;
} harvest;

static bool take_script(void *user, const void *bytes, size_t size)
{
    harvest *all = user;
    wile__text_add(&all->scripts, MARK "\n");
    wile__text_append(&all->scripts, bytes, size);
    return wile__text_write(&all->scripts, "", 1);
}

static void print_missed(void *user, int transition, const char *text)
{
    wile_place place = wile_view_transition(((harvest *)user)->chart, transition)->place;
    cli_print("%s:%d: warning: %s\n", place.file, place.line, text);
}

static int make_folder(harvest *all)
{
    struct stat facts;
    for (size_t end = 1; end <= strlen(all->folder); end++) {
        if (all->folder[end] && all->folder[end] != '/')
            continue;
        wile__text_clear(&all->path);
        wile__text_append(&all->path, all->folder, end);
        if (all->path.failed)
            return cli_out_of_memory();
        if (mkdir(all->path.bytes, 0777) != 0 && errno != EEXIST &&
            stat(all->path.bytes, &facts) != 0)
            return cli_file_error(all->path.bytes, "make the folder", errno);
    }
    errno = ENOTDIR;
    bool is_folder = stat(all->folder, &facts) == 0 && S_ISDIR(facts.st_mode);
    return is_folder ? CLI_OK : cli_file_error(all->folder, "use it as a folder", errno);
}

static const char *script_path(harvest *all, long number)
{
    wile__text_clear(&all->path);
    wile__text_printf(&all->path, "%s/%.*s-%03ld.script", all->folder, all->stem_length, all->stem,
                      number);
    return wile__text_string(&all->path);
}

static bool is_ours(const char *path)
{
    struct stat facts;
    char start[sizeof MARK - 1];
    FILE *file = lstat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool marked =
        fread(start, sizeof start, 1, file) == 1 && memcmp(start, MARK, sizeof start) == 0;
    (void)fclose(file);
    return marked;
}

/* Removes this chart's scripts from an earlier run that are numbered beyond `last`. */
static int remove_stale(harvest *all, long last)
{
    DIR *listing = opendir(all->folder);
    if (!listing)
        return cli_file_error(all->folder, "list the folder", errno);
    int status = CLI_OK;
    for (const struct dirent *entry = NULL; status == CLI_OK && (entry = readdir(listing));) {
        const char *dash = strrchr(entry->d_name, '-');
        long number = dash ? strtol(dash + 1, NULL, 10) : 0;
        if (number > last && is_ours(script_path(all, number)) && remove(all->path.bytes) != 0)
            status = cli_file_error(all->path.bytes, "remove it", errno);
    }
    (void)closedir(listing);
    return status;
}

static int write_scripts(harvest *all)
{
    struct stat facts;
    long number = 0;
    int status = make_folder(all);
    for (size_t at = 0; at < all->scripts.length && status == CLI_OK;) {
        const char *path = script_path(all, ++number);
        size_t length = strlen(all->scripts.bytes + at);
        if (all->path.failed)
            return cli_out_of_memory();
        if (lstat(path, &facts) == 0 && !is_ours(path))
            continue;
        status = cli_output(path, all->scripts.bytes + at, length);
        at += length + 1;
    }
    return status == CLI_OK ? remove_stale(all, number) : status;
}

static int print_summary(const harvest *all, const wile_paths_summary *summary)
{
    int total = wile_view_chart(all->chart)->transition_count;
    cli_print("%d script%s in %s fire%s %d of %d transitions\n", summary->scripts,
              summary->scripts == 1 ? "" : "s", all->folder, summary->scripts == 1 ? "s" : "",
              total - summary->missed, total);
    if (summary->missed && summary->bounded)
        cli_print("the search stopped at its bound, after %d steps; raise it with --max-steps\n",
                  summary->steps);
    else if (summary->missed)
        cli_print("the search was not cut short: it had nothing left to try\n");
    return summary->missed ? CLI_FINDINGS : CLI_OK;
}

static int run_paths(const cli_args *args)
{
    uint64_t max_steps = 0;
    if (!cli_integer(args, "max-steps", 1, INT_MAX, &max_steps))
        return CLI_BAD_INPUT;
    wile_chart *chart = cli_load(args->operands[0], CLI_TO_RUN);
    if (!chart)
        return CLI_BAD_INPUT;
    const char *slash = strrchr(args->operands[0], '/');
    harvest all = {.chart = chart, .folder = cli_value(args, "output")};
    all.stem = slash ? slash + 1 : args->operands[0];
    if (cli_is_dash(args->operands[0]))
        all.stem = "chart";
    const char *dot = strrchr(all.stem, '.');
    all.stem_length = (int)(dot && dot > all.stem ? (size_t)(dot - all.stem) : strlen(all.stem));
    wile_paths_options options = {take_script, print_missed, &all, (int)max_steps, {0}, {0}};
    wile_paths_summary summary;
    wile_report report;
    int status = wile_paths(chart, &options, &summary, &report) >= 0 ? write_scripts(&all)
                 : all.scripts.failed                                ? cli_out_of_memory()
                                                                     : cli_fail(&report);
    if (status == CLI_OK)
        status = print_summary(&all, &summary);
    wile__text_free(&all.scripts);
    wile__text_free(&all.path);
    wile_chart_destroy(chart);
    return status;
}

const cli_command cli_paths = {
    .name = "paths",
    .summary = "Write scripts that between them fire every transition",
    .operands = "CHART",
    .min_operands = 1,
    .max_operands = 1,
    .details =
        "Searches the chart on the engine, choosing events, values, answers, waits and seeds. "
        "It lists the transitions that it could not reach, and then exits with 1. It "
        "replaces its own earlier scripts for this chart, and leaves other files in DIR alone.",
    .example = "wile paths grunt.scxml -o paths",
    .flags = {{.name = "output",
               .letter = 'o',
               .value = "DIR",
               .help = "Write the scripts to DIR",
               .required = true},
              {.name = "max-steps",
               .value = "N",
               .help = "Bound the search at about N sends and ticks (500000)"}},
    .run = run_paths,
};
