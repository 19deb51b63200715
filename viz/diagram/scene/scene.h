/* What a diagram shows, whatever its format: a tree of boxes, and arrows between them. */
#ifndef WILE_VIZ_SCENE_H
#define WILE_VIZ_SCENE_H

#include "base/memory.h"
#include "base/text.h"

#include <wile/viz.h>

typedef enum box_kind {
    BOX_STATE,
    BOX_PARALLEL,
    BOX_FINAL,
    BOX_CHOICE,
    BOX_HISTORY,
    BOX_DEEP_HISTORY,
    BOX_ANY, /* stands for the chart itself, as the source of its own transitions */
    BOX_REST /* stands for siblings that did not fit */
} box_kind;

/* Text under a state's name: its actions, or a targetless transition. */
typedef struct scene_line {
    struct scene_line *next;
    const char *text;
    int transition; /* or -1 */
    wile_viz_style style;
} scene_line;

/* Box 0 is the root, so 0 also means "none" in the links. A parent comes before its children. */
typedef struct scene_box {
    box_kind kind;
    const char *name;
    const char *label; /* unambiguous */
    int state;         /* or -1 if it is no state of the chart drawn */
    int parent, depth, first, last, next;
    int folded; /* how many states it hides */
    bool is_sequence;
    const char *outcomes; /* if it mounts a part: a line that lists them, or ""; otherwise NULL */
    scene_line *lines;
    wile_viz_mark mark;
} scene_box;

typedef enum arrow_kind {
    ARROW_EVENT,
    ARROW_POLLED,
    ARROW_TIMED,
    ARROW_AT_ONCE, /* eventless, a choice's branch, or a history's default */
    ARROW_INITIAL  /* from the marker inside its source */
} arrow_kind;

/* A transition with several targets is an arrow to each, one after the other. */
typedef struct scene_arrow {
    arrow_kind kind;
    int source, target;
    const char *classes;       /* such as "t3", or "t3 t8" for a bundle */
    const char *text, *detail; /* either may be "" */
    bool is_fork;              /* a further target of the arrow before it */
    wile_viz_mark mark;
} scene_arrow;

/* Holds the memory of every scene of one call. Running out is remembered, and checked at the end
 * of each stage. */
typedef struct scene_store {
    wile__arena arena;
    wile__text scratch;
} scene_store;

typedef struct scene {
    scene_store *store;
    const char *name;
    scene_box *boxes;
    int box_count;
    scene_arrow *arrows;
    int arrow_count, arrow_capacity;
    int any; /* the BOX_ANY, or 0 */
} scene;

void wile__store_open(scene_store *store, const wile_allocator *allocator);
void wile__store_close(scene_store *store);
bool wile__store_failed(const scene_store *store);
/* Moves the scratch text into the arena. Gives "" if memory ran out. */
const char *wile__store_keep(scene_store *store);

/* An empty scene with room for `boxes`. False if memory ran out. */
bool wile__scene_open(scene *view, scene_store *store, const char *name, int boxes);
/* Links a copy of `box` in as the last child of its parent. */
int wile__scene_add_box(scene *view, scene_box box);
void wile__scene_add_arrow(scene *view, scene_arrow arrow);
/* Whether `inner` is `outer` or lies inside it. */
bool wile__scene_holds(const scene *view, int outer, int inner);
bool wile__scene_is_region(const scene *view, int box);
bool wile__box_is_history(const scene_box *box);
bool wile__arrow_has_label(const scene_arrow *arrow);

/* What goes before the text of something marked, so that the mark reads without colour. */
const char *wile__style_sign(wile_viz_style style);
/* The mark of one line that stands for two, such that no mark that matters goes unseen. */
wile_viz_style wile__style_of_both(wile_viz_style a, wile_viz_style b);

#endif
