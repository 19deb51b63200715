#include "formats/scxml/other_languages.h"

#include <wile/detail/hints.h>

#include <stdbool.h>
#include <string.h>

static const char *language_of_line(const char *line, size_t size)
{
    static const struct {
        const char *start, *language;
    } openings[] = {{"stateDiagram", "Mermaid"}, {"flowchart", "Mermaid"},
                    {"graph T", "Mermaid"},      {"graph LR", "Mermaid"},
                    {"graph RL", "Mermaid"},     {"graph BT", "Mermaid"},
                    {"```mermaid", "Mermaid"},   {"@startuml", "PlantUML"},
                    {"digraph", "Graphviz DOT"}, {"strict digraph", "Graphviz DOT"}};
    for (size_t i = 0; i < WILE_COUNT(openings); i++) {
        size_t length = strlen(openings[i].start);
        if (size >= length && memcmp(line, openings[i].start, length) == 0)
            return openings[i].language;
    }
    return NULL;
}

/* Comments or a title may come first, so the start of every line is tried. */
const char *wile__language_of_text(const char *bytes, size_t size)
{
    size_t at = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (bool starts_line = true; at < size; at++) {
        const char *language = starts_line ? language_of_line(bytes + at, size - at) : NULL;
        if (language)
            return language;
        if (bytes[at] != ' ' && bytes[at] != '\t')
            starts_line = bytes[at] == '\n' || bytes[at] == '\r';
    }
    return NULL;
}

const char *wile__language_of_root(const char *name)
{
    return strcmp(name, "mxfile") == 0 || strcmp(name, "mxGraphModel") == 0 ? "draw.io" : NULL;
}
