/* wile paths: generates scripts that between them fire every transition. */
#include "bindings_file.h"
#include "io.h"
#include "script_folder.h"

#include <limits.h>
#include <wile/paths.h>
#include <wile/view.h>

#define MARK "# Written by wile paths, which will replace this file unless you delete this line."

typedef struct harvest {
    const wile_chart *chart;
    cli_scripts scripts;
    int implied_missed; /* a sequence's own transitions count only when they are missed */
} harvest;

static bool take_script(void *user, const void *bytes, size_t size)
{
    return cli_scripts_add(&((harvest *)user)->scripts, bytes, size);
}

static void print_missed(void *user, int transition, const char *text)
{
    harvest *all = user;
    const wile_transition_info *info = wile_view_transition(all->chart, transition);
    all->implied_missed += info->implied;
    cli_print("%s:%d: warning: %s\n", info->place.file, info->place.line, text);
}

static int print_summary(const harvest *all, const wile_paths_summary *summary)
{
    int total = all->implied_missed;
    for (int i = 0; i < wile_view_chart(all->chart)->transition_count; i++)
        total += !wile_view_transition(all->chart, i)->implied;
    cli_print("%d script%s in %s fire%s %d of %d transitions\n", summary->scripts,
              summary->scripts == 1 ? "" : "s", all->scripts.folder,
              summary->scripts == 1 ? "s" : "", total - summary->missed, total);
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
    harvest all = {chart,
                   .scripts = {cli_value(args, "output"), args->operands[0], "", .mark = MARK}};
    wile_paths_options options = {take_script, print_missed, &all, (int)max_steps, {0}, {0}};
    wile_paths_summary summary;
    wile_report report;
    int status = wile_paths(chart, &options, &summary, &report) >= 0
                     ? cli_scripts_write(&all.scripts)
                 : all.scripts.all.failed ? cli_out_of_memory()
                                          : cli_fail(&report);
    if (status == CLI_OK)
        status = print_summary(&all, &summary);
    cli_scripts_free(&all.scripts);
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
        "Searches the chart on the engine, choosing events, values, answers, waits, outcomes of "
        "tasks and seeds. "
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
               .help = "Bound the search at about N sends and ticks (500000)"},
              CLI_BINDINGS_FLAG},
    .run = run_paths,
};
