/* Expressions: a subset of ECMAScript, parsed to a tree of nodes in one array. */
#ifndef WILE_EXPR_H
#define WILE_EXPR_H

#include "base/memory.h"
#include "base/text.h"

#include <wile/call.h>

enum {
    WILE_EXPR_MAX_NESTING = 128, /* parentheses, calls and unary operators */
    WILE_EXPR_MAX_HEIGHT = 1024  /* of the tree, which a long chain of operators also raises */
};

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

/* Appends a node and sets its height. Returns its index, or -1 if memory ran out. */
int wile__expr_add(wile__exprs *exprs, wile__arena *arena, wile__expr node);

/* Gives the value of a leaf other than a number. It sets *type if that is not double. */
typedef double wile__read_fn(void *user, const wile__expr *leaf, wile_type *type);

double wile__expr_value(const wile__expr *nodes, int root, wile__read_fn *read, void *user);

/* A comparison, or arithmetic on two values. */
double wile__expr_apply(wile__operator op, double left, double right);

/* As in ECMAScript: zero and NaN are false. */
static inline bool wile__truthy(double value)
{
    return value < 0 || value > 0;
}

static inline bool wile__is_comparison(wile__operator op)
{
    return op == WILE_OP_EQUAL || op == WILE_OP_UNEQUAL || op == WILE_OP_LESS ||
           op == WILE_OP_AT_MOST || op == WILE_OP_GREATER || op == WILE_OP_AT_LEAST;
}

/* The comparison that means the same with its operands swapped. */
static inline wile__operator wile__mirrored(wile__operator op)
{
    if (op == WILE_OP_LESS || op == WILE_OP_GREATER)
        return op == WILE_OP_LESS ? WILE_OP_GREATER : WILE_OP_LESS;
    if (op == WILE_OP_AT_MOST || op == WILE_OP_AT_LEAST)
        return op == WILE_OP_AT_MOST ? WILE_OP_AT_LEAST : WILE_OP_AT_MOST;
    return op;
}

#endif
