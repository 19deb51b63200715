#include "chart/builder.h"

#include "chart/variant.h"

wile_builder *wile_builder_create(const wile_chart *from, const wile_options *options)
{
    wile_options chosen = options ? *options : (wile_options){0};
    wile__arena arena = {.allocator = chosen.allocator};
    wile_builder *builder = WILE_NEW(&arena, wile_builder, 1);
    if (!builder)
        return NULL;
    builder->options = chosen;
    builder->arena = arena;
    builder->reporter = wile__reporter_make(&builder->report, chosen.on_diagnostic, chosen.user);
    builder->editor = (wile__editor){
        .draft = &builder->draft, .arena = &builder->arena, .reporter = &builder->reporter};
    if (wile__draft_init(&builder->draft, &builder->arena) &&
        (!from || wile__draft_copy(&builder->draft, &builder->arena, wile__as_written(from))))
        wile__editor_index(&builder->editor, 0, 0);
    if (!builder->arena.failed)
        return builder;
    wile_builder_destroy(builder);
    return NULL;
}

void wile_builder_destroy(wile_builder *builder)
{
    if (builder)
        wile__arena_free(&builder->arena);
}

static bool is_usable(const wile_builder *builder)
{
    return builder && !builder->arena.failed;
}

/* Adds an outline's contents to a state, and makes any edits among them. */
static wile_status add_contents(wile_builder *builder, int state, const wile_row *outline)
{
    wile__draft *draft = &builder->draft;
    int errors = builder->reporter.errors;
    int node = builder->editor.names.states[state].node;
    int last = draft->nodes[node].last;
    if (wile__draft_mount(draft, &builder->arena, node, outline, &builder->reporter)) {
        int first = last ? draft->nodes[last].next : draft->nodes[node].first;
        wile__editor_index(&builder->editor, first, state);
        if (draft->has_edits)
            wile__apply_edits(&builder->editor, true);
    } else {
        while (draft->nodes[node].last != last)
            wile__draft_unlink(draft, draft->nodes[node].last);
    }
    if (builder->arena.failed)
        return WILE_ERROR_MEMORY;
    return builder->reporter.errors > errors ? WILE_ERROR_INVALID : WILE_OK;
}

/* The copies of parts exist only once the chart is built. So an edit to a state that may lie in one
 * is kept as a variant's edit, and checked then. */
static bool may_lie_in_a_part(const wile_builder *builder, const char *state)
{
    return state && builder->draft.parts.count > 0 &&
           wile__names_resolve(&builder->editor.names, 0, state, NULL) == WILE_NAME_UNKNOWN;
}

static wile_status add_edit(wile_builder *builder, wile_row_kind kind, const char *state,
                            const wile_row *outline)
{
    wile_row rows[4] = {{.kind = kind, .text = state}};
    if (outline) {
        rows[0].file = outline->file;
        rows[0].line = outline->line;
        rows[1] = (wile_row){.kind = WILE_ROW_USE, .part = outline};
    }
    return add_contents(builder, 0, rows);
}

wile_status wile_builder_add(wile_builder *builder, const char *state, const wile_row *outline)
{
    if (!is_usable(builder))
        return WILE_ERROR_MEMORY;
    if (!outline)
        return wile__editor_refuse(&builder->editor, NULL, "cannot add: the outline is NULL");
    if (may_lie_in_a_part(builder, state))
        return add_edit(builder, WILE_ROW_EXTEND, state, outline);
    int parent = wile__editor_find(&builder->editor, 0, state, outline, "add");
    return parent < 0 ? WILE_ERROR_INVALID : add_contents(builder, parent, outline);
}

wile_status wile_builder_replace_state(wile_builder *builder, const char *state,
                                       const wile_row *outline)
{
    if (!is_usable(builder))
        return WILE_ERROR_MEMORY;
    if (!outline)
        return wile__editor_refuse(&builder->editor, NULL,
                                   "cannot replace a state: the outline is NULL");
    return add_edit(builder, WILE_ROW_REPLACE, state, outline);
}

wile_status wile_builder_remove_state(wile_builder *builder, const char *state)
{
    return is_usable(builder) ? add_edit(builder, WILE_ROW_REMOVE, state, NULL) : WILE_ERROR_MEMORY;
}

static wile_status refuse_constant(wile_builder *builder, const char *name)
{
    const wile__draft *draft = &builder->draft;
    wile__suggestion suggestion = {.wrong = name};
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        if (draft->nodes[node].row.kind == WILE_ROW_CONSTANT && draft->nodes[node].row.text)
            wile__suggest(&suggestion, draft->nodes[node].row.text);
    char buffer[256];
    wile__text hint = wile__text_fixed(buffer, sizeof buffer);
    wile__text_suggestion(&hint, &suggestion, "add it with WILE_CONSTANT");
    return wile__editor_refuse(&builder->editor, NULL, "no constant named %s%s", name, buffer);
}

wile_status wile_builder_set_constant(wile_builder *builder, const char *name,
                                      const char *expression)
{
    if (!is_usable(builder))
        return WILE_ERROR_MEMORY;
    if (!name || !expression)
        return wile__editor_refuse(&builder->editor, NULL,
                                   "cannot set a constant: its name or its expression is NULL");
    wile_row row = {.kind = WILE_ROW_CONSTANT, .text = name, .detail = expression};
    int old = wile__find_value(&builder->draft, &row, 0);
    if (!old)
        return refuse_constant(builder, name);
    row.file = builder->draft.nodes[old].row.file;
    row.line = builder->draft.nodes[old].row.line;
    int node = wile__draft_add(&builder->draft, &builder->arena, 0, &row);
    if (!node)
        return WILE_ERROR_MEMORY;
    builder->draft.nodes[node].overrides = true;
    wile__apply_edits(&builder->editor, true);
    return WILE_OK;
}

/* A `target` of 0 asks for a targetless transition. */
static bool goes_to(const wile_builder *builder, int node, int source, int target)
{
    const wile__node *nodes = builder->draft.nodes;
    if (nodes[node].row.kind != WILE_ROW_TRANSITION)
        return false;
    if (target)
        return wile__editor_target(&builder->editor, node, source, target, false) != NULL;
    for (int child = nodes[node].first; child; child = nodes[child].next)
        if (nodes[child].row.kind == WILE_ROW_TARGET)
            return false;
    return true;
}

wile_status wile_builder_remove_transition(wile_builder *builder, const char *source,
                                           const char *target, int which)
{
    if (!is_usable(builder))
        return WILE_ERROR_MEMORY;
    int from = wile__editor_find(&builder->editor, 0, source, NULL, "remove a transition");
    if (from < 0)
        return WILE_ERROR_INVALID;
    const wile__node *nodes = builder->draft.nodes;
    const wile__node *owner = &nodes[builder->editor.names.states[from].node];
    int to = wile__editor_find(&builder->editor, from, target, &owner->row, "remove a transition");
    if (to < 0)
        return WILE_ERROR_INVALID;
    int found = 0;
    for (int node = owner->first; node; node = nodes[node].next)
        if (goes_to(builder, node, from, to) && (found++ == which || which == -1))
            wile__draft_unlink(&builder->draft, node);
    if (found && which >= -1 && which < found)
        return WILE_OK;
    return wile__editor_refuse(
        &builder->editor, &owner->row,
        "in state %s: cannot remove that transition to %s: it has %d; check the "
        "source, the target and the number",
        source ? source : "(the chart)", target ? target : "no target", found);
}
