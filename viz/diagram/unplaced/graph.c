#include "graph.h"

#include "graphviz/markup.h"
#include "numbering.h"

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
    const theme *colors;
    bool sideways;
    Agraph_t *graph;
    nest *nests;
    Agnode_t **nodes;
    wile__text *text;
} grapher;

/* Graphviz's strings are not const in every version, though it never writes to them. */
static void set(void *object, const char *name, const char *value)
{
    agsafeset(object, (char *)name, (char *)value, "");
}

/* Takes names and values by turns, ending in NULL. */
static void set_all(void *object, const char *const *pairs)
{
    for (; *pairs; pairs += 2)
        set(object, pairs[0], pairs[1]);
}

#define SET(object, ...) set_all(object, (const char *const[]){__VA_ARGS__, NULL})

static void declare(Agraph_t *graph, int kind, const char *const *pairs)
{
    for (; *pairs; pairs += 2)
        agattr(graph, kind, (char *)pairs[0], (char *)pairs[1]);
}

#define DECLARE(graph, kind, ...) declare(graph, kind, (const char *const[]){__VA_ARGS__, NULL})

/* Uses up the scratch text. */
static void set_markup(const grapher *g, void *object)
{
    char *markup = agstrdup_html(g->graph, (char *)wile__text_string(g->text));
    set(object, "label", markup);
#if WILE_GRAPHVIZ_MAJOR >= 13
    agstrfree(g->graph, markup, true);
#else
    agstrfree(g->graph, markup);
#endif
    wile__text_clear(g->text);
}

typedef struct name {
    char text[48];
} name;

static name make_name(const char *prefix, int number, const char *suffix)
{
    name made;
    (void)snprintf(made.text, sizeof made.text, "%s%d%s", prefix, number, suffix);
    return made;
}

/* What is no state of the chart gets a letter of its own, so that no hook finds it. */
static name box_name(const grapher *g, int box, const char *suffix)
{
    int state = box ? g->view->boxes[box].state : 0;
    return state >= 0 ? make_name("s", state, suffix) : make_name("x", box, suffix);
}

static Agraph_t *add_cluster(const grapher *g, Agraph_t *parent, int box, const char *suffix)
{
    name full;
    (void)snprintf(full.text, sizeof full.text, "cluster_%.30s", box_name(g, box, suffix).text);
    Agraph_t *cluster = agsubg(parent, full.text, 1);
    /* Subgraphs inherit, and not alike in memory and from a file, so each sets everything. */
    SET(cluster, "id", box_name(g, box, suffix).text, "class", "space", "label", "", "style",
        "solid", "peripheries", "0", "margin", "7", "bgcolor", "");
    return cluster;
}

static bool is_bold(wile_viz_style style)
{
    return style != WILE_VIZ_UNMARKED && style != WILE_VIZ_COVERED;
}

static void add_nest(const grapher *g, int box)
{
    const scene_box *own = &g->view->boxes[box];
    wile_viz_style style = own->mark.style;
    nest *made = &g->nests[box];
    made->border =
        add_cluster(g, add_cluster(g, g->nests[own->parent].inside, box, "_around"), box, "");
    SET(made->border, "class", "state", "peripheries", "1", "margin", "0", "style",
        wile__scene_is_region(g->view, box) ? "rounded,filled,dashed" : "rounded,filled", "color",
        style ? g->colors->marks[style].ink : g->colors->composite_border, "fillcolor",
        g->colors->levels[(own->depth - 1) % THEME_LEVELS], "penwidth",
        is_bold(style) ? "2.2" : "1");
    made->inside = add_cluster(g, made->border, box, "_inside");
}

static void style_leaf(const grapher *g, Agnode_t *node, int box)
{
    const scene_box *own = &g->view->boxes[box];
    const theme *colors = g->colors;
    set(node, "shape", "box");
    if (wile__scene_is_region(g->view, box) || own->kind == BOX_ANY || own->kind == BOX_REST)
        set(node, "style", "rounded,filled,dashed");
    else
        set(node, "style", "rounded,filled");
    SET(node, "id", box_name(g, box, "").text, "class", "state", "width", "0.75", "height", "0.36",
        "margin", "0.04,0", "fillcolor", colors->leaf);
    if (own->folded)
        SET(node, "fillcolor", colors->levels[(own->depth - 1) % THEME_LEVELS]);
    if (own->kind == BOX_FINAL)
        SET(node, "peripheries", "2", "fillcolor", colors->final);
    if (own->kind == BOX_CHOICE)
        SET(node, "shape", "diamond", "style", "filled", "margin", "0");
    if (wile__box_is_history(own))
        SET(node, "width", "0.36");
    if (wile__markup_is_bare(own))
        SET(node, "shape", "circle", "style", "filled", "margin", "0", "fixedsize", "shape");
    if (own->mark.style)
        SET(node, "color", colors->marks[own->mark.style].ink, "fillcolor",
            colors->marks[own->mark.style].fill, "penwidth",
            is_bold(own->mark.style) ? "2.2" : "1");
}

static name joint_name(const grapher *g, int index)
{
    static const char *const suffixes[] = {"", "_title", "_start"};
    const joint *own = &g->frame->joints[index];
    if (own->role <= JOINT_START)
        return box_name(g, own->box, suffixes[own->role]);
    return own->role == JOINT_LABEL ? make_name("label", own->arrow, "")
                                    : make_name("port", index, "");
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
                                     box_name(g, own->box, suffix).text, 1);
        set(around->ranks[rank], "rank", "same");
    }
    return around->ranks[rank];
}

static void add_node(const grapher *g, int index)
{
    const joint *own = &g->frame->joints[index];
    Agnode_t *node = g->nodes[index] = agnode(home_of(g, own), joint_name(g, index).text, 1);
    switch (own->role) {
    case JOINT_LEAF:
        style_leaf(g, node, own->box);
        wile__markup_box(g->text, g->colors, g->view, own->box);
        set_markup(g, node);
        break;
    case JOINT_TITLE:
        SET(node, "id", box_name(g, own->box, "-title").text, "class", "title");
        wile__markup_box(g->text, g->colors, g->view, own->box);
        set_markup(g, node);
        break;
    case JOINT_START:
        SET(node, "class", "initial", "shape", "point", "width", "0.13", "label", "");
        break;
    case JOINT_TOP:
    case JOINT_BOTTOM:
        SET(node, "shape", "box", "style", "invis", "fixedsize", "true", "label", "",
            g->sideways ? "height" : "width", "0.36", g->sideways ? "width" : "height", "0.01");
        break;
    case JOINT_LABEL:
        set(node, "class", g->view->arrows[own->arrow].classes);
        wile__markup_arrow(g->text, g->colors, &g->view->arrows[own->arrow]);
        set_markup(g, node);
        break;
    }
}

/* Lines meet labels and borders square on, so that the two halves of an arrow read as one. */
static void aim(const grapher *g, Agedge_t *edge, const bone *link)
{
    if (g->frame->joints[link->tail].role >= JOINT_TOP)
        set(edge, "tailport", g->sideways ? "e" : "s");
    /* A loop passes through a short label from side to side; a long one would make it sprawl. */
    const scene_arrow *arrow = &g->view->arrows[link->arrow];
    if (link->loops && !g->sideways && strlen(arrow->text) + strlen(arrow->detail) > SHORT_LABEL)
        return;
    if (link->loops)
        set(edge, "headport",
            link->role == BONE_FROM ? (g->sideways ? "n" : "w") : (g->sideways ? "s" : "e"));
    else if (g->frame->joints[link->head].role >= JOINT_TOP)
        set(edge, "headport", g->sideways ? "w" : "n");
}

static void add_edge(const grapher *g, const bone *link)
{
    Agraph_t *home = link->length ? g->graph : home_of(g, &g->frame->joints[link->tail]);
    Agedge_t *edge = agedge(home, g->nodes[link->tail], g->nodes[link->head], NULL, 1);
    if (link->length > 1)
        set(edge, "minlen", make_name("", link->length, "").text);
    if (link->role == BONE_BRACE) {
        SET(edge, "style", "invis", "weight", link->length ? "0" : "1");
        return;
    }
    const scene_arrow *arrow = &g->view->arrows[link->arrow];
    const arrow_look *look = wile__arrow_look(arrow->kind);
    SET(edge, "class", arrow->classes, "style", look->line, "weight",
        arrow->kind == ARROW_INITIAL ? "4" : "2");
    if (link->role == BONE_FROM)
        set(edge, "dir", "none");
    else if (link->backwards)
        SET(edge, "dir", "back", "arrowtail", look->head);
    else
        set(edge, "arrowhead", look->head);
    if (arrow->kind == ARROW_TIMED)
        set(edge, "penwidth", "1.8");
    if (arrow->mark.style)
        set(edge, "color", g->colors->marks[arrow->mark.style].ink);
    if (is_bold(arrow->mark.style))
        set(edge, "penwidth", "2");
    aim(g, edge, link);
}

static Agraph_t *open_graph(const scene *view, Agiodisc_t *io)
{
    Agdisc_t discipline = AgDefaultDisc;
    discipline.io = io;
    discipline.id = wile__numbering_make(&view->store->arena);
    return wile__store_failed(view->store) ? NULL : agopen("chart", Agdirected, &discipline);
}

static void set_defaults(const grapher *g, const graph_request *request)
{
    /* Graphviz would measure a bare "Helvetica" in a wider font than a browser then shows. */
    const char *font = "Helvetica,Arial,sans-serif";
    DECLARE(g->graph, AGRAPH, "newrank", "true", "nodesep", "0.25", "ranksep", "0.28", "pad",
            "0.15", "fontname", font, "bgcolor", g->colors->page);
    DECLARE(g->graph, AGNODE, "label", "\\N", "shape", "plain", "fontname", font, "color",
            g->colors->leaf_border);
    DECLARE(g->graph, AGEDGE, "color", g->colors->line, "arrowsize", "0.7");
    if (g->sideways)
        set(g->graph, "rankdir", "LR");
    if (request->hurry)
        SET(g->graph, "nslimit", "2", "mclimit", "0.3");
}

Agraph_t *wile__graph_build(const graph_request *request, Agiodisc_t *io)
{
    const scene *view = request->view;
    grapher g = {.view = view,
                 .frame = request->frame,
                 .colors = wile__theme(request->options->dark),
                 .sideways = request->options->left_to_right,
                 .nests = WILE_NEW(&view->store->arena, nest, view->box_count),
                 .nodes = WILE_NEW(&view->store->arena, Agnode_t *, request->frame->joint_count),
                 .text = &view->store->scratch};
    g.graph = open_graph(view, io);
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
        wile__markup_legend(g.text, g.colors, view);
        set_markup(&g, g.graph);
    }
    if (!wile__store_failed(view->store))
        return g.graph;
    agclose(g.graph);
    return NULL;
}
