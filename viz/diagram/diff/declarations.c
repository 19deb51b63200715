#include "declarations.h"

#include "base/number.h"
#include "chart/kinds.h"
#include "facets.h"

#include <string.h>

/* Things of one kind that a chart declares, each as a name and a value in words. */
typedef struct declared_list {
    struct declared {
        const char *name, *value;
    } * items;
    int count, capacity;
    wile__map by_name;
} declared_list;

/* Its value is in the scratch text. */
static void declare(differ *d, declared_list *list, const char *name)
{
    wile__arena *arena = &d->store.arena;
    const char *value = wile__store_keep(&d->store);
    struct declared *items =
        wile__arena_grow(arena, list->items, list->count, &list->capacity, sizeof *items);
    int *index = items ? wile__map_at(&list->by_name, arena, 0, name, strlen(name)) : NULL;
    list->items = items ? items : list->items;
    if (index) {
        *index = list->count;
        items[list->count++] = (struct declared){name, value};
    }
}

static const char *value_in(const declared_list *list, const char *name)
{
    int index = wile__map_get(&list->by_name, 0, name, strlen(name));
    return index >= 0 && list->items ? list->items[index].value : NULL;
}

static const char *meaning_of(differ *d, const wile_chart *chart, const char *value)
{
    wile__facet_normalize(&d->store.scratch, chart, value);
    return wile__store_keep(&d->store);
}

static void say_value(differ *d, const char *before, const char *value)
{
    say(d, before);
    say(d, *value ? value : "(none)");
}

typedef void gather_fn(differ *d, const wile_chart *chart, declared_list *list);

static void list_changes(differ *d, const char *noun, gather_fn *gather)
{
    declared_list before = {0};
    declared_list after = {0};
    gather(d, d->before, &before);
    gather(d, d->after, &after);
    for (int i = 0; i < before.count; i++) {
        if (!value_in(&after, before.items[i].name)) {
            begin(d, "removed", noun);
            say(d, before.items[i].name);
        }
    }
    for (int i = 0; i < after.count; i++) {
        struct declared now = after.items[i];
        const char *former = value_in(&before, now.name);
        if (former &&
            strcmp(meaning_of(d, d->before, former), meaning_of(d, d->after, now.value)) == 0)
            continue;
        begin(d, former ? "changed" : "added", noun);
        say(d, now.name);
        if (former)
            say_value(d, ": was ", former);
        say_value(d, former ? ", now " : ": ", now.value);
    }
}

/* A state's own variables are among its facets. */
static void gather_variables(differ *d, const wile_chart *chart, declared_list *list)
{
    wile__text *text = &d->store.scratch;
    const wile_variable_info *info = NULL;
    for (int i = 0; (info = wile_view_variable(chart, i)) != NULL; i++) {
        if (info->state >= 0)
            continue;
        if (info->is_field)
            wile__text_printf(text, "%s field%s", wile__type_name(info->type),
                              info->first ? " = " : "");
        wile__words_expression(text, info->first ? info->first : "");
        if (info->enumeration)
            wile__text_printf(text, " of enum %s", info->enumeration);
        if (info->range)
            wile__text_printf(text, " in the range %s", info->range->bounds);
        declare(d, list, info->name);
    }
}

static void gather_constants(differ *d, const wile_chart *chart, declared_list *list)
{
    wile__text *text = &d->store.scratch;
    const wile_constant_info *info = NULL;
    for (int i = 0; (info = wile_view_constant(chart, i)) != NULL; i++) {
        if (info->expression)
            wile__words_expression(text, info->expression);
        else
            wile__text_number(text, info->value.number);
        if (info->enumeration)
            wile__text_printf(text, " of enum %s", info->enumeration);
        declare(d, list, info->name);
    }
}

/* A constant at the top of a part may differ from copy to copy, so only the outline has it. */
static void gather_constants_of_parts(differ *d, const wile_chart *chart, declared_list *list)
{
    size_t count = wile_view_chart(chart)->mount_count ? wile_view_outline(chart, NULL, 0) : 0;
    wile_row *rows = WILE_NEW(&d->store.arena, wile_row, count);
    if (!rows || !count)
        return;
    wile_view_outline(chart, rows, count);
    const char *part = NULL;
    int depth = 0;
    for (const wile_row *row = rows; row < rows + count; row++) {
        if (depth == 0)
            part = row->kind == WILE_ROW_PART ? row->text : NULL;
        if (depth == 1 && part && row->kind == WILE_ROW_CONSTANT && row->detail) {
            wile__text_printf(&d->store.scratch, "%s of part %s", row->text, part);
            const char *name = wile__store_keep(&d->store);
            wile__words_expression(&d->store.scratch, row->detail);
            declare(d, list, name);
        }
        depth += wile__row_has(row->kind, WILE_ROW_OPENS_BLOCK) - (row->kind == WILE_ROW_END);
    }
}

static void list_timing(differ *d)
{
    bool is_exact = wile_view_chart(d->after)->exact_time;
    if (is_exact == wile_view_chart(d->before)->exact_time)
        return;
    begin(d, "changed", "timing:");
    say(d, is_exact ? "was by frames, now exact" : "was exact, now by frames");
}

static void list_limits(differ *d)
{
    static const char *const names[] = {"queued events", "deferred events", "delayed sends",
                                        "microsteps"};
    for (size_t i = 0; i < WILE_COUNT(names); i++) {
        const int values[] = {wile_view_chart(d->before)->limits[i],
                              wile_view_chart(d->after)->limits[i]};
        if (values[0] == values[1])
            continue;
        begin(d, "changed", "limit on");
        say(d, names[i]);
        for (int side = 0; side < 2; side++) {
            say(d, side ? ", now " : ": was ");
            if (values[side])
                wile__text_printf(&d->out, "%d", values[side]);
            else
                say(d, "the default");
        }
    }
}

void wile__diff_declarations(differ *d)
{
    list_timing(d);
    list_changes(d, "constant", gather_constants);
    list_changes(d, "constant", gather_constants_of_parts);
    list_changes(d, "variable", gather_variables);
    list_limits(d);
}
