#include "formats/scxml/expat_setup.h"

#include "base/memory.h"

#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

/* Expat's memory hooks take no user pointer, so it travels here, for the length of one parse. */
static THREAD_LOCAL wile__expat *running;

/* Comes before each block, because the user's allocator has no realloc. */
typedef union block_header {
    size_t size;
    long double alignment;
} block_header;

static void *take_block(size_t size)
{
    block_header *header = NULL;
    if (size < SIZE_MAX - sizeof *header)
        header = wile__allocate(&running->allocator, sizeof *header + size);
    if (!header) {
        running->out_of_memory = true;
        return NULL;
    }
    header->size = size;
    return header + 1;
}

static void release_block(void *block)
{
    if (block)
        wile__release(&running->allocator, (block_header *)block - 1);
}

static void *resize_block(void *block, size_t size)
{
    void *larger = take_block(size);
    if (larger && block) {
        size_t held = ((block_header *)block - 1)->size;
        memcpy(larger, block, held < size ? held : size);
        release_block(block);
    }
    return larger;
}

/* Compares letters and digits alone, in any case: "Latin-1" is "latin1". */
static bool is_encoding(const char *name, const char *plain)
{
    for (; *name; name++) {
        if (*name != '-' && *name != '_' && (*name | 0x20) != *plain++)
            return false;
    }
    return !*plain;
}

static int XMLCALL describe_encoding(void *user, const XML_Char *name, XML_Encoding *encoding)
{
    static const int windows[32] = {0x20AC, -1,     0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                    0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, -1,     0x017D, -1,
                                    -1,     0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                    0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, -1,     0x017E, 0x0178};
    wile__expat *expat = user;
    bool is_windows = is_encoding(name, "windows1252") || is_encoding(name, "cp1252");
    if (!is_windows && !is_encoding(name, "latin1") && !is_encoding(name, "iso88591")) {
        wile__text text = wile__text_fixed(expat->unknown_encoding, sizeof expat->unknown_encoding);
        wile__text_add(&text, name);
        return XML_STATUS_ERROR;
    }
    for (int byte = 0; byte < 256; byte++)
        encoding->map[byte] = is_windows && byte >> 5 == 4 ? windows[byte & 31] : byte;
    return XML_STATUS_OK;
}

static bool starts_with(const wile__expat *expat, const char *bytes, size_t size)
{
    return expat->size >= size && memcmp(expat->bytes, bytes, size) == 0;
}

/* What the first bytes prove, whatever the declaration says: editors change the encoding and leave
 * that as it was. NULL if they prove nothing. */
static const char *evident_encoding(const wile__expat *expat)
{
    if (starts_with(expat, "\xFF\xFE\0\0", 4) || starts_with(expat, "\0\0\xFE\xFF", 4) ||
        starts_with(expat, "<\0\0\0", 4) || starts_with(expat, "\0\0\0<", 4))
        return "UTF-32";
    if (starts_with(expat, "\xFF\xFE", 2) || starts_with(expat, "<\0", 2))
        return "UTF-16LE";
    if (starts_with(expat, "\xFE\xFF", 2) || starts_with(expat, "\0<", 2))
        return "UTF-16BE";
    return starts_with(expat, "\xEF\xBB\xBF", 3) ? "UTF-8" : NULL;
}

/* The usual reasons for expat's "invalid token", or NULL. */
static const char *token_hint(const wile__expat *expat, XML_Index index)
{
    if (index < 0 || (size_t)index >= expat->size)
        return NULL;
    const char *at = expat->bytes + index;
    char character[5] = {0};
    size_t left = expat->size - (size_t)index;
    memcpy(character, at, left < 4 ? left : 4);
    if ((*at & 0x80) && !wile__utf8_length(character))
        return "this is not UTF-8; save the file as UTF-8, or name its encoding on the first line, "
               "as in <?xml version=\"1.0\" encoding=\"windows-1252\"?>";
    if (strncmp(character, "\xE2\x80", 2) == 0 && (character[2] & 0xF8) == 0x98)
        return "write straight quotes, not typographic ones";
    if (strncmp(character, "\xC2\xA0", 2) == 0)
        return "write a plain space, not a no-break space";
    if (*at == '<')
        return "write < as &lt; in an attribute, or close the tag or the quote before it";
    return *at == '&' || (index && at[-1] == '&') ? "write & as &amp;" : NULL;
}

static void explain(wile__expat *expat, XML_Parser parser)
{
    wile__text text = wile__text_fixed(expat->problem, sizeof expat->problem);
    enum XML_Error error = XML_GetErrorCode(parser);
    expat->line = (int)XML_GetCurrentLineNumber(parser);
    if (error == XML_ERROR_UNKNOWN_ENCODING) {
        wile__text_printf(&text,
                          "the encoding %s is not supported; save the file as UTF-8, UTF-16, "
                          "ISO-8859-1 or windows-1252",
                          expat->unknown_encoding);
    } else if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        wile__text_add(&text, "entities expand past the limit of 4 times the file's size");
    } else if (error == XML_ERROR_NO_ELEMENTS) {
        wile__text_add(&text, expat->size ? "the file ends before </scxml>" : "the file is empty");
    } else if (error != XML_ERROR_ABORTED) {
        const char *hint = error == XML_ERROR_INVALID_TOKEN
                               ? token_hint(expat, XML_GetCurrentByteIndex(parser))
                               : NULL;
        wile__text_printf(&text, "bad XML at column %lu: %s",
                          (unsigned long)XML_GetCurrentColumnNumber(parser) + 1,
                          hint ? hint : XML_ErrorString(error));
    }
}

static enum XML_Error parse_as(wile__expat *expat, const char *encoding)
{
    const XML_Memory_Handling_Suite memory = {take_block, resize_block, release_block};
    XML_Parser parser = XML_ParserCreate_MM(encoding, &memory, NULL);
    if (!parser)
        return XML_ERROR_NO_MEMORY;
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, 1 << 20);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 4);
    XML_SetUnknownEncodingHandler(parser, describe_encoding, expat);
    expat->set_handlers(expat->user, parser);
    expat->problem[0] = '\0';
    if (XML_Parse(parser, expat->bytes, (int)expat->size, XML_TRUE) != XML_STATUS_OK)
        explain(expat, parser);
    enum XML_Error error = XML_GetErrorCode(parser);
    XML_ParserFree(parser);
    return error;
}

bool wile__expat_run(wile__expat *expat)
{
    /* The user's allocator may itself load a chart. */
    wile__expat *outer = running;
    running = expat;
    enum XML_Error error = parse_as(expat, evident_encoding(expat));
    /* Single bytes that claim to be UTF-16, or "utf8", fail before the first element. */
    if (error == XML_ERROR_INCORRECT_ENCODING || is_encoding(expat->unknown_encoding, "utf8") ||
        is_encoding(expat->unknown_encoding, "ascii"))
        error = parse_as(expat, "UTF-8");
    running = outer;
    expat->out_of_memory |= error == XML_ERROR_NO_MEMORY;
    return error == XML_ERROR_NONE && !expat->out_of_memory;
}
