/* A rank is as long as its longest piece, and as broad as its pieces side by side. A band is a run
 * of ranks, and is as broad as the broadest. A long chain fits a screen better if it winds:
 *
 *   one band    dot -> A -> B -> C -> D -> E        two    dot -> A -> B -> C
 *                                                                           v
 *                                                                      E <- D
 *
 * So a group's size follows from sums alone, and hundreds of shapes can be tried for each. */
#include "bands.h"

#include "align.h"

#include <limits.h>
#include <math.h>

/* The share of a group's area that it is worth giving to avoid each of these. */
static const double cost_of_flaw = 1.2; /* about, if all its paths had one */
static const double cost_of_turn = 0.25;
static const double cost_of_turning_path = 0.04;

enum { MOST_BAND_LENGTHS = 12, LEAST_RANKS_TO_WIND = 9 /* a dot and four states */ };

static int room_in(const plan *p, const group *own)
{
    return p->fig->pieces[own->box].room;
}

/* The cells after a rank, in which ties can step sideways. */
static int gap_after(const plan *p, const group *own, const ranking *ranks, int index)
{
    const rank *row = &ranks->ranks[index];
    int first_piece = ranks->seats[ranks->order[row->first]].piece;
    if (p->fig->pieces[first_piece].kind == PIECE_START && !row[1].length)
        return 1;
    int tracks = smaller(row->ties, 20) / 5 + (int)(0.7 * sqrt(row->crossings));
    return 2 + tracks + room_in(p, own);
}

static const shape *with_wrap(const shape_list *list, int wrap)
{
    const shape *found = &list->items[list->count - 1];
    for (int i = list->count - 1; i >= 0; i--)
        if (list->items[i].wrap <= wrap)
            found = &list->items[i];
    return found;
}

ranking *wile__bands_choose(const plan *p, group *own, const shape *wanted)
{
    static const shape lane = {0};
    ranking *ranks = &own->rankings[wanted->how.ranking];
    int along = wanted->how.axis;
    for (int i = 0; i < ranks->rank_count; i++)
        ranks->ranks[i].length = ranks->ranks[i].breadth = 0;
    for (seat *at = ranks->seats; at < ranks->seats + ranks->seat_count; at++) {
        const shape_list *list = &p->levels[at->piece].shapes;
        if (!at->piece)
            at->chosen = &lane;
        else if (wile__figure_is_open(p->fig, at->piece))
            at->chosen = wile__shapes_within(list, wanted->limit_axis, wanted->limit);
        else
            at->chosen = with_wrap(list, wanted->wrap);
        rank *row = &ranks->ranks[at->rank];
        row->length = larger(row->length, at->chosen->size[along]);
    }
    /* A piece may as well use the whole length of its rank, but text is not wrapped to do so. */
    for (seat *at = ranks->seats; at < ranks->seats + ranks->seat_count; at++)
        if (at->piece && (along == X || wile__figure_is_open(p->fig, at->piece)))
            at->chosen = wile__shapes_within(&p->levels[at->piece].shapes, along,
                                             ranks->ranks[at->rank].length);
    for (int i = 0; i < ranks->rank_count; i++)
        ranks->ranks[i].breadth = wile__align_breadth(p, own, ranks, i, 1 - along);
    return ranks;
}

/* The band that starts at rank `first`. */
static band band_from(const plan *p, const group *own, const shape *wanted, int first)
{
    const ranking *ranks = &own->rankings[wanted->how.ranking];
    band found = {first, smaller(first + wanted->how.per_band, ranks->rank_count), 0, 0};
    for (int i = found.first; i < found.end; i++) {
        found.length += ranks->ranks[i].length + (i > first ? gap_after(p, own, ranks, i - 1) : 0);
        found.breadth = larger(found.breadth, ranks->ranks[i].breadth);
    }
    return found;
}

static int gap_between_bands(const plan *p, const group *own, const ranking *ranks, int end)
{
    return 2 + ranks->ranks[end - 1].ties + room_in(p, own);
}

/* Fills in the size and the blemish, for the shapes that the seats now have. */
static void measure(const plan *p, const group *own, shape *made)
{
    const ranking *ranks = &own->rankings[made->how.ranking];
    int along = made->how.axis;
    double untidy = cost_of_flaw * log1p(ranks->flaws / (own->path_count + 1.0));
    made->size[X] = made->size[Y] = 0;
    for (int first = 0; first < ranks->rank_count; first += made->how.per_band) {
        band next = band_from(p, own, made, first);
        made->size[along] = larger(made->size[along], next.length);
        made->size[1 - along] += next.breadth;
        if (first > 0) {
            made->size[1 - along] += gap_between_bands(p, own, ranks, first);
            untidy += (cost_of_turn + cost_of_turning_path * ranks->ranks[first - 1].ties) /
                      ((double)first / made->how.per_band);
        }
    }
    made->blemish = untidy * made->size[X] * made->size[Y];
    for (int i = 0; i < ranks->seat_count; i++)
        made->blemish += ranks->seats[i].chosen->blemish;
}

static bool flows_only_rightwards(const plan *p, const group *own)
{
    return p->fig->options->left_to_right || p->fig->view->boxes[own->box].is_sequence;
}

/* Offers the shape with each length of band. */
static void offer_windings(const plan *p, group *own, shape made, shape_contest *contest)
{
    int count = wile__bands_choose(p, own, &made)->rank_count;
    made.how.per_band = p->is_settled ? own->settled.per_band : count;
    measure(p, own, &made);
    wile__shapes_offer(contest, made);
    if (p->is_settled || flows_only_rightwards(p, own) || count < LEAST_RANKS_TO_WIND)
        return;
    for (int length = 3; length < count; length += length < MOST_BAND_LENGTHS ? 1 : length / 6) {
        made.how.per_band = length;
        measure(p, own, &made);
        wile__shapes_offer(contest, made);
    }
}

/* Offers the shape with each wrap of its text, and each limit on its open boxes. */
static void offer_sizes(const plan *p, group *own, arrangement how, shape_contest *contest)
{
    for (int axis = X; axis <= Y; axis++) {
        limit_list limits = {0};
        for (int i = 0; i < own->member_count; i++) {
            const shape_list *list = &p->levels[own->members[i]].shapes;
            for (int k = 0; k < list->count && wile__figure_is_open(p->fig, own->members[i]); k++)
                wile__limits_add(&limits, list->items[k].size[axis]);
        }
        if (!limits.count && axis == X)
            wile__limits_add(&limits, INT_MAX);
        for (int i = 0; i < limits.count; i++)
            for (int wrap = 0; wrap < WRAP_COUNT; wrap++)
                offer_windings(
                    p, own,
                    (shape){.wrap = wrap, .limit = limits.items[i], .limit_axis = axis, .how = how},
                    contest);
    }
}

bool wile__bands_may_take(const plan *p, const group *own, arrangement how)
{
    return how.ranking < own->ranking_count && (how.axis == X || !flows_only_rightwards(p, own));
}

bool wile__bands_list_shapes(const plan *p, group *own)
{
    shape_contest contest = {0};
    bool is_free = !p->is_settled && !own->is_bound;
    if (!is_free)
        offer_sizes(p, own, p->is_settled ? own->settled : own->binding, &contest);
    for (int choice = 0; is_free && choice < 2 * own->ranking_count; choice++) {
        arrangement how = {.ranking = choice / 2, .axis = choice % 2};
        if (wile__bands_may_take(p, own, how))
            offer_sizes(p, own, how, &contest);
    }
    return wile__shapes_keep(&own->shapes, &contest, p->fig->arena);
}

/* Where a piece stands in a rank that is longer than it: near its ties, if all are on one side. */
static int offset_in_rank(const ranking *ranks, int index, int spare)
{
    bool tied_before = false;
    bool tied_after = false;
    for (int i = 0; spare && i < ranks->tie_count; i++) {
        tied_before |= ranks->ties[i].seats[1] == index;
        tied_after |= ranks->ties[i].seats[0] == index;
    }
    return tied_before == tied_after ? spare / 2 : tied_before ? 0 : spare;
}

static void place_band(const plan *p, const group *own, const shape *wanted, band run,
                       const int corner[2])
{
    const ranking *ranks = &own->rankings[wanted->how.ranking];
    int along = wanted->how.axis;
    bool runs_back = run.first / wanted->how.per_band % 2 == 1;
    int start = 0;
    for (int i = run.first; i < run.end; i++) {
        const rank *row = &ranks->ranks[i];
        for (int k = row->first; k < row->first + row->count; k++) {
            const seat *at = &ranks->seats[ranks->order[k]];
            if (!at->piece)
                continue;
            area *place = &p->fig->pieces[at->piece].place;
            int length = at->chosen->size[along];
            int offset = start + offset_in_rank(ranks, ranks->order[k], row->length - length);
            place->at[along] =
                corner[along] + (runs_back ? wanted->size[along] - offset - length : offset);
            place->at[1 - along] = corner[1 - along] + (int)at->across;
            place->size[1 - along] += at->breadth - at->chosen->size[1 - along];
        }
        if (i + 1 < run.end)
            start += row->length + gap_after(p, own, ranks, i);
    }
}

void wile__bands_place(const plan *p, group *own, const shape *wanted, const int corner[2])
{
    ranking *ranks = &own->rankings[wanted->how.ranking];
    int across = 1 - wanted->how.axis;
    int band_corner[2] = {corner[X], corner[Y]};
    for (int first = 0; first < ranks->rank_count; first += wanted->how.per_band) {
        band run = band_from(p, own, wanted, first);
        if (first > 0)
            band_corner[across] += gap_between_bands(p, own, ranks, first);
        wile__align(p, own, ranks, run, across);
        place_band(p, own, wanted, run, band_corner);
        band_corner[across] += run.breadth;
    }
}
