/* TCP on 127.0.0.1, for POSIX and Winsock. Nothing here waits. */
#ifndef WILE_LOOPBACK_H
#define WILE_LOOPBACK_H

#include <stddef.h>
#include <stdint.h>

typedef intptr_t wile__socket;

enum { WILE_NO_SOCKET = -1 };

/* Each gives WILE_NO_SOCKET if it cannot. A connection that is refused may also show later. */
wile__socket wile__loopback_listen(int port);
wile__socket wile__loopback_accept(wile__socket listener);
wile__socket wile__loopback_connect(int port);

/* The port that a socket has, as after listening on 0; or 0. */
int wile__loopback_port(wile__socket link);

/* Each returns how many bytes it moved, which may be 0, or -1 once the connection has ended. */
int wile__loopback_send(wile__socket link, const void *bytes, int size);
int wile__loopback_receive(wile__socket link, void *bytes, int size);

/* Leaves WILE_NO_SOCKET, which it also takes. */
void wile__loopback_close(wile__socket *link);

#endif
