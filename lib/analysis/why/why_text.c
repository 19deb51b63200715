#include "analysis/why/why_text.h"

#include "base/number.h"

/* Lists the values that an expression reads, each once. */
typedef struct value_list {
    wile__tap tap; /* first, so that the tap leads back here */
    wile__text *text;
    const wile__expr *whole;
    const wile__expr *seen[8];
    size_t count;
} value_list;

static void list_value(wile__tap *tap, const wile__expr *leaf, double value, wile_type type)
{
    value_list *list = (value_list *)tap;
    bool says_it_all = type == WILE_TYPE_BOOL && leaf == list->whole;
    for (size_t i = 0; i < list->count; i++)
        says_it_all |= list->seen[i]->op == leaf->op && list->seen[i]->index == leaf->index &&
                       list->seen[i]->value == leaf->value;
    if (says_it_all || list->count == WILE_COUNT(list->seen))
        return;
    wile__text_printf(list->text, "%s%.*s = ", list->count ? ", " : " (", leaf->length,
                      leaf->source);
    wile__text_value(list->text, value, type);
    list->seen[list->count++] = leaf;
}

/* Of a && b && c, names only the part that fails. */
static void text_false_guard(wile__text *text, wile__step *step, int root)
{
    const wile__expr *nodes = step->call.chart->exprs.nodes;
    while (nodes[root].op == WILE_OP_AND)
        root = wile__holds(step, nodes[root].left) ? nodes[root].right : nodes[root].left;
    value_list list = {.tap = {.on_read = list_value}, .text = text, .whole = &nodes[root]};
    wile__text_printf(text, "%.*s is false", nodes[root].length, nodes[root].source);
    step->tap = &list.tap;
    wile__evaluate(step, root);
    step->tap = NULL;
    wile__text_add(text, list.count ? ")" : "");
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

static void text_triggers(wile__text *text, const wile_chart *chart,
                          const wile_transition_info *info)
{
    const char *joint = "waits for ";
    for (int i = 0; i < info->events.count; i++, joint = " or ")
        wile__text_printf(text, "%s%s", joint, chart->events[info->events.items[i]].info.name);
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

void wile__text_verdict(wile__text *text, wile__step *step, const wile_verdict *verdict)
{
    const wile_chart *chart = step->call.chart;
    switch (verdict->reason) {
    case WILE_WHY_FIRES:
        wile__text_add(text, "would fire");
        break;
    case WILE_WHY_GUARD_FALSE:
        text_false_guard(text, step, chart->transitions[verdict->transition].guard);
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
        text_rival(text, chart, verdict);
        break;
    case WILE_WHY_DEFERRED:
        wile__text_printf(text, "deferred by %s", chart->states[verdict->state].info.label);
        break;
    default:
        text_triggers(text, chart, &chart->transitions[verdict->transition].info);
        break;
    }
}
