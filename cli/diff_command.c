/* wile diff: what an edit did to a chart. */
#include "base/text.h"
#include "bindings_file.h"
#include "io.h"
#include "picture.h"

#include <string.h>

/* Git names /dev/null as the other side of a file that was added or deleted. */
static wile_chart *load_side(const char *path)
{
    static const wile_row nothing[] = {{.kind = WILE_ROW_END}};
    if (strcmp(path, "/dev/null") != 0)
        return cli_load(path, CLI_TO_READ);
    wile_options options = cli_load_options(CLI_TO_READ);
    options.on_diagnostic = NULL;
    wile_report report;
    wile_chart *chart = wile_chart_create(nothing, &options, &report);
    if (!chart)
        cli_fail(&report);
    return chart;
}

static int compare(const cli_args *args, const wile_chart *after, const wile_viz_options *options)
{
    const char *path = cli_value(args, "output");
    bool draws = path || cli_has(args, "format");
    bool lists = !draws || (path && strcmp(path, "-") != 0);
    if (draws && cli_draw(path, after, options) != CLI_OK)
        return CLI_BAD_INPUT;
    wile_report report;
    int count =
        wile_viz_diff(options->before, after, NULL, lists ? cli_write : NULL, NULL, &report);
    if (count < 0)
        return count == WILE_ERROR_IO ? CLI_BAD_INPUT : cli_fail(&report);
    return count ? CLI_FINDINGS : CLI_OK;
}

static int run_diff(const cli_args *args)
{
    wile_viz_options options;
    if (cli_picture_options(args, &options) != CLI_OK)
        return CLI_BAD_INPUT;
    wile_chart *before = load_side(args->operands[0]);
    wile_chart *after = load_side(args->operands[1]);
    options.before = before;
    int status = before && after ? compare(args, after, &options) : CLI_BAD_INPUT;
    wile_chart_destroy(before);
    wile_chart_destroy(after);
    return status;
}

const cli_command cli_diff = {
    .name = "diff",
    .summary = "List and draw what changed between two charts",
    .operands = "OLD NEW",
    .min_operands = 2,
    .max_operands = 2,
    .details =
        "Prints a line for each state, transition or variable that was added, removed, moved "
        "or changed, and exits with 1 if there is any. Formatting does not count, nor does "
        "order where it decides nothing.",
    .example = "wile diff old.scxml new.scxml -o changes.svg\n"
               "git difftool -y -x 'wile diff' -- '*.scxml'",
    .flags = {{.name = "output",
               .letter = 'o',
               .value = "FILE",
               .help = "Also draw both in one picture"},
              {.name = "format",
               .letter = 'T',
               .value = "FORMAT",
               .help = "The picture's format, whatever FILE ends in",
               .choices = "dot svg png pdf mermaid plantuml"},
              CLI_PICTURE_FLAGS,
              CLI_BINDINGS_FLAG},
    .run = run_diff,
};
