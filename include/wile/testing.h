/* Testing an agent, with any framework: link wile::testing. cmocka.h wraps these as assertions.
 * Nothing needs freeing, so a framework may jump out of a test. Each function that returns a bool
 * returns false on a failure or a mistake, and wile_test_message then explains.
 *
 * States, values and inputs are words, with quotes around a name that has spaces:
 *   given   "Chase hp=5 sees_player=true"   states; fields and variables; answers of guards
 *           "choose Pick Slam"              as wile_test_choose
 *   when    "hit damage=60"                 an event, whose payload is otherwise zero
 *           "tick", "tick 400ms x3"         one frame; three ticks of 400 ms
 *           "finish Walk Failed"            as if a callback of Walk had called wile_finish
 *   then    "Hurt Armed"                    states that are active, as leaves or as ancestors
 *           "-Chase +Hurt !play(Flinch)"    the exact trace: exited, entered, action
 *           "Hurt hp=90", "Hurt hp < 100"   either of those, or neither, and then values
 *
 * The chart's properties are judged after every tick. A broken one fails the function that ticked,
 * or if the game did, the next one. */
#ifndef WILE_TESTING_H
#define WILE_TESTING_H

#include <wile/coverage.h>
#include <wile/machine.h>

WILE_BEGIN_C_

/* Fill it with wile_test_init, then set what you need. It must not be copied or moved. */
typedef struct wile_test {
    wile_env env; /* set its world, add observers, or call the game with it: the test sees all */
    const wile_chart *chart;
    void *agent;
    wile_time frame; /* the tick by which time advances: 10 ms */
    uint64_t seed;   /* for the agent's generator, when it is started or placed */
    /* The rest of the game's frame, such as perception; or NULL. */
    void (*before_tick)(struct wile_test *test, wile_time dt);
    void *reserved_[4];
    uint64_t private_[4096];
} wile_test;

/* The chart and the agent stay the caller's. The agent is not touched. */
WILE_API void wile_test_init(wile_test *test, const wile_chart *chart, void *agent);

/* The last failure: expected beside actual, the recent steps, and why each transition did or did
 * not fire. It lasts until the next failure. */
WILE_API const char *wile_test_message(const wile_test *test);

/* ---- Arranging ---- */

/* Starts the agent as the game would, running its entry actions. */
WILE_API bool wile_test_start(wile_test *test);

/* Sets values, and puts the agent in the states named with a fresh brain and no action run. If none
 * is named, a started agent stays as it is and another is put in its initial states. A getter
 * with no setter, or a field of a world that `env` lacks, is stubbed: up to 24 of them. */
WILE_API bool wile_test_given(wile_test *test, const char *given);

/* Answers for a guard function from now on: true, false, or -1 to let the real one answer again.
 * Up to 64 can be stubbed at once. */
WILE_API bool wile_test_stub(wile_test *test, const char *guard, int answer);

/* Makes a choice take one branch from now on, whatever its guard, weight or score. `branch` is its
 * target, or its number from "1"; NULL lets the choice pick again. Up to 24 choices at once. */
WILE_API bool wile_test_choose(wile_test *test, const char *choice, const char *branch);

/* Muted action functions are not called, for any agent in `env`, but still show in traces. */
WILE_API void wile_test_mute(wile_test *test, bool muted);

/* ---- Acting: each is one step, and fails only on an error or a broken property ---- */

WILE_API bool wile_test_when(wile_test *test, const char *when);
/* As wile_send, for a payload that words cannot give. */
WILE_API bool wile_test_send(wile_test *test, int event, const void *payload, size_t size);
/* Ticks frame by frame. The last tick is shorter if that makes the time exact. */
WILE_API bool wile_test_advance(wile_test *test, wile_time duration);

/* ---- Checking ---- */

/* Each state named is active. */
WILE_API bool wile_test_active(wile_test *test, const char *states);

/* The expression holds, as wile_evaluate reads it. A failure shows the values that were read. */
WILE_API bool wile_test_that(wile_test *test, const char *expression);

/* The trace of the last step, or of the game's last call on the agent, is exactly this. One of over
 * 8,000 bytes fails. `!play` matches any call, and `!play(Slash)` compares the arguments' values.
 */
WILE_API bool wile_test_trace(wile_test *test, const char *trace);

/* After wile_test_given and wile_test_when, some transition has fired and `then` holds. */
WILE_API bool wile_test_transition(wile_test *test, const char *given, const char *when,
                                   const char *then);

/* After the same two, no transition has fired and nothing was deferred. */
WILE_API bool wile_test_ignores(wile_test *test, const char *given, const char *when);

/* The state is active, and is not left, even for a moment, while time advances by `duration`. */
WILE_API bool wile_test_stays(wile_test *test, const char *state, wile_time duration);

/* The state is active or is entered, if only for a moment, within `limit`. Time stops there. */
WILE_API bool wile_test_reaches(wile_test *test, const char *state, wile_time limit);

/* A row of a table. With a NULL `then`, the input must be ignored. */
typedef struct wile_case {
    const char *given, *when, *then;
    const char *file;
    int line;
} wile_case;

/* clang-format off */
#define WILE_CASE(given, when, then) {given, when, then, __FILE__, __LINE__}
/* clang-format on */

/* Checks a row with a fresh brain. Afterwards the stubs, and the fields that the chart can read (up
 * to 256), are put back, so that rows do not depend on their order. */
WILE_API bool wile_test_case(wile_test *test, const wile_case *row);

/* Every transition of the test's chart has fired, by counters made for that chart. */
WILE_API bool wile_test_covered(wile_test *test, const wile_coverage *coverage);

/* wile_search breaks none of the chart's properties. A failure tells the story. The agent is not
 * used, and may be NULL. `max_steps` bounds the search; 0 is the default. */
WILE_API bool wile_test_unbreakable(wile_test *test, int max_steps);

WILE_END_C_

#endif
