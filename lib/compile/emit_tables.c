/* A chart's tables as constant data.
 *
 * Each record is written with all its members in order, and no designators. That is short, and if a
 * struct gains a member that this file lacks, the compiler says so in the tests. What the records
 * point at goes into pools, which come before them in the output. */
#include "chart/packed_rows.h"
#include "compile/generator.h"

#include <string.h>

enum { LONGEST_LITERAL = 2000, PACKED_LINE = 60 };

/* An array that grows as records point into it. */
typedef struct c_pool {
    wile__text items;
    int count;
} c_pool;

typedef struct table_writer {
    wile__generator *g;
    wile__text *out;
    bool is_first; /* no comma is due */

    wile__text texts; /* named arrays of char */
    wile__map text_numbers;
    int text_count;
    c_pool ints, arguments, members, uses;
    wile__text tables;
    wile__map source_starts; /* the end of an expression's text, to its first node there */

    wile__text packed; /* rows that wait for their line */
    wile_row last_row;
} table_writer;

/* ---- Members ---- */

static wile__text *next_member(table_writer *w)
{
    wile__text_add(w->out, w->is_first ? "" : ",");
    w->is_first = false;
    return w->out;
}

static void open_brace(table_writer *w)
{
    wile__text_add(next_member(w), "{");
    w->is_first = true;
}

static void close_brace(table_writer *w)
{
    wile__text_add(w->out, "}");
    w->is_first = false;
}

static void new_line(table_writer *w)
{
    wile__text_add(next_member(w), "\n    ");
    w->is_first = true;
}

static void put_whole(table_writer *w, int64_t value)
{
    wile__emit_whole(next_member(w), value);
}

static void put_size(table_writer *w, size_t size)
{
    put_whole(w, (int64_t)size);
}

static void put_real(table_writer *w, double value)
{
    if (value == 0 && !signbit(value))
        put_whole(w, 0);
    else
        wile__emit_double(next_member(w), value);
}

/* The number of a named array that holds these bytes, which must last, and a 0. */
static int pooled_text(table_writer *w, const char *bytes, size_t length)
{
    int *number = wile__map_at(&w->text_numbers, &w->g->arena, 0, bytes, length);
    if (!number || *number >= 0)
        return number ? *number : 0;
    wile__emit(w->g, &w->texts, "static const char @_t%d_[] = ", w->text_count);
    if (length <= LONGEST_LITERAL)
        wile__emit_literal(&w->texts, bytes, length);
    for (size_t i = 0; length > LONGEST_LITERAL && i <= length; i++)
        wile__emit(w->g, &w->texts, "%s'\\%o'%s",
                   !i       ? "{"
                   : i % 16 ? ""
                            : "\n    ",
                   i < length ? (unsigned char)bytes[i] : 0U, i < length ? "," : "}");
    wile__text_add(&w->texts, ";\n");
    return *number = w->text_count++;
}

/* C does not promise that a literal can be long. */
static void put_bytes(table_writer *w, const char *bytes, size_t length)
{
    if (length > LONGEST_LITERAL)
        wile__emit(w->g, next_member(w), "@_t%d_", pooled_text(w, bytes, length));
    else
        wile__emit_literal(next_member(w), bytes, length);
}

static void put_string(table_writer *w, const char *string)
{
    if (string)
        put_bytes(w, string, strlen(string));
    else
        put_whole(w, 0);
}

static void put_ints(table_writer *w, const int *items, int count)
{
    if (!items || !count) {
        put_whole(w, 0);
        return;
    }
    wile__emit(w->g, next_member(w), "(int *)@_ints_+%d", w->ints.count);
    for (int i = 0; i < count; i++)
        wile__emit(w->g, &w->ints.items, "%s%d,", w->ints.count++ % 32 ? "" : "\n    ", items[i]);
}

static void put_span(table_writer *w, wile_span span)
{
    wile__emit(w->g, next_member(w), "{%d,%d}", span.first, span.count);
}

static void put_list(table_writer *w, wile_list list)
{
    open_brace(w);
    put_ints(w, list.items, list.count);
    put_whole(w, list.count);
    close_brace(w);
}

static void put_place(table_writer *w, wile_place place)
{
    const char *file = place.file ? place.file : "";
    wile__emit(w->g, next_member(w), "{@_t%d_,%d}", pooled_text(w, file, strlen(file)), place.line);
}

/* These work on the `w` in scope. */
#define OPEN open_brace(w)
#define CLOSE close_brace(w)
#define PUT(member)                                                                                \
    _Generic((member), const char *: put_string, double: put_real, wile_span: put_span,            \
             wile_list: put_list, wile_place: put_place, default: put_whole)(w, member)

/* The name of a table of `count` records, as a pointer that is not const. */
static void put_table(table_writer *w, const char *type, const char *name, int count)
{
    if (count)
        wile__emit(w->g, next_member(w), "(%s *)@_%s_", type, name);
    else
        put_whole(w, 0);
}

static void put_c(table_writer *w, const char *format, const char *words)
{
    if (words)
        wile__emit(w->g, next_member(w), format, words);
    else
        put_whole(w, 0);
}

/* Sends what follows to a pool, as its next item, until leave_pool. Returns where it was going. */
static wile__text *enter_pool(table_writer *w, c_pool *pool)
{
    wile__text *before = w->out;
    wile__text_add(&pool->items, "\n    ");
    pool->count++;
    w->out = &pool->items;
    w->is_first = true;
    return before;
}

static void leave_pool(table_writer *w, wile__text *before)
{
    wile__text_add(w->out, ",");
    w->out = before;
    w->is_first = false;
}

/* ---- Records ---- */

/* clang-format off */
static void put_callee(table_writer *w, const wile_callee *callee, const char *context)
{
    OPEN, PUT(callee->name), put_c(w, "(void *)(%s)", context);
    if (callee->arguments && callee->argument_count)
        wile__emit(w->g, next_member(w), "@_arguments_+%d", w->arguments.count);
    else
        PUT(0);
    for (int i = 0; callee->arguments && i < callee->argument_count; i++) {
        wile__text *before = enter_pool(w, &w->arguments);
        OPEN, PUT(callee->arguments[i].number), PUT(callee->arguments[i].string), CLOSE;
        leave_pool(w, before);
    }
    PUT(callee->argument_count), PUT(callee->task_), CLOSE;
}

static void put_use(table_writer *w, const wile__use *use, const char *context)
{
    OPEN, put_callee(w, &use->callee, context), put_ints(w, use->roots, use->callee.argument_count);
    PUT(use->is_computed), CLOSE;
}

static void put_state(table_writer *w, int index)
{
    const wile__state *s = &w->g->chart->states[index];
    const wile_state_info *i = &s->info;
    OPEN, PUT(i->name), PUT(i->label), PUT(i->alias), PUT(i->kind), PUT(i->parent), PUT(i->depth), PUT(i->end);
    PUT(i->transitions), PUT(i->entry), PUT(i->update), PUT(i->exit), PUT(i->initial_actions), PUT(i->unsupported);
    PUT(i->initial), PUT(i->deferred), PUT(i->defers_all), PUT(i->pause), PUT(i->allow), PUT(i->place), PUT(i->mount);
    PUT(i->is_sequence), PUT(i->no_repeat), PUT(i->is_task), PUT(i->freeze), PUT(i->completion), PUT(i->outcomes), CLOSE;
    PUT(s->slot), PUT(s->width), PUT(s->record), PUT(s->pause), PUT(s->freeze), PUT(s->tried), PUT(s->has_timers);
    PUT(s->has_setup), PUT(s->has_held), PUT(s->has_eventless), PUT(s->has_deadlines), PUT(s->is_resumable), PUT(s->is_kept);
    PUT(s->variables), PUT(s->elapsed), PUT(s->finished), PUT(s->frozen), PUT(s->last_branch), PUT(s->weighs), PUT(s->scores);
}

static void put_array(table_writer *w, const int *items, int count)
{
    OPEN;
    for (int i = 0; i < count; i++)
        PUT(items[i]);
    CLOSE;
}

static void put_transition(table_writer *w, int index)
{
    const wile__transition *t = &w->g->chart->transitions[index];
    const wile_transition_info *i = &t->info;
    OPEN, PUT(i->label), PUT(i->source), PUT(i->targets), PUT(i->events), PUT(i->polled), PUT(i->wildcard), PUT(i->eventless);
    PUT(i->local), PUT(i->priority), PUT(i->guard), PUT(i->weight), PUT(i->score), PUT(i->after_computed);
    PUT(i->after), PUT(i->after_longest), PUT(i->every), PUT(i->cooldown), PUT(i->held), PUT(i->actions), PUT(i->allow);
    PUT(i->place), PUT(i->mount), PUT(i->implied), PUT(i->resumes), PUT(i->at_deadline), PUT(i->is_else_), PUT(i->after_text);
    PUT(i->after_longest_text), PUT(i->every_text), PUT(i->cooldown_text), PUT(i->held_text), CLOSE;
    PUT(t->guard), PUT(t->merit), put_array(w, t->durations, WILE_TIMER_KINDS), PUT(t->longest);
    put_array(w, t->timers, WILE_TIMER_KINDS), PUT(t->timed), PUT(t->defers);
}

static void put_action(table_writer *w, int index)
{
    const wile__action *a = &w->g->chart->actions[index];
    const wile_action_info *i = &a->info;
    wile__c_name c = i->kind == WILE_ACTION_CALL ? wile__c_name_of(w->g, WILE_ROW_BIND_ACTION, i->name) : (wile__c_name){0};
    OPEN, PUT(i->kind), PUT(i->name), PUT(i->expression), PUT(i->has_argument), PUT(i->argument), PUT(i->event);
    PUT(i->delay), PUT(i->place), PUT(i->arguments), PUT(i->delay_text), PUT(i->state), CLOSE;
    put_c(w, "%s", c.name), PUT(0), put_use(w, &a->use, c.context), PUT(a->expression), PUT(a->operand);
}

static void put_event(table_writer *w, int index)
{
    const wile__event *e = &w->g->chart->events[index];
    const wile_event_info *i = &e->info;
    OPEN, PUT(i->name), PUT(i->id), PUT(i->prefix), PUT(i->completes), put_size(w, i->payload_size);
    if (i->member_count)
        wile__emit(w->g, next_member(w), "@_members_+%d", w->members.count);
    else
        PUT(0);
    for (int m = 0; m < i->member_count; m++) {
        wile__text *before = enter_pool(w, &w->members);
        OPEN, PUT(i->members[m].name), PUT(i->members[m].type), put_size(w, i->members[m].offset), CLOSE;
        leave_pool(w, before);
    }
    PUT(i->member_count), PUT(i->outcome), CLOSE, PUT(e->declared), PUT(e->heard);
}

static void put_variable(table_writer *w, int index)
{
    const wile_chart *chart = w->g->chart;
    const wile__variable *v = &chart->variables[index];
    const wile_variable_info *i = &v->info;
    wile__c_name c = v->storage != WILE_IN_BRAIN ? wile__c_name_of(w->g, WILE_ROW_FIELD, i->name) : (wile__c_name){0};
    OPEN, PUT(i->name), PUT(i->type), PUT(i->is_field), PUT(i->first), PUT(i->place), PUT(i->state), PUT(i->own_name);
    PUT(i->enumeration), PUT(i->is_read_only);
    if (i->range)
        wile__emit(w->g, next_member(w), "@_ranges_+%d", (int)(i->range - chart->ranges));
    else
        PUT(0);
    PUT(i->in_world), CLOSE, PUT(v->storage);
    if (c.owner)
        wile__emit(w->g, next_member(w), "offsetof(%s, %s)", c.owner, c.name);
    else
        put_size(w, v->offset);
    PUT(v->first), put_c(w, "%s", c.owner ? NULL : c.name), put_c(w, "%s", i->is_read_only ? NULL : c.setter);
    put_callee(w, &v->callee, c.context);
}

/* The nodes of an expression point into one copy of its text. */
static void put_source(table_writer *w, const wile__expr *node)
{
    const char *end = node->source + strlen(node->source);
    int first = wile__map_get(&w->source_starts, 0, (const char *)&end, sizeof end);
    const char *start = first < 0 ? node->source : w->g->chart->exprs.nodes[first].source;
    start = start < node->source ? start : node->source;
    wile__emit(w->g, next_member(w), "@_t%d_+%d", pooled_text(w, start, (size_t)(end - start)), (int)(node->source - start));
}

static void put_node_members(table_writer *w, const wile__expr *n)
{
    bool calls = n->op == WILE_OP_PREDICATE;
    wile__c_name c = calls ? wile__c_name_of(w->g, WILE_ROW_BIND_GUARD, w->g->chart->predicates.items[n->index]) : (wile__c_name){0};
    PUT(n->op), PUT(n->left), PUT(n->right), PUT(n->index), PUT(n->type), PUT(n->height), PUT(n->length);
    if (n->source)
        put_source(w, n);
    else
        PUT(0);
    PUT(n->value), put_c(w, "%s", c.name);
    if (calls) {
        wile__emit(w->g, next_member(w), "(wile__use *)@_uses_+%d", w->uses.count);
        wile__text *before = enter_pool(w, &w->uses);
        put_use(w, n->use, c.context);
        leave_pool(w, before);
    } else {
        PUT(0);
    }
    PUT(n->enumeration), PUT(n->is_string), PUT(n->is_constant), PUT(n->is_named), PUT(n->lacks_unit);
}

static void put_node(table_writer *w, int index)
{
    put_node_members(w, &w->g->chart->exprs.nodes[index]);
}

static void put_constant(table_writer *w, int index)
{
    const wile__constant *c = &w->g->chart->constants[index];
    const wile_constant_info *i = &c->info;
    OPEN, PUT(i->name), PUT(i->expression), OPEN, PUT(i->value.number), PUT(i->value.string), CLOSE;
    PUT(i->enumeration), PUT(i->place), CLOSE, OPEN, put_node_members(w, &c->value), CLOSE;
}

static void put_mount(table_writer *w, int index)
{
    const wile_mount_info *i = &w->g->chart->mounts[index];
    PUT(i->part), PUT(i->parameters), PUT(i->arguments), PUT(i->state), PUT(i->outer), PUT(i->place);
}

static void put_property(table_writer *w, int index)
{
    const wile__property *p = &w->g->chart->properties[index];
    const wile_property_info *i = &p->info;
    OPEN, PUT(i->text), PUT(i->state), PUT(i->condition), PUT(i->goal), PUT(i->within), PUT(i->within_text), PUT(i->mount);
    PUT(i->place), CLOSE, PUT(p->condition), PUT(p->within), put_size(w, p->notes), put_size(w, p->notes_size);
}

static void put_range(table_writer *w, int index)
{
    const wile_range_info *i = &w->g->chart->ranges[index];
    PUT(i->name), PUT(i->variable), PUT(i->member), PUT(i->low), PUT(i->high), PUT(i->bounds), PUT(i->place);
}

static void put_cells(table_writer *w, int index)
{
    for (const wile__cells *c = w->g->chart->cells[index]; c < w->g->chart->cells[index] + WILE_CELL_KINDS; c++)
        OPEN, PUT(c->offset), PUT(c->own), PUT(c->all), PUT(c->kept), CLOSE;
}

static void put_name(table_writer *w, int index)
{
    const wile__named *n = &w->g->chart->names.states[index];
    PUT(n->name), PUT(n->parent), PUT(n->node), PUT(n->removed);
}

static void put_namesakes(table_writer *w, int index)
{
    const struct wile__namesakes *n = &w->g->chart->names.groups[index];
    put_ints(w, n->states, n->count), PUT(n->count), PUT(n->count);
}
/* clang-format on */

/* ---- Tables ---- */

/* Defines a table ahead of the chart, and puts the member that points at it. */
static void define_table(table_writer *w, const char *type, const char *name, int count,
                         void (*put_record)(table_writer *w, int index))
{
    wile__text *chart = w->out;
    bool was_first = w->is_first;
    w->out = &w->tables;
    for (int i = 0; i < count; i++) {
        if (!i)
            wile__emit(w->g, w->out, "static const %s @_%s_[]%s = {", type, name,
                       put_record == put_cells ? "[WILE_CELL_KINDS]" : "");
        w->is_first = !i;
        new_line(w), OPEN, put_record(w, i), CLOSE;
    }
    wile__text_add(w->out, count ? "};\n" : "");
    w->out = chart;
    w->is_first = was_first;
    put_table(w, "void", name, count);
}

static void put_map(table_writer *w, const wile__map *map, const char *name)
{
    OPEN;
    put_table(w, "void", name, (int)map->count), put_size(w, map->capacity),
        put_size(w, map->count);
    CLOSE;
    if (!map->count)
        return;
    wile__text *chart = w->out;
    w->out = &w->tables;
    wile__emit(w->g, w->out, "static const struct wile__entry @_%s_[%lu] = {", name,
               (unsigned long)map->capacity);
    for (size_t i = 0, written = 0; i < map->capacity; i++) {
        const struct wile__entry *entry = &map->entries[i];
        if (!entry->key)
            continue;
        wile__emit(w->g, w->out, "%s[%lu]=", written++ % 3 ? "" : "\n    ", (unsigned long)i);
        w->is_first = true;
        OPEN, put_bytes(w, entry->key, entry->length), PUT(entry->length);
        wile__emit(w->g, next_member(w), "%luU", (unsigned long)entry->hash);
        PUT(entry->scope), PUT(entry->value), CLOSE;
        wile__text_add(w->out, ",");
    }
    wile__text_add(w->out, "};\n");
    w->out = chart;
}

static void put_strings(table_writer *w, const wile__strings *strings, const char *name,
                        const char *index_name)
{
    new_line(w), OPEN, put_table(w, "void", name, strings->count);
    PUT(strings->count), PUT(strings->count), put_map(w, &strings->index, index_name), CLOSE;
    wile__text *chart = w->out;
    w->out = &w->tables;
    for (int i = 0; i < strings->count; i++) {
        if (!i)
            wile__emit(w->g, w->out, "static const char *const @_%s_[] = {", name);
        w->is_first = !i;
        new_line(w), PUT(strings->items[i]);
    }
    wile__text_add(w->out, strings->count ? "};\n" : "");
    w->out = chart;
    w->is_first = false;
}

static void end_packed_line(table_writer *w)
{
    size_t length = w->packed.length;
    const char *bytes = wile__keep_text(w->g, &w->packed);
    if (length && !w->g->arena.failed)
        new_line(w), put_bytes(w, bytes, length);
    w->packed = wile__new_text(w->g);
}

static void pack_one_row(void *user, const wile_row *row)
{
    table_writer *w = user;
    wile_row plain = *row;
    plain.detail = wile__row_spells_c(row->kind) ? NULL : row->detail;
    wile__pack_row(&w->packed, &plain, &w->last_row);
    if (w->packed.length >= PACKED_LINE)
        end_packed_line(w);
}

static void put_rows(table_writer *w)
{
    wile__emit(w->g, next_member(w), "@_rows_");
    wile__text *chart = w->out;
    w->out = &w->tables;
    wile__emit(w->g, w->out, "static const char *const @_rows_[] = {");
    w->is_first = true;
    wile__walk_rows(w->g->chart, false, pack_one_row, w);
    end_packed_line(w);
    wile__text_add(w->out, ", 0};\n");
    w->out = chart;
    w->is_first = false;
}

/* ---- The chart ---- */

/* Deferrals come after the transitions that the chart's info counts. */
static int count_with_deferrals(const wile_chart *chart)
{
    int count = chart->info.transition_count;
    for (int state = 0; state < chart->info.state_count; state++)
        for (int i = 0; i < chart->states[state].tried.count; i++)
            if (count <= chart->states[state].tried.items[i])
                count = chart->states[state].tried.items[i] + 1;
    return count;
}

static void find_source_starts(table_writer *w)
{
    const wile__exprs *exprs = &w->g->chart->exprs;
    const char **ends = WILE_NEW(&w->g->arena, const char *, exprs->count);
    for (int i = 0; ends && i < exprs->count; i++) {
        const char *source = exprs->nodes[i].source;
        ends[i] = source ? source + strlen(source) : NULL;
        int *first = source ? wile__map_at(&w->source_starts, &w->g->arena, 0,
                                           (const char *)&ends[i], sizeof *ends)
                            : NULL;
        if (first && (*first < 0 || source < exprs->nodes[*first].source))
            *first = i;
    }
}

/* clang-format off */
static void put_waiting_list(table_writer *w, const wile__waiting_list *list)
{
    OPEN, put_size(w, list->offset), put_size(w, list->entry_size), PUT(list->capacity), CLOSE;
}

static void put_sizes(table_writer *w, const wile_chart *c)
{
    const wile__generator *g = w->g;
    const wile_chart_info *i = &c->info;
    const wile__layout *l = &c->layout;
    new_line(w), OPEN, PUT(i->name), put_size(w, i->brain_size), put_c(w, "sizeof(%s)", g->agent_type);
    PUT(i->state_count), PUT(i->transition_count), PUT(i->action_count), PUT(i->event_count), PUT(i->variable_count);
    PUT(i->predicate_count), PUT(i->max_leaves), put_array(w, i->limits, (int)WILE_COUNT(i->limits)), PUT(i->runnable);
    PUT(i->exact_time), PUT(i->constant_count), PUT(i->mount_count), PUT(i->property_count), PUT(i->range_count), CLOSE;
    new_line(w), put_c(w, "&%s_code_.runner", g->plans ? g->name : NULL);
    if (g->brain.name)
        wile__emit(g, next_member(w), "offsetof(%s, %s)", g->brain.owner, g->brain.name);
    else
        PUT(-1);
    new_line(w), OPEN, PUT(l->slots), PUT(l->plain_timers), PUT(l->every_timers), put_size(w, l->timers), put_size(w, l->cooldowns);
    PUT(l->cooldown_count), put_size(w, l->generator), put_waiting_list(w, &l->delayed), put_waiting_list(w, &l->kept), CLOSE;
}

static void put_records(table_writer *w, const wile_chart *c)
{
    const wile_chart_info *i = &c->info;
    new_line(w), define_table(w, "wile__state", "states", i->state_count, put_state);
    define_table(w, "wile__transition", "transitions", count_with_deferrals(c), put_transition);
    new_line(w), define_table(w, "wile__action", "actions", i->action_count, put_action);
    define_table(w, "wile__event", "events", i->event_count, put_event);
    if (i->range_count)
        wile__emit(w->g, &w->tables, "static const wile_range_info @_ranges_[%d];\n", i->range_count);
    new_line(w), define_table(w, "wile__variable", "variables", i->variable_count, put_variable);
    define_table(w, "wile__constant", "constants", i->constant_count, put_constant);
    define_table(w, "wile_mount_info", "mounts", i->mount_count, put_mount);
    define_table(w, "wile__property", "properties", i->property_count, put_property);
    define_table(w, "wile_range_info", "ranges", i->range_count, put_range);
    new_line(w), PUT(c->clocked_states), put_size(w, c->clock_notes), put_size(w, c->notes_size);
    define_table(w, "wile__cells", "cells", c->cells ? i->state_count : 0, put_cells);
    OPEN, define_table(w, "wile__expr", "nodes", c->exprs.count, put_node), PUT(c->exprs.count), PUT(c->exprs.count), CLOSE;
    PUT(c->first_property_node);
}

static void put_names(table_writer *w, const wile_chart *c)
{
    const wile__names *n = &c->names;
    put_strings(w, &c->predicates, "predicates", "predicate_index");
    put_strings(w, &c->payload_names, "payload_names", "payload_index");
    put_strings(w, &c->send_ids, "send_ids", "send_index");
    put_strings(w, &c->strings, "strings", "string_index");
    new_line(w), put_ints(w, c->events_by_id, c->declared_events), PUT(c->declared_events);
    new_line(w), put_map(w, &c->event_names, "event_names"), put_map(w, &c->variable_names, "variable_names");
    put_map(w, &c->constant_names, "constant_names");
    new_line(w), OPEN, define_table(w, "wile__named", "names", n->count, put_name);
    define_table(w, "struct wile__namesakes", "namesakes", n->group_count, put_namesakes);
    PUT(n->count), PUT(n->count), PUT(n->group_count), PUT(n->group_count);
    put_map(w, &n->children, "children"), put_map(w, &n->words, "words"), PUT(n->in_document_order), CLOSE;
}

static void put_chart(table_writer *w, const wile_chart *c)
{
    const wile__scratch *s = &c->scratch;
    put_sizes(w, c), put_records(w, c), put_names(w, c);
    new_line(w), PUT(c->highest_polled_priority), PUT(c->queue_capacity), PUT(c->raised_capacity), PUT(c->max_microsteps);
    put_size(w, c->max_payload), OPEN, put_size(w, s->picks), put_size(w, s->recent), put_size(w, s->aims);
    put_size(w, s->queues), put_size(w, s->size), put_size(w, s->full_queues), CLOSE;
    PUT(c->has_eventless), PUT(c->has_held), PUT(c->has_deadlines), PUT(c->has_freeze), PUT(c->has_world_fields), PUT(c->unsupported);
    new_line(w), put_c(w, "%s", "{0},{0},{.failed = false}"), put_rows(w);
}
/* clang-format on */

#undef OPEN
#undef CLOSE
#undef PUT

static void emit_pool(wile__generator *g, wile__text *out, const char *type, const char *name,
                      c_pool *pool)
{
    const char *items = wile__keep_text(g, &pool->items);
    if (pool->count)
        wile__emit(g, out, "static const %s @_%s_[] = {%s};\n", type, name, items);
}

void wile__emit_tables(wile__generator *g, wile__text *out)
{
    wile__text chart = wile__new_text(g);
    table_writer w = {.g = g, .out = &chart, .is_first = true};
    w.texts = w.tables = w.packed = w.ints.items = w.arguments.items = w.members.items =
        w.uses.items = chart;
    find_source_starts(&w);
    put_chart(&w, g->chart);
    wile__text_add(out, wile__keep_text(g, &w.texts));
    emit_pool(g, out, "int", "ints", &w.ints);
    emit_pool(g, out, "wile_argument", "arguments", &w.arguments);
    emit_pool(g, out, "wile_payload_info", "members", &w.members);
    emit_pool(g, out, "wile__use", "uses", &w.uses);
    wile__text_add(out, wile__keep_text(g, &w.tables));
    wile__emit(g, out, "\nconst wile_chart @_compiled = {%s};\n\n", wile__keep_text(g, &chart));
}
