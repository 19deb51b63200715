/* Seeded random charts, the same on every platform. Most users need only:
 *
 *     random_chart *model = random_chart_make(seed, RANDOM_EVERYTHING);
 *     wile_chart *chart = wile_chart_create(model->outline, NULL, &report);
 *     free(model);
 *
 * The rest of the model is the chart as plain data, for the reference interpreter. */
#ifndef RANDOM_CHART_H
#define RANDOM_CHART_H

#include "random_agent.h"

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
    RANDOM_EVERYTHING = (1 << 20) - 1
};

enum {
    RANDOM_MAX_STATES = 64,
    RANDOM_MAX_TRANSITIONS = 256,
    RANDOM_MAX_ACTIONS = 1024,
    RANDOM_MAX_EXPRS = 8192,
    RANDOM_MAX_ROWS = 8192,
    RANDOM_VARIABLE_COUNT = 2 /* their indices follow the fields' */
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
    RANDOM_NUMBER,
    RANDOM_NAME, /* index is a field or a variable */
    RANDOM_DAMAGE,
    RANDOM_FORCE,
    RANDOM_IN,   /* index is a state */
    RANDOM_LUCKY /* index is the argument */
} random_op;

typedef struct random_expr {
    random_op op;
    int index;
    random_literal literal;
    const struct random_expr *left, *right;
} random_expr;

typedef struct random_action {
    wile_action_kind kind;
    int index;    /* the function, event or name */
    int argument; /* of a call; or the id of a send or cancel, where 0 is none */
    bool batch;
    wile_time delay;
    const random_expr *expr;                      /* a value, or a condition; NULL for an else */
    const struct random_action *body, *otherwise; /* of a conditional */
    const struct random_action *next;
} random_action;

typedef struct random_targets {
    int states[3];
    int count;
} random_targets;

typedef struct random_state {
    wile_state_kind kind;
    int parent;
    char name[8];
    char path[48];
    bool implied; /* a history that only WILE_HISTORY or WILE_DEEP_HISTORY declares */
    random_targets initial;
    const random_action *on_initial, *entry, *update, *exit;
    const random_expr *pause;
    const char *defers; /* an event's name, or NULL */
} random_state;

/* Times are -1 where absent. */
typedef struct random_transition {
    int source;
    random_targets targets;
    const char *triggers[2]; /* event names, "*" or "wile.tick"; none if eventless or on_done */
    bool on_done, local;
    int priority;
    const random_expr *guards[2], *computed, *score, *weight;
    wile_time after, after_longest, every, cooldown, held;
    const random_action *actions;
} random_transition;

typedef struct random_chart {
    const wile_row *outline;       /* for a random_agent */
    const wile_row *outline_apart; /* the same without WILE_AGENT */
    unsigned features;
    int limits[4]; /* by wile_limit */

    /* States are in document order, and transitions in that of their sources. */
    int state_count, transition_count, action_count, expr_count, row_count;
    random_state states[RANDOM_MAX_STATES];
    random_transition transitions[RANDOM_MAX_TRANSITIONS];
    random_action actions[RANDOM_MAX_ACTIONS];
    random_expr exprs[RANDOM_MAX_EXPRS];

    uint64_t dice;
    wile_row rows[RANDOM_MAX_ROWS];
    size_t text_length;
    char text[1 << 16];
} random_chart;

/* Uses a subset of `allowed` that depends on the seed: sometimes few, sometimes all. The chart is
 * valid, though it may draw warnings, run away or fill a queue. Release it with free. */
random_chart *random_chart_make(uint64_t seed, unsigned allowed);

/* Whether `state` is a proper descendant of `ancestor`. */
bool random_is_inside(const random_chart *chart, int state, int ancestor);
bool random_is_history(const random_chart *chart, int state);

/* The generator's own parts. */
const random_expr *random_expr_node(random_chart *chart, random_expr node);
const random_expr *random_expr_literal(random_chart *chart, const char *text, double value);
const random_expr *random_expr_number(random_chart *chart, int depth);
const random_expr *random_expr_condition(random_chart *chart, int depth);
void random_outline_write(random_chart *chart);

#endif
