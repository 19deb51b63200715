#include "host/value.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

const char *wile__value_parse(const char *string, double *value)
{
    if (strcmp(string, "true") == 0 || strcmp(string, "false") == 0) {
        *value = string[0] == 't';
        return NULL;
    }
    const char *digits = string + (*string == '-' || *string == '+');
    if (strcmp(digits, "NaN") == 0 || strcmp(digits, "Infinity") == 0) {
        *value = *digits == 'N' ? NAN : INFINITY;
    } else {
        size_t length = wile__number_scan(digits, value);
        if (length && digits[length] == ',')
            return "a comma is ambiguous; write a decimal point and no separators, as in 1.5";
        if (!length || digits[length])
            return "it is not a number, true or false";
    }
    *value = *string == '-' ? -*value : *value;
    return NULL;
}

bool wile__whole_parse(const char *string, uint64_t *value)
{
    *value = 0;
    for (const char *at = string; *at; at++) {
        unsigned digit = (unsigned)(*at - '0');
        if (digit > 9 || *value > (UINT64_MAX - digit) / 10)
            return false;
        *value = *value * 10 + digit;
    }
    return *string != '\0';
}
