/* Writing plans as C. Each function is a switch on a leaf, or one such for each region. All of a
 * leaf's cases are written together, and leaves whose cases read the same share them. */
#ifndef WILE_CODE_WRITER_H
#define WILE_CODE_WRITER_H

#include "compile/generator.h"

typedef struct wile__switch_case {
    const char *body;
    const char **labels;
    int label_count, label_capacity;
} wile__switch_case;

typedef struct wile__case_list {
    wile__switch_case *cases;
    int count, capacity;
    wile__map by_body;
} wile__case_list;

/* The switches of one slot. */
typedef struct wile__slot_cases {
    wile__case_list polls, updates, holds, freezes;
} wile__slot_cases;

typedef struct wile__code_writer {
    wile__generator *g;
    wile__slot_cases *slots;
    wile__case_list picks;
    wile__text leaves, deadlines; /* the rows of two tables */
    int deadline_count;
    bool skips; /* a gate can skip the updates of a later slot */

    int leaf;
    int checks_left; /* of inherited transitions */
    unsigned traits;
} wile__code_writer;

/* ---- switches.c ---- */

/* `label` is all of a line but its indent. An empty body is left out. */
void wile__add_case(wile__generator *g, wile__case_list *list, const char *label, const char *body);
bool wile__ends_in_return(const char *body);
void wile__emit_cases(wile__generator *g, wile__text *out, const wile__case_list *list);
void wile__emit_switch(wile__generator *g, wile__text *out, const wile__case_list *list, int slot,
                       const char *before);

/* ---- emit_leaves.c ---- */

/* Adds the cases of the state `w->leaf`, and its row in the table of leaves. */
void wile__add_leaf(wile__code_writer *w, const wile__plan *plan);

#endif
