#include "expr/expr.h"

#include "base/number.h"

#include <math.h>

typedef struct expr_reader {
    const wile__expr *nodes;
    wile__read_fn *read;
    void *user;
} expr_reader;

int wile__expr_add(wile__exprs *exprs, wile__arena *arena, wile__expr node)
{
    wile__expr *nodes =
        wile__arena_grow(arena, exprs->nodes, exprs->count, &exprs->capacity, sizeof node);
    if (!nodes)
        return -1;
    int left = node.left < 0 ? 0 : nodes[node.left].height;
    int right = node.right < 0 ? 0 : nodes[node.right].height;
    node.height = 1 + (left > right ? left : right);
    exprs->nodes = nodes;
    nodes[exprs->count] = node;
    return exprs->count++;
}

double wile__expr_apply(wile__operator op, double left, double right)
{
    /* clang-format off */
    switch (op) {
    case WILE_OP_EQUAL: return left == right;
    case WILE_OP_UNEQUAL: return left != right;
    case WILE_OP_LESS: return left < right;
    case WILE_OP_AT_MOST: return left <= right;
    case WILE_OP_GREATER: return left > right;
    case WILE_OP_AT_LEAST: return left >= right;
    case WILE_OP_ADD: return left + right;
    case WILE_OP_SUBTRACT: return left - right;
    case WILE_OP_MULTIPLY: return left * right;
    case WILE_OP_DIVIDE: return left / right;
    case WILE_OP_REMAINDER: return fmod(left, right);
    /* ECMAScript, unlike C, has no answer for 1 to the power of NaN or infinity. */
    case WILE_OP_POW: return fabs(left) == 1 && !isfinite(right) ? (double)NAN : pow(left, right);
    case WILE_OP_MIN: return left < right || isnan(left) || (left == right && signbit(left)) ? left : right;
    default: return left > right || isnan(left) || (left == right && signbit(right)) ? left : right;
    }
    /* clang-format on */
}

static double evaluate_node(const expr_reader *reader, const wile__expr *node, wile_type *type);

/* Leaves are most of a tree, so they cost no recursion. */
static inline double evaluate_operand(const expr_reader *reader, int index, wile_type *type)
{
    const wile__expr *node = &reader->nodes[index];
    if (node->op == WILE_OP_NUMBER)
        return node->value;
    return node->left < 0 ? reader->read(reader->user, node, type)
                          : evaluate_node(reader, node, type);
}

static double evaluate_node(const expr_reader *reader, const wile__expr *node, wile_type *type)
{
    wile_type left_type = WILE_TYPE_DOUBLE;
    wile_type right_type = WILE_TYPE_DOUBLE;
    double left = evaluate_operand(reader, node->left, &left_type);
    *type = WILE_TYPE_DOUBLE;
    if (node->right < 0)
        return node->op == WILE_OP_NOT   ? !wile__truthy(left)
               : node->op == WILE_OP_ABS ? fabs(left)
                                         : -left;
    if (node->op == WILE_OP_IF) {
        const wile__expr *either = &reader->nodes[node->right];
        return evaluate_operand(reader, wile__truthy(left) ? either->left : either->right,
                                &right_type);
    }
    bool logical = node->op == WILE_OP_AND || node->op == WILE_OP_OR;
    if (logical && wile__truthy(left) == (node->op == WILE_OP_OR))
        return left;
    double right = evaluate_operand(reader, node->right, &right_type);
    if (logical)
        return right;
    /* A payload's type is known only now. Literals beside variables were rounded when parsed. */
    if (left_type == WILE_TYPE_FLOAT && wile__is_comparison(node->op) &&
        reader->nodes[node->right].op == WILE_OP_NUMBER)
        right = wile__value_round(left_type, right);
    if (right_type == WILE_TYPE_FLOAT && wile__is_comparison(node->op) &&
        reader->nodes[node->left].op == WILE_OP_NUMBER)
        left = wile__value_round(right_type, left);
    return wile__expr_apply(node->op, left, right);
}

double wile__expr_value(const wile__expr *nodes, int root, wile__read_fn *read, void *user)
{
    expr_reader reader = {nodes, read, user};
    wile_type type = WILE_TYPE_DOUBLE;
    return evaluate_operand(&reader, root, &type);
}
