/* Compiles one state's transitions, and puts them in the order in which they are tried. */
#include "chart/passes.h"

#include "base/number.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int count_children(const wile_chart *chart, const wile__node *block, wile_row_kind kind)
{
    int count = 0;
    WILE_EACH_CHILD (chart, child, block)
        count += child->row.kind == kind;
    return count;
}

static int compare_ints(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

/* In document order, a clash shows between neighbours. A history stands for its whole parent. */
static void check_orthogonal(wile__compiler *compiler, const wile_row *row, wile_list targets)
{
    const wile_chart *chart = compiler->chart;
    int *sorted = targets.count > 1 ? WILE_NEW(&compiler->spare, int, targets.count) : NULL;
    if (!sorted)
        return;
    for (int i = 0; i < targets.count; i++) {
        const wile__state *target = &chart->states[targets.items[i]];
        sorted[i] = wile__is_history(target) ? target->info.parent : targets.items[i];
    }
    qsort(sorted, (size_t)targets.count, sizeof(int), compare_ints);
    for (int i = 1; i < targets.count; i++)
        if (!wile__orthogonal(chart, sorted[i - 1], sorted[i]))
            wile__complain(compiler, WILE_ERROR, row,
                           "%s and %s cannot both be targets; name one state in each region of a "
                           "parallel state",
                           chart->states[sorted[i - 1]].info.label,
                           chart->states[sorted[i]].info.label);
}

wile_list wile__compile_targets(wile__compiler *compiler, const wile__node *block, int scope)
{
    const wile_chart *chart = compiler->chart;
    int count = count_children(chart, block, WILE_ROW_TARGET);
    int *items = count ? WILE_NEW(compiler->arena, int, count) : NULL;
    wile_list targets = {items, 0};
    const wile_row *resume = NULL;
    WILE_EACH_CHILD (chart, child, block)
        resume = !resume && child->row.kind == WILE_ROW_RESUME ? &child->row : resume;
    if (resume && !count)
        wile__complain(compiler, WILE_ERROR, resume, "a history needs a target to resume");
    WILE_EACH_CHILD (chart, child, block) {
        int target = items && child->row.kind == WILE_ROW_TARGET
                         ? wile__compile_reference(compiler, &child->row, scope)
                         : -1;
        if (target >= 0 && resume) {
            target = wile__implicit_history(chart, target, resume->a != 0);
            if (target < 0)
                wile__complain(
                    compiler, WILE_ERROR, resume,
                    "%s has no children to resume; target its parent, or drop the history",
                    child->row.text);
        }
        if (target >= 0)
            items[targets.count++] = target;
    }
    check_orthogonal(compiler, &block->row, targets);
    return targets;
}

static void add_trigger(wile__compiler *compiler, const wile_row *row, wile_transition_info *info,
                        int *events)
{
    int event = wile__compile_event(compiler, row);
    info->polled |= event == WILE_EVENT_TICK;
    info->wildcard |= event == WILE_EVENT_UNNAMED;
    if (event >= 0 && events)
        events[info->events.count++] = event;
}

static void compile_after(wile__compiler *compiler, const wile_row *row,
                          wile__transition *transition)
{
    wile_transition_info *info = &transition->info;
    if (row->text) {
        info->after_computed = row->text;
        transition->delay = wile__compile_expression(compiler, row, row->text);
        return;
    }
    info->after = wile__compile_duration(compiler, row, row->a);
    info->after_longest = row->c ? wile__compile_duration(compiler, row, row->b) : -1;
    if (row->c && info->after_longest < info->after)
        wile__complain(compiler, WILE_ERROR, row,
                       "a range of delays ends before it starts; put the shortest first");
}

static void compile_merit(wile__compiler *compiler, const wile_row *row,
                          wile__transition *transition)
{
    const char *text = row->text;
    if (!text && row->kind == WILE_ROW_WEIGHT) {
        char buffer[40];
        wile__text number = wile__text_fixed(buffer, sizeof buffer);
        wile__text_number(&number, row->number);
        text = wile__arena_string(compiler->arena, buffer, number.length);
    }
    *(row->kind == WILE_ROW_WEIGHT ? &transition->info.weight : &transition->info.score) = text;
    transition->merit = wile__compile_expression(compiler, row, text);
    const wile__expr *merit =
        transition->merit < 0 ? NULL : &compiler->chart->exprs.nodes[transition->merit];
    if (merit && row->kind == WILE_ROW_WEIGHT && merit->op == WILE_OP_NUMBER &&
        !(merit->value >= 0 && isfinite(merit->value)))
        wile__complain(compiler, WILE_ERROR, row, "a weight must be a finite number, 0 or more");
}

static void compile_option(wile__compiler *compiler, const wile_row *row,
                           wile__transition *transition, int *events)
{
    wile_transition_info *info = &transition->info;
    /* clang-format off */
    switch (row->kind) {
    case WILE_ROW_ON:
    case WILE_ROW_ON_DONE: add_trigger(compiler, row, info, events); break;
    case WILE_ROW_WHEN:
    case WILE_ROW_IF: wile__compile_guard(compiler, row, transition); break;
    case WILE_ROW_WEIGHT:
    case WILE_ROW_SCORE: compile_merit(compiler, row, transition); break;
    case WILE_ROW_ALWAYS: info->eventless = true; break;
    case WILE_ROW_LOCAL: info->local = true; break;
    case WILE_ROW_ALLOW: info->allow = wile__join(compiler, info->allow, " ", row->text); break;
    case WILE_ROW_AFTER: compile_after(compiler, row, transition); break;
    case WILE_ROW_EVERY: info->every = wile__compile_duration(compiler, row, row->a); break;
    case WILE_ROW_COOLDOWN: info->cooldown = wile__compile_duration(compiler, row, row->a); break;
    case WILE_ROW_HELD: info->held = wile__compile_duration(compiler, row, row->a); break;
    case WILE_ROW_PRIORITY:
        if (row->a < INT_MIN || row->a > INT_MAX)
            wile__complain(compiler, WILE_ERROR, row, "a priority must fit in an int");
        info->priority = (int)row->a;
        break;
    default: break;
    }
    /* clang-format on */
}

/* What is wrong with a transition's options taken together, or NULL. */
static const char *contradiction(const wile_transition_info *info, bool triggered, bool in_choice,
                                 bool aimed)
{
    bool waits = info->after >= 0 || info->after_computed;
    bool hears_events = info->events.count || info->wildcard;
    if (in_choice && (triggered || waits || info->every >= 0 || info->held >= 0 || !aimed))
        return "a choice is left at once; its branches need a target, and take no event or delay";
    if (!in_choice && (info->weight || info->score))
        return "weights and scores are for the branches of a choice";
    if (info->eventless && (triggered || waits || info->every >= 0 || info->held >= 0))
        return "an eventless transition takes no event or delay; drop WILE_ALWAYS to poll it";
    if ((info->every >= 0 || info->held >= 0) && hears_events)
        return "every and held are always polled; remove the event";
    if (info->every >= 0 && waits)
        return "a transition has either after or every; remove one";
    if (info->every == 0)
        return "every needs a duration above zero";
    if (info->held >= 0 && !info->guard)
        return "held needs a guard to hold; for a plain delay use after";
    return NULL;
}

static wile__transition blank_transition(int source, const wile_row *row)
{
    wile_transition_info info = {.source = source,
                                 .after = -1,
                                 .after_longest = -1,
                                 .every = -1,
                                 .cooldown = -1,
                                 .held = -1,
                                 .place = wile__place_of(row)};
    return (wile__transition){info, -1, -1, -1, {-1, -1, -1, -1}, false, false};
}

static void compile_transition(wile__compiler *compiler, const wile__node *node,
                               wile__transition *transition)
{
    const wile_chart *chart = compiler->chart;
    wile_transition_info *info = &transition->info;
    bool in_choice = chart->states[compiler->state].info.kind == WILE_KIND_CHOICE;
    int triggers =
        count_children(chart, node, WILE_ROW_ON) + count_children(chart, node, WILE_ROW_ON_DONE);
    int *events = triggers ? WILE_NEW(compiler->arena, int, triggers) : NULL;
    bool given[WILE_ROW_KIND_ROOM] = {false};
    *transition = blank_transition(compiler->state, &node->row);
    info->events.items = events;
    info->targets = wile__compile_targets(compiler, node, compiler->state);
    info->label = wile__transition_label(compiler, info);
    WILE_EACH_CHILD (chart, child, node) {
        wile_row_kind kind = child->row.kind;
        if (given[kind] && wile__row_has(kind, WILE_ROW_ONCE))
            wile__complain(compiler, WILE_ERROR, &child->row,
                           "a transition has this option twice; keep one");
        given[kind] = true;
        compile_option(compiler, &child->row, transition, events);
    }
    wile__compile_actions(compiler, node, &info->actions);
    info->eventless |= in_choice;
    info->polled |= !triggers && !info->eventless;
    transition->timed = info->after >= 0 || info->after_computed || info->every >= 0 ||
                        info->cooldown >= 0 || info->held >= 0;
    const char *cause = contradiction(info, triggers > 0, in_choice, given[WILE_ROW_TARGET]);
    if (cause)
        wile__complain(compiler, WILE_ERROR, &node->row, "%s", cause);
}

static int compile_deferral(wile__compiler *compiler, const wile__node *node, int count)
{
    wile_chart *chart = compiler->chart;
    int index = compiler->rows[WILE_ROW_TRANSITION] + compiler->deferrals++;
    wile__transition *deferral = &chart->transitions[index];
    int *events = WILE_NEW(compiler->arena, int, count);
    *deferral = blank_transition(compiler->state, &node->row);
    deferral->defers = true;
    deferral->info.events.items = events;
    WILE_EACH_CHILD (chart, child, node)
        if (child->row.kind == WILE_ROW_DEFER)
            add_trigger(compiler, &child->row, &deferral->info, events);
    chart->states[compiler->state].info.deferred = deferral->info.events;
    chart->states[compiler->state].info.defers_all = deferral->info.wildcard;
    return index;
}

/* Whether an earlier transition of the state, with no condition, has this trigger and priority. */
static bool claim_trigger(wile__compiler *compiler, const wile_transition_info *info, int index,
                          int trigger)
{
    int *key = WILE_NEW(&compiler->spare, int, 2);
    if (!key)
        return false;
    key[0] = trigger;
    key[1] = info->priority;
    int *first = wile__map_at(&compiler->seen, &compiler->spare, 1 + info->source,
                              (const char *)key, 2 * sizeof(int));
    if (first && *first < 0)
        *first = index;
    return first && *first != index;
}

static void warn_of_twin(wile__compiler *compiler, const wile_row *row, int index)
{
    const wile_chart *chart = compiler->chart;
    const wile__transition *transition = &chart->transitions[index];
    const wile_transition_info *info = &transition->info;
    const char *trigger = NULL;
    if (transition->guard >= 0 || transition->timed || transition->merit >= 0)
        return;
    for (int i = 0; i < info->events.count; i++)
        if (claim_trigger(compiler, info, index, info->events.items[i]))
            trigger = chart->events[info->events.items[i]].info.name;
    if (info->polled && claim_trigger(compiler, info, index, WILE_EVENT_TICK))
        trigger = "the tick";
    if (info->wildcard && claim_trigger(compiler, info, index, WILE_EVENT_UNNAMED))
        trigger = "*";
    if (info->eventless && claim_trigger(compiler, info, index, WILE_EVENT_NONE))
        trigger = "no event";
    if (trigger)
        wile__complain(compiler, WILE_WARNING, row,
                       "a second unguarded transition on %s, at the same priority, never takes it; "
                       "add a guard or a priority",
                       trigger);
}

typedef struct ranked_transition {
    int priority, index;
} ranked_transition;

static int compare_ranks(const void *a, const void *b)
{
    const ranked_transition *first = a;
    const ranked_transition *second = b;
    int order = compare_ints(&second->priority, &first->priority);
    return order ? order : compare_ints(&first->index, &second->index);
}

static void sort_by_priority(wile__compiler *compiler, int *tried, int count)
{
    ranked_transition *ranks =
        count > 1 ? WILE_NEW(&compiler->spare, ranked_transition, count) : NULL;
    if (!ranks)
        return;
    for (int i = 0; i < count; i++)
        ranks[i] =
            (ranked_transition){compiler->chart->transitions[tried[i]].info.priority, tried[i]};
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    for (int i = 0; i < count; i++)
        tried[i] = ranks[i].index;
}

void wile__compile_transitions(wile__compiler *compiler, const wile__node *node)
{
    wile_chart *chart = compiler->chart;
    wile__state *state = &chart->states[compiler->state];
    int declared = count_children(chart, node, WILE_ROW_TRANSITION);
    int deferred = count_children(chart, node, WILE_ROW_DEFER);
    int *tried = declared + deferred ? WILE_NEW(compiler->arena, int, declared + 1) : NULL;
    int count = 0;
    state->info.transitions.first = chart->info.transition_count;
    if (!tried)
        return;
    WILE_EACH_CHILD (chart, child, node) {
        if (child->row.kind != WILE_ROW_TRANSITION)
            continue;
        int index = tried[count++] = chart->info.transition_count++;
        compile_transition(compiler, child, &chart->transitions[index]);
        if (declared > 1)
            warn_of_twin(compiler, &child->row, index);
    }
    state->info.transitions.count = count;
    if (deferred)
        tried[count++] = compile_deferral(compiler, node, deferred);
    sort_by_priority(compiler, tried, count);
    state->tried = (wile_list){tried, count};
}
