/* The words of a script's line. */
#ifndef WILE_SPLIT_H
#define WILE_SPLIT_H

#include "base/text.h"

/* Splits a line in place, into at most (length + 1) / 2 words. Returns NULL, or the cause of its
 * refusal. */
const char *script_split(char *line, char **words, int *count);

#endif
