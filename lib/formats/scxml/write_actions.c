/* Executable content. Two things in the standard's schema need care.
 *
 * Ids are unique, while several of a chart's sends may share the name that cancels them. Each send
 * gets an id of its own, such as `forget` and `forget_2`, and a cancel is written for each.
 *
 * An <if> may have only one <elseif>. The next is written as an <if> inside an <else>.
 *
 * Notes let the reader undo both. In a part, each copy has send ids of its own, so there the name
 * stands as it is, in wile:id. */
#include "base/number.h"
#include "chart/kinds.h"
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
    if (w->scope == WILE_UNPLACED) {
        wile__tags_text(&w->xml, "wile:id", name);
        return;
    }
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
    if (w->scope == WILE_UNPLACED) {
        write_cancel_of(w, "wile:id", name);
        return;
    }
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

static void write_call(wile__writer *w, const wile_row *row)
{
    double number = row->number;
    wile__write_open(w, row, "wile:call");
    wile__tags_text(&w->xml, "name", row->text);
    if (row->a || (row->detail && wile__is_plain_argument(row->detail, &number)))
        wile__tags_number(&w->xml, "arg", number);
    else if (row->detail && row->detail[strspn(row->detail, WILE_BLANKS)])
        wile__write_expression(w, "args", row->detail);
    wile__tags_close(&w->xml, "wile:call");
}

/* The standard's `delay` takes no expression. */
static void write_delay(wile__writer *w, const wile_row *send)
{
    const char *text = send[1].kind == WILE_ROW_DELAY ? send[1].text : NULL;
    wile_time delay = send->b;
    if (text && wile__duration_parse(text, &delay))
        wile__write_expression(w, "wile:delay", text);
    else if (delay)
        wile__tags_duration(&w->xml, "delay", delay);
}

static void write_sending(wile__writer *w, const wile_row *row, const char *tag)
{
    wile__write_open(w, row, tag);
    wile__write_event(w, "event", row);
    wile__tags_end_list(&w->xml);
    if (row->kind == WILE_ROW_SEND)
        write_delay(w, row);
    if (row->kind == WILE_ROW_SEND && row->detail && *row->detail)
        write_send_id(w, row->detail);
    wile__tags_close(&w->xml, tag);
}

/* An element with the row's text in `attribute`, and any expression that it has. */
static void write_named(wile__writer *w, const wile_row *row, const char *tag,
                        const char *attribute)
{
    wile__write_open(w, row, tag);
    wile__tags_text(&w->xml, attribute, row->text);
    wile__write_expression(w, "expr", row->detail);
    wile__tags_close(&w->xml, tag);
}

static void write_branch(wile__writer *w, const char *condition)
{
    const char *tag = condition ? "elseif" : "else";
    wile__tags_open(&w->xml, tag);
    wile__write_expression(w, "cond", condition);
    wile__tags_close(&w->xml, tag);
}

static void write_action(wile__writer *w, int index);

/* Writes from the BRANCH, or the ELSE that becomes one, at `first` to the end of the block. */
static void write_if(wile__writer *w, int first)
{
    const wile_row *rows = w->written.rows;
    wile__write_open(w, &rows[first], "if");
    wile__write_expression(w, "cond", rows[first].text);
    if (rows[first].kind == WILE_ROW_ELSE) {
        wile__tags_text(&w->xml, WILE_NOTE_ELSEIF, "true");
        w->has_notes = true;
    }
    bool has_elseif = false;
    WILE_EACH_ROW (&w->written, child, first) {
        if (rows[child].kind != WILE_ROW_ELSE) {
            write_action(w, child);
        } else if (rows[child].text && has_elseif && w->xml.depth < DEEPEST_ADDED_IF) {
            write_branch(w, NULL);
            write_if(w, child);
            break;
        } else {
            write_branch(w, rows[child].text);
            has_elseif = true;
        }
    }
    wile__tags_close(&w->xml, "if");
}

static void write_action(wile__writer *w, int index)
{
    const wile_row *row = &w->written.rows[index];
    /* clang-format off */
    switch (row->kind) {
    case WILE_ROW_CALL:   write_call(w, row); break;
    case WILE_ROW_RAISE:  write_sending(w, row, "raise"); break;
    case WILE_ROW_SEND:   write_sending(w, row, "send"); break;
    case WILE_ROW_ASSIGN: write_named(w, row, "assign", "location"); break;
    case WILE_ROW_LOG:    write_named(w, row, "log", "label"); break;
    case WILE_ROW_FINISH: write_named(w, row, "wile:finish", "outcome"); break;
    case WILE_ROW_BRANCH: write_if(w, index); break;
    case WILE_ROW_CANCEL:
        w->xml.place = (wile_place){row->file, row->line};
        if (!w->is_rehearsal)
            write_cancels(w, row->text);
        break;
    default: break;
    }
    /* clang-format on */
}

void wile__write_actions(wile__writer *w, int block)
{
    WILE_EACH_ROW (&w->written, child, block)
        write_action(w, child);
}

bool wile__has_actions(const wile__writer *w, int block)
{
    WILE_EACH_ROW (&w->written, child, block)
        if (wile__row_has(w->written.rows[child].kind, WILE_ROW_IS_ACTION))
            return true;
    return false;
}
