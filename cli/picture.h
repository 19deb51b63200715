/* The flags that every command which draws has in common. */
#ifndef WILE_CLI_PICTURE_H
#define WILE_CLI_PICTURE_H

#include "command.h"

#include <wile/viz.h>

/* clang-format off */
#define CLI_PICTURE_FLAGS \
    {.name = "left-to-right", .help = "Lay out from left to right"}, \
    {.name = "aspect", .value = "W:H", .help = "Fill a screen of this shape; 16:9 by default"}, \
    {.name = "placed", .help = "Write DOT with the positions of our own layout"}, \
    {.name = "dark", .help = "Use the dark theme"}, \
    {.name = "legend", .help = "Explain the lines and marks"}, \
    {.name = "hide-actions", .help = "Leave out actions"}, \
    {.name = "focus", .value = "STATE", .help = "Fold all that is not in or around STATE"}, \
    {.name = "depth", .value = "N", .help = "Show N levels; 'all' also keeps a big chart whole"}
/* clang-format on */

/* Reads those flags, and the format from -T or from -o's ending. Prints any error, and returns the
 * exit status. */
int cli_picture_options(const cli_args *args, wile_viz_options *options);

/* Draws to where cli_output would write. Prints any error, and returns the exit status. */
int cli_draw(const char *path, const wile_chart *chart, const wile_viz_options *options);

#endif
