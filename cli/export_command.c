/* wile export: a chart's diagram, or a check that a committed one is up to date. */
#include "base/memory.h"
#include "bindings_file.h"
#include "build_files.h"
#include "host/replace.h"
#include "io.h"
#include "picture.h"

#include <stdio.h>
#include <string.h>
#include <wile/scxml.h>

static bool wants_format(const cli_args *args, const char *name)
{
    const char *format = cli_value(args, "format");
    const char *path = cli_value(args, "output");
    const char *ending = path ? strrchr(path, '.') : NULL;
    return format ? strcmp(format, name) == 0 : ending && strcmp(ending + 1, name) == 0;
}

static bool wants_chart_file(const cli_args *args)
{
    return wants_format(args, "wile") || wants_format(args, "scxml");
}

static int write_chart_file(const cli_args *args, const wile_chart *chart, wile__text *out)
{
    wile_report report;
    wile_status status = wants_format(args, "wile")
                             ? wile_text_write(chart, NULL, wile__text_write, out, &report)
                             : wile_scxml_write(chart, NULL, wile__text_write, out, &report);
    return status < 0 ? cli_fail_to_fill(out, &report) : CLI_OK;
}

typedef struct active_states {
    wile__arena arena;
    int *items;
    int count, capacity;
} active_states;

static int add_active(active_states *active, const wile_chart *chart, const char *name)
{
    wile_report report;
    int state = wile_find_state(chart, name, &report);
    if (state < 0)
        return cli_fail(&report);
    active->items = wile__arena_grow(&active->arena, active->items, active->count,
                                     &active->capacity, sizeof(int));
    if (!active->items)
        return cli_out_of_memory();
    active->items[active->count++] = state;
    return CLI_OK;
}

/* Commas separate names, unless the whole is the name of a state. */
static int read_active(const cli_args *args, const wile_chart *chart, active_states *active)
{
    int status = CLI_OK;
    const char *names = NULL;
    for (int n = 0; status == CLI_OK && (names = cli_nth_value(args, "active", n)); n++) {
        for (bool more = true; more && status == CLI_OK;) {
            size_t length =
                wile_find_state(chart, names, NULL) >= 0 ? strlen(names) : strcspn(names, ",");
            const char *name = wile__arena_string(&active->arena, names, length);
            status = name ? add_active(active, chart, name) : cli_out_of_memory();
            more = names[length] != '\0';
            names += length + more;
        }
    }
    return status;
}

static int draw(const cli_args *args, const wile_chart *chart, wile_viz_options *options,
                wile__text *out)
{
    wile_report report;
    if (wants_chart_file(args))
        return write_chart_file(args, chart, out);
    active_states active = {0};
    int status = read_active(args, chart, &active);
    options->active = (wile_list){active.items, active.count};
    options->plain = cli_has(args, "plain");
    if (status == CLI_OK && wile_viz_write(chart, options, wile__text_write, out, &report) < 0)
        status = cli_fail_to_fill(out, &report);
    wile__arena_free(&active.arena);
    return status;
}

static int run_export(const cli_args *args)
{
    const char *path = cli_value(args, "output");
    bool checks = cli_has(args, "check");
    wile_viz_options options = {0};
    if (!wants_chart_file(args) && cli_picture_options(args, &options) != CLI_OK)
        return CLI_BAD_INPUT;
    if (cli_has(args, "depfile") && (checks || !path))
        return cli_misuse(args, "--depfile needs -o FILE, and does not go with --check");
    if (checks && !path)
        return cli_misuse(args, "--check needs -o FILE, the diagram to check");
    if (checks && options.format == WILE_VIZ_PDF)
        return cli_misuse(args, "--check cannot compare a PDF, which holds the time it was made");
    if (cli_has(args, "plain") && cli_has(args, "placed"))
        return cli_misuse(args, "--plain and --placed are two forms of DOT; choose one");
    if (cli_has(args, "plain") && options.format > WILE_VIZ_DOT)
        return cli_misuse(args, "--plain is a form of DOT, and goes with no other format");
    wile_chart *chart = cli_load(args->operands[0], CLI_TO_READ);
    if (!chart)
        return CLI_BAD_INPUT;
    wile__text out = {0};
    int status = draw(args, chart, &options, &out);
    if (status == CLI_OK)
        status = checks ? cli_check_output(path, "diagram", args->operands[0], &out)
                        : cli_output(path, out.bytes, out.length);
    if (status == CLI_OK && cli_has(args, "depfile"))
        status = cli_write_depfile(args);
    wile__text_free(&out);
    wile_chart_destroy(chart);
    return status;
}

const cli_command cli_export = {
    .name = "export",
    .summary = "Draw a chart",
    .operands = "CHART",
    .min_operands = 1,
    .max_operands = 1,
    .details =
        "Writes DOT to standard output unless -o or -T says otherwise. The format follows the "
        "ending of FILE: .dot, .svg, .png, .pdf, .mmd, .puml, .wile or .scxml. A picture of over "
        "about 300 states folds itself, and says so.",
    .example = "wile export grunt.scxml -o grunt.svg\n"
               "wile export grunt.scxml --focus Combat --active Chase -o combat.png\n"
               "wile export grunt.scxml --plain --check -o grunt.dot",
    .flags = {{.name = "output", .letter = 'o', .value = "FILE", .help = "Write to FILE"},
              {.name = "format",
               .letter = 'T',
               .value = "FORMAT",
               .help = "The format, whatever FILE ends in",
               .choices = "dot svg png pdf mermaid plantuml wile scxml"},
              CLI_PICTURE_FLAGS,
              {.name = "active",
               .value = "STATE",
               .help = "Highlight STATE; repeat it, or use commas, for several"},
              {.name = "plain", .help = "Short DOT for reading, with a line for each transition"},
              {.name = "depfile",
               .value = "FILE",
               .help = "List the files that were read in FILE, for Make or Ninja"},
              {.name = "check", .help = "Write nothing, and fail if FILE is not up to date"},
              CLI_BINDINGS_FLAG},
    .run = run_export,
};
