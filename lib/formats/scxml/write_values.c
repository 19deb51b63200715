/* Attributes that name states and events, or hold expressions. */
#include "base/number.h"
#include "chart/kinds.h"
#include "formats/scxml/in_calls.h"
#include "formats/scxml/writer.h"

void wile__write_open(wile__writer *w, const wile_row *row, const char *tag)
{
    w->xml.place = (wile_place){row->file, row->line};
    wile__tags_open(&w->xml, tag);
}

/* The state that a name means where it stands, or a negative number if that is not known. */
static int state_named(const wile__writer *w, const char *name)
{
    return w->scope == WILE_UNPLACED ? -1
                                     : wile__names_resolve(&w->written.names, w->scope, name, NULL);
}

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
    int state = name ? state_named(w, name) : -1;
    const char *id = state > 0 ? w->ids.of_state[state] : NULL;
    return id && call->is_quoted && strcmp(id, name) == 0 ? NULL : id;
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

void wile__write_duration(wile__writer *w, const char *attribute, const char *text, wile_time time)
{
    if (text && wile__duration_parse(text, &time))
        wile__write_expression(w, attribute, text);
    else
        wile__tags_duration(&w->xml, attribute, time);
}

void wile__write_allowed(wile__writer *w, int block)
{
    WILE_EACH_ROW (&w->written, child, block) {
        const wile_row *row = &w->written.rows[child];
        if (row->kind == WILE_ROW_ALLOW && row->text && *row->text)
            wile__tags_word(&w->xml, "wile:allow", row->text);
    }
    wile__tags_end_list(&w->xml);
}

/* ---- Targets ---- */

/* The id that stands for a target, or NULL. Version 1 aims at the history itself. */
static const char *id_of_target(const wile__writer *w, const char *name, const wile_row *resume)
{
    if (w->scope == WILE_UNPLACED)
        return wile__map_get(&w->ids.given, 0, name, strlen(name)) >= 0 ? name : NULL;
    int state = state_named(w, name);
    if (state > 0 && resume && w->version == 1) {
        const char *history = resume->a ? "(deep history)" : "(history)";
        state = wile__names_child(&w->written.names, state, history, strlen(history));
    }
    return state > 0 ? w->ids.of_state[state] : NULL;
}

/* In a list of names, one with a space goes in quotes, as a string does in an expression. */
static void write_name_in_list(wile__writer *w, const char *attribute, const char *name)
{
    if (!strpbrk(name, "'\"" WILE_BLANKS)) {
        wile__tags_word(&w->xml, attribute, name);
        return;
    }
    wile__text quoted = {.allocator = &w->arena.allocator};
    wile__text_add(&quoted, "'");
    for (; *name; name++) {
        wile__text_add(&quoted, *name == '\'' || *name == '\\' ? "\\" : "");
        wile__text_append(&quoted, name, 1);
    }
    wile__text_add(&quoted, "'");
    wile__tags_word(&w->xml, attribute, wile__text_string(&quoted));
    w->arena.failed |= quoted.failed;
    wile__text_free(&quoted);
}

void wile__write_targets(wile__writer *w, const char *attribute, const char *by_name, int block)
{
    const wile_row *rows = w->written.rows;
    int option = wile__written_find(&w->written, block, WILE_ROW_RESUME);
    const wile_row *resume = option ? &rows[option] : NULL;
    WILE_EACH_ROW (&w->written, child, block)
        if (rows[child].kind == WILE_ROW_TARGET && !id_of_target(w, rows[child].text, resume))
            attribute = by_name;
    WILE_EACH_ROW (&w->written, child, block) {
        if (rows[child].kind != WILE_ROW_TARGET)
            continue;
        const char *id = id_of_target(w, rows[child].text, resume);
        write_name_in_list(w, attribute, id ? id : rows[child].text);
    }
    wile__tags_end_list(&w->xml);
}

/* ---- Events ---- */

/* "hit", "hit." and "hit.*" all listen to the same events. */
static const char *event_of(wile__writer *w, const wile_row *row)
{
    const char *name = row->text;
    if (wile__row_has(row->kind, WILE_ROW_IS_ACTION))
        return name;
    size_t length = strlen(name);
    size_t kept = length >= 2 && strcmp(name + length - 2, ".*") == 0 ? length - 1 : length;
    kept -= kept && name[kept - 1] == '.';
    const char *trimmed = kept == length ? name : wile__arena_string(&w->arena, name, kept);
    return trimmed && *trimmed ? trimmed : "*";
}

static void write_completion(wile__writer *w, const char *attribute, int state)
{
    wile__tags_word(&w->xml, attribute, "done.state.");
    wile__tags_escape(&w->xml, w->ids.of_state[state]);
}

void wile__write_event(wile__writer *w, const char *attribute, const wile_row *row)
{
    static const char prefix[] = "done.state.";
    const char *name = event_of(w, row);
    bool has_prefix = strncmp(name, prefix, sizeof prefix - 1) == 0;
    int state = has_prefix ? state_named(w, name + sizeof prefix - 1) : -1;
    if (state > 0 && w->ids.of_state[state] && wile_view_state(w->chart, state)->completion >= 0)
        write_completion(w, attribute, state);
    else if (row->kind == WILE_ROW_ON && w->version > 1 && wile__is_done_event(name))
        wile__tags_refuse(&w->xml, name, "that name means a state's completion; rename the event");
    else if (strpbrk(name, WILE_BLANKS))
        wile__tags_refuse(&w->xml, name, "an event's name is one word");
    else
        wile__tags_word(&w->xml, attribute, name);
}

/* What follows "wile.done.". An outcome that XML does not allow there is numbered, and gets a note.
 */
static const char *word_for_outcome(wile__writer *w, const char *outcome, int position)
{
    if (wile__is_valid_id(outcome) && *outcome != '_' && !strchr(outcome, '.'))
        return outcome;
    char word[16];
    wile__text text = wile__text_fixed(word, sizeof word);
    wile__text_printf(&text, "_%d", position);
    const char *kept = wile__arena_string(&w->arena, word, text.length);
    return kept ? kept : outcome;
}

static void write_done(wile__writer *w, const char *attribute, const char *outcome, int position)
{
    if (!outcome && w->scope > 0 && w->ids.of_state[w->scope]) {
        write_completion(w, attribute, w->scope);
        return;
    }
    wile__tags_word(&w->xml, attribute, outcome ? WILE_DONE_EVENT "." : WILE_DONE_EVENT);
    if (outcome)
        wile__tags_escape(&w->xml, word_for_outcome(w, outcome, position));
}

static void note_outcomes(wile__writer *w, int block)
{
    int position = 0;
    WILE_EACH_ROW (&w->written, child, block) {
        const wile_row *row = &w->written.rows[child];
        if (row->kind != WILE_ROW_ON_DONE || !row->text)
            continue;
        const char *word = word_for_outcome(w, row->text, ++position);
        if (word != row->text)
            wile__write_note(w, word, row->text);
    }
}

static bool is_trigger(const wile_row *row)
{
    return row->kind == WILE_ROW_ON || row->kind == WILE_ROW_DEFER;
}

static bool listens_to(wile__writer *w, int block, const char *name)
{
    WILE_EACH_ROW (&w->written, child, block)
        if (is_trigger(&w->written.rows[child]) &&
            strcmp(event_of(w, &w->written.rows[child]), name) == 0)
            return true;
    return false;
}

void wile__write_triggers(wile__writer *w, const char *attribute, int block, bool polled)
{
    if (polled || listens_to(w, block, "wile.tick"))
        wile__tags_word(&w->xml, attribute, "wile.tick");
    if (listens_to(w, block, "*"))
        wile__tags_word(&w->xml, attribute, "*");
    int outcomes = 0;
    WILE_EACH_ROW (&w->written, child, block) {
        const wile_row *row = &w->written.rows[child];
        if (row->kind == WILE_ROW_ON_DONE)
            write_done(w, attribute, row->text, outcomes += row->text != NULL);
        else if (is_trigger(row) && strcmp(event_of(w, row), "wile.tick") != 0 &&
                 strcmp(event_of(w, row), "*") != 0)
            wile__write_event(w, attribute, row);
    }
    wile__tags_end_list(&w->xml);
    note_outcomes(w, block);
}
