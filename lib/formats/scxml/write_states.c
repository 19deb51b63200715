/* States, parts and edits, with what they hold.
 *
 * A state's contents are written in one order: variables, entry, update, exit, default,
 * transitions, properties and children. A mounted part adds to each of these at the place where it
 * is mounted, so nothing may move past a mount. The rows between two mounts are therefore ordered
 * as one run. */
#include "formats/scxml/writer.h"

#include "chart/kinds.h"
#include "formats/scxml/format.h"

/* Some of a block's rows, from `first` up to a mount or the block's end. */
typedef struct row_run {
    int block, first, end;
} row_run;

/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared */
#define EACH_IN_RUN(w, child, run)                                                                 \
    for (int child = (run).first; (child) < (run).end; (child) = (w)->written.next[child])
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Defaults ---- */

static void write_default(wile__writer *w, int initial)
{
    wile__write_open(w, &w->written.rows[initial], "transition");
    wile__write_targets(w, "target", "wile:target", initial);
    wile__write_actions(w, initial);
    wile__tags_close(&w->xml, "transition");
}

/* The state whose initial transition a history with no default follows: the parent, or the history
 * that the parent starts in. */
static int fallback_of(const wile_chart *chart, int parent)
{
    wile_list initial = wile_view_state(chart, parent)->initial;
    const wile_state_info *first = initial.count ? wile_view_state(chart, initial.items[0]) : NULL;
    return first && wile__is_history_kind(first->kind) && first->parent == parent ? initial.items[0]
                                                                                  : parent;
}

/* Adds an id to a list, or with no `attribute` only says whether the state has one. */
static bool list_id(wile__writer *w, const char *attribute, int state)
{
    if (attribute)
        wile__tags_word(&w->xml, attribute, w->ids.of_state[state]);
    return w->ids.of_state[state] != NULL;
}

/* Lists the targets that a history of `parent` comes to. Returns whether all have ids. */
static bool list_fallback_targets(wile__writer *w, const char *attribute, int parent)
{
    const wile_state_info *owner = wile_view_state(w->chart, parent);
    wile_list initial = wile_view_state(w->chart, fallback_of(w->chart, parent))->initial;
    bool have_ids = true;
    for (int i = 0; i < initial.count; i++)
        have_ids &= list_id(w, attribute, initial.items[i]);
    for (int child = parent + 1; !initial.count && child < owner->end;
         child = wile_view_state(w->chart, child)->end) {
        if (wile__is_history_kind(wile_view_state(w->chart, child)->kind))
            continue;
        have_ids &= list_id(w, attribute, child);
        if (owner->kind != WILE_KIND_PARALLEL)
            break;
    }
    wile__tags_end_list(&w->xml);
    return have_ids;
}

/* The standard demands a default of every history, so one that has none is given what it does. */
static void write_missing_default(wile__writer *w)
{
    int parent = w->scope == WILE_UNPLACED ? -1 : wile_view_state(w->chart, w->scope)->parent;
    int fallback = parent < 0 ? -1 : fallback_of(w->chart, parent);
    if (w->version == 1 && wile_view_state(w->chart, fallback)->initial_actions.count) {
        w->scope = fallback;
        write_default(w, wile__written_find(&w->written, w->written.row_of_state[fallback],
                                            WILE_ROW_INITIAL));
        return;
    }
    wile__tags_open(&w->xml, "transition");
    if (parent >= 0 && list_fallback_targets(w, NULL, parent)) {
        list_fallback_targets(w, "target", parent);
        list_fallback_targets(w, WILE_NOTE_NO_DEFAULT, parent);
    } else {
        wile__tags_text(&w->xml, WILE_NOTE_NO_DEFAULT, "true");
    }
    w->has_notes = true;
    wile__tags_close(&w->xml, "transition");
}

/* Whether a state reads its initial transition. Editors leave them in others too. */
static bool may_have_initial(const wile__writer *w, int block)
{
    wile_row_kind kind = w->written.rows[block].kind;
    if (w->scope != WILE_UNPLACED)
        return wile_view_state(w->chart, w->scope)->kind == WILE_KIND_COMPOUND;
    return kind == WILE_ROW_STATE || kind == WILE_ROW_SEQUENCE || !wile__is_state_row(kind);
}

/* With no attribute the standard starts in the first child, even if that is a history. Beside a
 * mount, the first child and the default may both be the part's, so there the rows alone decide. */
static void write_initial_attribute(wile__writer *w, int block)
{
    int initial = wile__written_find(&w->written, block, WILE_ROW_INITIAL);
    if (!may_have_initial(w, block) || (initial && wile__has_actions(w, initial)))
        return;
    if (w->scope != WILE_UNPLACED && !wile__written_find(&w->written, block, WILE_ROW_MOUNT)) {
        wile_list targets = wile_view_state(w->chart, w->scope)->initial;
        if (targets.count == 1 && targets.items[0] == w->scope + 1 &&
            !wile__is_history_kind(wile_view_state(w->chart, w->scope + 1)->kind))
            return;
        if (!initial)
            wile__tags_text(&w->xml, "initial", w->ids.of_state[targets.items[0]]);
    }
    if (initial)
        wile__write_targets(w, "initial", "wile:initial", initial);
}

/* ---- One run of contents ---- */

static void write_pair(wile__writer *w, const wile_row *row, const char *tag, const char *text,
                       const char *detail)
{
    wile__write_open(w, row, tag);
    wile__tags_text(&w->xml, text, row->text);
    if (detail)
        wile__write_expression(w, detail, row->detail);
    wile__tags_close(&w->xml, tag);
}

/* In a part, every variable that is no field belongs to the copy. */
static void write_own_names(wile__writer *w, row_run run)
{
    EACH_IN_RUN (w, child, run) {
        const wile_row *row = &w->written.rows[child];
        if (row->kind == WILE_ROW_STATE_VARIABLE ||
            (row->kind == WILE_ROW_VARIABLE && w->in_part && !row->c))
            write_pair(w, row, "wile:var", "name", "expr");
        else if (row->kind == WILE_ROW_RANGE && run.block != 0)
            write_pair(w, row, "wile:range", "name", "bounds");
        else if (row->kind == WILE_ROW_PRIVATE_EVENT)
            write_pair(w, row, "wile:event", "name", NULL);
        else if (row->kind == WILE_ROW_CONSTANT || row->kind == WILE_ROW_ENUM)
            wile__write_constant_of_part(w, child);
    }
}

/* All the blocks of one kind become one element. */
static void write_moment(wile__writer *w, row_run run, wile_row_kind kind, const char *tag)
{
    bool is_open = false;
    EACH_IN_RUN (w, child, run) {
        if (w->written.rows[child].kind != kind || !wile__has_actions(w, child))
            continue;
        if (!is_open)
            wile__tags_open(&w->xml, tag);
        is_open = true;
        wile__write_actions(w, child);
    }
    if (is_open)
        wile__tags_close(&w->xml, tag);
}

static void write_initial_element(wile__writer *w, row_run run)
{
    EACH_IN_RUN (w, child, run) {
        if (w->written.rows[child].kind != WILE_ROW_INITIAL || !wile__has_actions(w, child) ||
            !may_have_initial(w, run.block))
            continue;
        wile__tags_open(&w->xml, "initial");
        write_default(w, child);
        wile__tags_close(&w->xml, "initial");
    }
}

static void write_property(wile__writer *w, const wile_row *row)
{
    const char *tag = row->kind == WILE_ROW_NEVER ? "wile:never" : "wile:whenever";
    wile__write_open(w, row, tag);
    wile__write_expression(w, "cond", row->text);
    if (row->kind == WILE_ROW_WHENEVER) {
        wile__tags_text(&w->xml, "reach", row->detail);
        wile__write_duration(w, "within", row[1].kind == WILE_ROW_DELAY ? row[1].text : NULL,
                             row->a);
    }
    wile__tags_close(&w->xml, tag);
}

static void write_state(wile__writer *w, int block);

static void write_run(wile__writer *w, row_run run)
{
    const wile_row *rows = w->written.rows;
    write_own_names(w, run);
    write_moment(w, run, WILE_ROW_ENTRY, "onentry");
    write_moment(w, run, WILE_ROW_UPDATE, "wile:update");
    write_moment(w, run, WILE_ROW_EXIT, "onexit");
    write_initial_element(w, run);
    EACH_IN_RUN (w, child, run)
        if (rows[child].kind == WILE_ROW_TRANSITION)
            wile__write_transition(w, child, run.block);
    EACH_IN_RUN (w, child, run)
        if (rows[child].kind == WILE_ROW_NEVER || rows[child].kind == WILE_ROW_WHENEVER)
            write_property(w, &rows[child]);
    EACH_IN_RUN (w, child, run)
        if (wile__is_state_row(rows[child].kind))
            write_state(w, child);
}

static void write_runs(wile__writer *w, int block)
{
    row_run run = {block, block + 1, 0};
    WILE_EACH_ROW (&w->written, child, block) {
        const wile_row *row = &w->written.rows[child];
        if (row->kind != WILE_ROW_MOUNT)
            continue;
        run.end = child;
        write_run(w, run);
        wile__write_open(w, row, "wile:use");
        wile__tags_text(&w->xml, "part", row->text);
        wile__tags_text(&w->xml, "args", row->detail);
        wile__tags_close(&w->xml, "wile:use");
        run.first = child + 1;
    }
    run.end = w->written.next[block] - 1;
    write_run(w, run);
}

/* ---- States ---- */

static const char *tag_of_state(const wile__writer *w, int block)
{
    wile_row_kind kind = w->written.rows[block].kind;
    const wile_state_info *state = wile_view_state(w->chart, w->written.state_of_row[block]);
    if (kind == WILE_ROW_PARALLEL && (!state || state->kind == WILE_KIND_PARALLEL))
        return "parallel";
    return kind == WILE_ROW_HISTORY ? "history" : kind == WILE_ROW_FINAL ? "final" : "state";
}

static void open_state(wile__writer *w, const wile_row *row, const char *tag, const char *id)
{
    wile__write_open(w, row, tag);
    wile__tags_text(&w->xml, "id", id);
    wile__tags_text(&w->xml, "wile:name", !id || strcmp(id, row->text) != 0 ? row->text : NULL);
    wile__tags_text(&w->xml, "wile:alias", id ? NULL : row->detail);
    wile__tags_text(&w->xml, "type", row->kind == WILE_ROW_HISTORY && row->a ? "deep" : NULL);
    wile__tags_text(&w->xml, "wile:choice", row->kind == WILE_ROW_CHOICE ? "true" : NULL);
    wile__tags_text(&w->xml, "wile:sequence", row->kind == WILE_ROW_SEQUENCE ? "true" : NULL);
}

static void write_history_contents(wile__writer *w, int block)
{
    int initial = wile__written_find(&w->written, block, WILE_ROW_INITIAL);
    wile__write_allowed(w, block);
    if (initial)
        write_default(w, initial);
    else
        write_missing_default(w);
}

static void write_state(wile__writer *w, int block)
{
    const wile_row *row = &w->written.rows[block];
    const char *tag = tag_of_state(w, block);
    int outer = w->scope;
    w->scope = w->written.state_of_row[block];
    open_state(w, row, tag, w->ids.of_row[block]);
    if (row->kind == WILE_ROW_HISTORY)
        write_history_contents(w, block);
    else
        wile__write_contents(w, block);
    wile__tags_close(&w->xml, tag);
    w->scope = outer;
}

/* Version 1 has no wile:enter, so the histories that transitions ask for are spelt out. */
static void write_implicit_histories(wile__writer *w)
{
    int parent = w->scope;
    for (int child = parent + 1; child < wile_view_state(w->chart, parent)->end;
         child = wile_view_state(w->chart, child)->end) {
        const wile_state_info *state = wile_view_state(w->chart, child);
        if (!wile__is_implicit_history(&w->written, child))
            continue;
        wile_row row = {WILE_ROW_HISTORY, state->place.line, state->place.file, state->name,
                        .a = state->kind == WILE_KIND_DEEP_HISTORY};
        w->scope = child;
        open_state(w, &row, "history", w->ids.of_state[child]);
        write_missing_default(w);
        wile__tags_close(&w->xml, "history");
    }
    w->scope = parent;
}

/* ---- Parts and edits ---- */

static void write_part(wile__writer *w, int block)
{
    const wile_row *row = &w->written.rows[block];
    wile__write_open(w, row, "wile:part");
    wile__tags_text(&w->xml, "name", row->text);
    wile__tags_text(&w->xml, "params", row->detail);
    w->in_part = true;
    wile__write_contents(w, block);
    w->in_part = false;
    wile__tags_close(&w->xml, "wile:part");
}

/* A variant's other edits have been made; these are of states in a copy of a part. */
static void write_edit(wile__writer *w, int block)
{
    static const wile__named_kind kinds[] = {WILE_REPLACEMENT_KINDS};
    const wile_row *row = &w->written.rows[block];
    const char *tag = row->kind == WILE_ROW_REPLACE  ? "wile:replace"
                      : row->kind == WILE_ROW_EXTEND ? "wile:extend"
                                                     : "wile:remove";
    wile__write_open(w, row, tag);
    wile__tags_text(&w->xml, "state", row->text);
    for (size_t i = 0; row->kind == WILE_ROW_REPLACE && i < WILE_COUNT(kinds); i++)
        if (row->a == kinds[i].kind)
            wile__tags_text(&w->xml, "kind", kinds[i].name);
    if (wile__opens_block(row->kind))
        wile__write_contents(w, block);
    wile__tags_close(&w->xml, tag);
}

static void write_top_level(wile__writer *w)
{
    const wile_row *rows = w->written.rows;
    wile__write_declarations(w);
    w->scope = WILE_UNPLACED;
    WILE_EACH_ROW (&w->written, child, 0)
        if (rows[child].kind == WILE_ROW_PART)
            write_part(w, child);
    w->scope = 0;
    write_runs(w, 0);
    w->scope = WILE_UNPLACED;
    WILE_EACH_ROW (&w->written, child, 0)
        if (wile__row_has(rows[child].kind, WILE_ROW_IS_EDIT))
            write_edit(w, child);
    w->scope = 0;
}

static void write_option(wile__writer *w, int block, wile_row_kind kind, const char *attribute)
{
    int index = wile__written_find(&w->written, block, kind);
    wile__write_expression(w, attribute, index ? w->written.rows[index].text : NULL);
}

void wile__write_contents(wile__writer *w, int block)
{
    write_initial_attribute(w, block);
    write_option(w, block, WILE_ROW_PAUSE, "wile:pause");
    write_option(w, block, WILE_ROW_FREEZE, "wile:freeze");
    if (wile__written_find(&w->written, block, WILE_ROW_NO_REPEAT))
        wile__tags_text(&w->xml, "wile:no-repeat", "true");
    wile__write_triggers(w, "wile:defer", block, false);
    wile__write_allowed(w, block);
    if (block == 0)
        write_top_level(w);
    else
        write_runs(w, block);
    if (w->version == 1)
        write_implicit_histories(w);
}
