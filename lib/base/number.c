#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *scan_exponent(const char *at, long *exponent)
{
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digit = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!is_digit(*digit))
        return at;
    long power = 0;
    for (; is_digit(*digit); digit++)
        power = power < 100000000 ? power * 10 + (*digit - '0') : power;
    *exponent += at[1] == '-' ? -power : power;
    return digit;
}

/* strtod gets digits and an exponent, but never a decimal point, which depends on the locale. */
size_t wile__number_scan(const char *string, double *value)
{
    enum { KEPT = 64 };
    char digits[KEPT + 24] = "0";
    size_t count = 1;
    long exponent = 0;
    bool fraction = false;
    const char *at = string;
    if (!is_digit(at[*at == '.']))
        return 0;
    for (; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
            continue;
        }
        exponent += (count == KEPT) - fraction;
        if (count < KEPT && (count > 1 || *at != '0'))
            digits[count++] = *at;
    }
    at = scan_exponent(at, &exponent);
    (void)snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
    *value = strtod(digits, NULL);
    return (size_t)(at - string);
}

static void print_digits(char *buffer, size_t size, int precision, double value)
{
    (void)snprintf(buffer, size, "%.*g", precision, value);
    char *point = buffer + strspn(buffer, "0123456789");
    if (*point && *point != 'e') {
        const char *rest = point + strcspn(point, "0123456789");
        *point = '.';
        memmove(point + 1, rest, strlen(rest) + 1);
    }
}

void wile__text_value(wile__text *text, double value, wile_type type)
{
    if (type == WILE_TYPE_BOOL || isnan(value)) {
        wile__text_add(text, type != WILE_TYPE_BOOL ? "NaN" : value != 0 ? "true" : "false");
        return;
    }
    if (value < 0)
        wile__text_add(text, "-");
    value = fabs(value);
    char buffer[48] = "Infinity";
    bool single = type == WILE_TYPE_FLOAT;
    for (int precision = single ? 6 : 15; precision <= 17 && !isinf(value); precision++) {
        double read = 0;
        print_digits(buffer, sizeof buffer, precision, value);
        wile__number_scan(buffer, &read);
        if ((single ? wile__value_round(type, read) : read) == value)
            break;
    }
    wile__text_add(text, buffer);
}

void wile__text_number(wile__text *text, double value)
{
    wile__text_value(text, value, WILE_TYPE_DOUBLE);
}

/* Whole nanoseconds, rounded up, with no floating point on the way. */
static bool scale_decimal(const char *digits, wile_time unit, wile_time *duration)
{
    wile_time total = 0;
    for (; is_digit(*digits); digits++) {
        if (total > WILE_TIME_MAX / 10)
            return false;
        total = total * 10 + (*digits - '0') * unit;
    }
    bool rest = false;
    for (digits += *digits == '.'; is_digit(*digits); digits++) {
        unit /= 10;
        total += (*digits - '0') * unit;
        rest |= !unit && *digits != '0';
    }
    *duration = total + rest;
    return *duration <= WILE_TIME_MAX;
}

const char *wile__duration_parse(const char *string, wile_time *duration)
{
    static const char blanks[] = " \t\r\n";
    const char *digits = string + strspn(string, blanks);
    if (*digits == '-')
        return "a duration cannot be negative";
    if (!is_digit(digits[*digits == '.']))
        return "a duration is a number and ms or s, such as 500ms or 1.5s";
    const char *at = digits + strspn(digits, "0123456789");
    if (*at == '.')
        at += 1 + strspn(at + 1, "0123456789");
    if (*at == ',')
        return "a comma is ambiguous; write a decimal point and no separators, as in 1.5s";
    at += strspn(at, blanks);
    if (!*at)
        return "it has no unit; add ms or s";
    size_t length = at[0] == 'm' || at[0] == 'M' ? 2 : 1;
    bool known = at[length - 1] == 's' || at[length - 1] == 'S';
    if (!known || at[length + strspn(at + length, blanks)])
        return "its unit is not ms or s";
    if (!scale_decimal(digits, length == 2 ? 1000000 : 1000000000, duration))
        return "it is longer than the limit of 146 years";
    return NULL;
}

void wile__text_duration(wile__text *text, wile_time duration)
{
    uint64_t left = duration < 0 ? 0 - (uint64_t)duration : (uint64_t)duration;
    uint64_t unit = left && left < 1000000000 ? 1000000 : 1000000000;
    const char *name = unit == 1000000 ? "ms" : "s";
    uint64_t whole = left / unit;
    wile__text_add(text, duration < 0 ? "-" : "");
    wile__text_number(text, (double)whole);
    left %= unit;
    wile__text_add(text, left ? "." : "");
    for (; left; left %= unit) {
        unit /= 10;
        wile__text_append(text, &"0123456789"[left / unit], 1);
    }
    wile__text_add(text, name);
}

const char *wile__type_name(wile_type type)
{
    static const char *const names[] = {"double", "float", "bool",   "int8",  "uint8", "int16",
                                        "uint16", "int32", "uint32", "int64", "uint64"};
    return (size_t)type < WILE_COUNT(names) ? names[type] : NULL;
}

size_t wile__type_size(wile_type type)
{
    static const unsigned char sizes[] = {8, 4, sizeof(bool), 1, 1, 2, 2, 4, 4, 8, 8};
    return sizes[type];
}

#define LOAD_AS(c_type)                                                                            \
    {                                                                                              \
        c_type held;                                                                               \
        memcpy(&held, at, sizeof held);                                                            \
        return (double)held;                                                                       \
    }

double wile__value_load(wile_type type, const void *at)
{
    /* clang-format off */
    switch (type) {
    case WILE_TYPE_FLOAT: LOAD_AS(float)
    case WILE_TYPE_BOOL: return *(const unsigned char *)at != 0;
    case WILE_TYPE_INT8: LOAD_AS(int8_t)
    case WILE_TYPE_UINT8: LOAD_AS(uint8_t)
    case WILE_TYPE_INT16: LOAD_AS(int16_t)
    case WILE_TYPE_UINT16: LOAD_AS(uint16_t)
    case WILE_TYPE_INT32: LOAD_AS(int32_t)
    case WILE_TYPE_UINT32: LOAD_AS(uint32_t)
    case WILE_TYPE_INT64: LOAD_AS(int64_t)
    case WILE_TYPE_UINT64: LOAD_AS(uint64_t)
    default: LOAD_AS(double)
    }
    /* clang-format on */
}

#define STORE_AS(c_type, expression)                                                               \
    {                                                                                              \
        c_type held = (c_type)(expression);                                                        \
        memcpy(at, &held, sizeof held);                                                            \
        break;                                                                                     \
    }
#define STORE_CLAMPED(c_type, least, most)                                                         \
    STORE_AS(c_type, isnan(value)               ? 0                                                \
                     : value <= (double)(least) ? (least)                                          \
                     : value >= (double)(most)  ? (most)                                           \
                                                : (c_type)value)

void wile__value_store(wile_type type, void *at, double value)
{
    /* Processors make different NaNs, and brains and snapshots must match across them. */
    value = isnan(value) ? (double)NAN : value;
    /* clang-format off */
    switch (type) {
    case WILE_TYPE_FLOAT: STORE_AS(float, value)
    case WILE_TYPE_BOOL: STORE_AS(bool, value < 0 || value > 0)
    case WILE_TYPE_INT8: STORE_CLAMPED(int8_t, INT8_MIN, INT8_MAX)
    case WILE_TYPE_UINT8: STORE_CLAMPED(uint8_t, 0, UINT8_MAX)
    case WILE_TYPE_INT16: STORE_CLAMPED(int16_t, INT16_MIN, INT16_MAX)
    case WILE_TYPE_UINT16: STORE_CLAMPED(uint16_t, 0, UINT16_MAX)
    case WILE_TYPE_INT32: STORE_CLAMPED(int32_t, INT32_MIN, INT32_MAX)
    case WILE_TYPE_UINT32: STORE_CLAMPED(uint32_t, 0, UINT32_MAX)
    case WILE_TYPE_INT64: STORE_CLAMPED(int64_t, INT64_MIN, INT64_MAX)
    case WILE_TYPE_UINT64: STORE_CLAMPED(uint64_t, 0, UINT64_MAX)
    default: STORE_AS(double, value)
    }
    /* clang-format on */
}

double wile__value_round(wile_type type, double value)
{
    unsigned char bytes[8];
    wile__value_store(type, bytes, value);
    return wile__value_load(type, bytes);
}
