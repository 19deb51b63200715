#include "graph.h"

#include "graphviz/markup.h"
#include "graphviz/session.h"
#include "graphviz/styles.h"

#include <stdio.h>
#include <string.h>

enum { SHORT_LABEL = 14 };

/* A composite is three clusters: a spacer, the border that holds the ports, and padding. */
typedef struct nest {
    Agraph_t *border, *inside;
    Agraph_t *ranks[JOINT_LABEL]; /* by joint_role; the marker shares the title's */
} nest;

typedef struct grapher {
    const scene *view;
    const skeleton *frame;
    markup_style look;
    bool sideways;
    Agraph_t *graph;
    nest *nests;
    Agnode_t **nodes;
    wile__text *text;
} grapher;

/* Uses up the scratch text. */
static void set_markup(const grapher *g, void *object)
{
    wile__set_markup(object, wile__text_string(g->text));
    wile__text_clear(g->text);
}

static Agraph_t *add_cluster(const grapher *g, Agraph_t *parent, int box, const char *suffix)
{
    short_name full;
    (void)snprintf(full.text, sizeof full.text, "cluster_%.30s",
                   wile__box_id(g->view, box, suffix).text);
    Agraph_t *cluster = agsubg(parent, full.text, 1);
    /* Subgraphs inherit, and not alike in memory and from a file, so each sets everything. */
    WILE_SET_ATTRIBUTES(cluster, "id", wile__box_id(g->view, box, suffix).text, "class", "space",
                        "label", "", "style", "solid", "peripheries", "0", "margin", "7", "bgcolor",
                        "");
    return cluster;
}

static void add_nest(const grapher *g, int box)
{
    nest *made = &g->nests[box];
    Agraph_t *parent = g->nests[g->view->boxes[box].parent].inside;
    made->border = add_cluster(g, add_cluster(g, parent, box, "_around"), box, "");
    wile__style_open_box(made->border, g->look.colors, g->view, box);
    made->inside = add_cluster(g, made->border, box, "_inside");
}

static short_name joint_name(const grapher *g, int index)
{
    static const char *const suffixes[] = {"", "_title", "_start"};
    const joint *own = &g->frame->joints[index];
    if (own->role <= JOINT_START)
        return wile__box_id(g->view, own->box, suffixes[own->role]);
    return own->role == JOINT_LABEL ? wile__name("label", own->arrow, "")
                                    : wile__name("port", index, "");
}

/* The subgraph that a joint belongs in. */
static Agraph_t *home_of(const grapher *g, const joint *own)
{
    if (own->role == JOINT_LEAF)
        return g->nests[g->view->boxes[own->box].parent].inside;
    nest *around = &g->nests[own->box];
    if (own->role == JOINT_LABEL || own->box == 0)
        return around->inside;
    joint_role rank = own->role == JOINT_START ? JOINT_TITLE : own->role;
    if (!around->ranks[rank]) {
        const char *suffix = rank == JOINT_TITLE ? "_heading"
                             : rank == JOINT_TOP ? "_top"
                                                 : "_bottom";
        around->ranks[rank] = agsubg(rank == JOINT_TITLE ? around->inside : around->border,
                                     wile__box_id(g->view, own->box, suffix).text, 1);
        wile__set(around->ranks[rank], "rank", "same");
    }
    return around->ranks[rank];
}

static void add_node(const grapher *g, int index)
{
    const joint *own = &g->frame->joints[index];
    Agnode_t *node = g->nodes[index] = agnode(home_of(g, own), joint_name(g, index).text, 1);
    switch (own->role) {
    case JOINT_LEAF:
        wile__style_closed_box(node, g->look.colors, g->view, own->box);
        wile__markup_box(g->text, &g->look, g->view, own->box);
        set_markup(g, node);
        break;
    case JOINT_TITLE:
        WILE_SET_ATTRIBUTES(node, "id", wile__box_id(g->view, own->box, "-title").text, "class",
                            "title");
        wile__markup_box(g->text, &g->look, g->view, own->box);
        set_markup(g, node);
        break;
    case JOINT_START:
        WILE_SET_ATTRIBUTES(node, "class", "initial", "shape", "point", "width", "0.13", "label",
                            "");
        break;
    case JOINT_TOP:
    case JOINT_BOTTOM:
        WILE_SET_ATTRIBUTES(node, "shape", "box", "style", "invis", "fixedsize", "true", "label",
                            "", g->sideways ? "height" : "width", "0.36",
                            g->sideways ? "width" : "height", "0.01");
        break;
    case JOINT_LABEL:
        wile__set(node, "class", g->view->arrows[own->arrow].classes);
        wile__markup_arrow(g->text, &g->look, &g->view->arrows[own->arrow], false);
        set_markup(g, node);
        break;
    }
}

/* Lines meet labels and borders square on, so that the two halves of an arrow read as one. */
static void aim(const grapher *g, Agedge_t *edge, const bone *link)
{
    if (g->frame->joints[link->tail].role >= JOINT_TOP)
        wile__set(edge, "tailport", g->sideways ? "e" : "s");
    /* A loop passes through a short label from side to side; a long one would make it sprawl. */
    const scene_arrow *arrow = &g->view->arrows[link->arrow];
    if (link->loops && !g->sideways && strlen(arrow->text) + strlen(arrow->detail) > SHORT_LABEL)
        return;
    if (link->loops)
        wile__set(edge, "headport",
                  link->role == BONE_FROM ? (g->sideways ? "n" : "w") : (g->sideways ? "s" : "e"));
    else if (g->frame->joints[link->head].role >= JOINT_TOP)
        wile__set(edge, "headport", g->sideways ? "w" : "n");
}

static void add_edge(const grapher *g, const bone *link)
{
    Agraph_t *home = link->length ? g->graph : home_of(g, &g->frame->joints[link->tail]);
    Agedge_t *edge = agedge(home, g->nodes[link->tail], g->nodes[link->head], NULL, 1);
    if (link->length > 1)
        wile__set(edge, "minlen", wile__name("", link->length, "").text);
    if (link->role == BONE_BRACE) {
        WILE_SET_ATTRIBUTES(edge, "style", "invis", "weight", link->length ? "0" : "1");
        return;
    }
    const scene_arrow *arrow = &g->view->arrows[link->arrow];
    const char *head = wile__arrow_look(arrow->kind)->head;
    WILE_SET_ATTRIBUTES(edge, "class", arrow->classes, "weight",
                        arrow->kind == ARROW_INITIAL ? "4" : "2");
    wile__style_line(edge, g->look.colors, arrow->kind, arrow->mark.style);
    if (link->role == BONE_FROM)
        wile__set(edge, "dir", "none");
    else if (link->backwards)
        WILE_SET_ATTRIBUTES(edge, "dir", "back", "arrowtail", head);
    else
        wile__set(edge, "arrowhead", head);
    aim(g, edge, link);
}

static void set_defaults(const grapher *g, const graph_request *request)
{
    WILE_DECLARE_ATTRIBUTES(g->graph, AGRAPH, "newrank", "true", "nodesep", "0.25", "ranksep",
                            "0.28");
    wile__style_graph(g->graph, g->look.colors);
    if (g->sideways)
        wile__set(g->graph, "rankdir", "LR");
    if (request->hurry)
        WILE_SET_ATTRIBUTES(g->graph, "nslimit", "2", "mclimit", "0.3");
}

Agraph_t *wile__graph_build(const graph_request *request)
{
    const scene *view = request->view;
    grapher g = {
        .view = view,
        .frame = request->frame,
        .look = {wile__theme(request->options->dark), .label_columns = 40, .line_columns = 48},
        .sideways = request->options->left_to_right,
        .nests = WILE_NEW(&view->store->arena, nest, view->box_count),
        .nodes = WILE_NEW(&view->store->arena, Agnode_t *, request->frame->joint_count),
        .text = &view->store->scratch};
    g.graph = wile__store_failed(view->store)
                  ? NULL
                  : wile__graphviz_open_with_clusters(&view->store->arena);
    if (!g.graph)
        return NULL;
    set_defaults(&g, request);
    g.nests[0].inside = g.graph;
    for (int box = 1; box < view->box_count; box++)
        if (view->boxes[box].first)
            add_nest(&g, box);
    for (int index = 1; index < g.frame->joint_count; index++)
        add_node(&g, index);
    for (int index = 0; index < g.frame->bone_count; index++)
        add_edge(&g, &g.frame->bones[index]);
    if (request->options->legend) {
        wile__markup_legend(g.text, &g.look, view);
        set_markup(&g, g.graph);
    }
    if (!wile__store_failed(view->store))
        return g.graph;
    agclose(g.graph);
    return NULL;
}
