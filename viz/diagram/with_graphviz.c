/* The formats that need Graphviz, and how far a scene is folded for them. */
#include "graphviz/fonts.h"
#include "graphviz/render.h"
#include "job.h"
#include "unplaced/skeleton.h"

enum {
    MOST_STATES = 300,
    /* In the units of a skeleton's cost. */
    HURRIED_COST = 4000,
    MOST_COST_FOLDED = 12000, /* about two seconds */
    MOST_COST = 30000,        /* a whole picture is worth a longer wait */
    MOST_ARROWS_PLACED = 800
};

static int states_in(const scene *view)
{
    int count = 0;
    for (int box = 1; box < view->box_count; box++)
        count += view->boxes[box].kind < BOX_ANY;
    return count;
}

static void warn_of_folding(job *j, const scene *asked, const scene *shown)
{
    char buffer[300];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    if (states_in(shown) < states_in(asked))
        wile__text_printf(&text, "folded the picture to %d of %d states", states_in(shown),
                          states_in(asked));
    else if (shown->arrow_count < asked->arrow_count)
        wile__text_printf(&text, "folded %d arrows into %d", asked->arrow_count,
                          shown->arrow_count);
    else
        return;
    wile__text_add(&text,
                   ", since all would take too long to lay out; choose a part with --focus or "
                   "--depth, or wait for --depth all");
    wile__job_warn(j, buffer);
}

/* The default DOT is for dot to lay out, which takes as long as its skeleton's cost says. */
static bool is_quick_enough(const job *j, const scene *shown, bool is_folded, skeleton *frame)
{
    if (j->options.format != WILE_VIZ_DOT)
        return shown->arrow_count <= MOST_ARROWS_PLACED;
    return wile__skeleton_build(frame, shown) &&
           frame->cost <= (is_folded ? MOST_COST_FOLDED : MOST_COST);
}

/* Folds further and further, until the layout can be expected to finish in seconds. */
wile_status wile__write_picture(job *j)
{
    scene asked;
    j->fold.repeats = j->options.depth >= 0;
    if (!wile__fold(&asked, &j->whole, j->fold))
        return WILE_ERROR_MEMORY;
    scene shown = asked;
    skeleton frame = {0};
    for (fold_request fold = j->fold;;) {
        bool is_last = j->options.depth < 0 || (fold.budget > 0 && fold.budget < 8);
        if (is_last || states_in(&shown) <= MOST_STATES + MOST_STATES / 10) {
            if (is_quick_enough(j, &shown, fold.budget > 0, &frame) || is_last)
                break;
            fold.bundle = true;
        }
        int most = fold.budget && fold.budget < states_in(&shown) ? fold.budget : states_in(&shown);
        most = fold.budget ? most * 3 / 4 + 1 : most + 1;
        fold.budget = most < MOST_STATES ? most : MOST_STATES;
        if (!wile__fold(&shown, &j->whole, fold))
            return WILE_ERROR_MEMORY;
    }
    if (wile__store_failed(&j->store))
        return WILE_ERROR_MEMORY;
    warn_of_folding(j, &asked, &shown);
    if (j->options.format == WILE_VIZ_DOT) {
        graph_request request = {&shown, &frame, &j->options, frame.cost > HURRIED_COST};
        return wile__render_unplaced(&j->out, &request, &j->reporter);
    }
    wile__fonts_check(&shown, &j->reporter);
    return wile__render_placed(&j->out, &shown, &j->options, &j->reporter);
}
