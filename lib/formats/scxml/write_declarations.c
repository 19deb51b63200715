/* Constants, enums, fields and variables. They hold for the whole chart wherever they were
 * declared, so they are gathered at the top of the file, each name once. Only those that may depend
 * on a part's parameters stay in the part. */
#include "formats/scxml/writer.h"

#include "base/number.h"
#include "expr/token.h"
#include "host/value.h"

#include <stdlib.h>
#include <string.h>

/* ---- Constants and enums ---- */

/* Whether this pass has not yet met a name of this sort. */
static bool is_first_mention(wile__writer *w, wile_row_kind sort, const char *name)
{
    int *seen = wile__map_at(&w->declared, &w->arena, (int)sort, name, strlen(name));
    if (!seen || *seen > 0)
        return false;
    *seen = 1;
    return true;
}

/* `value` is for a row that has no expression. */
static void write_constant(wile__writer *w, const wile_row *row, double value)
{
    wile__write_open(w, row, "wile:const");
    wile__tags_text(&w->xml, "name", row->text);
    if (row->detail)
        wile__tags_text(&w->xml, "expr", row->detail);
    else
        wile__tags_number(&w->xml, "expr", value);
    wile__tags_close(&w->xml, "wile:const");
}

static double value_of(const wile__writer *w, const char *name)
{
    int index = wile__map_get(&w->constants, 0, name, strlen(name));
    return index < 0 ? 0 : wile_view_constant(w->chart, index)->value.number;
}

static bool has_new_member(const wile__writer *w, int block)
{
    WILE_EACH_ROW (&w->written, member, block) {
        const char *name = w->written.rows[member].text;
        if (wile__map_get(&w->declared, WILE_ROW_CONSTANT, name, strlen(name)) < 0)
            return true;
    }
    return false;
}

static void write_enum(wile__writer *w, int block, bool at_top)
{
    const wile_row *rows = w->written.rows;
    if (at_top && !is_first_mention(w, WILE_ROW_ENUM, rows[block].text) &&
        !has_new_member(w, block))
        return;
    wile__write_open(w, &rows[block], "wile:enum");
    wile__tags_text(&w->xml, "name", rows[block].text);
    WILE_EACH_ROW (&w->written, member, block)
        if (!at_top || is_first_mention(w, WILE_ROW_CONSTANT, rows[member].text))
            write_constant(w, &rows[member], value_of(w, rows[member].text));
    wile__tags_close(&w->xml, "wile:enum");
}

static bool may_use_parameters(const wile__writer *w, int index)
{
    for (int i = index; i < w->written.next[index]; i++)
        if (w->written.rows[i].kind == WILE_ROW_CONSTANT && w->written.rows[i].detail)
            return true;
    return false;
}

void wile__write_constant_of_part(wile__writer *w, int index)
{
    if (!w->in_part || !may_use_parameters(w, index))
        return;
    if (w->written.rows[index].kind == WILE_ROW_ENUM)
        write_enum(w, index, false);
    else
        write_constant(w, &w->written.rows[index], 0);
}

static void gather_constants(wile__writer *w, int block, bool in_part)
{
    WILE_EACH_ROW (&w->written, child, block) {
        const wile_row *row = &w->written.rows[child];
        if (row->kind != WILE_ROW_ENUM && row->kind != WILE_ROW_CONSTANT) {
            if (w->written.next[child] > child + 1)
                gather_constants(w, child, in_part || row->kind == WILE_ROW_PART);
        } else if (in_part && may_use_parameters(w, child)) {
            continue;
        } else if (row->kind == WILE_ROW_ENUM) {
            write_enum(w, child, true);
        } else if (is_first_mention(w, WILE_ROW_CONSTANT, row->text)) {
            write_constant(w, row, row->number);
        }
    }
}

static void write_constants(wile__writer *w)
{
    for (int i = 0; i < wile_view_chart(w->chart)->constant_count; i++) {
        const char *name = wile_view_constant(w->chart, i)->name;
        int *index = wile__map_at(&w->constants, &w->arena, 0, name, strlen(name));
        if (index)
            *index = i;
    }
    gather_constants(w, 0, false);
}

/* ---- Fields and variables ---- */

typedef struct ranked_variable {
    const wile_variable_info *info;
    int rank;
} ranked_variable;

static int compare_variables(const void *a, const void *b)
{
    const ranked_variable *first = a;
    const ranked_variable *second = b;
    int order = first->rank - second->rank;
    return order ? order : strcmp(first->info->name, second->info->name);
}

/* Bindings bring fields in an order of their own, so those that depend on nothing go first, by
 * name. The rest keep their order, in which they get their first values. State variables,
 * which the view lists last, are written in their states. */
static void write_data(wile__writer *w)
{
    int count = 0;
    while (count < wile_view_chart(w->chart)->variable_count &&
           wile_view_variable(w->chart, count)->state < 0)
        count++;
    ranked_variable *sorted = count ? WILE_NEW(&w->arena, ranked_variable, count) : NULL;
    if (!sorted)
        return;
    for (int i = 0; i < count; i++) {
        const wile_variable_info *info = wile_view_variable(w->chart, i);
        double value = 0;
        bool is_constant = !info->first || !wile__value_parse(info->first, &value);
        sorted[i] = (ranked_variable){info, info->is_field && is_constant ? -1 : i};
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_variables);
    wile__tags_open(&w->xml, "datamodel");
    for (int i = 0; i < count; i++) {
        const wile_variable_info *variable = sorted[i].info;
        w->xml.place = variable->place;
        wile__tags_open(&w->xml, "data");
        wile__tags_text(&w->xml, "id", variable->name);
        wile__write_expression(w, "expr", variable->first);
        if (variable->is_field)
            wile__tags_text(&w->xml, "wile:type", wile__type_name(variable->type));
        wile__tags_close(&w->xml, "data");
    }
    wile__tags_close(&w->xml, "datamodel");
}

/* An enum-of holds wherever it stands. A range in a state may be of that state's variable, and so
 * stays there. */
static int next_fact(const wile__writer *w, wile_row_kind kind, int index)
{
    do
        index = kind == WILE_ROW_RANGE && index ? w->written.next[index] : index + 1;
    while (index && index < w->written.count && w->written.rows[index].kind != kind);
    return index < w->written.count ? index : 0;
}

/* A fact says something more of a field, a variable or a payload's member. The game may repeat
 * what the file says, and the last one counts. */
static void write_facts(wile__writer *w, wile_row_kind kind, const char *tag, const char *attribute)
{
    const wile_row *rows = w->written.rows;
    wile__map last = {0};
    for (int i = next_fact(w, kind, 0); i; i = next_fact(w, kind, i)) {
        int *at = wile__map_at(&last, &w->arena, 0, rows[i].text, strlen(rows[i].text));
        if (!at)
            return;
        *at = i;
    }
    for (int i = next_fact(w, kind, 0); i; i = next_fact(w, kind, i)) {
        if (!is_first_mention(w, kind, rows[i].text))
            continue;
        const wile_row *row = &rows[wile__map_get(&last, 0, rows[i].text, strlen(rows[i].text))];
        wile__write_open(w, row, tag);
        wile__tags_text(&w->xml, "name", row->text);
        wile__tags_text(&w->xml, attribute, row->detail);
        wile__tags_close(&w->xml, tag);
    }
}

/* Without the game, nothing else says that its guard hides one of the built-in functions. */
static void write_hiding_guards(wile__writer *w)
{
    for (int i = 0; i < wile_view_chart(w->chart)->predicate_count; i++) {
        const char *name = wile_view_predicate(w->chart, i);
        if (!wile__is_built_in(name, strlen(name)))
            continue;
        wile__tags_open(&w->xml, "wile:guard");
        wile__tags_text(&w->xml, "name", name);
        wile__tags_close(&w->xml, "wile:guard");
    }
}

void wile__write_declarations(wile__writer *w)
{
    w->declared = (wile__map){0};
    if (w->version > 1)
        write_hiding_guards(w);
    write_constants(w);
    write_data(w);
    write_facts(w, WILE_ROW_ENUM_OF, "wile:enum-of", "enum");
    write_facts(w, WILE_ROW_RANGE, "wile:range", "bounds");
}
