#include "formats/scxml/schema.h"

#include "formats/scxml/format.h"

#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ACTIONS                                                                                    \
    "raise", "send", "cancel", "assign", "log", "if", "foreach", "script", "wile:call",            \
        "wile:finish"
#define STATES "state", "parallel", "final", "history"
#define ANYWHERE                                                                                   \
    "transition", "datamodel", "wile:use", "wile:var", "wile:const", "wile:enum", "wile:enum-of",  \
        "wile:range", "wile:never", "wile:whenever"
#define IN_A_STATE "onentry", "onexit", "wile:update", ANYWHERE, "invoke", "wile:event"
#define NAMING "id", "wile:name", "wile:alias"
#define OPTIONS "wile:pause", "wile:defer", "wile:allow", "wile:freeze"
#define ON_A_STATE NAMING, OPTIONS
/* For an element that holds the contents of a state of any kind. */
#define ON_CONTENTS OPTIONS, "initial", "wile:initial", "wile:no-repeat"
#define CONTENTS NAMES(STATES, IN_A_STATE, "initial")

/* The contents of an element that never runs are not examined. */
static const char *const anything[] = {NULL};
static const char *const nothing[] = {NULL};

typedef struct element_rule {
    const char *name;
    const char *const *attributes;
    const char *const *children;
} element_rule;

static const element_rule rules[] = {
    {"state", NAMES(NAMING, ON_CONTENTS, "wile:choice", "wile:sequence"), CONTENTS},
    {"transition",
     NAMES("event", "cond", "target", "type", "wile:priority", "wile:after", "wile:after-max",
           "wile:after-expr", "wile:every", "wile:cooldown", "wile:held", "wile:weight",
           "wile:score", "wile:allow", "wile:target", "wile:enter", "wile:polled"),
     NAMES(ACTIONS)},
    {"scxml",
     NAMES("initial", "name", "version", "datamodel", "binding", "profile", "exmode", "wile:pause",
           "wile:defer", "wile:allow", WILE_LIMIT_ATTRIBUTES, "wile:initial", "wile:time",
           "wile:extends"),
     NAMES(STATES, ANYWHERE, "initial", "script", "wile:part", "wile:replace", "wile:extend",
           "wile:remove", "wile:guard")},
    {"parallel", NAMES(ON_A_STATE), NAMES(STATES, IN_A_STATE)},
    {"final", NAMES(ON_A_STATE), NAMES(IN_A_STATE, "donedata")},
    {"history", NAMES(NAMING, "type", "wile:allow"), NAMES("transition")},
    {"initial", NAMES("id"), NAMES("transition")},
    {"onentry", nothing, NAMES(ACTIONS)},
    {"onexit", nothing, NAMES(ACTIONS)},
    {"wile:update", nothing, NAMES(ACTIONS)},
    {"datamodel", nothing, NAMES("data")},
    {"data", NAMES("id", "expr", "src", "wile:type"), anything},
    {"wile:call", NAMES("name", "arg", "args"), nothing},
    {"wile:finish", NAMES("outcome"), nothing},
    {"wile:const", NAMES("name", "expr"), nothing},
    {"wile:enum", NAMES("name"), NAMES("wile:const")},
    {"wile:enum-of", NAMES("name", "enum"), nothing},
    {"wile:range", NAMES("name", "bounds"), nothing},
    {"wile:guard", NAMES("name"), nothing},
    {"wile:var", NAMES("name", "expr"), nothing},
    {"wile:event", NAMES("name"), nothing},
    {"wile:part", NAMES("name", "params", ON_CONTENTS), CONTENTS},
    {"wile:use", NAMES("part", "args"), nothing},
    {"wile:replace", NAMES("state", "kind", ON_CONTENTS), CONTENTS},
    {"wile:extend", NAMES("state", ON_CONTENTS), CONTENTS},
    {"wile:remove", NAMES("state"), nothing},
    {"wile:never", NAMES("cond"), nothing},
    {"wile:whenever", NAMES("cond", "reach", "within"), nothing},
    {"raise", NAMES("event"), nothing},
    {"send",
     NAMES("event", "eventexpr", "target", "targetexpr", "type", "typeexpr", "id", "idlocation",
           "delay", "delayexpr", "namelist", "wile:id", "wile:delay"),
     NAMES("param", "content")},
    {"cancel", NAMES("sendid", "sendidexpr", "wile:id"), nothing},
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

static bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* Also without a prefix that is mistyped, as in wile-after or wileAfter. */
static const char *without_prefix(const char *name)
{
    return starts_with(name, "wile") ? name + 4 + strspn(name + 4, ":-_.") : name;
}

/* What other tools call the same thing. */
static const char *usual_name(const char *wrong)
{
    static const char *const synonyms[][2] = {
        {"condition", "cond"}, {"guard", "cond"},  {"when", "cond"},     {"if", "cond"},
        {"to", "target"},      {"on", "event"},    {"trigger", "event"}, {"delay", "after"},
        {"timeout", "after"},  {"after", "delay"}, {"value", "expr"},    {"expression", "expr"}};
    for (size_t i = 0; i < WILE_COUNT(synonyms); i++) {
        if (strcmp(wrong, synonyms[i][0]) == 0)
            return synonyms[i][1];
    }
    return "";
}

/* Prefixes are left out of the comparison, so that a forgotten one is found too. */
static const char *nearest(const char *const *names, const char *wrong)
{
    wile__suggestion bare = {.wrong = without_prefix(wrong)};
    const char *best = NULL;
    for (const char *const *name = names; *name; name++)
        if (strcmp(without_prefix(*name), usual_name(bare.wrong)) == 0)
            return *name;
    for (; *names; names++) {
        wile__suggest(&bare, without_prefix(*names));
        if (bare.best == without_prefix(*names))
            best = *names;
    }
    return best;
}

static void write_hint(char *hint, size_t size, const char *meant)
{
    wile__text text = wile__text_fixed(hint, size);
    wile__text_suggestion(&text, &(wile__suggestion){.best = meant}, NULL);
}

static void check_attributes(wile__source *source, const wile__element *element,
                             const element_rule *rule)
{
    for (const char **at = element->attributes; *at; at += 2) {
        bool is_ours = starts_with(*at, "wile:") || starts_with(rule->name, "wile:");
        if (is_listed(rule->attributes, *at) || starts_with(*at, WILE_NOTE_PREFIX) ||
            (rule->attributes == anything && !is_ours))
            continue;
        const char *meant = nearest(rule->attributes, *at);
        char hint[96];
        write_hint(hint, sizeof hint, meant);
        if (is_ours)
            wile__source_flaw(source, element->line, "<%s> has no attribute %s%s", rule->name, *at,
                              hint);
        else
            wile__source_warning(source, element->line, meant ? "misspelt" : NULL,
                                 "<%s> has no attribute %s, so it is ignored%s", rule->name, *at,
                                 hint);
    }
}

static void refuse_child(wile__source *source, const wile__element *child, const element_rule *rule)
{
    char hint[96];
    write_hint(hint, sizeof hint, nearest(rule->children, child->name));
    if (rule_for(child))
        wile__source_flaw(source, child->line, "<%s> cannot stand inside <%s>", child->name,
                          rule->name);
    else
        wile__source_flaw(source, child->line, "unknown element <%s>%s", child->name, hint);
}

void wile__schema_check(wile__source *source, wile__element *element)
{
    const element_rule *rule = rule_for(element);
    check_attributes(source, element, rule);
    if (rule->children == anything)
        return;
    if (element->text)
        wile__source_warning(source, element->line, NULL, "the text inside <%s> is ignored",
                             rule->name);
    for (wile__element **link = &element->first; *link;) {
        wile__element *child = *link;
        if (is_listed(rule->children, child->name)) {
            wile__schema_check(source, child);
            link = &child->next;
        } else {
            refuse_child(source, child, rule);
            *link = child->next;
        }
    }
}
