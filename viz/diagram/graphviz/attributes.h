/* Setting attributes of graphs, nodes and edges, alike in each version of Graphviz. */
#ifndef WILE_VIZ_ATTRIBUTES_H
#define WILE_VIZ_ATTRIBUTES_H

#include <cgraph.h>

/* Graphviz would measure a bare "Helvetica" in a wider font than a browser then shows. */
#define WILE_FONT "Helvetica,Arial,sans-serif"

void wile__set(void *object, const char *name, const char *value);
/* Sets the label to HTML-like markup. */
void wile__set_markup(void *object, const char *markup);

/* These take names and values by turns. The second sets the defaults for a kind of object. */
#define WILE_SET_ATTRIBUTES(object, ...)                                                           \
    wile__set_all(object, (const char *const[]){__VA_ARGS__, NULL})
#define WILE_DECLARE_ATTRIBUTES(graph, kind, ...)                                                  \
    wile__declare_all(graph, kind, (const char *const[]){__VA_ARGS__, NULL})

void wile__set_all(void *object, const char *const *pairs);
void wile__declare_all(Agraph_t *graph, int kind, const char *const *pairs);

typedef struct short_name {
    char text[48];
} short_name;

short_name wile__name(const char *prefix, int number, const char *suffix);

#endif
