/* Writing out what the search found. */
#ifndef WILE_SCRIPT_WRITER_H
#define WILE_SCRIPT_WRITER_H

#include "analysis/paths/search.h"

/* Plays the useful waypoints again and writes them out. Afterwards `fired` tells
 * what the scripts fire. Returns their number, or a negative wile_status. */
int wile__write_scripts(wile__paths *paths, const wile_paths_options *options);

#endif
