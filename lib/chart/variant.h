/* Making a variant's edits to the rows of its base, so that one ordinary chart is left. */
#ifndef WILE_VARIANT_H
#define WILE_VARIANT_H

#include "chart/editor.h"

/* Gives constants and variables their new values, replaces and extends states in the order written,
 * and then removes states. With `before_parts`, an edit to a state that may yet come from a part is
 * left in the draft, to be made once the parts have been copied. */
void wile__apply_edits(wile__editor *editor, bool before_parts);

/* The node that declares a constant or a variable with the kind and name of this row, other than
 * `except`; or 0. */
int wile__find_value(const wile__draft *draft, const wile_row *row, int except);

#endif
