/* Paths are laid one at a time, the short ones first, while the labels of the rest hold their
 * seats. An early path knows nothing of the later ones, so each is then lifted and laid again, and
 * so is each pair that gets in each other's way. A new way is kept only if it is cheaper, so the
 * picture is whole at every moment and the work can stop when the effort is spent. */
#include "router.h"

#include "cheapest_way.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

/* Work is counted in steps of search, and not in time, so that a picture is the same on every
 * machine. A million steps take about a third of a second. */
enum {
    MOST_WORK = 2500000,
    MOST_WORK_TO_LAY = 800000,
    MOST_WORK_TO_WIDEN = 1000000, /* after more than this, starting again would take too long */
    MOST_WORK_IN_A_RETRY = 25000,
    LEAST_WORK_IN_A_HURRY = 3000,
    ROUNDS = 5
};

typedef struct router {
    figure *fig;
    wile__arena arena; /* for what only this routing needs */
    grid g;
    searcher s;
    track *tracks; /* by path */
    struct turn {
        int length, path;
    } * turns;    /* the order in which paths are laid */
    int *crossed; /* by point: the path being looked at, counted from 1, if it runs there */
    int *changed; /* by path: the round in which it last got a new way, counted from 1 */
    int round;
    int hurried; /* how many paths had to */
} router;

static int by_length(const void *a, const void *b)
{
    const struct turn *one = a;
    const struct turn *other = b;
    return one->length != other->length ? one->length - other->length : one->path - other->path;
}

static void order_paths(const router *r)
{
    for (int i = 0; i < r->fig->path_count; i++) {
        const figure_path *line = &r->fig->paths[i];
        const area *from = &r->fig->pieces[line->source].place;
        const area *to = &r->fig->pieces[line->target].place;
        int length =
            smaller(wile__grid_distance(&r->g, wile__grid_middle(&r->g, from), line->target),
                    wile__grid_distance(&r->g, wile__grid_middle(&r->g, to), line->source));
        r->turns[i] = (struct turn){length, i};
    }
    qsort(r->turns, (size_t)r->fig->path_count, sizeof *r->turns, by_length);
}

/* A path that would take more than its share of the effort goes faster. */
static bool lay_first(router *r, int index, int paths_left)
{
    const figure_path *line = &r->fig->paths[index];
    long share = (MOST_WORK_TO_LAY - r->s.work) / paths_left;
    long in_a_hurry = share > LEAST_WORK_IN_A_HURRY ? share : LEAST_WORK_IN_A_HURRY;
    const long limits[PACE_COUNT] = {share, share, in_a_hurry, 2 * in_a_hurry, LONG_MAX};
    wile__grid_hold_label(&r->g, line, -1);
    for (search_pace pace = PACE_THOROUGH; pace < PACE_COUNT; pace++) {
        if (wile__search(&r->s, (search_request){line, pace, INT_MAX, limits[pace]},
                         &r->tracks[index])) {
            r->hurried += pace >= PACE_HURRIED;
            wile__grid_lay(&r->g, line, &r->tracks[index], 1);
            return true;
        }
    }
    assert(r->arena.failed);
    return false;
}

static bool lay_all(router *r)
{
    int count = r->fig->path_count;
    for (int i = 0; i < count; i++)
        wile__grid_hold_label(&r->g, &r->fig->paths[i], 1);
    for (int i = 0; i < count; i++)
        if (!lay_first(r, r->turns[i].path, count - i))
            return false;
    return true;
}

/* A search that ran out of work, and not out of ways, is worth a brisker try. */
static bool search_again(router *r, const figure_path *line, int most_cost, track *found)
{
    long before = r->s.work;
    search_request request = {line, PACE_THOROUGH, most_cost, MOST_WORK_IN_A_RETRY};
    if (wile__search(&r->s, request, found))
        return true;
    request.pace = PACE_BRISK;
    return r->s.work - before == MOST_WORK_IN_A_RETRY && wile__search(&r->s, request, found);
}

/* Lifts one or two paths, and lays them again in this order. Returns whether that was better. */
static bool retry(router *r, const int *indices, int count)
{
    const figure_path *paths = r->fig->paths;
    int budget = 0;
    for (int i = 0; i < count; i++) {
        wile__grid_lay(&r->g, &paths[indices[i]], &r->tracks[indices[i]], -1);
        budget += wile__grid_price(&r->g, &paths[indices[i]], &r->tracks[indices[i]]);
    }
    track fresh[2];
    int laid = 0;
    for (; laid < count; laid++) {
        const figure_path *line = &paths[indices[laid]];
        if (!search_again(r, line, budget, &fresh[laid]))
            break;
        budget -= wile__grid_price(&r->g, line, &fresh[laid]);
        wile__grid_lay(&r->g, line, &fresh[laid], 1);
    }
    bool is_better = laid == count && budget > 0;
    for (int i = 0; i < laid; i++) {
        if (is_better) {
            r->tracks[indices[i]] = fresh[i];
            r->changed[indices[i]] = r->round;
        } else {
            wile__grid_lay(&r->g, &paths[indices[i]], &fresh[i], -1);
        }
    }
    for (int i = 0; i < count && !is_better; i++)
        wile__grid_lay(&r->g, &paths[indices[i]], &r->tracks[indices[i]], 1);
    return is_better;
}

static int count_turns(const track *way)
{
    int turns = 0;
    for (int i = 2; i < way->count; i++)
        turns += way->points[i] - way->points[i - 1] != way->points[i - 1] - way->points[i - 2];
    return turns;
}

static bool meets(router *r, int index, const track *other)
{
    r->s.work += other->count / 32;
    for (int i = 1; i < other->count; i++)
        if (r->crossed[other->points[i]] == index + 1)
            return true;
    return false;
}

static bool share_an_end(const figure_path *a, const figure_path *b)
{
    return a->source == b->source || a->source == b->target || a->target == b->source ||
           a->target == b->target;
}

/* Lets a path go before each that it crosses. With `also_neighbours`, a path that winds also goes
 * before those that end where it does, which may have taken its straight way. */
static bool retry_pairs(router *r, int index, bool also_neighbours)
{
    const figure_path *paths = r->fig->paths;
    const track marked = r->tracks[index];
    bool improved = false;
    for (int i = 0; i < marked.count; i++)
        r->crossed[marked.points[i]] = index + 1;
    for (int other = 0; other < r->fig->path_count && r->s.work < MOST_WORK; other++) {
        bool is_rival = also_neighbours && share_an_end(&paths[index], &paths[other]) &&
                        count_turns(&r->tracks[index]) > 1;
        bool is_new = r->round == 2 || is_rival ||
                      larger(r->changed[index], r->changed[other]) >= r->round - 1;
        if (other != index && is_new && (is_rival || meets(r, index, &r->tracks[other])))
            improved |= retry(r, (const int[]){index, other}, 2);
    }
    for (int i = 0; i < marked.count; i++)
        r->crossed[marked.points[i]] = 0;
    return improved;
}

static bool retry_each(router *r)
{
    bool improved = false;
    for (int i = r->fig->path_count - 1; i >= 0 && r->s.work < MOST_WORK; i--)
        improved |= retry(r, &r->turns[i].path, 1);
    return improved;
}

static void improve(router *r)
{
    bool improved = true;
    for (r->round = 2; r->round <= ROUNDS && (improved || r->round <= 3); r->round++) {
        improved = false;
        for (int i = 0; i < r->fig->path_count && r->s.work < MOST_WORK; i++)
            improved |= retry_pairs(r, r->turns[i].path, r->round == 3);
        improved |= retry_each(r);
    }
}

/* Turns a track into the path's corners and its label's place. */
static bool record(const router *r, figure_path *line, const track *way)
{
    int width = r->g.width;
    line->corners = wile__arena_take(r->fig->arena, (size_t)count_turns(way) + 2, sizeof(int[2]));
    line->corner_count = 0;
    for (int i = 0; line->corners && i < way->count; i++) {
        const int *at = &way->points[i];
        if (*at == way->label)
            line->label_after = line->corner_count - 1;
        if (i == 0 || i == way->count - 1 || at[1] - at[0] != at[0] - at[-1]) {
            line->corners[line->corner_count][X] = *at % width;
            line->corners[line->corner_count++][Y] = *at / width;
        }
    }
    if (line->label) {
        area *place = &r->fig->pieces[line->label].place;
        place->at[X] = way->label % width - place->size[X] / 2;
        place->at[Y] = way->label / width - place->size[Y] / 2;
    }
    return line->corners != NULL;
}

/* Gives more room to each box in which two paths share a step. Returns whether there was one. */
static bool widen_crowded_boxes(router *r)
{
    bool *is_crowded = WILE_NEW(&r->arena, bool, r->fig->piece_count);
    bool any = false;
    for (const spot *at = r->g.spots; is_crowded && at < r->g.spots + r->g.point_count; at++)
        if (at->ground == GROUND_OPEN && (at->ink[X] > 1 || at->ink[Y] > 1))
            any = is_crowded[at->owner] = true;
    for (int box = 0; any && box < r->fig->piece_count; box++)
        r->fig->pieces[box].room += is_crowded[box];
    return any;
}

static route_result run(router *r, bool may_widen)
{
    if (!wile__grid_open(&r->g, r->fig, &r->arena) || !wile__search_open(&r->s, &r->g, &r->arena))
        return ROUTE_FAILED;
    r->tracks = WILE_NEW(&r->arena, track, r->fig->path_count);
    r->turns = WILE_NEW(&r->arena, struct turn, r->fig->path_count);
    r->changed = WILE_NEW(&r->arena, int, r->fig->path_count);
    r->crossed = WILE_NEW(&r->arena, int, r->g.point_count);
    if (r->arena.failed)
        return ROUTE_FAILED;
    order_paths(r);
    if (!lay_all(r))
        return ROUTE_FAILED;
    /* Where half of the paths had to hurry, it is a tangle that no retry would sort out. */
    if (2 * r->hurried < r->fig->path_count) {
        retry_each(r);
        if (may_widen && r->s.work < MOST_WORK_TO_WIDEN && widen_crowded_boxes(r))
            return ROUTE_CROWDED;
        improve(r);
    }
    for (int i = 0; i < r->fig->path_count; i++)
        if (!record(r, &r->fig->paths[i], &r->tracks[i]))
            return ROUTE_FAILED;
    return r->arena.failed ? ROUTE_FAILED : ROUTE_DONE;
}

route_result wile__route(figure *fig, bool may_widen)
{
    router r = {.fig = fig, .arena.allocator = fig->arena->allocator, .round = 1};
    route_result result = run(&r, may_widen);
    fig->arena->failed |= r.arena.failed;
    wile__arena_free(&r.arena);
    return result;
}
