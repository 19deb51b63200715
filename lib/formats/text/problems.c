#include "formats/text/problems.h"

#include "formats/text/characters.h"

#include <stdlib.h>

/* How many characters of a long line are shown, and how many of those come before the caret. */
enum { SHOWN = 110, SHOWN_BEFORE = 70 };

static const char *keep(wile__arena *arena, const char *string)
{
    return string ? wile__arena_string(arena, string, strlen(string)) : NULL;
}

void wile__problems_add(wile__problems *problems, wile__problem problem)
{
    wile__arena *arena = problems->arena;
    wile_diagnostic *diagnostic = &problem.diagnostic;
    problems->errors += diagnostic->is_error;
    diagnostic->file = problem.document ? problem.document->path : keep(arena, diagnostic->file);
    diagnostic->text = keep(arena, diagnostic->text);
    diagnostic->rule = keep(arena, diagnostic->rule);
    diagnostic->word = keep(arena, diagnostic->word);
    problem.order = problems->count;
    wile__problem *items = wile__arena_grow(arena, problems->items, problems->count,
                                            &problems->capacity, sizeof problem);
    if (arena->failed)
        return;
    problems->items = items;
    items[problems->count++] = problem;
}

static void add_at(wile__document *document, const wile__lexeme *at, bool is_error,
                   const char *text)
{
    wile_diagnostic diagnostic = {.is_error = is_error, .line = at->line, .text = text};
    wile__problems_add(document->problems,
                       (wile__problem){diagnostic, document, at->start, at->length, 0});
}

void wile__vslip(wile__document *document, const wile__lexeme *at, const char *format,
                 va_list arguments)
{
    if (document->is_unreadable)
        return;
    char buffer[512];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    if (document->problems->errors < WILE_MAX_SLIPS) {
        wile__text_vprintf(&text, format, arguments);
    } else {
        wile__text_printf(&text, "reading stops here, after %d errors", WILE_MAX_SLIPS);
        document->is_unreadable = true;
    }
    add_at(document, at, true, buffer);
}

void wile__slip(wile__document *document, const wile__lexeme *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    wile__vslip(document, at, format, arguments);
    va_end(arguments);
}

void wile__doubt(wile__document *document, const wile__lexeme *at, const char *text)
{
    if (document->problems->count < WILE_MAX_SLIPS)
        add_at(document, at, false, text);
}

bool wile__refuse_size(const char *path, size_t size, wile__reporter *reporter)
{
    wile_diagnostic refusal = {true, path, 1,
                               .text = "the file is larger than the limit of 64 MiB"};
    if (size > WILE_TEXT_MAX_SIZE)
        wile__reporter_emit(reporter, &refusal);
    return size > WILE_TEXT_MAX_SIZE;
}

/* ---- Telling them ---- */

static int start_of_line(const wile__document *document, int at)
{
    int first = strncmp(document->bytes, WILE_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    while (at > first && document->bytes[at - 1] != '\n')
        at--;
    return at;
}

static int count_characters(const char *from, const char *to)
{
    int count = 0;
    for (; from < to; from += wile__character_at(from).length)
        count++;
    return count;
}

/* Adds one character to the line, and what stands below it to the marks. */
static void show_character(const wile__problem *problem, const char *at, wile__text *line,
                           wile__text *marks)
{
    const char *caret = problem->document->bytes + problem->start;
    wile__character character = wile__character_at(at);
    bool is_control = character.code < ' ' || (character.code >= 0x7F && character.code < 0xA0);
    if (*at == '\t')
        wile__text_add(line, " ");
    else if (is_control || !character.is_valid)
        wile__text_add(line, "?");
    else
        wile__text_append(line, at, (size_t)character.length);
    int width = wile__character_width(character.code);
    if (at == caret) {
        wile__text_add(marks, width == 2 ? "^~" : "^");
    } else if (at < caret + problem->length) {
        for (int i = 0; i < width; i++)
            wile__text_add(marks, at < caret ? " " : "~");
    }
}

/* Returns the column. */
static int write_excerpt(const wile__problem *problem, wile__text *excerpt)
{
    const wile__document *document = problem->document;
    const char *caret = document->bytes + problem->start;
    const char *at = document->bytes + start_of_line(document, problem->start);
    int before = count_characters(at, caret);
    char buffer[2 * SHOWN + 16];
    wile__text marks = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(excerpt, "%5d | ", problem->diagnostic.line);
    int margin = (int)excerpt->length - 2;
    for (int i = SHOWN_BEFORE; i < before; i++)
        at += wile__character_at(at).length;
    wile__text_add(excerpt, before > SHOWN_BEFORE ? "..." : "");
    wile__text_add(&marks, before > SHOWN_BEFORE ? "   " : "");
    const char *end = document->bytes + document->size;
    for (int shown = 0; at < end && *at != '\n' && strncmp(at, "\r\n", 2) != 0; shown++) {
        if (shown == SHOWN) {
            wile__text_add(excerpt, "...");
            break;
        }
        show_character(problem, at, excerpt, &marks);
        at += wile__character_at(at).length;
    }
    wile__text_printf(excerpt, "\n%*s| %s%s", margin, "", buffer, at <= caret ? "^" : "");
    return before + 1;
}

static int compare_problems(const void *a, const void *b)
{
    const wile__problem *first = a;
    const wile__problem *second = b;
    int first_file = first->document ? first->document->number : INT32_MAX;
    int second_file = second->document ? second->document->number : INT32_MAX;
    if (first_file != second_file)
        return first_file < second_file ? -1 : 1;
    return first->start != second->start ? first->start - second->start
                                         : first->order - second->order;
}

void wile__problems_tell(wile__problems *problems, wile__reporter *reporter)
{
    if (problems->count)
        qsort(problems->items, (size_t)problems->count, sizeof *problems->items, compare_problems);
    for (int i = 0; i < problems->count; i++) {
        char buffer[6 * SHOWN + 64];
        wile__text excerpt = wile__text_fixed(buffer, sizeof buffer);
        wile_diagnostic diagnostic = problems->items[i].diagnostic;
        if (problems->items[i].document) {
            diagnostic.column = write_excerpt(&problems->items[i], &excerpt);
            diagnostic.excerpt = buffer;
        }
        wile__reporter_emit(reporter, &diagnostic);
    }
}
