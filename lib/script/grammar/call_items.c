#include "script/grammar/call_items.h"

#include "base/number.h"
#include "script/grammar/lexer.h"

#include <math.h>
#include <string.h>

void wile__text_call_arguments(wile__text *text, const wile_notice *notice)
{
    const wile_action_info *action = wile_view_action(notice->call->chart, notice->index);
    if (notice->text)
        wile__text_add(text, notice->text);
    else if (action->has_argument)
        wile__text_number(text, action->argument);
}

bool wile__shows_call_arguments(const wile_chart *chart, int action)
{
    return wile_view_chart(chart)->exact_time || wile_view_action(chart, action)->arguments;
}

const char *wile__item_arguments(const char *item, const char *name, size_t length)
{
    bool is_call = *item == '!' && strncmp(item + 1, name, length) == 0 &&
                   item[1 + length] == '(' && item[strlen(item) - 1] == ')';
    return is_call ? item + 2 + length : NULL;
}

static bool list_has_ended(const char *list)
{
    list += strspn(list, " \t");
    return !*list || *list == ')';
}

/* Works out the first of a list, and moves on to the next. */
static bool take_argument(wile_env *env, const wile_chart *chart, const void *agent,
                          const char **list, wile_value *value)
{
    char expression[1024];
    wile__text text = wile__text_fixed(expression, sizeof expression);
    const char *end = wile__expression_end(*list, ",)");
    wile__text_append(&text, *list, (size_t)(end - *list));
    *list = end + (*end == ',');
    return wile_evaluate(env, chart, agent, expression, value) == WILE_OK;
}

/* A fraction that came through a float field is met to a float's precision. */
static bool is_same_value(const wile_value *a, const wile_value *b)
{
    if (a->is_string || b->is_string)
        return a->is_string == b->is_string && strcmp(a->text, b->text) == 0;
    if (a->number == b->number || (isnan(a->number) && isnan(b->number)))
        return true;
    return b->number != trunc(b->number) && wile__value_round(WILE_TYPE_FLOAT, a->number) ==
                                                wile__value_round(WILE_TYPE_FLOAT, b->number);
}

int wile__same_arguments(wile_env *env, const wile_chart *chart, const void *agent,
                         const char *expected, const char *recorded)
{
    while (!list_has_ended(expected)) {
        wile_value wanted;
        wile_value given;
        if (!take_argument(env, chart, agent, &expected, &wanted))
            return -1;
        if (list_has_ended(recorded) || !take_argument(env, chart, agent, &recorded, &given) ||
            !is_same_value(&wanted, &given))
            return 0;
    }
    return list_has_ended(recorded);
}
