/* Numbers and durations as text, whatever the locale, and typed values in memory. */
#ifndef WILE_NUMBER_H
#define WILE_NUMBER_H

#include "base/text.h"

/* Reads an unsigned decimal such as 12, .5 or 1e-3. Returns its length, or 0 if there is none. */
size_t wile__number_scan(const char *string, double *value);

/* The shortest text that reads back as `value` once rounded to `type`; true or false for a bool. */
void wile__text_value(wile__text *text, double value, wile_type type);
void wile__text_number(wile__text *text, double value);

/* Reads a whole string such as 2s, .5s or 500 ms. Returns NULL, or the cause of its refusal. */
const char *wile__duration_parse(const char *string, wile_time *duration);
/* Exact, and without a space: 400ms, 1.5s. */
void wile__text_duration(wile__text *text, wile_time duration);

/* Such as "float" and "int32". NULL past the last type. */
const char *wile__type_name(wile_type type);
size_t wile__type_size(wile_type type);

/* Any alignment will do. Storing truncates and clamps to an integer type's range, and NaN gives 0.
 */
double wile__value_load(wile_type type, const void *at);
void wile__value_store(wile_type type, void *at, double value);
/* What `value` reads as after being stored. */
double wile__value_round(wile_type type, double value);

#endif
