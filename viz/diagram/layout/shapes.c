#include "shapes.h"

#include <assert.h>
#include <math.h>
#include <string.h>

double wile__shape_felt(const shape *own, int axis)
{
    double cells = (own->size[X] + 1.0) * (own->size[Y] + 1.0);
    return (own->size[axis] + 1) * sqrt(1 + own->blemish / cells);
}

static bool is_as_good(const shape *a, const shape *b)
{
    return wile__shape_felt(a, X) <= wile__shape_felt(b, X) &&
           wile__shape_felt(a, Y) <= wile__shape_felt(b, Y);
}

static void remove_shape(shape_contest *contest, int index)
{
    contest->count--;
    memmove(&contest->items[index], &contest->items[index + 1],
            (size_t)(contest->count - index) * sizeof(shape));
}

/* The shape whose neighbours can best stand in for it. The two extremes always stay. */
static int least_missed(const shape_contest *contest)
{
    int least = 1;
    double least_gain = INFINITY;
    for (int i = 1; i + 1 < contest->count; i++) {
        const shape *own = &contest->items[i];
        double gain = (wile__shape_felt(own + 1, X) / wile__shape_felt(own, X) - 1) *
                      (wile__shape_felt(own - 1, Y) / wile__shape_felt(own, Y) - 1);
        if (gain < least_gain) {
            least = i;
            least_gain = gain;
        }
    }
    return least;
}

void wile__shapes_offer(shape_contest *contest, shape offered)
{
    for (int i = 0; i < contest->count; i++)
        if (is_as_good(&contest->items[i], &offered))
            return;
    for (int i = contest->count - 1; i >= 0; i--)
        if (is_as_good(&offered, &contest->items[i]))
            remove_shape(contest, i);
    int at = contest->count++;
    double width = wile__shape_felt(&offered, X);
    for (; at > 0 && wile__shape_felt(&contest->items[at - 1], X) > width; at--)
        contest->items[at] = contest->items[at - 1];
    contest->items[at] = offered;
    if (contest->count > MOST_SHAPES)
        remove_shape(contest, least_missed(contest));
}

bool wile__shapes_keep(shape_list *list, const shape_contest *contest, wile__arena *arena)
{
    assert(contest->count > 0);
    if (contest->count > list->capacity) {
        list->items = WILE_NEW(arena, shape, contest->count);
        list->capacity = list->items ? contest->count : 0;
    }
    list->count = contest->count;
    if (list->items)
        memcpy(list->items, contest->items, (size_t)contest->count * sizeof(shape));
    return list->items != NULL;
}

const shape *wile__shapes_within(const shape_list *list, int axis, int limit)
{
    const shape *nearest = &list->items[0];
    for (int i = 0; i < list->count; i++) {
        const shape *own = &list->items[axis == X ? list->count - 1 - i : i];
        if (own->size[axis] <= limit)
            return own;
        if (own->size[axis] < nearest->size[axis])
            nearest = own;
    }
    return nearest;
}

void wile__limits_add(limit_list *limits, int length)
{
    int at = 0;
    while (at < limits->count && limits->items[at] < length)
        at++;
    if (at < limits->count && limits->items[at] == length)
        return;
    memmove(&limits->items[at + 1], &limits->items[at], (size_t)(limits->count - at) * sizeof(int));
    limits->items[at] = length;
    if (++limits->count <= MOST_LIMITS)
        return;
    /* Drops the one that is nearest to the next, which admits all that it did. */
    const int *items = limits->items;
    int dropped = 1;
    for (int i = 2; i + 1 < limits->count; i++)
        if ((double)items[i + 1] * items[dropped] < (double)items[dropped + 1] * items[i])
            dropped = i;
    limits->count--;
    memmove(&limits->items[dropped], &limits->items[dropped + 1],
            (size_t)(limits->count - dropped) * sizeof(int));
}
