#include "formats/scxml/schema.h"

#include "formats/scxml/format.h"

#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ACTIONS "raise", "send", "cancel", "assign", "log", "if", "foreach", "script", "wile:call"
#define STATES "state", "parallel", "final", "history"
#define IN_A_STATE "onentry", "onexit", "wile:update", "transition", "datamodel", "invoke"
#define ON_A_STATE "id", "wile:name", "wile:pause", "wile:defer", "wile:allow"

/* The contents of an element that never runs are not examined. */
static const char *const anything[] = {NULL};
static const char *const nothing[] = {NULL};

typedef struct element_rule {
    const char *name;
    const char *const *attributes;
    const char *const *children;
} element_rule;

static const element_rule rules[] = {
    {"state", NAMES(ON_A_STATE, "initial", "wile:choice"), NAMES(STATES, IN_A_STATE, "initial")},
    {"transition",
     NAMES("event", "cond", "target", "type", "wile:priority", "wile:after", "wile:after-max",
           "wile:after-expr", "wile:every", "wile:cooldown", "wile:held", "wile:weight",
           "wile:score", "wile:allow"),
     NAMES(ACTIONS)},
    {"scxml",
     NAMES("initial", "name", "version", "datamodel", "binding", "profile", "exmode", "wile:pause",
           "wile:defer", "wile:allow", WILE_LIMIT_ATTRIBUTES),
     NAMES(STATES, "transition", "initial", "datamodel", "script")},
    {"parallel", NAMES(ON_A_STATE), NAMES(STATES, IN_A_STATE)},
    {"final", NAMES(ON_A_STATE), NAMES(IN_A_STATE, "donedata")},
    {"history", NAMES("id", "type", "wile:name", "wile:allow"), NAMES("transition")},
    {"initial", NAMES("id"), NAMES("transition")},
    {"onentry", nothing, NAMES(ACTIONS)},
    {"onexit", nothing, NAMES(ACTIONS)},
    {"wile:update", nothing, NAMES(ACTIONS)},
    {"datamodel", nothing, NAMES("data")},
    {"data", NAMES("id", "expr", "src", "wile:type"), anything},
    {"wile:call", NAMES("name", "arg"), nothing},
    {"raise", NAMES("event"), nothing},
    {"send",
     NAMES("event", "eventexpr", "target", "targetexpr", "type", "typeexpr", "id", "idlocation",
           "delay", "delayexpr", "namelist"),
     NAMES("param", "content")},
    {"cancel", NAMES("sendid", "sendidexpr"), nothing},
    {"assign", NAMES("location", "expr"), anything},
    {"log", NAMES("label", "expr"), nothing},
    {"if", NAMES("cond"), NAMES(ACTIONS, "elseif", "else")},
    {"elseif", NAMES("cond"), nothing},
    {"else", nothing, nothing},
    {"foreach", anything, anything},
    {"script", anything, anything},
    {"invoke", anything, anything},
    {"donedata", anything, anything},
    {"param", anything, anything},
    {"content", anything, anything},
};

static const element_rule *rule_for(const wile__element *element)
{
    for (size_t i = 0; i < WILE_COUNT(rules); i++) {
        if (wile__xml_is(element, rules[i].name))
            return &rules[i];
    }
    return NULL;
}

static bool is_listed(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static const char *without_prefix(const char *name)
{
    return strncmp(name, "wile:", 5) == 0 ? name + 5 : name;
}

/* Prefixes are left out of the comparison, so that a forgotten one is found too. */
static void add_suggestion(wile__text *text, const char *const *names, const char *wrong)
{
    wile__suggestion bare = {.wrong = without_prefix(wrong)};
    wile__suggestion whole = {0};
    for (; *names; names++) {
        wile__suggest(&bare, without_prefix(*names));
        if (bare.best == without_prefix(*names))
            whole.best = *names;
    }
    wile__text_suggestion(text, &whole, NULL);
}

static void check_attributes(wile__source *source, const wile__element *element,
                             const element_rule *rule)
{
    for (const char **at = element->attributes; *at; at += 2) {
        bool is_ours = without_prefix(*at) != *at || without_prefix(rule->name) != rule->name;
        if (is_listed(rule->attributes, *at) || (rule->attributes == anything && !is_ours))
            continue;
        char hint[96];
        wile__text text = wile__text_fixed(hint, sizeof hint);
        add_suggestion(&text, rule->attributes, *at);
        if (is_ours)
            wile__source_error(source, element->line, "<%s> has no attribute %s%s", rule->name, *at,
                               hint);
        else
            wile__source_warning(source, element->line,
                                 "<%s> has no attribute %s, so it is ignored%s", rule->name, *at,
                                 hint);
    }
}

void wile__schema_check(wile__source *source, const wile__element *element)
{
    const element_rule *rule = rule_for(element);
    check_attributes(source, element, rule);
    if (rule->children == anything)
        return;
    if (element->text)
        wile__source_warning(source, element->line, "the text inside <%s> is ignored", rule->name);
    for (const wile__element *child = element->first; child; child = child->next) {
        if (is_listed(rule->children, child->name)) {
            wile__schema_check(source, child);
        } else if (rule_for(child)) {
            wile__source_error(source, child->line, "<%s> cannot stand inside <%s>", child->name,
                               rule->name);
        } else {
            char hint[96];
            wile__text text = wile__text_fixed(hint, sizeof hint);
            add_suggestion(&text, rule->children, child->name);
            wile__source_error(source, child->line, "unknown element <%s>%s", child->name, hint);
        }
    }
}
