/* Looking at an element of the tree. */
#include "formats/scxml/format.h"
#include "formats/scxml/xml.h"

#include <string.h>

const char *wile__xml_trim(wile__arena *arena, const char *text)
{
    text += strspn(text, WILE_BLANKS);
    size_t length = strlen(text);
    while (length && strchr(WILE_BLANKS, text[length - 1]))
        length--;
    return wile__arena_string(arena, text, length);
}

bool wile__xml_is_blank(const char *text)
{
    return !text[strspn(text, WILE_BLANKS)];
}

bool wile__xml_is(const wile__element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

const char *wile__xml_raw(const wile__element *element, const char *name)
{
    for (const char **at = element->attributes; *at; at += 2) {
        if (strcmp(at[0], name) == 0)
            return at[1];
    }
    return NULL;
}

const char *wile__xml_get(const wile__element *element, const char *name)
{
    const char *value = wile__xml_raw(element, name);
    return value && !wile__xml_is_blank(value) ? value : NULL;
}
