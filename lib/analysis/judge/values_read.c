#include "analysis/judge/values_read.h"

#include "chart/value_names.h"

static bool gives_truth(const wile__expr *node, double value)
{
    /* && and || give one of their operands, which may be any number. */
    if (node->op == WILE_OP_AND || node->op == WILE_OP_OR)
        return value == 0 || value == 1;
    return wile__is_comparison(node->op) || node->op == WILE_OP_NOT || node->op == WILE_OP_IN ||
           node->op == WILE_OP_PREDICATE;
}

void wile__text_node_value(wile__text *text, const wile_chart *chart, const wile__expr *node,
                           double value)
{
    wile_type type = node->op == WILE_OP_VARIABLE ? node->type : WILE_TYPE_DOUBLE;
    wile__text_named_value(text, chart, node->enumeration, value,
                           gives_truth(node, value) ? WILE_TYPE_BOOL : type);
}

static bool list_has_entry(const char *list, const char *entry, size_t length)
{
    for (const char *at = list; (at = strstr(at, entry)) != NULL; at++) {
        bool starts_there = at == list || at[-1] == ' ';
        if (starts_there && (!at[length] || at[length] == ','))
            return true;
    }
    return false;
}

void wile__list_value_read(wile__text *list, const wile_chart *chart, const wile__expr *leaf,
                           double value)
{
    char buffer[256];
    wile__text entry = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&entry, "%.*s = ", leaf->length, leaf->source);
    wile__text_node_value(&entry, chart, leaf, value);
    if (!list_has_entry(wile__text_string(list), buffer, entry.length))
        wile__text_printf(list, "%s%s", list->length ? ", " : "", buffer);
}
