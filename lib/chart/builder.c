#include "chart/builder.h"

static void index_states(wile_builder *builder, int node, int parent)
{
    for (; node && !builder->arena.failed; node = builder->draft.nodes[node].next) {
        const wile_row *row = &builder->draft.nodes[node].row;
        if (!wile__is_state_row(row->kind))
            continue;
        wile__named named = {row->text ? row->text : "", parent, node, false};
        int state = wile__names_add(&builder->names, &builder->arena, named, row->detail);
        index_states(builder, builder->draft.nodes[node].first, state);
    }
}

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
    if (wile__draft_init(&builder->draft, &builder->arena) &&
        (!from || wile__draft_copy(&builder->draft, &builder->arena, &from->draft)) &&
        wile__names_add(&builder->names, &builder->arena, (wile__named){"", -1, 0, false}, NULL) ==
            0)
        index_states(builder, builder->draft.nodes[0].first, 0);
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

static wile_status refuse_edit(wile_builder *builder, const wile_row *row, const char *format, ...)
    WILE_PRINTF(3, 4);
static wile_status refuse_edit(wile_builder *builder, const wile_row *row, const char *format, ...)
{
    char buffer[768];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    wile_diagnostic diagnostic = {true, row ? row->file : "", row ? row->line : 0, buffer, NULL};
    wile__reporter_emit(&builder->reporter, &diagnostic);
    return WILE_ERROR_INVALID;
}

/* The state that an edit names, or -1 after refusing the edit. */
static int edited_state(wile_builder *builder, int scope, const char *name, const wile_row *row,
                        const char *edit)
{
    char buffer[512];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    int state = name ? wile__names_resolve(&builder->names, scope, name, &problem) : 0;
    if (state < 0)
        refuse_edit(builder, row, "cannot %s: %s", edit, buffer);
    return state < 0 ? -1 : state;
}

wile_status wile_builder_add(wile_builder *builder, const char *state, const wile_row *outline)
{
    if (!builder || builder->arena.failed)
        return WILE_ERROR_MEMORY;
    if (!outline)
        return refuse_edit(builder, NULL, "cannot add: the outline is NULL");
    int parent = edited_state(builder, 0, state, outline, "add");
    if (parent < 0)
        return WILE_ERROR_INVALID;
    wile__draft *draft = &builder->draft;
    int node = builder->names.states[parent].node;
    int first_new = draft->count;
    bool mounted = wile__draft_mount(draft, &builder->arena, node, outline, &builder->reporter);
    if (mounted && draft->count > first_new)
        index_states(builder, first_new, parent);
    while (!mounted && draft->nodes[node].last >= first_new)
        wile__draft_unlink(draft, draft->nodes[node].last);
    return builder->arena.failed ? WILE_ERROR_MEMORY : mounted ? WILE_OK : WILE_ERROR_INVALID;
}

/* The target row by which a transition, declared in `scope`, goes to `state` or, with `or_inside`,
 * to a descendant. */
static const wile_row *target_row(const wile_builder *builder, int block, int scope, int state,
                                  bool or_inside)
{
    const wile__node *nodes = builder->draft.nodes;
    for (int node = nodes[block].first; node; node = nodes[node].next) {
        if (nodes[node].row.kind != WILE_ROW_TARGET || !nodes[node].row.text)
            continue;
        int target = wile__names_resolve(&builder->names, scope, nodes[node].row.text, NULL);
        if (target >= 0 &&
            (or_inside ? wile__names_within(&builder->names, target, state) : target == state))
            return &nodes[node].row;
    }
    return NULL;
}

wile_status wile_builder_remove_state(wile_builder *builder, const char *state)
{
    if (!builder || builder->arena.failed)
        return WILE_ERROR_MEMORY;
    int doomed = edited_state(builder, 0, state ? state : "", NULL, "remove a state");
    if (doomed < 0)
        return WILE_ERROR_INVALID;
    wile__names *names = &builder->names;
    const wile__node *nodes = builder->draft.nodes;
    wile_status status = WILE_OK;
    for (int other = 0; other < names->count; other++) {
        if (names->states[other].removed || wile__names_within(names, other, doomed))
            continue;
        for (int block = nodes[names->states[other].node].first; block; block = nodes[block].next) {
            const wile_row *row = target_row(builder, block, other, doomed, true);
            if (row)
                status = refuse_edit(builder, row,
                                     "in state %s: cannot remove %s while this targets %s; remove "
                                     "the transition first",
                                     other ? names->states[other].name : "(the chart)", state,
                                     row->text);
        }
    }
    if (status != WILE_OK)
        return status;
    for (int other = doomed; other < names->count; other++)
        names->states[other].removed |= wile__names_within(names, other, doomed);
    wile__draft_unlink(&builder->draft, names->states[doomed].node);
    return WILE_OK;
}

/* A `target` of 0 asks for a targetless transition. */
static bool goes_to(const wile_builder *builder, int node, int source, int target)
{
    const wile__node *nodes = builder->draft.nodes;
    if (nodes[node].row.kind != WILE_ROW_TRANSITION)
        return false;
    if (target)
        return target_row(builder, node, source, target, false) != NULL;
    for (int child = nodes[node].first; child; child = nodes[child].next)
        if (nodes[child].row.kind == WILE_ROW_TARGET)
            return false;
    return true;
}

wile_status wile_builder_remove_transition(wile_builder *builder, const char *source,
                                           const char *target, int which)
{
    if (!builder || builder->arena.failed)
        return WILE_ERROR_MEMORY;
    int from = edited_state(builder, 0, source, NULL, "remove a transition");
    if (from < 0)
        return WILE_ERROR_INVALID;
    const wile__node *nodes = builder->draft.nodes;
    const wile__node *owner = &nodes[builder->names.states[from].node];
    int to = edited_state(builder, from, target, &owner->row, "remove a transition");
    if (to < 0)
        return WILE_ERROR_INVALID;
    int found = 0;
    for (int node = owner->first; node; node = nodes[node].next)
        if (goes_to(builder, node, from, to) && (found++ == which || which == -1))
            wile__draft_unlink(&builder->draft, node);
    if (found && which >= -1 && which < found)
        return WILE_OK;
    return refuse_edit(builder, &owner->row,
                       "in state %s: cannot remove that transition to %s: it has %d; check the "
                       "source, the target and the number",
                       source ? source : "(the chart)", target ? target : "no target", found);
}
