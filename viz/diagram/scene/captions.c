#include "captions.h"

#include "base/number.h"

#include <string.h>

void wile__words_separate(wile__text *text, const char *separator)
{
    if (text->length)
        wile__text_add(text, separator);
}

void wile__words_expression(wile__text *text, const char *expression)
{
    static const char blanks[] = " \t\r\n";
    const char *at = expression + strspn(expression, blanks);
    while (*at) {
        size_t word = strcspn(at, blanks);
        wile__text_append(text, at, word);
        at += word + strspn(at + word, blanks);
        wile__text_add(text, *at ? " " : "");
    }
}

static void add_expression(wile__text *text, const char *before, const char *expression,
                           const char *after)
{
    if (!expression)
        return;
    wile__text_add(text, before);
    wile__words_expression(text, expression);
    wile__text_add(text, after);
}

static void add_duration(wile__text *text, const char *separator, const char *word, wile_time time)
{
    if (time < 0)
        return;
    wile__words_separate(text, separator);
    wile__text_add(text, word);
    wile__text_duration(text, time);
}

static const char *event_name(const wile_chart *chart, int index)
{
    const wile_event_info *event = wile_view_event(chart, index);
    return event ? event->name : "?";
}

static void add_action(wile__text *text, const wile_chart *chart, const wile_action_info *action)
{
    switch (action->kind) {
    case WILE_ACTION_CALL:
        wile__text_add(text, action->name);
        if (action->arguments) {
            add_expression(text, "(", action->arguments, ")");
        } else if (action->has_argument) {
            wile__text_add(text, "(");
            wile__text_number(text, action->argument);
            wile__text_add(text, ")");
        }
        break;
    case WILE_ACTION_RAISE:
        wile__text_printf(text, "raise %s", event_name(chart, action->event));
        break;
    case WILE_ACTION_SEND:
        wile__text_printf(text, "send %s", event_name(chart, action->event));
        add_duration(text, " ", "in ", action->delay > 0 ? action->delay : -1);
        add_expression(text, " as ", action->name, "");
        break;
    case WILE_ACTION_FINISH:
        wile__text_add(text, "finish");
        add_expression(text, " ", action->name, "");
        break;
    case WILE_ACTION_CANCEL:
        wile__text_printf(text, "cancel %s", action->name);
        break;
    case WILE_ACTION_ASSIGN:
        wile__text_add(text, action->name);
        add_expression(text, " = ", action->expression, "");
        break;
    case WILE_ACTION_LOG:
        wile__text_add(text, "log");
        add_expression(text, " ", action->name, "");
        add_expression(text, " ", action->expression, "");
        break;
    case WILE_ACTION_IF:
        add_expression(text, "if (", action->expression, ") {");
        break;
    case WILE_ACTION_ELSE:
        wile__text_add(text, "} else ");
        add_expression(text, "if (", action->expression, ") ");
        wile__text_add(text, "{");
        break;
    case WILE_ACTION_END:
        wile__text_add(text, "}");
        break;
    case WILE_ACTION_UNSUPPORTED:
        add_expression(text, "", action->name, "");
        break;
    }
}

void wile__words_actions(wile__text *text, const wile_chart *chart, wile_span actions)
{
    bool opened = false;
    for (int i = 0; i < actions.count; i++) {
        const wile_action_info *action = wile_view_action(chart, actions.first + i);
        bool closes = action->kind == WILE_ACTION_ELSE || action->kind == WILE_ACTION_END;
        if (i)
            wile__text_add(text, opened || closes ? " " : ", ");
        add_action(text, chart, action);
        opened = action->kind == WILE_ACTION_IF || action->kind == WILE_ACTION_ELSE;
    }
}

void wile__words_events(wile__text *text, const wile_chart *chart, wile_list events, bool all)
{
    for (int i = 0; i < events.count; i++)
        wile__text_printf(text, "%s%s", i ? ", " : "", event_name(chart, events.items[i]));
    if (all)
        wile__text_add(text, events.count ? ", *" : "*");
}

bool wile__words_is_timed(const wile_transition_info *transition)
{
    return transition->polled &&
           (transition->after >= 0 || transition->after_computed || transition->every >= 0);
}

void wile__words_delay(wile__text *text, const wile_transition_info *transition)
{
    if (transition->after_computed) {
        wile__words_separate(text, " ");
        add_expression(text, "after (", transition->after_computed, ")s");
    } else {
        add_duration(text, " ", "after ", transition->after);
        if (transition->after_longest > transition->after)
            add_duration(text, "", "..", transition->after_longest);
    }
    add_duration(text, " ", "every ", transition->every);
}

static bool competes(const wile_transition_info *transition)
{
    return transition->weight || transition->score;
}

void wile__words_transition(wile__text *text, const wile_chart *chart, int transition,
                            bool hide_actions)
{
    const wile_transition_info *info = wile_view_transition(chart, transition);
    bool is_branch = wile_view_state(chart, info->source)->kind == WILE_KIND_CHOICE;
    wile__words_events(text, chart, info->events, info->wildcard);
    /* As in C, a guard or a delay that stands alone is polled. */
    if (info->polled && (text->length || !(info->guard || wile__words_is_timed(info)))) {
        wile__words_separate(text, ", ");
        wile__text_add(text, "tick");
    }
    if (info->eventless && !is_branch)
        wile__text_add(text, "always");
    wile__words_delay(text, info);
    add_expression(text, text->length ? " [" : "[", info->guard, "]");
    add_expression(text, text->length ? " weight " : "weight ", info->weight, "");
    add_expression(text, text->length ? " score " : "score ", info->score, "");
    if (is_branch && !info->guard && !competes(info))
        wile__text_add(text, "[else]");
    if (info->actions.count && !hide_actions) {
        wile__text_add(text, " / ");
        wile__words_actions(text, chart, info->actions);
    }
}

void wile__words_detail(wile__text *text, const wile_transition_info *transition)
{
    if (transition->priority)
        wile__text_printf(text, "priority %d", transition->priority);
    add_duration(text, ", ", "held ", transition->held);
    add_duration(text, ", ", "cooldown ", transition->cooldown);
    if (transition->local && transition->targets.count) {
        wile__words_separate(text, ", ");
        wile__text_add(text, "local");
    }
}

size_t wile__words_character(wile__text *text, const char *string)
{
    size_t size = wile__utf8_length(string);
    unsigned char first = (unsigned char)string[0];
    bool is_not_xml =
        strncmp(string, "\xEF\xBF\xBE", 3) == 0 || strncmp(string, "\xEF\xBF\xBF", 3) == 0;
    if (first == '\n' || first == '\r' || first == '\t')
        wile__text_add(text, " ");
    else if (!size || first < ' ' || first == 0x7F || is_not_xml)
        wile__text_add(text, "\xEF\xBF\xBD");
    else
        wile__text_append(text, string, size);
    return size ? size : 1;
}
