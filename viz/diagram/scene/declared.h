/* What a state says about the parts that it mounts, its variables and its properties. Each function
 * fills an empty text, with ITEM_SEPARATOR between its items. */
#ifndef WILE_VIZ_DECLARED_H
#define WILE_VIZ_DECLARED_H

#include "base/memory.h"
#include "base/text.h"

#include <wile/view.h>

/* A picture starts a new line here. The diff, which must not, shows the line end as a space. */
#define ITEM_SEPARATOR ";\n"

/* `MoveTo(place = Depot, patience = 2s)`: every parameter, with its argument or its default. */
void wile__words_parts(wile__text *text, const wile_chart *chart, int state);
/* `tries = 0` */
void wile__words_variables(wile__text *text, const wile_chart *chart, int state);
void wile__words_properties(wile__text *text, const wile_chart *chart, int state);
/* `Arrived, Failed`: its final children, and what its own actions finish it with. */
void wile__words_outcomes(wile__text *text, const wile_chart *chart, int state);

#endif
