/* A box's groups stand in rows, in their order, as words do on a page. For a limit on the length of
 * a row, the best breaks are found one group at a time: the best way to end a row after this group
 * is some last row, on top of the best way to end one before that row. The groups of a row take
 * the lowest shapes with which it still fits. Rows may also run downwards, except for regions. */
#include "rows.h"

#include "bands.h"
#include "sizes.h"

#include <math.h>

/* The share of its area that it is worth giving to keep a text from being wrapped once more. */
static const double cost_of_wrap = 0.25;

/* The same, for the empty margin under a title that stands beside its contents. */
static const double cost_of_margin = 0.3;

enum { ROW_LENGTHS = 24 };

/* The best rows for the groups up to one. */
typedef struct ending {
    double felt; /* their breadth as it is judged */
    int first;   /* the group that starts the last row */
    int limit;   /* on the breadth of its groups */
    int length, breadth;
    double blemish;
} ending;

typedef struct packer {
    const plan *p;
    int box;
    level *own;
    int along; /* the axis of a row */
    int gap, padding;
    limit_list breadths;
    ending *endings; /* by the number of groups that they hold */
} packer;

static bool open_packer(packer *k, const plan *p, int box, int along)
{
    const piece *own = &p->fig->pieces[box];
    bool has_regions = p->fig->view->boxes[box].kind == BOX_PARALLEL;
    *k = (packer){.p = p, .box = box, .own = &p->levels[box], .along = along};
    k->gap = (has_regions ? 2 : 3) + own->passing / 4 + own->room;
    k->padding = (box ? 2 : 3) + own->passing / 6 + own->room;
    for (int i = 0; i < k->own->group_count; i++)
        for (int s = 0; s < k->own->groups[i].shapes.count; s++)
            wile__limits_add(&k->breadths, k->own->groups[i].shapes.items[s].size[1 - along]);
    if (!k->own->endings)
        k->own->endings = WILE_NEW(p->fig->arena, ending, k->own->group_count + 1);
    k->endings = k->own->endings;
    return k->endings != NULL;
}

static const shape *shape_in_row(const packer *k, int index, int limit)
{
    return wile__shapes_within(&k->own->groups[index].shapes, 1 - k->along, limit);
}

static bool may_start_row(const packer *k, int index)
{
    return k->p->is_settled ? k->own->groups[index].starts_row
                            : index == 0 || k->own->rule == ANY_ROWS;
}

/* Tries each last row that ends before group `end`, with groups no broader than `limit`. */
static void try_last_rows(const packer *k, int end, int longest, int limit)
{
    ending row = {.limit = limit, .length = -k->gap};
    for (row.first = end - 1; row.first >= 0; row.first--) {
        const shape *own = shape_in_row(k, row.first, limit);
        row.length += own->size[k->along] + k->gap;
        row.breadth = larger(row.breadth, own->size[1 - k->along]);
        row.blemish += own->blemish;
        if (row.length > longest)
            return;
        if (!may_start_row(k, row.first))
            continue;
        row.felt = k->endings[row.first].felt + k->gap + row.breadth + row.blemish / (longest + 1);
        if (row.felt < k->endings[end].felt)
            k->endings[end] = row;
        if (k->p->is_settled)
            return;
    }
}

/* The size of the best rows that are no longer than `longest`. False if there are none. */
static bool pack(const packer *k, int longest, shape *packed)
{
    int count = k->own->group_count;
    for (int end = 1; end <= count; end++) {
        k->endings[end].felt = INFINITY;
        if (end < count && !may_start_row(k, end))
            continue;
        for (int i = 0; i < k->breadths.count; i++)
            try_last_rows(k, end, longest, k->breadths.items[i]);
    }
    if (isinf(k->endings[count].felt))
        return false;
    *packed = (shape){.limit = longest, .limit_axis = k->along};
    for (int end = count; end > 0; end = k->endings[end].first) {
        const ending *row = &k->endings[end];
        packed->size[k->along] = larger(packed->size[k->along], row->length);
        packed->size[1 - k->along] += row->breadth + (row->first ? k->gap : 0);
        packed->blemish += row->blemish;
    }
    return true;
}

/* Where the rows start within the box. */
static void find_inset(const packer *k, const shape *own, int title[2], int inset[2])
{
    wile__sizes_in_cells(k->p->fig, k->box, own->wrap, title);
    int past_title = own->title_beside ? X : Y;
    inset[X] = inset[Y] = k->padding;
    if (k->box)
        inset[past_title] = title[past_title] + k->padding - 1;
}

static void offer_with_titles(const packer *k, shape packed, shape_contest *contest)
{
    for (int choice = 0; choice < 2 * WRAP_COUNT; choice++) {
        shape made = packed;
        made.wrap = choice / 2;
        made.title_beside = choice % 2 == 1;
        int title[2];
        int inset[2];
        find_inset(k, &made, title, inset);
        for (int axis = X; axis <= Y; axis++)
            made.size[axis] = larger(inset[axis] + packed.size[axis] + k->padding, title[axis] + 1);
        made.blemish += cost_of_wrap * made.wrap * title[X] * title[Y];
        if (made.title_beside)
            made.blemish += cost_of_margin * title[X] * (made.size[Y] - title[Y]);
        wile__shapes_offer(contest, made);
    }
}

static void offer_rows(const packer *k, shape_contest *contest)
{
    int shortest = 0;
    int longest = 0;
    for (int i = 0; i < k->own->group_count; i++) {
        const shape_list *list = &k->own->groups[i].shapes;
        shortest = larger(shortest, wile__shapes_within(list, k->along, 0)->size[k->along]);
        longest += wile__shapes_within(list, 1 - k->along, 0)->size[k->along] + k->gap;
    }
    /* Each try is a little shorter than what the last one came to. */
    double step = pow((shortest + 1.0) / (longest + 1.0), 1.0 / ROW_LENGTHS);
    shape packed;
    for (int limit = 2 * longest; limit >= 0 && pack(k, limit, &packed);) {
        offer_with_titles(k, packed, contest);
        int length = packed.size[k->along];
        limit = smaller(length - 1, larger(shortest, (int)(length * step)));
    }
}

static bool may_run_along(const plan *p, int box, int along)
{
    const level *own = &p->levels[box];
    if (p->is_settled)
        return along == own->row_axis;
    if (own->rule != ANY_ROWS)
        return along == (own->rule == ONE_ROW ? X : Y);
    return along == X || (own->group_count > 2 && p->fig->view->boxes[box].kind != BOX_PARALLEL);
}

static bool offer_box(const plan *p, int box, shape_contest *contest)
{
    level *own = &p->levels[box];
    for (int i = 0; i < own->group_count; i++)
        if (!wile__bands_list_shapes(p, &own->groups[i]))
            return false;
    for (int along = X; along <= Y; along++) {
        packer k;
        if (!open_packer(&k, p, box, along))
            return false;
        if (may_run_along(p, box, along))
            offer_rows(&k, contest);
    }
    return true;
}

static void offer_text(const plan *p, int index, shape_contest *contest)
{
    for (int wrap = 0; wrap < WRAP_COUNT; wrap++) {
        shape made = {.wrap = wrap};
        wile__sizes_in_cells(p->fig, index, wrap, made.size);
        made.blemish = cost_of_wrap * wrap * made.size[X] * made.size[Y];
        wile__shapes_offer(contest, made);
    }
}

static bool list_shapes(const plan *p, int index)
{
    shape_contest contest = {0};
    if (!wile__figure_is_open(p->fig, index))
        offer_text(p, index, &contest);
    else if (!offer_box(p, index, &contest))
        return false;
    return wile__shapes_keep(&p->levels[index].shapes, &contest, p->fig->arena);
}

bool wile__rows_list_shapes(const plan *p)
{
    /* A piece comes after the box that it lies in. */
    for (int index = p->fig->piece_count - 1; index >= 0; index--)
        if (!list_shapes(p, index))
            return false;
    return true;
}

bool wile__rows_list_shapes_around(const plan *p, int box)
{
    for (; box > 0; box = p->fig->pieces[box].parent)
        if (!list_shapes(p, box))
            return false;
    return list_shapes(p, 0);
}

/* ---- Places, at first from the corner of the box that a piece lies in ---- */

static bool place_piece(const plan *p, int index, const shape *wanted, const int size[2]);

/* A region grows to fill its share of the row. Any other group stands in the middle of that. */
static bool place_group(const plan *p, group *own, const shape *wanted, area share)
{
    own->settled = wanted->how;
    const ranking *ranks = wile__bands_choose(p, own, wanted);
    int lone = ranks->seat_count == 1 ? own->members[0] : 0;
    bool grows = lone && p->fig->pieces[lone].kind == PIECE_BOX &&
                 wile__scene_is_region(p->fig->view, lone) && wile__figure_is_open(p->fig, lone);
    for (const seat *at = ranks->seats; at < ranks->seats + ranks->seat_count; at++)
        if (at->piece &&
            !place_piece(p, at->piece, at->chosen, grows ? share.size : at->chosen->size))
            return false;
    for (int axis = X; axis <= Y && !grows; axis++)
        share.at[axis] += (share.size[axis] - wanted->size[axis]) / 2;
    wile__bands_place(p, own, wanted, share.at);
    return true;
}

static bool place_row(const packer *k, int end, area strip)
{
    const ending *row = &k->endings[end];
    int spare = strip.size[k->along] - row->length;
    for (int index = row->first; index < end; index++) {
        const shape *wanted = shape_in_row(k, index, row->limit);
        int extra = spare / (end - index);
        spare -= extra;
        strip.size[k->along] = wanted->size[k->along] + extra;
        k->own->groups[index].starts_row = index == row->first;
        if (!place_group(k->p, &k->own->groups[index], wanted, strip))
            return false;
        strip.at[k->along] += strip.size[k->along] + k->gap;
    }
    return true;
}

static bool place_piece(const plan *p, int index, const shape *wanted, const int size[2])
{
    piece *own = &p->fig->pieces[index];
    own->wrap = wanted->wrap;
    own->place = (area){.size = {size[X], size[Y]}};
    if (!wile__figure_is_open(p->fig, index))
        return true;
    packer k;
    shape packed;
    if (!open_packer(&k, p, index, wanted->limit_axis) || !pack(&k, wanted->limit, &packed))
        return false;
    k.own->row_axis = k.along;
    int title[2];
    area strip;
    find_inset(&k, wanted, title, strip.at);
    int across = 1 - k.along;
    strip.size[k.along] = size[k.along] - k.padding - strip.at[k.along];
    int spare = size[across] - k.padding - strip.at[across] - packed.size[across];
    int rows = 0;
    for (int end = k.own->group_count; end > 0; end = k.endings[end].first)
        rows++;
    /* From the last row to the first, as the endings lead. */
    strip.at[across] = size[across] - k.padding + k.gap;
    for (int end = k.own->group_count; end > 0; end = k.endings[end].first) {
        int extra = spare / rows--;
        spare -= extra;
        strip.size[across] = k.endings[end].breadth + extra;
        strip.at[across] -= strip.size[across] + k.gap;
        if (!place_row(&k, end, strip))
            return false;
    }
    return true;
}

bool wile__rows_place(const plan *p, const shape *whole)
{
    if (!place_piece(p, 0, whole, whole->size))
        return false;
    piece *pieces = p->fig->pieces;
    for (int index = 1; index < p->fig->piece_count; index++)
        for (int axis = X; axis <= Y; axis++)
            pieces[index].place.at[axis] += pieces[pieces[index].parent].place.at[axis];
    return true;
}
