#include "facets.h"

#include "base/number.h"
#include "expr/token.h"
#include "scene/captions.h"
#include "scene/declared.h"

#include <stdlib.h>
#include <string.h>

static void add_states(wile__text *text, const wile_chart *chart, wile_list states)
{
    for (int i = 0; i < states.count; i++)
        wile__text_printf(text, "%s%s", i ? ", " : "",
                          wile_view_state(chart, states.items[i])->label);
}

static void add_optional(wile__text *text, const char *expression)
{
    wile__words_expression(text, expression ? expression : "");
}

wile_span wile__facet_actions(const wile_state_info *info, int facet)
{
    const wile_span actions[STATE_FACET_COUNT] = {[FACET_INITIAL_ACTIONS] = info->initial_actions,
                                                  [FACET_ENTRY] = info->entry,
                                                  [FACET_UPDATE] = info->update,
                                                  [FACET_EXIT] = info->exit,
                                                  [FACET_UNSUPPORTED] = info->unsupported};
    return actions[facet];
}

const char *wile__facet_show_state(wile__text *text, const wile_chart *chart, int state, int facet)
{
    static const char *const kinds[] = {"state",  "state",   "parallel",    "final",
                                        "choice", "history", "deep history"};
    static const char *const action_names[STATE_FACET_COUNT] = {[FACET_INITIAL_ACTIONS] =
                                                                    "initial actions",
                                                                [FACET_ENTRY] = "entry",
                                                                [FACET_UPDATE] = "update",
                                                                [FACET_EXIT] = "exit",
                                                                [FACET_UNSUPPORTED] = "content"};
    const wile_state_info *info = wile_view_state(chart, state);
    switch (facet) {
    case FACET_KIND:
        wile__text_add(text, info->is_sequence ? "sequence" : kinds[info->kind]);
        return "kind";
    case FACET_INITIAL:
        add_states(text, chart, info->initial);
        return "initial";
    case FACET_PARTS:
        wile__words_parts(text, chart, state);
        return "part";
    case FACET_VARIABLES:
        wile__words_variables(text, chart, state);
        return "variable";
    case FACET_PAUSE:
        add_optional(text, info->pause);
        return "pause";
    case FACET_FREEZE:
        add_optional(text, info->freeze);
        return "freeze";
    case FACET_NO_REPEAT:
        wile__text_add(text, info->no_repeat ? "no repeat" : "");
        return "rule";
    case FACET_DEFER:
        wile__words_events(text, chart, state, info->deferred, info->defers_all);
        return "defer";
    case FACET_PROPERTIES:
        wile__words_properties(text, chart, state);
        return "property";
    default:
        wile__words_actions(text, chart, wile__facet_actions(info, facet), ACTIONS_IN_FULL);
        return action_names[facet];
    }
}

static void add_trigger_kinds(wile__text *text, const wile_transition_info *info)
{
    const char *const words[] = {info->wildcard ? "*" : NULL, info->polled ? "tick" : NULL,
                                 info->eventless ? "always" : NULL};
    for (size_t i = 0; i < WILE_COUNT(words); i++)
        if (words[i])
            wile__text_printf(text, "%s%s", text->length ? ", " : "", words[i]);
}

const char *wile__facet_show_transition(wile__text *text, const wile_chart *chart, int transition,
                                        int facet)
{
    static const char *const names[FACET_COUNT] = {"target", "trigger", "guard",    "priority",
                                                   "timing", "held",    "cooldown", "actions",
                                                   "weight", "score",   "type"};
    const wile_transition_info *info = wile_view_transition(chart, transition);
    const char *const expressions[FACET_COUNT] = {
        [FACET_GUARD] = info->guard, [FACET_WEIGHT] = info->weight, [FACET_SCORE] = info->score};
    switch (facet) {
    case FACET_TARGET:
        add_states(text, chart, info->targets);
        break;
    case FACET_TRIGGER:
        wile__words_events(text, chart, info->source, info->events, false);
        add_trigger_kinds(text, info);
        break;
    case FACET_PRIORITY:
        wile__text_printf(text, "%d", info->priority);
        break;
    case FACET_DELAY:
        wile__words_delay(text, info);
        break;
    case FACET_ACTIONS:
        wile__words_actions(text, chart, info->actions, ACTIONS_IN_FULL);
        break;
    case FACET_HELD:
        wile__words_duration(text, info->held, info->held_text);
        break;
    case FACET_COOLDOWN:
        wile__words_duration(text, info->cooldown, info->cooldown_text);
        break;
    case FACET_TYPE:
        wile__text_add(text, info->local && info->targets.count ? "local" : "external");
        wile__text_add(text, info->resumes ? ", resume" : "");
        break;
    default:
        add_optional(text, expressions[facet]);
    }
    return names[facet];
}

/* event.x means _event.data.x, unless the chart has a value of that very name. */
static bool is_short_for_payload(const wile_chart *chart, wile__token token)
{
    if (token.kind != WILE_TOKEN_NAME || strncmp(token.start, "event.", strlen("event.")) != 0)
        return false;
    for (int i = 0; i < wile_view_chart(chart)->variable_count; i++)
        if (wile__token_is(token, wile_view_variable(chart, i)->name))
            return false;
    return true;
}

static void add_usual_spelling(wile__text *text, const wile_chart *chart, wile__token token)
{
    if (is_short_for_payload(chart, token)) {
        wile__text_add(text, "_event.data");
        wile__text_append(text, token.start + strlen("event"), token.length - strlen("event"));
    } else if (token.kind == WILE_TOKEN_NUMBER) {
        wile__text_number(text, token.number);
    } else if (token.kind == WILE_TOKEN_STRING) {
        /* In(x) means In('x'). */
        bool bare = text->length >= 5 && strcmp(text->bytes + text->length - 5, "In ( ") == 0;
        wile__text_printf(text, bare ? "%.*s" : "'%.*s'", (int)token.length - 2, token.start + 1);
    } else if (token.kind == WILE_TOKEN_SIGN && token.length == 3) {
        wile__text_append(text, token.start, 2); /* === means ==, and !== means != */
    } else {
        wile__text_append(text, token.start, token.length);
    }
}

/* Whether the first character is a parenthesis that the last one closes. */
static bool is_enclosed(const char *code, size_t length)
{
    int depth = 0;
    for (size_t i = 0; i < length && code[0] == '('; i++) {
        depth += (code[i] == '(') - (code[i] == ')');
        if (depth == 0)
            return i == length - 1;
    }
    return false;
}

void wile__facet_normalize(wile__text *text, const wile_chart *chart, const char *code)
{
    size_t length = strlen(code);
    if (is_enclosed(code, length)) {
        code++;
        length -= 2;
    }
    for (wile__token token = wile__token_scan(code); token.start < code + length;
         token = wile__token_scan(token.start + token.length)) {
        add_usual_spelling(text, chart, token);
        wile__text_add(text, " ");
    }
}

/* Numbers the scratch text. */
static int name_scratch(facet_namer *namer)
{
    wile__text *text = &namer->store->scratch;
    size_t length = text->length;
    int known = wile__map_get(&namer->ids, 0, wile__text_string(text), length);
    if (known >= 0) {
        wile__text_clear(text);
        return known;
    }
    const char *key = wile__store_keep(namer->store);
    int *id = wile__map_at(&namer->ids, &namer->store->arena, 0, key, strlen(key));
    return id ? (*id = (int)namer->ids.count) : 0;
}

static int name_code(facet_namer *namer)
{
    const char *code = wile__store_keep(namer->store);
    wile__facet_normalize(&namer->store->scratch, namer->chart, code);
    return name_scratch(namer);
}

static int by_value(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

/* A list in which order means nothing. `flags` tells apart what else belongs to it. */
static int name_set(facet_namer *namer, wile_list list, bool of_events, int flags)
{
    int *ids = WILE_NEW(&namer->store->arena, int, list.count);
    if (!ids)
        return 0;
    for (int i = 0; i < list.count; i++) {
        if (of_events)
            wile__text_add(&namer->store->scratch,
                           wile_view_event(namer->chart, list.items[i])->name);
        ids[i] = of_events ? name_scratch(namer) : namer->identity[list.items[i]];
    }
    qsort(ids, (size_t)list.count, sizeof *ids, by_value);
    wile__text_printf(&namer->store->scratch, "%d", flags);
    for (int i = 0; i < list.count; i++)
        wile__text_printf(&namer->store->scratch, " %d", ids[i]);
    return name_scratch(namer);
}

state_facets wile__facets_of_state(facet_namer *namer, int state)
{
    const wile_state_info *info = wile_view_state(namer->chart, state);
    state_facets set = {{0}};
    for (int facet = 0; facet < STATE_FACET_COUNT; facet++) {
        if (facet == FACET_INITIAL) {
            set.ids[facet] = name_set(namer, info->initial, false, 0);
        } else if (facet == FACET_DEFER) {
            set.ids[facet] = name_set(namer, info->deferred, true, info->defers_all);
        } else {
            wile__facet_show_state(&namer->store->scratch, namer->chart, state, facet);
            set.ids[facet] = name_code(namer);
        }
    }
    return set;
}

facet_set wile__facets_of_transition(facet_namer *namer, int transition)
{
    const wile_transition_info *info = wile_view_transition(namer->chart, transition);
    facet_set set = {{0}};
    set.ids[FACET_TARGET] = name_set(namer, info->targets, false, 0);
    set.ids[FACET_TRIGGER] = name_set(namer, info->events, true,
                                      info->polled + 2 * info->wildcard + 4 * info->eventless);
    for (int facet = FACET_GUARD; facet < FACET_COUNT; facet++) {
        wile__facet_show_transition(&namer->store->scratch, namer->chart, transition, facet);
        set.ids[facet] = name_code(namer);
    }
    return set;
}
