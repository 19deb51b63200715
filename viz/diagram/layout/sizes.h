/* How large the text of each piece is, and how many cells a piece needs for it. */
#ifndef WILE_VIZ_SIZES_H
#define WILE_VIZ_SIZES_H

#include "figure.h"
#include "graphviz/markup.h"

/* In points, from the corner of an open box to the corner of its title. */
enum { TITLE_LEFT = 6, TITLE_TOP = 2 };

/* How the picture's text looks under one of the wraps. */
markup_style wile__sizes_style(const figure *fig, int wrap);

/* Gives each text a typical size, which depends on no guard, number or font. */
void wile__sizes_estimate(const figure *fig);
/* Gives each text its true size. False if Graphviz failed or memory ran out. */
bool wile__sizes_measure(const figure *fig);

/* The cells that a piece takes; for an open box, the corner that its title takes. */
void wile__sizes_in_cells(const figure *fig, int index, int wrap, int size[2]);

#endif
