/* What `wile live` shows: a simulation, or a game. The page asks and the source answers, each with
 * one JSON object:
 *
 *     {"version": 1, "ask": "run", "line": "send hit"}    {"said": "send hit\n  -Idle +Hurt\n"}
 *
 * A refusal is {"error": "cause"}. The server makes every call on the thread that called
 * live_serve, so a source needs no lock. It must not block. */
#ifndef WILE_LIVE_SOURCE_H
#define WILE_LIVE_SOURCE_H

#include "base/text.h"

#include <jansson.h>

/* viz/page/link.js has the version too. */
enum { LIVE_VERSION = 1, LIVE_LARGEST_REQUEST = 64 << 10, LIVE_POLL_MILLISECONDS = 10 };

typedef struct live_source {
    const char *kind; /* its key among the page's SOURCES */
    void *self;
    /* Returns a new object, or NULL if memory ran out. */
    json_t *(*answer)(void *self, const char *ask, const json_t *request);
    /* Called before each answer, and every LIVE_POLL_MILLISECONDS between them. */
    void (*poll)(void *self);
} live_source;

json_t *live_refuse(const char *format, ...) WILE_PRINTF(1, 2);

/* Checks the bytes of a request, and appends those of the source's answer or of a refusal. */
void live_answer(const live_source *source, const char *bytes, size_t size, wile__text *reply);

/* A member of a request. These give NULL and -1 if it is missing or of another type. */
const char *live_string(const json_t *request, const char *key);
json_int_t live_count(const json_t *request, const char *key);

#endif
