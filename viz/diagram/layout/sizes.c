#include "sizes.h"

#include "base/map.h"
#include "graphviz/attributes.h"
#include "graphviz/session.h"
#include "scene/wrap.h"

#include <gvc.h>
#include <math.h>
#include <string.h>

markup_style wile__sizes_style(const figure *fig, int wrap)
{
    static const int label_columns[WRAP_COUNT] = {34, 22, 14};
    static const int line_columns[WRAP_COUNT] = {52, 34, 24};
    return (markup_style){.colors = wile__theme(fig->options->dark),
                          .is_placed = true,
                          .label_columns = label_columns[wrap],
                          .line_columns = line_columns[wrap]};
}

/* ---- Typical sizes ---- */

/* Fills the scratch text with `string`, but the same filler for each guard and for each number:
 * `hit [hp < 30] / wait(1.5)` becomes `hit [a_typical_guard_here && more] / wait(00)`. */
static const char *typical_words(wile__text *text, const char *string)
{
    wile__text_clear(text);
    int depth = 0;
    for (const char *at = string; *at; at++) {
        if (*at == '[' && depth++ == 0) {
            wile__text_add(text, "[a_typical_guard_here && more]");
        } else if (depth > 0) {
            depth -= *at == ']';
        } else if ((*at >= '0' && *at <= '9') || (*at == '-' && at[1] >= '0' && at[1] <= '9')) {
            wile__text_add(text, "00");
            at += strspn(at + 1, "0123456789.ms");
        } else {
            wile__text_append(text, at, 1);
        }
    }
    return wile__text_string(text);
}

/* Adds the rows of `string` under a text of this size. */
static void add_rows(double size[2], const char *string, int columns, double points)
{
    columns = wile__wrap_width(string, columns);
    for (int row = 0; *string && row < MOST_ROWS_IN_A_TEXT; row++) {
        size_t length = wile__wrap_evenly(string, columns);
        size[X] = fmax(size[X], 0.5 * points * wile__wrap_columns(string, length));
        size[Y] += 1.2 * points;
        string += length + (string[length] == ' ');
    }
}

static void estimate_box(const figure *fig, int box, int wrap)
{
    wile__text *text = &fig->view->store->scratch;
    const scene_box *own = &fig->view->boxes[box];
    double *size = fig->pieces[box].text[wrap];
    add_rows(size, wile__box_is_history(own) ? "H" : own->name, NAME_COLUMNS, 13);
    int count = 0;
    for (const scene_line *line = own->lines; line && count++ < MOST_LINES_IN_A_BOX;
         line = line->next)
        add_rows(size, typical_words(text, line->text), wile__sizes_style(fig, wrap).line_columns,
                 9.5);
    size[X] += 6;
    size[Y] += own->lines ? 10 : 4;
}

static void estimate_label(const figure *fig, const figure_path *line, int wrap)
{
    wile__text *text = &fig->view->store->scratch;
    for (int arrow = line->first_arrow; arrow >= 0; arrow = fig->next_arrow[arrow])
        add_rows(fig->pieces[line->label].text[wrap],
                 typical_words(text, fig->view->arrows[arrow].text),
                 wile__sizes_style(fig, wrap).label_columns, 9.6);
}

void wile__sizes_estimate(const figure *fig)
{
    for (int wrap = 0; wrap < WRAP_COUNT; wrap++) {
        for (int box = 1; box < fig->view->box_count; box++)
            estimate_box(fig, box, wrap);
        for (int index = 0; index < fig->path_count; index++)
            if (fig->paths[index].label)
                estimate_label(fig, &fig->paths[index], wrap);
        piece *last = &fig->pieces[fig->piece_count - 1];
        if (last->kind == PIECE_LEGEND) {
            last->text[wrap][X] = 160;
            last->text[wrap][Y] = 100;
        }
    }
    wile__text_clear(&fig->view->store->scratch);
}

/* ---- True sizes ---- */

/* Graphviz measures text when it lays out a graph, so each different text becomes a node. */
typedef struct ruler {
    const figure *fig;
    Agraph_t *graph;
    wile__map known;
    Agnode_t **nodes;
    int count;
} ruler;

/* The node for the markup in the scratch text, which is used up. NULL if memory ran out. */
static Agnode_t *node_for_markup(ruler *r)
{
    const char *markup = wile__store_keep(r->fig->view->store);
    int *index = wile__map_at(&r->known, r->fig->arena, 0, markup, strlen(markup));
    if (!index || wile__store_failed(r->fig->view->store))
        return NULL;
    if (*index < 0) {
        *index = r->count++;
        r->nodes[*index] = agnode(r->graph, wile__name("n", *index, "").text, 1);
        wile__set_markup(r->nodes[*index], markup);
    }
    return r->nodes[*index];
}

/* `nodes` gets one for each piece, and then one for each arrow. */
static void add_texts(ruler *r, int wrap, Agnode_t **nodes)
{
    const figure *fig = r->fig;
    wile__text *text = &fig->view->store->scratch;
    markup_style style = wile__sizes_style(fig, wrap);
    for (int index = 1; index < fig->piece_count; index++) {
        if (fig->pieces[index].kind == PIECE_BOX)
            wile__markup_box(text, &style, fig->view, index);
        else if (fig->pieces[index].kind == PIECE_LEGEND)
            wile__markup_legend(text, &style, fig->view);
        else
            continue;
        nodes[index] = node_for_markup(r);
    }
    for (int index = 0; index < fig->path_count; index++) {
        const figure_path *line = &fig->paths[index];
        for (int a = line->first_arrow; line->label && a >= 0; a = fig->next_arrow[a]) {
            wile__markup_arrow(text, &style, &fig->view->arrows[a], a != line->first_arrow);
            nodes[fig->piece_count + a] = node_for_markup(r);
        }
    }
}

static void read_sizes(const figure *fig, int wrap, Agnode_t **nodes)
{
    for (int index = 1; index < fig->piece_count; index++) {
        fig->pieces[index].text[wrap][X] = nodes[index] ? ND_label(nodes[index])->dimen.x : 0;
        fig->pieces[index].text[wrap][Y] = nodes[index] ? ND_label(nodes[index])->dimen.y : 0;
    }
    for (int index = 0; index < fig->path_count; index++) {
        const figure_path *line = &fig->paths[index];
        double *size = fig->pieces[line->label].text[wrap];
        for (int a = line->first_arrow; line->label && a >= 0; a = fig->next_arrow[a]) {
            pointf own = ND_label(nodes[fig->piece_count + a])->dimen;
            fig->arrow_height[a][wrap] = own.y;
            size[X] = fmax(size[X], own.x);
            size[Y] += own.y;
        }
    }
}

bool wile__sizes_measure(const figure *fig)
{
    size_t texts = (size_t)fig->piece_count + (size_t)fig->view->arrow_count;
    Agnode_t **nodes = WILE_NEW(fig->arena, Agnode_t *, WRAP_COUNT * texts);
    ruler r = {.fig = fig, .nodes = WILE_NEW(fig->arena, Agnode_t *, WRAP_COUNT * texts)};
    if (fig->arena->failed)
        return false;
    r.graph = wile__graphviz_open();
    WILE_DECLARE_ATTRIBUTES(r.graph, AGNODE, "shape", "plain", "fontname", WILE_FONT, "pos", "0,0");
    for (int wrap = 0; wrap < WRAP_COUNT; wrap++)
        add_texts(&r, wrap, nodes + (size_t)wrap * texts);
    bool done = !wile__store_failed(fig->view->store) && wile__graphviz_lay_out(r.graph, "nop2");
    for (int wrap = 0; done && wrap < WRAP_COUNT; wrap++)
        read_sizes(fig, wrap, nodes + (size_t)wrap * texts);
    wile__graphviz_close(r.graph, done);
    return done;
}

/* ---- Cells ---- */

/* An even number, so that the middle is on the grid. */
static int even_cells(double points, int least)
{
    return larger(least, 2 * (int)ceil(points / (2 * CELL)));
}

static void size_closed_box(const figure *fig, int index, const double text[2], int size[2])
{
    const scene_box *box = &fig->view->boxes[index];
    int ends = fig->pieces[index].ends;
    if (wile__markup_is_bare(box)) {
        size[X] = size[Y] = 4;
    } else if (box->kind == BOX_CHOICE) {
        /* The corners of the text must lie within the diamond. */
        size[Y] = even_cells(1.8 * text[Y], ends > 4 ? 6 : 4);
        size[X] = even_cells(text[X] / (1 - 0.8 * text[Y] / (size[Y] * CELL)), 6);
    } else {
        double double_border = box->kind == BOX_FINAL ? 8 : 0;
        size[X] = even_cells(text[X] + 6 + double_border, wile__box_is_history(box) ? 4 : 6);
        size[Y] = larger(4, (int)ceil((text[Y] + 4 + double_border) / CELL));
    }
    /* Each line needs a point of its own on the outline, and a choice of them. */
    bool is_tapered = wile__markup_is_bare(box) || box->kind == BOX_CHOICE;
    while (size[X] + size[Y] < (is_tapered ? 2 * ends : ends + 4)) {
        size[X] += 2;
        size[Y] += 2;
    }
}

void wile__sizes_in_cells(const figure *fig, int index, int wrap, int size[2])
{
    const piece *own = &fig->pieces[index];
    const double *text = own->text[wrap];
    if (index == 0 || own->kind == PIECE_START) {
        size[X] = size[Y] = 0;
    } else if (wile__figure_is_open(fig, index)) {
        size[X] = (int)ceil((TITLE_LEFT + text[X]) / CELL);
        size[Y] = (int)ceil((TITLE_TOP + text[Y]) / CELL);
    } else if (own->kind == PIECE_BOX) {
        size_closed_box(fig, index, text, size);
    } else {
        size[X] = even_cells(text[X] + 6, 2);
        size[Y] = even_cells(text[Y] + 2, 2);
    }
}
