#include "wrap.h"

#include "base/text.h"

#include <string.h>

/* How good a place the space at `at` is to end a line; higher is better. */
static int break_quality(const char *at)
{
    if (strncmp(at, " / ", 3) == 0 || at[1] == '[')
        return 3;
    if (strncmp(at, " && ", 4) == 0 || strncmp(at, " || ", 4) == 0 || at[-1] == ',')
        return 2;
    return 1;
}

size_t wile__wrap_strictly(const char *string, int columns)
{
    size_t best = 0;
    int best_quality = 0;
    size_t at = 0;
    for (int column = 0; string[at];) {
        size_t size = wile__utf8_length(string + at);
        if (string[at] == ' ' && at > 0) {
            /* A good break is not worth a stub of a line. */
            int quality = column * 4 < columns ? 1 : break_quality(string + at);
            if (quality >= best_quality) {
                best = at;
                best_quality = quality;
            }
        }
        column += size >= 3 ? 2 : 1;
        if (column > columns && (best || column > 2 * columns))
            return best ? best : at;
        at += size ? size : 1;
    }
    return at;
}

int wile__wrap_columns(const char *string, size_t length)
{
    int columns = 0;
    for (size_t at = 0; at < length;) {
        size_t size = wile__utf8_length(string + at);
        columns += size >= 3 ? 2 : 1;
        at += size ? size : 1;
    }
    return columns;
}

int wile__wrap_width(const char *string, int columns)
{
    enum { SHORT_TEXT = 21 };
    bool is_short = wile__wrap_columns(string, strlen(string)) <= SHORT_TEXT;
    return is_short && columns < SHORT_TEXT ? SHORT_TEXT : columns;
}

static bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

/* What it costs to end a line at the space at `at`, as a share of a line left empty. */
static double break_cost(const char *string, const char *at, int open_brackets)
{
    static const char signs[] = "<>=!&|+-*/%?:";
    if (starts_with(at, " / ") && !open_brackets)
        return 0;
    if (at[1] == '[' || at[-1] == ']')
        return 0.1;
    if (at[-1] == ',')
        return open_brackets ? 0.6 : 0.2;
    if (starts_with(at, " && ") || starts_with(at, " || "))
        return 0.3;
    /* A sign that starts a line must not have it to itself. */
    if (at - string <= 2 && strchr(signs, at[-1]))
        return 100;
    return strchr(signs, at[-1]) || strchr(signs, at[1]) ? 1.4 : 0.9;
}

static double length_cost(int column, int columns)
{
    double over = (double)(column - columns) / columns;
    bool is_stub = 4 * column < columns;
    return over > 0 ? 3 * over : is_stub ? 0.6 - over : -over;
}

size_t wile__wrap_evenly(const char *string, int columns)
{
    enum { LONGEST_WORD = 80 };
    size_t best = 0;
    double best_cost = 100;
    int column = 0;
    int open_brackets = 0;
    size_t at = 0;
    while (string[at] && (column <= 2 * columns || (!best && column < columns + LONGEST_WORD))) {
        if (string[at] == ' ' && at > 0) {
            double cost =
                break_cost(string, string + at, open_brackets) + length_cost(column, columns);
            if (cost < best_cost) {
                best = at;
                best_cost = cost;
            }
        }
        open_brackets += (string[at] == '(' || string[at] == '[');
        open_brackets -= (string[at] == ')' || string[at] == ']') && open_brackets > 0;
        size_t size = wile__utf8_length(string + at);
        column += size >= 3 ? 2 : 1;
        at += size ? size : 1;
    }
    bool is_whole = !string[at] && (column <= columns || length_cost(column, columns) < best_cost);
    return is_whole || !best ? at : best;
}
