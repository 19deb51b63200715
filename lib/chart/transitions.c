/* Compiles one state's transitions, and puts them in the order in which they are tried. */
#include "chart/passes.h"

#include "base/number.h"
#include "chart/precedence.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    if (row->text && row->number == 0) {
        info->after_computed = row->text;
        compiler->transition = -1;
        transition->durations[WILE_TIMER_AFTER] =
            wile__compile_expression(compiler, row, row->text);
        return;
    }
    wile__duration shortest = wile__compile_duration(compiler, row, row->text, row->a);
    transition->durations[WILE_TIMER_AFTER] = shortest.root;
    info->after_text = shortest.text;
    if (shortest.root >= 0 && !row->c)
        info->after_computed = shortest.text;
    else
        info->after = shortest.time;
    if (!row->c)
        return;
    wile__duration longest = wile__compile_duration(compiler, row, row->detail, row->b);
    transition->longest = longest.root;
    info->after_longest = longest.time;
    info->after_longest_text = longest.text;
    if (shortest.root < 0 && longest.root < 0 && longest.time < shortest.time)
        wile__complain(compiler, WILE_ERROR, row,
                       "a range of delays ends before it starts; put the shortest first");
}

static void compile_timer(wile__compiler *compiler, const wile_row *row, int *root, wile_time *time,
                          const char **text)
{
    wile__duration duration = wile__compile_duration(compiler, row, row->text, row->a);
    *root = duration.root;
    *time = duration.time;
    *text = duration.text;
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
    int *roots = transition->durations;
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
    case WILE_ROW_EVERY: compile_timer(compiler, row, &roots[WILE_TIMER_EVERY], &info->every, &info->every_text); break;
    case WILE_ROW_COOLDOWN: compile_timer(compiler, row, &roots[WILE_TIMER_COOLDOWN], &info->cooldown, &info->cooldown_text); break;
    case WILE_ROW_HELD: compile_timer(compiler, row, &roots[WILE_TIMER_HELD], &info->held, &info->held_text); break;
    case WILE_ROW_PRIORITY:
        if (row->a < INT_MIN || row->a > INT_MAX)
            wile__complain(compiler, WILE_ERROR, row, "a priority must fit in an int");
        info->priority = (int)row->a;
        info->is_else_ = row->c == WILE_PRIORITY_IS_ELSE;
        break;
    default: break;
    }
    /* clang-format on */
}

/* What is wrong with a transition's options taken together, or NULL. */
static const char *contradiction(const wile__transition *transition, bool triggered, bool in_choice,
                                 bool aimed)
{
    const wile_transition_info *info = &transition->info;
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
    if (info->every == 0 && transition->durations[WILE_TIMER_EVERY] < 0)
        return "every needs a duration above zero";
    if (info->held >= 0 && !info->guard)
        return "held needs a guard to hold; for a plain delay use after";
    return NULL;
}

static wile__transition blank_transition(const wile__compiler *compiler, const wile_row *row)
{
    wile_transition_info info = {.source = compiler->state,
                                 .after = -1,
                                 .after_longest = -1,
                                 .every = -1,
                                 .cooldown = -1,
                                 .held = -1,
                                 .place = wile__place_of(row),
                                 .mount = wile__mount_number(compiler, row)};
    return (wile__transition){.info = info,
                              .guard = -1,
                              .merit = -1,
                              .durations = {-1, -1, -1, -1},
                              .longest = -1,
                              .timers = {-1, -1, -1, -1}};
}

static void compile_transition(wile__compiler *compiler, const wile__node *node, int index)
{
    const wile_chart *chart = compiler->chart;
    wile__transition *transition = &chart->transitions[index];
    wile_transition_info *info = &transition->info;
    bool in_choice = chart->states[compiler->state].info.kind == WILE_KIND_CHOICE;
    int triggers = wile__count_children(chart, node, WILE_ROW_ON) +
                   wile__count_children(chart, node, WILE_ROW_ON_DONE);
    int *events = triggers ? WILE_NEW(compiler->arena, int, triggers) : NULL;
    bool given[WILE_ROW_KIND_ROOM] = {false};
    *transition = blank_transition(compiler, &node->row);
    info->events.items = events;
    info->targets = wile__compile_targets(compiler, node, compiler->state);
    compiler->transition_rows[index] = &node->row;
    WILE_EACH_CHILD (chart, child, node) {
        wile_row_kind kind = child->row.kind;
        if (given[kind] && wile__row_has(kind, WILE_ROW_ONCE))
            wile__complain(compiler, WILE_ERROR, &child->row,
                           "a transition has this option twice; keep one");
        given[kind] = true;
        info->resumes |= kind == WILE_ROW_RESUME && child->row.b;
        compiler->transition = index;
        compile_option(compiler, &child->row, transition, events);
    }
    info->label = wile__transition_label(compiler, info);
    compiler->transition = index;
    wile__compile_actions(compiler, node, &info->actions);
    compiler->transition = -1;
    info->eventless |= in_choice;
    info->polled |= !triggers && !info->eventless;
    transition->timed = info->after >= 0 || info->after_computed || info->every >= 0 ||
                        info->cooldown >= 0 || info->held >= 0;
    info->at_deadline = chart->info.exact_time && !triggers && info->held < 0 &&
                        (info->after >= 0 || info->after_computed || info->every >= 0);
    const char *cause = contradiction(transition, triggers > 0, in_choice, given[WILE_ROW_TARGET]);
    if (cause)
        wile__complain(compiler, WILE_ERROR, &node->row, "%s", cause);
}

static int compile_deferral(wile__compiler *compiler, const wile__node *node, int count)
{
    wile_chart *chart = compiler->chart;
    int index = compiler->most_transitions + compiler->deferrals++;
    wile__transition *deferral = &chart->transitions[index];
    int *events = WILE_NEW(compiler->arena, int, count);
    *deferral = blank_transition(compiler, &node->row);
    deferral->defers = true;
    deferral->info.events.items = events;
    WILE_EACH_CHILD (chart, child, node)
        if (child->row.kind == WILE_ROW_DEFER)
            add_trigger(compiler, &child->row, &deferral->info, events);
    chart->states[compiler->state].info.deferred = deferral->info.events;
    chart->states[compiler->state].info.defers_all = deferral->info.wildcard;
    return index;
}

/* Gives the state in hand a transition on one of its completion events: to `target`, or if that is
 * 0, one that finishes its sequence. It comes after the state's own, whatever their priority. */
static void add_implied(wile__compiler *compiler, int event, int target, int priority)
{
    wile_chart *chart = compiler->chart;
    const wile_row *row = &wile__state_node(chart, compiler->state)->row;
    int *items = WILE_NEW(compiler->arena, int, 2);
    if (!items)
        return;
    int index = chart->info.transition_count++;
    wile_transition_info *info = &chart->transitions[index].info;
    chart->transitions[index] = blank_transition(compiler, row);
    compiler->transition_rows[index] = row;
    items[0] = event;
    items[1] = target;
    info->events = (wile_list){&items[0], 1};
    info->targets = (wile_list){&items[1], target != 0};
    info->priority = priority;
    info->implied = true;
    info->label = wile__transition_label(compiler, info);
    if (!target)
        wile__add_finish(compiler, chart->states[compiler->state].info.parent,
                         chart->events[event].info.outcome, &info->actions);
    if (!compiler->event_uses[event].listener)
        compiler->event_uses[event].listener = row;
}

/* A sequence is an ordinary compound state whose children each get
 *
 *     on done Failed do (the sequence finishes with Failed)
 *     on done -> (the next child), or for the last, do (the sequence finishes) */
static void continue_sequence(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    const wile_state_info *child = &chart->states[compiler->state].info;
    int failure = wile__outcome_event(chart, compiler->state, WILE_FAILED);
    int priority = 0;
    for (int i = child->transitions.first; i < chart->info.transition_count; i++) {
        const wile_transition_info *own = &chart->transitions[i].info;
        for (int n = 0; n < own->events.count; n++)
            if (chart->events[own->events.items[n]].info.completes == compiler->state &&
                own->priority < priority)
                priority = own->priority;
    }
    if (failure != child->completion)
        add_implied(compiler, failure, 0, priority);
    if (child->completion >= 0)
        add_implied(compiler, child->completion,
                    wile__next_child(chart, child->parent, compiler->state), priority);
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
    if (transition->guard >= 0 || transition->timed || transition->merit >= 0 ||
        chart->states[info->source].info.no_repeat)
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
    if (first->priority != second->priority)
        return first->priority > second->priority ? -1 : 1;
    return first->index - second->index;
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
    int declared = wile__count_children(chart, node, WILE_ROW_TRANSITION);
    int deferred = wile__count_children(chart, node, WILE_ROW_DEFER);
    bool in_sequence = compiler->state && chart->states[state->info.parent].info.is_sequence;
    int *tried =
        declared + deferred || in_sequence ? WILE_NEW(compiler->arena, int, declared + 3) : NULL;
    int count = 0;
    state->info.transitions.first = chart->info.transition_count;
    if (!tried)
        return;
    WILE_EACH_CHILD (chart, child, node) {
        if (child->row.kind != WILE_ROW_TRANSITION)
            continue;
        int index = tried[count++] = chart->info.transition_count++;
        compile_transition(compiler, child, index);
        if (declared > 1)
            warn_of_twin(compiler, &child->row, index);
    }
    if (in_sequence)
        continue_sequence(compiler);
    while (state->info.transitions.first + count < chart->info.transition_count) {
        tried[count] = state->info.transitions.first + count;
        count++;
    }
    state->info.transitions.count = count;
    if (deferred)
        tried[count++] = compile_deferral(compiler, node, deferred);
    sort_by_priority(compiler, tried, count);
    state->tried = (wile_list){tried, count};
}
