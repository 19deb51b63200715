#include "repeats.h"

#include "base/map.h"
#include "flow.h"

#include <string.h>

static uint32_t add_string(uint32_t sum, const char *string)
{
    return wile__crc32(sum, string, strlen(string) + 1);
}

static uint32_t add_number(uint32_t sum, uint32_t number)
{
    return wile__crc32(sum, &number, sizeof number);
}

/* An end of an arrow, as the names on the way up to the box that holds the arrow. */
static uint32_t add_end(uint32_t sum, const scene *view, int end, int holder)
{
    for (; end != holder; end = view->boxes[end].parent)
        sum = add_string(sum, view->boxes[end].name);
    return add_string(sum, "");
}

uint32_t *wile__repeats_checksums(const scene *view)
{
    uint32_t *sums = WILE_NEW(&view->store->arena, uint32_t, view->box_count);
    if (!sums)
        return NULL;
    for (const scene_arrow *arrow = view->arrows; arrow < view->arrows + view->arrow_count;
         arrow++) {
        int holder = wile__flow_route(view, arrow).holder;
        uint32_t sum = add_string(add_string(sums[holder], arrow->text), arrow->detail);
        sums[holder] =
            add_end(add_end(sum, view, arrow->source, holder), view, arrow->target, holder);
    }
    /* A box comes after its parent, so its own sum is whole by the time it is added. */
    for (int box = view->box_count - 1; box > 0; box--) {
        const scene_box *own = &view->boxes[box];
        uint32_t sum = add_string(add_number(sums[own->parent], sums[box]), own->name);
        for (const scene_line *line = own->lines; line; line = line->next)
            sum = add_string(sum, line->text);
        sums[own->parent] = add_number(sum, own->kind);
    }
    return sums;
}
