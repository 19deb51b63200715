#include "script/split.h"

#include <string.h>

static const char escaped[] = "\"\\\n\r\t";
static const char escape_letters[] = "\"\\nrt";

/* The length of the space that starts here. A no-break space comes with text from a web page. */
static size_t space_length(const char *at)
{
    return *at == ' ' || *at == '\t' ? 1 : strncmp(at, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static bool ends_word(const char *at)
{
    return !*at || *at == '#' || space_length(at);
}

/* Copies from after an opening quote. Returns what follows the closing one, or NULL. */
static char *unquote(char *from, char **to)
{
    for (; *from != '"'; from++) {
        if (!*from)
            return NULL;
        const char *letter = *from == '\\' && from[1] ? strchr(escape_letters, from[1]) : NULL;
        from += letter != NULL;
        *(*to)++ = *(letter ? &escaped[letter - escape_letters] : from);
    }
    return from + 1;
}

static bool is_utf8(const char *at)
{
    for (size_t length = 0; (length = wile__utf8_length(at)) > 0;)
        at += length;
    return !*at;
}

const char *script_split(char *line, char **words, int *count)
{
    char *from = line;
    for (*count = 0;;) {
        while (space_length(from))
            from += space_length(from);
        if (ends_word(from))
            return NULL;
        char *word = from;
        char *to = from;
        /* A quote opens a word, or follows a trace item's sign. Elsewhere it is part of a name. */
        if (strchr("+-!", *from) && from[1] == '"')
            to = ++from;
        if (*from == '"') {
            from = unquote(from + 1, &to);
            if (!from)
                return "a double quote is not closed";
            if (!ends_word(from))
                return "a closing quote needs a space after it; write \\\" for a quote in a name";
        }
        while (!ends_word(from))
            to = ++from;
        size_t gap = space_length(from);
        *to = '\0';
        words[(*count)++] = word;
        if (!is_utf8(word))
            return "this line is not UTF-8; save the script as UTF-8";
        if (!gap)
            return NULL;
        from += gap;
    }
}
