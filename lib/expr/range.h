/* Interval arithmetic: all that an expression can give when its leaves lie in ranges. */
#ifndef WILE_RANGE_H
#define WILE_RANGE_H

#include "expr/expr.h"

/* The numbers from `low` to `high`, of which there are none if low > high; and perhaps NaN. */
typedef struct wile__range {
    double low, high;
    bool nan;
} wile__range;

/* All that a field of this type can hold. */
wile__range wile__range_of_type(wile_type type);
wile__range wile__range_of_value(double value);

/* Encloses every result of the evaluator's operator. A unary one ignores `right`. */
wile__range wile__range_apply(wile__operator op, wile__range left, wile__range right);

static inline bool wile__range_has_numbers(wile__range range)
{
    return range.low <= range.high;
}

/* Whether some value in the range counts as `truth`. */
static inline bool wile__range_can_be(wile__range range, bool truth)
{
    if (truth)
        return wile__range_has_numbers(range) && (range.low < 0 || range.high > 0);
    return range.nan || (range.low <= 0 && range.high >= 0);
}

#endif
