/* A chart's expressions: trees of nodes, all in one array. */
#ifndef WILE_DETAIL_EXPRESSIONS_H
#define WILE_DETAIL_EXPRESSIONS_H

#include <wile/call.h>

typedef enum wile__operator {
    /* No operands. */
    WILE_OP_NUMBER,    /* value; already rounded if it is compared with a float variable */
    WILE_OP_VARIABLE,  /* index of a variable, and its type */
    WILE_OP_PAYLOAD,   /* index of a payload name; NaN if the event lacks it */
    WILE_OP_IN,        /* index of a state */
    WILE_OP_PREDICATE, /* index of a predicate, guard, use; value is its first constant number */
    WILE_OP_UNKNOWN,   /* a whole expression that cannot run */
    WILE_OP_DT,
    WILE_OP_ELAPSED, /* index of a state */
    /* Left operand only. */
    WILE_OP_NOT,
    WILE_OP_NEGATE,
    WILE_OP_ABS,
    /* Both. */
    WILE_OP_AND,
    WILE_OP_OR,
    WILE_OP_EQUAL,
    WILE_OP_UNEQUAL,
    WILE_OP_LESS,
    WILE_OP_AT_MOST,
    WILE_OP_GREATER,
    WILE_OP_AT_LEAST,
    WILE_OP_ADD,
    WILE_OP_SUBTRACT,
    WILE_OP_MULTIPLY,
    WILE_OP_DIVIDE,
    WILE_OP_REMAINDER,
    WILE_OP_POW,
    WILE_OP_MIN,
    WILE_OP_MAX,
    /* `a ? b : c` is IF(a, EITHER(b, c)). An EITHER has no value of its own. */
    WILE_OP_IF,
    WILE_OP_EITHER
} wile__operator;

/* One use of an action or a guard function. */
typedef struct wile__use {
    wile_callee callee; /* of its arguments, only the constant ones are filled in */
    const int *roots;   /* each argument's expression; NULL if they came as a plain number */
    bool is_computed;   /* some argument is not constant */
} wile__use;

typedef struct wile__expr {
    wile__operator op;
    int left, right; /* nodes, or -1 */
    int index;
    wile_type type;
    int height;
    int length;
    const char *source; /* `length` bytes of the text as written */
    double value;
    wile_guard_fn *guard;
    wile__use *use;

    const char *enumeration; /* the enum that names its values, or NULL */
    bool is_string;          /* its value is an index among the chart's strings */
    bool is_constant;        /* only numbers lie below it */
    bool is_named;           /* a constant, a parameter or a unit went into it */
    bool lacks_unit;         /* a lone number, which is no duration */
} wile__expr;

typedef struct wile__exprs {
    wile__expr *nodes;
    int count, capacity;
} wile__exprs;

/* As in ECMAScript: zero and NaN are false. */
static inline bool wile__truthy(double value)
{
    return value < 0 || value > 0;
}

#endif
