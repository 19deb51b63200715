#include "groups.h"

#include "ranks.h"
#include "scene/flow.h"

/* Sets of pieces, each named by one member. Joining two makes one's name point to the other's. */
static int set_of(int *sets, int index)
{
    while (sets[index] != index) {
        sets[index] = sets[sets[index]];
        index = sets[index];
    }
    return index;
}

/* Regions keep their document order, so no path draws two of them into one group. */
static void join_neighbours(const figure *fig, int *sets)
{
    const scene_box *boxes = fig->view->boxes;
    for (int index = 0; index < fig->piece_count; index++)
        sets[index] = index;
    for (int index = 0; index < fig->path_count; index++) {
        const figure_path *line = &fig->paths[index];
        if (line->from && line->to && boxes[line->holder].kind != BOX_PARALLEL)
            sets[set_of(sets, line->from)] = set_of(sets, line->to);
    }
    for (int box = 1; box < fig->view->box_count; box++)
        if (boxes[boxes[box].parent].is_sequence && boxes[box].next)
            sets[set_of(sets, box)] = set_of(sets, boxes[box].next);
}

/* Every piece but the labels, the dots first, so that the initial state's group leads its box. */
static int list_members(const figure *fig, int *members)
{
    int count = 0;
    for (int index = 1; index < fig->piece_count; index++)
        if (fig->pieces[index].kind == PIECE_START)
            members[count++] = index;
    for (int index = 1; index < fig->piece_count; index++)
        if (fig->pieces[index].kind == PIECE_BOX || fig->pieces[index].kind == PIECE_LEGEND)
            members[count++] = index;
    return count;
}

typedef struct sorter {
    const plan *result;
    int *sets;
    group **groups; /* by the name of a set */
    int *members;
    int member_count;
} sorter;

static group *group_of_path(const sorter *s, const figure_path *line)
{
    return s->groups[set_of(s->sets, line->from ? line->from : line->to)];
}

/* Makes the groups, and counts what each will hold. */
static bool open_groups(const sorter *s)
{
    const figure *fig = s->result->fig;
    level *levels = s->result->levels;
    for (int i = 0; i < s->member_count; i++)
        if (set_of(s->sets, s->members[i]) == s->members[i])
            levels[fig->pieces[s->members[i]].parent].group_count++;
    for (int box = 0; box < fig->view->box_count; box++) {
        levels[box].groups = WILE_NEW(fig->arena, group, levels[box].group_count);
        levels[box].group_count = 0;
    }
    if (fig->arena->failed)
        return false;
    for (int i = 0; i < s->member_count; i++) {
        int box = fig->pieces[s->members[i]].parent;
        group **own = &s->groups[set_of(s->sets, s->members[i])];
        if (!*own)
            *own = &levels[box].groups[levels[box].group_count++];
        (*own)->box = box;
        (*own)->member_count++;
    }
    for (int index = 0; index < fig->path_count; index++)
        group_of_path(s, &fig->paths[index])->path_count++;
    return true;
}

static bool fill_groups(const sorter *s)
{
    const figure *fig = s->result->fig;
    for (int i = 0; i < s->member_count; i++) {
        group *own = s->groups[set_of(s->sets, s->members[i])];
        if (!own->members) {
            own->members = WILE_NEW(fig->arena, int, own->member_count);
            own->paths = WILE_NEW(fig->arena, int, own->path_count);
            own->member_count = own->path_count = 0;
        }
        if (!own->members || !own->paths)
            return false;
        own->members[own->member_count++] = s->members[i];
    }
    for (int index = 0; index < fig->path_count; index++) {
        group *own = group_of_path(s, &fig->paths[index]);
        own->paths[own->path_count++] = index;
    }
    return true;
}

bool wile__groups_find(plan *result, figure *fig)
{
    *result = (plan){.fig = fig, .levels = WILE_NEW(fig->arena, level, fig->piece_count)};
    sorter s = {.result = result,
                .sets = WILE_NEW(fig->arena, int, fig->piece_count),
                .groups = WILE_NEW(fig->arena, group *, fig->piece_count),
                .members = WILE_NEW(fig->arena, int, fig->piece_count)};
    ranker ranks = {.fig = fig,
                    .flow = wile__flow_order(fig->view),
                    .member_of = WILE_NEW(fig->arena, int, fig->piece_count)};
    if (fig->arena->failed)
        return false;
    join_neighbours(fig, s.sets);
    s.member_count = list_members(fig, s.members);
    if (!open_groups(&s) || !fill_groups(&s))
        return false;
    for (int box = 0; box < fig->view->box_count; box++)
        for (int i = 0; i < result->levels[box].group_count; i++)
            if (!wile__ranks_make(&ranks, &result->levels[box].groups[i]))
                return false;
    return true;
}
