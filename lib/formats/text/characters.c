#include "formats/text/characters.h"

#include "base/text.h"

typedef struct code_range {
    uint32_t first, last;
    char value;
} code_range;

static const code_range *find_range(const code_range *ranges, size_t count, uint32_t code)
{
    for (size_t i = 0; i < count; i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return &ranges[i];
    return NULL;
}

wile__character wile__character_at(const char *at)
{
    uint32_t code = (unsigned char)*at;
    if (code < 0x80)
        return (wile__character){code, 1, true};
    size_t length = wile__utf8_length(at);
    if (!length)
        return (wile__character){0xFFFD, 1, false};
    code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)at[i] & 0x3FU);
    return (wile__character){code, (int)length, true};
}

char wile__plain_twin(uint32_t code)
{
    enum { FULL_WIDTH_SHIFT = 0xFF01 - '!' };
    static const code_range twins[] = {
        {0x0085, 0x0085, ' '}, {0x00A0, 0x00A0, ' '}, {0x00AB, 0x00AB, '"'}, {0x00BB, 0x00BB, '"'},
        {0x1680, 0x1680, ' '}, {0x2000, 0x200B, ' '}, {0x2018, 0x201F, '"'}, {0x2028, 0x2029, ' '},
        {0x202F, 0x202F, ' '}, {0x2039, 0x203A, '"'}, {0x205F, 0x2060, ' '}, {0x2E42, 0x2E42, '"'},
        {0x3000, 0x3000, ' '}, {0x3001, 0x3001, ','}, {0x3002, 0x3002, '.'}, {0x300C, 0x300F, '"'},
        {0x3010, 0x3010, '{'}, {0x3011, 0x3011, '}'}, {0x301D, 0x301F, '"'}, {0xFE41, 0xFE44, '"'},
        {0xFEFF, 0xFEFF, ' '}, {0xFF02, 0xFF02, '"'}, {0xFF07, 0xFF07, '"'}, {0xFF5F, 0xFF5F, '('},
        {0xFF60, 0xFF60, ')'}, {0xFF62, 0xFF63, '"'}};
    static const code_range full_width_signs[] = {
        {0xFF01, 0xFF0F, 0}, {0xFF1A, 0xFF20, 0}, {0xFF3B, 0xFF40, 0}, {0xFF5B, 0xFF5E, 0}};
    if (code < 0x80)
        return 0;
    const code_range *twin = find_range(twins, WILE_COUNT(twins), code);
    if (twin)
        return twin->value;
    if (find_range(full_width_signs, WILE_COUNT(full_width_signs), code))
        return (char)(code - FULL_WIDTH_SHIFT);
    return 0;
}

int wile__character_width(uint32_t code)
{
    static const code_range widths[] = {
        {0x0300, 0x036F, 0}, {0x1100, 0x115F, 2},   {0x200B, 0x200F, 0},  {0x2E80, 0xA4CF, 2},
        {0xAC00, 0xD7A3, 2}, {0xF900, 0xFAFF, 2},   {0xFE00, 0xFE0F, 0},  {0xFE30, 0xFE6F, 2},
        {0xFF01, 0xFF60, 2}, {0x1F300, 0x1FAFF, 2}, {0x20000, 0x3FFFD, 2}};
    const code_range *range = find_range(widths, WILE_COUNT(widths), code);
    return range ? range->value : 1;
}
