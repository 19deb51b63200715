/* Serves the page, and carries its messages to a source. */
#ifndef WILE_LIVE_SERVER_H
#define WILE_LIVE_SERVER_H

#include "source.h"

typedef struct live_server live_server;

/* Listens on 127.0.0.1; a port of 0 is any that is free. Returns NULL on failure, with the cause in
 * `report`. Call it once at most. */
live_server *live_server_create(const live_source *source, int port, wile_report *report);
/* The page's address, with its token. */
const char *live_server_address(const live_server *server);
/* Drives the source until SIGINT or SIGTERM. */
void live_serve(live_server *server);
/* Turns every later message away. Civetweb takes up to two seconds to stop its threads, so they and
 * the server are left to end with the program. */
void live_server_close(live_server *server);

#endif
