/* wile compile: writes a chart as C, for a shipping build. */
#include "bindings_file.h"
#include "build_files.h"
#include "host/replace.h"
#include "io.h"
#include "user_files.h"

#include <stdlib.h>
#include <string.h>
#include <wile/detail/compile.h>

static bool ends_in_c(const char *path)
{
    size_t length = strlen(path);
    return length > 2 && strcmp(path + length - 2, ".c") == 0;
}

/* The output's own name, as far as C can spell it: boss-2.c gives boss_2. */
static void add_default_name(wile__text *name, const char *path)
{
    const char *start = path;
    for (const char *at = path; *at; at++)
        start = *at == '/' || *at == '\\' ? at + 1 : start;
    for (const char *at = start; strcmp(at, ".c") != 0; at++)
        wile__text_append(name, strchr("-. ", *at) ? "_" : at, 1);
}

/* As the game would load it: with its bindings, and with no room added to its brain. */
static wile_chart *load_as_the_game(const char *path)
{
    wile_chart_load_options options = {.chart = cli_load_options(CLI_TO_RUN),
                                       .bindings = cli_bindings_in_c()};
    options.chart.allow_unbound = !options.bindings;
    options.chart.min_capacity = 0;
    wile__text contents = {0};
    wile_chart *chart = cli_read_chart(path, &contents) == CLI_OK
                            ? cli_make_chart_as(path, &contents, options, NULL)
                            : NULL;
    wile__text_free(&contents);
    return chart;
}

static int generate(const cli_args *args, const wile_chart *chart, wile__text *source,
                    wile__text *header)
{
    const char **includes = calloc((size_t)args->use_count + 1, sizeof *includes);
    wile__text name = {0};
    add_default_name(&name, cli_value(args, "output"));
    wile__compile_options options = {.name = cli_has(args, "name") ? cli_value(args, "name")
                                                                   : wile__text_string(&name),
                                     .includes = includes,
                                     .code_only = cli_has(args, "code-only"),
                                     .is_unbound = !cli_has(args, "bindings")};
    for (int n = 0; includes && (includes[n] = cli_nth_value(args, "include", n)) != NULL; n++)
        options.include_count++;
    wile_report report;
    int status = CLI_OK;
    if (!includes || name.failed)
        status = cli_out_of_memory();
    else if (wile__compile(chart, &options, wile__text_write, source, header, &report) < 0)
        status = source->failed || header->failed ? cli_out_of_memory() : cli_fail(&report);
    wile__text_free(&name);
    free((void *)includes);
    return status;
}

/* Beside boss.wile, a game may well have a boss.c or a boss.h of its own. */
static int refuse_users_file(const cli_args *args, const char *path)
{
    char start[sizeof WILE_COMPILED_MARK] = "";
    FILE *file = wile__open_to_read(path);
    size_t length = file ? fread(start, 1, sizeof start - 1, file) : 0;
    if (file)
        (void)fclose(file);
    const char *in_use = ends_in_c(path) ? NULL : cli_file_in_use(args, path);
    if (in_use || (length && strcmp(start, WILE_COMPILED_MARK) != 0))
        return cli_error("%s was not written by wile compile, and would be lost; name another file",
                         path);
    return CLI_OK;
}

static int deliver(const cli_args *args, const char *const paths[2], const wile__text texts[2])
{
    int status = CLI_OK;
    for (int i = 0; i < 2 && status == CLI_OK; i++)
        status = cli_has(args, "check")
                     ? cli_check_output(paths[i], "compilation", args->operands[0], &texts[i])
                     : refuse_users_file(args, paths[i]);
    if (status != CLI_OK || cli_has(args, "check"))
        return status;
    /* The game's sources include the header, which an edit to the chart seldom changes. */
    status = cli_update_output(paths[1], &texts[1]);
    if (status == CLI_OK)
        status = cli_output(paths[0], texts[0].bytes, texts[0].length);
    return status == CLI_OK && cli_has(args, "depfile") ? cli_write_depfile(args) : status;
}

static int run_compile(const cli_args *args)
{
    const char *path = cli_value(args, "output");
    if (!ends_in_c(path))
        return cli_misuse(args, "-o needs a file that ends in .c; its header goes beside it");
    if (cli_has(args, "depfile") && cli_has(args, "check"))
        return cli_misuse(args, "--depfile does not go with --check");
    wile_chart *chart = load_as_the_game(args->operands[0]);
    if (!chart)
        return CLI_BAD_INPUT;
    wile__text header_path = {0};
    wile__text_printf(&header_path, "%.*sh", (int)strlen(path) - 1, path);
    wile__text texts[2] = {{0}, {0}};
    int status =
        header_path.failed ? cli_out_of_memory() : generate(args, chart, &texts[0], &texts[1]);
    if (status == CLI_OK)
        status = deliver(args, (const char *[]){path, wile__text_string(&header_path)}, texts);
    wile__text_free(&texts[0]);
    wile__text_free(&texts[1]);
    wile__text_free(&header_path);
    wile_chart_destroy(chart);
    return status;
}

const cli_command cli_compile = {
    .name = "compile",
    .summary = "Write a chart as C, for a shipping build",
    .operands = "CHART",
    .min_operands = 1,
    .max_operands = 1,
    .details =
        "Writes FILE, and a header beside it that ends in .h. They hold the chart as the "
        "constant NAME_compiled, code that is specialised to it, and the direct calls "
        "NAME_tick and NAME_send. With --bindings, the code calls the game's functions and "
        "reads its fields, so include what declares their types. Without, fields live in the "
        "brain, and the header lists the functions for the game to define.",
    .example = "wile compile grunt.scxml -o grunt_ai.c",
    .flags = {{.name = "output",
               .letter = 'o',
               .value = "FILE",
               .help = "Write to FILE, which ends in .c",
               .required = true},
              {.name = "name", .value = "NAME", .help = "Start names in C with NAME, not FILE's"},
              {.name = "include",
               .value = "PATH",
               .help = "Have FILE include PATH; repeat it for several"},
              {.name = "code-only",
               .help = "Write only NAME_code, for a chart that the game makes at run time"},
              {.name = "depfile",
               .value = "FILE",
               .help = "List the files that were read in FILE, for Make or Ninja"},
              {.name = "check", .help = "Write nothing, and fail if FILE is not up to date"},
              CLI_BINDINGS_FLAG},
    .run = run_compile,
};
