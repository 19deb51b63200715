/* Each tie pulls its two seats into line. Sweeping up and down the band, each rank in turn moves to
 * where its ties want it. Seats that would then overlap are pooled into a block, which stands at
 * the mean of their wishes. The result changes smoothly with the sizes, so a longer label nudges
 * its neighbours and throws none of them to another side. */
#include "align.h"

#include <math.h>

enum { SWEEPS = 16 };

typedef struct aligner {
    const plan *p;
    const group *own;
    ranking *ranks;
    band run;
    int across;
} aligner;

static bool is_in_band(const aligner *a, const seat *at)
{
    return at->rank >= a->run.first && at->rank < a->run.end;
}

/* The cells between two neighbours in a rank. */
static int separation(const plan *p, const group *own, const seat *a, const seat *b)
{
    const piece *pieces = p->fig->pieces;
    int room = pieces[own->box].room;
    if (a->rank % 2 == 1 || (!a->piece && !b->piece))
        return 1 + (a->piece || b->piece ? room : 0);
    /* A state with many paths needs room for them to fan out. */
    int fans = larger(0, pieces[a->piece].ends - 5) + larger(0, pieces[b->piece].ends - 5);
    return (a->piece && b->piece ? 3 : 2) + room + fans / 2;
}

int wile__align_breadth(const plan *p, const group *own, const ranking *ranks, int index,
                        int across)
{
    const rank *row = &ranks->ranks[index];
    int breadth = 0;
    for (int k = row->first; k < row->first + row->count; k++) {
        const seat *at = &ranks->seats[ranks->order[k]];
        breadth += at->chosen->size[across];
        if (k > row->first)
            breadth += separation(p, own, &ranks->seats[ranks->order[k - 1]], at);
    }
    return breadth;
}

/* The stretch of a seat on which a tie can end, measured from the seat's own start. */
typedef struct stretch {
    double middle, reach;
} stretch;

static stretch stretch_of(const aligner *a, const seat *at, int end)
{
    if (!end)
        return (stretch){at->chosen->size[a->across] / 2.0, 0};
    const piece *pieces = a->p->fig->pieces;
    double half = pieces[end].place.size[a->across] / 2.0;
    double middle = half;
    for (int inner = end; inner != at->piece; inner = pieces[inner].parent)
        middle += pieces[inner].place.at[a->across];
    /* A mirrored group is aligned as it is, and turned over afterwards. */
    if (a->own->mirrored)
        middle = at->chosen->size[a->across] - middle;
    return (stretch){middle, wile__figure_is_open(a->p->fig, end) ? fmax(0, half - 4) * 0.8 : 0};
}

/* Sets `wish` and `pull` for each seat of a rank. */
static void gather_wishes(const aligner *a, int index)
{
    ranking *ranks = a->ranks;
    const rank *row = &ranks->ranks[index];
    for (int k = row->first; k < row->first + row->count; k++) {
        seat *at = &ranks->seats[ranks->order[k]];
        at->pull = 0.01;
        at->wish = at->across;
    }
    for (const tie *link = ranks->ties; link < ranks->ties + ranks->tie_count; link++) {
        int side = ranks->seats[link->seats[0]].rank == index ? 0 : 1;
        seat *at = &ranks->seats[link->seats[side]];
        const seat *other = &ranks->seats[link->seats[1 - side]];
        if (at->rank != index || !is_in_band(a, other))
            continue;
        stretch here = stretch_of(a, at, link->ends[side]);
        stretch there = stretch_of(a, other, link->ends[1 - side]);
        double in_line = other->across + there.middle - here.middle;
        double play = here.reach + there.reach;
        double wish = fmax(in_line - play, fmin(in_line + play, at->across));
        at->pull += 1;
        at->wish += (wish - at->wish) / at->pull;
    }
}

static double wished_middle(const aligner *a, int index)
{
    const seat *at = &a->ranks->seats[index];
    return at->wish + at->chosen->size[a->across] / 2.0;
}

/* Labels follow the ends of their paths, also where those lie deep inside one open box. */
static void sort_by_wish(const aligner *a, const rank *row)
{
    int *order = a->ranks->order;
    for (int k = row->first + 1; k < row->first + row->count; k++) {
        int moved = order[k];
        int at = k;
        for (; at > row->first && wished_middle(a, order[at - 1]) > wished_middle(a, moved) + 0.1;
             at--)
            order[at] = order[at - 1];
        order[at] = moved;
    }
}

/* A seat's shift is how far it is from where it would be if the rank were packed to its start.
 * Seats keep apart exactly when no shift is smaller than the one before. */
static void grant_wishes(const aligner *a, const rank *row)
{
    seat *seats = a->ranks->seats;
    const int *order = &a->ranks->order[row->first];
    int packed = 0;
    for (int k = 0; k < row->count; k++) {
        seat *at = &seats[order[k]];
        packed += k ? separation(a->p, a->own, &seats[order[k - 1]], at) : 0;
        at->across = packed;
        packed += at->chosen->size[a->across];
        /* The last seat of a block holds the block's wish, pull and count. */
        at->wish -= at->across;
        at->pooled = 1;
        while (k - at->pooled >= 0 && seats[order[k - at->pooled]].wish > at->wish) {
            const seat *before = &seats[order[k - at->pooled]];
            at->wish =
                (at->wish * at->pull + before->wish * before->pull) / (at->pull + before->pull);
            at->pull += before->pull;
            at->pooled += before->pooled;
        }
    }
    for (int last = row->count - 1; last >= 0; last -= seats[order[last]].pooled) {
        double shift = fmax(0, fmin(a->run.breadth - row->breadth, seats[order[last]].wish));
        for (int k = last - seats[order[last]].pooled + 1; k <= last; k++)
            seats[order[k]].across += shift;
    }
}

static void start_in_the_middle(const aligner *a, const rank *row)
{
    for (int k = row->first; k < row->first + row->count; k++) {
        seat *at = &a->ranks->seats[a->ranks->order[k]];
        at->pull = 1;
        at->wish = (a->run.breadth - at->chosen->size[a->across]) / 2.0;
    }
    grant_wishes(a, row);
}

static bool can_grow(const figure *fig, int index)
{
    if (!index || fig->pieces[index].kind != PIECE_BOX || wile__figure_is_open(fig, index))
        return false;
    const scene_box *box = &fig->view->boxes[index];
    return box->kind != BOX_CHOICE && !wile__box_is_history(box);
}

/* Lets the seat at `k` in the order grow a little into free room, if paths then meet it head on. */
static void grow_to_meet_paths(const aligner *a, const rank *row, int k)
{
    const ranking *ranks = a->ranks;
    seat *at = &ranks->seats[ranks->order[k]];
    double most_growth = a->across == X ? 4 : 2;
    double least = fmax(0, at->across - most_growth);
    double most = fmin(a->run.breadth, at->across + at->breadth + most_growth);
    if (k > row->first) {
        const seat *before = &ranks->seats[ranks->order[k - 1]];
        least =
            fmax(least, before->across + before->breadth + separation(a->p, a->own, before, at));
    }
    if (k + 1 < row->first + row->count) {
        const seat *after = &ranks->seats[ranks->order[k + 1]];
        most = fmin(most, after->across - separation(a->p, a->own, at, after));
    }
    double start = at->across;
    double end = at->across + at->breadth;
    for (const tie *link = ranks->ties; link < ranks->ties + ranks->tie_count; link++) {
        int side = link->seats[0] == ranks->order[k] ? 0 : 1;
        const seat *other = &ranks->seats[link->seats[1 - side]];
        double line = other->across + other->breadth / 2.0;
        if (link->seats[side] == ranks->order[k] && is_in_band(a, other) && line > least &&
            line < most) {
            start = fmin(start, line - 1);
            end = fmax(end, line + 1);
        }
    }
    at->across = start;
    at->breadth = (int)(end - start);
}

static void finish(const aligner *a)
{
    seat *seats = a->ranks->seats;
    for (seat *at = seats; at < seats + a->ranks->seat_count; at++) {
        if (is_in_band(a, at)) {
            /* The small part keeps a half from rounding up here and down for a neighbour. */
            at->across = floor(at->across + 0.5001);
            at->breadth = at->chosen->size[a->across];
        }
    }
    for (const rank *row = &a->ranks->ranks[a->run.first]; row < &a->ranks->ranks[a->run.end];
         row++)
        for (int k = row->first; k < row->first + row->count; k++)
            if (can_grow(a->p->fig, seats[a->ranks->order[k]].piece))
                grow_to_meet_paths(a, row, k);
    for (seat *at = seats; a->own->mirrored && at < seats + a->ranks->seat_count; at++)
        if (is_in_band(a, at))
            at->across = a->run.breadth - at->across - at->breadth;
}

void wile__align(const plan *p, const group *own, ranking *ranks, band run, int across)
{
    aligner a = {p, own, ranks, run, across};
    for (int i = run.first; i < run.end; i++)
        start_in_the_middle(&a, &ranks->ranks[i]);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int step = 0; step < run.end - run.first; step++) {
            int index = sweep % 2 ? run.end - 1 - step : run.first + step;
            gather_wishes(&a, index);
            if (index % 2 == 1 && sweep < SWEEPS / 2)
                sort_by_wish(&a, &ranks->ranks[index]);
            grant_wishes(&a, &ranks->ranks[index]);
        }
    }
    finish(&a);
}
