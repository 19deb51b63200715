/* The logic of a search: && || ! and ?: become cases, each of them a list of comparisons to assume.
 *
 *     hp < 20 && (ammo == 0 || hp > 50)
 *
 * The search assumes hp < 20, and narrow.c shrinks the range of hp to fit. The || then gives two
 * cases. The first assumes ammo == 0, and values are picked from what is left of the ranges. Had
 * that failed, its narrowing would be undone, and hp > 50 would fail at once on the range of hp.
 * When every case fails that way, it is proved that there are no such values. */
#include "expr/solve.h"

#include "expr/narrow.h"

#include <math.h>

/* The parts of the goal in hand that are still to be met. */
typedef struct solve_agenda {
    wile__goal goal;
    const struct solve_agenda *next;
} solve_agenda;

enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_NONE = 8, ORDER_ANY = 15 };

/* The orders of its operands under which a comparison has the wanted truth. */
static unsigned solve_orders(wile__operator op, bool truth)
{
    unsigned orders = (wile__expr_apply(op, 0, 1) != 0 ? ORDER_LESS : 0U) |
                      (wile__expr_apply(op, 0, 0) != 0 ? ORDER_EQUAL : 0U) |
                      (wile__expr_apply(op, 1, 0) != 0 ? ORDER_GREATER : 0U) |
                      (op == WILE_OP_UNEQUAL ? ORDER_NONE : 0U);
    return truth ? orders : ORDER_ANY & ~orders;
}

/* Whether two trees always have one value. Only variables are sure to read the same twice. */
static bool solve_same(wile__solver *solver, int a, int b)
{
    if (a < 0 || b < 0)
        return a == b;
    const wile__expr *x = &solver->nodes[a];
    const wile__expr *y = &solver->nodes[b];
    solver->spent++;
    if (x->op != y->op)
        return false;
    if (x->left >= 0)
        return solve_same(solver, x->left, y->left) && solve_same(solver, x->right, y->right);
    if (x->op == WILE_OP_NUMBER)
        return x->value == y->value && !signbit(x->value) == !signbit(y->value);
    return x->op == WILE_OP_VARIABLE && x->index == y->index;
}

/* Ranges cannot see that a < b rules out b <= a. */
static bool solve_contradicts(wile__solver *solver, wile__goal fact)
{
    const wile__expr *node = &solver->nodes[fact.root];
    if (!wile__is_comparison(node->op))
        return false;
    unsigned orders = solve_orders(node->op, fact.truth);
    if (solve_same(solver, node->left, node->right))
        orders &= ORDER_EQUAL | ORDER_NONE;
    for (int i = 0; i < solver->fact_count; i++) {
        const wile__expr *other = &solver->nodes[solver->facts[i].root];
        if (!wile__is_comparison(other->op))
            continue;
        if (solve_same(solver, node->left, other->left) &&
            solve_same(solver, node->right, other->right))
            orders &= solve_orders(other->op, solver->facts[i].truth);
        else if (solve_same(solver, node->left, other->right) &&
                 solve_same(solver, node->right, other->left))
            orders &= solve_orders(wile__mirrored(other->op), solver->facts[i].truth);
    }
    if (orders == ORDER_NONE)
        return !wile__solver_range(solver, node->left, fact.scope).nan &&
               !wile__solver_range(solver, node->right, fact.scope).nan;
    return !orders;
}

static bool solve_cases(wile__solver *solver, const solve_agenda *agenda, int next_goal);

static bool solve_assume(wile__solver *solver, wile__goal fact, const solve_agenda *rest,
                         int next_goal)
{
    if (solve_contradicts(solver, fact))
        return false;
    if (solver->fact_count == WILE_SOLVE_FACTS) {
        solver->unsure = true;
        return false;
    }
    int mark = solver->trail_count;
    solver->facts[solver->fact_count++] = fact;
    if (wile__solver_narrow(solver, solver->fact_count - 1) && solve_cases(solver, rest, next_goal))
        return true;
    solver->fact_count--;
    wile__solver_undo(solver, mark);
    return false;
}

/* The ?: in a tree whose test could still go either way, or -1. */
static int solve_open_conditional(wile__solver *solver, int root, int scope)
{
    const wile__expr *node = root < 0 ? NULL : &solver->nodes[root];
    if (!node || node->left < 0)
        return -1;
    solver->spent++;
    if (node->op == WILE_OP_IF) {
        wile__range test = wile__solver_range(solver, node->left, scope);
        bool is_assumed = false;
        for (const wile__assumed_test *at = solver->tests; at; at = at->outer)
            is_assumed |= at->conditional == root && at->scope == scope;
        if (!is_assumed && wile__range_can_be(test, true) && wile__range_can_be(test, false))
            return root;
    }
    int found = solve_open_conditional(solver, node->left, scope);
    return found >= 0 ? found : solve_open_conditional(solver, node->right, scope);
}

/* Two cases: the goal with the conditional's test true, and the goal with it false. */
static bool solve_both_ways(wile__solver *solver, int conditional, const solve_agenda *agenda,
                            int next_goal)
{
    wile__assumed_test test = {conditional, agenda->goal.scope, true, solver->tests};
    bool found = false;
    for (int way = 0; way < 2 && !found; way++) {
        test.truth = way == 0;
        solve_agenda first = {{solver->nodes[conditional].left, test.truth, test.scope}, agenda};
        solver->tests = &test;
        found = solve_cases(solver, &first, next_goal);
        solver->tests = test.outer;
    }
    return found;
}

static bool solve_split(wile__solver *solver, wile__goal goal, const solve_agenda *rest,
                        int next_goal)
{
    const wile__expr *node = &solver->nodes[goal.root];
    solve_agenda right = {{node->right, goal.truth, goal.scope}, rest};
    solve_agenda left = {{node->left, goal.truth, goal.scope}, rest};
    if (node->op == WILE_OP_NOT) {
        left.goal.truth = !goal.truth;
        return solve_cases(solver, &left, next_goal);
    }
    if (node->op != WILE_OP_AND && node->op != WILE_OP_OR) {
        int conditional = solve_open_conditional(solver, goal.root, goal.scope);
        if (conditional >= 0)
            return solve_both_ways(solver, conditional, &(solve_agenda){goal, rest}, next_goal);
        return solve_assume(solver, goal, rest, next_goal);
    }
    if ((node->op == WILE_OP_AND) != goal.truth)
        return solve_cases(solver, &left, next_goal) || solve_cases(solver, &right, next_goal);
    left.next = &right;
    return solve_cases(solver, &left, next_goal);
}

static bool solve_cases(wile__solver *solver, const solve_agenda *agenda, int next_goal)
{
    while (agenda || next_goal < solver->goal_count) {
        if (wile__solver_spent(solver))
            return false;
        wile__goal goal = agenda ? agenda->goal : solver->goals[next_goal++];
        agenda = agenda ? agenda->next : NULL;
        wile__range range = wile__solver_range(solver, goal.root, goal.scope);
        if (!wile__range_can_be(range, goal.truth))
            return false;
        if (wile__range_can_be(range, !goal.truth)) {
            solver->depth++;
            bool found = solve_split(solver, goal, agenda, next_goal);
            solver->depth--;
            return found;
        }
    }
    return wile__solver_pick(solver);
}

static wile__outcome solve_goals(wile__solver *solver, const wile__goal *goals, int count)
{
    solver->goals = goals;
    solver->goal_count = count;
    solver->unknown_count = solver->fact_count = solver->trail_count = solver->depth = 0;
    solver->spent = 0;
    solver->unsure = solver->whole = false;
    /* Meets every unknown now, so that each gets a value. */
    for (int i = 0; i < count; i++)
        wile__solver_range(solver, goals[i].root, goals[i].scope);
    if (solve_cases(solver, NULL, 0))
        return WILE_SOLVE_FOUND;
    return solver->unsure ? WILE_SOLVE_UNSURE : WILE_SOLVE_NONE;
}

wile__outcome wile__solve(wile__solver *solver, const wile__goal *goals, int count)
{
    solver->proof_only = false;
    wile__outcome outcome = solve_goals(solver, goals, count);
    for (int i = 0; outcome == WILE_SOLVE_FOUND && i < solver->unknown_count; i++) {
        wile__unknown *unknown = &solver->unknowns[i];
        wile__range found = unknown->range;
        if (unknown->has_preferred) {
            unknown->range = wile__range_of_value(unknown->preferred);
            if (!wile__solver_satisfied(solver))
                unknown->range = found;
        }
        unknown->value =
            wile__range_has_numbers(unknown->range) ? unknown->range.low + 0.0 : (double)NAN;
    }
    return outcome;
}

bool wile__refute(wile__solver *solver, const wile__goal *goals, int count)
{
    solver->proof_only = true;
    return solve_goals(solver, goals, count) == WILE_SOLVE_NONE;
}
