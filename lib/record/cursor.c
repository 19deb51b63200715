#include "record/cursor.h"

#include "record/record_format.h"

bool wile__cursor_expect(wile__cursor *cursor, bool condition)
{
    if (!condition) {
        cursor->bad = true;
        cursor->at = cursor->end;
    }
    return !cursor->bad;
}

wile__cursor wile__cursor_take(wile__cursor *cursor, uint64_t size)
{
    if (!wile__cursor_expect(cursor, size <= (uint64_t)(cursor->end - cursor->at)))
        return *cursor;
    cursor->at += size;
    return (wile__cursor){.at = cursor->at - size, .end = cursor->at};
}

uint64_t wile__cursor_fixed(wile__cursor *cursor, int size)
{
    wile__cursor bytes = wile__cursor_take(cursor, (uint64_t)size);
    uint64_t number = 0;
    while (wile__cursor_more(&bytes))
        number = number << 8 | *--bytes.end;
    return number;
}

uint64_t wile__cursor_whole(wile__cursor *cursor)
{
    uint64_t number = 0;
    for (int shift = 0; wile__cursor_expect(cursor, shift < 64); shift += 7) {
        uint64_t byte = wile__cursor_fixed(cursor, 1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    return cursor->bad ? 0 : number;
}

int64_t wile__cursor_signed(wile__cursor *cursor)
{
    uint64_t number = wile__cursor_whole(cursor);
    return number & 1 ? -(int64_t)(number >> 1) - 1 : (int64_t)(number >> 1);
}

int wile__cursor_index(wile__cursor *cursor, int count)
{
    uint64_t index = wile__cursor_whole(cursor);
    return wile__cursor_expect(cursor, index < (uint64_t)count) ? (int)index : 0;
}

double wile__cursor_value(wile__cursor *cursor, int count, int *index)
{
    uint64_t head = wile__cursor_whole(cursor);
    uint64_t form = head & 3;
    bool good =
        wile__cursor_expect(cursor, head >> 2 < (uint64_t)count && form <= WILE_FORM_DOUBLE);
    *index = good ? (int)(head >> 2) : 0;
    if (form == WILE_FORM_WHOLE)
        return (double)wile__cursor_signed(cursor);
    if (form == WILE_FORM_FLOAT) {
        uint32_t bits = (uint32_t)wile__cursor_fixed(cursor, 4);
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    uint64_t bits = wile__cursor_fixed(cursor, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

const char *wile__cursor_string(wile__cursor *cursor, size_t *length)
{
    uint64_t size = wile__cursor_whole(cursor);
    wile__cursor bytes = wile__cursor_take(cursor, size ? size - 1 : 0);
    *length = (size_t)(bytes.end - bytes.at);
    return size && !bytes.bad ? (const char *)bytes.at : NULL;
}
