/* Playing with no window. Each line of a script is one of these, or a comment after #:
 *   play FRAMES [left] [right] [up] [down] [strike]
 *   rewind
 *   status                prints the player and each enemy
 *   screenshot FILE.bmp */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "game.h"

/* The path "-" is standard input. Returns false after printing an error. */
bool script_play(game *g, const char *path);

#endif
