/* Seeded random charts, the same on every platform. Most users need only:
 *
 *     random_chart *model = random_chart_make(seed, RANDOM_EVERYTHING);
 *     wile_chart *chart = wile_chart_create(model->outline, NULL, &report);
 *     free(model);
 *
 * RANDOM_EVERYTHING is all that release 1.0 has. For the later features too, pass RANDOM_COMPOSED,
 * and give a file reader model->bindings. A property of test_property does that in its row of the
 * table in main.c, and finds its choice in trial.allowed. To leave one feature out, clear its bit.
 *
 * The rest of the model is the chart as plain data, for the reference interpreter. There it is
 * written out in full: each copy of a part has states and transitions of its own, every name is
 * resolved, a sequence's transitions are spelt out, and a variant's edits are made. Only the
 * outline has parts, constants and a base, so comparing the two checks how the library expands
 * them. */
#ifndef RANDOM_CHART_H
#define RANDOM_CHART_H

#include "random_calls.h"

/* A chart always may have nested states, events, polled transitions and expression guards. */
enum {
    RANDOM_REGIONS = 1 << 0, /* and transitions with several targets */
    RANDOM_HISTORY = 1 << 1,
    RANDOM_FINALS = 1 << 2,
    RANDOM_CHOICES = 1 << 3,
    RANDOM_PRIORITIES = 1 << 4,
    RANDOM_EVENTLESS = 1 << 5,
    RANDOM_LOCAL = 1 << 6, /* local, targetless and root transitions, and explicit initial states */
    RANDOM_MESSAGES = 1 << 7, /* raise, send and cancel */
    RANDOM_MATCHING = 1 << 8, /* wildcards, prefixes and several triggers */
    RANDOM_AFTER = 1 << 9,
    RANDOM_RHYTHM = 1 << 10,  /* every, held and cooldown */
    RANDOM_VARIETY = 1 << 11, /* drawn and computed delays, weights and scores */
    RANDOM_DEFER = 1 << 12,
    RANDOM_PAUSE = 1 << 13,
    RANDOM_CALLS = 1 << 14,     /* C functions on entry, on exit and on transitions */
    RANDOM_UPDATES = 1 << 15,   /* and on update */
    RANDOM_GUARDS = 1 << 16,    /* C guards */
    RANDOM_FORMULAS = 1 << 17,  /* guards beyond `field < number`: arithmetic, In() and payloads */
    RANDOM_VARIABLES = 1 << 18, /* variables, assignments and conditionals */
    RANDOM_TWINS = 1 << 19,     /* one name under several parents */
    RANDOM_EVERYTHING = (1 << 20) - 1,

    RANDOM_CONSTANTS = 1 << 20, /* and enums, ?:, clamp, dt, elapsed and computed durations */
    RANDOM_ARGUMENTS = 1 << 21, /* several, computed or strings; and contexts */
    RANDOM_GETTERS = 1 << 22,
    RANDOM_PARTS = 1 << 23,    /* with parameters, private events and send ids */
    RANDOM_OUTCOMES = 1 << 24, /* finish, wile_finish and sequences */
    RANDOM_VARIANTS = 1 << 25,
    RANDOM_RESUME = 1 << 26, /* and no repeat */
    RANDOM_FREEZE = 1 << 27,
    RANDOM_STATE_VARIABLES = 1 << 28,
    RANDOM_EXACT_TIME = 1 << 29,
    RANDOM_COMPOSED = (1 << 30) - 1,

    RANDOM_WORLD = 1 << 30 /* fields of the world: every wile_env must then point at random_world */
};

enum {
    RANDOM_MAX_STATES = 64,
    RANDOM_MAX_TRANSITIONS = 384,
    RANDOM_MAX_ACTIONS = 2048,
    RANDOM_MAX_EXPRS = 8192,
    RANDOM_MAX_ROWS = 8192,
    RANDOM_VARIABLE_COUNT = 2, /* the chart's own, v and w */
    RANDOM_MAX_VARIABLES = RANDOM_VARIABLE_COUNT + 4 * RANDOM_MAX_STATES,
    RANDOM_PART_COUNT = 3
};

/* Ordered from the loosest binding to the tightest. */
typedef enum random_op {
    RANDOM_OR,
    RANDOM_AND,
    RANDOM_EQUAL,
    RANDOM_UNEQUAL,
    RANDOM_LESS,
    RANDOM_AT_MOST,
    RANDOM_GREATER,
    RANDOM_AT_LEAST,
    RANDOM_ADD,
    RANDOM_SUBTRACT,
    RANDOM_MULTIPLY,
    RANDOM_DIVIDE,
    RANDOM_REMAINDER,
    RANDOM_NOT,
    RANDOM_NEGATE,
    RANDOM_ABS,
    RANDOM_MIN,
    RANDOM_MAX,
    RANDOM_POW,
    RANDOM_CLAMP,
    RANDOM_CHOOSE, /* left ? right : third */
    RANDOM_NUMBER,
    RANDOM_CONSTANT, /* or a duration, such as 20ms */
    RANDOM_STRING,   /* index is its place in random_strings; the literal may name it */
    RANDOM_FIELD,    /* for these four, index says which */
    RANDOM_VARIABLE,
    RANDOM_GETTER,
    RANDOM_WORLD_FIELD,
    RANDOM_PARAMETER, /* index says which, and left is its argument in this copy */
    RANDOM_DT,
    RANDOM_ELAPSED, /* index is a state */
    RANDOM_FITS,    /* the operands are the arguments */
    RANDOM_DAMAGE,
    RANDOM_FORCE,
    RANDOM_IN,   /* index is a state */
    RANDOM_LUCKY /* index is the argument */
} random_op;

typedef struct random_expr {
    random_op op;
    int index;
    random_literal literal;
    const struct random_expr *left, *right, *third;
    bool is_short; /* is spelt min, in or event.damage */
} random_expr;

typedef struct random_action {
    wile_action_kind kind;
    int index;    /* the function or event */
    int argument; /* of a call; or the id of a send or cancel, where 0 is none */
    bool batch;
    wile_time delay;
    const random_expr *expr;                      /* a value, or a condition; NULL for an else */
    const struct random_action *body, *otherwise; /* of a conditional */
    const struct random_action *next;

    int state, copy;   /* where it is written */
    bool by_parameter; /* it is the action parameter, and `body` is the argument */
    int owner;         /* the copy that its event is private to, or 0 */
    bool by_name;      /* its event or its function is a parameter */
    const random_expr *target, *delay_text;
    const random_expr *call; /* for one of random_tellers: its operands are the arguments */
    const char *outcome;
} random_action;

typedef struct random_targets {
    int states[3];
    int count;
} random_targets;

/* How a state can complete, other than by a final state. */
typedef enum random_ending { RANDOM_NO_ENDING, RANDOM_BY_ACTION, RANDOM_BY_CALLBACK } random_ending;

/* What a variant does to a state of its base. With the last, it removes a child. */
typedef enum random_edit {
    RANDOM_KEPT,
    RANDOM_REPLACED,
    RANDOM_EXTENDED,
    RANDOM_PRUNED
} random_edit;

typedef struct random_state {
    wile_state_kind kind;
    int parent;
    char name[8];
    char path[64];
    bool implied; /* a history that only WILE_HISTORY or WILE_DEEP_HISTORY declares */
    random_targets initial;
    const random_action *on_initial, *entry, *update, *exit;
    const random_expr *pause;
    const char *defers; /* an event's name, or NULL */
    int defers_owner;

    int copy;   /* the one that declares it, or 0 */
    int mounts; /* the one that it holds, or 0 */
    bool is_sequence, no_repeat;
    random_ending ending;
    const char *outcome; /* of one of its finish actions */
    const random_expr *freeze;
    random_edit edit;
} random_state;

/* Times are -1 where absent. Where one is present and has a text, the text counts. */
typedef struct random_transition {
    int source;
    random_targets targets;
    const char *triggers[2]; /* event names, "*" or "wile.tick"; none if eventless or on_done */
    bool on_done, local;
    int priority;
    const random_expr *guards[2], *computed, *score, *weight;
    wile_time after, after_longest, every, cooldown, held;
    const random_action *actions;

    int copy;      /* where it is written */
    int owners[2]; /* the copies that its triggers are private to, or 0 */
    bool trigger_is_parameter, target_is_parameter;
    bool is_bare; /* its trigger is the tick, and is not written */
    bool resumes;
    bool implied; /* by a sequence. The library leaves out those that could never fire. */
    const char *outcome;
    const random_expr *after_text, *longest_text, *every_text, *cooldown_text, *held_text;
} random_transition;

/* All are named v or w, so that each hides another. */
typedef struct random_variable {
    int state, copy;
    const char *name;
    const random_expr *first;
} random_variable;

/* The parameters that are expressions. The first hides a field, and the last can be assigned. */
enum { RANDOM_AMOUNT, RANDOM_SPAN, RANDOM_WORD, RANDOM_SINK, RANDOM_VALUE_PARAMETERS };

/* One copy of a part, with its arguments. Copy 0 stands for all that is in no part. */
typedef struct random_copy {
    int part, state, outer;
    bool has_private_events;                            /* `see` and the longer names */
    const random_expr *values[RANDOM_VALUE_PARAMETERS]; /* RANDOM_PARAMETER nodes */
    bool uses_defaults;
    const random_action *action;
    int target, event, event_owner, teller;
    bool passes_names_on; /* the last four are the outer copy's parameters */

    uint64_t dice;
    int state_count;
} random_copy;

typedef struct random_chart {
    const wile_row *outline;       /* for a random_agent */
    const wile_row *outline_apart; /* the same without WILE_AGENT */
    const wile_row *bindings;      /* for reading the chart from a file */
    unsigned features;
    int limits[4]; /* by wile_limit */

    /* States are in document order, and transitions in that of their sources. */
    int state_count, transition_count, action_count, expr_count, row_count;
    random_state states[RANDOM_MAX_STATES];
    random_transition transitions[RANDOM_MAX_TRANSITIONS];
    random_action actions[RANDOM_MAX_ACTIONS];
    random_expr exprs[RANDOM_MAX_EXPRS];

    int variable_count, copy_count;
    random_variable variables[RANDOM_MAX_VARIABLES];
    random_copy copies[RANDOM_MAX_STATES];

    /* The generator's own. */
    uint64_t dice, part_seeds[RANDOM_PART_COUNT];
    int part_sizes[RANDOM_PART_COUNT];
    int state, copy; /* where it is writing */
    bool in_exit;
    wile_row rows[RANDOM_MAX_ROWS];
    size_t text_length;
    char text[1 << 17];
} random_chart;

/* Uses a subset of `allowed` that depends on the seed: sometimes few, sometimes all. The chart is
 * valid, though it may draw warnings, run away or fill a queue. Release it with free. */
random_chart *random_chart_make(uint64_t seed, unsigned allowed);

/* Whether `state` is a proper descendant of `ancestor`. */
bool random_is_inside(const random_chart *chart, int state, int ancestor);
bool random_is_history(const random_chart *chart, int state);

/* Writes the outline from the model. After editing a model, zero its row_count first. */
void random_outline_write(random_chart *chart);

#endif
