/* The arguments of an action in a trace, as in `!play(Slash, 0.5)`. Both the expected ones and the
 * recorded ones are text, and they are compared by their values, so `Slash` matches `4`. */
#ifndef WILE_CALL_ITEMS_H
#define WILE_CALL_ITEMS_H

#include "base/text.h"

#include <wile/judge.h>

/* Adds the arguments of the action that a notice announces; nothing if it has none. */
void wile__text_call_arguments(wile__text *text, const wile_notice *notice);

/* Whether a trace for people shows them. A chart with release 1.0's timing has never shown one
 * plain number. */
bool wile__shows_call_arguments(const wile_chart *chart, int action);

/* If an item is `!name(...)`, the text after the opening parenthesis; otherwise NULL. */
const char *wile__item_arguments(const char *item, const char *name, size_t length);

/* Compares two lists, each of which ends at a closing parenthesis or with its string. Returns 1 or
 * 0, or -1 if the expected one has a mistake, which env->error then tells. */
int wile__same_arguments(wile_env *env, const wile_chart *chart, const void *agent,
                         const char *expected, const char *recorded);

#endif
