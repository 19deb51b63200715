/* An A* search. A state is a point, the direction of arrival, and whether the label is behind us.
 * Besides stepping to a neighbour, a path may once leap straight ahead over its label, wherever the
 * label fits, and it may not end before it has:
 *
 *   Chase |---- distance < 2 --->| Attack
 *            ^------ leap ------^
 *
 * So a line and its label are placed together, and no label is left without room. A path may enter
 * only the boxes that hold one of its ends, and crosses their borders square on. */
#include "cheapest_way.h"

#include <limits.h>
#include <stdlib.h>

enum { STATES_AT_A_POINT = 2 * DIRECTION_COUNT, NO_STATE = -1 };

typedef struct visit {
    int point;
    struct arrival {
        int cost;
        int from;  /* a state */
        int label; /* the point in its middle, once it is behind us */
        bool is_followed;
    } arrivals[STATES_AT_A_POINT];
} visit;

/* A state that is still to be followed. They are kept in a binary heap. */
typedef struct lead {
    int promise; /* its cost, and a guess at the rest */
    int cost, state;
} lead;

typedef struct search {
    searcher *s;
    const grid *g;
    const figure_path *line;
    search_request request;
    int seat; /* the middle of the label, if it must go there */
} search;

bool wile__search_open(searcher *s, const grid *g, wile__arena *arena)
{
    *s = (searcher){.g = g,
                    .arena = arena,
                    .visit_of = WILE_NEW(arena, int, g->point_count),
                    .may_enter = WILE_NEW(arena, bool, g->fig->piece_count)};
    return s->visit_of && s->may_enter;
}

static struct arrival *arrival_of(const searcher *s, int state)
{
    return &s->visits[state / STATES_AT_A_POINT].arrivals[state % STATES_AT_A_POINT];
}

static int point_of(const searcher *s, int state)
{
    return s->visits[state / STATES_AT_A_POINT].point;
}

/* ---- The heap ---- */

/* Of two that promise the same, the one that has come further goes first. */
static bool goes_first(lead a, lead b)
{
    return a.promise != b.promise ? a.promise < b.promise : a.cost > b.cost;
}

static void push_lead(searcher *s, lead added)
{
    lead *leads =
        wile__arena_grow(s->arena, s->leads, s->lead_count, &s->lead_capacity, sizeof *leads);
    if (!leads)
        return;
    s->leads = leads;
    int at = s->lead_count++;
    for (; at > 0 && goes_first(added, leads[(at - 1) / 2]); at = (at - 1) / 2)
        leads[at] = leads[(at - 1) / 2];
    leads[at] = added;
}

static lead pop_lead(searcher *s)
{
    lead *leads = s->leads;
    lead best = leads[0];
    lead moved = leads[--s->lead_count];
    int at = 0;
    for (int child = 1; child < s->lead_count; child = 2 * at + 1) {
        if (child + 1 < s->lead_count && goes_first(leads[child + 1], leads[child]))
            child++;
        if (!goes_first(leads[child], moved))
            break;
        leads[at] = leads[child];
        at = child;
    }
    leads[at] = moved;
    return best;
}

/* ---- Moves ---- */

/* The fewest steps that the rest of the way can take. */
static int steps_left(const search *q, int point, bool has_label)
{
    const grid *g = q->g;
    if (!q->seat || has_label)
        return wile__grid_distance(g, point, q->line->target);
    return abs(point % g->width - q->seat % g->width) + abs(point / g->width - q->seat / g->width) +
           wile__grid_distance(g, q->seat, q->line->target);
}

/* The dearer a search takes the steps ahead to be, the straighter it heads for its goal. */
static int guess_per_step(search_pace pace)
{
    static const int guesses[PACE_COUNT] = {COST_STEP + 2, 3 * COST_STEP, 4 * COST_STEP,
                                            8 * COST_STEP, 2 * COST_SHARED};
    return guesses[pace];
}

static int step_cost(const search *q, int point, int direction)
{
    const spot *at = &q->g->spots[point];
    bool is_excused =
        q->request.pace >= PACE_HURRIED && !at->ink[direction % 2] && at->ink[1 - direction % 2];
    return wile__grid_step_cost(q->g, point, direction) -
           (is_excused ? COST_CROSSING - COST_STEP : 0);
}

/* The index of a point's visit, which is made if need be. -1 if memory ran out. */
static int visit_at(searcher *s, int point)
{
    int index = s->visit_of[point];
    if (index < s->visit_count && s->visits[index].point == point)
        return index;
    visit *visits =
        wile__arena_grow(s->arena, s->visits, s->visit_count, &s->visit_capacity, sizeof *visits);
    if (!visits)
        return -1;
    s->visits = visits;
    visits[s->visit_count].point = point;
    for (int i = 0; i < STATES_AT_A_POINT; i++)
        visits[s->visit_count].arrivals[i] = (struct arrival){.cost = INT_MAX};
    return s->visit_of[point] = s->visit_count++;
}

static bool is_goal(const search *q, int point)
{
    return q->g->spots[point].ground == GROUND_BORDER &&
           q->g->spots[point].owner == q->line->target;
}

/* Steps onto a point, if the path may. `way` is how it got to the point before. */
static void step_to(const search *q, int point, int direction, struct arrival way)
{
    const spot *at = &q->g->spots[point];
    bool has_label = way.label || !q->line->label;
    if (at->ground == GROUND_SOLID)
        return;
    if (is_goal(q, point)) {
        if (!has_label)
            return;
        way.cost += wile__grid_end_cost(q->g, point, direction, q->line->target);
    } else if (!q->s->may_enter[at->owner] ||
               (at->ground == GROUND_BORDER && at->owner == q->line->holder)) {
        return;
    }
    label_zone zone = wile__grid_zone(q->g, q->line, q->seat ? q->seat : way.label, point);
    if (zone == ZONE_TEXT)
        return;
    way.cost += step_cost(q, point, direction) + (zone == ZONE_FRAME ? COST_BESIDE_LABEL : 0);
    int index = visit_at(q->s, point);
    int state = index * STATES_AT_A_POINT + (has_label ? DIRECTION_COUNT : 0) + direction;
    if (index < 0 || way.cost >= arrival_of(q->s, state)->cost ||
        arrival_of(q->s, state)->is_followed)
        return;
    *arrival_of(q->s, state) = way;
    int left = steps_left(q, point, has_label);
    if (way.cost + COST_STEP * left >= q->request.most_cost)
        return;
    /* A quick search takes the first room for its label, since there may be none further on. */
    int guess = guess_per_step(q->request.pace) *
                (left + (!has_label && q->request.pace != PACE_THOROUGH ? 8 : 0));
    push_lead(q->s, (lead){way.cost + guess, way.cost, state});
}

/* The cost of the latest points on the way to `state` that would be beside a label here, or -1 if
 * any would be under it. */
static int cost_of_own_way(const search *q, int state, int label)
{
    const int *size = q->g->fig->pieces[q->line->label].place.size;
    int cost = 0;
    for (int left = 2 * (size[X] + size[Y]); left > 0 && state != NO_STATE; left--) {
        label_zone zone = wile__grid_zone(q->g, q->line, label, point_of(q->s, state));
        if (zone == ZONE_TEXT)
            return -1;
        cost += zone == ZONE_FRAME ? COST_BESIDE_LABEL : 0;
        state = arrival_of(q->s, state)->from;
    }
    return cost;
}

/* From one side of the label's frame to the other, and a step further. */
static void leap(const search *q, int state, int direction, int cost)
{
    int step = q->g->steps[direction];
    int length = q->g->fig->pieces[q->line->label].place.size[direction % 2];
    int label = point_of(q->s, state) + step * length / 2;
    if (q->seat && label != q->seat)
        return;
    /* Past the edge of the grid, the middle would be on another row. */
    int column = point_of(q->s, state) % q->g->width + (direction % 2 == X ? step * length : 0);
    if (column < 0 || column >= q->g->width || label < 0)
        return;
    int label_cost = q->seat ? 0 : wile__grid_label_cost(q->g, q->line, label);
    int way_cost = label_cost < 0 ? -1 : cost_of_own_way(q, state, label);
    if (way_cost < 0)
        return;
    int landing = label + step * length / 2;
    cost += label_cost + way_cost + COST_BESIDE_LABEL + COST_STEP * (length - 1) +
            wile__grid_step_cost(q->g, landing, direction);
    step_to(q, landing + step, direction, (struct arrival){cost, state, label, false});
}

static void follow(const search *q, int state)
{
    int point = point_of(q->s, state);
    int before = state % DIRECTION_COUNT;
    arrival_of(q->s, state)->is_followed = true;
    struct arrival way = *arrival_of(q->s, state);
    bool on_border = q->g->spots[point].ground == GROUND_BORDER;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (direction == (before ^ 2) || (on_border && direction != before))
            continue;
        int cost = way.cost + wile__grid_turn_cost(q->g, point, before, direction);
        step_to(q, point + q->g->steps[direction], direction,
                (struct arrival){cost, state, way.label, false});
    }
    if (q->line->label && !way.label && !on_border)
        leap(q, state, before, way.cost);
}

static void start_from(const search *q, int point)
{
    if (q->g->spots[point].ground != GROUND_BORDER)
        return;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int next = point + q->g->steps[direction];
        int cost = wile__grid_end_cost(q->g, point, direction, q->line->source);
        if (q->g->spots[next].ground == GROUND_OPEN)
            step_to(q, next, direction, (struct arrival){cost, NO_STATE, 0, false});
    }
}

static void start_on_outline(const search *q)
{
    const area *place = &q->g->fig->pieces[q->line->source].place;
    int corner = place->at[Y] * q->g->width + place->at[X];
    for (int x = 0; x <= place->size[X]; x++) {
        start_from(q, corner + x);
        start_from(q, corner + x + place->size[Y] * q->g->width);
    }
    for (int y = 0; y <= place->size[Y]; y++) {
        start_from(q, corner + y * q->g->width);
        start_from(q, corner + y * q->g->width + place->size[X]);
    }
}

/* ---- The whole search ---- */

static void permit_boxes(const search *q, bool may_enter)
{
    const piece *pieces = q->g->fig->pieces;
    const int ends[] = {q->line->source, q->line->target};
    for (int i = 0; i < 2; i++)
        for (int at = ends[i]; at != q->line->holder; at = pieces[at].parent)
            q->s->may_enter[pieces[at].parent] = may_enter;
}

/* Writes the points that lead to `state` backwards from `end`, unless that is NULL. Counts them. */
static int trace(const search *q, int state, int *end)
{
    int count = 0;
    for (; state != NO_STATE; state = arrival_of(q->s, state)->from) {
        int step = q->g->steps[state % DIRECTION_COUNT];
        int from = arrival_of(q->s, state)->from;
        int point = point_of(q->s, state);
        int stop = from == NO_STATE ? point - 2 * step : point_of(q->s, from);
        for (; point != stop; point -= step) {
            count++;
            if (end)
                end[-count] = point;
        }
    }
    return count;
}

static bool make_track(const search *q, int goal, track *found)
{
    int count = trace(q, goal, NULL);
    *found = (track){WILE_NEW(q->s->arena, int, count), count, arrival_of(q->s, goal)->label};
    if (!found->points)
        return false;
    trace(q, goal, found->points + count);
    /* Only the leap may touch the label. */
    int inside = 0;
    for (int i = 0; i < count; i++)
        inside += wile__grid_zone(q->g, q->line, found->label, found->points[i]) == ZONE_TEXT;
    const int *size = q->g->fig->pieces[q->line->label].place.size;
    return !found->label || inside == size[X] - 1 || inside == size[Y] - 1;
}

bool wile__search(searcher *s, search_request request, track *found)
{
    search q = {s, s->g, request.line, request, 0};
    if (request.pace >= PACE_SEATED && request.line->label)
        q.seat = wile__grid_middle(s->g, &s->g->fig->pieces[request.line->label].place);
    s->visit_count = s->lead_count = 0;
    permit_boxes(&q, true);
    start_on_outline(&q);
    int goal = NO_STATE;
    for (long work = 0; goal == NO_STATE && s->lead_count > 0 && work < request.most_work; work++) {
        lead next = pop_lead(s);
        s->work++;
        if (arrival_of(s, next.state)->is_followed)
            continue;
        if (is_goal(&q, point_of(s, next.state)))
            goal = next.state;
        else
            follow(&q, next.state);
    }
    permit_boxes(&q, false);
    return goal != NO_STATE && !s->arena->failed && make_track(&q, goal, found);
}
