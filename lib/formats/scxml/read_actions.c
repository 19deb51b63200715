/* Executable content. */
#include "formats/scxml/reader.h"

#include "base/number.h"
#include "host/value.h"

#include <string.h>

/* The contents of an expression that is one plain string literal, or NULL. */
static const char *string_literal(wile__reader *reader, const char *expression)
{
    char quote = expression[0];
    if (quote != '\'' && quote != '"')
        return NULL;
    size_t length = strcspn(expression + 1, quote == '"' ? "\"\\" : "'\\");
    if (expression[length + 1] != quote || expression[length + 2])
        return NULL;
    return wile__arena_string(&reader->source.arena, expression + 1, length);
}

/* The value of an attribute or of its twin, such as event and eventexpr. If the twin needs a script
 * engine, its name goes in *obstacle. */
static const char *either(wile__reader *reader, const wile__element *at, const char *plain,
                          const char *twin, const char **obstacle)
{
    const char *value = wile__read_word(reader, at, plain);
    const char *expression = wile__read_word(reader, at, twin);
    if (!expression)
        return value;
    if (value)
        wile__source_error(&reader->source, at->line, "<%s> has both %s and %s; keep one", at->name,
                           plain, twin);
    value = string_literal(reader, expression);
    if (!value)
        *obstacle = twin;
    return value;
}

static wile_time send_delay(wile__reader *reader, const wile__element *at, const char **obstacle)
{
    wile_time delay = 0;
    const char *text = either(reader, at, "delay", "delayexpr", obstacle);
    const char *cause = text ? wile__duration_parse(text, &delay) : NULL;
    if (cause)
        wile__read_refuse(reader, at, wile__xml_get(at, "delayexpr") ? "delayexpr" : "delay",
                          cause);
    return delay;
}

static void read_send(wile__reader *reader, const wile__element *at)
{
    const char *obstacle = NULL;
    const char *event = either(reader, at, "event", "eventexpr", &obstacle);
    const char *target = either(reader, at, "target", "targetexpr", &obstacle);
    const char *type = either(reader, at, "type", "typeexpr", &obstacle);
    wile_time delay = send_delay(reader, at, &obstacle);
    bool is_internal = target && (!strcmp(target, "#_internal") || !strcmp(target, "_internal"));
    if (type && strcmp(type, "scxml") != 0 &&
        strcmp(type, "http://www.w3.org/TR/scxml/#SCXMLEventProcessor") != 0)
        obstacle = "type";
    if (target && *target && (!is_internal || delay))
        obstacle = is_internal ? "delay to #_internal" : "target";
    if (wile__xml_get(at, "idlocation"))
        obstacle = "idlocation";
    if (wile__xml_get(at, "namelist"))
        obstacle = "namelist";
    if (at->first)
        obstacle = at->first->name;

    if (obstacle)
        wile__read_unsupported(reader, at, "send%s%s with %s", event ? " " : "", event ? event : "",
                               obstacle);
    else if (!event)
        wile__read_needed(reader, at, "event");
    else if (is_internal)
        wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_RAISE, .text = event});
    else
        wile__read_row(reader, at,
                       (wile_row){.kind = WILE_ROW_SEND,
                                  .text = event,
                                  .detail = wile__xml_get(at, "id"),
                                  .b = delay});
}

static void read_cancel(wile__reader *reader, const wile__element *at)
{
    const char *obstacle = NULL;
    const char *id = either(reader, at, "sendid", "sendidexpr", &obstacle);
    if (obstacle)
        wile__read_unsupported(reader, at, "cancel with %s", obstacle);
    else if (!id)
        wile__read_needed(reader, at, "sendid");
    else if (wile__xml_get(at, "sendid"))
        wile__read_text(reader, at, "sendid", WILE_ROW_CANCEL);
    else
        wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_CANCEL, .text = id});
}

static void read_assign(wile__reader *reader, const wile__element *at)
{
    const char *location = wile__read_word(reader, at, "location");
    const char *expression = wile__xml_get(at, "expr");
    if (!location)
        wile__read_unsupported(reader, at, "assign with no location");
    else if (at->first || (!expression && !at->text))
        wile__read_unsupported(reader, at, "assign of %s to %s", at->first ? "XML" : "nothing",
                               location);
    else if (expression && at->text)
        wile__source_error(&reader->source, at->line, "<assign> has both expr and content");
    else
        wile__read_row(reader, at,
                       (wile_row){.kind = WILE_ROW_ASSIGN,
                                  .text = location,
                                  .detail = expression ? expression : at->text});
}

static void read_call(wile__reader *reader, const wile__element *at)
{
    wile_row row = {.kind = WILE_ROW_CALL, .text = wile__read_needed(reader, at, "name")};
    const char *argument = wile__read_word(reader, at, "arg");
    const char *cause = argument ? wile__value_parse(argument, &row.number) : NULL;
    if (cause)
        wile__read_refuse(reader, at, "arg", cause);
    row.a = argument != NULL;
    wile__read_row(reader, at, row);
}

/* A row whose text is an attribute that the element must have. */
static void read_with(wile__reader *reader, const wile__element *at, const char *attribute,
                      wile_row_kind kind)
{
    wile__read_row(reader, at,
                   (wile_row){.kind = kind, .text = wile__read_needed(reader, at, attribute)});
}

static void read_action(wile__reader *reader, const wile__element *at)
{
    if (wile__xml_is(at, "wile:call")) {
        read_call(reader, at);
    } else if (wile__xml_is(at, "raise")) {
        read_with(reader, at, "event", WILE_ROW_RAISE);
    } else if (wile__xml_is(at, "send")) {
        read_send(reader, at);
    } else if (wile__xml_is(at, "cancel")) {
        read_cancel(reader, at);
    } else if (wile__xml_is(at, "assign")) {
        read_assign(reader, at);
    } else if (wile__xml_is(at, "log")) {
        wile__read_row(reader, at,
                       (wile_row){.kind = WILE_ROW_LOG,
                                  .text = wile__xml_get(at, "label"),
                                  .detail = wile__xml_get(at, "expr")});
    } else if (wile__xml_is(at, "if")) {
        read_with(reader, at, "cond", WILE_ROW_BRANCH);
        wile__read_actions(reader, at);
        wile__read_mark(reader, at, WILE_ROW_END);
    } else if (wile__xml_is(at, "elseif")) {
        read_with(reader, at, "cond", WILE_ROW_ELSE);
    } else if (wile__xml_is(at, "else")) {
        wile__read_mark(reader, at, WILE_ROW_ELSE);
    } else {
        wile__read_unsupported(reader, at, "%s", at->name);
    }
}

void wile__read_actions(wile__reader *reader, const wile__element *block)
{
    for (const wile__element *child = block->first; child; child = child->next)
        read_action(reader, child);
}
