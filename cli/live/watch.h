/* A chart's files, followed as they are saved: the chart's own, and those that it imports. */
#ifndef WILE_LIVE_WATCH_H
#define WILE_LIVE_WATCH_H

#include "base/memory.h"
#include "source.h"

#include <wile/text.h>

/* wile_chart_load, or one that knows the game's bindings. */
typedef wile_chart *live_loader(const char *path, const wile_chart_load_options *options,
                                wile_report *report);

typedef struct live_file {
    const char *path;
    wile__text contents; /* as they were loaded */
    bool was_read;
} live_file;

/* One load of the files. */
typedef struct live_watch {
    wile__arena arena;
    live_file *files; /* the first is the chart's own */
    int file_count, file_capacity;
    wile_chart *chart; /* NULL if there are errors, unless it can still be drawn */
    json_t *problems;  /* errors, warnings and lint, as Problem in viz/page/workbench.js */
} live_watch;

/* Loads a chart. `draft`, unless it is NULL, stands in for the file with its path. Returns false if
 * memory ran out. Free the watch in any case. */
bool live_watch_load(live_watch *watch, const char *path, live_loader *loader,
                     const live_file *draft);
void live_watch_free(live_watch *watch);

/* Whether any file now differs from what was loaded. It compares contents, since two saves may
 * have one time and size. */
bool live_watch_is_stale(const live_watch *watch);

/* A wile_diagnostic_fn that adds a Problem to the JSON array `problems`. */
void live_add_problem(void *problems, const wile_diagnostic *diagnostic);
/* The text of the first error in such an array, or NULL. */
const char *live_first_error(const json_t *problems);

#endif
