/* A cell is the clauses of a transition that belong to one column. They may stand apart:
 *
 *     after 2s when hp < 3 cooldown 5s -> Flee   # timing: after 2s cooldown 5s; guard: hp < 3
 *
 * An edit puts the new words where the first clause stood, and removes the others; every other byte
 * stays. The result is then parsed again, and counts only if that cell reads back as it was typed.
 * So no words can spill into another cell, start a statement, or turn the rest into a comment. */
#include "table.h"

#include "chart/kinds.h"
#include "formats/text/problems.h"
#include "page/page_json.h"

/* In the order in which they are written. A constant has only a value. */
typedef enum column { TRIGGER, GUARD, TIMING, PRIORITY, TARGET, VALUE, NO_COLUMN } column;

static const struct {
    const char *name;
    const char *keywords[5]; /* the first may be left out of a cell */
} columns[] = {{"trigger", {"on", "always"}},
               {"guard", {"when"}},
               {"timing", {"after", "every", "held", "cooldown"}},
               {"priority", {"priority", "else", "weight", "score"}},
               {"target", {"->"}},
               {"value", {NULL}}};

typedef struct table_row {
    const wile__phrase *phrase;
    const char *name; /* of the constant, or of the state or part that holds the transition */
    int first, end;   /* lexemes, without any actions */
} table_row;

typedef struct table {
    wile__arena arena;
    wile__problems problems;
    wile__document document;
    column *column_of; /* by lexeme */
    table_row *rows;
    int row_count;
} table;

/* ---- Reading ---- */

static column column_for(wile_row_kind kind)
{
    switch (kind) {
    case WILE_ROW_ON:
    case WILE_ROW_ON_DONE:
    case WILE_ROW_ALWAYS:
        return TRIGGER;
    case WILE_ROW_WHEN:
        return GUARD;
    case WILE_ROW_AFTER:
    case WILE_ROW_EVERY:
    case WILE_ROW_HELD:
    case WILE_ROW_COOLDOWN:
        return TIMING;
    case WILE_ROW_PRIORITY:
    case WILE_ROW_WEIGHT:
    case WILE_ROW_SCORE:
        return PRIORITY;
    case WILE_ROW_RESUME:
    case WILE_ROW_TARGET:
        return TARGET;
    default:
        return NO_COLUMN;
    }
}

/* The clauses follow each other with nothing between, so each starts where the last one ended. */
static void add_transition(table *t, const wile__phrase *transition, const char *owner)
{
    int at = transition->first;
    for (const wile__phrase *clause = transition + 1;; clause++) {
        wile_row_kind kind = clause->row.kind;
        if (column_for(kind) == NO_COLUMN && kind != WILE_ROW_LOCAL && kind != WILE_ROW_ALLOW)
            break;
        for (; at < clause->end; at++)
            t->column_of[at] = column_for(kind);
    }
    t->rows[t->row_count++] = (table_row){transition, owner, transition->first, at};
}

/* The values of an enum are constants too, but nobody tunes them. */
static void add_constant(table *t, const wile__phrase *constant)
{
    int value = constant->first + 2;
    if (!constant->first || value >= constant->end ||
        !wile__lexeme_is(&t->document, &t->document.lexemes[constant->first - 1], "const"))
        return;
    for (int at = value; at < constant->end; at++)
        t->column_of[at] = VALUE;
    t->rows[t->row_count++] = (table_row){constant, constant->row.text, value, constant->end};
}

static void find_rows(table *t, const char **owners)
{
    int depth = 0;
    owners[0] = "";
    for (int i = 0; i < t->document.phrase_count; i++) {
        const wile__phrase *phrase = &t->document.phrases[i];
        if (phrase->row.kind == WILE_ROW_TRANSITION)
            add_transition(t, phrase, owners[depth]);
        else if (phrase->row.kind == WILE_ROW_CONSTANT)
            add_constant(t, phrase);
        if (wile__opens_block(phrase->row.kind))
            owners[++depth] = phrase->row.text;
        else if (phrase->row.kind == WILE_ROW_END && depth)
            depth--;
    }
}

/* Returns false at a mistake in the syntax, or if memory ran out. Free the arena in any case. */
static bool read_table(table *t, const char *path, const wile__text *contents)
{
    *t = (table){.problems = {.arena = &t->arena}};
    t->document = (wile__document){
        .path = path,
        .bytes = wile__arena_string(&t->arena, wile__text_string(contents), contents->length),
        .size = (int)contents->length,
        .arena = &t->arena,
        .problems = &t->problems};
    if (t->document.bytes)
        wile__document_parse(&t->document);
    t->column_of = WILE_NEW(&t->arena, column, t->document.lexeme_count + 1);
    t->rows = WILE_NEW(&t->arena, table_row, t->document.phrase_count + 1);
    const char **owners = WILE_NEW(&t->arena, const char *, t->document.phrase_count + 1);
    if (t->arena.failed || t->problems.errors)
        return false;
    for (int i = 0; i <= t->document.lexeme_count; i++)
        t->column_of[i] = NO_COLUMN;
    find_rows(t, owners);
    return true;
}

static int start_of(const table *t, int lexeme)
{
    return t->document.lexemes[lexeme].start;
}

static int end_of(const table *t, int lexeme)
{
    return start_of(t, lexeme) + t->document.lexemes[lexeme].length;
}

static void add_bytes(wile__text *text, const table *t, int start, int end)
{
    wile__text_append(text, t->document.bytes + start, (size_t)(end - start));
}

/* A cell on one line, with all of its keywords. */
static void add_cell(wile__text *text, const table *t, const table_row *row, column wanted)
{
    for (int at = row->first; at < row->end; at++) {
        if (t->column_of[at] != wanted)
            continue;
        bool follows =
            text->length && t->column_of[at - 1] == wanted && !t->document.lexemes[at].starts_line;
        wile__text_add(text, text->length && !follows ? " " : "");
        add_bytes(text, t, follows ? end_of(t, at - 1) : start_of(t, at), end_of(t, at));
    }
}

static bool starts_with_word(const char *words, const char *word)
{
    size_t length = strlen(word);
    return strncmp(words, word, length) == 0 &&
           (!words[length] || strchr(" \t(", words[length]) || *word == '-');
}

static bool starts_with_keyword(const char *words, column c)
{
    for (const char *const *keyword = columns[c].keywords; *keyword; keyword++)
        if (starts_with_word(words, *keyword))
            return true;
    return false;
}

/* A heading says `when` already. Timings keep their keywords, which tell them apart. */
static const char *without_keyword(const char *cell, column c)
{
    if (c == TIMING || c == VALUE || !starts_with_word(cell, columns[c].keywords[0]))
        return cell;
    const char *rest = cell + strlen(columns[c].keywords[0]);
    rest += strspn(rest, " \t");
    return starts_with_keyword(rest, c) ? cell : rest;
}

static bool has_column(const table_row *row, column c)
{
    return c != NO_COLUMN && (c == VALUE) == (row->phrase->row.kind == WILE_ROW_CONSTANT);
}

static json_t *row_json(const table *t, const table_row *row)
{
    json_t *cells = json_object();
    for (column c = TRIGGER; c != NO_COLUMN; c++) {
        if (!has_column(row, c))
            continue;
        wile__text cell = {0};
        add_cell(&cell, t, row, c);
        json_object_set_new(cells, columns[c].name,
                            wile__page_string(without_keyword(wile__text_string(&cell), c)));
        wile__text_free(&cell);
    }
    return json_pack("{so si so}", "name", wile__page_string(row->name), "line",
                     row->phrase->row.line, "cells", cells);
}

json_t *live_table(const live_file *file)
{
    table t;
    json_t *rows = json_array();
    read_table(&t, file->path, &file->contents);
    for (int i = 0; i < t.row_count; i++)
        json_array_append_new(rows, row_json(&t, &t.rows[i]));
    wile__arena_free(&t.arena);
    return rows;
}

/* ---- Editing ---- */

static bool holds_comment(const table *t, const table_row *row, column c)
{
    for (int at = row->first + 1; at < row->end; at++)
        if (t->column_of[at] == c && t->column_of[at - 1] == c &&
            memchr(t->document.bytes + end_of(t, at - 1), '#',
                   (size_t)(start_of(t, at) - end_of(t, at - 1))))
            return true;
    return false;
}

/* For a cell that was empty: after the clauses that come before it by custom. */
static void insert_cell(wile__text *edited, const table *t, const table_row *row, column c,
                        const char *cell)
{
    int last = -1;
    for (int at = row->first; at < row->end; at++)
        if (c == TARGET || t->column_of[at] < c)
            last = at;
    int place = last < 0 ? start_of(t, row->first) : end_of(t, last);
    add_bytes(edited, t, 0, place);
    if (*cell)
        wile__text_printf(edited, last < 0 ? "%s " : " %s", cell);
    add_bytes(edited, t, place, t->document.size);
}

/* Returns false, having added nothing, if the cell was empty. */
static bool replace_cell(wile__text *edited, const table *t, const table_row *row, column c,
                         const char *cell)
{
    int copied = 0;
    for (int at = row->first; at < row->end; at++) {
        if (t->column_of[at] != c)
            continue;
        int first = at;
        while (at + 1 < row->end && t->column_of[at + 1] == c)
            at++;
        int start = start_of(t, first);
        int end = end_of(t, at);
        /* A clause that goes takes the blanks on one side with it. */
        if (!*cell && first > row->first && !t->document.lexemes[first].starts_line)
            start = end_of(t, first - 1);
        else if (!*cell)
            end += (int)strspn(t->document.bytes + end, " \t");
        add_bytes(edited, t, copied, start);
        wile__text_add(edited, cell);
        cell = "";
        copied = end;
    }
    if (copied)
        add_bytes(edited, t, copied, t->document.size);
    return copied != 0;
}

/* A mistake in the syntax passes, since loading the chart describes it better. */
static bool spills(const table *before, int row, column c, const char *cell,
                   const wile__text *edited)
{
    table after;
    wile__text found = {0};
    bool is_read = read_table(&after, before->document.path, edited);
    bool has_same_rows = is_read && after.row_count == before->row_count;
    if (has_same_rows)
        add_cell(&found, &after, &after.rows[row], c);
    bool has_spilt = is_read ? !has_same_rows || strcmp(wile__text_string(&found), cell) != 0
                             : after.arena.failed;
    wile__text_free(&found);
    wile__arena_free(&after.arena);
    return has_spilt;
}

static const char *edit_cell(const table *t, int index, column c, const char *words,
                             wile__text *edited)
{
    const table_row *row = &t->rows[index];
    if (holds_comment(t, row, c))
        return "there is a comment among these words; change them in the file";
    wile__text cell = {0};
    if (*words && c != VALUE && !starts_with_keyword(words, c))
        wile__text_printf(&cell, "%s ", columns[c].keywords[0]);
    wile__text_add(&cell, words);
    const char *whole = wile__text_string(&cell);
    if (!replace_cell(edited, t, row, c, whole))
        insert_cell(edited, t, row, c, whole);
    const char *cause = NULL;
    if (cell.failed || edited->failed)
        cause = "out of memory";
    else if (strpbrk(words, "\r\n") || spills(t, index, c, whole, edited))
        cause = "that would change more than this cell; give only what belongs in its column";
    wile__text_free(&cell);
    return cause;
}

const char *live_table_edit(const live_file *file, json_int_t row, const char *column_name,
                            const char *words, wile__text *edited)
{
    column c = TRIGGER;
    while (c != NO_COLUMN && strcmp(columns[c].name, column_name) != 0)
        c++;
    table t;
    const char *cause = "the file has no such cell";
    if (read_table(&t, file->path, &file->contents) && row >= 0 && row < t.row_count &&
        has_column(&t.rows[row], c))
        cause = edit_cell(&t, (int)row, c, words, edited);
    wile__arena_free(&t.arena);
    return cause;
}
