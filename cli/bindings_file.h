/* The file of a game's bindings that --bindings names. It holds for every chart that the command
 * loads. cmake/WileBindings.c writes it. */
#ifndef WILE_CLI_BINDINGS_FILE_H
#define WILE_CLI_BINDINGS_FILE_H

#include <wile/chart.h>

/* For a command's table of flags. */
#define CLI_BINDINGS_FLAG                                                                          \
    {                                                                                              \
        .name = "bindings", .value = "INPUT",                                                      \
        .help = "Take the game's names from this file of wile_add_bindings"                        \
    }

/* `path` may be NULL, for no bindings. Prints any error, and returns the exit status. */
int cli_open_bindings(const char *path);
void cli_close_bindings(void);

/* The bindings as an outline, or NULL if there are none. Without `to_refuse` it leaves out what
 * serves only to refuse a chart, such as the size of the brain. */
const wile_row *cli_bindings(bool to_refuse);

/* Takes a chart that was made with those bindings, which could only run in the game, and gives one
 * whose fields are in its brain. On failure it returns NULL, and says why in `report`. */
wile_chart *cli_without_the_game(wile_chart *chart, const wile_options *options,
                                 wile_report *report);

#endif
