#include "page_json.h"

#include "chart/kinds.h"

#include <string.h>

json_t *wile__page_string(const char *string)
{
    if (!string)
        return json_null();
    wile__text valid = {0};
    for (const char *at = string; *at;) {
        size_t length = wile__utf8_length(at);
        if (length)
            wile__text_append(&valid, at, length);
        else
            wile__text_add(&valid, "\xEF\xBF\xBD");
        at += length ? length : 1;
    }
    json_t *json = valid.failed ? NULL : json_string(wile__text_string(&valid));
    wile__text_free(&valid);
    return json;
}

/* In JSON, a `<` can only stand within a string, where its escape means the same. */
static int append_without_tags(const char *bytes, size_t size, void *user)
{
    wile__text *out = user;
    for (const char *tag = NULL; (tag = memchr(bytes, '<', size)) != NULL;) {
        size_t before = (size_t)(tag - bytes);
        wile__text_append(out, bytes, before);
        wile__text_add(out, "\\u003c");
        bytes += before + 1;
        size -= before + 1;
    }
    wile__text_append(out, bytes, size);
    return out->failed ? -1 : 0;
}

void wile__page_dump_contents(wile__text *out, const json_t *json)
{
    size_t flags = JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(WILE_PAGE_DIGITS);
    if (json_dump_callback(json, append_without_tags, out, flags) != 0)
        out->failed = true;
}

typedef json_t *item_fn(const void *source, int index);

static json_t *array_of(const void *source, int count, item_fn *item)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++) {
        if (json_array_append_new(array, item(source, i)) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

static json_t *index_json(const void *indices, int index)
{
    return json_integer(((const int *)indices)[index]);
}

static json_t *state_json(const void *chart, int index)
{
    const wile_state_info *state = wile_view_state(chart, index);
    return json_pack("{si sb so so}", "parent", state->parent, "history",
                     wile__is_history_kind(state->kind), "name", wile__page_string(state->name),
                     "label", wile__page_string(state->label));
}

/* What a transition listens to, besides the events that it names. */
static const char *trigger_words(const wile_transition_info *transition)
{
    if (transition->wildcard)
        return "any event";
    if (transition->eventless)
        return "always";
    return transition->polled ? "a tick" : "";
}

static json_t *transition_json(const void *chart, int index)
{
    const wile_transition_info *info = wile_view_transition(chart, index);
    return json_pack("{si si ss so so so so}", "source", info->source, "priority", info->priority,
                     "trigger", trigger_words(info), "targets",
                     array_of(info->targets.items, info->targets.count, index_json), "events",
                     array_of(info->events.items, info->events.count, index_json), "guard",
                     wile__page_string(info->guard), "weight", wile__page_string(info->weight));
}

static json_t *action_json(const void *chart, int index)
{
    return wile__page_string(wile_view_action(chart, index)->name);
}

static json_t *named_json(const char *name, wile_type type)
{
    return json_pack("{so sb}", "name", wile__page_string(name), "bool", type == WILE_TYPE_BOOL);
}

static json_t *member_json(const void *members, int index)
{
    const wile_payload_info *member = (const wile_payload_info *)members + index;
    return named_json(member->name, member->type);
}

static json_t *event_json(const void *chart, int index)
{
    const wile_event_info *event = wile_view_event(chart, index);
    return json_pack("{so so}", "name", wile__page_string(event->name), "members",
                     array_of(event->members, event->member_count, member_json));
}

static json_t *variable_json(const void *chart, int index)
{
    const wile_variable_info *variable = wile_view_variable(chart, index);
    return named_json(variable->name, variable->type);
}

static json_t *predicate_json(const void *chart, int index)
{
    return wile__page_string(wile_view_predicate(chart, index));
}

json_t *wile__page_chart(const wile_chart *chart, const char *svg)
{
    const wile_chart_info *info = wile_view_chart(chart);
    /* clang-format off */
    return json_pack("{so so so so so so so so}",
                     "svg", wile__page_string(svg),
                     "name", wile__page_string(info->name),
                     "states", array_of(chart, info->state_count, state_json),
                     "transitions", array_of(chart, info->transition_count, transition_json),
                     "actions", array_of(chart, info->action_count, action_json),
                     "events", array_of(chart, info->event_count, event_json),
                     "variables", array_of(chart, info->variable_count, variable_json),
                     "predicates", array_of(chart, info->predicate_count, predicate_json));
    /* clang-format on */
}
