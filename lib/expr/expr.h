/* Expressions: a subset of ECMAScript, parsed to a tree of nodes in one array. */
#ifndef WILE_EXPR_H
#define WILE_EXPR_H

#include "base/memory.h"
#include "base/text.h"

#include <wile/detail/expressions.h>

enum {
    WILE_EXPR_MAX_NESTING = 128, /* parentheses, calls and unary operators */
    WILE_EXPR_MAX_HEIGHT = 1024  /* of the tree, which a long chain of operators also raises */
};

/* Appends a node and sets its height. Returns its index, or -1 if memory ran out. */
int wile__expr_add(wile__exprs *exprs, wile__arena *arena, wile__expr node);

/* Gives the value of a leaf other than a number. It sets *type if that is not double. */
typedef double wile__read_fn(void *user, const wile__expr *leaf, wile_type *type);

double wile__expr_value(const wile__expr *nodes, int root, wile__read_fn *read, void *user);

/* A comparison, or arithmetic on two values. */
double wile__expr_apply(wile__operator op, double left, double right);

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
