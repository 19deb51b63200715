/* Copies each part into the states that mount it, which makes the draft that the other passes read.
 *
 * The text of a copied row is left as it is. Instead the row remembers its copy, and the copy
 * remembers what each parameter stands for. Given
 *
 *     part MoveTo(place, patience = 2s) { enter aim(place) ... }
 *     state ToDepot { use MoveTo(Depot) }
 *
 * ToDepot gets the row `aim(place)`, and a later pass that meets `place` reads `Depot` in its
 * stead, with the names that are visible at the `use`. So a part's names never capture an
 * argument's, and pictures and messages can show the part as it was written. Only an action that is
 * a parameter is swapped here, since it may be of any kind. */
#include "chart/passes.h"

#include "chart/comma_list.h"
#include "expr/parse.h"

#include <string.h>

enum { MAX_MOUNT_DEPTH = 64, MAX_PARAMETERS = 64, MAX_COPY_DEPTH = 2 * WILE_MAX_DEPTH + 8 };

/* What a block comes to with its parts copied. The counts stop growing past their limits. */
typedef struct part_size {
    int rows, states;
    bool is_counting, is_known;
} part_size;

typedef struct part_copier {
    wile__compiler *compiler;
    wile__draft *from, *to;
    part_size *sizes; /* by the node of a part */
    bool failed;
} part_copier;

/* ---- Before copying: unknown parts, circles and size ---- */

static int part_named(const part_copier *copier, const char *name)
{
    return name ? wile__map_get(&copier->from->parts, 0, name, strlen(name)) : -1;
}

static void refuse_unknown_part(part_copier *copier, const wile_row *use)
{
    const wile__node *nodes = copier->from->nodes;
    wile__suggestion suggestion = {.wrong = use->text ? use->text : ""};
    for (int node = nodes[0].first; node && wile__may_suggest(copier->compiler);
         node = nodes[node].next)
        if (nodes[node].row.kind == WILE_ROW_PART)
            wile__suggest(&suggestion, nodes[node].row.text);
    char buffer[256];
    wile__text hint = wile__text_fixed(buffer, sizeof buffer);
    wile__text_suggestion(&hint, &suggestion, "define it, or import the file that does");
    wile__complain(copier->compiler, WILE_ERROR, use, "no part named %s%s", suggestion.wrong,
                   buffer);
}

static part_size measure_block(part_copier *copier, int block, int depth);

static part_size measure_mount(part_copier *copier, const wile_row *use, int depth)
{
    int part = part_named(copier, use->text);
    if (part < 0) {
        refuse_unknown_part(copier, use);
        return (part_size){0};
    }
    part_size *size = &copier->sizes[part];
    if (size->is_counting)
        wile__complain(copier->compiler, WILE_ERROR, use,
                       "the part %s mounts itself, so it has no end; remove this use", use->text);
    else if (depth >= MAX_MOUNT_DEPTH)
        wile__complain(copier->compiler, WILE_ERROR, use,
                       "the chart is past the limit of %d parts within parts", MAX_MOUNT_DEPTH);
    if (size->is_counting || depth >= MAX_MOUNT_DEPTH) {
        copier->failed = true;
    } else if (!size->is_known) {
        size->is_counting = true;
        *size = measure_block(copier, part, depth + 1);
        copier->from->nodes[part].is_mounted = true;
    }
    return *size;
}

static part_size measure_block(part_copier *copier, int block, int depth)
{
    const wile__node *nodes = copier->from->nodes;
    part_size size = {.is_known = true};
    for (int top = nodes[block].first; top; top = nodes[top].next) {
        for (int node = nodes[top].row.kind == WILE_ROW_PART ? 0 : top; node && !copier->failed;
             node = wile__draft_next_within(copier->from, node, top)) {
            const wile_row *row = &nodes[node].row;
            part_size more = {0};
            if (row->kind == WILE_ROW_MOUNT)
                more = measure_mount(copier, row, depth);
            size.rows += 1 + more.rows;
            size.states += wile__is_state_row(row->kind) + more.states;
            if (copier->failed || (size.rows <= WILE_MAX_ROWS && size.states <= WILE_MAX_STATES))
                continue;
            bool by_states = size.states > WILE_MAX_STATES;
            wile__complain(copier->compiler, WILE_ERROR, row,
                           "with its parts copied, the chart is past the limit of %d %s",
                           by_states ? WILE_MAX_STATES : WILE_MAX_ROWS,
                           by_states ? "states" : "rows");
            copier->failed = true;
        }
    }
    return size;
}

static void check_definitions(const part_copier *copier)
{
    const wile__node *nodes = copier->from->nodes;
    for (int node = nodes[0].first; node; node = nodes[node].next) {
        const wile_row *row = &nodes[node].row;
        int first = row->kind == WILE_ROW_PART ? part_named(copier, row->text) : node;
        if (first != node)
            wile__complain(copier->compiler, WILE_ERROR, row,
                           "there is already a part named %s, at %s:%d; rename one of them",
                           row->text, nodes[first].row.file, nodes[first].row.line);
    }
}

/* ---- Parameters ---- */

static void set_parameter(wile__compiler *compiler, wile__parameter *parameter, const char *text,
                          const wile_row *origin, int mount)
{
    parameter->text = text;
    parameter->word = text ? wile__lone_word(compiler->arena, text) : NULL;
    parameter->origin = (wile__node){.row = *origin, .mount = mount};
}

static void add_parameter(wile__compiler *compiler, int index, const char *name, const char *text,
                          const wile_row *origin)
{
    wile__mount *mount = &compiler->mounts[index];
    wile__node here = {.row = *origin, .mount = index};
    compiler->word = name;
    if (!name || !wile__is_name(name)) {
        wile__complain(compiler, WILE_ERROR, &here.row,
                       "`%s` cannot name a parameter; use letters, digits and underscores",
                       name ? name : "");
    } else if (wile__find_parameter(compiler, index, name)) {
        wile__complain(compiler, WILE_ERROR, &here.row,
                       "the part has the name %s twice; rename one", name);
    } else {
        wile__parameter *parameter = &mount->parameters[mount->parameter_count++];
        parameter->name = name;
        set_parameter(compiler, parameter, text, origin, index);
    }
    compiler->word = NULL;
}

/* The parameter that an argument is for, or -1 after a complaint. */
static int parameter_for(wile__compiler *compiler, const wile__mount *mount,
                         wile__list_item argument, int position)
{
    const char *expected = mount->part->detail ? mount->part->detail : "";
    wile__suggestion suggestion = {.wrong = argument.name};
    for (int i = 0; i < mount->parameter_count; i++) {
        if (argument.name ? strcmp(mount->parameters[i].name, argument.name) == 0 : i == position)
            return i;
        if (argument.name)
            wile__suggest(&suggestion, mount->parameters[i].name);
    }
    char buffer[256];
    wile__text hint = wile__text_fixed(buffer, sizeof buffer);
    wile__text_suggestion(&hint, &suggestion, NULL);
    /* `hp = hp + 1` may have been meant as an action, for the parameter in its place. */
    if (!hint.length && argument.name && position < mount->parameter_count)
        wile__text_printf(&hint, "; to pass an assignment, write %s = %s = ...",
                          mount->parameters[position].name, argument.name);
    compiler->word = argument.name ? argument.name : argument.text;
    if (argument.name)
        wile__complain(compiler, WILE_ERROR, &mount->use.row, "%s(%s) has no parameter %s%s",
                       mount->part->text, expected, argument.name, buffer);
    else
        wile__complain(compiler, WILE_ERROR, &mount->use.row,
                       "%s(%s) has no parameter left for `%s`; remove it", mount->part->text,
                       expected, argument.text);
    return -1;
}

static void take_arguments(wile__compiler *compiler, int index)
{
    wile__mount *mount = &compiler->mounts[index];
    const wile_row *use = &mount->use.row;
    const char *list = use->detail;
    wile__list_item argument;
    for (int position = 0; wile__list_next(&list, "=", compiler->arena, &argument); position++) {
        int found = parameter_for(compiler, mount, argument, position);
        if (found < 0)
            continue;
        wile__parameter *parameter = &mount->parameters[found];
        if (parameter->origin.mount != index)
            wile__complain(compiler, WILE_ERROR, use, "%s is given twice; keep one",
                           parameter->name);
        set_parameter(compiler, parameter, argument.text, use, mount->use.mount);
    }
    for (int i = 0; i < mount->parameter_count; i++) {
        wile__parameter *parameter = &mount->parameters[i];
        if (parameter->text && *parameter->text)
            continue;
        wile__complain(compiler, WILE_ERROR, use, "%s needs a value for %s; add `%s = VALUE`",
                       use->text, parameter->name, parameter->name);
        parameter->text = NULL;
    }
}

/* A constant at the top of a part may depend on its parameters, so it is one more of them. */
static bool is_own_constant(const wile__node *nodes, int node)
{
    return nodes[node].row.kind == WILE_ROW_CONSTANT && nodes[node].row.detail &&
           nodes[nodes[node].parent].row.kind == WILE_ROW_PART;
}

static void bind_parameters(const part_copier *copier, int index, int part)
{
    wile__compiler *compiler = copier->compiler;
    const wile__node *nodes = copier->from->nodes;
    const wile_row *definition = &nodes[part].row;
    wile__list_item items[MAX_PARAMETERS + 1];
    int count = 0;
    for (const char *list = definition->detail;
         count <= MAX_PARAMETERS && wile__list_next(&list, "=", compiler->arena, &items[count]);)
        count++;
    int room = count;
    for (int node = nodes[part].first; node; node = nodes[node].next)
        room += is_own_constant(nodes, node);
    if (room > MAX_PARAMETERS) {
        wile__complain(compiler, WILE_ERROR, definition,
                       "a part may have %d parameters and constants at most", MAX_PARAMETERS);
        return;
    }
    compiler->mounts[index].parameters = WILE_NEW(&compiler->spare, wile__parameter, room);
    if (!compiler->mounts[index].parameters)
        return;
    for (int i = 0; i < count; i++)
        add_parameter(compiler, index, items[i].name ? items[i].name : items[i].text,
                      items[i].name ? items[i].text : NULL, definition);
    take_arguments(compiler, index);
    for (int node = nodes[part].first; node; node = nodes[node].next)
        if (is_own_constant(nodes, node))
            add_parameter(compiler, index, nodes[node].row.text, nodes[node].row.detail,
                          &nodes[node].row);
}

/* Returns the new copy, or 0 if memory ran out. */
static int add_mount(const part_copier *copier, const wile_row *use, int outer, int part)
{
    wile__compiler *compiler = copier->compiler;
    int index = compiler->mount_count + 1;
    wile__mount *mounts = wile__arena_grow(&compiler->spare, compiler->mounts, index,
                                           &compiler->mount_capacity, sizeof *mounts);
    if (!mounts)
        return 0;
    compiler->mounts = mounts;
    compiler->mount_count = index;
    mounts[index] = (wile__mount){
        .part = &copier->from->nodes[part].row, .use = {.row = *use, .mount = outer}, .number = -1};
    bind_parameters(copier, index, part);
    return index;
}

/* ---- Copying ---- */

static int add_copy(part_copier *copier, int parent, const wile__node *original)
{
    int node = wile__draft_link(copier->to, copier->compiler->arena, parent, &original->row);
    copier->failed |= !node;
    if (node) {
        copier->to->nodes[node].mount = original->mount;
        copier->to->nodes[node].written_in = original->written_in;
    }
    return node;
}

/* Copies a call, or the action that its name stands for. That may be a parameter in turn. */
static void copy_call(part_copier *copier, int parent, wile__node call)
{
    wile__compiler *compiler = copier->compiler;
    const char *delay = NULL;
    for (int step = 0; step < WILE_EXPR_MAX_NESTING && call.row.kind == WILE_ROW_CALL &&
                       !call.row.action && !call.row.c;
         step++) {
        if (call.row.detail || call.row.a) {
            /* It brings its own arguments, so only its name can change. */
            wile__scope scope = {0, call.mount};
            call.row.text = wile__stands_for(compiler, call.row.text, &scope);
            break;
        }
        const wile__parameter *parameter =
            wile__find_parameter(compiler, call.mount, call.row.text);
        if (!parameter)
            break;
        int passed_to = call.mount;
        call = parameter->origin;
        call.written_in = passed_to;
        if (!parameter->text)
            return;
        if (!wile__read_action(compiler->arena, parameter->text, &call.row, &delay)) {
            compiler->word = parameter->text;
            wile__complain(compiler, WILE_ERROR, &call.row,
                           "the part runs %s as an action, and `%s` is none", parameter->name,
                           parameter->text);
            return;
        }
    }
    add_copy(copier, parent, &call);
    if (delay) {
        call.row = (wile_row){WILE_ROW_DELAY, call.row.line, call.row.file, .text = delay};
        add_copy(copier, parent, &call);
    }
}

/* How far down a copy is. */
typedef struct copy_depth {
    int blocks, parts;
} copy_depth;

static bool may_copy(part_copier *copier, const wile__node *node, copy_depth depth)
{
    int limit = wile__is_state_row(node->row.kind) ? WILE_MAX_DEPTH : MAX_COPY_DEPTH;
    bool too_many_parts = node->row.kind == WILE_ROW_MOUNT && depth.parts >= MAX_MOUNT_DEPTH;
    if (depth.blocks < limit && !too_many_parts)
        return true;
    wile__complain(copier->compiler, WILE_ERROR, &node->row,
                   "with its parts copied, the chart is past the limit of %d %s",
                   too_many_parts ? MAX_MOUNT_DEPTH : limit,
                   too_many_parts ? "parts within parts" : "levels of nesting");
    copier->failed = true;
    return false;
}

static void copy_contents(part_copier *copier, int block, int parent, int mount, copy_depth depth)
{
    const wile__node *nodes = copier->from->nodes;
    for (int child = nodes[block].first; child && !copier->failed; child = nodes[child].next) {
        wile__node node = {.row = nodes[child].row, .mount = mount};
        wile_row *row = &node.row;
        if (row->kind == WILE_ROW_PART || is_own_constant(nodes, child) ||
            !may_copy(copier, &node, depth))
            continue;
        if (row->kind == WILE_ROW_VARIABLE && mount && !row->c)
            row->kind = WILE_ROW_STATE_VARIABLE;
        int part = row->kind == WILE_ROW_MOUNT ? part_named(copier, row->text) : -1;
        if (part >= 0) {
            /* The row stays, to mark the state that has the copy, whose number goes in `a`. */
            int inner = add_mount(copier, row, mount, part);
            row->a = inner;
            copier->failed |= !inner;
            if (inner && add_copy(copier, parent, &node))
                copy_contents(copier, part, parent, inner,
                              (copy_depth){depth.blocks, depth.parts + 1});
        } else if (row->kind == WILE_ROW_CALL) {
            copy_call(copier, parent, node);
        } else if (row->kind != WILE_ROW_MOUNT) {
            int copy = add_copy(copier, parent, &node);
            copy_contents(copier, child, copy, mount, (copy_depth){depth.blocks + 1, depth.parts});
        }
    }
}

static bool needs_expanding(const wile__draft *draft)
{
    for (int node = wile__draft_next(draft, 0); node; node = wile__draft_next(draft, node))
        if (wile__row_has(draft->nodes[node].row.kind, WILE_ROW_IS_EXPANDED))
            return true;
    return false;
}

bool wile__expand_parts(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    if (!needs_expanding(&chart->draft))
        return true;
    chart->written = chart->draft;
    part_copier copier = {compiler, &chart->written, &chart->draft,
                          WILE_NEW(&compiler->spare, part_size, chart->written.count), false};
    if (!wile__draft_init(&chart->draft, compiler->arena) || !copier.sizes)
        return false;
    check_definitions(&copier);
    measure_block(&copier, 0, 0);
    copy_contents(&copier, 0, 0, 0, (copy_depth){0, 0});
    return !copier.failed;
}
