/* A squad of stealth guards, on which release 1.0 tries its whole API. Never edit these sources to
 * suit a later release: a failure here is a broken promise. */
#ifndef PROMISE_H
#define PROMISE_H

#include <wile/cmocka.h>
#include <wile/wile.h>

enum { EV_NOISE, EV_ALERT, EV_STUN, EV_CLEAR };

typedef struct noise {
    int source;
    float loudness;
} noise;

typedef struct guard {
    int hp;
    bool sees;
    double walked;
    WILE_BRAIN(256) brain;
} guard;

typedef struct squad {
    guard guards[3];
    wile_status alerts[3]; /* what the last call on the radio returned for each */
    wile_call heard;       /* as `listen` was last called */
    float loudness;
} squad;

WILE_DECLARE(bindings);
WILE_DECLARE(stealth);

/* Every test begins with a new chart of `stealth`, and three guards started in Patrol and Quiet. */
extern wile_chart *chart;
extern wile_env env;
extern squad team;
extern wile_report report;
extern guard *const first;
int set_up(void **state);
int tear_down(void **state);

/* Where `collect` and `on_diagnostic` put what they are given. */
typedef struct sink {
    size_t size;
    char bytes[1 << 16];
} sink;
extern sink out;
wile_write_fn collect, refuse;
wile_diagnostic_fn on_diagnostic;

/* It has been used, and holds no block, by the end of the test that asked for it. */
wile_allocator counting_allocator(void);

int state_named(const char *name);
bool is_in(const guard *agent, const char *name);
const wile_transition_info *transition_of(const char *source, int which);

#define assert_status(call, expected) assert_int_equal((int)(call), (int)(expected))
#define assert_ok(call) assert_status(call, WILE_OK)
#define assert_contains(text, part) assert_non_null(strstr(text, part))
#define RULE(name) static void name(void **state __attribute__((unused)))
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define SUITE(name, ...)                                                                           \
    int name(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests_name(#name, tests, NULL, NULL);                              \
    }                                                                                              \
    struct sink

int charts(void), rows(void), running(void), tools(void), kit(void);

#endif
