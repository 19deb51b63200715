#include "titles.h"

#include <gvc.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* In points. */
enum { INSET = 7, CLEARANCE = 3, STEP = 6, MOST_STEPS = 60 };

static boxf box_around(pointf centre, double width, double height)
{
    return (boxf){{centre.x - width / 2, centre.y - height / 2},
                  {centre.x + width / 2, centre.y + height / 2}};
}

static boxf box_of(Agnode_t *node)
{
    return box_around(ND_coord(node), ND_width(node) * 72, ND_height(node) * 72);
}

static bool meet(boxf a, boxf b)
{
    return a.LL.x < b.UR.x && b.LL.x < a.UR.x && a.LL.y < b.UR.y && b.LL.y < a.UR.y;
}

static pointf halfway(pointf a, pointf b)
{
    return (pointf){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

/* A curve lies within its control points, so halving it closes in on where it runs. */
static bool curve_meets(const pointf *p, boxf area, int halvings)
{
    boxf hull = {p[0], p[0]};
    for (int i = 1; i < 4; i++) {
        hull.LL = (pointf){MIN(hull.LL.x, p[i].x), MIN(hull.LL.y, p[i].y)};
        hull.UR = (pointf){MAX(hull.UR.x, p[i].x), MAX(hull.UR.y, p[i].y)};
    }
    if (!meet(hull, area) || !halvings)
        return meet(hull, area);
    pointf middle = halfway(p[1], p[2]);
    pointf halves[7] = {p[0], halfway(p[0], p[1]), [5] = halfway(p[2], p[3]), p[3]};
    halves[2] = halfway(halves[1], middle);
    halves[4] = halfway(middle, halves[5]);
    halves[3] = halfway(halves[2], halves[4]);
    return curve_meets(halves, area, halvings - 1) || curve_meets(halves + 3, area, halvings - 1);
}

static bool edge_meets(Agedge_t *edge, boxf area)
{
    for (size_t i = 0; ED_spl(edge) && i < (size_t)ED_spl(edge)->size; i++) {
        const bezier *line = &ED_spl(edge)->list[i];
        for (size_t at = 0; at + 3 < (size_t)line->size; at += 3)
            if (curve_meets(line->list + at, area, 6))
                return true;
        if ((line->sflag && meet(box_around(line->sp, 14, 14), area)) ||
            (line->eflag && meet(box_around(line->ep, 14, 14), area)))
            return true;
    }
    return false;
}

static bool has(void *object, const char *name, const char *value)
{
    const char *actual = agget(object, (char *)name);
    return actual && strcmp(actual, value) == 0;
}

static bool inner_state_meets(Agraph_t *cluster, boxf area)
{
    for (int i = 1; i <= GD_n_cluster(cluster); i++) {
        Agraph_t *inner = GD_clust(cluster)[i];
        if (meet(GD_bb(inner), area) &&
            (has(inner, "class", "state") || inner_state_meets(inner, area)))
            return true;
    }
    return false;
}

static bool is_free(Agraph_t *state, Agnode_t *title, boxf area)
{
    if (inner_state_meets(state, area))
        return false;
    for (Agnode_t *node = agfstnode(state); node; node = agnxtnode(state, node))
        if (node != title && meet(box_of(node), area) && !has(node, "style", "invis"))
            return false;
    Agraph_t *graph = agroot(state);
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node))
        for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge))
            if (edge_meets(edge, area) && !has(edge, "style", "invis"))
                return false;
    return true;
}

static void settle(Agraph_t *state, Agnode_t *title)
{
    double width = ND_width(title) * 72;
    double height = ND_height(title) * 72;
    double left = GD_bb(state).LL.x + INSET + width / 2;
    const double rows[] = {GD_bb(state).UR.y - INSET - height / 2, ND_coord(title).y};
    for (int row = 0; row < 2; row++) {
        for (int step = 0; step < MOST_STEPS; step++) {
            pointf centre = {left + step * STEP, rows[row]};
            if (step && centre.x > ND_coord(title).x)
                break;
            if (is_free(state, title,
                        box_around(centre, width + 2 * CLEARANCE, height + CLEARANCE))) {
                ND_coord(title) = centre;
                return;
            }
        }
    }
}

void wile__titles_settle(Agraph_t *graph)
{
    for (int i = 1; i <= GD_n_cluster(graph); i++) {
        Agraph_t *cluster = GD_clust(graph)[i];
        char name[64];
        (void)snprintf(name, sizeof name, "%s_title", agget(cluster, "id"));
        Agnode_t *title = agnode(cluster, name, 0);
        if (title)
            settle(cluster, title);
        wile__titles_settle(cluster);
    }
}
