/* What the code of a compiled chart is, and all that it may ask of the library.
 *
 * The code knows a chart's plans as switches. A *move* is a transition as taken from some leaf, and
 * is one case of such a switch. Moves are numbered like the transitions. One that several leaves
 * inherit leaves different states from each, so those get further numbers. */
#ifndef WILE_DETAIL_CODE_H
#define WILE_DETAIL_CODE_H

#include <math.h>
#include <wile/compiled.h>
#include <wile/detail/runner.h>
#include <wile/machine.h>
#include <wile/outline_detail.h>

/* What stands in place of a move. */
enum {
    WILE_NO_MOVE = -1,
    WILE_ENGINE_MOVE = -2, /* only the engine can pick */
    /* Only from a tick: */
    WILE_UPDATED = -3,     /* nothing fired, and the updates have run */
    WILE_TIME_DUE = -4,    /* something falls due or is frozen, and no time has passed yet */
    WILE_TIME_PASSED = -5, /* time has passed, and the engine must do the rest */
    WILE_HALTED = -6,      /* the machine ended while time passed */
    WILE_UNFIT = -7        /* the brain is not running, and nothing has been done */
};

/* For picking among the polled transitions that could outrank a deadline. */
enum { WILE_URGENT_COLUMN = WILE_ENGINE_COLUMN };

enum { WILE_BATCH_MEMBERS = 512, WILE_BATCH_LISTS = 256 };

/* Some members of a crowd, in linked lists. They count from 1, and 0 ends a list. */
typedef struct wile__batch {
    void *agents[WILE_BATCH_MEMBERS + 1];
    uint16_t next[WILE_BATCH_MEMBERS + 1];
    uint16_t heads[WILE_BATCH_LISTS + 1]; /* up to a 0 */
    uintptr_t ahead;                      /* the next batch, for fetching it in time */
    size_t stride;
} wile__batch;

/* What is the same for the turn of each member, where the compiler can keep it in registers. */
typedef struct wile__turn {
    wile_env *env;
    wile__step *outer;
    wile_time dt;
    bool may_move; /* without the library, which tells observers and counts microsteps */
} wile__turn;

struct wile_code {
    wile__runner runner; /* has no `tick` if the chart is too large to have plans */
    int (*pick)(wile__step *step, int leaf, int column);
    bool (*take)(wile__step *step, int move); /* false if the engine must */
    wile_status (*tick_batch)(wile__step *spare, const wile__batch *batch, wile_status so_far);
    const int *inherited; /* the transition of each further move */
    int columns;
    bool settles; /* every event must be followed by running to completion */

    /* For wile_chart_use_code. The fingerprint is a checksum of the code's own text. */
    const char *name;
    uint32_t fingerprint;
};

/* Facts for the compiler to fold into calls.h. */
typedef struct wile__shape {
    int slots;
    bool is_direct;    /* a scratch of fixed size is enough */
    bool needs_survey; /* or else the switch on the one leaf finds out whether the brain fits */
    bool needs_world, settles, lacks_routes;
    bool resumes_after_deadline; /* it has deadlines, and nothing freezes */
    bool moves_in_line;          /* it has one region, and a move needs nothing of the library */
    wile__clocks clocks;
} wile__shape;

/* ---- The library's side, in lib/api/compiled_calls.c ---- */

/* All generated code calls this one. Its name holds the version, so that code for another version
 * of the library does not link, nor load with a shared one. */
#define WILE_JOINED_(name, a, b, c) name##_##a##_##b##_##c
#define WILE_VERSIONED_(name, a, b, c) WILE_JOINED_(name, a, b, c)
#define wile__code_tick                                                                            \
    WILE_VERSIONED_(wile__code_for_version, WILE_VERSION_MAJOR, WILE_VERSION_MINOR,                \
                    WILE_VERSION_PATCH)

/* For the calls that cannot go directly. */
WILE_API wile__tick_fn wile__code_tick;
WILE_API wile__send_fn wile__code_send;
WILE_API wile_status wile__code_tick_crowd(const wile__crowd_call *call);

/* The accelerator. */
WILE_API wile_status wile__code_react(wile__step *step, int event, bool sent);
WILE_API wile_time wile__code_time_to_deadline(const wile__step *step);
WILE_API bool wile__code_take_due(wile__step *step);

WILE_API bool wile__code_reaches_deadline(const wile_chart *chart, const unsigned char *brain,
                                          wile_time dt);
/* Only passes the time of a tick, and unlinks the step. Returns WILE_NO_MOVE if the step holds
 * nothing afterwards, so that the tick can start again with no time to pass. */
WILE_API int wile__code_pass_time(wile__step *step);
/* Runs the rest of a tick, in which the leaf in `slot` has come to `move`, and the earlier ones
 * have picked nothing. */
WILE_API void wile__code_finish_tick(wile__step *step, int slot, int move);
/* The same for a member of a crowd. It clears and unlinks the step, and returns the crowd's status.
 */
WILE_API wile_status wile__code_finish_turn(wile__step *step, int slot, int move, wile_time dt,
                                            wile_status so_far);
WILE_API void wile__code_complete(wile__step *step);
WILE_API wile_status wile__code_deliver_posts(wile_env *env, wile_status status);

/* What is left to the engine. */
WILE_API void wile__engine_take(wile__step *step, int move);
WILE_API void wile__engine_chore(wile__step *step, wile__chore chore, int index);
WILE_API void wile__engine_act(wile__step *step, int action);
WILE_API double wile__engine_value(wile__step *step, int root);
WILE_API double wile__engine_apply(wile__operator op, double left, double right);
WILE_API double wile__engine_read(wile__step *step, int variable);
WILE_API void wile__engine_write(wile__step *step, int variable, double value);
WILE_API bool wile__engine_enables(wile__step *step, int transition);
WILE_API bool wile__engine_freezes(const wile__step *step, int state);
WILE_API void wile__engine_hold(wile__step *step, int transition, bool holds);

/* ---- Words for generated code ---- */

WILE_INLINE void wile__set_slot(unsigned char *brain, int slot, int state)
{
    wile__put16(brain + 2 * (size_t)slot, state);
}

/* Whether a state from `first` up to `end` is in a slot. Only between microsteps. */
WILE_INLINE bool wile__is_in(const unsigned char *brain, int slot, int first, int end)
{
    return (unsigned)(wile__slot(brain, slot) - first) < (unsigned)(end - first);
}

WILE_INLINE double wile__get_double(const unsigned char *at)
{
    double value = 0;
    memcpy(&value, at, sizeof value);
    return value;
}

/* Keeps the compiler from fusing a product into a sum, which the engine never does. */
WILE_INLINE double wile__unfused(double product)
{
    volatile double rounded = product;
    return rounded;
}

/* These two link the step while the game's function runs, in case it is not: see calls.h. */

WILE_INLINE void wile__act(wile__step *step, wile_action_fn *function, const wile__action *action)
{
    wile_env *env = step->call.env;
    wile__step *before = env->step_;
    step->call.callee = &action->use.callee;
    step->call.argument = action->info.argument;
    env->step_ = step;
    function(&step->call);
    env->step_ = before;
}

WILE_INLINE bool wile__ask(wile__step *step, wile_guard_fn *function, const wile__expr *guard)
{
    wile_env *env = step->call.env;
    wile__step *before = env->step_;
    step->call.callee = &guard->use->callee;
    step->call.argument = guard->value;
    env->step_ = step;
    bool answer = function(&step->call);
    env->step_ = before;
    return answer;
}

/* Code for a chart that is made at run time finds the game's functions and fields in that chart. */

WILE_INLINE void wile__act_by_index(wile__step *step, int index)
{
    const wile__action *action = &step->call.chart->actions[index];
    if (action->function)
        wile__act(step, action->function, action);
}

WILE_INLINE bool wile__ask_by_index(wile__step *step, int index)
{
    const wile__expr *node = &step->call.chart->exprs.nodes[index];
    return node->guard && wile__ask(step, node->guard, node);
}

#define WILE_FIELD_READER_(name, type)                                                             \
    WILE_INLINE type name(const wile__step *step, const void *owner, int variable)                 \
    {                                                                                              \
        type value = 0;                                                                            \
        memcpy(&value, (const char *)owner + step->call.chart->variables[variable].offset,         \
               sizeof value);                                                                      \
        return value;                                                                              \
    }

WILE_FIELD_READER_(wile__double_field, double)
WILE_FIELD_READER_(wile__float_field, float)
WILE_FIELD_READER_(wile__bool_field, bool)
WILE_FIELD_READER_(wile__int8_field, int8_t)
WILE_FIELD_READER_(wile__uint8_field, uint8_t)
WILE_FIELD_READER_(wile__int16_field, int16_t)
WILE_FIELD_READER_(wile__uint16_field, uint16_t)
WILE_FIELD_READER_(wile__int32_field, int32_t)
WILE_FIELD_READER_(wile__uint32_field, uint32_t)
WILE_FIELD_READER_(wile__int64_field, int64_t)
WILE_FIELD_READER_(wile__uint64_field, uint64_t)

/* Ends a direct call, once its step is unlinked. */
WILE_INLINE wile_status wile__code_end(wile_env *env, wile_status status)
{
    return WILE_RARELY(env->lent_ && env->lent_->pending) ? wile__code_deliver_posts(env, status)
                                                          : status;
}

#endif
