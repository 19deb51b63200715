/* Diagrams, laid out by Graphviz in this process. Link wile::viz. Any thread may call; the calls
 * take turns at Graphviz, which has state of its own, so other code must not use it meanwhile.
 *
 * An SVG has hooks for scripts and styles, numbered as in view.h:
 * - A state's outline is the group with id `s<index>`. A state that holds others has its name in a
 *   second group, `s<index>-title`.
 * - Each piece of a transition (lines, label) is a group with the class `t<index>`. A targetless
 *   one is a line of text in its source, in a group with that class.
 * - Transitions from one state to the same other share their lines, which have all their classes.
 * - A state inside a folded one has no group: take its nearest ancestor that has one. A transition
 *   within one folded state has none either.
 * - A sequence's implied transitions have a group only where they lead to the next child.
 * - State 0 has a group only if the chart itself has transitions, properties or parts. */
#ifndef WILE_VIZ_H
#define WILE_VIZ_H

#include <wile/view.h>

WILE_BEGIN_C_

typedef enum wile_viz_format {
    WILE_VIZ_DEFAULT, /* what the path ends in; DOT where there is no path */
    WILE_VIZ_DOT,
    WILE_VIZ_SVG,
    WILE_VIZ_PNG,
    WILE_VIZ_PDF,
    WILE_VIZ_MERMAID,
    WILE_VIZ_PLANTUML,
    WILE_VIZ_PLACED_DOT /* with positions, so that Graphviz's own tools draw our picture */
} wile_viz_format;

/* The format that a path's ending, or a bare word, names: dot, gv, svg, png, pdf, mmd, mermaid,
 * puml or plantuml. WILE_VIZ_DEFAULT if it is none of them. */
WILE_API wile_viz_format wile_viz_format_of(const char *path);

/* Each has a colour, and a line or a sign that reads without it. */
typedef enum wile_viz_style {
    WILE_VIZ_UNMARKED,
    WILE_VIZ_ACTIVE,
    WILE_VIZ_COVERED,
    WILE_VIZ_MISSED,
    WILE_VIZ_ADDED,
    WILE_VIZ_REMOVED,
    WILE_VIZ_CHANGED
} wile_viz_style;

typedef struct wile_viz_mark {
    wile_viz_style style;
    const char *note; /* small print under the name or the label, such as a count; or NULL */
} wile_viz_mark;

/* Zero means the default for each member, and NULL for all. */
typedef struct wile_viz_options {
    /* Folding draws a state without its contents, and keeps the transitions that cross it. */
    const char *focus; /* a state's name or path: fold all that is not in it or around it */
    /* The levels to show, under the focus if there is one; 0 for all. A picture of over about 300
     * states, or a very tangled one, folds further and warns, and any picture folds the later
     * copies of a part, unless this is -1. */
    int depth;

    wile_viz_format format;
    bool left_to_right, dark, legend, hide_actions;
    bool plain; /* DOT for reading as text: a line for each state and each transition */

    wile_list active; /* states to highlight with their ancestors, as from wile_active_leaves */
    const wile_viz_mark *state_marks;      /* one for each state, or NULL */
    const wile_viz_mark *transition_marks; /* one for each transition, or NULL */
    const wile_chart *before; /* an earlier version: draw both, with the differences marked */

    wile_diagnostic_fn *on_diagnostic; /* hears each warning, such as text that no font covers */
    void *user;                        /* for on_diagnostic */
    wile_allocator allocator;          /* for all but Graphviz's own memory */

    float aspect; /* the width over the height of the screen to fill; 0 for 16:9 */

    void *reserved_[3];
} wile_viz_options;

/* Draws a chart, and passes the bytes to `write` only once all is well. All formats but PDF are
 * the same bytes on every run. `report` may be NULL; it gets the error, or the warnings. */
WILE_API wile_status wile_viz_write(const wile_chart *chart, const wile_viz_options *options,
                                    wile_write_fn *write, void *user, wile_report *report);

/* The same, to a file that is replaced all at once or left as it was. */
WILE_API wile_status wile_viz_save(const wile_chart *chart, const wile_viz_options *options,
                                   const char *path, wile_report *report);

/* Writes a line for each difference between two charts, and nothing if they mean the same. Returns
 * how many there are, or a negative wile_status. Of the options, only the allocator counts. All
 * but the charts may be NULL. */
WILE_API int wile_viz_diff(const wile_chart *before, const wile_chart *after,
                           const wile_viz_options *options, wile_write_fn *write, void *user,
                           wile_report *report);

WILE_END_C_

#endif
