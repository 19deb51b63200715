/* wile live: serves the page, with a source behind it. */

#include "bindings_file.h"
#include "host/replace.h"
#include "io.h"
#include "live/attach.h"
#include "live/protocol.h"
#include "live/server.h"
#include "live/simulation.h"
#include "system/serving.h"

#include <stdio.h>
#include <string.h>

static void open_browser(const char *address)
{
    int cause = serving_open_browser(address);
    if (cause)
        (void)fprintf(stderr, "wile: warning: cannot start a browser: %s; open the address above\n",
                      strerror(cause));
}

static int serve(const cli_args *args, const live_source *source)
{
    uint64_t port = 0;
    if (!cli_integer(args, "port", 0, UINT16_MAX, &port))
        return CLI_BAD_INPUT;
    wile_report report;
    live_server *server = live_server_create(source, (int)port, &report);
    if (!server)
        return cli_fail(&report);
    if (cli_print("%s\n", live_server_address(server)) && cli_flush()) {
        if (!cli_has(args, "no-open"))
            open_browser(live_server_address(server));
        live_serve(server);
    }
    live_server_close(server);
    return CLI_OK;
}

/* Mistakes in the chart are for the page to show, but a wrong path is a slip in the command. */
static int check_readable(const cli_args *args, const char *path)
{
    if (cli_is_dash(path) || wile__path_is_stream(path))
        return cli_misuse(args, "live follows a file as it is saved, so it cannot read a stream");
    wile__text contents = {0};
    int status = cli_read_chart(path, &contents);
    wile__text_free(&contents);
    return status;
}

static int run_attached(const cli_args *args)
{
    uint64_t port = WILE_LIVE_PORT;
    if (args->operand_count || cli_has(args, "seed") || cli_has(args, "bindings"))
        return cli_misuse(
            args, "with --attach the game has the charts, so give no CHART, --bindings or --seed");
    if (!cli_integer(args, "game-port", 1, UINT16_MAX, &port))
        return CLI_BAD_INPUT;
    live_source source;
    int status = live_attach_open(&source, (int)port) ? serve(args, &source) : cli_out_of_memory();
    live_attach_close(&source);
    return status;
}

static int run_live(const cli_args *args)
{
    if (cli_has(args, "attach"))
        return run_attached(args);
    if (cli_has(args, "game-port"))
        return cli_misuse(args, "--game-port needs --attach");
    if (!args->operand_count)
        return cli_misuse(args, "live needs a CHART, or --attach");
    const char *path = args->operands[0];
    uint64_t seed = 0;
    if (!cli_integer(args, "seed", 0, UINT64_MAX, &seed) || check_readable(args, path) != CLI_OK)
        return CLI_BAD_INPUT;
    live_source source;
    int status = live_simulation_open(&source, path, cli_load_with_bindings, seed)
                     ? serve(args, &source)
                     : cli_out_of_memory();
    live_simulation_close(&source);
    return status;
}

const cli_command cli_live = {
    .name = "live",
    .summary = "Watch, simulate and tune a chart in the browser",
    .operands = "[CHART]",
    .max_operands = 1,
    .details = "Serves a page that follows the chart's files as they are saved, and shows their "
               "errors and lint. There you can simulate an agent, save that as a script, and edit "
               "the constants and transitions of a .wile file. It prints the "
               "page's address, which only this computer can reach, and runs until it is "
               "interrupted.",
    .example = "wile live grunt.wile",
    .flags =
        {
            {.name = "attach", .help = "Show a running game that links wile::live, not a CHART"},
            CLI_BINDINGS_FLAG,
            {.name = "game-port", .value = "N", .help = "Find the game on this port, not 9453"},
            {.name = "no-open", .help = "Start no browser"},
            {.name = "port",
             .value = "N",
             .help = "Serve the page on this port, not on any free one"},
            {.name = "seed", .value = "N", .help = "Seed weighted choices and drawn delays"},
        },
    .run = run_live,
};
