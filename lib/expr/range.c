/* Each operator takes ranges to a range that holds all it could give: [1, 2] + [10, 20] is [11,
 * 22], and [1, 2] < [10, 20] is [1, 1], always true. A result may be too wide but never too narrow.
 * Most operators are settled by their four corners. Rounding never reverses an order, so ends
 * computed in doubles enclose what doubles compute. */
#include "expr/range.h"

#include "base/number.h"

#include <math.h>

static wile__range range_between(double low, double high)
{
    return (wile__range){low, high, false};
}

static wile__range range_none(void)
{
    return range_between(HUGE_VAL, -HUGE_VAL);
}

wile__range wile__range_of_type(wile_type type)
{
    if (type == WILE_TYPE_BOOL)
        return range_between(0, 1);
    return (wile__range){wile__value_round(type, -HUGE_VAL), wile__value_round(type, HUGE_VAL),
                         type == WILE_TYPE_DOUBLE || type == WILE_TYPE_FLOAT};
}

wile__range wile__range_of_value(double value)
{
    return isnan(value) ? (wile__range){HUGE_VAL, -HUGE_VAL, true} : range_between(value, value);
}

static wile__range range_join(wile__range a, wile__range b)
{
    wile__range both = wile__range_has_numbers(a) ? a : b;
    if (wile__range_has_numbers(b)) {
        both.low = b.low < both.low ? b.low : both.low;
        both.high = b.high > both.high ? b.high : both.high;
    }
    both.nan = a.nan || b.nan;
    return both;
}

static wile__range range_truth(bool can_be_false, bool can_be_true)
{
    return range_between(can_be_false ? 0 : 1, can_be_true ? 1 : 0);
}

static wile__range range_negated(wile__range a)
{
    return (wile__range){-a.high, -a.low, a.nan};
}

static wile__range range_magnitude(wile__range a)
{
    if (!wile__range_has_numbers(a) || a.low >= 0)
        return a;
    return a.high <= 0 ? range_negated(a) : (wile__range){0, fmax(-a.low, a.high), a.nan};
}

static bool range_has_zero(wile__range a)
{
    return a.low <= 0 && a.high >= 0;
}

static bool range_has_infinity(wile__range a)
{
    return isinf(a.low) || isinf(a.high);
}

static wile__range range_compare(wile__operator op, wile__range a, wile__range b)
{
    bool numbers = wile__range_has_numbers(a) && wile__range_has_numbers(b);
    bool less = numbers && a.low < b.high;
    bool greater = numbers && a.high > b.low;
    bool equal = numbers && a.low <= b.high && b.low <= a.high;
    bool unordered = a.nan || b.nan;
    /* clang-format off */
    switch (op) {
    case WILE_OP_EQUAL: return range_truth(less || greater || unordered, equal);
    case WILE_OP_UNEQUAL: return range_truth(equal, less || greater || unordered);
    case WILE_OP_LESS: return range_truth(equal || greater || unordered, less);
    case WILE_OP_AT_MOST: return range_truth(greater || unordered, less || equal);
    case WILE_OP_GREATER: return range_truth(equal || less || unordered, greater);
    default: return range_truth(less || unordered, greater || equal);
    }
    /* clang-format on */
}

/* && and || give one of their operands. */
static wile__range range_logic(wile__operator op, wile__range a, wile__range b)
{
    bool decides = op == WILE_OP_OR;
    wile__range early = range_none();
    if (!decides) {
        early = range_has_zero(a) ? range_between(0, 0) : early;
        early.nan = a.nan;
    } else if (wile__range_can_be(a, true)) {
        early = range_between(a.low == 0 ? nextafter(0, 1) : a.low,
                              a.high == 0 ? nextafter(0, -1) : a.high);
    }
    return wile__range_can_be(a, !decides) ? range_join(early, b) : early;
}

/* For an operator that is monotonic in each operand. */
static wile__range range_corners(wile__operator op, wile__range a, wile__range b)
{
    wile__range all = range_none();
    for (int i = 0; i < 4; i++) {
        double corner = wile__expr_apply(op, i & 1 ? a.high : a.low, i & 2 ? b.high : b.low);
        all = range_join(all, wile__range_of_value(corner));
    }
    return all;
}

static wile__range range_remainder(wile__range a, wile__range b)
{
    wile__range size = range_magnitude(a);
    wile__range period = range_magnitude(b);
    bool one_sign = a.low >= 0 || a.high <= 0;
    if (one_sign && period.low == period.high && size.high - size.low < period.low &&
        fmod(size.low, period.low) <= fmod(size.high, period.low))
        return range_corners(WILE_OP_REMAINDER, a, period);
    double most = fmin(size.high, nextafter(period.high, 0));
    return (wile__range){a.low < 0 ? -most : 0, a.high > 0 ? most : 0,
                         range_has_infinity(a) || range_has_zero(b)};
}

static wile__range range_power_of_size(wile__range size, wile__range b)
{
    wile__range power =
        range_corners(WILE_OP_POW, range_between(fabs(size.low), fabs(size.high)), b);
    if (size.low <= 1 && size.high >= 1)
        power = range_join(power, (wile__range){1, 1, range_has_infinity(b)});
    /* A library's pow may be a few units off in the last place. */
    power.low *= 1 - 1e-15;
    power.high *= 1 + 1e-15;
    return power;
}

static wile__range range_power(wile__range a, wile__range b)
{
    bool even = b.low == b.high && fmod(b.low, 2) == 0;
    bool odd = b.low == b.high && fabs(fmod(b.low, 2)) == 1;
    wile__range all = range_none();
    if (a.high >= 0)
        all = range_power_of_size(range_between(fmax(a.low, 0), a.high), b);
    /* A zero may be negative, which shows only under a negative power. */
    if (a.low < 0 || (a.low == 0 && b.low < 0)) {
        wile__range size = range_power_of_size(range_between(fmax(-a.high, 0), -a.low), b);
        all = odd ? all : range_join(all, size);
        all = even ? all : range_join(all, range_negated(size));
        all.nan |= !even && !odd;
    }
    return all;
}

static wile__range range_arithmetic(wile__operator op, wile__range a, wile__range b)
{
    if (op == WILE_OP_DIVIDE && range_has_zero(b))
        return wile__range_of_type(WILE_TYPE_DOUBLE);
    if (a.low == a.high && b.low == b.high && (op != WILE_OP_POW || a.low != 0 || b.low >= 0))
        return wile__range_of_value(wile__expr_apply(op, a.low, b.low));
    if (op == WILE_OP_REMAINDER)
        return range_remainder(a, b);
    if (op == WILE_OP_POW)
        return range_power(a, b);
    wile__range all = range_corners(op, a, b);
    /* A corner that is NaN may hide the zero that lies beside it. */
    if (op == WILE_OP_DIVIDE && range_has_infinity(b))
        all = range_join(all, range_between(0, 0));
    if (op == WILE_OP_MULTIPLY && ((range_has_zero(a) && range_has_infinity(b)) ||
                                   (range_has_zero(b) && range_has_infinity(a))))
        all = range_join(all, (wile__range){0, 0, true});
    return all;
}

wile__range wile__range_apply(wile__operator op, wile__range left, wile__range right)
{
    if (op == WILE_OP_NOT)
        return range_truth(wile__range_can_be(left, true), wile__range_can_be(left, false));
    if (op == WILE_OP_NEGATE || op == WILE_OP_ABS)
        return op == WILE_OP_ABS ? range_magnitude(left) : range_negated(left);
    if (op == WILE_OP_AND || op == WILE_OP_OR)
        return range_logic(op, left, right);
    if (op == WILE_OP_IF || op == WILE_OP_EITHER)
        return op == WILE_OP_IF ? right : range_join(left, right);
    if (wile__is_comparison(op))
        return range_compare(op, left, right);
    bool numbers = wile__range_has_numbers(left) && wile__range_has_numbers(right);
    wile__range result = numbers ? range_arithmetic(op, left, right) : range_none();
    /* Anything to the power of 0 is 1, NaN too. C says the same of 1 to any power; we do not. */
    if (op == WILE_OP_POW && left.nan && range_has_zero(right)) {
        result = range_join(result, range_between(1, 1));
        left.nan = right.low < right.high;
    }
    result.nan |= left.nan || right.nan;
    return result;
}
