#include "declared.h"

#include "captions.h"
#include "chart/comma_list.h"

#include <string.h>

/* The argument for the parameter at `position`, which has this name; or NULL. */
static const char *argument_for(wile__arena *arena, const char *arguments, const char *name,
                                int position)
{
    wile__list_item item;
    for (int i = 0; wile__list_next(&arguments, "=", arena, &item); i++)
        if (item.name ? strcmp(item.name, name) == 0 : i == position)
            return item.text;
    return NULL;
}

static void add_mount(wile__text *text, wile__arena *arena, const wile_mount_info *mount)
{
    wile__text_add(text, mount->part);
    const char *parameters = mount->parameters;
    wile__list_item item;
    int position = 0;
    for (; wile__list_next(&parameters, "=", arena, &item) && !arena->failed; position++) {
        const char *name = item.name ? item.name : item.text;
        const char *given = argument_for(arena, mount->arguments, name, position);
        wile__text_printf(text, "%s%s = ", position ? ", " : "(", name);
        wile__words_expression(text, given ? given : item.text);
    }
    wile__text_add(text, position ? ")" : "");
}

void wile__words_parts(wile__text *text, const wile_chart *chart, int state)
{
    wile__arena arena = {.allocator = text->allocator ? *text->allocator : (wile_allocator){0}};
    const wile_mount_info *mount = NULL;
    for (int i = 0; (mount = wile_view_mount(chart, i)) != NULL; i++) {
        if (mount->state == state) {
            wile__words_separate(text, ITEM_SEPARATOR);
            add_mount(text, &arena, mount);
        }
    }
    text->failed |= arena.failed;
    wile__arena_free(&arena);
}

void wile__words_variables(wile__text *text, const wile_chart *chart, int state)
{
    const wile_variable_info *variable = NULL;
    for (int i = 0; (variable = wile_view_variable(chart, i)) != NULL; i++) {
        if (variable->state != state)
            continue;
        wile__words_separate(text, ITEM_SEPARATOR);
        wile__text_add(text, variable->own_name);
        if (variable->enumeration)
            wile__text_printf(text, ": %s", variable->enumeration);
        wile__text_add(text, " = ");
        wile__words_expression(text, variable->first ? variable->first : "0");
    }
}

void wile__words_properties(wile__text *text, const wile_chart *chart, int state)
{
    const wile_property_info *property = NULL;
    for (int i = 0; (property = wile_view_property(chart, i)) != NULL; i++) {
        if (property->state == state) {
            wile__words_separate(text, ITEM_SEPARATOR);
            wile__words_expression(text, property->text);
        }
    }
}

static void add_outcome(wile__text *text, const char *name)
{
    size_t length = strlen(name);
    const char *listed = wile__text_string(text);
    for (const char *at = listed; length && (at = strstr(at, name)) != NULL; at++)
        if ((at == listed || at[-1] == ' ') && (at[length] == ',' || !at[length]))
            return;
    wile__words_separate(text, ", ");
    wile__text_add(text, name);
}

void wile__words_outcomes(wile__text *text, const wile_chart *chart, int state)
{
    int end = wile_view_state(chart, state)->end;
    for (int child = state + 1; child < end; child = wile_view_state(chart, child)->end)
        if (wile_view_state(chart, child)->kind == WILE_KIND_FINAL)
            add_outcome(text, wile_view_state(chart, child)->name);
    const wile_action_info *action = NULL;
    for (int i = 0; (action = wile_view_action(chart, i)) != NULL; i++)
        if (action->kind == WILE_ACTION_FINISH && action->state == state && action->name)
            add_outcome(text, action->name);
}
