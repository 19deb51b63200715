#include "chart/context.h"

#include <string.h>

void wile__complain(wile__compiler *compiler, wile__severity severity, const wile_row *row,
                    const char *format, ...)
{
    if (wile__out_of_memory(compiler))
        return;
    wile_chart *chart = compiler->chart;
    char buffer[768];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    if (compiler->state > 0) {
        char name[160];
        wile__text label = wile__text_fixed(name, sizeof name);
        const char *known = chart->states ? chart->states[compiler->state].info.label : NULL;
        wile__text_add(&label, known ? known : chart->names.states[compiler->state].name);
        wile__text_printf(&text, "in state %s: ", name);
    }
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);

    wile_diagnostic diagnostic = {true, row->file, row->line, buffer, NULL};
    if (severity == WILE_UNSUPPORTED && !chart->unsupported) {
        char line[1024];
        wile__text whole = wile__text_fixed(line, sizeof line);
        wile__text_diagnostic(&whole, &diagnostic);
        chart->unsupported = wile__arena_string(compiler->arena, line, whole.length);
    }
    diagnostic.is_error = severity == WILE_ERROR ||
                          (severity == WILE_UNSUPPORTED && !compiler->options->allow_unsupported);
    wile__reporter_emit(compiler->reporter, &diagnostic);
}

int wile__intern(wile__compiler *compiler, wile__strings *strings, const char *string)
{
    int *index = wile__map_at(&strings->index, compiler->arena, 0, string, strlen(string));
    if (!index || *index >= 0)
        return index ? *index : -1;
    const char **items = wile__arena_grow(compiler->arena, (void *)strings->items, strings->count,
                                          &strings->capacity, sizeof *items);
    if (!items)
        return -1;
    strings->items = items;
    items[strings->count] = string;
    return *index = strings->count++;
}

const char *wile__join(wile__compiler *compiler, const char *string, const char *joint,
                       const char *more)
{
    if (!string || !more)
        return string ? string : more;
    size_t size = strlen(string) + strlen(joint) + strlen(more) + 1;
    char *joined = WILE_NEW(compiler->arena, char, size);
    if (!joined)
        return string;
    wile__text text = wile__text_fixed(joined, size);
    wile__text_printf(&text, "%s%s%s", string, joint, more);
    return joined;
}
