#include "styles.h"

#include "markup.h"

short_name wile__box_id(const scene *view, int box, const char *suffix)
{
    int state = box ? view->boxes[box].state : 0;
    return state >= 0 ? wile__name("s", state, suffix) : wile__name("x", box, suffix);
}

static bool is_bold(wile_viz_style style)
{
    return style != WILE_VIZ_UNMARKED && style != WILE_VIZ_COVERED;
}

static const char *level_color(const theme *colors, const scene_box *box)
{
    return colors->levels[(box->depth - 1) % THEME_LEVELS];
}

void wile__style_graph(Agraph_t *graph, const theme *colors)
{
    WILE_DECLARE_ATTRIBUTES(graph, AGRAPH, "pad", "0.15", "fontname", WILE_FONT, "bgcolor",
                            colors->page);
    WILE_DECLARE_ATTRIBUTES(graph, AGNODE, "label", "\\N", "shape", "plain", "fontname", WILE_FONT,
                            "color", colors->leaf_border);
    WILE_DECLARE_ATTRIBUTES(graph, AGEDGE, "color", colors->line, "arrowsize", "0.7");
}

void wile__style_open_box(Agraph_t *cluster, const theme *colors, const scene *view, int box)
{
    const scene_box *own = &view->boxes[box];
    wile_viz_style style = own->mark.style;
    WILE_SET_ATTRIBUTES(cluster, "class", "state", "peripheries", "1", "margin", "0");
    wile__set(cluster, "style",
              wile__scene_is_region(view, box) ? "rounded,filled,dashed" : "rounded,filled");
    wile__set(cluster, "color", style ? colors->marks[style].ink : colors->composite_border);
    wile__set(cluster, "fillcolor", level_color(colors, own));
    wile__set(cluster, "penwidth", is_bold(style) ? "2.2" : "1");
}

void wile__style_closed_box(Agnode_t *node, const theme *colors, const scene *view, int box)
{
    const scene_box *own = &view->boxes[box];
    bool is_dashed =
        wile__scene_is_region(view, box) || own->kind == BOX_ANY || own->kind == BOX_REST;
    WILE_SET_ATTRIBUTES(node, "shape", "box", "style",
                        is_dashed ? "rounded,filled,dashed" : "rounded,filled");
    WILE_SET_ATTRIBUTES(node, "id", wile__box_id(view, box, "").text, "class", "state", "width",
                        "0.75", "height", "0.36", "margin", "0.04,0", "fillcolor",
                        own->folded ? level_color(colors, own) : colors->leaf);
    if (own->kind == BOX_FINAL)
        WILE_SET_ATTRIBUTES(node, "peripheries", "2", "fillcolor", colors->final);
    if (own->kind == BOX_CHOICE)
        WILE_SET_ATTRIBUTES(node, "shape", "diamond", "style", "filled", "margin", "0");
    if (wile__box_is_history(own))
        wile__set(node, "width", "0.36");
    if (wile__markup_is_bare(own))
        WILE_SET_ATTRIBUTES(node, "shape", "circle", "style", "filled", "margin", "0", "fixedsize",
                            "shape");
    if (own->mark.style)
        WILE_SET_ATTRIBUTES(node, "color", colors->marks[own->mark.style].ink, "fillcolor",
                            colors->marks[own->mark.style].fill, "penwidth",
                            is_bold(own->mark.style) ? "2.2" : "1");
}

void wile__style_line(Agedge_t *edge, const theme *colors, arrow_kind kind, wile_viz_style style)
{
    wile__set(edge, "style", wile__arrow_look(kind)->line);
    if (kind == ARROW_TIMED)
        wile__set(edge, "penwidth", "1.8");
    if (style)
        wile__set(edge, "color", colors->marks[style].ink);
    if (is_bold(style))
        wile__set(edge, "penwidth", "2");
}
