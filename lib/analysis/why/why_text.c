#include "analysis/why/why_text.h"

#include "chart/value_names.h"
#include "engine/timers.h"
#include "engine/values.h"

#include <math.h>

/* Lists the values that an expression reads, each once, and then its named constants. */
typedef struct value_list {
    wile__text *text;
    const wile_chart *chart;
    const wile__expr *whole;
    const wile__expr *seen[8];
    size_t count;
} value_list;

static bool is_spelt(const wile__expr *node, const char *text, size_t length)
{
    return (size_t)node->length == length && memcmp(node->source, text, length) == 0;
}

static void list_value(void *user, const wile__expr *leaf, double value, wile_type type)
{
    value_list *list = user;
    bool says_it_all = type == WILE_TYPE_BOOL && leaf == list->whole;
    for (size_t i = 0; i < list->count; i++)
        says_it_all |= is_spelt(list->seen[i], leaf->source, (size_t)leaf->length);
    if (says_it_all || list->count == WILE_COUNT(list->seen))
        return;
    wile__text_printf(list->text, "%s%.*s = ", list->count ? ", " : " (", leaf->length,
                      leaf->source);
    if (leaf->is_string)
        wile__text_quoted(list->text, list->chart->strings.items[(int)value]);
    else
        wile__text_named_value(list->text, list->chart, leaf->enumeration, value, type);
    list->seen[list->count++] = leaf;
}

/* As 15, 200ms, "ouch" and an enum's Slash do, and SIGHT does not. */
static bool shows_its_value(const wile_chart *chart, const wile__expr *number)
{
    const char *name = wile__value_name(chart, number->enumeration, number->value);
    if (!number->is_named || (name && is_spelt(number, name, strlen(name))))
        return true;
    if (number->is_string)
        return *number->source == '"' || *number->source == '\'';
    return strspn(number->source, "-0123456789.ms ") >= (size_t)number->length &&
           strchr("-0123456789.", *number->source);
}

static void list_constants(value_list *list, int root)
{
    const wile__expr *node = &list->chart->exprs.nodes[root];
    if (node->op == WILE_OP_NUMBER && !shows_its_value(list->chart, node)) {
        /* Beside a float it has been rounded to one, and should still read as 0.1. */
        bool fits_float = wile__value_round(WILE_TYPE_FLOAT, node->value) == node->value &&
                          node->value != floor(node->value);
        list_value(list, node, node->value, fits_float ? WILE_TYPE_FLOAT : WILE_TYPE_DOUBLE);
    }
    if (node->op == WILE_OP_PREDICATE && node->use->roots)
        for (int i = 0; i < node->use->callee.argument_count; i++)
            list_constants(list, node->use->roots[i]);
    if (node->left >= 0)
        list_constants(list, node->left);
    if (node->right >= 0)
        list_constants(list, node->right);
}

/* Such as " (distance = 20, SIGHT = 15)", or nothing. */
static void text_values_read(wile__text *text, wile__rehearsal *rehearsal, int root)
{
    const wile_chart *chart = rehearsal->step->call.chart;
    value_list list = {.text = text, .chart = chart, .whole = &chart->exprs.nodes[root]};
    wile__value_heard_fn *on_read = rehearsal->on_read;
    void *user = rehearsal->user;
    rehearsal->on_read = list_value;
    rehearsal->user = &list;
    wile__evaluate(rehearsal->step, root);
    rehearsal->on_read = on_read;
    rehearsal->user = user;
    list_constants(&list, root);
    wile__text_add(text, list.count ? ")" : "");
}

/* Of a && b && c, names only the part that fails. */
static void text_false_guard(wile__text *text, wile__rehearsal *rehearsal, int root)
{
    const wile__expr *nodes = rehearsal->step->call.chart->exprs.nodes;
    while (nodes[root].op == WILE_OP_AND)
        root =
            wile__holds(rehearsal->step, nodes[root].left) ? nodes[root].right : nodes[root].left;
    wile__text_printf(text, "%.*s is false", nodes[root].length, nodes[root].source);
    text_values_read(text, rehearsal, root);
}

/* Such as "; weight 3, chance 75%" or "; score 0.5". */
static void text_odds(wile__text *text, const wile_chart *chart, const wile_verdict *verdict)
{
    if (isnan(verdict->merit))
        return;
    wile__text_add(text,
                   chart->transitions[verdict->transition].info.weight ? "; weight " : "; score ");
    wile__text_number(text, verdict->merit);
    if (verdict->chance <= 0)
        return;
    /* To a tenth, but never rounded to a certainty either way. */
    double percent = round(verdict->chance * 1000) / 10;
    wile__text_add(text, ", chance ");
    if (percent == 0)
        wile__text_add(text, "under 0.1");
    else if (percent == 100 && verdict->chance < 1)
        wile__text_add(text, "over 99.9");
    else
        wile__text_number(text, percent);
    wile__text_add(text, "%");
}

static void text_no_merit(wile__text *text, wile__rehearsal *rehearsal, const wile_verdict *verdict)
{
    const wile__transition *branch = &rehearsal->step->call.chart->transitions[verdict->transition];
    wile__text_printf(text, "no chance: its %s is ", branch->info.weight ? "weight" : "score");
    wile__text_number(text, verdict->merit);
    text_values_read(text, rehearsal, branch->merit);
}

/* To the millisecond, rounded up. */
static void text_wait(wile__text *text, const char *before, wile_time time, const char *after)
{
    bool seconds = time > 999000000;
    wile_time milliseconds = (time + 999999) / 1000000;
    wile__text_add(text, before);
    wile__text_number(text, (double)milliseconds / (seconds ? 1000 : 1));
    wile__text_printf(text, " %s%s", seconds ? "s" : "ms", after);
}

static void text_event(wile__text *text, const wile_chart *chart, const wile_event_info *event)
{
    if (event->completes < 0) {
        wile__text_add(text, event->name);
        return;
    }
    wile__text_printf(text, "%s to complete", chart->states[event->completes].info.label);
    if (event->outcome)
        wile__text_printf(text, " with %s", event->outcome);
}

static void text_frozen(wile__text *text, wile__rehearsal *rehearsal, int state)
{
    const wile__step *step = rehearsal->step;
    const wile_chart *chart = step->call.chart;
    const wile__state *frozen = &chart->states[wile__frozen_by(chart, step->brain, state)];
    wile__text_printf(text, "%s is frozen while %s", frozen->info.label, frozen->info.freeze);
    text_values_read(text, rehearsal, frozen->freeze);
}

/* What becomes of a timer in exact time, once its deadline has come. */
static void text_deadline(wile__text *text, const wile__step *step, const wile_verdict *verdict)
{
    const wile__transition *timer = &step->call.chart->transitions[verdict->transition];
    wile_time left = wile__get64(step->brain + wile__deadline_cell(timer));
    bool is_blocked = verdict->reason == WILE_WHY_GUARD_FALSE ||
                      verdict->reason == WILE_WHY_COOLING || verdict->reason == WILE_WHY_OUTRANKED;
    if (left == 0 && verdict->reason == WILE_WHY_FIRES && step->passed > 0)
        text_wait(text, " at its deadline, ", step->passed, " into the tick");
    else if (left == 0 && verdict->reason == WILE_WHY_FIRES)
        wile__text_add(text, " at its deadline");
    else if (left == WILE_TIMER_OVERDUE && timer->info.every < 0 &&
             verdict->reason != WILE_WHY_FROZEN)
        wile__text_add(text, "; it is overdue");
    else if (left > 0 && timer->info.every >= 0 && is_blocked)
        wile__text_add(text, "; it skips this beat");
}

static void text_triggers(wile__text *text, const wile_chart *chart,
                          const wile_transition_info *info)
{
    const char *joint = "waits for ";
    for (int i = 0; i < info->events.count; i++, joint = " or ") {
        wile__text_add(text, joint);
        text_event(text, chart, &chart->events[info->events.items[i]].info);
    }
    if (info->wildcard || info->polled)
        wile__text_printf(text, "%s%s", joint,
                          !info->polled    ? "any event"
                          : info->wildcard ? "any event or a tick"
                                           : "a tick");
    if (info->eventless)
        wile__text_add(text, "eventless, so tried after this microstep");
}

static void text_rival(wile__text *text, const wile_chart *chart, const wile_verdict *verdict)
{
    const wile_transition_info *loser = &chart->transitions[verdict->transition].info;
    const wile_transition_info *rival = &chart->transitions[verdict->rival].info;
    wile__text_add(text, "outranked by ");
    wile__text_add(text, chart->transitions[verdict->rival].info.label);
    if (rival->source == loser->source && (rival->weight || rival->score))
        wile__text_add(text, rival->weight ? " (drawn by weight)" : " (highest score)");
    else if (rival->priority != loser->priority)
        wile__text_printf(text, " (priority %d)", rival->priority);
    else if (rival->source == loser->source)
        wile__text_add(text, " (declared first)");
    else
        wile__text_add(text, wile__within(chart, rival->source, loser->source) ? " (deeper)"
                                                                               : " (picked first)");
}

void wile__text_verdict(wile__text *text, wile__rehearsal *rehearsal, const wile_verdict *verdict)
{
    const wile_chart *chart = rehearsal->step->call.chart;
    const char *skipped =
        rehearsal->skipped < 0 ? NULL : chart->actions[rehearsal->skipped].info.name;
    switch (verdict->reason) {
    case WILE_WHY_FIRES:
        wile__text_add(text, verdict->ahead ? "would fire next" : "would fire");
        text_odds(text, chart, verdict);
        break;
    case WILE_WHY_GUARD_FALSE:
        text_false_guard(text, rehearsal, chart->transitions[verdict->transition].guard);
        break;
    case WILE_WHY_TOO_SOON:
        text_wait(text, "", verdict->remaining, " to go");
        break;
    case WILE_WHY_COOLING:
        text_wait(text, "cooling down for ", verdict->remaining, "");
        break;
    case WILE_WHY_NOT_HELD:
        wile__text_add(text, chart->transitions[verdict->transition].info.guard);
        text_wait(text, " must hold for ", verdict->remaining, " more");
        break;
    case WILE_WHY_OUTRANKED:
        if (rehearsal->is_past_deadline)
            wile__text_printf(text, "ready, but %s is due earlier in the tick",
                              chart->transitions[verdict->rival].info.label);
        else
            text_rival(text, chart, verdict);
        text_odds(text, chart, verdict);
        break;
    case WILE_WHY_NO_MERIT:
        text_no_merit(text, rehearsal, verdict);
        break;
    case WILE_WHY_UNDECIDED:
        wile__text_printf(text, "undecided until %s has run and a guard function can be asked",
                          skipped ? skipped : "an action");
        return;
    case WILE_WHY_DEFERRED:
        wile__text_printf(text, "deferred by %s", chart->states[verdict->state].info.label);
        break;
    case WILE_WHY_FROZEN:
        text_frozen(text, rehearsal, verdict->state);
        break;
    case WILE_WHY_SPENT:
        wile__text_printf(text, "has already fired since %s was entered",
                          verdict->state ? chart->states[verdict->state].info.label : "the chart");
        break;
    case WILE_WHY_REPEATS:
        wile__text_add(text, "was taken last time, and may not repeat");
        break;
    case WILE_WHY_OTHER_TRIGGER:
        text_triggers(text, chart, &chart->transitions[verdict->transition].info);
        break;
    }
    if (verdict->transition >= 0 && chart->transitions[verdict->transition].info.at_deadline &&
        verdict->reason != WILE_WHY_OTHER_TRIGGER)
        text_deadline(text, rehearsal->step, verdict);
    /* The game's action may change the fields that the verdict read. */
    if (skipped && verdict->reason != WILE_WHY_COOLING)
        wile__text_printf(text, "; judged without running %s", skipped);
}
