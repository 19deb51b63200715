/* A group is ranked and ordered alone, and knows nothing of the paths that leave its box or go deep
 * into its members. So a few small changes are tried on the whole picture: a group that flows
 * another way or is turned over, groups in one row, two states of a rank swapped. Routing each
 * would take too long. A change is kept if it would be tidier with every path drawn as one straight
 * line. */
#include "settle.h"

#include "bands.h"
#include "rows.h"

#include <math.h>

enum {
    /* In cells of line. */
    TANGLE_OF_CROSSING = 45,
    TANGLE_OF_OBSTACLE = 12,
    /* A picture that is this many cells high is large enough on any screen. */
    COMFORTABLE_HEIGHT = 60,
    MOST_WORK = 30000000, /* about the pairs of lines and boxes that are compared */
    ROUNDS = 3
};

typedef struct segment {
    double ends[2][2];
} segment;

typedef struct settler {
    const plan *p;
    segment *segments; /* by path */
    double least_cost;
    long work;
} settler;

/* How large a screen must be for a shape. Of two that need the same, the smaller is better. */
static double screen_needed(const figure *fig, const shape *whole)
{
    double aspect = fig->options->aspect > 0 ? fig->options->aspect : 16.0 / 9;
    double width = (whole->size[X] + 1) / aspect;
    double height = whole->size[Y] + 1;
    double needed = fmax(width, height) + 0.1 * fmin(width, height);
    /* Whoever asks for an aspect wants it, however small the chart. */
    if (fig->options->aspect == 0 && needed < COMFORTABLE_HEIGHT)
        needed += 0.7 * (COMFORTABLE_HEIGHT - needed);
    return needed * wile__shape_felt(whole, Y) / height;
}

const shape *wile__settle_best_shape(const plan *p)
{
    const shape_list *list = &p->levels[0].shapes;
    const shape *best = &list->items[0];
    for (int i = 1; i < list->count; i++)
        if (screen_needed(p->fig, &list->items[i]) < screen_needed(p->fig, best))
            best = &list->items[i];
    return best;
}

/* ---- How tangled straight lines would be ---- */

static double middle_of(const area *place, int axis)
{
    return place->at[axis] + place->size[axis] / 2.0;
}

/* From the middle of a closed box, or from the nearest point of an open one. */
static segment segment_of(const figure *fig, const figure_path *line)
{
    const int ends[] = {line->source, line->target};
    segment made;
    for (int axis = X; axis <= Y; axis++) {
        for (int i = 0; i < 2; i++) {
            const area *own = &fig->pieces[ends[i]].place;
            double other = middle_of(&fig->pieces[ends[1 - i]].place, axis);
            made.ends[i][axis] =
                wile__figure_is_open(fig, ends[i])
                    ? fmax(own->at[axis], fmin(own->at[axis] + own->size[axis], other))
                    : middle_of(own, axis);
        }
    }
    return made;
}

/* Positive if the point is on one side of the segment's line, and negative on the other. */
static double side_of(const segment *line, const double point[2])
{
    const double *from = line->ends[0];
    const double *to = line->ends[1];
    return (to[X] - from[X]) * (point[Y] - from[Y]) - (to[Y] - from[Y]) * (point[X] - from[X]);
}

static bool cross(const segment *a, const segment *b)
{
    return side_of(a, b->ends[0]) * side_of(a, b->ends[1]) < 0 &&
           side_of(b, a->ends[0]) * side_of(b, a->ends[1]) < 0;
}

static bool runs_through(const segment *line, const area *place)
{
    double left = place->at[X];
    double top = place->at[Y];
    double right = left + place->size[X];
    double bottom = top + place->size[Y];
    return cross(line, &(segment){{{left, top}, {right, bottom}}}) ||
           cross(line, &(segment){{{left, bottom}, {right, top}}});
}

static double measure_tangle(const settler *s)
{
    const figure *fig = s->p->fig;
    double tangle = 0;
    for (int i = 0; i < fig->path_count; i++) {
        const figure_path *line = &fig->paths[i];
        segment *own = &s->segments[i];
        *own = segment_of(fig, line);
        tangle += fabs(own->ends[0][X] - own->ends[1][X]) + fabs(own->ends[0][Y] - own->ends[1][Y]);
        for (int other = 0; other < i; other++)
            tangle += cross(own, &s->segments[other]) ? TANGLE_OF_CROSSING : 0;
        for (int box = 1; box < fig->view->box_count; box++)
            if (!fig->view->boxes[box].first && box != line->source && box != line->target)
                tangle += runs_through(own, &fig->pieces[box].place) ? TANGLE_OF_OBSTACLE : 0;
    }
    return tangle;
}

/* ---- Trials ---- */

/* Places the picture as it now is. Returns whether that is the best so far. */
static bool is_better(settler *s)
{
    const figure *fig = s->p->fig;
    const shape *whole = wile__settle_best_shape(s->p);
    if (!wile__rows_place(s->p, whole))
        return false;
    s->work += (long)(fig->path_count + 100) * (fig->path_count + fig->piece_count);
    /* A tenth less tangle is worth a picture that is a thirtieth smaller. */
    double cost = screen_needed(fig, whole) * cbrt(measure_tangle(s) + 10.0 * fig->path_count + 1);
    bool is_best = cost < 0.995 * s->least_cost;
    s->least_cost = is_best ? cost : s->least_cost;
    return is_best;
}

static bool has_time(const settler *s)
{
    return s->work < MOST_WORK && !s->p->fig->arena->failed;
}

static bool try_mirror(settler *s, group *own)
{
    own->mirrored = !own->mirrored;
    bool is_kept = is_better(s);
    own->mirrored ^= !is_kept;
    return is_kept;
}

static bool list_again(settler *s, int box)
{
    s->work += 4000L * s->p->fig->view->boxes[box].depth + 200L * s->p->fig->piece_count;
    return wile__rows_list_shapes_around(s->p, box);
}

static void try_arrangements(settler *s, group *own)
{
    bool was_bound = own->is_bound;
    arrangement best = own->binding;
    for (int choice = 0; choice < 2 * own->ranking_count && has_time(s); choice++) {
        own->binding = (arrangement){.ranking = choice / 2, .axis = choice % 2};
        own->is_bound = true;
        if (!wile__bands_may_take(s->p, own, own->binding) || !list_again(s, own->box))
            continue;
        bool is_kept = is_better(s);
        if (try_mirror(s, own) || is_kept) {
            best = own->binding;
            was_bound = true;
        }
    }
    own->binding = best;
    own->is_bound = was_bound;
    list_again(s, own->box);
}

/* In one row or one column, every group can be reached from one side. */
static void try_row_rules(settler *s, int box)
{
    level *own = &s->p->levels[box];
    row_rule best = own->rule;
    for (row_rule rule = ONE_ROW; rule <= ONE_COLUMN && has_time(s); rule++) {
        own->rule = rule;
        if (list_again(s, box) && is_better(s))
            best = rule;
    }
    own->rule = best;
    list_again(s, box);
}

static void swap_seats(int *order, int a, int b)
{
    int held = order[a];
    order[a] = order[b];
    order[b] = held;
}

static void try_swaps(settler *s, const group *own)
{
    const ranking *ranks = &own->rankings[own->settled.ranking];
    for (int a = 0; a < ranks->seat_count; a++) {
        const seat *one = &ranks->seats[ranks->order[a]];
        const rank *row = &ranks->ranks[one->rank];
        if (!one->piece || one->rank % 2 == 1)
            continue;
        for (int b = a + 1; b < row->first + row->count && has_time(s); b++) {
            if (!ranks->seats[ranks->order[b]].piece)
                continue;
            swap_seats(ranks->order, a, b);
            if (!is_better(s))
                swap_seats(ranks->order, a, b);
        }
    }
}

static bool has_visitors(const figure *fig, const group *own)
{
    bool found = fig->pieces[own->box].passing > 0;
    for (int i = 0; i < own->member_count; i++)
        found |= fig->pieces[own->members[i]].passing > 0;
    return found && own->member_count > 2;
}

/* The first and last rounds only reorder states. The one between may change their shapes. */
static void try_changes(settler *s, int box, int round)
{
    const plan *p = s->p;
    const level *own = &p->levels[box];
    if (round == 1 && own->group_count > 1 && p->fig->pieces[box].passing > 0 && has_time(s))
        try_row_rules(s, box);
    for (int i = 0; i < own->group_count && has_time(s); i++) {
        if (!has_visitors(p->fig, &own->groups[i]))
            continue;
        if (round == 1) {
            try_arrangements(s, &own->groups[i]);
        } else {
            try_mirror(s, &own->groups[i]);
            try_swaps(s, &own->groups[i]);
        }
    }
}

bool wile__settle(plan *p)
{
    settler s = {p, WILE_NEW(p->fig->arena, segment, p->fig->path_count), INFINITY, 0};
    if (!s.segments || !wile__rows_list_shapes(p))
        return false;
    is_better(&s);
    for (int round = 0; round < ROUNDS; round++)
        for (int box = 0; box < p->fig->view->box_count && has_time(&s); box++)
            try_changes(&s, box, round);
    p->is_settled = !p->fig->arena->failed && wile__rows_place(p, wile__settle_best_shape(p));
    return p->is_settled;
}
