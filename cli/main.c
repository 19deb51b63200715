/* The `wile` command: its table of commands, each of which has a file of its own. */
#include "bindings_file.h"
#include "help.h"
#include "io.h"
#include "system/system.h"
#include "user_files.h"

#include <stdlib.h>
#include <string.h>

#ifdef WILE_HAS_LIVE
#define LIVE(X) X(cli_live)
#else
#define LIVE(X)
#endif

#ifdef WILE_LACKS_GRAPHVIZ
#define LIVE_NEEDS "Graphviz"
#else
#define LIVE_NEEDS "civetweb"
#endif

/* In the order that help lists them. */
/* clang-format off */
#define COMMANDS(X) \
    X(cli_export) \
    X(cli_run) \
    X(cli_check) \
    X(cli_format) \
    X(cli_paths) \
    X(cli_coverage) \
    X(cli_diff) \
    X(cli_compile) \
    X(cli_replay) \
    LIVE(X) \
    X(cli_help) \
    X(cli_manual) \
    X(cli_completion)
/* clang-format on */

#define DECLARE(command) extern const cli_command command;
COMMANDS(DECLARE)

#define ADDRESS(command) &(command),
static const cli_command *const commands[] = {COMMANDS(ADDRESS) NULL};

static int dispatch(int argc, char **argv)
{
    if (!argv)
        return cli_out_of_memory();
    if (argc < 2)
        return cli_error("no command given; 'wile --help' lists the commands");
    if (strcmp(argv[1], "--version") == 0) {
        cli_print("wile %s\n", wile_version());
        return CLI_OK;
    }
#ifndef WILE_HAS_LIVE
    if (strcmp(argv[1], "live") == 0)
        return cli_error(
            "live needs %s, and wile was built without it; install %s and build wile again",
            LIVE_NEEDS, LIVE_NEEDS);
#endif
    bool is_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    cli_args args = {.commands = commands,
                     .command = cli_find_command(commands, is_help ? "help" : argv[1])};
    if (!args.command)
        return CLI_BAD_INPUT;
    bool wants_help = false;
    int status = cli_parse(&args, argc - 1, argv + 1, &wants_help);
    if (status == CLI_OK && !wants_help)
        status = cli_check_files(&args);
    if (status == CLI_OK && !wants_help)
        status = cli_open_bindings(cli_value(&args, "bindings"));
    if (status == CLI_OK)
        status = wants_help ? cli_help_command(args.command) : args.command->run(&args);
    cli_close_bindings();
    free(args.uses);
    return status;
}

static int run(int argc, char **argv)
{
    return cli_end(dispatch(argc, argv));
}

int main(int argc, char **argv)
{
    return system_run(run, argc, argv);
}
