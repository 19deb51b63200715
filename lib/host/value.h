/* Values as people write them in chart files and scripts. */
#ifndef WILE_VALUE_H
#define WILE_VALUE_H

#include <wile/base.h>

/* Reads a whole string: a decimal with any sign, true, false, NaN or Infinity. Returns NULL, or the
 * cause of its refusal. */
const char *wile__value_parse(const char *string, double *value);

/* Reads a string of decimal digits alone, of up to 64 bits. */
bool wile__whole_parse(const char *string, uint64_t *value);

#endif
