/* The constants and transitions of a .wile file as a table, and rewriting one of its cells. */
#ifndef WILE_LIVE_TABLE_H
#define WILE_LIVE_TABLE_H

#include "watch.h"

/* An array of TableRow, as in viz/page/tuning.js. It is empty if the file is not text, or its
 * syntax has a mistake. */
json_t *live_table(const live_file *file);

/* Appends the whole file to `edited`, with other words in one cell. Returns NULL, or why not. */
const char *live_table_edit(const live_file *file, json_int_t row, const char *column,
                            const char *words, wile__text *edited);

#endif
