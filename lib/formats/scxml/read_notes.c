/* The standard's schema cannot hold every name, so the writer changes some and leaves a note:
 *
 *     <transition cond="In('Take_cover')" was:Take_cover="In('Take cover')"/>
 *     <send id="give_up" was:give_up="give up" event="retreat" delay="5s"/>
 *
 * Reading puts the first spelling back, so the chart is the one that was written, and its saves and
 * coverage files still match. A note is named after the id that it explains. Once someone edits
 * that id away, the note applies to nothing, and so it never overrides an edit. */
#include "formats/scxml/format.h"
#include "formats/scxml/in_calls.h"
#include "formats/scxml/reader.h"

#include <string.h>

static const char *note_on(const wile__element *at, const char *id, size_t length)
{
    const size_t prefix = strlen(WILE_NOTE_PREFIX);
    for (const char **name = at->attributes; *name; name += 2) {
        if (strncmp(*name, WILE_NOTE_PREFIX, prefix) == 0 && strlen(*name + prefix) == length &&
            memcmp(*name + prefix, id, length) == 0)
            return name[1];
    }
    return NULL;
}

const char *wile__read_original(const wile__element *at, const char *id)
{
    const char *note = note_on(at, id, strlen(id));
    return note ? note : id;
}

const char *wile__read_expression(wile__reader *reader, const wile__element *at,
                                  const char *attribute)
{
    const char *expression = wile__xml_get(at, attribute);
    if (!expression)
        return NULL;
    wile__text text = {.allocator = &reader->source.arena.allocator};
    const char *copied = expression;
    for (wile__in_call call = {.end = expression}; wile__next_in_call(&call);) {
        const char *note = note_on(at, call.name, call.length);
        if (note) {
            wile__text_append(&text, copied, (size_t)(call.start - copied));
            wile__text_add(&text, note);
            copied = call.end;
        }
    }
    if (copied == expression)
        return expression;
    wile__text_add(&text, copied);
    const char *kept =
        wile__arena_string(&reader->source.arena, wile__text_string(&text), text.length);
    reader->source.arena.failed |= text.failed;
    wile__text_free(&text);
    return kept;
}

static void add_send(wile__reader *reader, const char *id, const char *name)
{
    wile__arena *arena = &reader->source.arena;
    const char **names = wile__arena_grow(arena, reader->send_names, reader->send_count,
                                          &reader->send_capacity, sizeof *names);
    int *index = names ? wile__map_at(&reader->sends, arena, 0, id, strlen(id)) : NULL;
    if (!index)
        return;
    reader->send_names = names;
    *index = reader->send_count++;
    names[*index] = name;
}

void wile__read_gather_sends(wile__reader *reader, const wile__element *parent)
{
    for (const wile__element *child = parent->first; child; child = child->next) {
        const char *id = wile__xml_is(child, "send") ? wile__xml_get(child, "id") : NULL;
        const char *name = id ? note_on(child, id, strlen(id)) : NULL;
        if (name)
            add_send(reader, id, name);
        wile__read_gather_sends(reader, child);
    }
}

const char *wile__read_send_name(const wile__reader *reader, const char *id)
{
    int index = id ? wile__map_get(&reader->sends, 0, id, strlen(id)) : -1;
    return index < 0 ? id : reader->send_names[index];
}
