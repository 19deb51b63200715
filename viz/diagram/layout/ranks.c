/* A ranking is made in three steps. Each member gets a depth, which is half its rank. Each path
 * then gets a seat in every rank between its ends, one of them for its label. Last, dot orders the
 * seats of each rank so that few ties cross. A path into a nested state counts as one to the member
 * that holds it, so dot sees no clusters, and only ever one level of the chart.
 *
 * There are three ways to choose the depths, and each has charts that it suits. By flow, paths run
 * forwards wherever they can. By distance, each state is as near the start as it can be, which
 * shortens a ring. In a block, the ranks are about as many as the states in each, which is the only
 * way for a hub with many spokes, or a tangle, to fit a screen. */
#include "ranks.h"

#include "graphviz/attributes.h"
#include "graphviz/session.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SEATS_FOR_EACH = 5, /* member or path; a ranking with more is mostly long lines */
    MANY_SEATS = 300,        /* past this, dot is told to hurry */
    LEAST_IN_A_BLOCK = 18,
    MANY_PATHS = 120
};

/* Whether both ends of a path are in different members of the group. */
static bool joins_members(const ranker *r, const figure_path *line)
{
    return line->from && line->to && line->from != line->to &&
           r->fig->view->boxes[line->holder].kind != BOX_PARALLEL;
}

/* ---- Running dot ---- */

typedef struct dot_graph {
    Agraph_t *graph;
    Agnode_t **nodes;
    int count;
} dot_graph;

static bool open_dot(dot_graph *dot, wile__arena *arena, int count)
{
    *dot = (dot_graph){.nodes = WILE_NEW(arena, Agnode_t *, count), .count = count};
    if (!dot->nodes)
        return false;
    dot->graph = wile__graphviz_open();
    /* Phase 2 stops once the nodes have ranks and an order. */
    WILE_DECLARE_ATTRIBUTES(dot->graph, AGRAPH, "phase", "2", "mclimit",
                            count > MANY_SEATS ? "0.1" : "1");
    WILE_DECLARE_ATTRIBUTES(dot->graph, AGNODE, "shape", "point", "label", "");
    for (int i = 0; i < count; i++)
        dot->nodes[i] = agnode(dot->graph, wile__name("n", i, "").text, 1);
    return true;
}

static Agedge_t *add_edge(const dot_graph *dot, int tail, int head)
{
    return agedge(dot->graph, dot->nodes[tail], dot->nodes[head], NULL, 1);
}

/* Runs dot, reads the "rank" or "order" of each node, and closes the graph. */
static bool finish_dot(const dot_graph *dot, const char *attribute, int *values)
{
    if (strcmp(attribute, "rank") == 0)
        wile__set(dot->graph, "phase", "1");
    bool done = wile__graphviz_lay_out(dot->graph, "dot");
    for (int i = 0; done && i < dot->count; i++)
        values[i] = (int)strtol(agget(dot->nodes[i], (char *)attribute), NULL, 10);
    wile__graphviz_close(dot->graph, done);
    return done;
}

/* ---- Depths ---- */

/* The member that reading starts at: the initial state, or else the first in the document. */
static int first_state(const ranker *r, const group *own)
{
    for (int i = 0; i < own->path_count; i++) {
        const figure_path *line = &r->fig->paths[own->paths[i]];
        if (r->fig->pieces[line->source].kind == PIECE_START)
            return line->to;
    }
    return own->members[0];
}

static int place_in_flow(const ranker *r, int piece_index, int first)
{
    if (r->fig->pieces[piece_index].kind == PIECE_START)
        return -2;
    return piece_index == first ? -1 : r->flow[piece_index];
}

/* Turns the paths that point back, so that dot finds no cycle and keeps the first state first. */
static bool find_depths_by_flow(const ranker *r, const group *own, int *depths)
{
    dot_graph dot;
    if (!open_dot(&dot, r->fig->arena, own->member_count))
        return false;
    int first = first_state(r, own);
    for (int i = 0; i < own->path_count; i++) {
        const figure_path *line = &r->fig->paths[own->paths[i]];
        if (!joins_members(r, line))
            continue;
        bool forwards = place_in_flow(r, line->from, first) < place_in_flow(r, line->to, first);
        add_edge(&dot, r->member_of[forwards ? line->from : line->to],
                 r->member_of[forwards ? line->to : line->from]);
    }
    for (int i = 1; i < own->member_count; i++)
        if (own->members[i] != first)
            wile__set(add_edge(&dot, r->member_of[first], i), "weight", "0");
    return finish_dot(&dot, "rank", depths);
}

/* Gives a depth to each member that is one path from a member at `depth`. Returns how many. */
static int reach_from(const ranker *r, const group *own, int *depths, int depth, bool backwards)
{
    int reached = 0;
    for (int i = 0; i < own->path_count; i++) {
        const figure_path *line = &r->fig->paths[own->paths[i]];
        if (!joins_members(r, line))
            continue;
        int near = r->member_of[backwards ? line->to : line->from];
        int far = r->member_of[backwards ? line->from : line->to];
        if (depths[near] == depth && depths[far] < 0) {
            depths[far] = depth + 1;
            reached++;
        }
    }
    return reached;
}

static int reach_either_way(const ranker *r, const group *own, int *depths, int depth)
{
    int forwards = reach_from(r, own, depths, depth, false);
    return forwards + reach_from(r, own, depths, depth, true);
}

/* A member's depth is the fewest paths that lead to it from the first. Unless `either_way`, a path
 * is taken backwards only to a member that nothing else leads to. */
static void find_depths_by_distance(const ranker *r, const group *own, bool either_way, int *depths)
{
    depths[0] = 0;
    for (int i = 1; i < own->member_count; i++)
        depths[i] = -1;
    for (int depth = 0; !either_way && reach_from(r, own, depths, depth, false);)
        depth++;
    int deepest = 0;
    for (int i = 0; i < own->member_count; i++)
        deepest = larger(deepest, depths[i]);
    for (int depth = 0; reach_either_way(r, own, depths, depth) || depth < deepest;)
        depth++;
}

/* Takes the members by distance, and fills each rank before it starts the next. Returns whether any
 * rank by distance was too full for that. */
static bool find_depths_in_a_block(const ranker *r, const group *own, const int *by_distance,
                                   int *depths)
{
    int most_in_rank = (int)ceil(sqrt(own->member_count));
    /* The first state, and any dot before it, keep their ranks to themselves. */
    int lead = by_distance[r->member_of[first_state(r, own)]];
    int filled = 0;
    bool overflows = false;
    for (int distance = 0, found = 1; found; distance++) {
        found = 0;
        for (int i = 0; i < own->member_count; i++) {
            if (by_distance[i] == distance) {
                depths[i] = distance <= lead ? distance : lead + 1 + filled++ / most_in_rank;
                found++;
            }
        }
        overflows |= found > most_in_rank + 1;
    }
    return overflows;
}

/* ---- Seats ---- */

static int seats_needed(const ranker *r, const group *own, const int *depths)
{
    int count = own->member_count;
    for (int i = 0; i < own->path_count; i++) {
        const figure_path *line = &r->fig->paths[own->paths[i]];
        int span = joins_members(r, line)
                       ? abs(depths[r->member_of[line->from]] - depths[r->member_of[line->to]])
                       : 0;
        count += larger(1, 2 * span - 1);
    }
    return count;
}

static int add_seat(ranking *made, int piece_index, int rank_index)
{
    made->seats[made->seat_count] = (seat){.piece = piece_index, .rank = rank_index};
    made->rank_count = larger(made->rank_count, rank_index + 1);
    return made->seat_count++;
}

static void add_tie(ranking *made, int seat_a, int end_a, int seat_b, int end_b)
{
    bool in_order = made->seats[seat_a].rank < made->seats[seat_b].rank;
    made->ties[made->tie_count++] = in_order ? (tie){{seat_a, seat_b}, {end_a, end_b}}
                                             : (tie){{seat_b, seat_a}, {end_b, end_a}};
}

/* The members have the first seats. The label sits in the rank next to the source. */
static void seat_path(const ranker *r, ranking *made, const figure_path *line)
{
    int from = r->member_of[line->from ? line->from : line->to];
    int end = line->from ? line->source : line->target;
    int start_rank = made->seats[from].rank;
    if (!joins_members(r, line)) {
        if (line->label)
            add_tie(made, from, end, add_seat(made, line->label, start_rank + 1), 0);
        return;
    }
    int to = r->member_of[line->to];
    int span = made->seats[to].rank - start_rank;
    made->flaws += span == 0;
    for (int step = 1; step < larger(2, abs(span)); step++) {
        int next =
            add_seat(made, step == 1 ? line->label : 0, start_rank + (span < 0 ? -step : step));
        add_tie(made, from, end, next, 0);
        from = next;
        end = 0;
    }
    add_tie(made, from, 0, to, line->target);
}

/* ---- The order ---- */

static void count_crossings(ranking *made, const int *places)
{
    for (int a = 0; a < made->tie_count; a++) {
        const int *one = made->ties[a].seats;
        int index = made->seats[one[0]].rank;
        for (int b = 0; b < a; b++) {
            const int *other = made->ties[b].seats;
            if (made->seats[other[0]].rank == index &&
                (places[one[0]] - places[other[0]]) * (places[one[1]] - places[other[1]]) < 0) {
                made->ranks[index].crossings++;
                made->flaws++;
            }
        }
    }
}

/* Sorts each rank by `places`, keeping the order of equals. */
static void fill_order(ranking *made, const int *places)
{
    for (int i = 1; i < made->rank_count; i++)
        made->ranks[i].first = made->ranks[i - 1].first + made->ranks[i - 1].count;
    for (int i = 0; i < made->rank_count; i++)
        made->ranks[i].count = 0;
    for (int i = 0; i < made->seat_count; i++) {
        rank *row = &made->ranks[made->seats[i].rank];
        int at = row->first + row->count++;
        for (; at > row->first && places[made->order[at - 1]] > places[i]; at--)
            made->order[at] = made->order[at - 1];
        made->order[at] = i;
    }
}

static bool order_seats(wile__arena *arena, ranking *made)
{
    made->ranks = WILE_NEW(arena, rank, made->rank_count);
    made->order = WILE_NEW(arena, int, made->seat_count);
    int *places = WILE_NEW(arena, int, made->seat_count);
    if (!made->ranks || !made->order || !places)
        return false;
    bool has_choice = false;
    for (int i = 0; i < made->seat_count; i++) {
        int sharing = ++made->ranks[made->seats[i].rank].count;
        has_choice |= sharing > 1 && made->seats[i].rank % 2 == 0;
    }
    for (int i = 0; i < made->tie_count; i++)
        made->ranks[made->seats[made->ties[i].seats[0]].rank].ties++;
    if (has_choice) {
        dot_graph dot;
        if (!open_dot(&dot, arena, made->seat_count))
            return false;
        for (int i = 0; i < made->tie_count; i++)
            add_edge(&dot, made->ties[i].seats[0], made->ties[i].seats[1]);
        if (!finish_dot(&dot, "order", places))
            return false;
        count_crossings(made, places);
    }
    fill_order(made, places);
    return true;
}

static bool add_ranking(const ranker *r, group *own, const int *depths)
{
    ranking *made = &own->rankings[own->ranking_count++];
    int seats = seats_needed(r, own, depths);
    made->seats = WILE_NEW(r->fig->arena, seat, seats);
    made->ties = WILE_NEW(r->fig->arena, tie, seats + own->path_count);
    if (!made->seats || !made->ties)
        return false;
    for (int i = 0; i < own->member_count; i++) {
        assert(depths[i] >= 0);
        add_seat(made, own->members[i], 2 * depths[i]);
    }
    for (int i = 0; i < own->path_count; i++)
        seat_path(r, made, &r->fig->paths[own->paths[i]]);
    return order_seats(r->fig->arena, made);
}

bool wile__ranks_make(const ranker *r, group *own)
{
    int *by_flow = WILE_NEW(r->fig->arena, int, own->member_count);
    int *by_distance = WILE_NEW(r->fig->arena, int, own->member_count);
    int *in_a_block = WILE_NEW(r->fig->arena, int, own->member_count);
    if (!by_flow || !by_distance || !in_a_block)
        return false;
    for (int i = 0; i < own->member_count; i++)
        r->member_of[own->members[i]] = by_flow[i] = i;
    if (own->member_count <= 2 || r->fig->view->boxes[own->box].is_sequence)
        return add_ranking(r, own, by_flow);

    if (!find_depths_by_flow(r, own, by_flow))
        return false;
    int most_seats = MOST_SEATS_FOR_EACH * (own->member_count + own->path_count);
    bool is_sprawling = seats_needed(r, own, by_flow) > most_seats;
    if (!is_sprawling && !add_ranking(r, own, by_flow))
        return false;

    find_depths_by_distance(r, own, true, by_distance);
    bool has_block = own->member_count >= LEAST_IN_A_BLOCK &&
                     find_depths_in_a_block(r, own, by_distance, in_a_block);
    if (has_block && !add_ranking(r, own, in_a_block))
        return false;
    /* A block's ranks say little about the flow, so it must be much smaller to be chosen. */
    if (has_block)
        own->rankings[own->ranking_count - 1].flaws += own->path_count / 2;
    if (is_sprawling && has_block && own->path_count > MANY_PATHS)
        return true; /* a tangle, on which dot has spent long enough */

    find_depths_by_distance(r, own, is_sprawling, by_distance);
    bool is_new = memcmp(by_flow, by_distance, (size_t)own->member_count * sizeof(int)) != 0;
    return !(is_sprawling || is_new) || add_ranking(r, own, by_distance);
}
