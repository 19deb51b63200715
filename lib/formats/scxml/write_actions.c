/* Executable content. Two things in the standard's schema need care.
 *
 * Ids are unique, while several of a chart's sends may share the name that cancels them. Each send
 * gets an id of its own, such as `forget` and `forget_2`, and a cancel is written for each.
 *
 * An <if> may have only one <elseif>. The next is written as an <if> inside an <else>.
 *
 * Notes let the reader undo both. */
#include "formats/scxml/format.h"
#include "formats/scxml/writer.h"

#include <string.h>

/* Past this depth further branches stay flat, so that the file is within the reader's limit. */
enum { DEEPEST_ADDED_IF = 100 };

static void add_send(wile__writer *w, const char *name)
{
    const char *id = wile__ids_for_send(&w->ids, &w->arena, name);
    wile__written_send *sends =
        wile__arena_grow(&w->arena, w->sends, w->send_count, &w->send_capacity, sizeof *sends);
    int *first = wile__map_at(&w->first_send, &w->arena, 0, name, strlen(name));
    if (!id || !sends || !first)
        return;
    w->sends = sends;
    int added = w->send_count++;
    sends[added] = (wile__written_send){.id = id};
    if (*first < 0)
        *first = added;
    else
        sends[sends[*first].last].next = added;
    sends[*first].last = added;
}

static void write_send_id(wile__writer *w, const char *name)
{
    if (w->is_rehearsal)
        add_send(w, name);
    if (w->arena.failed)
        return;
    const char *id = w->sends[w->sends_written++].id;
    wile__tags_text(&w->xml, "id", id);
    if (strcmp(id, name) != 0)
        wile__write_note(w, id, name);
}

static void write_cancel_of(wile__writer *w, const char *attribute, const char *value)
{
    wile__tags_open(&w->xml, "cancel");
    wile__tags_text(&w->xml, attribute, value);
    wile__tags_close(&w->xml, "cancel");
}

/* `sendid` must be an id in the file, so a name that no send has is given as a string. */
static void write_idle_cancel(wile__writer *w, const char *name)
{
    if (strpbrk(name, "'\\")) {
        write_cancel_of(w, "sendid", name);
        return;
    }
    wile__text literal = {.allocator = &w->arena.allocator};
    wile__text_printf(&literal, "'%s'", name);
    write_cancel_of(w, "sendidexpr", wile__text_string(&literal));
    w->arena.failed |= literal.failed;
    wile__text_free(&literal);
}

static void write_cancels(wile__writer *w, const char *name)
{
    int send = wile__map_get(&w->first_send, 0, name, strlen(name));
    if (send < 0) {
        write_idle_cancel(w, name);
        return;
    }
    do {
        write_cancel_of(w, "sendid", w->sends[send].id);
        send = w->sends[send].next;
    } while (send);
}

static void write_simple_action(wile__writer *w, const wile_action_info *action)
{
    static const char *const tags[] = {[WILE_ACTION_CALL] = "wile:call",
                                       [WILE_ACTION_RAISE] = "raise",
                                       [WILE_ACTION_SEND] = "send",
                                       [WILE_ACTION_ASSIGN] = "assign",
                                       [WILE_ACTION_LOG] = "log"};
    wile__tags_open(&w->xml, tags[action->kind]);
    switch (action->kind) {
    case WILE_ACTION_CALL:
        wile__tags_text(&w->xml, "name", action->name);
        if (action->has_argument)
            wile__tags_number(&w->xml, "arg", action->argument);
        break;
    case WILE_ACTION_RAISE:
        wile__write_events(w, "event", (wile_list){&action->event, 1});
        break;
    case WILE_ACTION_SEND:
        wile__write_events(w, "event", (wile_list){&action->event, 1});
        wile__tags_duration(&w->xml, "delay", action->delay ? action->delay : -1);
        if (action->name && *action->name)
            write_send_id(w, action->name);
        break;
    default:
        wile__tags_text(&w->xml, action->kind == WILE_ACTION_LOG ? "label" : "location",
                        action->name);
        wile__write_expression(w, "expr", action->expression);
    }
    wile__tags_close(&w->xml, tags[action->kind]);
}

static void write_branch(wile__writer *w, const char *condition)
{
    const char *tag = condition ? "elseif" : "else";
    wile__tags_open(&w->xml, tag);
    wile__write_expression(w, "cond", condition);
    wile__tags_close(&w->xml, tag);
}

static int write_action(wile__writer *w, int index);

/* Writes from the IF, or the ELSE that becomes one, at `index`. Returns the index after its END. */
static int write_if(wile__writer *w, int index)
{
    const wile_action_info *action = wile_view_action(w->chart, index++);
    wile__tags_open(&w->xml, "if");
    wile__write_expression(w, "cond", action->expression);
    if (action->kind == WILE_ACTION_ELSE) {
        wile__tags_text(&w->xml, WILE_NOTE_ELSEIF, "true");
        w->has_notes = true;
    }
    bool has_elseif = false;
    while ((action = wile_view_action(w->chart, index))->kind != WILE_ACTION_END) {
        if (action->kind != WILE_ACTION_ELSE) {
            index = write_action(w, index);
        } else if (action->expression && has_elseif && w->xml.depth < DEEPEST_ADDED_IF) {
            write_branch(w, NULL);
            index = write_if(w, index) - 1; /* the two share one END */
        } else {
            write_branch(w, action->expression);
            has_elseif = true;
            index++;
        }
    }
    wile__tags_close(&w->xml, "if");
    return index + 1;
}

/* Returns the index of the next action. */
static int write_action(wile__writer *w, int index)
{
    const wile_action_info *action = wile_view_action(w->chart, index);
    w->xml.place = action->place;
    if (action->kind == WILE_ACTION_IF)
        return write_if(w, index);
    if (action->kind != WILE_ACTION_CANCEL)
        write_simple_action(w, action);
    else if (!w->is_rehearsal)
        write_cancels(w, action->name);
    return index + 1;
}

void wile__write_actions(wile__writer *w, wile_span actions)
{
    for (int i = actions.first; i < actions.first + actions.count;)
        i = write_action(w, i);
}
