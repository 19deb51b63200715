/* Compiles what a chart claims about itself: its properties, and the ranges of its values.
 *
 * Neither may change how the chart runs. So this pass comes after all else that reads expressions,
 * and whatever it adds to a table comes last. */
#include "chart/passes.h"

#include "base/number.h"
#include "chart/comma_list.h"

#include <string.h>

/* ---- Properties ---- */

static const char *property_text(wile__compiler *compiler, const wile_property_info *info,
                                 const char *goal)
{
    wile__text text = {.allocator = &compiler->options->allocator};
    wile__text_printf(&text, "%s %s", goal ? "whenever" : "never", info->condition);
    if (goal) {
        wile__text_printf(&text, " reach %s within ", goal);
        if (info->within_text)
            wile__text_add(&text, info->within_text);
        else
            wile__text_duration(&text, info->within);
    }
    compiler->spare.failed |= text.failed;
    const char *kept = wile__arena_string(compiler->arena, wile__text_string(&text), text.length);
    wile__text_free(&text);
    return kept;
}

static void compile_goal(wile__compiler *compiler, const wile__node *node, wile__property *property)
{
    const wile_chart *chart = compiler->chart;
    wile__node reference = *node;
    reference.row.text = node->row.detail;
    if (node->row.detail && *node->row.detail)
        property->info.goal = wile__compile_reference(compiler, &reference.row, compiler->state);
    else
        wile__complain(compiler, WILE_ERROR, &node->row, "whenever needs a state to reach");
    if (property->info.goal >= 0 && wile__is_history(&chart->states[property->info.goal]))
        wile__complain(compiler, WILE_ERROR, &reference.row,
                       "a history is never active, so it cannot be reached; name its parent");

    const wile__node *next = wile__node_at(chart, node->next);
    bool has_text = next && next->row.kind == WILE_ROW_DELAY && next->row.text;
    wile__duration within = has_text
                                ? wile__compile_duration(compiler, &next->row, next->row.text, 0)
                                : wile__compile_duration(compiler, &node->row, NULL, node->row.a);
    property->info.within = within.time;
    property->info.within_text = within.text;
    property->within = within.root;
}

static void compile_property(wile__compiler *compiler, const wile__node *node)
{
    wile_chart *chart = compiler->chart;
    const wile_row *row = &node->row;
    if (chart->states[compiler->state].info.kind == WILE_KIND_CHOICE)
        wile__complain(compiler, WILE_ERROR, row,
                       "a choice is left at once, so a property in it would never be judged; move "
                       "this to its parent");
    wile__property *property = &chart->properties[chart->info.property_count++];
    property->info = (wile_property_info){.state = compiler->state,
                                          .condition = row->text ? row->text : "",
                                          .goal = -1,
                                          .within = -1,
                                          .mount = wile__mount_number(compiler, row),
                                          .place = wile__place_of(row)};
    property->condition = wile__compile_expression(compiler, row, row->text);
    property->within = -1;
    if (row->kind == WILE_ROW_WHENEVER)
        compile_goal(compiler, node, property);
    int goal = property->info.goal;
    property->info.text =
        property_text(compiler, &property->info, goal < 0 ? NULL : chart->states[goal].info.label);
}

static void list_clocked_states(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    bool *is_listed = WILE_NEW(&compiler->spare, bool, chart->info.state_count);
    int *states = NULL;
    int capacity = 0;
    for (int i = chart->first_property_node; is_listed && i < chart->exprs.count; i++) {
        int state = chart->exprs.nodes[i].index;
        if (chart->exprs.nodes[i].op != WILE_OP_ELAPSED || chart->states[state].elapsed >= 0 ||
            is_listed[state])
            continue;
        states = wile__arena_grow(compiler->arena, states, chart->clocked_states.count, &capacity,
                                  sizeof *states);
        if (!states)
            return;
        is_listed[state] = true;
        states[chart->clocked_states.count++] = state;
        chart->clocked_states.items = states;
    }
}

/* A judge keeps a byte for the call in progress, and one for each property. A `whenever` also has
 * the time that it has waited, and its duration if that is computed. See analysis/judge/judge.c. */
static void lay_out_notes(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    size_t size = 1;
    for (int i = 0; i < chart->info.property_count; i++) {
        wile__property *property = &chart->properties[i];
        size_t times = property->info.goal < 0 ? 0 : property->within < 0 ? 1 : 2;
        property->notes = size;
        property->notes_size = 1 + times * sizeof(wile_time);
        size += property->notes_size;
    }
    list_clocked_states(compiler);
    chart->clock_notes = size;
    if (chart->clocked_states.count)
        size += WILE_CLOCKS_HEADER + (size_t)chart->clocked_states.count * WILE_CLOCK_SIZE;
    chart->notes_size = size;
}

/* ---- Ranges ---- */

static bool read_bound(wile__compiler *compiler, const wile_row *row, const char **list,
                       double *bound)
{
    wile__exprs *exprs = &compiler->chart->exprs;
    wile__list_item item;
    if (!wile__list_next(list, "=", &compiler->spare, &item) || item.name)
        return false;
    int first_node = exprs->count;
    int root = wile__compile_expression(compiler, row, item.text);
    bool is_constant = root >= 0 && exprs->nodes[root].is_constant;
    if (is_constant)
        *bound = wile__expr_value(exprs->nodes, root, NULL, NULL);
    exprs->count = first_node;
    return is_constant;
}

/* Finds what a range is of. Returns false after a complaint. */
static bool find_ranged(wile__compiler *compiler, const wile_row *row, wile_range_info *range)
{
    char buffer[256];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    wile__scope scope = wile__scope_of(compiler, row);
    const char *name = wile__stands_for(compiler, row->text ? row->text : "", &scope);
    range->variable = wile__visible_variable(compiler, scope, name);
    range->member = range->variable < 0 ? wile__payload_member_of(name) : NULL;
    range->name =
        range->variable < 0 ? name : compiler->chart->variables[range->variable].info.name;
    if (range->variable >= 0 ||
        (range->member && wile__payload_exists(compiler, range->member, &problem)))
        return true;
    if (!range->member)
        wile__explain_unknown_value(compiler, scope, name, &problem);
    wile__complain(compiler, WILE_ERROR, row, "%s", buffer);
    return false;
}

/* A later range for the same name takes the earlier one's place, so a variant can widen it. */
static void keep_range(wile__compiler *compiler, wile_range_info range)
{
    wile_chart *chart = compiler->chart;
    int *index = wile__map_at(&compiler->bindings, &compiler->spare, WILE_ROW_RANGE, range.name,
                              strlen(range.name));
    if (!index)
        return;
    if (*index < 0)
        *index = chart->info.range_count++;
    chart->ranges[*index] = range;
    if (range.variable >= 0)
        chart->variables[range.variable].info.range = &chart->ranges[*index];
}

static void compile_range(wile__compiler *compiler, const wile_row *row)
{
    const char *list = row->detail ? row->detail : "";
    wile_range_info range = {.bounds = list, .place = wile__place_of(row)};
    if (!find_ranged(compiler, row, &range))
        return;
    int errors = compiler->reporter->errors;
    wile__list_item more;
    bool is_read = read_bound(compiler, row, &list, &range.low) &&
                   read_bound(compiler, row, &list, &range.high) &&
                   !wile__list_next(&list, "=", &compiler->spare, &more);
    if (is_read && range.low <= range.high)
        keep_range(compiler, range);
    else if (errors == compiler->reporter->errors)
        wile__complain(compiler, WILE_ERROR, row,
                       "the range of %s is `%s`; give two constant numbers, the lower first",
                       range.name, range.bounds);
}

void wile__compile_properties(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    int properties = compiler->rows[WILE_ROW_NEVER] + compiler->rows[WILE_ROW_WHENEVER];
    int ranges = compiler->rows[WILE_ROW_RANGE];
    chart->first_property_node = chart->exprs.count;
    if (!properties && !ranges)
        return;
    chart->properties = WILE_NEW(compiler->arena, wile__property, properties);
    chart->ranges = WILE_NEW(compiler->arena, wile_range_info, ranges);
    compiler->in_property = true;
    for (int state = 0; state < chart->info.state_count && !wile__out_of_memory(compiler);
         state++) {
        compiler->state = state;
        WILE_EACH_CHILD (chart, child, wile__state_node(chart, state)) {
            if (child->row.kind == WILE_ROW_NEVER || child->row.kind == WILE_ROW_WHENEVER)
                compile_property(compiler, child);
            else if (child->row.kind == WILE_ROW_RANGE)
                compile_range(compiler, &child->row);
        }
    }
    compiler->in_property = false;
    if (properties && !wile__out_of_memory(compiler))
        lay_out_notes(compiler);
}
