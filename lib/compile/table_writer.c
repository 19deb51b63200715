#include "compile/table_writer.h"

#include <string.h>

enum { LONGEST_LITERAL = 2000 };

wile__text *wile__next_member(wile__table_writer *w)
{
    wile__text_add(w->out, w->is_first ? "" : ",");
    w->is_first = false;
    return w->out;
}

void wile__open_brace(wile__table_writer *w)
{
    wile__text_add(wile__next_member(w), "{");
    w->is_first = true;
}

void wile__close_brace(wile__table_writer *w)
{
    wile__text_add(w->out, "}");
    w->is_first = false;
}

void wile__new_line(wile__table_writer *w)
{
    wile__text_add(wile__next_member(w), "\n    ");
    w->is_first = true;
}

void wile__put_whole(wile__table_writer *w, int64_t value)
{
    wile__emit_whole(wile__next_member(w), value);
}

void wile__put_size(wile__table_writer *w, size_t size)
{
    wile__put_whole(w, (int64_t)size);
}

void wile__put_real(wile__table_writer *w, double value)
{
    if (value == 0 && !signbit(value))
        wile__put_whole(w, 0);
    else
        wile__emit_double(wile__next_member(w), value);
}

int wile__pooled_text(wile__table_writer *w, const char *bytes, size_t length)
{
    int *number = wile__map_at(&w->text_numbers, &w->g->arena, 0, bytes, length);
    if (!number || *number >= 0)
        return number ? *number : 0;
    wile__emit(w->g, &w->texts, "static const char @_t%d_[] = ", w->text_count);
    if (length <= LONGEST_LITERAL)
        wile__emit_literal(&w->texts, bytes, length);
    for (size_t i = 0; length > LONGEST_LITERAL && i <= length; i++)
        wile__emit(w->g, &w->texts, "%s'\\%o'%s",
                   !i       ? "{"
                   : i % 16 ? ""
                            : "\n    ",
                   i < length ? (unsigned char)bytes[i] : 0U, i < length ? "," : "}");
    wile__text_add(&w->texts, ";\n");
    return *number = w->text_count++;
}

void wile__put_bytes(wile__table_writer *w, const char *bytes, size_t length)
{
    if (length > LONGEST_LITERAL)
        wile__emit(w->g, wile__next_member(w), "@_t%d_", wile__pooled_text(w, bytes, length));
    else
        wile__emit_literal(wile__next_member(w), bytes, length);
}

void wile__put_string(wile__table_writer *w, const char *string)
{
    if (string)
        wile__put_bytes(w, string, strlen(string));
    else
        wile__put_whole(w, 0);
}

void wile__put_ints(wile__table_writer *w, const int *items, int count)
{
    if (!items || !count) {
        wile__put_whole(w, 0);
        return;
    }
    wile__emit(w->g, wile__next_member(w), "(int *)@_ints_+%d", w->ints.count);
    for (int i = 0; i < count; i++)
        wile__emit(w->g, &w->ints.items, "%s%d,", w->ints.count++ % 32 ? "" : "\n    ", items[i]);
}

void wile__put_span(wile__table_writer *w, wile_span span)
{
    wile__emit(w->g, wile__next_member(w), "{%d,%d}", span.first, span.count);
}

void wile__put_list(wile__table_writer *w, wile_list list)
{
    wile__open_brace(w);
    wile__put_ints(w, list.items, list.count);
    wile__put_whole(w, list.count);
    wile__close_brace(w);
}

void wile__put_place(wile__table_writer *w, wile_place place)
{
    const char *file = place.file ? wile__file_in_c(w->g, place.file) : "";
    wile__emit(w->g, wile__next_member(w), "{@_t%d_,%d}", wile__pooled_text(w, file, strlen(file)),
               place.line);
}

void wile__put_array(wile__table_writer *w, const int *items, int count)
{
    wile__open_brace(w);
    for (int i = 0; i < count; i++)
        wile__put_whole(w, items[i]);
    wile__close_brace(w);
}

void wile__put_table(wile__table_writer *w, const char *name, int count)
{
    if (count)
        wile__emit(w->g, wile__next_member(w), "(void *)@_%s_", name);
    else
        wile__put_whole(w, 0);
}

void wile__put_c(wile__table_writer *w, const char *format, const char *words)
{
    if (words)
        wile__emit(w->g, wile__next_member(w), format, words);
    else
        wile__put_whole(w, 0);
}

wile__text *wile__enter_pool(wile__table_writer *w, wile__c_pool *pool)
{
    wile__text *before = w->out;
    wile__text_add(&pool->items, "\n    ");
    pool->count++;
    w->out = &pool->items;
    w->is_first = true;
    return before;
}

void wile__leave_pool(wile__table_writer *w, wile__text *before)
{
    wile__text_add(w->out, ",");
    w->out = before;
    w->is_first = false;
}
