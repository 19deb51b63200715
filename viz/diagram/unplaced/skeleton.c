#include "skeleton.h"

#include "scene/flow.h"

#include <stdlib.h>

/* Joints are counted from 1 here, so that 0 means none. */
typedef struct box_frame {
    int body;        /* a leaf's joint, or a composite's title */
    int start;       /* its initial marker */
    int top, bottom; /* one of its ports on each side */
    bool held_down;  /* an arrow puts it under something in its parent */
    bool held_up;
    int loop; /* the label of its last loop */
} box_frame;

typedef struct framer {
    const scene *view;
    skeleton *result;
    box_frame *boxes;
    const int *order;
    int *earlier_loop; /* by label */
} framer;

static int add_joint(const framer *f, joint_role role, int box, int arrow)
{
    f->result->joints[f->result->joint_count] = (joint){role, box, arrow};
    return f->result->joint_count++;
}

static void add_bone(const framer *f, bone added)
{
    f->result->bones[f->result->bone_count++] = added;
}

static void brace(const framer *f, int upper, int lower, int length)
{
    add_bone(
        f, (bone){.role = BONE_BRACE, .tail = upper, .head = lower, .length = length, .arrow = -1});
}

/* Where an arrow meets a box: the box itself, or a new port on that side. */
static int end_on(const framer *f, int box, joint_role side, int arrow)
{
    box_frame *own = &f->boxes[box];
    if (!f->view->boxes[box].first)
        return own->body;
    int port = add_joint(f, side, box, arrow);
    int *first = side == JOINT_TOP ? &own->top : &own->bottom;
    *first = *first ? *first : port;
    return port;
}

static int borders_between(const framer *f, int holder, int box)
{
    return box == holder ? 0 : f->view->boxes[box].depth - f->view->boxes[holder].depth - 1;
}

static void add_loop(const framer *f, int index, int holder)
{
    int box = f->view->arrows[index].source;
    bone half = {.role = BONE_FROM, .length = 1, .arrow = index, .loops = true};
    half.tail = end_on(f, box, JOINT_BOTTOM, index);
    half.head = add_joint(f, JOINT_LABEL, holder, index);
    add_bone(f, half);
    half.role = BONE_TO;
    half.backwards = true;
    half.tail = end_on(f, box, JOINT_BOTTOM, index);
    add_bone(f, half);
    f->earlier_loop[half.head] = f->boxes[box].loop;
    f->boxes[box].loop = half.head;
}

static int upper_end(const framer *f, int index, int upper, int holder)
{
    if (f->view->arrows[index].kind != ARROW_INITIAL)
        return end_on(f, upper, upper == holder ? JOINT_TOP : JOINT_BOTTOM, index);
    if (!f->boxes[holder].start)
        f->boxes[holder].start = add_joint(f, JOINT_START, holder, -1);
    return f->boxes[holder].start;
}

static void add_arrow(const framer *f, int index)
{
    const scene_arrow *arrow = &f->view->arrows[index];
    route way = wile__flow_route(f->view, arrow);
    if (arrow->source == arrow->target) {
        add_loop(f, index, way.holder);
        return;
    }
    bool backwards = way.from && way.to && f->order[way.from] > f->order[way.to];
    int upper = backwards ? arrow->target : arrow->source;
    int lower = backwards ? arrow->source : arrow->target;
    int tail = upper_end(f, index, upper, way.holder);
    int head = end_on(f, lower, lower == way.holder ? JOINT_BOTTOM : JOINT_TOP, index);
    if (f->view->boxes[upper].parent == way.holder && upper != way.holder)
        f->boxes[upper].held_up = true;
    if (f->view->boxes[lower].parent == way.holder && (way.from || arrow->kind == ARROW_INITIAL))
        f->boxes[lower].held_down |= lower != way.holder;

    /* The further ranks give the label a chance to clear the borders that its arrow crosses. */
    int above = 1 + borders_between(f, way.holder, upper);
    int below = 1 + 2 * borders_between(f, way.holder, lower);
    if (!wile__arrow_has_label(arrow)) {
        add_bone(f, (bone){BONE_WHOLE, tail, head, above + below - 1, index, backwards, false});
        return;
    }
    int label = add_joint(f, JOINT_LABEL, way.holder, index);
    add_bone(f,
             (bone){backwards ? BONE_TO : BONE_FROM, tail, label, above, index, backwards, false});
    add_bone(f,
             (bone){backwards ? BONE_FROM : BONE_TO, label, head, below, index, backwards, false});
}

/* Keeps everything in `box` above `port`. What has an arrow leading down needs no brace. */
static void brace_bottom(const framer *f, int box, int port)
{
    for (int child = f->view->boxes[box].first; child; child = f->view->boxes[child].next) {
        const box_frame *own = &f->boxes[child];
        for (int label = own->loop; label; label = f->earlier_loop[label])
            brace(f, label, port, 1);
        if (own->held_up || own->loop)
            continue;
        if (own->bottom || !f->view->boxes[child].first)
            brace(f, own->bottom ? own->bottom : own->body, port, 1);
        else
            brace_bottom(f, child, port);
    }
}

static void brace_box(const framer *f, int box)
{
    const box_frame *own = &f->boxes[box];
    int heading = own->start ? own->start : own->body;
    if (own->top)
        brace(f, own->top, heading, 1);
    if (own->start)
        brace(f, own->body, own->start, 0);
    for (int child = f->view->boxes[box].first; child; child = f->view->boxes[child].next) {
        const box_frame *inner = &f->boxes[child];
        if (!inner->held_down)
            brace(f, heading, inner->top ? inner->top : inner->body, 1);
    }
    if (own->bottom)
        brace_bottom(f, box, own->bottom);
}

/* All the ports on one side of a box share a rank, as do its title and its marker. */
static int rank_group(const skeleton *frame, int index)
{
    const joint *own = &frame->joints[index];
    if (own->role == JOINT_LABEL)
        return 4 * own->arrow + 3;
    return 4 * own->box + (own->role == JOINT_TOP ? 1 : own->role == JOINT_BOTTOM ? 2 : 0);
}

/* Gives each group the highest rank that it can have. Links form no cycle, so that settles, but a
 * huge chart is not worth the wait: returns whether it did. */
static bool rank_early(const skeleton *frame, int *ranks)
{
    bool moved = true;
    for (int round = 0; moved && round < 1000; round++) {
        moved = false;
        for (int i = 0; i < frame->bone_count; i++) {
            const bone *link = &frame->bones[i];
            int least = ranks[rank_group(frame, link->tail)] + link->length;
            int *lower = &ranks[rank_group(frame, link->head)];
            if (*lower < least) {
                *lower = least;
                moved = true;
            }
        }
    }
    return !moved;
}

/* Dot would shorten a long arrow from a composite's bottom by stretching the composite. An arrow
 * that cannot be shorter leaves it alone. The label stays near the source. */
static void take_up_slack(const skeleton *frame, const int *ranks)
{
    for (int i = 0; i < frame->bone_count; i++) {
        bone *upper = &frame->bones[i];
        if (upper->role == BONE_BRACE || upper->loops ||
            frame->joints[upper->tail].role != JOINT_BOTTOM)
            continue;
        bone *lower = upper->role == BONE_WHOLE ? upper : upper + 1;
        int slack = ranks[rank_group(frame, lower->head)] - ranks[rank_group(frame, lower->tail)] -
                    lower->length;
        (upper->backwards ? upper : lower)->length += slack;
    }
}

static int64_t estimate_cost(const skeleton *frame, const int *ranks)
{
    /* Many links side by side are slow too, however short. */
    int64_t cost = (int64_t)frame->bone_count * frame->bone_count / 500;
    for (int i = 0; i < frame->bone_count; i++)
        cost += abs(ranks[rank_group(frame, frame->bones[i].head)] -
                    ranks[rank_group(frame, frame->bones[i].tail)]);
    return cost;
}

bool wile__skeleton_build(skeleton *result, const scene *view)
{
    wile__arena *arena = &view->store->arena;
    size_t most = 4 * (size_t)view->box_count + 3 * (size_t)view->arrow_count;
    *result = (skeleton){WILE_NEW(arena, joint, most), WILE_NEW(arena, bone, most), 1, 0, 0};
    framer f = {view, result, WILE_NEW(arena, box_frame, view->box_count), wile__flow_order(view),
                WILE_NEW(arena, int, most)};
    int *ranks = WILE_NEW(arena, int, 4 * (view->box_count + view->arrow_count));
    if (arena->failed)
        return false;
    for (int box = 1; box < view->box_count; box++)
        f.boxes[box].body =
            add_joint(&f, view->boxes[box].first ? JOINT_TITLE : JOINT_LEAF, box, -1);
    for (int arrow = 0; arrow < view->arrow_count; arrow++)
        add_arrow(&f, arrow);
    for (int box = 1; box < view->box_count; box++)
        brace_box(&f, box);
    if (rank_early(result, ranks))
        take_up_slack(result, ranks);
    result->cost = estimate_cost(result, ranks);
    return true;
}
