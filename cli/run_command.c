/* wile run: feeds a script, or what is typed, to a simulated agent. */
#define _XOPEN_SOURCE 700 /* NOLINT: the standard's own switch for open, read and isatty */

#include "io.h"
#include "run_hooks.h"
#include "script/script.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const cli_run_hook *const hooks[] = {&cli_coverage_hook, &cli_record_hook, NULL};

static int unreadable(const char *path)
{
    char cause[256];
    (void)snprintf(cause, sizeof cause, "cannot read: %s", strerror(errno));
    cli_print_diagnostic(NULL, &(wile_diagnostic){.is_error = true, .file = path, .text = cause});
    return CLI_BAD_INPUT;
}

/* Each read is answered before the next, so a program can hold a conversation through pipes. */
static int feed(script *s, int input, const script_options *options)
{
    char chunk[16384];
    ssize_t size = 0;
    while (script_feed(s, chunk, (size_t)size) && cli_flush()) {
        (void)fputs(options->interactive ? "wile> " : "", stderr);
        do
            size = read(input, chunk, sizeof chunk);
        while (size < 0 && errno == EINTR);
        if (size < 0)
            return unreadable(options->name);
        if (size == 0) {
            (void)fputs(options->interactive ? "\n" : "", stderr);
            break;
        }
    }
    return cli_flush() ? (int)script_finish(s) : CLI_BAD_INPUT;
}

static int simulate(const cli_args *args, const wile_chart *chart, int input,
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

static int run(const cli_args *args)
{
    const char *path = args->operand_count > 1 ? args->operands[1] : "-";
    bool is_named = strcmp(path, "-") != 0;
    script_options options = {.name = is_named ? path : "<stdin>",
                              .json = cli_has(args, "json"),
                              .interactive = !is_named && isatty(STDIN_FILENO),
                              .write = cli_write,
                              .on_diagnostic = cli_print_diagnostic};
    if (!cli_integer(args, "seed", 0, UINT64_MAX, &options.seed))
        return CLI_BAD_INPUT;
    wile_chart *chart = cli_load(args->operands[0], CLI_TO_RUN);
    if (!chart)
        return CLI_BAD_INPUT;
    int input = is_named ? open(path, O_RDONLY) : STDIN_FILENO;
    if (options.interactive)
        (void)fputs("Type help for the commands, and quit to stop.\n", stderr);
    int status = input < 0 ? unreadable(path) : simulate(args, chart, input, &options);
    if (is_named && input >= 0)
        (void)close(input);
    wile_chart_destroy(chart);
    return status;
}

const cli_command cli_run = {
    .name = "run",
    .summary = "Simulate a chart, from a script or at a prompt",
    .operands = "CHART [SCRIPT]",
    .min_operands = 1,
    .max_operands = 2,
    .details = "Runs one agent on the engine that games link. The script comes from standard input "
               "if it is not named, with a prompt on a terminal. Its lines are:\n\n" SCRIPT_HELP
               "\n# starts a comment, and double quotes hold a name with spaces. A trace lists "
               "+State (entered), -State (exited) and !name (an action ran).",
    .example = "wile run grunt.scxml ambush.script\n"
               "echo 'send hit damage=60' | wile run grunt.scxml --json",
    .flags =
        {
            {.name = "json", .help = "Print a JSON object for the start and each send or tick"},
            {.name = "seed", .value = "N", .help = "Seed weighted choices and drawn delays"},
            {.name = "coverage", .value = "FILE", .help = "Add what a passing run covers to FILE"},
            {.name = "record", .value = "FILE", .help = "Write a recording, for `wile replay`"},
        },
    .run = run,
};
