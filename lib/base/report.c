#include "base/report.h"

#include <string.h>

wile_status wile__fail(wile_report *report, wile_status status, const char *format, ...)
{
    if (report) {
        wile__text text = wile__text_fixed(report->text, sizeof report->text);
        va_list arguments;
        va_start(arguments, format);
        wile__text_vprintf(&text, format, arguments);
        va_end(arguments);
        report->status = status;
    }
    return status;
}

void wile__text_diagnostic(wile__text *text, const wile_diagnostic *diagnostic)
{
    if (diagnostic->file && *diagnostic->file) {
        wile__text_add(text, diagnostic->file);
        if (diagnostic->line > 0)
            wile__text_printf(text, ":%d", diagnostic->line);
        if (diagnostic->column > 0)
            wile__text_printf(text, ":%d", diagnostic->column);
        wile__text_add(text, ": ");
    }
    wile__text_printf(text, "%s: %s", diagnostic->is_error ? "error" : "warning", diagnostic->text);
    if (diagnostic->rule)
        wile__text_printf(text, " [%s]", diagnostic->rule);
    if (diagnostic->excerpt)
        wile__text_printf(text, "\n%s", diagnostic->excerpt);
}

wile__reporter wile__reporter_make(wile_report *report, wile_diagnostic_fn *on_diagnostic,
                                   void *user)
{
    if (report) {
        report->status = WILE_OK;
        report->text[0] = '\0';
    }
    return (wile__reporter){.report = report, .on_diagnostic = on_diagnostic, .user = user};
}

void wile__reporter_line(wile__reporter *reporter, const char *line)
{
    enum { ROOM_FOR_COUNT = 32 };
    if (!reporter->report)
        return;
    size_t room = sizeof reporter->report->text - reporter->length;
    wile__text text = wile__text_fixed(reporter->report->text + reporter->length, room);
    wile__text_add(&text, reporter->length ? "\n" : "");
    if (reporter->omitted || strlen(line) + ROOM_FOR_COUNT > room) {
        wile__text_printf(&text, "and %d more", ++reporter->omitted);
    } else {
        wile__text_add(&text, line);
        reporter->length += text.length;
    }
}

void wile__reporter_emit(wile__reporter *reporter, const wile_diagnostic *diagnostic)
{
    if (reporter->on_diagnostic)
        reporter->on_diagnostic(reporter->user, diagnostic);
    /* Warnings must not crowd the first error out of the report. */
    if (diagnostic->is_error && !reporter->errors &&
        (reporter->omitted || reporter->length > sizeof reporter->report->text / 4)) {
        reporter->length = 0;
        reporter->omitted = 0;
    }
    *(diagnostic->is_error ? &reporter->errors : &reporter->warnings) += 1;
    if (!reporter->report)
        return;
    char line[1024];
    wile__text text = wile__text_fixed(line, sizeof line);
    wile__text_diagnostic(&text, diagnostic);
    wile__reporter_line(reporter, line);
    if (diagnostic->is_error)
        reporter->report->status = WILE_ERROR_INVALID;
}

enum { LONGEST_SUGGESTED = 48 };

static bool same_letter(char a, char b)
{
    return a == b || ((a | 0x20) == (b | 0x20) && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_SUGGESTED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
                best = above[j] < best ? above[j] + 1 : best;
                best = row[j - 1] < best ? row[j - 1] + 1 : best;
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
                rows[(i + 1) % 3][j - 2] < best)
                best = rows[(i + 1) % 3][j - 2] + 1;
            row[j] = best;
        }
    }
    return rows[a_length % 3][b_length];
}

void wile__suggest(wile__suggestion *suggestion, const char *candidate)
{
    size_t wrong = strlen(suggestion->wrong);
    size_t length = strlen(candidate);
    size_t allowed = wrong < 2 ? 0 : wrong < 6 ? 1 : 2;
    if (!length || wrong > LONGEST_SUGGESTED || length > LONGEST_SUGGESTED ||
        wrong > length + allowed || length > wrong + allowed)
        return;
    size_t distance = edit_distance(suggestion->wrong, wrong, candidate, length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void wile__text_suggestion(wile__text *text, const wile__suggestion *suggestion, const char *remedy)
{
    if (suggestion->best)
        wile__text_printf(text, "; did you mean %s?", suggestion->best);
    else if (remedy)
        wile__text_printf(text, "; %s", remedy);
}
