/* An open box is a cluster with a node for its title. Each label is a node, and a path with labels
 * is two edges, one on each side of them. Graphviz counts in points, from the bottom left. */
#include "placed.h"

#include "base/number.h"
#include "layout/sizes.h"
#include "lines/curve.h"
#include "session.h"
#include "styles.h"

#include <math.h>

typedef struct placer {
    const figure *fig;
    const theme *colors;
    wile__text *text;
    Agraph_t **clusters; /* by box */
    Agnode_t **nodes;    /* by piece */
} placer;

static void add_number(const placer *p, double value)
{
    wile__text_number(p->text, round(value * 100) / 100 + 0.0);
}

static void add_point(const placer *p, const char *before, place at)
{
    wile__text_add(p->text, before);
    add_number(p, at.x);
    wile__text_add(p->text, ",");
    add_number(p, p->fig->pieces[0].place.size[Y] * CELL - at.y);
}

/* These two use up the scratch text. */
static void set_text(const placer *p, void *object, const char *name)
{
    wile__set(object, name, wile__text_string(p->text));
    wile__text_clear(p->text);
}

static void set_markup(const placer *p, Agnode_t *node)
{
    if (!p->text->failed)
        wile__set_markup(node, p->text->bytes);
    wile__text_clear(p->text);
}

static Agnode_t *add_node(const placer *p, int box, short_name name, place middle)
{
    Agnode_t *node = agnode(p->clusters[box], name.text, 1);
    add_point(p, "", middle);
    set_text(p, node, "pos");
    return node;
}

static void add_open_box(const placer *p, int box)
{
    const scene *view = p->fig->view;
    const piece *own = &p->fig->pieces[box];
    place corner = {own->place.at[X] * CELL, own->place.at[Y] * CELL};
    Agraph_t *cluster = agsubg(p->clusters[own->parent], wile__name("cluster_", box, "").text, 1);
    p->clusters[box] = cluster;
    WILE_SET_ATTRIBUTES(cluster, "id", wile__box_id(view, box, "").text, "bgcolor", "");
    wile__style_open_box(cluster, p->colors, view, box);
    add_point(p, "", (place){corner.x, corner.y + own->place.size[Y] * CELL});
    add_point(p, ",", (place){corner.x + own->place.size[X] * CELL, corner.y});
    set_text(p, cluster, "bb");

    const double *size = own->text[own->wrap];
    place middle = {corner.x + TITLE_LEFT + size[X] / 2, corner.y + TITLE_TOP + size[Y] / 2};
    p->nodes[box] = add_node(p, box, wile__box_id(view, box, "_title"), middle);
    WILE_SET_ATTRIBUTES(p->nodes[box], "id", wile__box_id(view, box, "-title").text, "class",
                        "title");
}

static void add_closed_box(const placer *p, int box)
{
    const scene *view = p->fig->view;
    const piece *own = &p->fig->pieces[box];
    Agnode_t *node = add_node(p, own->parent, wile__box_id(view, box, ""), wile__middle_of(own));
    p->nodes[box] = node;
    wile__style_closed_box(node, p->colors, view, box);
    wile__set(node, "fixedsize", "shape");
    /* Graphviz draws a second border 4 points outside the size that it is given. */
    int inset = view->boxes[box].kind == BOX_FINAL ? 8 : 0;
    for (int axis = X; axis <= Y; axis++) {
        wile__text_number(p->text, round((own->place.size[axis] * CELL - inset) * 1e4 / 72) / 1e4);
        set_text(p, node, axis == X ? "width" : "height");
    }
}

static void add_piece(const placer *p, int index)
{
    const piece *own = &p->fig->pieces[index];
    markup_style look = wile__sizes_style(p->fig, own->wrap);
    switch (own->kind) {
    case PIECE_BOX:
        if (wile__figure_is_open(p->fig, index))
            add_open_box(p, index);
        else
            add_closed_box(p, index);
        wile__markup_box(p->text, &look, p->fig->view, index);
        set_markup(p, p->nodes[index]);
        break;
    case PIECE_START:
        p->nodes[index] =
            add_node(p, own->parent, wile__box_id(p->fig->view, own->parent, "_start"),
                     wile__middle_of(own));
        WILE_SET_ATTRIBUTES(p->nodes[index], "class", "initial", "shape", "point", "width", "0.12",
                            "label", "");
        break;
    case PIECE_LEGEND:
        p->nodes[index] = add_node(p, 0, (short_name){"legend"}, wile__middle_of(own));
        wile__markup_legend(p->text, &look, p->fig->view);
        set_markup(p, p->nodes[index]);
        break;
    case PIECE_LABEL: /* comes with its path */
        break;
    }
}

/* Returns the last of the labels. */
static Agnode_t *add_labels(const placer *p, const figure_path *line)
{
    const figure *fig = p->fig;
    const piece *own = &fig->pieces[line->label];
    markup_style look = wile__sizes_style(fig, own->wrap);
    place middle = wile__middle_of(own);
    double top = middle.y - own->text[own->wrap][Y] / 2;
    Agnode_t *node = NULL;
    for (int a = line->first_arrow; a >= 0; a = fig->next_arrow[a]) {
        double height = fig->arrow_height[a][own->wrap];
        node = add_node(p, 0, wile__name("label", a, ""), (place){middle.x, top + height / 2});
        top += height;
        wile__set(node, "class", fig->view->arrows[a].classes);
        wile__markup_arrow(p->text, &look, &fig->view->arrows[a], a != line->first_arrow);
        set_markup(p, node);
    }
    return node;
}

/* A shared line has the classes of all its arrows, and the look that they agree on. */
static Agedge_t *add_edge(const placer *p, const figure_path *line, Agnode_t *tail, Agnode_t *head)
{
    const scene_arrow *arrows = p->fig->view->arrows;
    arrow_kind kind = arrows[line->first_arrow].kind;
    wile_viz_style style = arrows[line->first_arrow].mark.style;
    for (int a = line->first_arrow; a >= 0; a = p->fig->next_arrow[a]) {
        wile__text_printf(p->text, "%s%s", p->text->length ? " " : "", arrows[a].classes);
        kind = arrows[a].kind == kind ? kind : ARROW_EVENT;
        style = wile__style_of_both(style, arrows[a].mark.style);
    }
    Agedge_t *edge = agedge(p->clusters[0], tail, head, NULL, 1);
    set_text(p, edge, "class");
    wile__style_line(edge, p->colors, kind, style);
    wile__set(edge, "arrowhead", wile__arrow_look(kind)->head);
    return edge;
}

static void set_curve(const placer *p, Agedge_t *edge, const curve *drawn)
{
    if (drawn->has_head)
        add_point(p, "e,", drawn->tip);
    else
        wile__set(edge, "dir", "none");
    for (int i = 0; i < drawn->count; i++)
        add_point(p, p->text->length ? " " : "", drawn->points[i]);
    set_text(p, edge, "pos");
}

static void add_path(const placer *p, const figure_path *line)
{
    curve halves[2];
    if (!wile__curves_of(p->fig, line, halves))
        return;
    Agnode_t *source = p->nodes[line->source];
    if (line->label) {
        Agnode_t *label = add_labels(p, line);
        set_curve(p, add_edge(p, line, source, label), &halves[0]);
        source = label;
    }
    set_curve(p, add_edge(p, line, source, p->nodes[line->target]), &halves[1]);
}

Agraph_t *wile__placed_build(const figure *fig)
{
    placer p = {fig, wile__theme(fig->options->dark), &fig->view->store->scratch,
                WILE_NEW(fig->arena, Agraph_t *, fig->view->box_count),
                WILE_NEW(fig->arena, Agnode_t *, fig->piece_count)};
    Agraph_t *graph = p.clusters && p.nodes ? wile__graphviz_open_with_clusters(fig->arena) : NULL;
    if (!graph)
        return NULL;
    p.clusters[0] = graph;
    wile__style_graph(graph, p.colors);
    WILE_DECLARE_ATTRIBUTES(graph, AGRAPH, "layout", "nop2", "pad", "0.1");
    for (int index = 1; index < fig->piece_count; index++)
        add_piece(&p, index);
    for (int index = 0; index < fig->path_count; index++)
        add_path(&p, &fig->paths[index]);
    if (!wile__store_failed(fig->view->store))
        return graph;
    wile__graphviz_close(graph, false);
    return NULL;
}
