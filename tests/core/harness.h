/* One enemy, one chart at a time, and its trace as text.
 *
 * An observer writes the trace, which puts the agent on the plain path. Given the argument `tuned`,
 * a test program runs with no observer. The trace then holds only the calls of the actions below,
 * and assert_trace compares only those. */
#ifndef HARNESS_H
#define HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <wile/wile.h>

typedef struct enemy {
    float distance;
    int hp;
    bool sees;
    int count;
    WILE_BRAIN(256) brain;
} enemy;

typedef struct hit_info {
    int damage;
    float force;
} hit_info;

/* Only EV_HIT and EV_BURN have a payload. Their names are "hit" and "hit.fire". */
enum { EV_GO, EV_BACK, EV_STUN, EV_WAKE, EV_ORDER, EV_HIT, EV_BURN };

/* The agent, fields and events above. Every chart that goes through make() mounts it. */
WILE_DECLARE(game);

extern struct rig {
    wile_chart *chart;
    wile_env env;
    wile_observer observer;
    enemy agent;
    wile_report report; /* of the last chart made */
    char trace[1 << 16];
    bool tuned;
} rig;

/* Resets the rig around a chart, which it then owns. */
void use_chart(wile_chart *chart);
void make(const wile_row *outline);
/* Makes the chart and starts the agent, with 100 hp. */
void start(const wile_row *outline);

/* Each of these starts a new trace. */
wile_status start_with(wile_start_options options);
wile_status deliver(int event);
wile_status strike(int damage);
wile_status tick(double milliseconds);

/* The labels of the active leaves, with spaces between. */
const char *active(void);
double value_of(const char *name);

/* Creates a chart that mounts `game`, or returns NULL; either way rig.report says what is wrong. */
wile_chart *try_chart(const wile_row *outline, const wile_options *options);

/* Actions that only show in the trace; `tally` also counts, and adds its argument. */
wile_action_fn first, second, third, tally;
wile_guard_fn sees;

/* As much of a trace as this path can see. */
const char *visible_part(const char *trace);

#define assert_trace(expected) assert_string_equal(rig.trace, visible_part(expected))
#define assert_active(expected) assert_string_equal(active(), expected)
#define assert_status(call, expected) assert_int_equal((int)(call), (int)(expected))
#define assert_step(call, expected)                                                                \
    do {                                                                                           \
        assert_true((call) >= 0);                                                                  \
        assert_trace(expected);                                                                    \
    } while (0)
#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" is not in \"%s\"", part, text);                                       \
    } while (0)

/* The chart must be refused with this text, at a line of the file that says so. */
#define REFUSED(expected, ...)                                                                     \
    do {                                                                                           \
        WILE_CHART(chart, __VA_ARGS__);                                                            \
        assert_null(try_chart(chart, NULL));                                                       \
        assert_status(rig.report.status, WILE_ERROR_INVALID);                                      \
        assert_contains(rig.report.text, expected);                                                \
        assert_contains(rig.report.text, __FILE__ ":");                                            \
    } while (0)

#define RULE(name) static void name(void **state __attribute__((unused)))
#define RUN_RULES(...)                                                                             \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        rig.tuned = argc > 1 && strcmp(argv[1], "tuned") == 0;                                     \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }                                                                                              \
    struct rig

#endif
