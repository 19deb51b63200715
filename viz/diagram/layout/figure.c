#include "figure.h"

#include "base/map.h"
#include "scene/flow.h"

bool wile__figure_is_open(const figure *fig, int index)
{
    return index == 0 || (index < fig->view->box_count && fig->view->boxes[index].first);
}

static int add_piece(figure *fig, piece_kind kind, int parent)
{
    fig->pieces[fig->piece_count] = (piece){.kind = kind, .parent = parent};
    return fig->piece_count++;
}

static void count_end(const figure *fig, int end, int holder)
{
    fig->pieces[end].ends++;
    if (end == holder)
        return;
    for (int box = fig->pieces[end].parent; box != holder; box = fig->pieces[box].parent)
        fig->pieces[box].passing++;
}

/* `starts` holds the dot of each box that has one so far. */
static int add_path(figure *fig, int arrow_index, int *starts)
{
    const scene_arrow *arrow = &fig->view->arrows[arrow_index];
    route way = wile__flow_route(fig->view, arrow);
    figure_path made = {.source = arrow->source,
                        .target = arrow->target,
                        .holder = way.holder,
                        .from = way.from,
                        .to = way.to,
                        .first_arrow = arrow_index,
                        .last_arrow = arrow_index};
    if (arrow->kind == ARROW_INITIAL) {
        if (!starts[way.holder])
            starts[way.holder] = add_piece(fig, PIECE_START, way.holder);
        made.source = made.from = starts[way.holder];
    }
    count_end(fig, made.source, made.holder);
    count_end(fig, made.target, made.holder);
    fig->paths[fig->path_count] = made;
    return fig->path_count++;
}

bool wile__figure_open(figure *fig, const scene *view, const wile_viz_options *options)
{
    wile__arena *arena = &view->store->arena;
    *fig = (figure){.view = view, .options = options, .arena = arena};
    fig->pieces = WILE_NEW(arena, piece, 2 * view->box_count + view->arrow_count + 1);
    fig->paths = WILE_NEW(arena, figure_path, view->arrow_count);
    fig->next_arrow = WILE_NEW(arena, int, view->arrow_count);
    fig->arrow_height =
        wile__arena_take(arena, (size_t)view->arrow_count, sizeof *fig->arrow_height);
    int *starts = WILE_NEW(arena, int, view->box_count);
    if (arena->failed)
        return false;
    for (int box = 0; box < view->box_count; box++)
        add_piece(fig, PIECE_BOX, view->boxes[box].parent);

    wile__map paths_by_ends = {0};
    for (int index = 0; index < view->arrow_count; index++) {
        const scene_arrow *arrow = &view->arrows[index];
        int scope = 2 * arrow->source + (arrow->kind == ARROW_INITIAL);
        int *known = wile__map_at(&paths_by_ends, arena, scope, (const char *)&arrow->target,
                                  sizeof arrow->target);
        if (!known)
            return false;
        if (*known < 0)
            *known = add_path(fig, index, starts);
        figure_path *shared = &fig->paths[*known];
        fig->next_arrow[shared->last_arrow] = index;
        fig->next_arrow[index] = -1;
        shared->last_arrow = index;
        if (!shared->label && wile__arrow_has_label(arrow))
            shared->label = add_piece(fig, PIECE_LABEL, shared->holder);
    }
    if (options->legend)
        add_piece(fig, PIECE_LEGEND, 0);
    return true;
}
