#include "record/tape.h"

#include <float.h>
#include <math.h>

static size_t tape_encode(unsigned char *bytes, uint64_t number)
{
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = (unsigned char)(number | 0x80);
    bytes[size++] = (unsigned char)number;
    return size;
}

static void tape_drop_oldest(wile__tape *tape)
{
    size_t body = 0;
    size_t prefix = 0;
    for (size_t byte = 0x80; byte >= 0x80; prefix++) {
        byte = tape->ring[(tape->oldest + prefix) % tape->ring_size];
        body |= (byte & 0x7F) << 7 * prefix;
    }
    size_t size = prefix + body + WILE_RECORD_CHECK_SIZE;
    tape->kept -= size;
    tape->oldest = (tape->oldest + size) % tape->ring_size;
}

static void tape_emit(wile__tape *tape, const unsigned char *bytes, size_t size)
{
    tape->written += size;
    if (!tape->ring) {
        tape->failed = tape->failed || (size && !tape->write(tape->user, bytes, size));
        return;
    }
    size_t room = tape->ring_size - tape->next;
    size_t first = size < room ? size : room;
    memcpy(tape->ring + tape->next, bytes, first);
    memcpy(tape->ring, bytes + first, size - first);
    tape->next = size < room ? tape->next + size : size - room;
}

void wile__tape_begin(wile__tape *tape, unsigned head)
{
    tape->size = 0;
    tape->crc = 0;
    wile__tape_fixed(tape, head, 1);
}

bool wile__tape_end(wile__tape *tape)
{
    unsigned char prefix[WILE_TAPE_LONGEST_WHOLE];
    unsigned char check[] = {(unsigned char)tape->crc, (unsigned char)(tape->crc >> 8)};
    size_t prefix_size = tape_encode(prefix, tape->size);
    size_t size = prefix_size + tape->size + sizeof check;
    while (tape->ring && size > tape->ring_size - tape->kept)
        tape_drop_oldest(tape);
    if (tape->size <= WILE_TAPE_BODY) {
        unsigned char *record = tape->buffer + WILE_TAPE_LONGEST_WHOLE - prefix_size;
        memcpy(record, prefix, prefix_size);
        memcpy(record + size - sizeof check, check, sizeof check);
        tape_emit(tape, record, size);
    } else if (tape->streaming) {
        tape_emit(tape, check, sizeof check);
        tape->streaming = false;
    } else {
        tape_emit(tape, prefix, prefix_size);
        tape->streaming = true;
        return false;
    }
    tape->kept += tape->ring ? size : 0;
    return true;
}

void wile__tape_bytes(wile__tape *tape, const void *bytes, size_t size)
{
    if (tape->streaming)
        tape_emit(tape, bytes, size);
    else if (tape->size + size <= WILE_TAPE_BODY)
        memcpy(tape->buffer + WILE_TAPE_LONGEST_WHOLE + tape->size, bytes, size);
    tape->size += size;
    tape->crc = wile__crc32(tape->crc, bytes, size);
}

void wile__tape_fixed(wile__tape *tape, uint64_t number, int size)
{
    unsigned char bytes[sizeof number];
    for (int i = 0; i < size; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
    wile__tape_bytes(tape, bytes, (size_t)size);
}

void wile__tape_whole(wile__tape *tape, uint64_t number)
{
    unsigned char bytes[WILE_TAPE_LONGEST_WHOLE];
    wile__tape_bytes(tape, bytes, tape_encode(bytes, number));
}

void wile__tape_signed(wile__tape *tape, int64_t number)
{
    wile__tape_whole(tape, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

void wile__tape_value(wile__tape *tape, int index, double value)
{
    uint64_t head = (uint64_t)index << 2;
    if (fabs(value) < 0x10000000 && value == (int32_t)value) {
        wile__tape_whole(tape, head | WILE_FORM_WHOLE);
        wile__tape_signed(tape, (int32_t)value);
    } else if (fabs(value) <= FLT_MAX && value == (float)value) {
        float narrow = (float)value;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        wile__tape_whole(tape, head | WILE_FORM_FLOAT);
        wile__tape_fixed(tape, bits, sizeof bits);
    } else {
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        wile__tape_whole(tape, head | WILE_FORM_DOUBLE);
        wile__tape_fixed(tape, bits, sizeof bits);
    }
}

void wile__tape_string(wile__tape *tape, const char *string)
{
    wile__tape_whole(tape, string ? strlen(string) + 1 : 0);
    if (string)
        wile__tape_bytes(tape, string, strlen(string));
}

bool wile__tape_dump(const wile__tape *tape, wile_write_fn *write, void *user)
{
    unsigned char header[] = WILE_RECORD_SIGNATURE;
    header[WILE_RECORD_SIGNATURE_SIZE] = WILE_RECORD_VERSION;
    size_t room = tape->ring_size - tape->oldest;
    size_t first = tape->kept < room ? tape->kept : room;
    return write(user, header, sizeof header) &&
           (!first || write(user, tape->ring + tape->oldest, first)) &&
           (first == tape->kept || write(user, tape->ring, tape->kept - first));
}
