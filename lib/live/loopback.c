#if !defined(_WIN32) && !defined(__APPLE__)
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */
#endif

#include "live/loopback.h"

#include <stdbool.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>

typedef SOCKET native_socket;
typedef int native_size;
/* On Windows, SO_REUSEADDR would let a second game share the port. */
enum { PORT_OPTION = SO_EXCLUSIVEADDRUSE };

/* Winsock counts these against its cleanups, so each socket has one of each. */
static bool hold_sockets(void)
{
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

static void release_socket(wile__socket link)
{
    if (link != WILE_NO_SOCKET)
        closesocket((SOCKET)link);
    WSACleanup();
}

static bool stop_blocking(SOCKET link)
{
    u_long yes = 1;
    SetHandleInformation((HANDLE)link, HANDLE_FLAG_INHERIT, 0);
    return ioctlsocket(link, (long)FIONBIO, &yes) == 0;
}

/* A socket that is still connecting and one that was refused differ only in their SO_ERROR. */
static bool must_wait(wile__socket link)
{
    int cause = WSAGetLastError();
    int refusal = 0;
    int size = sizeof refusal;
    if (cause == WSAENOTCONN)
        getsockopt((SOCKET)link, SOL_SOCKET, SO_ERROR, (char *)&refusal, &size);
    return cause == WSAEWOULDBLOCK || (cause == WSAENOTCONN && !refusal);
}
#else
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

typedef int native_socket;
typedef size_t native_size;
enum { PORT_OPTION = SO_REUSEADDR };

static bool hold_sockets(void)
{
    return true;
}

static void release_socket(wile__socket link)
{
    if (link != WILE_NO_SOCKET)
        close((int)link);
}

static bool stop_blocking(int link)
{
    return fcntl(link, F_SETFD, FD_CLOEXEC) == 0 && fcntl(link, F_SETFL, O_NONBLOCK) == 0;
}

static bool must_wait(wile__socket link)
{
    (void)link;
    return errno == EAGAIN || errno == EINTR || errno == EINPROGRESS || errno == ENOTCONN;
}
#endif

/* A peer that has gone must not raise SIGPIPE. Some systems say so here, and others by an option.
 */
#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

static void turn_on(wile__socket link, int level, int option)
{
    int yes = 1;
    setsockopt((native_socket)link, level, option, (const char *)&yes, sizeof yes);
}

/* For a new socket, or the failure to make one, after hold_sockets. */
static wile__socket prepare(native_socket native)
{
    wile__socket link = (wile__socket)native;
    if (link == WILE_NO_SOCKET || !stop_blocking(native)) {
        release_socket(link);
        return WILE_NO_SOCKET;
    }
    turn_on(link, IPPROTO_TCP, TCP_NODELAY);
#ifdef SO_NOSIGPIPE
    turn_on(link, SOL_SOCKET, SO_NOSIGPIPE);
#endif
    return link;
}

static wile__socket open_socket(void)
{
    return hold_sockets() ? prepare(socket(AF_INET, SOCK_STREAM, 0)) : WILE_NO_SOCKET;
}

static struct sockaddr_in address_of(int port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

wile__socket wile__loopback_listen(int port)
{
    struct sockaddr_in address = address_of(port);
    wile__socket link = open_socket();
    if (link == WILE_NO_SOCKET)
        return link;
    turn_on(link, SOL_SOCKET, PORT_OPTION);
    if (bind((native_socket)link, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen((native_socket)link, 8) != 0)
        wile__loopback_close(&link);
    return link;
}

wile__socket wile__loopback_accept(wile__socket listener)
{
    return hold_sockets() ? prepare(accept((native_socket)listener, NULL, NULL)) : WILE_NO_SOCKET;
}

wile__socket wile__loopback_connect(int port)
{
    struct sockaddr_in address = address_of(port);
    wile__socket link = open_socket();
    if (link != WILE_NO_SOCKET &&
        connect((native_socket)link, (struct sockaddr *)&address, sizeof address) != 0 &&
        !must_wait(link))
        wile__loopback_close(&link);
    return link;
}

int wile__loopback_port(wile__socket link)
{
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    getsockname((native_socket)link, (struct sockaddr *)&address, &size);
    return ntohs(address.sin_port);
}

int wile__loopback_send(wile__socket link, const void *bytes, int size)
{
    int sent = (int)send((native_socket)link, bytes, (native_size)size, MSG_NOSIGNAL);
    return sent < 0 && must_wait(link) ? 0 : sent;
}

int wile__loopback_receive(wile__socket link, void *bytes, int size)
{
    int received = (int)recv((native_socket)link, bytes, (native_size)size, 0);
    if (received < 0 && must_wait(link))
        return 0;
    return received > 0 ? received : -1;
}

void wile__loopback_close(wile__socket *link)
{
    if (*link != WILE_NO_SOCKET)
        release_socket(*link);
    *link = WILE_NO_SOCKET;
}
