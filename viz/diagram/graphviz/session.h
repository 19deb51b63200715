/* Taking turns at Graphviz. It keeps state for the whole process, so the library has these globals
 * and no others: a lock, one context, and Graphviz's messages. Every use of Graphviz comes between
 * the first two calls. */
#ifndef WILE_VIZ_SESSION_H
#define WILE_VIZ_SESSION_H

#include "base/memory.h"
#include "base/report.h"

#include <cgraph.h>

void wile__graphviz_begin(void);
/* Fails if the work was not `done`, or if Graphviz spoke of an error. Passes on its warnings. */
wile_status wile__graphviz_end(bool done, wile__reporter *reporter);

/* An empty directed graph. agwrite writes it to a wile__text. */
Agraph_t *wile__graphviz_open(void);
/* One whose subgraphs keep their order, which `arena` must outlive. NULL if memory ran out. */
Agraph_t *wile__graphviz_open_with_clusters(wile__arena *arena);
void wile__graphviz_close(Agraph_t *graph, bool is_laid_out);

/* The engine is "dot", or "nop2" to take positions as they are given. */
bool wile__graphviz_lay_out(Agraph_t *graph, const char *engine);
/* Appends a laid-out graph in one of Graphviz's formats. */
bool wile__graphviz_draw(Agraph_t *graph, const char *format, wile__text *out);

#endif
