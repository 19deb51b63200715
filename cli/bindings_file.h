/* The file of a game's bindings that --bindings names. It holds for every chart that the command
 * loads. cmake/WileBindings.c writes it. */
#ifndef WILE_CLI_BINDINGS_FILE_H
#define WILE_CLI_BINDINGS_FILE_H

#include <wile/text.h>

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
/* The same for compiling, with the game's names in C. Given to cli_load_with_bindings, they stay.
 */
const wile_row *cli_bindings_in_c(void);

/* As wile_chart_load, but with the bindings if there are any. That chart could only run in the
 * game, so the one that is returned has its fields in its brain. */
wile_chart *cli_load_with_bindings(const char *path, const wile_chart_load_options *asked,
                                   wile_report *report);

#endif
