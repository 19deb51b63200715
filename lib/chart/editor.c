#include "chart/editor.h"

void wile__editor_index(wile__editor *editor, int node, int parent)
{
    const wile__node *nodes = editor->draft->nodes;
    if (!editor->names.count) {
        wile__names_add(&editor->names, editor->arena, (wile__named){"", -1, 0, false}, NULL);
        node = nodes[0].first;
    }
    for (; node && !editor->arena->failed; node = nodes[node].next) {
        const wile_row *row = &nodes[node].row;
        if (!wile__is_state_row(row->kind))
            continue;
        wile__named named = {row->text ? row->text : "", parent, node, false};
        int state = wile__names_add(&editor->names, editor->arena, named, row->detail);
        wile__editor_index(editor, nodes[node].first, state);
    }
}

wile_status wile__editor_refuse(wile__editor *editor, const wile_row *row, const char *format, ...)
{
    char buffer[768];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    wile_diagnostic diagnostic = {.is_error = true, .file = "", .text = buffer};
    if (row) {
        diagnostic.file = row->file;
        diagnostic.line = row->line;
        diagnostic.word = row->text;
    }
    wile__reporter_emit(editor->reporter, &diagnostic);
    return WILE_ERROR_INVALID;
}

int wile__editor_find(wile__editor *editor, int scope, const char *name, const wile_row *row,
                      const char *edit)
{
    char buffer[512];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    int state = name ? wile__names_resolve(&editor->names, scope, name, &problem) : 0;
    if (state < 0)
        wile__editor_refuse(editor, row, "cannot %s: %s", edit, buffer);
    return state < 0 ? -1 : state;
}

const wile_row *wile__editor_target(const wile__editor *editor, int block, int scope, int state,
                                    bool or_inside)
{
    const wile__node *nodes = editor->draft->nodes;
    for (int node = nodes[block].first; node; node = nodes[node].next) {
        if (nodes[node].row.kind != WILE_ROW_TARGET || !nodes[node].row.text)
            continue;
        int target = wile__names_resolve(&editor->names, scope, nodes[node].row.text, NULL);
        if (target >= 0 &&
            (or_inside ? wile__names_within(&editor->names, target, state) : target == state))
            return &nodes[node].row;
    }
    return NULL;
}

void wile__editor_empty(wile__editor *editor, int state)
{
    wile__names *names = &editor->names;
    for (int other = state + 1; other < names->count; other++)
        names->states[other].removed |= wile__names_within(names, other, state);
    wile__node *node = &editor->draft->nodes[names->states[state].node];
    node->first = node->last = 0;
}

wile_status wile__editor_remove(wile__editor *editor, int state)
{
    wile__names *names = &editor->names;
    const wile__node *nodes = editor->draft->nodes;
    wile_status status = WILE_OK;
    for (int other = 0; other < names->count; other++) {
        if (names->states[other].removed || wile__names_within(names, other, state))
            continue;
        for (int block = nodes[names->states[other].node].first; block; block = nodes[block].next) {
            const wile_row *row = wile__editor_target(editor, block, other, state, true);
            if (row)
                status = wile__editor_refuse(
                    editor, row,
                    "in state %s: cannot remove %s while this targets %s; remove the transition "
                    "first, or replace the state that has it",
                    other ? names->states[other].name : "(the chart)", names->states[state].name,
                    row->text);
        }
    }
    if (status != WILE_OK)
        return status;
    wile__editor_empty(editor, state);
    names->states[state].removed = true;
    wile__draft_unlink(editor->draft, names->states[state].node);
    return WILE_OK;
}
