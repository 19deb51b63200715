/* A finished chart. Each record starts with its public view; expressions are root nodes, or -1.
 * lib/compile/emit_records.c writes these structs out, member by member. */
#ifndef WILE_DETAIL_TABLES_H
#define WILE_DETAIL_TABLES_H

#include <wile/detail/containers.h>
#include <wile/detail/expressions.h>
#include <wile/view.h>

typedef struct wile__state {
    wile_state_info info;
    /* A brain has one slot for each leaf that can be active at once, and a slot holds the deepest
     * active state that uses it. This state's descendants use `width` slots, from its own on. */
    int slot, width;
    int record;      /* the offset in the brain of the slots that its histories remember, or -1 */
    int pause;       /* expression */
    int freeze;      /* expression */
    wile_list tried; /* its transitions and its deferral, by priority and then as declared */
    bool has_timers; /* entering it starts one */
    bool has_setup;  /* entering it sets something in the brain: timers, variables or flags */
    bool has_held, has_eventless, has_deadlines;
    bool is_resumable; /* leaving it keeps its timers and variables, and its descendants' */
    bool is_kept;      /* it or an ancestor is resumable */
    wile_span variables;

    /* Offsets in the brain, or -1. */
    int elapsed;         /* 64 bits that count down from 0 */
    int finished;        /* a byte: a wile__finish_mark */
    int frozen;          /* a byte: what `freeze` last gave */
    int last_branch;     /* 16 bits: the branch that it took last, counted from 1 */
    bool weighs, scores; /* how a choice picks */
} wile__state;

typedef enum wile__finish_mark {
    WILE_UNFINISHED,
    WILE_FINISHED,
    WILE_FINISHED_FAILED
} wile__finish_mark;

/* The one outcome that a sequence and a parallel state pass on. */
#define WILE_FAILED "Failed"

typedef enum wile__timer {
    WILE_TIMER_AFTER,
    WILE_TIMER_EVERY,
    WILE_TIMER_HELD,
    WILE_TIMER_COOLDOWN,
    WILE_TIMER_KINDS
} wile__timer;

/* Deferrals are transitions too, numbered after the public ones. */
typedef struct wile__transition {
    wile_transition_info info;
    int guard, merit;                         /* expressions; the merit is a weight or a score */
    int durations[WILE_TIMER_KINDS], longest; /* expressions, where an agent works them out */
    int timers[WILE_TIMER_KINDS];             /* offsets in the brain, or -1 */
    bool timed, defers;
} wile__transition;

typedef struct wile__action {
    wile_action_info info;
    wile_action_fn *function;
    wile_batch_fn *batch;
    wile__use use;
    int expression; /* for a send, its delay if an agent works that out */
    int operand;    /* a variable; a send id, or -1; for IF and ELSE, the next ELSE or END */
} wile__action;

typedef struct wile__event {
    wile_event_info info;
    bool declared;
    bool heard; /* some state takes or defers it */
} wile__event;

typedef enum wile__storage {
    WILE_IN_BRAIN, /* as a double */
    WILE_IN_AGENT,
    WILE_IN_WORLD,
    WILE_BEHIND_GETTER
} wile__storage;

typedef struct wile__variable {
    wile_variable_info info;
    wile__storage storage;
    size_t offset;
    int first; /* expression */
    wile_getter_fn *get;
    wile_action_fn *set;
    wile_callee callee; /* of those two */
} wile__variable;

typedef struct wile__constant {
    wile_constant_info info;
    wile__expr value; /* a number */
} wile__constant;

typedef struct wile__property {
    wile_property_info info;
    int condition, within;    /* expressions; the second if an agent works it out */
    size_t notes, notes_size; /* its part of a judge's notes */
} wile__property;

/* The sizes of the last part of a judge's notes: see analysis/judge/property_clocks.c. */
enum { WILE_CLOCKS_HEADER = 8, WILE_CLOCK_SIZE = 9 };

/* The 8-byte cells that belong to states. Those of one kind lie together in the brain, with a
 * state's own cells followed by all its descendants'. */
typedef enum wile__cell_kind {
    WILE_CELL_AFTER,    /* timers that stop at zero: `after`, and `every` in exact time */
    WILE_CELL_HELD,     /* they stop at zero too */
    WILE_CELL_EVERY,    /* timers that go on below zero: any other `every`, and `elapsed` */
    WILE_CELL_VARIABLE, /* state variables */
    WILE_CELL_KINDS
} wile__cell_kind;

typedef struct wile__cells {
    int offset;
    int own, all; /* how many: without and with the descendants' */
    int kept;     /* the offset at which a resumable state keeps a copy of them all, or -1 */
} wile__cells;

/* Events that wait in the brain: a 16-bit count, then `capacity` entries. */
typedef struct wile__waiting_list {
    size_t offset, entry_size;
    int capacity;
} wile__waiting_list;

/* Where things are in a brain. The slots come first, 16 bits each. Timers count down in 64 bits:
 * `plain_timers` that stop at zero, then `every_timers` that go on below it. */
typedef struct wile__layout {
    int slots, plain_timers, every_timers;
    size_t timers;
    size_t cooldowns; /* the last of the plain timers */
    int cooldown_count;
    size_t generator;           /* 0 if there is none */
    wile__waiting_list delayed; /* time left (64 bits), event (32), send id (32), by due time */
    wile__waiting_list kept;    /* event id (32 bits), whether it has a payload (8), the payload */
} wile__layout;

enum { WILE_DELAYED_SIZE = 16, WILE_KEPT_HEADER = 5 };

/* The working memory of one call: see engine/scratch.c. */
typedef struct wile__scratch {
    size_t picks, recent, aims, queues; /* offsets */
    size_t size;
    size_t full_queues; /* the bytes that both queues take when full of the largest payload */
} wile__scratch;

typedef struct wile__strings {
    const char **items;
    int count, capacity;
    wile__map index;
} wile__strings;

struct wile_chart {
    wile_chart_info info;
    const struct wile__runner *runner; /* its plans or its compiled code, or NULL */
    ptrdiff_t brain_offset;            /* in the agent, or -1 */
    wile__layout layout;

    wile__state *states;
    wile__transition *transitions;
    wile__action *actions;
    wile__event *events;
    wile__variable *variables;
    wile__constant *constants;
    wile_mount_info *mounts;
    wile__property *properties;
    wile_range_info *ranges;
    wile_list clocked_states; /* those whose `elapsed` only properties read */
    size_t clock_notes,
        notes_size; /* where their clocks are in a judge's notes, and the whole size */
    wile__cells (*cells)[WILE_CELL_KINDS]; /* by state; NULL if nothing freezes or resumes */
    wile__exprs exprs;
    int first_property_node; /* those from here on belong to properties */
    wile__strings predicates, payload_names, send_ids;
    wile__strings strings; /* those in expressions, and the names of enums */

    int *events_by_id; /* the declared ones, sorted */
    int declared_events;
    wile__map event_names, variable_names, constant_names;
    wile__names names;

    int highest_polled_priority; /* or 0 if that is higher */
    int queue_capacity, raised_capacity, max_microsteps;
    size_t max_payload;
    wile__scratch scratch;
    bool has_eventless, has_held, has_deadlines, has_freeze, has_world_fields;
    const char *unsupported; /* why it cannot run, with the place; or NULL */

    wile__draft draft;   /* with its parts copied into their states */
    wile__draft written; /* before that; it has no nodes if the two would be the same */
    wile__arena arena;   /* holds the chart itself */
    /* A chart that is constant data has none of those three, but these: see chart/packed_rows.c. */
    const char *const *packed_rows;
};

/* Whether `state` is `ancestor` or lies below it. */
static inline bool wile__within(const wile_chart *chart, int state, int ancestor)
{
    return state >= ancestor && state < chart->states[ancestor].info.end;
}

#endif
