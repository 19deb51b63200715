/* Graphviz's strings are not const in every version, though it never writes to them. */
#include "attributes.h"

#include <stdbool.h>
#include <stdio.h>

void wile__set(void *object, const char *name, const char *value)
{
    agsafeset(object, (char *)name, (char *)value, "");
}

void wile__set_markup(void *object, const char *markup)
{
    Agraph_t *graph = agroot(object);
    char *interned = agstrdup_html(graph, (char *)markup);
    wile__set(object, "label", interned);
#if WILE_GRAPHVIZ_MAJOR >= 13
    agstrfree(graph, interned, true);
#else
    agstrfree(graph, interned);
#endif
}

void wile__set_all(void *object, const char *const *pairs)
{
    for (; *pairs; pairs += 2)
        wile__set(object, pairs[0], pairs[1]);
}

void wile__declare_all(Agraph_t *graph, int kind, const char *const *pairs)
{
    for (; *pairs; pairs += 2)
        agattr(graph, kind, (char *)pairs[0], (char *)pairs[1]);
}

short_name wile__name(const char *prefix, int number, const char *suffix)
{
    short_name made;
    (void)snprintf(made.text, sizeof made.text, "%s%d%s", prefix, number, suffix);
    return made;
}
