#include "inputs.h"

#include "base/number.h"
#include "page/page_json.h"

#include <ctype.h>
#include <string.h>
#include <wile/machine.h>
#include <wile/view.h>

/* A name as a script writes it. */
static json_t *word_json(const char *name)
{
    wile__text word = {0};
    wile__text_word(&word, name);
    json_t *json = word.failed ? NULL : wile__page_string(wile__text_string(&word));
    wile__text_free(&word);
    return json;
}

static json_t *input_json(const char *name)
{
    return json_pack("{so so}", "name", wile__page_string(name), "word", word_json(name));
}

/* Takes over both. */
static json_t *with(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
    return object;
}

/* Whether an expression, which may be NULL, has `.member` in it. */
static bool names_member(const char *text, const char *member)
{
    size_t length = strlen(member);
    for (; text && (text = strchr(text, '.')) != NULL; text++)
        if (strncmp(text + 1, member, length) == 0 && text[1 + length] != '_' &&
            !isalnum((unsigned char)text[1 + length]))
            return true;
    return false;
}

static bool actions_name_member(const wile_chart *chart, wile_span actions, const char *member)
{
    for (int i = actions.first; i < actions.first + actions.count; i++) {
        const wile_action_info *action = wile_view_action(chart, i);
        if (names_member(action->expression, member) || names_member(action->arguments, member) ||
            names_member(action->delay_text, member))
            return true;
    }
    return false;
}

/* One with no event of its own, such as a branch of a choice, may follow any. */
static bool can_follow(const wile_chart *chart, const wile_transition_info *transition, int event)
{
    for (; event >= 0; event = wile_view_event(chart, event)->prefix)
        for (int i = 0; i < transition->events.count; i++)
            if (transition->events.items[i] == event)
                return true;
    return transition->wildcard || !transition->events.count;
}

/* An event that nothing declares has every member that the chart names, but few of them matter. */
static bool may_be_read(const wile_chart *chart, int event, const char *member)
{
    const wile_chart_info *info = wile_view_chart(chart);
    bool is_read_with_another = false;
    for (int i = 0; i < info->transition_count; i++) {
        const wile_transition_info *transition = wile_view_transition(chart, i);
        if (!names_member(transition->guard, member) && !names_member(transition->weight, member) &&
            !names_member(transition->score, member) &&
            !actions_name_member(chart, transition->actions, member))
            continue;
        if (can_follow(chart, transition, event))
            return true;
        is_read_with_another = true;
    }
    for (int i = 0; i < info->state_count; i++)
        if (actions_name_member(chart, wile_view_state(chart, i)->entry, member) ||
            actions_name_member(chart, wile_view_state(chart, i)->exit, member))
            return true;
    for (int i = 0; i < info->variable_count; i++)
        if (names_member(wile_view_variable(chart, i)->first, member))
            return true;
    return !is_read_with_another;
}

static json_t *events_json(const wile_chart *chart)
{
    json_t *events = json_array();
    for (int i = 0; i < wile_view_chart(chart)->event_count; i++) {
        const wile_event_info *event = wile_view_event(chart, i);
        if (event->completes >= 0 || strcmp(event->name, "wile.tick") == 0)
            continue;
        json_t *members = json_array();
        for (int m = 0; m < event->member_count; m++)
            if (may_be_read(chart, i, event->members[m].name))
                json_array_append_new(members, input_json(event->members[m].name));
        json_array_append_new(events, with(input_json(event->name), "members", members));
    }
    return events;
}

/* Pairs of a name and a number, which are none for a NULL enumeration. */
static json_t *choices_json(const wile_chart *chart, const char *enumeration)
{
    json_t *choices = json_array();
    for (int i = 0; enumeration && i < wile_view_chart(chart)->constant_count; i++) {
        const wile_constant_info *constant = wile_view_constant(chart, i);
        if (constant->enumeration && strcmp(constant->enumeration, enumeration) == 0)
            json_array_append_new(choices, json_pack("[of]", wile__page_string(constant->name),
                                                     constant->value.number));
    }
    return choices;
}

static bool has_control(const wile_variable_info *variable)
{
    return variable->state < 0 && !variable->is_read_only;
}

static json_t *fields_json(const wile_chart *chart)
{
    json_t *fields = json_array();
    for (int i = 0; i < wile_view_chart(chart)->variable_count; i++) {
        const wile_variable_info *variable = wile_view_variable(chart, i);
        if (!has_control(variable))
            continue;
        json_t *field = input_json(variable->name);
        with(field, "bool", json_boolean(variable->type == WILE_TYPE_BOOL));
        with(field, "choices", choices_json(chart, variable->enumeration));
        json_array_append_new(fields, field);
    }
    return fields;
}

static json_t *tasks_json(const wile_chart *chart)
{
    json_t *tasks = json_array();
    for (int i = 0; i < wile_view_chart(chart)->state_count; i++) {
        const wile_state_info *state = wile_view_state(chart, i);
        if (!state->is_task)
            continue;
        json_t *outcomes = json_array();
        for (int k = 0; k < state->outcomes.count; k++)
            json_array_append_new(
                outcomes, input_json(wile_view_event(chart, state->outcomes.first + k)->outcome));
        json_array_append_new(tasks, with(input_json(state->label), "outcomes", outcomes));
    }
    return tasks;
}

json_t *live_inputs(const wile_chart *chart)
{
    json_t *guards = json_array();
    for (int i = 0; i < wile_view_chart(chart)->predicate_count; i++)
        json_array_append_new(guards, input_json(wile_view_predicate(chart, i)));
    return json_pack("{so so so so}", "events", events_json(chart), "fields", fields_json(chart),
                     "guards", guards, "tasks", tasks_json(chart));
}

json_t *live_readings(wile_env *env, const wile_chart *chart, void *agent)
{
    const wile_chart_info *info = wile_view_chart(chart);
    json_t *fields = json_array();
    for (int i = 0; i < info->variable_count; i++) {
        const wile_variable_info *variable = wile_view_variable(chart, i);
        if (!has_control(variable))
            continue;
        char digits[64];
        wile__text text = wile__text_fixed(digits, sizeof digits);
        wile__text_value(&text, wile_variable_get(env, chart, agent, i),
                         variable->type == WILE_TYPE_FLOAT ? WILE_TYPE_FLOAT : WILE_TYPE_DOUBLE);
        json_array_append_new(fields, json_string(digits));
    }
    json_t *guards = json_array();
    for (int i = 0; i < info->predicate_count; i++) {
        int answer =
            env->stubs->answer(env->stubs->user, wile_view_predicate(chart, i), &(wile_call){0});
        json_array_append_new(guards, json_boolean(answer > 0));
    }
    json_t *tasks = json_array();
    for (int i = 0; i < info->state_count; i++)
        if (wile_view_state(chart, i)->is_task)
            json_array_append_new(tasks, json_boolean(wile_is_active(env, chart, agent, i)));
    return json_pack("{so so so}", "fields", fields, "guards", guards, "tasks", tasks);
}
