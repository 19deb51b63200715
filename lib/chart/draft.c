#include "chart/draft.h"

#include <string.h>

/* Blocks within blocks, of any kind, and parts within parts. */
enum { MAX_BLOCK_DEPTH = 2 * WILE_MAX_DEPTH + 8, MAX_PART_DEPTH = 2 * WILE_MAX_DEPTH };

typedef struct mounted_part {
    const wile_row *outline;
    const struct mounted_part *outer;
    int depth;
} mounted_part;

typedef struct draft_mount {
    wile__draft *draft;
    wile__arena *arena;
    wile__reporter *reporter;
    int rows, states;
} draft_mount;

bool wile__draft_init(wile__draft *draft, wile__arena *arena)
{
    *draft = (wile__draft){.file = ""};
    draft->nodes = wile__arena_grow(arena, NULL, 0, &draft->capacity, sizeof(wile__node));
    if (!draft->nodes)
        return false;
    draft->nodes[draft->count++].row = (wile_row){.kind = WILE_ROW_STATE, .file = "", .text = ""};
    return true;
}

static const char *copy_string(wile__arena *arena, const char *string)
{
    return string ? wile__arena_string(arena, string, strlen(string)) : NULL;
}

int wile__draft_add(wile__draft *draft, wile__arena *arena, int parent, const wile_row *row)
{
    wile__node node = {*row, parent, 0, 0, 0};
    const char *file = row->file ? row->file : "";
    node.row.file = strcmp(file, draft->file) == 0 ? draft->file : copy_string(arena, file);
    node.row.text = copy_string(arena, row->text);
    node.row.detail = copy_string(arena, row->detail);
    if (arena->failed)
        return 0;
    wile__node *nodes =
        wile__arena_grow(arena, draft->nodes, draft->count, &draft->capacity, sizeof node);
    if (!nodes)
        return 0;
    int index = draft->count++;
    draft->file = node.row.file;
    draft->nodes = nodes;
    nodes[index] = node;
    *(nodes[parent].last ? &nodes[nodes[parent].last].next : &nodes[parent].first) = index;
    nodes[parent].last = index;
    return index;
}

static bool refuse_row(draft_mount *mount, const wile_row *row, const char *cause)
{
    wile_diagnostic diagnostic = {true, row->file, row->line, cause, NULL};
    wile__reporter_emit(mount->reporter, &diagnostic);
    return false;
}

static bool refuse_past(draft_mount *mount, const wile_row *row, int limit, const char *what)
{
    char buffer[96];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text, "the chart is past the limit of %d %s", limit, what);
    return refuse_row(mount, row, buffer);
}

static bool may_mount(draft_mount *mount, const wile_row *row, int parent, const mounted_part *part)
{
    if (!row->part)
        return refuse_row(mount, row, "the part to mount is NULL");
    if (part->depth >= MAX_PART_DEPTH)
        return refuse_past(mount, row, MAX_PART_DEPTH, "parts within parts");
    for (; part; part = part->outer) {
        if (part->outline != row->part)
            continue;
        char buffer[256];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        const wile_row *state = &mount->draft->nodes[parent].row;
        if (parent && state->text)
            wile__text_printf(&text, "in state %s: ", state->text);
        wile__text_printf(&text, "the part %s mounts itself; remove this WILE_USE",
                          row->part->kind == WILE_ROW_NAME && row->part->text ? row->part->text
                                                                              : "here");
        return refuse_row(mount, row, buffer);
    }
    return true;
}

static int depth_of_node(const wile__draft *draft, int node)
{
    int depth = 0;
    for (; node; node = draft->nodes[node].parent)
        depth++;
    return depth;
}

static bool may_add(draft_mount *mount, const wile_row *row, int depth)
{
    if (wile__is_state_row(row->kind) && depth >= WILE_MAX_DEPTH)
        return refuse_past(mount, row, WILE_MAX_DEPTH, "levels of nesting");
    if (depth >= MAX_BLOCK_DEPTH)
        return refuse_past(mount, row, MAX_BLOCK_DEPTH, "levels of nested states and actions");
    if (wile__is_state_row(row->kind) && ++mount->states > WILE_MAX_STATES)
        return refuse_past(mount, row, WILE_MAX_STATES, "states");
    return true;
}

static bool mount_part(draft_mount *mount, int top, const mounted_part *part)
{
    int parent = top;
    int depth = depth_of_node(mount->draft, top);
    for (const wile_row *row = part->outline;; row++) {
        if (++mount->rows > WILE_MAX_ROWS)
            return refuse_past(mount, row, WILE_MAX_ROWS, "rows");
        if (row->kind == WILE_ROW_END) {
            if (parent == top)
                return true;
            parent = mount->draft->nodes[parent].parent;
            depth--;
        } else if (row->kind == WILE_ROW_USE) {
            mounted_part inner = {row->part, part, part->depth + 1};
            if (!may_mount(mount, row, parent, part) || !mount_part(mount, parent, &inner))
                return false;
        } else if (row->kind != WILE_ROW_NAME || !part->outer) {
            int node = may_add(mount, row, depth)
                           ? wile__draft_add(mount->draft, mount->arena, parent, row)
                           : 0;
            if (!node)
                return false;
            if (wile__opens_block(row->kind)) {
                parent = node;
                depth++;
            }
        }
    }
}

/* The nodes that an outline needs, as far as is quick to tell. */
static int count_rows(const wile_row *row, int part_levels, int count)
{
    for (int depth = 0; count <= WILE_MAX_ROWS && (row->kind != WILE_ROW_END || depth--); row++) {
        depth += wile__opens_block(row->kind);
        count += (row->kind != WILE_ROW_END) + (row->kind == WILE_ROW_RESUME);
        if (row->kind == WILE_ROW_USE && row->part && part_levels)
            count = count_rows(row->part, part_levels - 1, count);
    }
    return count;
}

/* Growing by doubling would hold up to three times a large draft at once. */
static void reserve_nodes(wile__draft *draft, wile__arena *arena, int count)
{
    wile__node *nodes = draft->count == 1 && count > draft->capacity && count <= WILE_MAX_ROWS
                            ? WILE_NEW(arena, wile__node, count)
                            : NULL;
    if (nodes) {
        nodes[0] = draft->nodes[0];
        draft->nodes = nodes;
        draft->capacity = count;
    }
}

bool wile__draft_mount(wile__draft *draft, wile__arena *arena, int parent, const wile_row *outline,
                       wile__reporter *reporter)
{
    draft_mount mount = {draft, arena, reporter, draft->count, 0};
    reserve_nodes(draft, arena, draft->count == 1 ? count_rows(outline, 1, 1) : 0);
    return mount_part(&mount, parent, &(mounted_part){outline, NULL, 0});
}

static bool copy_children(wile__draft *draft, wile__arena *arena, int parent,
                          const wile__draft *from, int original)
{
    for (int child = from->nodes[original].first; child; child = from->nodes[child].next) {
        int copy = wile__draft_add(draft, arena, parent, &from->nodes[child].row);
        if (!copy || !copy_children(draft, arena, copy, from, child))
            return false;
    }
    return true;
}

bool wile__draft_copy(wile__draft *draft, wile__arena *arena, const wile__draft *from)
{
    reserve_nodes(draft, arena, from->count);
    return !arena->failed && copy_children(draft, arena, 0, from, 0);
}

void wile__draft_unlink(wile__draft *draft, int node)
{
    wile__node *parent = &draft->nodes[draft->nodes[node].parent];
    int before = 0;
    for (int child = parent->first; child != node; child = draft->nodes[child].next)
        before = child;
    *(before ? &draft->nodes[before].next : &parent->first) = draft->nodes[node].next;
    if (parent->last == node)
        parent->last = before;
}

int wile__draft_next(const wile__draft *draft, int node)
{
    if (draft->nodes[node].first)
        return draft->nodes[node].first;
    while (node && !draft->nodes[node].next)
        node = draft->nodes[node].parent;
    return draft->nodes[node].next;
}
