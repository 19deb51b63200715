/* The tables of a chart, and the chart that points at them. */
#include "chart/packed_rows.h"
#include "compile/table_writer.h"

#include <string.h>

enum { PACKED_LINE = 60 };

/* ---- Tables ---- */

/* Defines a table ahead of the chart, and puts the member that points at it. */
static void define_table(wile__table_writer *w, const char *type, const char *name, int count,
                         void (*put_record)(wile__table_writer *w, int index))
{
    wile__text *chart = w->out;
    bool was_first = w->is_first;
    w->out = &w->tables;
    for (int i = 0; i < count; i++) {
        if (!i)
            wile__emit(w->g, w->out, "static const %s @_%s_[]%s = {", type, name,
                       put_record == wile__put_cells ? "[WILE_CELL_KINDS]" : "");
        w->is_first = !i;
        wile__new_line(w), WILE_OPEN, put_record(w, i), WILE_CLOSE;
    }
    wile__text_add(w->out, count ? "};\n" : "");
    w->out = chart;
    w->is_first = was_first;
    wile__put_table(w, name, count);
}

static void put_map(wile__table_writer *w, const wile__map *map, const char *name)
{
    WILE_OPEN;
    wile__put_table(w, name, (int)map->count), wile__put_size(w, map->capacity),
        wile__put_size(w, map->count);
    WILE_CLOSE;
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
        WILE_OPEN, wile__put_bytes(w, entry->key, entry->length), WILE_PUT(entry->length);
        wile__emit(w->g, wile__next_member(w), "%luU", (unsigned long)entry->hash);
        WILE_PUT(entry->scope), WILE_PUT(entry->value), WILE_CLOSE;
        wile__text_add(w->out, ",");
    }
    wile__text_add(w->out, "};\n");
    w->out = chart;
}

static void put_strings(wile__table_writer *w, const wile__strings *strings, const char *name,
                        const char *index_name)
{
    wile__new_line(w), WILE_OPEN, wile__put_table(w, name, strings->count);
    WILE_PUT(strings->count), WILE_PUT(strings->count), put_map(w, &strings->index, index_name),
        WILE_CLOSE;
    wile__text *chart = w->out;
    w->out = &w->tables;
    for (int i = 0; i < strings->count; i++) {
        if (!i)
            wile__emit(w->g, w->out, "static const char *const @_%s_[] = {", name);
        w->is_first = !i;
        wile__new_line(w), WILE_PUT(strings->items[i]);
    }
    wile__text_add(w->out, strings->count ? "};\n" : "");
    w->out = chart;
    w->is_first = false;
}

static void end_packed_line(wile__table_writer *w)
{
    size_t length = w->packed.length;
    const char *bytes = wile__keep_text(w->g, &w->packed);
    if (length && !w->g->arena.failed)
        wile__new_line(w), wile__put_bytes(w, bytes, length);
    w->packed = wile__new_text(w->g);
}

static void pack_one_row(void *user, const wile_row *row)
{
    wile__table_writer *w = user;
    wile_row plain = *row;
    plain.file = wile__file_in_c(w->g, row->file);
    plain.detail = wile__row_spells_c(row->kind) ? NULL : row->detail;
    wile__pack_row(&w->packed, &plain, &w->last_row);
    if (w->packed.length >= PACKED_LINE)
        end_packed_line(w);
}

static void put_rows(wile__table_writer *w)
{
    wile__emit(w->g, wile__next_member(w), "@_rows_");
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

static void find_source_starts(wile__table_writer *w)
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
static void put_waiting_list(wile__table_writer *w, const wile__waiting_list *list)
{
    WILE_OPEN, wile__put_size(w, list->offset), wile__put_size(w, list->entry_size), WILE_PUT(list->capacity), WILE_CLOSE;
}

static void put_sizes(wile__table_writer *w, const wile_chart *c)
{
    const wile__generator *g = w->g;
    const wile_chart_info *i = &c->info;
    const wile__layout *l = &c->layout;
    wile__new_line(w), WILE_OPEN, WILE_PUT(i->name), wile__put_size(w, i->brain_size), wile__put_c(w, "sizeof(%s)", g->agent_type);
    WILE_PUT(i->state_count), WILE_PUT(i->transition_count), WILE_PUT(i->action_count), WILE_PUT(i->event_count), WILE_PUT(i->variable_count);
    WILE_PUT(i->predicate_count), WILE_PUT(i->max_leaves), wile__put_array(w, i->limits, (int)WILE_COUNT(i->limits)), WILE_PUT(i->runnable);
    WILE_PUT(i->exact_time), WILE_PUT(i->constant_count), WILE_PUT(i->mount_count), WILE_PUT(i->property_count), WILE_PUT(i->range_count), WILE_CLOSE;
    wile__new_line(w), wile__put_c(w, "&%s_code_.runner", g->plans ? g->name : NULL);
    if (g->brain.name)
        wile__emit(g, wile__next_member(w), "offsetof(%s, %s)", g->brain.owner, g->brain.name);
    else
        WILE_PUT(-1);
    wile__new_line(w), WILE_OPEN, WILE_PUT(l->slots), WILE_PUT(l->plain_timers), WILE_PUT(l->every_timers), wile__put_size(w, l->timers), wile__put_size(w, l->cooldowns);
    WILE_PUT(l->cooldown_count), wile__put_size(w, l->generator), put_waiting_list(w, &l->delayed), put_waiting_list(w, &l->kept), WILE_CLOSE;
}

static void put_records(wile__table_writer *w, const wile_chart *c)
{
    const wile_chart_info *i = &c->info;
    wile__new_line(w), define_table(w, "wile__state", "states", i->state_count, wile__put_state);
    define_table(w, "wile__transition", "transitions", count_with_deferrals(c), wile__put_transition);
    wile__new_line(w), define_table(w, "wile__action", "actions", i->action_count, wile__put_action);
    define_table(w, "wile__event", "events", i->event_count, wile__put_event);
    if (i->range_count)
        wile__emit(w->g, &w->tables, "static const wile_range_info @_ranges_[%d];\n", i->range_count);
    wile__new_line(w), define_table(w, "wile__variable", "variables", i->variable_count, wile__put_variable);
    define_table(w, "wile__constant", "constants", i->constant_count, wile__put_constant);
    define_table(w, "wile_mount_info", "mounts", i->mount_count, wile__put_mount);
    define_table(w, "wile__property", "properties", i->property_count, wile__put_property);
    define_table(w, "wile_range_info", "ranges", i->range_count, wile__put_range);
    wile__new_line(w), WILE_PUT(c->clocked_states), wile__put_size(w, c->clock_notes), wile__put_size(w, c->notes_size);
    define_table(w, "wile__cells", "cells", c->cells ? i->state_count : 0, wile__put_cells);
    WILE_OPEN, define_table(w, "wile__expr", "nodes", c->exprs.count, wile__put_node), WILE_PUT(c->exprs.count), WILE_PUT(c->exprs.count), WILE_CLOSE;
    WILE_PUT(c->first_property_node);
}

static void put_names(wile__table_writer *w, const wile_chart *c)
{
    const wile__names *n = &c->names;
    put_strings(w, &c->predicates, "predicates", "predicate_index");
    put_strings(w, &c->payload_names, "payload_names", "payload_index");
    put_strings(w, &c->send_ids, "send_ids", "send_index");
    put_strings(w, &c->strings, "strings", "string_index");
    wile__new_line(w), wile__put_ints(w, c->events_by_id, c->declared_events), WILE_PUT(c->declared_events);
    wile__new_line(w), put_map(w, &c->event_names, "event_names"), put_map(w, &c->variable_names, "variable_names");
    put_map(w, &c->constant_names, "constant_names");
    wile__new_line(w), WILE_OPEN, define_table(w, "wile__named", "names", n->count, wile__put_name);
    define_table(w, "struct wile__namesakes", "namesakes", n->group_count, wile__put_namesakes);
    WILE_PUT(n->count), WILE_PUT(n->count), WILE_PUT(n->group_count), WILE_PUT(n->group_count);
    put_map(w, &n->children, "children"), put_map(w, &n->words, "words"), WILE_PUT(n->in_document_order), WILE_CLOSE;
}

static void put_chart(wile__table_writer *w, const wile_chart *c)
{
    const wile__scratch *s = &c->scratch;
    put_sizes(w, c), put_records(w, c), put_names(w, c);
    wile__new_line(w), WILE_PUT(c->highest_polled_priority), WILE_PUT(c->queue_capacity), WILE_PUT(c->raised_capacity), WILE_PUT(c->max_microsteps);
    wile__put_size(w, c->max_payload), WILE_OPEN, wile__put_size(w, s->picks), wile__put_size(w, s->recent), wile__put_size(w, s->aims);
    wile__put_size(w, s->queues), wile__put_size(w, s->size), wile__put_size(w, s->full_queues), WILE_CLOSE;
    WILE_PUT(c->has_eventless), WILE_PUT(c->has_held), WILE_PUT(c->has_deadlines), WILE_PUT(c->has_freeze), WILE_PUT(c->has_world_fields), WILE_PUT(c->unsupported);
    wile__new_line(w), wile__put_c(w, "%s", "{0},{0},{.failed = false}"), put_rows(w);
}
/* clang-format on */

static void emit_pool(wile__generator *g, wile__text *out, const char *type, const char *name,
                      wile__c_pool *pool)
{
    const char *items = wile__keep_text(g, &pool->items);
    if (pool->count)
        wile__emit(g, out, "static const %s @_%s_[] = {%s};\n", type, name, items);
}

void wile__emit_tables(wile__generator *g, wile__text *out)
{
    wile__text chart = wile__new_text(g);
    wile__table_writer w = {.g = g, .out = &chart, .is_first = true};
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
