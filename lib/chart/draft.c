#include "chart/draft.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* Blocks within blocks, of any kind, and parts within parts. */
enum { MAX_BLOCK_DEPTH = 2 * WILE_MAX_DEPTH + 8, MAX_PART_DEPTH = 2 * WILE_MAX_DEPTH };

typedef struct mounted_part {
    const wile_row *outline;
    const struct mounted_part *outer;
    bool is_variant; /* a WILE_EXTENDS has come among its rows */
    int depth;
} mounted_part;

typedef struct draft_mount {
    wile__draft *draft;
    wile__arena *arena;
    wile__reporter *reporter;
    int rows, states;
    bool has_exact_time;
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

static void append_child(wile__draft *draft, int parent, int child)
{
    wile__node *owner = &draft->nodes[parent];
    if (owner->last)
        draft->nodes[owner->last].next = child;
    else
        owner->first = child;
    owner->last = child;
    draft->nodes[child].parent = parent;
    draft->nodes[child].next = 0;
}

int wile__draft_link(wile__draft *draft, wile__arena *arena, int parent, const wile_row *row)
{
    wile__node node = {.row = *row};
    wile__node *nodes =
        wile__arena_grow(arena, draft->nodes, draft->count, &draft->capacity, sizeof node);
    if (!nodes)
        return 0;
    int index = draft->count++;
    draft->nodes = nodes;
    nodes[index] = node;
    append_child(draft, parent, index);
    draft->has_edits |= wile__row_has(node.row.kind, WILE_ROW_IS_EDIT);
    if (node.row.kind == WILE_ROW_PART && node.row.text) {
        int *first = wile__map_at(&draft->parts, arena, 0, node.row.text, strlen(node.row.text));
        if (first && *first < 0)
            *first = index;
    }
    return index;
}

int wile__draft_add(wile__draft *draft, wile__arena *arena, int parent, const wile_row *row)
{
    wile_row copy = *row;
    const char *file = row->file ? row->file : "";
    copy.file = strcmp(file, draft->file) == 0 ? draft->file : copy_string(arena, file);
    copy.text = copy_string(arena, row->text);
    copy.detail = copy_string(arena, row->detail);
    if (arena->failed)
        return 0;
    draft->file = copy.file;
    return wile__draft_link(draft, arena, parent, &copy);
}

static bool refuse_row(draft_mount *mount, const wile_row *row, const char *cause)
{
    wile_diagnostic diagnostic = {true, row->file, row->line, .text = cause};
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
        wile__text_printf(&text, "the part %s mounts itself; remove this %s",
                          row->part->kind == WILE_ROW_NAME && row->part->text ? row->part->text
                                                                              : "here",
                          row->kind == WILE_ROW_USE ? "WILE_USE" : "WILE_EXTENDS");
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

static bool mount_part(draft_mount *mount, int top, mounted_part *part);

static bool mount_inner(draft_mount *mount, int parent, const wile_row *outline,
                        const mounted_part *outer)
{
    mounted_part inner = {.outline = outline, .outer = outer, .depth = outer->depth + 1};
    return mount_part(mount, parent, &inner);
}

/* The WILE_ROW_END that closes a block. */
static const wile_row *end_of_block(const wile_row *row)
{
    for (int depth = 1; depth > 0;) {
        row++;
        depth += wile__opens_block(row->kind) - (row->kind == WILE_ROW_END);
    }
    return row;
}

/* Defines a part under the root, unless this very definition has been seen before. */
static bool define_part(draft_mount *mount, const wile_row *row, const mounted_part *outer)
{
    const wile__draft *draft = mount->draft;
    if (row->kind != WILE_ROW_PART || !row->text)
        return refuse_row(mount, row,
                          "this is not a part; define it with WILE_PART, or use WILE_USE");
    if (outer->depth >= MAX_PART_DEPTH)
        return refuse_past(mount, row, MAX_PART_DEPTH, "parts within parts");
    int known = wile__map_get(&draft->parts, 0, row->text, strlen(row->text));
    const wile_row *first = known < 0 ? NULL : &draft->nodes[known].row;
    if (first && first->line == row->line && strcmp(first->file, row->file ? row->file : "") == 0)
        return true;
    int node = wile__draft_add(mount->draft, mount->arena, 0, row);
    return node && mount_inner(mount, node, row + 1, outer);
}

/* Only an expression carries a unit, so a constant that is given in seconds becomes one. */
static void spell_seconds(wile_row *constant, char *buffer, size_t size)
{
    wile__text text = wile__text_fixed(buffer, size);
    wile_time length = wile_time_from_seconds(fabs(constant->number));
    wile__text_duration(&text, constant->number < 0 ? -length : length);
    constant->detail = buffer;
    constant->a = constant->b = 0;
    constant->number = 0;
}

/* Adds a row that becomes a node. Returns that, or 0. */
static WILE_NOINLINE int mount_row(draft_mount *mount, const wile_row *row, int parent, int depth,
                                   const mounted_part *part)
{
    wile_row copy = *row;
    const wile_row *definition = row->kind == WILE_ROW_MOUNT ? row->part : NULL;
    if (definition) {
        copy.text = definition->text;
        copy.part = NULL;
    }
    char duration[40];
    if (row->kind == WILE_ROW_CONSTANT && row->a && row->b)
        spell_seconds(&copy, duration, sizeof duration);
    if (row->kind == WILE_ROW_EXACT_TIME && part->is_variant && !mount->has_exact_time)
        return refuse_row(mount, row, "a variant has its base's timing; give the base exact time");
    mount->has_exact_time |= row->kind == WILE_ROW_EXACT_TIME;
    int node =
        may_add(mount, row, depth) ? wile__draft_add(mount->draft, mount->arena, parent, &copy) : 0;
    if (!node || (definition && !define_part(mount, definition, part)))
        return 0;
    bool is_value = row->kind == WILE_ROW_CONSTANT || row->kind == WILE_ROW_VARIABLE;
    mount->draft->nodes[node].overrides = is_value && part->is_variant && !parent;
    mount->draft->has_edits |= mount->draft->nodes[node].overrides;
    return node;
}

static bool mount_part(draft_mount *mount, int top, mounted_part *part)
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
        } else if (parent && row->kind == WILE_ROW_EXTENDS) {
            return refuse_row(mount, row,
                              "only a whole chart extends another; move this to the top");
        } else if (parent && row->kind == WILE_ROW_PART) {
            return refuse_row(mount, row,
                              "a part is defined at the top of a chart; to put it in a "
                              "state, mount it");
        } else if (row->kind == WILE_ROW_USE || row->kind == WILE_ROW_EXTENDS) {
            if (!may_mount(mount, row, parent, part) ||
                !mount_inner(mount, parent, row->part, part))
                return false;
            part->is_variant |= row->kind == WILE_ROW_EXTENDS;
        } else if (row->kind == WILE_ROW_PART) {
            if (!define_part(mount, row, part))
                return false;
            row = end_of_block(row);
        } else if (row->kind != WILE_ROW_NAME || !part->outer) {
            int node = mount_row(mount, row, parent, depth, part);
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
    draft_mount mount = {draft, arena, reporter, .rows = draft->count};
    reserve_nodes(draft, arena, draft->count == 1 ? count_rows(outline, 1, 1) : 0);
    return mount_part(&mount, parent, &(mounted_part){.outline = outline});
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
    if (before)
        draft->nodes[before].next = draft->nodes[node].next;
    else
        parent->first = draft->nodes[node].next;
    if (parent->last == node)
        parent->last = before;
}

void wile__draft_move_children(wile__draft *draft, int from, int to)
{
    for (int child = draft->nodes[from].first, next = 0; child; child = next) {
        next = draft->nodes[child].next;
        append_child(draft, to, child);
    }
    draft->nodes[from].first = draft->nodes[from].last = 0;
}

int wile__draft_next_within(const wile__draft *draft, int node, int top)
{
    if (draft->nodes[node].first)
        return draft->nodes[node].first;
    while (node != top && !draft->nodes[node].next)
        node = draft->nodes[node].parent;
    return node == top ? 0 : draft->nodes[node].next;
}

int wile__draft_next(const wile__draft *draft, int node)
{
    return wile__draft_next_within(draft, node, 0);
}
