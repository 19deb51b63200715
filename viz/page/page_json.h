/* A chart and its texts as JSON for the page. Each json_t is new, or NULL if memory ran out. */
#ifndef WILE_PAGE_JSON_H
#define WILE_PAGE_JSON_H

#include "base/text.h"

#include <jansson.h>
#include <wile/view.h>

/* The significant digits of a dumped real. A decimal with no more than these comes out as it went
 * in. */
enum { WILE_PAGE_DIGITS = 15 };

/* JSON's null for NULL. A byte that is not UTF-8 becomes U+FFFD. */
json_t *wile__page_string(const char *string);

/* The Chart of model.js. */
json_t *wile__page_chart(const wile_chart *chart, const char *svg);

/* Appends an array or object without its outer brackets. No `<` is left, so no text can end the
 * script element that holds the data. Any failure, or NULL, makes `out` fail. */
void wile__page_dump_contents(wile__text *out, const json_t *json);

#endif
