#include "scene.h"

void wile__store_open(scene_store *store, const wile_allocator *allocator)
{
    *store = (scene_store){.arena.allocator = *allocator, .scratch.allocator = allocator};
}

void wile__store_close(scene_store *store)
{
    wile__text_free(&store->scratch);
    wile__arena_free(&store->arena);
}

bool wile__store_failed(const scene_store *store)
{
    return store->arena.failed || store->scratch.failed;
}

const char *wile__store_keep(scene_store *store)
{
    wile__text *text = &store->scratch;
    const char *copy =
        text->length ? wile__arena_string(&store->arena, text->bytes, text->length) : "";
    wile__text_clear(text);
    return copy ? copy : "";
}

bool wile__scene_open(scene *view, scene_store *store, const char *name, int boxes)
{
    *view = (scene){.store = store, .name = name, .box_count = 1};
    view->boxes = WILE_NEW(&store->arena, scene_box, boxes);
    if (view->boxes)
        view->boxes[0] = (scene_box){.name = "", .label = "", .state = -1};
    return view->boxes != NULL;
}

int wile__scene_add_box(scene *view, scene_box box)
{
    int index = view->box_count++;
    scene_box *parent = &view->boxes[box.parent];
    box.depth = parent->depth + 1;
    box.first = box.last = box.next = 0;
    view->boxes[index] = box;
    *(parent->last ? &view->boxes[parent->last].next : &parent->first) = index;
    parent->last = index;
    if (box.kind == BOX_ANY)
        view->any = index;
    return index;
}

void wile__scene_add_arrow(scene *view, scene_arrow arrow)
{
    scene_arrow *arrows = wile__arena_grow(&view->store->arena, view->arrows, view->arrow_count,
                                           &view->arrow_capacity, sizeof *arrows);
    if (!arrows)
        return;
    view->arrows = arrows;
    arrows[view->arrow_count++] = arrow;
}

bool wile__scene_holds(const scene *view, int outer, int inner)
{
    while (view->boxes[inner].depth > view->boxes[outer].depth)
        inner = view->boxes[inner].parent;
    return inner == outer;
}

bool wile__box_is_history(const scene_box *box)
{
    return box->kind == BOX_HISTORY || box->kind == BOX_DEEP_HISTORY;
}

bool wile__arrow_has_label(const scene_arrow *arrow)
{
    return *arrow->text || *arrow->detail || arrow->mark.note;
}

bool wile__scene_is_region(const scene *view, int box)
{
    const scene_box *child = &view->boxes[box];
    return view->boxes[child->parent].kind == BOX_PARALLEL && !wile__box_is_history(child);
}

const char *wile__style_sign(wile_viz_style style)
{
    switch (style) {
    case WILE_VIZ_MISSED:
        return "\xC3\x97 "; /* a multiplication sign */
    case WILE_VIZ_ADDED:
        return "+ ";
    case WILE_VIZ_REMOVED:
        return "\xE2\x80\x93 "; /* an en dash */
    case WILE_VIZ_CHANGED:
        return "~ ";
    default:
        return "";
    }
}

wile_viz_style wile__style_of_both(wile_viz_style a, wile_viz_style b)
{
    if (a == b)
        return a;
    if (a >= WILE_VIZ_ADDED || b >= WILE_VIZ_ADDED)
        return WILE_VIZ_CHANGED;
    return a == WILE_VIZ_ACTIVE || b == WILE_VIZ_ACTIVE ? WILE_VIZ_ACTIVE : a > b ? a : b;
}
