/* Finding what a valid chart does that nobody meant: by lint, and by a search for ways to break its
 * properties. */
#ifndef WILE_CHECK_H
#define WILE_CHECK_H

#include <wile/base.h>

WILE_BEGIN_C_

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_check_options {
    wile_diagnostic_fn *on_diagnostic; /* hears every finding, however many */
    void *user;                        /* for on_diagnostic */
    wile_allocator allocator;
    void *reserved_[4];
} wile_check_options;

/* Returns the number of findings, or a negative wile_status. `report` may be NULL; it gets a
 * `file:line: warning: text [rule]` line for each. It calls none of the game's functions, and is
 * safe on any thread. WILE_ALLOW silences a rule. */
WILE_API int wile_check(const wile_chart *chart, const wile_check_options *options,
                        wile_report *report);

/* ---- Properties ---- */

/* A way to break a property, which has been played on the engine. It lasts until the callback
 * returns. Each line of the last two ends in a newline. */
typedef struct wile_counterexample {
    int property;       /* for wile_view_property */
    const char *text;   /* the property, and what held */
    const char *story;  /* for people: each input, and what it did */
    const char *script; /* on which `wile run` fails */
} wile_counterexample;

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_search_options {
    void (*on_broken)(void *user, const wile_counterexample *found);
    void *user;
    int max_steps; /* about how many sends and ticks it may try: 250,000 */
    wile_allocator allocator;
    void *reserved_[4];
} wile_search_options;

typedef enum wile_search_extent {
    WILE_SEARCH_COMPLETE, /* it covered everything that a game could do */
    WILE_SEARCH_SAMPLED,  /* it had nothing left to try, but tries only some timings and values */
    WILE_SEARCH_BOUNDED   /* it stopped while there was more to try */
} wile_search_extent;

typedef struct wile_search_summary {
    wile_search_extent extent;
    int situations; /* the different agents that it reached */
    int steps;
    char note[244]; /* the same in words; "" if no property is left unbroken */
    void *reserved_[4];
} wile_search_summary;

/* Tries to break each property on the engine, by choosing values, guards' answers, events, waits
 * and seeds. Returns how many it broke, or a negative wile_status. `report` gets a `[property]`
 * finding and its story for each, and then the note. It and `summary` may be NULL. The search calls
 * none of the game's functions, is safe on any thread, and gives the same answer each time. */
WILE_API int wile_search(const wile_chart *chart, const wile_search_options *options,
                         wile_search_summary *summary, wile_report *report);

WILE_END_C_

#endif
