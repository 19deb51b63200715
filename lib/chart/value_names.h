/* Showing a value as the chart spells it: `Slash` rather than 4. It reads only the public view, so
 * that every tool can use it. */
#ifndef WILE_VALUE_NAMES_H
#define WILE_VALUE_NAMES_H

#include "base/number.h"

#include <string.h>
#include <wile/machine.h>
#include <wile/view.h>

/* The first constant of an enum that has this value, or NULL. `enumeration` may be NULL. */
static inline const char *wile__value_name(const wile_chart *chart, const char *enumeration,
                                           double value)
{
    const wile_constant_info *constant = NULL;
    for (int i = 0; enumeration && (constant = wile_view_constant(chart, i)) != NULL; i++)
        if (constant->value.number == value && constant->enumeration &&
            strcmp(constant->enumeration, enumeration) == 0)
            return constant->name;
    return NULL;
}

/* Its name if it has one, or else the number. */
static inline void wile__text_named_value(wile__text *text, const wile_chart *chart,
                                          const char *enumeration, double value, wile_type type)
{
    const char *name = wile__value_name(chart, enumeration, value);
    if (name)
        wile__text_add(text, name);
    else
        wile__text_value(text, value, type);
}

/* As wile_find_variable, but where several states have a variable of this name, it is that of the
 * active one. If they nest it is the innermost's, and if they are in different regions nobody's. */
static inline int wile__variable_named(const wile_env *env, const wile_chart *chart,
                                       const void *agent, const char *name)
{
    int found = wile_find_variable(chart, name);
    if (found >= 0)
        return found;
    const wile_variable_info *info = NULL;
    for (int i = 0, end = INT32_MAX; (info = wile_view_variable(chart, i)) != NULL; i++) {
        if (strcmp(info->own_name, name) != 0 || !wile_is_active(env, chart, agent, info->state))
            continue;
        if (info->state >= end)
            return -1;
        found = i;
        end = wile_view_state(chart, info->state)->end;
    }
    return found;
}

/* In double quotes, as an expression would have it. */
static inline void wile__text_quoted(wile__text *text, const char *string)
{
    wile__text_add(text, "\"");
    for (const char *at = string; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '\n' || *at == '\t')
            wile__text_add(text, "\\");
        wile__text_append(text, *at == '\n' ? "n" : *at == '\t' ? "t" : at, 1);
    }
    wile__text_add(text, "\"");
}

#endif
