/* There are two addresses: GET /TOKEN/ is the page, and POST /TOKEN/ask takes a message.
 *
 * Civetweb's threads only check requests and move bytes. Their stacks are too small for Graphviz,
 * so each leaves its message in a mailbox, and waits for the main thread to answer it.
 *
 * Any site that the user visits can send requests to 127.0.0.1. The token keeps those out, and so
 * do the checks of Origin, and of Host, which a site that points its own name here cannot forge. */

#include "server.h"

#include "base/report.h"
#include "page/page.h"
#include "system/serving.h"

#include <civetweb.h>
#include <string.h>

enum { TOKEN_BYTES = 16, PATH_LENGTH = 2 * TOKEN_BYTES + 2 };

typedef struct letter {
    wile__text request, reply;
    bool is_answered;
} letter;

struct live_server {
    live_source source;
    struct mg_context *context;
    wile__text page;
    char path[PATH_LENGTH + 1]; /* the token, between slashes */
    char address[96];

    /* Under serving_lock. */
    letter *mailbox;
    bool is_closed;
};

static int respond(struct mg_connection *connection, int status, const char *type,
                   const char *bytes, size_t size)
{
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %lu\r\n"
              "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n"
              "X-Frame-Options: DENY\r\nReferrer-Policy: same-origin\r\nConnection: close\r\n\r\n",
              status, mg_get_response_code_text(connection, status), type, (unsigned long)size);
    mg_write(connection, bytes, size);
    return status;
}

static int turn_away(struct mg_connection *connection, int status, const char *cause)
{
    return respond(connection, status, "text/plain", cause, strlen(cause));
}

/* Takes the same time wherever the first wrong character is. */
static bool has_token(const live_server *server, const char *path)
{
    if (!path || strlen(path) < PATH_LENGTH)
        return false;
    int difference = 0;
    for (int i = 0; i < PATH_LENGTH; i++)
        difference |= path[i] ^ server->path[i];
    return difference == 0;
}

static bool is_from_our_page(const struct mg_connection *connection)
{
    char own[32];
    wile__text text = wile__text_fixed(own, sizeof own);
    wile__text_printf(&text, "http://127.0.0.1:%d", mg_get_request_info(connection)->server_port);
    const char *host = mg_get_header(connection, "Host");
    const char *origin = mg_get_header(connection, "Origin");
    return host && strcmp(host, own + strlen("http://")) == 0 &&
           (!origin || strcmp(origin, own) == 0);
}

static void post_and_wait(live_server *server, letter *mine)
{
    serving_lock();
    while (server->mailbox && !server->is_closed)
        serving_wait();
    if (!server->is_closed)
        server->mailbox = mine;
    serving_wake_all();
    while (!mine->is_answered && !server->is_closed)
        serving_wait();
    if (server->mailbox == mine)
        server->mailbox = NULL;
    serving_unlock();
}

static int take_message(live_server *server, struct mg_connection *connection)
{
    letter mine = {0};
    char chunk[4096];
    for (int size = 0; mine.request.length <= LIVE_LARGEST_REQUEST && !mine.request.failed &&
                       (size = mg_read(connection, chunk, sizeof chunk)) > 0;)
        wile__text_append(&mine.request, chunk, (size_t)size);
    if (!mine.request.failed)
        post_and_wait(server, &mine);
    int status =
        mine.is_answered && !mine.reply.failed
            ? respond(connection, 200, "application/json", mine.reply.bytes, mine.reply.length)
            : turn_away(connection, 503, "wile is stopping, or is out of memory.\n");
    wile__text_free(&mine.request);
    wile__text_free(&mine.reply);
    return status;
}

static int take_request(struct mg_connection *connection)
{
    const struct mg_request_info *request = mg_get_request_info(connection);
    live_server *server = request->user_data;
    if (!is_from_our_page(connection) || !has_token(server, request->local_uri))
        return turn_away(connection, 403, "Open the whole address that wile live printed.\n");
    const char *rest = request->local_uri + PATH_LENGTH;
    if (strcmp(request->request_method, "GET") == 0 && !*rest)
        return respond(connection, 200, "text/html", server->page.bytes, server->page.length);
    if (strcmp(request->request_method, "POST") == 0 && strcmp(rest, "ask") == 0)
        return take_message(server, connection);
    return turn_away(connection, 404, "There is no such page.\n");
}

static bool make_token(live_server *server)
{
    unsigned char token[TOKEN_BYTES];
    if (!serving_random(token, sizeof token))
        return false;
    wile__text path = wile__text_fixed(server->path, sizeof server->path);
    wile__text_add(&path, "/");
    for (size_t i = 0; i < sizeof token; i++)
        wile__text_printf(&path, "%02x", token[i]);
    wile__text_add(&path, "/");
    return true;
}

static bool listen_on(live_server *server, int port)
{
    char place[32];
    wile__text text = wile__text_fixed(place, sizeof place);
    wile__text_printf(&text, "127.0.0.1:%d", port);
    /* clang-format off */
    const char *options[] = {"listening_ports", place,
                             "num_threads", "8",
                             "request_timeout_ms", "5000",
                             "tcp_nodelay", "1",
                             NULL};
    /* clang-format on */
    server->context =
        mg_start(&(struct mg_callbacks){.begin_request = take_request}, server, options);
    struct mg_server_port bound;
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1)
        return false;
    text = wile__text_fixed(server->address, sizeof server->address);
    wile__text_printf(&text, "http://127.0.0.1:%d%s", bound.port, server->path);
    return true;
}

live_server *live_server_create(const live_source *source, int port, wile_report *report)
{
    static live_server only_server;
    live_server *server = &only_server;
    server->source = *source;
    mg_init_library(0);
    serving_catch_interruptions();
    wile__page_make_live(&server->page, source->kind);
    if (server->page.failed)
        wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    else if (!make_token(server))
        wile__fail(report, WILE_ERROR_IO, "error: the system gave no random bytes for a token");
    else if (!listen_on(server, port))
        wile__fail(report, WILE_ERROR_IO,
                   "error: cannot listen on 127.0.0.1:%d; give another --port, or none", port);
    else
        return server;
    live_server_close(server);
    return NULL;
}

const char *live_server_address(const live_server *server)
{
    return server->address;
}

/* Returns NULL if none comes before the next poll is due. */
static letter *wait_for_letter(live_server *server)
{
    serving_lock();
    if (!server->mailbox)
        serving_wait_at_most(LIVE_POLL_MILLISECONDS);
    letter *found = server->mailbox;
    serving_unlock();
    return found;
}

void live_serve(live_server *server)
{
    while (!serving_was_interrupted()) {
        letter *found = wait_for_letter(server);
        server->source.poll(server->source.self);
        if (!found)
            continue;
        live_answer(&server->source, wile__text_string(&found->request), found->request.length,
                    &found->reply);
        serving_lock();
        found->is_answered = true;
        server->mailbox = NULL;
        serving_wake_all();
        serving_unlock();
    }
}

void live_server_close(live_server *server)
{
    serving_lock();
    server->is_closed = true;
    serving_wake_all();
    serving_unlock();
}
