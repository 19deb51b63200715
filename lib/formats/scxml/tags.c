#include "formats/scxml/tags.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

uint32_t wile__code_point(const char *at, size_t length)
{
    uint32_t code = (unsigned char)*at & (length == 1 ? 0x7FU : 0x7FU >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)at[i] & 0x3FU);
    return code;
}

/* Bytes that would garble a terminal are shown in hexadecimal. */
void wile__tags_refuse(wile__tags *xml, const char *string, const char *cause)
{
    char message[512];
    wile__text text = wile__text_fixed(message, sizeof message);
    wile__text_add(&text, "cannot write \"");
    for (const char *at = string; *at && at < string + 64;) {
        size_t length = (unsigned char)*at < ' ' ? 0 : wile__utf8_length(at);
        if (!length)
            wile__text_printf(&text, "\\x%02X", (unsigned char)*at++);
        wile__text_append(&text, at, length);
        at += length;
    }
    wile__text_printf(&text, "\" to a chart file: %s", cause);
    wile_diagnostic diagnostic = {true, xml->place.file, xml->place.line, .text = message};
    wile__reporter_emit(&xml->reporter, &diagnostic);
}

/* White space is escaped too, or a reader would turn it into plain spaces. */
void wile__tags_escape(wile__tags *xml, const char *string)
{
    static const char special[] = "&<\"\t\n\r";
    static const char *const escapes[] = {"&amp;", "&lt;", "&quot;", "&#9;", "&#10;", "&#13;"};
    for (const char *at = string; *at;) {
        size_t length = wile__utf8_length(at);
        uint32_t code = length ? wile__code_point(at, length) : 0;
        const char *found = strchr(special, *at);
        if (found) {
            wile__text_add(&xml->out, escapes[found - special]);
        } else if (code >= ' ' && code != 0xFFFE && code != 0xFFFF) {
            wile__text_append(&xml->out, at, length);
        } else {
            wile__tags_refuse(xml, string,
                              length ? "XML cannot hold a control character" : "it is not UTF-8");
            return;
        }
        at += length;
    }
}

void wile__tags_open(wile__tags *xml, const char *name)
{
    wile__text_printf(&xml->out, "%s%*s<%s", xml->tag_is_open ? ">\n" : "", 2 * xml->depth++, "",
                      name);
    xml->tag_is_open = true;
    xml->opened++;
}

void wile__tags_close(wile__tags *xml, const char *name)
{
    xml->depth--;
    if (xml->tag_is_open)
        wile__text_add(&xml->out, "/>\n");
    else
        wile__text_printf(&xml->out, "%*s</%s>\n", 2 * xml->depth, "", name);
    xml->tag_is_open = false;
}

static void begin_word(wile__tags *xml, const char *attribute)
{
    if (xml->list_is_open)
        wile__text_add(&xml->out, " ");
    else
        wile__text_printf(&xml->out, " %s=\"", attribute);
    xml->list_is_open = true;
}

void wile__tags_end_list(wile__tags *xml)
{
    wile__text_add(&xml->out, xml->list_is_open ? "\"" : "");
    xml->list_is_open = false;
}

void wile__tags_word(wile__tags *xml, const char *attribute, const char *word)
{
    begin_word(xml, attribute);
    wile__tags_escape(xml, word);
}

void wile__tags_text(wile__tags *xml, const char *attribute, const char *value)
{
    if (value && *value)
        wile__tags_word(xml, attribute, value);
    wile__tags_end_list(xml);
}

void wile__tags_number(wile__tags *xml, const char *attribute, double number)
{
    begin_word(xml, attribute);
    /* A callback can tell the two zeros apart. */
    if (number == 0 && signbit(number))
        wile__text_add(&xml->out, "-0");
    else
        wile__text_number(&xml->out, number);
    wile__tags_end_list(xml);
}

void wile__tags_duration(wile__tags *xml, const char *attribute, wile_time duration)
{
    if (duration < 0)
        return;
    begin_word(xml, attribute);
    wile__text_duration(&xml->out, duration);
    wile__tags_end_list(xml);
}
