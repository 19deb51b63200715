/* The server of `wile live`, with a source that says whether a chart's files have changed. The
 * source's poll plays the page: it sends one request, and interrupts the server once it has read
 * the reply. */
#ifdef _WIN32

#include "host/file.h"
#include "live/loopback.h"
#include "live/server.h"
#include "live/watch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <wile/cmocka.h>

#define CHART "\xE6\x95\xB5.wile"
#define IMPORT "\xF0\x9F\x90\x89.wile"

typedef struct visit {
    live_watch watch;
    wile__socket link;
    wile__text request, reply;
    size_t sent;
} visit;

static json_t *answer(void *self, const char *ask, const json_t *request)
{
    (void)request;
    return json_pack("{sb}", ask, live_watch_is_stale(&((visit *)self)->watch));
}

static void play_the_page(void *self)
{
    visit *v = self;
    if (v->sent < v->request.length) {
        int sent = wile__loopback_send(v->link, v->request.bytes + v->sent,
                                       (int)(v->request.length - v->sent));
        assert_true(sent >= 0);
        v->sent += (size_t)sent;
        return;
    }
    char bytes[1024];
    int size = wile__loopback_receive(v->link, bytes, sizeof bytes);
    if (size < 0)
        assert_int_equal(raise(SIGINT), 0);
    else
        wile__text_append(&v->reply, bytes, (size_t)size);
}

static void save(const char *path, const char *text)
{
    assert_int_equal(wile__file_write(path, text, strlen(text), NULL), WILE_OK);
}

static void the_page_hears_that_an_import_was_saved(void **state)
{
    (void)state;
    static visit v;
    save(IMPORT, "const NAP = 2s");
    save(CHART, "import \"" IMPORT "\"\nstate Doze { after NAP -> Doze }");
    assert_true(live_watch_load(&v.watch, CHART, wile_chart_load, NULL) && v.watch.chart);
    assert_false(live_watch_is_stale(&v.watch));
    save(IMPORT, "const NAP = 3s");

    wile_report report;
    live_server *server = live_server_create(
        &(live_source){.kind = "test", .self = &v, .answer = answer, .poll = play_the_page}, 0,
        &report);
    assert_non_null(server);
    char *token = NULL;
    int port = (int)strtol(strrchr(live_server_address(server), ':') + 1, &token, 10);
    char body[64];
    int length = snprintf(body, sizeof body, "{\"version\":%d,\"ask\":\"stale\"}", LIVE_VERSION);
    wile__text_printf(&v.request,
                      "POST %sask HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nContent-Length: %d\r\n\r\n%s",
                      token, port, length, body);
    v.link = wile__loopback_connect(port);
    live_serve(server);
    live_server_close(server);
    assert_non_null(strstr(wile__text_string(&v.reply), "{\"stale\":true}"));
}

/* Or `wile live --attach` would never try again for a game that starts after it. */
static void a_refused_connection_ends(void **state)
{
    (void)state;
    wile__socket listener = wile__loopback_listen(0);
    int port = wile__loopback_port(listener);
    wile__loopback_close(&listener);
    wile__socket link = wile__loopback_connect(port);
    int sent = 0;
    while (link != WILE_NO_SOCKET && sent == 0)
        sent = wile__loopback_send(link, "x", 1);
    assert_true(link == WILE_NO_SOCKET || sent < 0);
    wile__loopback_close(&link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_hears_that_an_import_was_saved),
                                       cmocka_unit_test(a_refused_connection_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else
typedef int only_for_windows;
#endif
