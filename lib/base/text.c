#include "base/text.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

wile__text wile__text_fixed(char *buffer, size_t capacity)
{
    if (capacity)
        buffer[0] = '\0';
    return (wile__text){.bytes = buffer, .capacity = capacity, .fixed = true, .failed = !capacity};
}

static bool make_room(wile__text *text, size_t more)
{
    if (more < text->capacity - text->length)
        return true;
    if (text->fixed)
        return false;
    size_t capacity = 2 * (text->length + more) + 64;
    char *bytes =
        more < SIZE_MAX / 4 - text->length ? wile__allocate(text->allocator, capacity) : NULL;
    if (!bytes)
        return false;
    memcpy(bytes, wile__text_string(text), text->length + 1);
    wile__release(text->allocator, text->bytes);
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

/* A fixed buffer has been filled to the brim by the time it comes here. */
static void overflow(wile__text *text)
{
    text->failed = true;
    if (text->fixed && text->capacity >= 4) {
        size_t end = text->capacity - 4;
        while (end > 0 && ((unsigned char)text->bytes[end] & 0xC0) == 0x80)
            end--;
        memcpy(text->bytes + end, "...", 4);
        text->length = end + 3;
    } else if (text->bytes) {
        text->bytes[text->length] = '\0';
    }
}

void wile__text_append(wile__text *text, const char *bytes, size_t length)
{
    if (text->failed || !length)
        return;
    if (make_room(text, length)) {
        memcpy(text->bytes + text->length, bytes, length);
        text->length += length;
        text->bytes[text->length] = '\0';
        return;
    }
    if (text->fixed)
        memcpy(text->bytes + text->length, bytes, text->capacity - text->length);
    overflow(text);
}

void wile__text_add(wile__text *text, const char *string)
{
    wile__text_append(text, string, strlen(string));
}

void wile__text_vprintf(wile__text *text, const char *format, va_list arguments)
{
    if (text->failed)
        return;
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(room ? text->bytes + text->length : NULL, room, format, arguments);
    if (length < 0 || !make_room(text, (size_t)length)) {
        overflow(text);
    } else {
        if ((size_t)length >= room)
            (void)vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
        text->length += (size_t)length;
    }
    va_end(again);
}

void wile__text_printf(wile__text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *wile__text_string(const wile__text *text)
{
    return text->capacity ? text->bytes : "";
}

void wile__text_clear(wile__text *text)
{
    text->length = 0;
    if (text->capacity)
        text->bytes[0] = '\0';
    if (text->fixed)
        text->failed = !text->capacity;
}

void wile__text_free(wile__text *text)
{
    if (!text->fixed)
        wile__release(text->allocator, text->bytes);
    *text = (wile__text){.allocator = text->allocator};
}

void wile__text_word(wile__text *text, const char *word)
{
    static const char escaped[] = "\"\\\n\r\t";
    if (*word && !strpbrk(word, " \t#\"\n\r") && !strstr(word, "\xC2\xA0")) {
        wile__text_add(text, word);
        return;
    }
    wile__text_add(text, "\"");
    for (; *word; word++) {
        const char *found = strchr(escaped, *word);
        wile__text_add(text, found ? "\\" : "");
        wile__text_append(text, found ? &"\"\\nrt"[found - escaped] : word, 1);
    }
    wile__text_add(text, "\"");
}

bool wile__text_write(void *text, const void *bytes, size_t size)
{
    wile__text_append(text, bytes, size);
    return !((wile__text *)text)->failed;
}

size_t wile__utf8_length(const char *string)
{
    static const uint32_t least[] = {0, 1, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80)
        return bytes[0] != 0;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool valid = bytes[0] >= 0xC0 && bytes[0] < 0xF8 && code >= least[length] && code <= 0x10FFFF &&
                 (code < 0xD800 || code > 0xDFFF);
    return valid ? length : 0;
}
