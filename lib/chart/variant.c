#include "chart/variant.h"

#include <string.h>

int wile__find_value(const wile__draft *draft, const wile_row *row, int except)
{
    for (int top = draft->nodes[0].first; top && row->text; top = draft->nodes[top].next) {
        if (draft->nodes[top].row.kind == WILE_ROW_PART)
            continue;
        for (int node = top; node; node = wile__draft_next_within(draft, node, top)) {
            const wile_row *other = &draft->nodes[node].row;
            if (node == except)
                return 0;
            if (other->kind == row->kind && other->text && strcmp(other->text, row->text) == 0)
                return node;
        }
    }
    return 0;
}

/* The new value takes the place of each old one, so that the order of declarations stays. */
static void override_value(wile__draft *draft, int node)
{
    wile_row value = draft->nodes[node].row;
    draft->nodes[node].overrides = false;
    int old = wile__find_value(draft, &value, node);
    if (!old)
        return;
    for (int at = old; at && at != node; at = wile__draft_next(draft, at)) {
        wile_row *row = &draft->nodes[at].row;
        if (row->kind != value.kind || !row->text || strcmp(row->text, value.text) != 0)
            continue;
        int owner = at;
        while (draft->nodes[owner].parent)
            owner = draft->nodes[owner].parent;
        if (draft->nodes[owner].row.kind == WILE_ROW_PART)
            continue;
        /* A field stays a field, of the same type. */
        wile_row kept = *row;
        *row = value;
        if (value.kind == WILE_ROW_VARIABLE) {
            row->b = kept.b;
            row->c = kept.c;
        }
    }
    wile__draft_unlink(draft, node);
}

static void edit_state(wile__editor *editor, int node, int state)
{
    wile__draft *draft = editor->draft;
    const wile_row *edit = &draft->nodes[node].row;
    int owner = editor->names.states[state].node;
    int first = draft->nodes[node].first;
    if (edit->kind == WILE_ROW_REMOVE) {
        wile__editor_remove(editor, state);
        return;
    }
    if (edit->kind == WILE_ROW_REPLACE) {
        wile_row *row = &draft->nodes[owner].row;
        bool is_kind = edit->a > 0 && edit->a < WILE_ROW_KIND_ROOM;
        wile__editor_empty(editor, state);
        if (is_kind && wile__is_state_row((wile_row_kind)edit->a))
            row->kind = (wile_row_kind)edit->a;
        row->file = edit->file;
        row->line = edit->line;
    }
    wile__draft_move_children(draft, node, owner);
    wile__editor_index(editor, first, state);
}

static void apply_edit(wile__editor *editor, int node, bool before_parts)
{
    const wile_row *edit = &editor->draft->nodes[node].row;
    const char *name = edit->text ? edit->text : "";
    bool may_come = before_parts && editor->draft->parts.count > 0;
    if (may_come && wile__names_resolve(&editor->names, 0, name, NULL) == WILE_NAME_UNKNOWN) {
        editor->draft->has_edits = true;
        return;
    }
    const char *verb = edit->kind == WILE_ROW_REPLACE  ? "replace a state"
                       : edit->kind == WILE_ROW_EXTEND ? "extend a state"
                                                       : "remove a state";
    int state = wile__editor_find(editor, 0, name, edit, verb);
    if (state > 0)
        edit_state(editor, node, state);
    wile__draft_unlink(editor->draft, node);
}

void wile__apply_edits(wile__editor *editor, bool before_parts)
{
    wile__draft *draft = editor->draft;
    draft->has_edits = false;
    /* An unlinked node keeps its `next`, so these loops can go on from it. */
    for (int node = draft->nodes[0].first; node && !editor->arena->failed;
         node = draft->nodes[node].next) {
        wile_row_kind kind = draft->nodes[node].row.kind;
        if (draft->nodes[node].overrides)
            override_value(draft, node);
        else if (kind == WILE_ROW_REPLACE || kind == WILE_ROW_EXTEND)
            apply_edit(editor, node, before_parts);
    }
    for (int node = draft->nodes[0].first; node && !editor->arena->failed;
         node = draft->nodes[node].next)
        if (draft->nodes[node].row.kind == WILE_ROW_REMOVE)
            apply_edit(editor, node, before_parts);
}
