#include "page_json.h"

#include "chart/kinds.h"
#include "chart/value_names.h"

#include <stdlib.h>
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
    /* clang-format off */
    return json_pack("{si sb sb sb so so so so}",
                     "parent", state->parent,
                     "history", wile__is_history_kind(state->kind),
                     "parallel", state->kind == WILE_KIND_PARALLEL,
                     "final", state->kind == WILE_KIND_FINAL,
                     "name", wile__page_string(state->name),
                     "label", wile__page_string(state->label),
                     "pause", wile__page_string(state->pause),
                     "freeze", wile__page_string(state->freeze));
    /* clang-format on */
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
    /* clang-format off */
    return json_pack("{so si si si sb sb sb ss so so so so}",
                     "label", wile__page_string(info->label),
                     "source", info->source,
                     "priority", info->priority,
                     "mount", info->mount,
                     "implied", info->implied,
                     "resumes", info->resumes,
                     "exact", info->at_deadline,
                     "trigger", trigger_words(info),
                     "targets", array_of(info->targets.items, info->targets.count, index_json),
                     "events", array_of(info->events.items, info->events.count, index_json),
                     "guard", wile__page_string(info->guard),
                     "weight", wile__page_string(info->weight));
    /* clang-format on */
}

static json_t *action_json(const void *chart, int index)
{
    const wile_action_info *action = wile_view_action(chart, index);
    if (!action->has_argument || action->arguments)
        return wile__page_string(action->name);
    /* A plain number is the same at each call, so it is not in the records. */
    wile__text text = {0};
    wile__text_printf(&text, "%s(", action->name);
    wile__text_number(&text, action->argument);
    wile__text_add(&text, ")");
    json_t *json = text.failed ? NULL : wile__page_string(wile__text_string(&text));
    wile__text_free(&text);
    return json;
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
    return json_pack("{so si so so}", "name", wile__page_string(event->name), "completes",
                     event->completes, "outcome", wile__page_string(event->outcome), "members",
                     array_of(event->members, event->member_count, member_json));
}

static json_t *variable_json(const void *chart, int index)
{
    const wile_variable_info *variable = wile_view_variable(chart, index);
    /* clang-format off */
    return json_pack("{so so so sb si}",
                     "name", wile__page_string(variable->name),
                     "ownName", wile__page_string(variable->own_name),
                     "enumeration", wile__page_string(variable->enumeration),
                     "bool", variable->type == WILE_TYPE_BOOL,
                     "state", variable->state);
    /* clang-format on */
}

/* The value is text, since JSON lacks some numbers. */
static json_t *constant_json(const void *chart, int index)
{
    const wile_constant_info *constant = wile_view_constant(chart, index);
    char buffer[256];
    wile__text value = wile__text_fixed(buffer, sizeof buffer);
    if (constant->value.string)
        wile__text_quoted(&value, constant->value.string);
    else
        wile__text_number(&value, constant->value.number);
    return json_pack("{so so so}", "name", wile__page_string(constant->name), "value",
                     wile__page_string(buffer), "enumeration",
                     wile__page_string(constant->enumeration));
}

static json_t *mount_json(const void *chart, int index)
{
    const wile_mount_info *mount = wile_view_mount(chart, index);
    return json_pack("{so so si}", "parameters", wile__page_string(mount->parameters), "arguments",
                     wile__page_string(mount->arguments), "outer", mount->outer);
}

static json_t *property_json(const void *chart, int index)
{
    return wile__page_string(wile_view_property(chart, index)->text);
}

/* Pairs of a name and its enum. For the members of payloads, only the outline has them. */
static json_t *enums_json(const wile_chart *chart)
{
    size_t count = wile_view_outline(chart, NULL, 0);
    wile_row *rows = calloc(count, sizeof *rows);
    json_t *pairs = rows ? json_array() : NULL;
    if (rows)
        wile_view_outline(chart, rows, count);
    for (size_t i = 0; pairs && i < count; i++) {
        if (rows[i].kind == WILE_ROW_ENUM_OF &&
            json_array_append_new(pairs, json_pack("[oo]", wile__page_string(rows[i].text),
                                                   wile__page_string(rows[i].detail))) != 0) {
            json_decref(pairs);
            pairs = NULL;
        }
    }
    free(rows);
    return pairs;
}

static json_t *predicate_json(const void *chart, int index)
{
    return wile__page_string(wile_view_predicate(chart, index));
}

json_t *wile__page_chart(const wile_chart *chart, const char *svg)
{
    const wile_chart_info *info = wile_view_chart(chart);
    /* clang-format off */
    return json_pack("{so so so so so so so so so so so so}",
                     "svg", wile__page_string(svg),
                     "name", wile__page_string(info->name),
                     "states", array_of(chart, info->state_count, state_json),
                     "transitions", array_of(chart, info->transition_count, transition_json),
                     "actions", array_of(chart, info->action_count, action_json),
                     "events", array_of(chart, info->event_count, event_json),
                     "variables", array_of(chart, info->variable_count, variable_json),
                     "constants", array_of(chart, info->constant_count, constant_json),
                     "mounts", array_of(chart, info->mount_count, mount_json),
                     "properties", array_of(chart, info->property_count, property_json),
                     "enumsOf", enums_json(chart),
                     "predicates", array_of(chart, info->predicate_count, predicate_json));
    /* clang-format on */
}
