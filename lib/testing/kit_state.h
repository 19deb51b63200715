/* What a wile_test keeps to itself. It is all of fixed size, so that a test can be abandoned. */
#ifndef WILE_KIT_STATE_H
#define WILE_KIT_STATE_H

#include "base/text.h"

#include <wile/judge.h>
#include <wile/testing.h>
#include <wile/view.h>

enum { WILE_RECENT_STEPS = 10, WILE_MAX_STUBS = 64, WILE_MAX_PINS = 24, WILE_INPUT_SIZE = 80 };

/* In the trace of a step, an action's arguments follow its name, between one of the first two marks
 * and the third. They take at most so many bytes; later calls are recorded without. */
#define WILE_SHOWN_ARGUMENTS "\x1F"
#define WILE_HIDDEN_ARGUMENTS "\x1E"
#define WILE_END_OF_ARGUMENTS "\x1D"
enum { WILE_ARGUMENT_BYTES = 2048 };

/* A call on the agent, or a run of calls that went the same way. */
typedef struct wile__logged {
    wile_time began;
    long repeats;
    char input[WILE_INPUT_SIZE];
    char trace[320];
} wile__logged;

/* A field and the value that it is given, or a choice and the transition that it must take. */
typedef struct wile__pin {
    int index;
    double value;
} wile__pin;

typedef struct wile__pins {
    wile__pin items[WILE_MAX_PINS];
    int count;
} wile__pins;

typedef struct wile__stub_set {
    struct {
        const char *guard; /* the chart's own string */
        bool answer;
    } items[WILE_MAX_STUBS];
    int count;
    wile__pins fields, choices;
} wile__stub_set;

typedef struct wile__harness {
    wile_observer observer;
    wile_stubs stubs;
    wile__stub_set answers;
    wile_time now;

    wile_judge judge;
    unsigned char notes[1024];
    char breach[768]; /* a broken property that has not yet failed the test, or "" */

    /* The step: a function of the kit, which may make many calls, or else one call by the game. */
    bool driving;
    int fired, deferred;
    int watched; /* a state, or -1 */
    bool watched_entered, watched_exited;
    wile__text trace;
    size_t argument_bytes; /* that the trace has, or would have */
    char trace_bytes[8192 + WILE_ARGUMENT_BYTES];

    /* The call in progress. */
    int depth;
    const wile_chart *busy_chart; /* that of the outermost call, while depth is above 0 */
    const char *input;            /* the kit's words for it, or NULL */
    wile__logged call;
    wile__text call_trace;
    wile_time dt;       /* of a tick; once it has returned, what passed of that */
    wile_time shown_at; /* how far into it the call's trace has said that it is */

    wile__logged recent[WILE_RECENT_STEPS]; /* a ring */
    long logged;

    /* The verdicts just before the last call, if the kit made it. */
    bool has_verdicts;
    char verdicts[3072];

    char message[10240];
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
/* The time when this much more has passed. */
wile_time wile__log_time_after(const wile__harness *harness, wile_time passed);
void wile__text_recent(wile__text *text, const wile__harness *harness);

/* failure.c: write the headline into the text that wile__failure_begin returns, then return what
 * wile__failure_end does, which is false. */
wile__text wile__failure_begin(wile_test *test);
bool wile__failure_end(wile_test *test, wile__text *text);
bool wile__failure(wile_test *test, const char *format, ...) WILE_PRINTF(2, 3);
void wile__text_leaves(wile__text *text, const wile_test *test);
bool wile__test_started(const wile_test *test);

/* judging.c */
void wile__test_judge(wile_test *test);
/* Fails if a property was broken since this was last asked. */
bool wile__test_properties_hold(wile_test *test);
/* Whether there is a chart and an agent, started if need be, and no broken property; a
 * failure if not. */
bool wile__test_ready(wile_test *test, bool needs_start);

/* stubs.c */
wile_stubs wile__test_stubs(wile_test *test);
bool wile__test_can_write(const wile_test *test, const wile_variable_info *info);
/* Writes a field or variable, or else stands in for it. */
bool wile__test_set(wile_test *test, int variable, double value);

/* trace_check.c. The first is wile_test_trace with no message. The second shows a long trace around
 * a place in it, and with `shows_all`, even the arguments that a trace usually leaves out. */
bool wile__test_trace_is(wile_test *test, const char *trace);
void wile__text_trace(wile__text *text, const char *trace, const char *difference, bool shows_all);

/* value_checks.c: where the values start in a `then`, or NULL; and checking them. */
const char *wile__values_in(const wile_test *test, const char *then);
bool wile__test_values(wile_test *test, const char *values);

/* given.c. With `fresh`, even an agent that has started is placed again. */
bool wile__test_given(wile_test *test, const char *given, bool fresh);

/* when.c: one step of ticks, which ends early once `*until` is set, unless that is NULL. */
bool wile__test_run(wile_test *test, wile_time duration, const bool *until);

#endif
