/* States, transitions and data. */
#include "formats/scxml/reader.h"

#include "base/number.h"
#include "formats/scxml/format.h"

#include <string.h>

/* The kind of row that opens this state, or WILE_ROW_END if the element is no state. */
static wile_row_kind state_kind(const wile__element *element)
{
    return wile__xml_is(element, "state")      ? WILE_ROW_STATE
           : wile__xml_is(element, "parallel") ? WILE_ROW_PARALLEL
           : wile__xml_is(element, "final")    ? WILE_ROW_FINAL
           : wile__xml_is(element, "history")  ? WILE_ROW_HISTORY
                                               : WILE_ROW_END;
}

static void note_name(wile__reader *reader, const char *name)
{
    int *slot =
        name ? wile__map_at(&reader->names, &reader->source.arena, 0, name, strlen(name)) : NULL;
    if (slot)
        *slot = 0;
}

static void gather_names(wile__reader *reader, const wile__element *parent)
{
    for (const wile__element *child = parent->first; child; child = child->next) {
        if (state_kind(child) != WILE_ROW_END) {
            note_name(reader, wile__read_word(reader, child, "id"));
            note_name(reader, wile__xml_raw(child, "wile:name"));
            note_name(reader, wile__xml_get(child, "wile:alias"));
        }
        gather_names(reader, child);
    }
}

/* Such as "_state1", and unlike every name in the file. */
static const char *invent_name(wile__reader *reader, const wile__element *at)
{
    char name[32];
    wile__text text = wile__text_fixed(name, sizeof name);
    do {
        wile__text_clear(&text);
        wile__text_printf(&text, "_%s%d", at->name, ++reader->unnamed);
    } while (wile__map_get(&reader->names, 0, name, text.length) >= 0);
    return wile__arena_string(&reader->source.arena, name, text.length);
}

static void read_timer(wile__reader *reader, const wile__element *at, const char *attribute,
                       wile_row_kind kind)
{
    wile_row row = {.kind = kind};
    if (!wile__read_duration(reader, at, attribute, &row.a, &row.text))
        return;
    if (kind == WILE_ROW_AFTER) {
        row.c = wile__read_duration(reader, at, "wile:after-max", &row.b, &row.detail);
        row.number = row.text != NULL; /* a lone number is no duration */
    }
    wile__read_row(reader, at, row);
}

static bool is_eventless(wile__reader *reader, const wile__element *at)
{
    static const char *const triggers[] = {"event", "wile:after", "wile:after-expr", "wile:every",
                                           "wile:held"};
    for (size_t i = 0; i < WILE_COUNT(triggers); i++) {
        if (wile__xml_get(at, triggers[i]))
            return false;
    }
    return !wile__read_switch(reader, at, "wile:polled", "false", "true");
}

static void read_way_in(wile__reader *reader, const wile__element *at)
{
    const char *way = wile__read_word(reader, at, "wile:enter");
    if (!way)
        return;
    bool resumes = strcmp(way, "resume") == 0;
    bool is_deep = resumes || strcmp(way, "deep-history") == 0;
    if (is_deep || strcmp(way, "history") == 0)
        wile__read_row(reader, at, (wile_row){.kind = WILE_ROW_RESUME, .a = is_deep, .b = resumes});
    else
        wile__read_refuse(reader, at, "wile:enter", "it is history, deep-history or resume");
}

static void read_transition(wile__reader *reader, const wile__element *at)
{
    wile__read_mark(reader, at, WILE_ROW_TRANSITION);
    wile__read_targets(reader, at, "target", "wile:target");
    read_way_in(reader, at);
    wile__read_triggers(reader, at);
    if (is_eventless(reader, at))
        wile__read_mark(reader, at, WILE_ROW_ALWAYS);
    if (wile__read_switch(reader, at, "type", "external", "internal"))
        wile__read_mark(reader, at, WILE_ROW_LOCAL);
    wile__read_text(reader, at, "cond", WILE_ROW_WHEN);
    wile_row priority = {.kind = WILE_ROW_PRIORITY};
    if (wile__read_integer(reader, at, "wile:priority", &priority.a))
        wile__read_row(reader, at, priority);
    if (wile__xml_get(at, "wile:after-max") && !wile__xml_get(at, "wile:after"))
        wile__read_refuse(reader, at, "wile:after-max", "it needs wile:after, the shortest delay");
    read_timer(reader, at, "wile:after", WILE_ROW_AFTER);
    wile__read_text(reader, at, "wile:after-expr", WILE_ROW_AFTER);
    read_timer(reader, at, "wile:every", WILE_ROW_EVERY);
    read_timer(reader, at, "wile:cooldown", WILE_ROW_COOLDOWN);
    read_timer(reader, at, "wile:held", WILE_ROW_HELD);
    wile__read_text(reader, at, "wile:weight", WILE_ROW_WEIGHT);
    wile__read_text(reader, at, "wile:score", WILE_ROW_SCORE);
    wile__read_text(reader, at, "wile:allow", WILE_ROW_ALLOW);
    wile__read_actions(reader, at);
    wile__read_mark(reader, at, WILE_ROW_END);
}

static bool has_substates(const wile__element *parent)
{
    for (const wile__element *child = parent->first; child; child = child->next) {
        if ((state_kind(child) != WILE_ROW_END && state_kind(child) != WILE_ROW_HISTORY) ||
            wile__xml_is(child, "wile:use"))
            return true;
    }
    return false;
}

/* The schema demands a default of every history, so the writer adds one, with a note. */
static bool was_added_by_the_writer(const wile__element *at)
{
    const char *added = wile__xml_get(at, WILE_NOTE_NO_DEFAULT);
    const char *target = wile__xml_get(at, "target");
    return added && (!target || strcmp(added, target) == 0) && !at->first &&
           !wile__xml_get(at, "wile:target");
}

/* The transition inside <initial> or <history>, which is always taken. */
static void read_default(wile__reader *reader, const wile__element *at)
{
    for (const char **name = at->attributes; *name; name += 2) {
        if (!*name[1])
            continue;
        /* Some editors put an event on every transition. */
        if (strcmp(*name, "event") == 0 || strcmp(*name, "cond") == 0)
            wile__source_warning(&reader->source, at->line, NULL,
                                 "a default transition is always taken, so its %s is ignored",
                                 *name);
        else if (strncmp(*name, "wile:", 5) == 0 && strcmp(*name, "wile:target") != 0)
            wile__read_refuse(reader, at, *name,
                              "a default transition has a target and actions only");
    }
    if (was_added_by_the_writer(at) ||
        (!wile__xml_get(at, "wile:target") && !wile__read_needed(reader, at, "target")))
        return;
    wile__read_mark(reader, at, WILE_ROW_INITIAL);
    wile__read_targets(reader, at, "target", "wile:target");
    wile__read_actions(reader, at);
    wile__read_mark(reader, at, WILE_ROW_END);
}

static void read_field_type(wile__reader *reader, const wile__element *at, wile_row *row)
{
    const char *word = wile__read_word(reader, at, "wile:type");
    for (int type = 0; word && wile__type_name((wile_type)type); type++) {
        if (strcmp(word, wile__type_name((wile_type)type)) == 0) {
            row->b = type;
            row->c = 1;
        }
    }
    if (word && !row->c)
        wile__read_refuse(reader, at, "wile:type",
                          "the types are float, double, bool, int8 to int64, and uint8 to uint64");
}

static void read_data(wile__reader *reader, const wile__element *at)
{
    const char *id = wile__read_needed(reader, at, "id");
    const char *expression = wile__read_expression(reader, at, "expr");
    if (!id)
        return;
    if (expression && at->text)
        wile__source_flaw(&reader->source, at->line, "<data> has both expr and content");
    wile_row row = {.kind = WILE_ROW_VARIABLE, .text = id};
    row.detail = expression || at->first ? expression : at->text;
    read_field_type(reader, at, &row);
    wile__read_row(reader, at, row);
    /* Late binding only matters for a value that a state's entry would give. */
    bool is_in_a_state = at->parent->parent->parent != NULL;
    if (wile__xml_get(at, "src"))
        wile__read_unsupported(reader, at, "data %s with src", id);
    else if (at->first)
        wile__read_unsupported(reader, at, "data %s with XML content", id);
    else if (reader->binds_late && is_in_a_state && row.detail)
        wile__read_unsupported(reader, at, "data %s with late binding", id);
}

static void read_block(wile__reader *reader, const wile__element *at, wile_row_kind kind)
{
    wile__read_mark(reader, at, kind);
    wile__read_actions(reader, at);
    wile__read_mark(reader, at, WILE_ROW_END);
}

/* The core refuses a history with nothing to remember. To draw, it is read as a plain state. In
 * a part or an edit, its siblings may be elsewhere. */
static bool is_lone_history(const wile__reader *reader, const wile__element *at)
{
    return reader->source.only_to_draw && wile__xml_is(at, "history") &&
           strncmp(at->parent->name, "wile:", 5) != 0 && !has_substates(at->parent) &&
           !wile__xml_get(at->parent, "wile:extends");
}

static void read_state(wile__reader *reader, const wile__element *at);

static void read_child(wile__reader *reader, const wile__element *at)
{
    if (state_kind(at) != WILE_ROW_END) {
        read_state(reader, at);
    } else if (wile__xml_is(at, "transition")) {
        if (wile__xml_is(at->parent, "history") && !is_lone_history(reader, at->parent))
            read_default(reader, at);
        else
            read_transition(reader, at);
    } else if (wile__xml_is(at, "initial")) {
        for (const wile__element *child = at->first; child; child = child->next)
            read_default(reader, child);
    } else if (wile__xml_is(at, "datamodel")) {
        for (const wile__element *child = at->first; child; child = child->next)
            read_data(reader, child);
    } else if (wile__xml_is(at, "onentry")) {
        read_block(reader, at, WILE_ROW_ENTRY);
    } else if (wile__xml_is(at, "onexit")) {
        read_block(reader, at, WILE_ROW_EXIT);
    } else if (wile__xml_is(at, "wile:update")) {
        read_block(reader, at, WILE_ROW_UPDATE);
    } else if (!wile__read_composition(reader, at) &&
               (!wile__xml_is(at, "donedata") || at->first)) {
        wile__read_unsupported_element(reader, at);
    }
}

void wile__read_contents(wile__reader *reader, const wile__element *at)
{
    bool may_have_initial = state_kind(at) == WILE_ROW_STATE || state_kind(at) == WILE_ROW_END;
    if (may_have_initial && (wile__xml_get(at, "initial") || wile__xml_get(at, "wile:initial"))) {
        wile__read_mark(reader, at, WILE_ROW_INITIAL);
        wile__read_targets(reader, at, "initial", "wile:initial");
        wile__read_mark(reader, at, WILE_ROW_END);
    }
    wile__read_text(reader, at, "wile:pause", WILE_ROW_PAUSE);
    wile__read_text(reader, at, "wile:freeze", WILE_ROW_FREEZE);
    if (wile__read_switch(reader, at, "wile:no-repeat", "false", "true"))
        wile__read_mark(reader, at, WILE_ROW_NO_REPEAT);
    wile__read_words(reader, at, "wile:defer", WILE_ROW_DEFER);
    wile__read_text(reader, at, "wile:allow", WILE_ROW_ALLOW);
    for (const wile__element *child = at->first; child; child = child->next)
        read_child(reader, child);
}

static void read_state(wile__reader *reader, const wile__element *at)
{
    const char *id = wile__read_word(reader, at, "id");
    const char *name = wile__xml_raw(at, "wile:name");
    wile_row row = {.kind = state_kind(at), .text = name && *name ? name : id};
    if (!row.text)
        row.text = invent_name(reader, at);
    else if (id && strcmp(id, row.text) != 0)
        row.detail = id;
    if (row.detail && wile__xml_get(at, "wile:alias"))
        wile__read_refuse(reader, at, "wile:alias", "its id is already its second name; keep one");
    else if (!row.detail)
        row.detail = wile__xml_get(at, "wile:alias");
    if (is_lone_history(reader, at)) {
        wile__source_flaw(
            &reader->source, at->line,
            "a history needs sibling states to remember; %s is drawn as a plain state",
            row.text ? row.text : "it");
        row.kind = WILE_ROW_STATE;
    }
    if (row.kind == WILE_ROW_HISTORY)
        row.a = wile__read_switch(reader, at, "type", "shallow", "deep");
    if (wile__read_switch(reader, at, "wile:choice", "false", "true"))
        row.kind = WILE_ROW_CHOICE;
    if (wile__read_switch(reader, at, "wile:sequence", "false", "true")) {
        if (row.kind == WILE_ROW_CHOICE)
            wile__read_refuse(reader, at, "wile:sequence", "the state is a choice too; keep one");
        row.kind = WILE_ROW_SEQUENCE;
    }
    wile__read_row(reader, at, row);
    wile__read_contents(reader, at);
    wile__read_mark(reader, at, WILE_ROW_END);
}

void wile__read_chart(wile__reader *reader, const wile__element *root, const wile_row *base)
{
    static const char *const limits[] = {WILE_LIMIT_ATTRIBUTES};
    /* Even an empty name must come first, or the chart would be named after its bindings. */
    const char *name = wile__xml_raw(root, "name");
    wile__read_row(
        reader, root,
        (wile_row){.kind = WILE_ROW_NAME, .text = name ? wile__read_original(root, name) : ""});
    if (base)
        wile__read_row(reader, root, (wile_row){.kind = WILE_ROW_EXTENDS, .part = base});
    if (wile__read_switch(reader, root, "wile:time", "frames", "exact"))
        wile__read_mark(reader, root, WILE_ROW_EXACT_TIME);
    for (size_t i = 0; i < WILE_COUNT(limits); i++) {
        wile_row row = {.kind = WILE_ROW_LIMIT, .a = (int64_t)i};
        if (wile__read_integer(reader, root, limits[i], &row.b))
            wile__read_row(reader, root, row);
    }
    reader->binds_late = wile__read_switch(reader, root, "binding", "early", "late");
    gather_names(reader, root);
    wile__read_gather_sends(reader, root);
    wile__read_contents(reader, root);
}
