/* What the user has done to the simulated agent, as lines of a script. The runner of `wile run`
 * runs them, and the real recorder feeds the page. For an edited chart they are all run again, so
 * the page always shows what the saved script would do. */
#ifndef WILE_LIVE_SESSION_H
#define WILE_LIVE_SESSION_H

#include "feed.h"
#include "script/script.h"

#include <wile/record.h>

/* Zero it, and set the seed. It must stay in place. */
typedef struct live_session {
    uint64_t seed;
    wile_chart *chart; /* the last good one, or NULL */
    live_feed feed;
    json_t *problems; /* what the lines have met with this chart */
    wile__text lines; /* each with a terminator */

    /* The present run of those lines. */
    script *runner;
    wile_recorder *recorder;
    wile__text said;    /* by the last line */
    json_t *complaints; /* of the last line */
    bool has_failed;    /* so `wile run` would fail too */
    wile__text test;    /* the lines that ran, with expectations */
    wile__text leaves;  /* the last expectation */
    struct {
        wile__text length;
        uint64_t count;
    } ticks; /* equal ones that are yet to be added to the test, as one line */
} live_session;

/* Takes over a chart, and runs the lines on it. One that only draws gives its picture, and no
 * runner. Each returns false if memory ran out. */
bool live_session_load(live_session *session, wile_chart *chart);
/* Forgets the lines, and starts afresh. */
bool live_session_clear(live_session *session);
void live_session_free(live_session *session);

/* These three need a runner, and give an answer for the page. The first runs a line that is send,
 * set, finish or why; the second runs ticks of a length such as "16ms"; the last gives the test. */
json_t *live_session_run(live_session *session, const char *line);
json_t *live_session_tick(live_session *session, const char *length, json_int_t count);
json_t *live_session_test(live_session *session);

#endif
