/* Attributes that name states and events. */
#include "formats/scxml/in_calls.h"
#include "formats/scxml/writer.h"

void wile__write_note(wile__writer *w, const char *id, const char *original)
{
    int *written = wile__map_at(&w->notes, &w->arena, w->xml.opened, id, strlen(id));
    if (!written || *written > 0)
        return;
    *written = 1;
    w->has_notes = true;
    wile__text_printf(&w->xml.out, " " WILE_NOTE_PREFIX "%s=\"", id);
    wile__tags_escape(&w->xml, original);
    wile__text_add(&w->xml.out, "\"");
}

/* The id to put in a call, or NULL if it can stand as it is. */
static const char *id_for(wile__writer *w, const wile__in_call *call)
{
    const char *name = wile__arena_string(&w->arena, call->name, call->length);
    int state = name ? wile__names_resolve(&w->names, w->scope, name, NULL) : -1;
    if (state <= 0 || (call->is_quoted && strcmp(w->ids.of_state[state], name) == 0))
        return NULL;
    return w->ids.of_state[state];
}

/* A spelling that leans on an id which the file will not have could not be read back. */
static void note_spellings(wile__writer *w, const char *expression)
{
    for (wile__in_call call = {.end = expression}; wile__next_in_call(&call);) {
        const char *id = id_for(w, &call);
        if (!id || wile__map_get(&w->ids.lost_aliases, 0, call.name, call.length) != -1)
            continue;
        const char *original =
            wile__arena_string(&w->arena, call.start, (size_t)(call.end - call.start));
        if (original)
            wile__write_note(w, id, original);
    }
}

void wile__write_expression(wile__writer *w, const char *attribute, const char *expression)
{
    if (!expression)
        return;
    wile__text text = {.allocator = &w->arena.allocator};
    const char *copied = expression;
    for (wile__in_call call = {.end = expression}; wile__next_in_call(&call);) {
        const char *id = id_for(w, &call);
        if (id) {
            wile__text_append(&text, copied, (size_t)(call.start - copied));
            wile__text_printf(&text, "In('%s')", id);
            copied = call.end;
        }
    }
    wile__text_add(&text, copied);
    wile__tags_text(&w->xml, attribute, wile__text_string(&text));
    w->arena.failed |= text.failed;
    wile__text_free(&text);
    note_spellings(w, expression);
}

void wile__write_states(wile__writer *w, const char *attribute, wile_list states)
{
    for (int i = 0; i < states.count; i++)
        wile__tags_word(&w->xml, attribute, w->ids.of_state[states.items[i]]);
    wile__tags_end_list(&w->xml);
}

void wile__write_events(wile__writer *w, const char *attribute, wile_list events)
{
    for (int i = 0; i < events.count; i++) {
        const wile_event_info *event = wile_view_event(w->chart, events.items[i]);
        if (event->completes > 0) {
            wile__tags_word(&w->xml, attribute, "done.state.");
            wile__tags_escape(&w->xml, w->ids.of_state[event->completes]);
        } else {
            wile__tags_word(&w->xml, attribute, event->name);
        }
    }
    wile__tags_end_list(&w->xml);
}
