/* The source of `wile live --attach`: a running game, which may come and go. */
#ifndef WILE_LIVE_ATTACH_H
#define WILE_LIVE_ATTACH_H

#include "source.h"

/* `port` is the game's, on 127.0.0.1. Returns false if memory ran out. Close it either way. */
bool live_attach_open(live_source *source, int port);
void live_attach_close(live_source *source);

#endif
