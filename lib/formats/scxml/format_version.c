/* Which version of the format a chart needs. Version 1 is all that release 1.0 reads, and a chart
 * that fits it is written in it. Anything more is version 2, which that release refuses by its
 * namespace before it can misread a word. */
#include "formats/scxml/written.h"

#include "base/number.h"
#include "chart/kinds.h"
#include "expr/token.h"
#include "formats/scxml/in_calls.h"

/* The token after a number with an optional minus, or `token` if it starts none. */
static wile__token skip_number(wile__token token, double *number)
{
    bool is_negative = wile__token_is(token, "-");
    wile__token digits = is_negative ? wile__token_after(token) : token;
    if (digits.kind != WILE_TOKEN_NUMBER)
        return token;
    *number = is_negative ? -digits.number : digits.number;
    return wile__token_after(digits);
}

bool wile__is_plain_argument(const char *arguments, double *number)
{
    wile__token first = wile__token_scan(arguments);
    return first.kind != WILE_TOKEN_END && skip_number(first, number).kind == WILE_TOKEN_END;
}

static bool is_guard(const wile_chart *chart, wile__token name)
{
    for (int i = 0; i < wile_view_chart(chart)->predicate_count; i++)
        if (wile__token_is(name, wile_view_predicate(chart, i)))
            return true;
    return false;
}

static bool starts_with(wile__token name, const char *prefix)
{
    return name.length > strlen(prefix) && strncmp(name.start, prefix, strlen(prefix)) == 0;
}

/* Version 1 has Math's functions, and the game's guards with one number at most. */
static bool is_new_call(const wile_chart *chart, wile__token name, wile__token first_argument)
{
    double number = 0;
    if (starts_with(name, "Math."))
        return false;
    if (wile__is_built_in(name.start, name.length) && !is_guard(chart, name))
        return true;
    return !wile__token_is(skip_number(first_argument, &number), ")");
}

/* A variable of the chart's own wins over a built-in name. */
static bool is_new_value(const wile_chart *chart, wile__token name)
{
    if (!wile__token_is(name, "dt") && !wile__token_is(name, "elapsed") &&
        !starts_with(name, "event."))
        return false;
    for (int i = 0; i < wile_view_chart(chart)->variable_count; i++)
        if (wile__token_is(name, wile_view_variable(chart, i)->name))
            return false;
    return true;
}

static bool is_new_expression(const wile_chart *chart, const char *text)
{
    for (wile__token token = wile__token_scan(text ? text : ""); token.kind != WILE_TOKEN_END;) {
        wile__token next = wile__token_after(token);
        wile__in_call call;
        if (wile__token_is(token, "In") && wile__read_in_argument(next.start, &call)) {
            token = wile__token_scan(call.end);
            continue;
        }
        bool has_unit = token.kind == WILE_TOKEN_NUMBER && next.kind == WILE_TOKEN_NAME;
        if (has_unit || token.kind == WILE_TOKEN_STRING || wile__token_is(token, "?"))
            return true;
        if (token.kind == WILE_TOKEN_NAME &&
            (wile__token_is(next, "(") ? is_new_call(chart, token, wile__token_after(next))
                                       : is_new_value(chart, token)))
            return true;
        token = next;
    }
    return false;
}

static bool is_new_duration(const char *text)
{
    wile_time time = 0;
    return text && wile__duration_parse(text, &time) != NULL;
}

static bool are_new_arguments(const char *text)
{
    double number = 0;
    return text && wile__token_scan(text).kind != WILE_TOKEN_END &&
           !wile__is_plain_argument(text, &number);
}

/* A log's expression does not count: what a reader cannot evaluate, it shows as written. */
static bool is_new_row(const wile_chart *chart, const wile_row *row)
{
    /* clang-format off */
    switch (row->kind) {
    case WILE_ROW_ON_DONE:  return row->text != NULL;
    case WILE_ROW_RESUME:   return row->b != 0;
    case WILE_ROW_CALL:
    case WILE_ROW_IF:       return are_new_arguments(row->detail);
    case WILE_ROW_VARIABLE:
    case WILE_ROW_ASSIGN:   return is_new_expression(chart, row->detail);
    case WILE_ROW_PAUSE:
    case WILE_ROW_WHEN:
    case WILE_ROW_WEIGHT:
    case WILE_ROW_SCORE:
    case WILE_ROW_BRANCH:
    case WILE_ROW_ELSE:     return is_new_expression(chart, row->text);
    case WILE_ROW_EVERY:
    case WILE_ROW_COOLDOWN:
    case WILE_ROW_HELD:
    case WILE_ROW_DELAY:    return is_new_duration(row->text);
    case WILE_ROW_AFTER:
        if (row->text && row->number == 0)
            return is_new_expression(chart, row->text);
        return is_new_duration(row->text) || (row->c && is_new_duration(row->detail));
    case WILE_ROW_EXACT_TIME:
    case WILE_ROW_CONSTANT:
    case WILE_ROW_ENUM:
    case WILE_ROW_MOUNT:
    case WILE_ROW_SEQUENCE:
    case WILE_ROW_STATE_VARIABLE:
    case WILE_ROW_FREEZE:
    case WILE_ROW_NO_REPEAT:
    case WILE_ROW_NEVER:
    case WILE_ROW_WHENEVER:
    case WILE_ROW_RANGE:
    case WILE_ROW_FINISH:   return true;
    default:                return false;
    }
    /* clang-format on */
}

static bool completes_by_a_final(const wile_chart *chart, int state)
{
    const wile_state_info *info = wile_view_state(chart, state);
    for (int child = state + 1; child < info->end; child = wile_view_state(chart, child)->end)
        if (wile_view_state(chart, child)->kind == WILE_KIND_FINAL ||
            (info->kind == WILE_KIND_PARALLEL && completes_by_a_final(chart, child)))
            return true;
    return false;
}

/* Whether a transition waits for a state that only a callback can complete. */
static bool waits_for_a_task(const wile_chart *chart)
{
    for (int i = 0; i < wile_view_chart(chart)->transition_count; i++) {
        wile_list events = wile_view_transition(chart, i)->events;
        for (int n = 0; n < events.count; n++) {
            int state = wile_view_event(chart, events.items[n])->completes;
            if (state > 0 && !completes_by_a_final(chart, state))
                return true;
        }
    }
    return false;
}

int wile__version_needed(const wile__written *written)
{
    for (int i = 0; i < written->count; i++)
        if (is_new_row(written->chart, &written->rows[i]))
            return 2;
    return waits_for_a_task(written->chart) ? 2 : 1;
}
