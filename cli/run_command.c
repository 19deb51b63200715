/* wile run: feeds a script, or what is typed, to a simulated agent. */
#include "bindings_file.h"
#include "host/replace.h"
#include "io.h"
#include "run_hooks.h"
#include "script/script.h"
#include "system/system.h"
#include "user_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const cli_run_hook *const hooks[] = {&cli_coverage_hook, &cli_record_hook, NULL};

static const char *file_in_use(const void *args, const char *path)
{
    return cli_file_in_use(args, path);
}

/* Each read is answered before the next, so a program can hold a conversation through pipes. */
static int feed(script *s, FILE *input, const script_options *options)
{
    char chunk[16384];
    size_t size = 0;
    while (script_feed(s, chunk, size) && cli_flush()) {
        (void)fputs(options->interactive ? "wile> " : "", stderr);
        int cause = system_read_some(input, chunk, sizeof chunk, &size);
        if (cause)
            return cli_file_error(options->name, "read", cause);
        if (size == 0) {
            (void)fputs(options->interactive ? "\n" : "", stderr);
            break;
        }
    }
    return cli_flush() ? (int)script_finish(s) : CLI_BAD_INPUT;
}

static int simulate(const cli_args *args, const wile_chart *chart, FILE *input,
                    const script_options *options)
{
    script *s = script_create(chart, options);
    if (!s)
        return cli_out_of_memory();
    const cli_simulation simulation = {args, chart, script_env(s), script_agent(s)};
    void *states[WILE_COUNT(hooks)] = {0};
    int status = CLI_OK;
    size_t attached = 0;
    while (hooks[attached] && status == CLI_OK) {
        status = hooks[attached]->attach(&simulation, &states[attached]);
        attached += status == CLI_OK;
    }
    if (status == CLI_OK)
        status = feed(s, input, options);
    int outcome = status;
    while (attached--) {
        int own = hooks[attached]->finish(&simulation, states[attached], outcome);
        status = own != CLI_OK ? own : status;
    }
    script_destroy(s);
    return status;
}

static int run_script(const cli_args *args, const wile_chart *chart, const char *path,
                      const script_options *options)
{
    if (options->interactive)
        (void)fputs("Type help for the commands, and quit to stop.\n", stderr);
    if (cli_is_dash(path))
        return simulate(args, chart, stdin, options);
    FILE *input = wile__open_to_read(path);
    if (!input)
        return cli_file_error(path, "read", errno);
    int status = simulate(args, chart, input, options);
    (void)fclose(input);
    return status;
}

/* The chart twice: with the simulator's long queues, and with those that it has in a game. */
static bool load_charts(const char *path, wile_chart **chart, wile_chart **game_chart)
{
    wile_options options = cli_load_options(CLI_TO_RUN);
    wile__text contents = {0};
    if (cli_read_chart(path, &contents) == CLI_OK)
        *chart = cli_make_chart(path, &contents, &options, NULL);
    if (*chart)
        *game_chart = cli_make_chart(path, &contents, &(wile_options){.allow_unbound = true}, NULL);
    wile__text_free(&contents);
    return *game_chart != NULL;
}

static int run(const cli_args *args)
{
    const char *path = args->operand_count > 1 ? args->operands[1] : "-";
    script_options options = {.name = cli_input_name(path),
                              .json = cli_has(args, "json"),
                              .interactive = cli_is_dash(path) && system_stdin_is_terminal(),
                              .write = cli_write,
                              .on_diagnostic = cli_print_diagnostic,
                              .file_in_use = file_in_use,
                              .files = args};
    if (!cli_integer(args, "seed", 0, UINT64_MAX, &options.seed))
        return CLI_BAD_INPUT;
    wile_chart *chart = NULL;
    wile_chart *game_chart = NULL;
    int status = CLI_BAD_INPUT;
    if (load_charts(args->operands[0], &chart, &game_chart)) {
        options.game_chart = game_chart;
        status = run_script(args, chart, path, &options);
    }
    wile_chart_destroy(chart);
    wile_chart_destroy(game_chart);
    return status;
}

const cli_command cli_run = {
    .name = "run",
    .summary = "Simulate a chart, from a script or at a prompt",
    .operands = "CHART [SCRIPT]",
    .min_operands = 1,
    .max_operands = 2,
    .reads_stdin = true,
    .details =
        "Runs one agent on the engine that games link. The script comes from standard input "
        "if it is not named, with a prompt on a terminal. Its lines are:\n\n" SCRIPT_HELP
        "\n# starts a comment, and double quotes hold a name with spaces. A trace lists "
        "+State (entered), -State (exited) and !name (an action ran). The chart's properties "
        "are judged after every tick, and a broken one fails the run.",
    .example = "wile run grunt.scxml ambush.script\n"
               "echo 'send hit damage=60' | wile run grunt.scxml --json",
    .flags =
        {
            {.name = "json", .help = "Print a JSON object for the start and each send or tick"},
            {.name = "seed", .value = "N", .help = "Seed weighted choices and drawn delays"},
            {.name = "coverage", .value = "FILE", .help = "Add what a passing run covers to FILE"},
            {.name = "record", .value = "FILE", .help = "Write a recording, for `wile replay`"},
            CLI_BINDINGS_FLAG,
        },
    .run = run,
};
