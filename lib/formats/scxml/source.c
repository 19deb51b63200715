#include "formats/scxml/source.h"

static void emit(wile__source *source, wile_diagnostic diagnostic, const char *format,
                 va_list arguments) WILE_PRINTF(3, 0);

static void emit(wile__source *source, wile_diagnostic diagnostic, const char *format,
                 va_list arguments)
{
    char message[768];
    wile__text text = wile__text_fixed(message, sizeof message);
    wile__text_vprintf(&text, format, arguments);
    diagnostic.file = source->file;
    diagnostic.text = message;
    if (!source->arena.failed)
        wile__reporter_emit(&source->reporter, &diagnostic);
}

void wile__source_error(wile__source *source, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(source, (wile_diagnostic){.is_error = true, .line = line}, format, arguments);
    va_end(arguments);
}

void wile__source_flaw(wile__source *source, int line, const char *format, ...)
{
    if (!source->first_flaw)
        source->first_flaw = line;
    va_list arguments;
    va_start(arguments, format);
    emit(source, (wile_diagnostic){.is_error = !source->only_to_draw, .line = line}, format,
         arguments);
    va_end(arguments);
}

void wile__source_warning(wile__source *source, int line, const char *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(source, (wile_diagnostic){.line = line, .rule = rule}, format, arguments);
    va_end(arguments);
}
