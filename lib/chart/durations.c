/* Durations, which come as nanoseconds or as an expression in seconds. An expression that is
 * constant, such as `STUN * 2`, becomes nanoseconds here. */
#include "chart/passes.h"

#include <wile/outline_detail.h>

#include "base/number.h"

static wile__duration checked_time(wile__compiler *compiler, const wile_row *row, int64_t time)
{
    if (time >= 0 && time <= WILE_TIME_MAX)
        return (wile__duration){time, -1, NULL};
    wile__complain(compiler, WILE_ERROR, row, "a duration %s",
                   time == WILE_NO_UNIT_ ? "needs a unit; write WILE_MS(n) or WILE_SECONDS(n)"
                                         : "must be from 0 to 146 years");
    return (wile__duration){0, -1, NULL};
}

static void refuse_lone_number(wile__compiler *compiler, const wile_row *row, const char *text,
                               double value)
{
    char number[40];
    wile__text shown = wile__text_fixed(number, sizeof number);
    wile__text_number(&shown, value);
    compiler->word = text;
    wile__complain(compiler, WILE_ERROR, row,
                   "the duration `%s` is %s with no unit; write %ss or %sms where it is given",
                   text, number, number, number);
}

wile__duration wile__compile_duration(wile__compiler *compiler, const wile_row *row,
                                      const char *text, int64_t time)
{
    if (!text || !wile__duration_parse(text, &time))
        return checked_time(compiler, row, time);
    /* A timer may start on entry, when there need be no event. */
    int transition = compiler->transition;
    if (row->kind != WILE_ROW_DELAY)
        compiler->transition = -1;
    wile__duration duration = {0, wile__compile_expression(compiler, row, text), text};
    compiler->transition = transition;
    const wile__expr *node =
        duration.root < 0 ? NULL : &compiler->chart->exprs.nodes[duration.root];
    if (!node || node->op != WILE_OP_NUMBER || (!node->is_named && !node->lacks_unit))
        return duration;
    if (node->lacks_unit && node->value != 0) {
        refuse_lone_number(compiler, row, text, node->value);
        return duration;
    }
    bool fits = node->value >= 0 && node->value <= wile_time_to_seconds(WILE_TIME_MAX);
    duration = checked_time(compiler, row, fits ? wile_time_from_seconds(node->value) : -1);
    duration.text = node->is_named ? text : NULL;
    return duration;
}
