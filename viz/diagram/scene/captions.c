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

void wile__words_duration(wile__text *text, wile_time time, const char *written)
{
    if (written)
        wile__words_expression(text, written);
    else if (time >= 0)
        wile__text_duration(text, time);
}

static void add_duration(wile__text *text, const char *separator, const char *word, wile_time time,
                         const char *written)
{
    if (time < 0 && !written)
        return;
    wile__words_separate(text, separator);
    wile__text_add(text, word);
    wile__words_duration(text, time, written);
}

/* A part's private event is named after its copy, as in ToMine/stuck. Within that copy it reads as
 * it was written. */
static const char *event_name(const wile_chart *chart, int state, int index)
{
    const wile_event_info *event = wile_view_event(chart, index);
    if (!event)
        return "?";
    for (; state > 0 && wile_view_chart(chart)->mount_count;
         state = wile_view_state(chart, state)->parent) {
        const char *label = wile_view_state(chart, state)->label;
        size_t length = strlen(label);
        if (strncmp(event->name, label, length) == 0 && event->name[length] == '/')
            return event->name + length + 1;
    }
    return event->name;
}

/* Release 1.0 wrote done.state.Patrol, and the DOT of a chart that it could draw must not change.
 */
static bool can_say_done(const wile_chart *chart, int state)
{
    const wile_state_info *info = wile_view_state(chart, state);
    return wile_view_chart(chart)->exact_time || wile_view_chart(chart)->mount_count ||
           info->outcomes.count || info->is_sequence ||
           wile_view_state(chart, info->parent)->is_sequence;
}

static void add_event(wile__text *text, const wile_chart *chart, int state, int index)
{
    const wile_event_info *event = wile_view_event(chart, index);
    if (event && state > 0 && event->completes == state && can_say_done(chart, state)) {
        wile__text_add(text, "done");
        add_expression(text, " ", event->outcome, "");
    } else {
        wile__text_add(text, event_name(chart, state, index));
    }
}

/* As much of a script as tells it from another, on one line. */
static void add_first_words(wile__text *text, const char *script)
{
    enum { MOST_BYTES = 32 };
    char buffer[MOST_BYTES + sizeof "..."];
    wile__text words = wile__text_fixed(buffer, sizeof buffer);
    wile__words_expression(&words, script);
    wile__text_printf(text, " %s", buffer);
}

static void add_action(wile__text *text, const wile_chart *chart, const wile_action_info *action,
                       action_words how)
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
        wile__text_printf(text, "raise %s", event_name(chart, action->state, action->event));
        break;
    case WILE_ACTION_SEND:
        wile__text_printf(text, "send %s", event_name(chart, action->state, action->event));
        add_duration(text, " ", "in ", action->delay > 0 ? action->delay : -1, action->delay_text);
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
        if (action->expression && how == ACTIONS_IN_FULL)
            add_first_words(text, action->expression);
        break;
    }
}

void wile__words_actions(wile__text *text, const wile_chart *chart, wile_span actions,
                         action_words how)
{
    bool opened = false;
    for (int i = 0; i < actions.count && how != ACTIONS_HIDDEN; i++) {
        const wile_action_info *action = wile_view_action(chart, actions.first + i);
        bool closes = action->kind == WILE_ACTION_ELSE || action->kind == WILE_ACTION_END;
        if (i)
            wile__text_add(text, opened || closes ? " " : ", ");
        add_action(text, chart, action, how);
        opened = action->kind == WILE_ACTION_IF || action->kind == WILE_ACTION_ELSE;
    }
}

void wile__words_events(wile__text *text, const wile_chart *chart, int state, wile_list events,
                        bool all)
{
    for (int i = 0; i < events.count; i++) {
        wile__text_add(text, i ? ", " : "");
        add_event(text, chart, state, events.items[i]);
    }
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
    if (transition->after_computed && !transition->after_text) {
        wile__words_separate(text, " ");
        add_expression(text, "after (", transition->after_computed, ")s");
    } else {
        add_duration(text, " ", "after ", transition->after, transition->after_text);
        if (transition->after_longest > transition->after || transition->after_longest_text)
            add_duration(text, "", "..", transition->after_longest, transition->after_longest_text);
    }
    add_duration(text, " ", "every ", transition->every, transition->every_text);
}

static bool competes(const wile_transition_info *transition)
{
    return transition->weight || transition->score;
}

void wile__words_transition(wile__text *text, const wile_chart *chart, int transition,
                            action_words how)
{
    const wile_transition_info *info = wile_view_transition(chart, transition);
    bool is_branch = wile_view_state(chart, info->source)->kind == WILE_KIND_CHOICE;
    wile__words_events(text, chart, info->source, info->events, info->wildcard);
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
    if (info->actions.count && how != ACTIONS_HIDDEN) {
        wile__text_add(text, " / ");
        wile__words_actions(text, chart, info->actions, how);
    }
}

void wile__words_detail(wile__text *text, const wile_transition_info *transition)
{
    if (transition->is_else_ && (transition->guard || competes(transition)))
        wile__text_add(text, "else");
    else if (transition->priority && !transition->implied && !transition->is_else_)
        wile__text_printf(text, "priority %d", transition->priority);
    add_duration(text, ", ", "held ", transition->held, transition->held_text);
    add_duration(text, ", ", "cooldown ", transition->cooldown, transition->cooldown_text);
    if (transition->local && transition->targets.count) {
        wile__words_separate(text, ", ");
        wile__text_add(text, "local");
    }
    if (transition->resumes) {
        wile__words_separate(text, ", ");
        wile__text_add(text, "resume");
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
