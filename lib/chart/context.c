#include "chart/context.h"

#include <string.h>

void wile__complain(wile__compiler *compiler, wile__severity severity, const wile_row *row,
                    const char *format, ...)
{
    const char *word = compiler->word ? compiler->word : row->text;
    compiler->word = NULL;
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

    const wile__node *node = wile__node_of(row);
    for (int mount = node->mount; mount; mount = compiler->mounts[mount].use.mount) {
        const wile_row *use = &compiler->mounts[mount].use.row;
        wile__text_printf(&text, "%s%s, mounted at %s:%d",
                          mount == node->mount ? " (in the part " : ", in ", use->text, use->file,
                          use->line);
    }
    wile__text_add(&text, node->mount ? ")" : "");

    wile_diagnostic diagnostic = {true, row->file, row->line, buffer, .word = word};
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

wile__scope wile__scope_of(const wile__compiler *compiler, const wile_row *row)
{
    const wile__node *node = wile__node_of(row);
    int state = node->written_in ? compiler->mounts[node->written_in].state : compiler->state;
    return (wile__scope){state, node->mount};
}

int wile__mount_number(const wile__compiler *compiler, const wile_row *row)
{
    int mount = wile__node_of(row)->mount;
    return mount ? compiler->mounts[mount].number : -1;
}

const wile__parameter *wile__find_parameter(const wile__compiler *compiler, int mount,
                                            const char *name)
{
    for (int i = 0; mount && name && i < compiler->mounts[mount].parameter_count; i++)
        if (strcmp(compiler->mounts[mount].parameters[i].name, name) == 0)
            return &compiler->mounts[mount].parameters[i];
    return NULL;
}

const char *wile__stands_for(const wile__compiler *compiler, const char *name, wile__scope *scope)
{
    /* Defaults may name each other in a circle, so the steps are bounded. */
    for (int step = 0; step < WILE_EXPR_MAX_NESTING; step++) {
        const wile__parameter *parameter = wile__find_parameter(compiler, scope->mount, name);
        if (!parameter || !parameter->word)
            break;
        name = parameter->word;
        *scope = (wile__scope){compiler->mounts[scope->mount].state, parameter->origin.mount};
    }
    return name;
}

/* The label of the state that has the copy, as one word. Two copies in one state are numbered. */
static const char *private_prefix(wile__compiler *compiler, const wile__mount *mount)
{
    char buffer[256];
    wile__text text = wile__text_fixed(buffer, sizeof buffer - 16);
    wile__text_add(&text, mount->state ? compiler->chart->states[mount->state].info.label
                                       : mount->part->text);
    for (char *at = buffer; (at = strpbrk(at, ". \t\r\n")) != NULL;)
        *at = '_';
    const char *label = wile__arena_string(compiler->arena, buffer, text.length);
    int *uses = label ? wile__map_at(&compiler->bindings, &compiler->spare, WILE_ROW_MOUNT, label,
                                     text.length)
                      : NULL;
    if (!uses)
        return "";
    *uses = *uses < 0 ? 1 : *uses + 1;
    if (*uses == 1)
        return label;
    text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text, "#%d", *uses);
    return wile__join(compiler, label, "", buffer);
}

const char *wile__private_name(wile__compiler *compiler, int mount, const char *name)
{
    wile__mount *copy = &compiler->mounts[mount];
    if (!copy->prefix)
        copy->prefix = private_prefix(compiler, copy);
    return wile__join(compiler, copy->prefix, "/", name);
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
