/* The flags that every command which draws has in common. */
#ifndef WILE_CLI_PICTURE_H
#define WILE_CLI_PICTURE_H

#include "command.h"

#include <wile/viz.h>

/* clang-format off */
#define CLI_PICTURE_FLAGS \
    {.name = "left-to-right", .help = "lay out from left to right"}, \
    {.name = "dark", .help = "use the dark theme"}, \
    {.name = "legend", .help = "explain the lines and marks"}, \
    {.name = "hide-actions", .help = "leave out actions"}, \
    {.name = "focus", .value = "STATE", .help = "fold all that is not in or around STATE"}, \
    {.name = "depth", .value = "N", .help = "show N levels; 'all' also keeps a big chart whole"}
/* clang-format on */

/* Reads those flags, and the format from -T or from -o's ending. Prints any error, and returns the
 * exit status. */
int cli_picture_options(const cli_args *args, wile_viz_options *options);

#endif
