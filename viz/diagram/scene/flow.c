#include "flow.h"

route wile__flow_route(const scene *view, const scene_arrow *arrow)
{
    const scene_box *boxes = view->boxes;
    int source = arrow->source;
    int target = arrow->target;
    if (source == target)
        return (route){boxes[source].parent, source, source};
    route result = {0};
    while (source != target) {
        if (boxes[source].depth >= boxes[target].depth) {
            result.from = source;
            source = boxes[source].parent;
        } else {
            result.to = target;
            target = boxes[target].parent;
        }
    }
    result.holder = source;
    return result;
}

/* A depth-first search over the arrows between siblings, with no recursion: chains can be long. */
typedef struct search {
    int *first_out, *next_out, *leads_to; /* arrows, counted from 1 */
    int *came_from, *order;
    int *finished; /* boxes, in postorder */
    int count;
} search;

/* Numbers all that `start` reaches in reverse postorder, after everything numbered so far. */
static void visit(search *s, int start)
{
    if (s->came_from[start])
        return;
    int first = s->count;
    s->came_from[start] = -1;
    for (int box = start; box > 0;) {
        int arrow = s->first_out[box];
        if (!arrow) {
            s->finished[s->count++] = box;
            box = s->came_from[box];
            continue;
        }
        s->first_out[box] = s->next_out[arrow];
        if (!s->came_from[s->leads_to[arrow]]) {
            s->came_from[s->leads_to[arrow]] = box;
            box = s->leads_to[arrow];
        }
    }
    for (int i = first; i < s->count; i++)
        s->order[s->finished[i]] = s->count - (i - first);
}

int *wile__flow_order(const scene *view)
{
    wile__arena *arena = &view->store->arena;
    search s = {.first_out = WILE_NEW(arena, int, view->box_count),
                .next_out = WILE_NEW(arena, int, view->arrow_count + 1),
                .leads_to = WILE_NEW(arena, int, view->arrow_count + 1),
                .came_from = WILE_NEW(arena, int, view->box_count),
                .finished = WILE_NEW(arena, int, view->box_count),
                .order = WILE_NEW(arena, int, view->box_count)};
    if (arena->failed)
        return NULL;
    for (int i = view->arrow_count; i > 0; i--) {
        route way = wile__flow_route(view, &view->arrows[i - 1]);
        if (way.from && way.to) {
            s.leads_to[i] = way.to;
            s.next_out[i] = s.first_out[way.from];
            s.first_out[way.from] = i;
        }
    }
    for (int i = 0; i < view->arrow_count; i++)
        if (view->arrows[i].kind == ARROW_INITIAL)
            visit(&s, wile__flow_route(view, &view->arrows[i]).to);
    for (int box = 1; box < view->box_count; box++)
        visit(&s, box);
    for (int box = 1; box < view->box_count; box++) {
        if (view->boxes[box].kind == BOX_FINAL)
            s.order[box] += view->box_count;
        else if (view->boxes[box].kind == BOX_ANY)
            s.order[box] = 0;
    }
    return s.order;
}
