#include "fold.h"

#include "base/map.h"
#include "captions.h"
#include "repeats.h"

#include <limits.h>

/* Between the same two boxes, more arrows than this become one. */
enum { MOST_UNBUNDLED = 3 };

typedef struct fold_box {
    int children;
    int shown_children; /* 0 if it is folded */
    bool wanted;        /* the focus and the depth allow it to open */
    bool urgent;        /* it is, or holds, the focus or an active or edited state */
    bool holds_urgent;
    bool visible;
    int shown_as; /* its box in the new scene, or the one that hides it */
    int rest;     /* in the new scene, for its children that did not fit */
} fold_box;

typedef struct folder {
    const scene *whole;
    scene *folded;
    fold_request request;
    fold_box *boxes;
    int room;
} folder;

static bool draws_the_eye(wile_viz_style style)
{
    return style == WILE_VIZ_ACTIVE || style >= WILE_VIZ_ADDED;
}

static void survey(const folder *f)
{
    const scene *whole = f->whole;
    int focus = f->request.focus;
    int limit = f->request.depth > 0 ? f->request.depth : INT_MAX;
    for (int i = 0; i < whole->arrow_count; i++)
        f->boxes[whole->arrows[i].source].urgent |= draws_the_eye(whole->arrows[i].mark.style);
    for (int box = whole->box_count - 1; box >= 0; box--) {
        const scene_box *info = &whole->boxes[box];
        fold_box *own = &f->boxes[box];
        bool leads_to_focus = wile__scene_holds(whole, box, focus);
        own->wanted = leads_to_focus || (wile__scene_holds(whole, focus, box) &&
                                         info->depth - whole->boxes[focus].depth < limit);
        own->urgent |= leads_to_focus || draws_the_eye(info->mark.style);
        if (box) {
            f->boxes[info->parent].children++;
            f->boxes[info->parent].urgent |= own->urgent;
            f->boxes[info->parent].holds_urgent |= own->urgent;
        }
    }
}

/* A copy stays open if it is the first to show, or if there is something to see in it. */
static void close_repeats(const folder *f)
{
    const scene *whole = f->whole;
    wile__arena *arena = &whole->store->arena;
    const uint32_t *sums = NULL;
    wile__map shown = {0};
    for (int box = 1; box < whole->box_count; box++) {
        fold_box *own = &f->boxes[box];
        own->wanted &= f->boxes[whole->boxes[box].parent].wanted;
        if (!whole->boxes[box].outcomes || !own->children || !own->wanted)
            continue;
        sums = sums ? sums : wile__repeats_checksums(whole);
        int *first =
            sums ? wile__map_at(&shown, arena, 0, (const char *)&sums[box], sizeof *sums) : NULL;
        if (!first)
            return;
        if (*first < 0)
            *first = box;
        else if (!own->holds_urgent && box != f->request.focus)
            own->wanted = false;
    }
}

/* Shows as many children as there is room for, the urgent ones first. */
static void open_box(folder *f, int box)
{
    fold_box *own = &f->boxes[box];
    int allowed = own->children <= f->room ? own->children : f->room > 4 ? f->room / 2 : 2;
    for (int urgent = 1; urgent >= 0; urgent--) {
        for (int c = f->whole->boxes[box].first; c; c = f->whole->boxes[c].next) {
            if (f->boxes[c].urgent == urgent && own->shown_children < allowed) {
                f->boxes[c].visible = true;
                own->shown_children++;
            }
        }
    }
    f->room -= own->shown_children;
}

static bool can_open(const folder *f, int box, int depth)
{
    const fold_box *own = &f->boxes[box];
    return f->whole->boxes[box].depth == depth && own->visible && own->wanted && own->children &&
           !own->shown_children;
}

/* The children of all that could open at this depth and have at most `most` each. */
static int children_at(const folder *f, int depth, int most)
{
    int total = 0;
    for (int box = 0; box < f->whole->box_count; box++)
        if (can_open(f, box, depth) && f->boxes[box].children <= most)
            total += f->boxes[box].children;
    return total;
}

/* Boxes of one size open together or not at all, so that alike states look alike. */
static void open_level(folder *f, int depth)
{
    int most = f->whole->box_count;
    while (most > 0 && children_at(f, depth, most) > f->room)
        most = most * 3 / 4;
    bool alone = true;
    for (int box = 0; box < f->whole->box_count; box++) {
        if (can_open(f, box, depth) && f->boxes[box].children <= most) {
            open_box(f, box);
            alone = false;
        }
    }
    /* Part of a huge state says more than a picture of one box. */
    alone = alone && f->room > f->request.budget - 4;
    for (int box = 0; box < f->whole->box_count; box++) {
        bool must = wile__scene_holds(f->whole, box, f->request.focus) || alone ||
                    (f->boxes[box].urgent && f->room > -f->request.budget / 8);
        if (must && can_open(f, box, depth)) {
            open_box(f, box);
            alone = false;
        }
    }
}

/* A folded box takes on a mark from what it hides, so that no mark goes unseen. */
static void inherit(scene_box *box, wile_viz_style style)
{
    if (style >= WILE_VIZ_ADDED && box->mark.style == WILE_VIZ_UNMARKED)
        box->mark.style = WILE_VIZ_CHANGED;
    if ((style == WILE_VIZ_ACTIVE || style == WILE_VIZ_MISSED) &&
        box->mark.style != WILE_VIZ_ACTIVE)
        box->mark.style = style;
}

/* A folded copy of a part says how it can end. The lines are shared, so they are copied. */
static scene_line *with_outcomes(const folder *f, const scene_line *lines, const char *outcomes)
{
    scene_line *first = NULL;
    scene_line **link = &first;
    for (const scene_line *line = lines;; line = line->next) {
        *link = WILE_NEW(&f->whole->store->arena, scene_line, 1);
        if (*link)
            **link = line ? *line : (scene_line){.text = outcomes, .transition = -1};
        if (!*link || !line)
            return first;
        link = &(*link)->next;
    }
}

static void copy_boxes(const folder *f)
{
    for (int box = 1; box < f->whole->box_count; box++) {
        scene_box copy = f->whole->boxes[box];
        fold_box *parent = &f->boxes[copy.parent];
        copy.parent = parent->shown_as;
        if (f->boxes[box].visible) {
            if (copy.first && !f->boxes[box].shown_children && copy.outcomes && *copy.outcomes)
                copy.lines = with_outcomes(f, copy.lines, copy.outcomes);
            f->boxes[box].shown_as = wile__scene_add_box(f->folded, copy);
            continue;
        }
        if (parent->shown_children && !parent->rest)
            parent->rest = wile__scene_add_box(f->folded, (scene_box){.kind = BOX_REST,
                                                                      .name = "...",
                                                                      .label = "...",
                                                                      .state = -1,
                                                                      .parent = copy.parent});
        f->boxes[box].shown_as = parent->shown_children ? parent->rest : parent->shown_as;
        scene_box *hider = &f->folded->boxes[f->boxes[box].shown_as];
        hider->folded++;
        inherit(hider, copy.mark.style);
    }
}

/* Says where an arrow really starts and ends. */
static const char *true_ends(const folder *f, const scene_arrow *arrow)
{
    wile__text *text = &f->whole->store->scratch;
    wile__text_add(text, arrow->detail);
    if (!f->boxes[arrow->source].visible) {
        wile__words_separate(text, ", ");
        wile__text_printf(text, "from %s", f->whole->boxes[arrow->source].label);
    }
    if (!f->boxes[arrow->target].visible) {
        wile__words_separate(text, ", ");
        wile__text_printf(text, "to %s", f->whole->boxes[arrow->target].label);
    }
    return wile__store_keep(f->whole->store);
}

typedef struct fold_arrow {
    int ends[2];
    bool hidden;
    int first;       /* of those with the same ends */
    int next, count; /* for `first`, how many they are */
} fold_arrow;

static void group_arrows(const folder *f, fold_arrow *arrows)
{
    wile__map groups = {0};
    for (int i = 0; i < f->whole->arrow_count; i++) {
        const scene_arrow *arrow = &f->whole->arrows[i];
        fold_arrow *own = &arrows[i];
        *own = (fold_arrow){{f->boxes[arrow->source].shown_as, f->boxes[arrow->target].shown_as},
                            .first = i};
        own->hidden = own->ends[0] == own->ends[1] &&
                      !(f->boxes[arrow->source].visible && f->boxes[arrow->target].visible);
        if (own->hidden) {
            inherit(&f->folded->boxes[own->ends[0]], arrow->mark.style);
            continue;
        }
        int *last = wile__map_at(&groups, &f->whole->store->arena, arrow->kind == ARROW_INITIAL,
                                 (const char *)own->ends, sizeof own->ends);
        if (last && *last >= 0) {
            arrows[*last].next = i;
            own->first = arrows[*last].first;
        }
        if (last)
            *last = i;
        arrows[own->first].count++;
    }
}

static scene_arrow bundle(const folder *f, const fold_arrow *arrows, int first)
{
    scene_store *store = f->whole->store;
    scene_arrow result = {.kind = f->whole->arrows[first].kind, .detail = ""};
    for (int i = first, n = 0; n < arrows[first].count; i = arrows[i].next, n++) {
        const scene_arrow *arrow = &f->whole->arrows[i];
        wile__text_printf(&store->scratch, "%s%s", n ? " " : "", arrow->classes);
        if (arrow->kind != result.kind)
            result.kind = ARROW_EVENT;
        if (arrow->mark.style > result.mark.style)
            result.mark.style =
                arrow->mark.style >= WILE_VIZ_ADDED ? WILE_VIZ_CHANGED : arrow->mark.style;
    }
    result.classes = wile__store_keep(store);
    if (result.kind != ARROW_INITIAL)
        wile__text_printf(&store->scratch, "%d transitions", arrows[first].count);
    result.text = wile__store_keep(store);
    return result;
}

static void copy_arrows(const folder *f, fold_arrow *arrows)
{
    group_arrows(f, arrows);
    for (int i = 0; i < f->whole->arrow_count; i++) {
        const fold_arrow *own = &arrows[i];
        bool bundled = arrows[own->first].count > MOST_UNBUNDLED &&
                       (f->request.bundle || f->folded->boxes[own->ends[0]].folded ||
                        f->folded->boxes[own->ends[1]].folded);
        if (own->hidden || (bundled && own->first != i))
            continue;
        scene_arrow arrow = bundled ? bundle(f, arrows, i) : f->whole->arrows[i];
        if (!bundled) {
            arrow.detail = true_ends(f, &arrow);
            arrow.is_fork &= i > 0 && !arrows[i - 1].hidden &&
                             arrows[arrows[i - 1].first].count <= MOST_UNBUNDLED;
        }
        arrow.source = own->ends[0];
        arrow.target = own->ends[1];
        wile__scene_add_arrow(f->folded, arrow);
    }
}

bool wile__fold(scene *folded, const scene *whole, fold_request request)
{
    wile__arena *arena = &whole->store->arena;
    request.budget = request.budget ? request.budget : INT_MAX;
    folder f = {whole, folded, request, WILE_NEW(arena, fold_box, whole->box_count),
                request.budget};
    fold_arrow *arrows = WILE_NEW(arena, fold_arrow, whole->arrow_count);
    if (!f.boxes || !arrows ||
        !wile__scene_open(folded, whole->store, whole->name, whole->box_count))
        return false;
    survey(&f);
    if (request.repeats)
        close_repeats(&f);
    f.boxes[0].visible = true;
    for (int depth = 0; children_at(&f, depth, INT_MAX) > 0; depth++)
        open_level(&f, depth);
    copy_boxes(&f);
    copy_arrows(&f, arrows);
    return !wile__store_failed(whole->store);
}
