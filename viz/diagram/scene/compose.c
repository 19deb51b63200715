#include "compose.h"

#include "chart/kinds.h"

#include "captions.h"
#include "declared.h"
#include "diff/compare.h"

#include <string.h>

/* Draws one chart into the scene: the one asked for, or the parts of an earlier one. */
typedef struct composer {
    scene *view;
    const wile_viz_options *options;
    const wile_chart *chart;
    const int *box_of; /* by state; NULL where they are the same */
    wile__text *text;
    action_words actions;
} composer;

static const wile_viz_mark removed = {.style = WILE_VIZ_REMOVED};
static const wile_viz_mark added = {.style = WILE_VIZ_ADDED};
static const wile_viz_mark unmarked = {0};

static const char *keep(const composer *c)
{
    return wile__store_keep(c->view->store);
}

static int box_of(const composer *c, int state)
{
    return c->box_of ? c->box_of[state] : state;
}

/* The box that shows a state's own text and transitions. */
static int own_box(const composer *c, int state)
{
    if (state == 0 && !c->view->any)
        wile__scene_add_box(
            c->view, (scene_box){.kind = BOX_ANY, .name = "any state", .label = "any state"});
    return state ? box_of(c, state) : c->view->any;
}

/* Lines are gathered last first, and turned round at the end. */
static void add_line(const composer *c, int state, int transition, wile_viz_style style)
{
    scene_box *box = &c->view->boxes[own_box(c, state)];
    scene_line *line = WILE_NEW(&c->view->store->arena, scene_line, 1);
    const char *text = keep(c);
    if (!line)
        return;
    *line = (scene_line){box->lines, text, transition, style};
    box->lines = line;
}

static void reverse_lines(scene_box *box)
{
    scene_line *rest = box->lines;
    box->lines = NULL;
    while (rest) {
        scene_line *line = rest;
        rest = line->next;
        line->next = box->lines;
        box->lines = line;
    }
}

/* Adds a line for each item of a facet. */
static void add_facet_line(const composer *c, int state, int facet, wile_viz_style style)
{
    static const struct {
        const char *opening, *closing;
        bool has_items; /* and is shown even for the chart itself */
    } forms[STATE_FACET_COUNT] = {
        [FACET_PARTS] = {"use ", "", true},         [FACET_VARIABLES] = {"var ", "", true},
        [FACET_ENTRY] = {"entry / ", "", false},    [FACET_UPDATE] = {"update / ", "", false},
        [FACET_EXIT] = {"exit / ", "", false},      [FACET_PAUSE] = {"pause [", "]", false},
        [FACET_FREEZE] = {"freeze [", "]", false},  [FACET_NO_REPEAT] = {"", "", false},
        [FACET_DEFER] = {"defer ", "", false},      [FACET_PROPERTIES] = {"", "", true},
        [FACET_UNSUPPORTED] = {"holds ", "", false}};
    if (!forms[facet].opening || (state == 0 && !forms[facet].has_items))
        return;
    wile_span actions = wile__facet_actions(wile_view_state(c->chart, state), facet);
    if (actions.count)
        wile__words_actions(c->text, c->chart, actions, c->actions);
    else
        wile__facet_show_state(c->text, c->chart, state, facet);
    for (const char *item = keep(c); *item;) {
        const char *end = forms[facet].has_items ? strstr(item, ITEM_SEPARATOR) : NULL;
        size_t length = end ? (size_t)(end - item) : strlen(item);
        wile__text_add(c->text, forms[facet].opening);
        wile__text_append(c->text, item, length);
        wile__text_add(c->text, forms[facet].closing);
        add_line(c, state, -1, style);
        item += length + (end ? strlen(ITEM_SEPARATOR) : 0);
    }
}

static const char *outcomes_of_mount(const composer *c, int state)
{
    wile__words_parts(c->text, c->chart, state);
    if (!*keep(c))
        return NULL;
    wile__words_outcomes(c->text, c->chart, state);
    const char *names = keep(c);
    if (*names)
        wile__text_printf(c->text, "outcome%s %s", strchr(names, ',') ? "s" : "", names);
    return keep(c);
}

static int add_state(const composer *c, int state, wile_viz_mark mark)
{
    static const box_kind kinds[] = {[WILE_KIND_PARALLEL] = BOX_PARALLEL,
                                     [WILE_KIND_FINAL] = BOX_FINAL,
                                     [WILE_KIND_CHOICE] = BOX_CHOICE,
                                     [WILE_KIND_HISTORY] = BOX_HISTORY,
                                     [WILE_KIND_DEEP_HISTORY] = BOX_DEEP_HISTORY};
    const wile_state_info *info = wile_view_state(c->chart, state);
    return wile__scene_add_box(c->view, (scene_box){.kind = kinds[info->kind],
                                                    .name = info->name,
                                                    .label = info->label,
                                                    .state = c->box_of ? -1 : state,
                                                    .parent = box_of(c, info->parent),
                                                    .is_sequence = info->is_sequence,
                                                    .outcomes = outcomes_of_mount(c, state),
                                                    .mark = mark});
}

static void add_arrows(const composer *c, scene_arrow arrow, wile_list targets)
{
    for (int i = 0; i < targets.count; i++) {
        arrow.target = own_box(c, targets.items[i]);
        arrow.is_fork = i > 0;
        /* What an earlier version started in may since have moved out. */
        if (arrow.kind != ARROW_INITIAL || wile__scene_holds(c->view, arrow.source, arrow.target))
            wile__scene_add_arrow(c->view, arrow);
    }
}

static void add_initial(const composer *c, int state, wile_viz_mark mark)
{
    const wile_state_info *info = wile_view_state(c->chart, state);
    if (info->kind == WILE_KIND_PARALLEL)
        return;
    if (info->initial_actions.count && c->actions != ACTIONS_HIDDEN) {
        wile__text_add(c->text, "/ ");
        wile__words_actions(c->text, c->chart, info->initial_actions, c->actions);
    }
    bool is_default = wile__is_history_kind(info->kind);
    scene_arrow arrow = {.kind = is_default ? ARROW_AT_ONCE : ARROW_INITIAL,
                         .source = box_of(c, state),
                         .classes = "initial",
                         .text = keep(c),
                         .detail = "",
                         .mark = mark};
    add_arrows(c, arrow, info->initial);
}

static arrow_kind kind_of(const wile_transition_info *info)
{
    if (wile__words_is_timed(info))
        return ARROW_TIMED;
    return info->polled ? ARROW_POLLED : info->eventless ? ARROW_AT_ONCE : ARROW_EVENT;
}

static void add_transition(const composer *c, int transition, wile_viz_mark mark)
{
    const wile_transition_info *info = wile_view_transition(c->chart, transition);
    /* That a sequence ends with its last child, or fails with any, goes without saying. */
    if (info->implied && !info->targets.count && mark.style != WILE_VIZ_MISSED)
        return;
    scene_arrow arrow = {.kind = kind_of(info), .source = own_box(c, info->source), .mark = mark};
    wile__words_detail(c->text, info);
    if (info->targets.count > 1) {
        wile__words_separate(c->text, ", ");
        wile__text_printf(c->text, "%d targets at once", info->targets.count);
    }
    arrow.detail = keep(c);
    wile__words_transition(c->text, c->chart, transition, c->actions);
    if (!info->targets.count) {
        if (*arrow.detail)
            wile__text_printf(c->text, " (%s)", arrow.detail);
        if (mark.note)
            wile__text_printf(c->text, " (%s)", mark.note);
        add_line(c, info->source, c->box_of ? -1 : transition, mark.style);
        return;
    }
    arrow.text = keep(c);
    if (!c->box_of)
        wile__text_printf(c->text, "t%d", transition);
    arrow.classes = keep(c);
    add_arrows(c, arrow, info->targets);
}

static wile_viz_mark given_mark(const wile_viz_mark *marks, int index)
{
    return marks ? marks[index] : unmarked;
}

static void compose_one(const composer *c)
{
    const wile_chart_info *info = wile_view_chart(c->chart);
    for (int state = 1; state < info->state_count; state++)
        add_state(c, state, given_mark(c->options->state_marks, state));
    for (int state = 0; state < info->state_count; state++) {
        for (int facet = 0; facet < STATE_FACET_COUNT; facet++)
            add_facet_line(c, state, facet, WILE_VIZ_UNMARKED);
        add_initial(c, state, unmarked);
        wile_span own = wile_view_state(c->chart, state)->transitions;
        for (int t = own.first; t < own.first + own.count; t++)
            add_transition(c, t, given_mark(c->options->transition_marks, t));
    }
}

/* ---- Two versions in one picture ---- */

typedef struct merger {
    composer before, after;
    comparison found;
} merger;

static void note_former(const merger *m, const char *name, const char *value)
{
    wile__words_separate(m->after.text, ", ");
    wile__text_printf(m->after.text, "%s was %s", name, *value ? value : "none");
}

static wile_viz_mark changed_mark(const merger *m)
{
    const char *note = keep(&m->after);
    return (wile_viz_mark){WILE_VIZ_CHANGED, *note ? note : NULL};
}

static wile_viz_mark state_mark(const merger *m, int state)
{
    int former = m->found.after.state_partner[state];
    if (former < 0)
        return added;
    unsigned changes = wile__compare_state_changes(&m->found, state);
    bool moved = wile__compare_state_moved(&m->found, state);
    int overtaken = m->found.state_overtakes[state];
    if (!changes && !moved && overtaken < 0)
        return unmarked;
    if (changes & 1U << FACET_KIND) {
        const char *name =
            wile__facet_show_state(m->after.text, m->before.chart, former, FACET_KIND);
        note_former(m, name, keep(&m->after));
    }
    if (moved) {
        int parent = wile_view_state(m->before.chart, former)->parent;
        wile__words_separate(m->after.text, ", ");
        wile__text_printf(m->after.text, "moved from %s",
                          parent ? wile_view_state(m->before.chart, parent)->label
                                 : "the top level");
    }
    if (overtaken >= 0) {
        wile__words_separate(m->after.text, ", ");
        wile__text_printf(m->after.text, "now before %s",
                          wile_view_state(m->after.chart, overtaken)->name);
    }
    return changed_mark(m);
}

static wile_viz_mark transition_mark(const merger *m, int transition, unsigned changes)
{
    int former = m->found.after.transition_partner[transition];
    const char *names[FACET_COUNT] = {0};
    const char *values[FACET_COUNT] = {0};
    for (int facet = 0; facet < FACET_COUNT; facet++) {
        if (changes & 1U << facet) {
            names[facet] =
                wile__facet_show_transition(m->after.text, m->before.chart, former, facet);
            values[facet] = keep(&m->after);
        }
    }
    for (int facet = 0; facet < FACET_COUNT; facet++)
        if (names[facet])
            note_former(m, names[facet], values[facet]);
    if (m->found.transition_overtakes[transition] >= 0) {
        wile__words_separate(m->after.text, ", ");
        wile__text_add(m->after.text, "now tried earlier");
    }
    return m->after.text->length ? changed_mark(m) : unmarked;
}

static void merge_transition(const merger *m, int transition)
{
    int former = m->found.after.transition_partner[transition];
    unsigned changes = former < 0 ? 0 : wile__compare_transition_changes(&m->found, transition);
    /* An arrow with a new end is drawn twice, so that both ends show. */
    bool rerouted = former >= 0 && ((changes & 1U << FACET_TARGET) ||
                                    wile__compare_transition_moved(&m->found, transition));
    if (rerouted)
        add_transition(&m->before, former, removed);
    add_transition(&m->after, transition,
                   former < 0 || rerouted ? added : transition_mark(m, transition, changes));
}

static void merge_state(const merger *m, int state)
{
    int former = m->found.after.state_partner[state];
    unsigned changes = former < 0 ? 0 : wile__compare_state_changes(&m->found, state);
    for (int facet = 0; facet < STATE_FACET_COUNT; facet++) {
        bool differs = changes & 1U << facet;
        if (differs)
            add_facet_line(&m->before, former, facet, WILE_VIZ_REMOVED);
        add_facet_line(&m->after, state, facet, differs ? WILE_VIZ_ADDED : WILE_VIZ_UNMARKED);
    }
    bool restarts = changes & (1U << FACET_INITIAL | 1U << FACET_INITIAL_ACTIONS);
    add_initial(&m->after, state, restarts || former < 0 ? added : unmarked);
    if (restarts)
        add_initial(&m->before, former, removed);
    wile_span own = wile_view_state(m->after.chart, state)->transitions;
    for (int t = own.first; t < own.first + own.count; t++)
        merge_transition(m, t);
}

static bool compose_both(const composer *c)
{
    merger m = {.before = *c, .after = *c};
    scene_store *store = c->view->store;
    if (!wile__compare(&m.found, store, c->options->before, c->chart))
        return false;
    const compared_side *before = &m.found.before;
    int *boxes = WILE_NEW(&store->arena, int, before->state_count);
    if (!boxes)
        return false;
    m.before.chart = before->chart;
    m.before.box_of = boxes;
    for (int state = 1; state < m.found.after.state_count; state++)
        add_state(c, state, state_mark(&m, state));
    for (int state = 1; state < before->state_count; state++) {
        int partner = before->state_partner[state];
        boxes[state] = partner >= 0 ? partner : add_state(&m.before, state, removed);
    }
    for (int state = 0; state < m.found.after.state_count; state++)
        merge_state(&m, state);
    for (int state = 1; state < before->state_count; state++)
        for (int facet = 0; facet < STATE_FACET_COUNT && before->state_partner[state] < 0; facet++)
            add_facet_line(&m.before, state, facet, WILE_VIZ_UNMARKED);
    for (int t = 0; t < before->transition_count; t++)
        if (before->transition_partner[t] < 0)
            add_transition(&m.before, t, removed);
    return true;
}

bool wile__compose(scene *view, scene_store *store, const wile_chart *chart,
                   const wile_viz_options *options)
{
    const wile_chart_info *info = wile_view_chart(chart);
    int earlier = options->before ? wile_view_chart(options->before)->state_count : 0;
    if (!wile__scene_open(view, store, info->name ? info->name : "",
                          info->state_count + earlier + 1))
        return false;
    composer c = {.view = view, .options = options, .chart = chart, .text = &store->scratch};
    c.actions = options->hide_actions             ? ACTIONS_HIDDEN
                : options->format == WILE_VIZ_DOT ? ACTIONS_UNQUOTED
                                                  : ACTIONS_IN_FULL;
    if (!options->before)
        compose_one(&c);
    else if (!compose_both(&c))
        return false;
    for (int box = 1; box < view->box_count; box++)
        reverse_lines(&view->boxes[box]);
    for (int i = 0; i < options->active.count; i++)
        for (int box = options->active.items[i]; box > 0; box = view->boxes[box].parent)
            view->boxes[box].mark.style = WILE_VIZ_ACTIVE;
    return !wile__store_failed(store);
}
