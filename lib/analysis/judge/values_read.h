/* Listing what an expression read, as in "hp = 990, sees() = false". */
#ifndef WILE_VALUES_READ_H
#define WILE_VALUES_READ_H

#include "chart/tables.h"

/* Adds a leaf and its value to the list, unless the list has them. */
void wile__list_value_read(wile__text *list, const wile_chart *chart, const wile__expr *leaf,
                           double value);

/* Adds the value of a node that is no string, as the chart would spell it. */
void wile__text_node_value(wile__text *text, const wile_chart *chart, const wile__expr *node,
                           double value);

#endif
