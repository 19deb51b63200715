/* Colours and line styles. */
#ifndef WILE_VIZ_THEME_H
#define WILE_VIZ_THEME_H

#include "scene.h"

enum { STYLE_COUNT = WILE_VIZ_CHANGED + 1, THEME_LEVELS = 3 };

typedef struct theme {
    const char *page, *ink, *faint_ink;
    const char *line, *leaf_border, *composite_border, *divider;
    const char *leaf, *final, *final_ink;
    const char *levels[THEME_LEVELS]; /* composites, by depth */
    struct theme_mark {
        const char *ink, *fill;
    } marks[STYLE_COUNT];
} theme;

const theme *wile__theme(bool dark);

/* In Graphviz's words. The kinds differ in line and in head, so no colour is needed. */
typedef struct arrow_look {
    const char *line, *head;
    const char *sample, *meaning; /* for a legend, or NULL */
} arrow_look;

const arrow_look *wile__arrow_look(arrow_kind kind);

#endif
