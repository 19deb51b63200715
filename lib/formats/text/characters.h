/* What the text format needs to know of Unicode. */
#ifndef WILE_CHARACTERS_H
#define WILE_CHARACTERS_H

#include <stdbool.h>
#include <stdint.h>

#define WILE_BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct wile__character {
    uint32_t code;
    int length; /* in bytes */
    bool is_valid;
} wile__character;

/* A byte that is not UTF-8 counts as one character, U+FFFD. */
wile__character wile__character_at(const char *at);

/* For a space, a quotation mark or a full-width sign outside ASCII, the ASCII character that was
 * most likely meant. For any other character, 0. */
char wile__plain_twin(uint32_t code);
/* The columns that it takes on a terminal. */
int wile__character_width(uint32_t code);

#endif
