/* Executable content. */
#include "formats/scxml/reader.h"

#include "base/number.h"
#include "expr/token.h"
#include "formats/scxml/format.h"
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
        wile__source_flaw(&reader->source, at->line, "<%s> has both %s and %s; keep one", at->name,
                          plain, twin);
    value = string_literal(reader, expression);
    if (!value)
        *obstacle = twin;
    return value;
}

/* The delay, or -1 if it is refused. */
static wile_time send_delay(wile__reader *reader, const wile__element *at, const char **obstacle)
{
    wile_time delay = 0;
    const char *text = either(reader, at, "delay", "delayexpr", obstacle);
    const char *cause = text ? wile__duration_parse(text, &delay) : NULL;
    if (cause)
        wile__read_refuse(reader, at, wile__xml_get(at, "delayexpr") ? "delayexpr" : "delay",
                          cause);
    return cause ? -1 : delay;
}

/* Such as "send alarm after 3", so that the picture does not show a send with no delay. */
static const char *unreadable_send(wile__reader *reader, const wile__element *at, const char *event)
{
    const char *delay = wile__xml_get(at, "delay");
    char caption[256];
    wile__text text = wile__text_fixed(caption, sizeof caption);
    wile__text_printf(&text, "send %s after %s", event,
                      delay ? delay : wile__xml_get(at, "delayexpr"));
    return wile__arena_string(&reader->source.arena, caption, strlen(caption));
}

/* The name that cancels a send. */
static const char *name_of_send(const wile__reader *reader, const wile__element *at)
{
    const char *name = wile__xml_raw(at, "wile:id");
    return name && *name ? name : wile__read_send_name(reader, wile__xml_get(at, "id"));
}

static void add_send_rows(wile__reader *reader, const wile__element *at, const char *event,
                          wile_time delay)
{
    if (wile__xml_get(at, "wile:delay") &&
        (wile__xml_get(at, "delay") || wile__xml_get(at, "delayexpr")))
        wile__read_refuse(reader, at, "wile:delay", "the send has another delay; keep one");
    wile__read_row(
        reader, at,
        (wile_row){
            .kind = WILE_ROW_SEND, .text = event, .detail = name_of_send(reader, at), .b = delay});
    wile__read_text(reader, at, "wile:delay", WILE_ROW_DELAY);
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
    if (target && *target && (!is_internal || delay || wile__xml_get(at, "wile:delay")))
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
    else if (delay < 0 && event)
        wile__read_row(reader, at,
                       (wile_row){.kind = WILE_ROW_UNSUPPORTED,
                                  .text = unreadable_send(reader, at, event),
                                  .detail = "its delay cannot be read"});
    else if (!event)
        wile__read_needed(reader, at, "event");
    else if (is_internal)
        wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_RAISE, .text = event});
    else
        add_send_rows(reader, at, event, delay);
}

static void read_cancel(wile__reader *reader, const wile__element *at)
{
    const char *obstacle = NULL;
    const char *id = either(reader, at, "sendid", "sendidexpr", &obstacle);
    if (obstacle)
        wile__read_unsupported(reader, at, "cancel with %s", obstacle);
    else if (!id && name_of_send(reader, at))
        wile__read_row(reader, at,
                       (wile_row){.kind = WILE_ROW_CANCEL, .text = name_of_send(reader, at)});
    else if (!id)
        wile__read_needed(reader, at, "sendid");
    else if (wile__xml_get(at, "sendid"))
        wile__read_row(
            reader, at,
            (wile_row){.kind = WILE_ROW_CANCEL,
                       .text = wile__read_send_name(reader, wile__xml_get(at, "sendid"))});
    else
        wile__read_row(
            reader, at,
            (wile_row){.kind = WILE_ROW_CANCEL, .text = wile__read_send_name(reader, id)});
}

static void read_assign(wile__reader *reader, const wile__element *at)
{
    const char *location = wile__read_word(reader, at, "location");
    const char *expression = wile__read_expression(reader, at, "expr");
    if (!location)
        wile__read_unsupported(reader, at, "assign with no location");
    else if (at->first || (!expression && !at->text))
        wile__read_unsupported(reader, at, "assign of %s to %s", at->first ? "XML" : "nothing",
                               location);
    else if (expression && at->text)
        wile__source_flaw(&reader->source, at->line, "<assign> has both expr and content");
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
    row.detail = wile__read_expression(reader, at, "args");
    if (argument && row.detail)
        cause = "the call has args too; keep one";
    else if (cause && wile__token_scan(argument).kind == WILE_TOKEN_NAME)
        cause = "it is not a number; for expressions write args";
    if (cause)
        wile__read_refuse(reader, at, "arg", cause);
    row.a = argument && !cause;
    if (row.text)
        wile__read_row(reader, at, row);
}

static void read_raise(wile__reader *reader, const wile__element *at)
{
    const char *event = wile__read_needed(reader, at, "event");
    if (event)
        wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_RAISE, .text = event});
}

static void read_condition(wile__reader *reader, const wile__element *at, wile_row_kind kind)
{
    const char *condition = wile__read_expression(reader, at, "cond");
    if (!condition)
        wile__read_needed(reader, at, "cond");
    condition = wile__xml_trim(&reader->source.arena, condition ? condition : "");
    wile__read_row(reader, at, (wile_row){.kind = kind, .text = condition});
}

static void read_action(wile__reader *reader, const wile__element *at)
{
    if (wile__xml_is(at, "wile:call")) {
        read_call(reader, at);
    } else if (wile__xml_is(at, "wile:finish")) {
        const char *outcome = wile__xml_raw(at, "outcome");
        wile__read_row(
            reader, at,
            (wile_row){.kind = WILE_ROW_FINISH, .text = outcome && *outcome ? outcome : NULL});
    } else if (wile__xml_is(at, "raise")) {
        read_raise(reader, at);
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
                                  .detail = wile__read_expression(reader, at, "expr")});
    } else if (wile__xml_is(at, "if")) {
        read_condition(reader, at, WILE_ROW_BRANCH);
        wile__read_actions(reader, at);
        wile__read_mark(reader, at, WILE_ROW_END);
    } else if (wile__xml_is(at, "elseif")) {
        read_condition(reader, at, WILE_ROW_ELSE);
    } else if (wile__xml_is(at, "else")) {
        wile__read_mark(reader, at, WILE_ROW_ELSE);
    } else {
        wile__read_unsupported_element(reader, at);
    }
}

/* The writer gives each send its own id, and so makes several cancels of one. */
static bool repeats_cancel(const wile__reader *reader, const wile__element *before,
                           const wile__element *at)
{
    if (!before || !wile__xml_is(before, "cancel") || !wile__xml_is(at, "cancel"))
        return false;
    const char *first = wile__xml_get(before, "sendid");
    const char *second = wile__xml_get(at, "sendid");
    return first && second && strcmp(first, second) != 0 &&
           strcmp(wile__read_send_name(reader, first), wile__read_send_name(reader, second)) == 0;
}

/* The schema allows one <elseif>, so the writer puts the next as an <if> alone after <else>. */
static bool stands_for_elseif(const wile__element *at)
{
    return wile__xml_is(at, "else") && at->next && !at->next->next &&
           wile__xml_is(at->next, "if") && wile__xml_get(at->next, WILE_NOTE_ELSEIF);
}

void wile__read_actions(wile__reader *reader, const wile__element *block)
{
    const wile__element *before = NULL;
    for (const wile__element *child = block->first; child; child = child->next) {
        if (stands_for_elseif(child)) {
            read_condition(reader, child->next, WILE_ROW_ELSE);
            wile__read_actions(reader, child->next);
            return;
        }
        if (repeats_cancel(reader, before, child))
            continue;
        read_action(reader, child);
        before = child;
    }
}
