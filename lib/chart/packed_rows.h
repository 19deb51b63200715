/* The rows of a chart as it was written, whether it was made at run time or compiled. */
#ifndef WILE_PACKED_ROWS_H
#define WILE_PACKED_ROWS_H

#include "chart/tables.h"

typedef void wile__row_fn(void *user, const wile_row *row);

/* Visits each row, with the WILE_ROW_END of each block and of the whole. With `all`, that includes
 * any parts that nothing mounts, if the chart still has them. */
void wile__walk_rows(const wile_chart *chart, bool all, wile__row_fn *visit, void *user);

/* Appends the bytes of a row, which do not start with 0. `before` is the last row that was packed,
 * and is brought up to date. Start from a zeroed one. */
void wile__pack_row(wile__text *bytes, const wile_row *row, wile_row *before);

#endif
