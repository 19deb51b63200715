/* What a wile_test keeps to itself. It is all of fixed size, so that a test can be abandoned. */
#ifndef WILE_KIT_STATE_H
#define WILE_KIT_STATE_H

#include "base/text.h"

#include <wile/testing.h>
#include <wile/view.h>

enum { WILE_RECENT_STEPS = 10, WILE_MAX_STUBS = 64, WILE_INPUT_SIZE = 80 };

/* A call on the agent, or a run of calls that went the same way. */
typedef struct wile__logged {
    wile_time began;
    long repeats;
    char input[WILE_INPUT_SIZE];
    char trace[320];
} wile__logged;

typedef struct wile__stub_set {
    struct {
        const char *guard; /* the chart's own string */
        bool answer;
    } items[WILE_MAX_STUBS];
    int count;
} wile__stub_set;

typedef struct wile__harness {
    wile_observer observer;
    wile_stubs stubs;
    wile__stub_set answers;
    wile_time now;

    /* The step: a function of the kit, which may make many calls, or else one call by the game. */
    bool driving;
    int fired, deferred;
    int watched; /* a state, or -1 */
    bool watched_entered, watched_exited;
    wile__text trace;
    char trace_bytes[8192];

    /* The call in progress. */
    int depth;
    const wile_chart *busy_chart; /* that of the outermost call, while depth is above 0 */
    const char *input;            /* the kit's words for it, or NULL */
    wile__logged call;
    wile__text call_trace;

    wile__logged recent[WILE_RECENT_STEPS]; /* a ring */
    long logged;

    /* The verdicts just before the last call, if the kit made it. */
    bool has_verdicts;
    char verdicts[3072];

    char message[12288];
} wile__harness;

static inline wile__harness *wile__harness_of(wile_test *test)
{
    return (wile__harness *)(void *)test->private_;
}

/* log.c */
void wile__log_notice(void *test, const wile_notice *notice);
void wile__log_new_step(wile__harness *harness);
/* Closes a call that a callback left by an exception or a longjmp. */
void wile__log_abandoned_call(wile__harness *harness);
void wile__log_clear(wile__harness *harness);
void wile__text_recent(wile__text *text, const wile__harness *harness);

/* failure.c: write the headline into the text that wile__failure_begin returns, then return what
 * wile__failure_end does, which is false. */
wile__text wile__failure_begin(wile_test *test);
bool wile__failure_end(wile_test *test, wile__text *text);
bool wile__failure(wile_test *test, const char *format, ...) WILE_PRINTF(2, 3);
void wile__text_leaves(wile__text *text, const wile_test *test);
bool wile__test_started(const wile_test *test);
/* Whether there is a chart and an agent, started if need be; a failure if not. */
bool wile__test_ready(wile_test *test, bool needs_start);

/* given.c. With `fresh`, even an agent that has started is placed again. */
bool wile__test_given(wile_test *test, const char *given, bool fresh);

/* when.c: one step of ticks, which ends early once `*until` is set, unless that is NULL. */
bool wile__test_run(wile_test *test, wile_time duration, const bool *until);

#endif
