/* The numbers of a search. Each unknown has a range, and each fact that is assumed shrinks it.
 *
 * Given hp * 2 < 30 with hp in [0, 255], it bisects for the longest stretch at each end on which
 * interval arithmetic shows the fact false throughout, and cuts that off, leaving [0, 14]. So no
 * operator needs an inverse, and rounding cannot spoil a proof.
 *
 * Once every fact is in, the unknowns are fixed one at a time: first at the simplest number in the
 * range, and failing that in the parts above and below it. The real evaluator checks the result. */
#include "expr/narrow.h"

#include "base/number.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { NARROW_DEPTH = 600, NARROW_ROUNDS = 6, NARROW_SPLITS = 48 };

bool wile__solver_spent(wile__solver *solver)
{
    bool spent = solver->spent > solver->effort || solver->depth > NARROW_DEPTH ||
                 solver->trail_count == WILE_SOLVE_TRAIL;
    solver->unsure |= spent;
    return spent || (solver->unsure && solver->proof_only);
}

/* A guard function may answer near(2) and near(5) differently, or near(hp) from call to call. */
static bool narrow_same_call(const wile__use *a, const wile__use *b)
{
    int count = a ? a->callee.argument_count : 0;
    if (a == b || !b)
        return !count || a == b;
    bool same = count == b->callee.argument_count && !(count && (a->is_computed || b->is_computed));
    for (int i = 0; same && i < count; i++)
        same = a->callee.arguments[i].number == b->callee.arguments[i].number &&
               a->callee.arguments[i].string == b->callee.arguments[i].string;
    return same;
}

/* NULL for a leaf that cannot run, and when there are too many. */
static wile__unknown *narrow_unknown(wile__solver *solver, const wile__expr *leaf, int scope)
{
    scope = leaf->op == WILE_OP_IN ? scope : 0;
    for (int i = 0; i < solver->unknown_count; i++) {
        wile__unknown *unknown = &solver->unknowns[i];
        if (unknown->leaf->index == leaf->index && unknown->leaf->op == leaf->op &&
            unknown->scope == scope &&
            (leaf->op != WILE_OP_PREDICATE || narrow_same_call(unknown->leaf->use, leaf->use)))
            return unknown;
    }
    if (leaf->op == WILE_OP_UNKNOWN || solver->unknown_count == WILE_SOLVE_UNKNOWNS)
        return NULL;
    wile__unknown *unknown = &solver->unknowns[solver->unknown_count++];
    *unknown = (wile__unknown){.leaf = leaf, .scope = scope};
    unknown->range = wile__range_of_type(WILE_TYPE_DOUBLE);
    solver->describe(solver->user, unknown);
    return unknown;
}

/* The evaluator rounds a literal that is compared with a float payload. */
static wile__range narrow_operand(wile__solver *solver, const wile__expr *node, int operand,
                                  int scope)
{
    const wile__expr *own = &solver->nodes[operand];
    const wile__expr *other = &solver->nodes[operand == node->left ? node->right : node->left];
    if (own->op != WILE_OP_NUMBER || other->op != WILE_OP_PAYLOAD || !wile__is_comparison(node->op))
        return wile__solver_range(solver, operand, scope);
    const wile__unknown *unknown = narrow_unknown(solver, other, scope);
    double rounded = wile__value_round(WILE_TYPE_FLOAT, own->value);
    if (!unknown || unknown->uncontrolled)
        return (wile__range){fmin(rounded, own->value), fmax(rounded, own->value),
                             isnan(rounded) != 0};
    return wile__range_of_value(unknown->type == WILE_TYPE_FLOAT ? rounded : own->value);
}

/* Both sides are visited even so, because that is how their unknowns are met. */
static wile__range narrow_conditional(wile__solver *solver, const wile__expr *node, int scope)
{
    const wile__expr *either = &solver->nodes[node->right];
    wile__range test = wile__solver_range(solver, node->left, scope);
    wile__range yes = wile__solver_range(solver, either->left, scope);
    wile__range no = wile__solver_range(solver, either->right, scope);
    for (const wile__assumed_test *at = solver->tests; at; at = at->outer)
        if (&solver->nodes[at->conditional] == node && at->scope == scope)
            return at->truth ? yes : no;
    if (!wile__range_can_be(test, false))
        return yes;
    return wile__range_can_be(test, true) ? wile__range_apply(WILE_OP_EITHER, yes, no) : no;
}

wile__range wile__solver_range(wile__solver *solver, int root, int scope)
{
    const wile__expr *node = &solver->nodes[root];
    solver->spent++;
    if (node->op == WILE_OP_NUMBER)
        return wile__range_of_value(node->value);
    if (node->left < 0) {
        const wile__unknown *unknown = narrow_unknown(solver, node, scope);
        return unknown ? unknown->range : wile__range_of_type(WILE_TYPE_DOUBLE);
    }
    if (node->right < 0) {
        wile__range operand = wile__solver_range(solver, node->left, scope);
        return wile__range_apply(node->op, operand, operand);
    }
    if (node->op == WILE_OP_IF)
        return narrow_conditional(solver, node, scope);
    wile__range left = narrow_operand(solver, node, node->left, scope);
    return wile__range_apply(node->op, left, narrow_operand(solver, node, node->right, scope));
}

static bool narrow_holds(wile__solver *solver, wile__goal fact)
{
    return wile__range_can_be(wile__solver_range(solver, fact.root, fact.scope), fact.truth);
}

typedef struct narrow_reader {
    wile__solver *solver;
    int scope;
    bool exact;
} narrow_reader;

static double narrow_read(void *user, const wile__expr *leaf, wile_type *type)
{
    narrow_reader *reader = user;
    const wile__unknown *unknown = narrow_unknown(reader->solver, leaf, reader->scope);
    wile__range range = unknown ? unknown->range : wile__range_of_type(WILE_TYPE_DOUBLE);
    reader->solver->spent++;
    reader->exact &= range.nan ? range.low > range.high : range.low == range.high;
    *type = unknown && leaf->op == WILE_OP_PAYLOAD ? unknown->type : WILE_TYPE_DOUBLE;
    return range.nan ? (double)NAN : range.low + 0.0;
}

/* The evaluator has the last word, unless it reads something that has no single value. */
bool wile__solver_satisfied(wile__solver *solver)
{
    /* The values must do by themselves, whichever way an uncontrolled test goes. */
    const wile__assumed_test *tests = solver->tests;
    bool met = true;
    solver->tests = NULL;
    for (int i = 0; met && i < solver->goal_count; i++) {
        wile__goal goal = solver->goals[i];
        narrow_reader reader = {solver, goal.scope, true};
        bool truth = wile__truthy(wile__expr_value(solver->nodes, goal.root, narrow_read, &reader));
        met = reader.exact
                  ? truth == goal.truth
                  : !narrow_holds(solver, (wile__goal){goal.root, !goal.truth, goal.scope});
    }
    solver->tests = tests;
    return met;
}

static bool narrow_is_whole(const wile__solver *solver, const wile__unknown *unknown)
{
    return solver->whole || (unknown->type != WILE_TYPE_DOUBLE && unknown->type != WILE_TYPE_FLOAT);
}

/* The nearest value that the unknown can hold, at or above `value` if `up`, else at or below. */
static double narrow_snap(const wile__solver *solver, const wile__unknown *unknown, double value,
                          bool up)
{
    if (narrow_is_whole(solver, unknown))
        value = up ? ceil(value) : floor(value);
    if (unknown->type != WILE_TYPE_FLOAT)
        return value;
    float near = (float)wile__value_round(WILE_TYPE_FLOAT, value);
    return (up ? near < value : near > value) ? nextafterf(near, up ? HUGE_VALF : -HUGE_VALF)
                                              : near;
}

/* Gives an unknown a smaller range, which can be undone. False if nothing is left of it. */
static bool narrow_to(wile__solver *solver, wile__unknown *unknown, wile__range range)
{
    if (wile__solver_spent(solver))
        return false;
    solver->trail[solver->trail_count++] =
        (struct wile__undo){(int)(unknown - solver->unknowns), unknown->range};
    unknown->range = (wile__range){narrow_snap(solver, unknown, range.low, true),
                                   narrow_snap(solver, unknown, range.high, false), range.nan};
    return range.nan || wile__range_has_numbers(unknown->range);
}

void wile__solver_undo(wile__solver *solver, int trail_count)
{
    assert(trail_count >= 0 && trail_count <= solver->trail_count);
    while (solver->trail_count > trail_count) {
        const struct wile__undo *undo = &solver->trail[--solver->trail_count];
        solver->unknowns[undo->unknown].range = undo->range;
    }
}

/* Numbers the doubles in order, so that any range is halved in at most 64 steps. */
static int64_t narrow_rank(double value)
{
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits < 0 ? -(bits & INT64_MAX) : bits;
}

static double narrow_unrank(int64_t rank)
{
    double size;
    int64_t bits = rank < 0 ? -rank : rank;
    memcpy(&size, &bits, sizeof size);
    return rank < 0 ? -size : size;
}

static bool narrow_holds_between(wile__solver *solver, wile__unknown *unknown, wile__goal fact,
                                 double a, double b)
{
    unknown->range = (wile__range){a < b ? a : b, a < b ? b : a, false};
    return narrow_holds(solver, fact);
}

/* Moves the end `from` toward `to` while the fact fails on all that it passes. */
static double narrow_end(wile__solver *solver, wile__unknown *unknown, wile__goal fact, double from,
                         double to)
{
    if (narrow_holds_between(solver, unknown, fact, from, from))
        return from;
    int64_t fails = narrow_rank(from);
    int64_t holds = narrow_rank(to);
    /* Most facts compare with a literal, and then the answer lies right beside it. */
    const wile__expr *top = &solver->nodes[fact.root];
    double literal = top->right < 0 ? 0 : solver->nodes[top->right].value;
    int64_t guess = isfinite(literal) ? narrow_rank(literal) - 1 : 0;
    for (int step = 0; holds > fails + 1 || holds < fails - 1; step++) {
        int64_t middle =
            (fails < 0) == (holds < 0) ? fails + (holds - fails) / 2 : (fails + holds) / 2;
        if (step < 3 && (guess + step > fails) == (guess + step < holds) && guess + step != fails &&
            guess + step != holds)
            middle = guess + step;
        if (narrow_holds_between(solver, unknown, fact, from, narrow_unrank(middle)))
            holds = middle;
        else
            fails = middle;
    }
    return narrow_unrank(holds);
}

static bool narrow_leaf(wile__solver *solver, wile__unknown *unknown, wile__goal fact)
{
    wile__range was = unknown->range;
    wile__range fit = wile__range_of_value((double)NAN);
    unknown->range = fit;
    fit.nan = was.nan && narrow_holds(solver, fact);
    if (wile__range_has_numbers(was) &&
        narrow_holds_between(solver, unknown, fact, was.low, was.high)) {
        fit.low = narrow_end(solver, unknown, fact, was.low, was.high);
        fit.high = narrow_end(solver, unknown, fact, was.high, fit.low);
    }
    unknown->range = was;
    bool same = wile__range_has_numbers(was) ? fit.low == was.low && fit.high == was.high : true;
    return (same && fit.nan == was.nan) || narrow_to(solver, unknown, fit);
}

static bool narrow_under(wile__solver *solver, int root, wile__goal fact)
{
    const wile__expr *node = &solver->nodes[root];
    if (node->left >= 0)
        return narrow_under(solver, node->left, fact) &&
               (node->right < 0 || narrow_under(solver, node->right, fact));
    wile__unknown *unknown =
        node->op == WILE_OP_NUMBER ? NULL : narrow_unknown(solver, node, fact.scope);
    return !unknown || unknown->uncontrolled ||
           (!wile__solver_spent(solver) && narrow_leaf(solver, unknown, fact));
}

bool wile__solver_narrow(wile__solver *solver, int first)
{
    for (int round = 0; round < NARROW_ROUNDS; round++, first = 0) {
        int mark = solver->trail_count;
        for (int i = first; i < solver->fact_count; i++) {
            wile__goal fact = solver->facts[i];
            if (!narrow_holds(solver, fact) || !narrow_under(solver, fact.root, fact))
                return false;
        }
        if (solver->trail_count == mark)
            break;
    }
    return true;
}

/* The number with the fewest decimals in a range, and of those the nearest to zero. */
static double narrow_simplest(const wile__solver *solver, const wile__unknown *unknown)
{
    wile__range range = unknown->range;
    if (range.low <= 0 && range.high >= 0)
        return 0;
    double sign = range.low > 0 ? 1 : -1;
    double near = sign > 0 ? range.low : -range.high;
    double far = sign > 0 ? range.high : -range.low;
    double scale = 1;
    for (int digits = 0; digits < 16 && !narrow_is_whole(solver, unknown); digits++, scale *= 10) {
        for (int step = 0; step < 2; step++) {
            double value = wile__value_round(unknown->type, (floor(near * scale) + step) / scale);
            if (value >= near && value <= far)
                return sign * value;
        }
    }
    return sign * near;
}

static bool narrow_pick_from(wile__solver *solver, int index, int splits);

static bool narrow_try(wile__solver *solver, int index, int splits, wile__range range)
{
    int mark = solver->trail_count;
    solver->depth++;
    bool found = narrow_to(solver, &solver->unknowns[index], range) &&
                 wile__solver_narrow(solver, 0) && narrow_pick_from(solver, index, splits);
    solver->depth--;
    if (!found)
        wile__solver_undo(solver, mark);
    return found;
}

/* Tries the numbers beyond `tried` as far as `end`: a nearer part, and then the rest. */
static bool narrow_try_beyond(wile__solver *solver, int index, int splits, double tried, double end)
{
    if (tried == end)
        return false;
    double first = nextafter(tried, end);
    double reach = fmin(fabs(end - tried) / 2, 8 * fabs(tried) + 16);
    double middle = first;
    if (!isinf(tried))
        middle += end > tried ? reach : -reach;
    middle = end > tried ? fmin(middle, end) : fmax(middle, end);
    double next = nextafter(middle, end);
    wile__range nearer = {fmin(first, middle), fmax(first, middle), false};
    wile__range rest = {fmin(next, end), fmax(next, end), false};
    return narrow_try(solver, index, splits, nearer) ||
           (middle != end && narrow_try(solver, index, splits, rest));
}

static bool narrow_is_open(const wile__unknown *unknown)
{
    wile__range range = unknown->range;
    return !unknown->uncontrolled &&
           (range.low < range.high || (range.nan && range.low == range.high));
}

static bool narrow_pick_from(wile__solver *solver, int index, int splits)
{
    for (; index < solver->unknown_count && !narrow_is_open(&solver->unknowns[index]); index++)
        splits = 0;
    if (index == solver->unknown_count || splits == solver->split_limit) {
        bool found = index == solver->unknown_count && wile__solver_satisfied(solver);
        solver->unsure |= !found;
        return found;
    }
    wile__range range = solver->unknowns[index].range;
    double value = narrow_simplest(solver, &solver->unknowns[index]);
    return narrow_try(solver, index, splits, wile__range_of_value(value)) ||
           narrow_try_beyond(solver, index, splits + 1, value, range.high) ||
           narrow_try_beyond(solver, index, splits + 1, value, range.low) ||
           (range.nan && narrow_try(solver, index, splits, wile__range_of_value((double)NAN)));
}

/* One try at the search, which proves nothing and gets a share of the effort. */
static bool narrow_pick_early(wile__solver *solver, bool whole, int splits)
{
    const double modest = 1e6;
    long effort = solver->effort;
    bool unsure = solver->unsure;
    int mark = solver->trail_count;
    bool found = true;
    solver->effort = solver->spent + (effort - solver->spent) / 4;
    solver->whole = whole;
    solver->split_limit = splits;
    for (int i = 0; whole && found && i < solver->unknown_count; i++) {
        wile__unknown *unknown = &solver->unknowns[i];
        wile__range range = {fmax(unknown->range.low, -modest), fmin(unknown->range.high, modest),
                             false};
        found = !narrow_is_open(unknown) || narrow_to(solver, unknown, range);
    }
    found = found && wile__solver_narrow(solver, 0) && narrow_pick_from(solver, 0, 0);
    if (!found)
        wile__solver_undo(solver, mark);
    solver->whole = false;
    solver->effort = effort;
    solver->unsure = unsure;
    return found;
}

/* Modest whole numbers read best. Shallow tries keep one hopeless value from taking all the effort.
 */
bool wile__solver_pick(wile__solver *solver)
{
    if (!solver->proof_only &&
        (narrow_pick_early(solver, true, 2) || narrow_pick_early(solver, true, NARROW_SPLITS) ||
         narrow_pick_early(solver, false, 2) || narrow_pick_early(solver, false, 5)))
        return true;
    solver->split_limit = NARROW_SPLITS;
    return narrow_pick_from(solver, 0, 0);
}
