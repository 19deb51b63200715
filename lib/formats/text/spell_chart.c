/* A chart as text, already laid out as wile format would leave it. */
#include "base/report.h"
#include "formats/text/spelling.h"

#include <string.h>
#include <wile/text.h>

/* A block with one statement goes on one line, if that is no longer than this. */
enum { SHORT_LINE = 80 };

typedef struct place {
    const wile_row *block; /* NULL at the top */
    int depth;
    bool in_part;
} place;

static void spell_contents(wile__speller *w, place at);

static void cut_back(wile__speller *w, size_t length)
{
    w->out.length = length;
    if (w->out.bytes)
        w->out.bytes[length] = '\0';
}

static void indent(wile__speller *w, int depth)
{
    for (int i = 0; i < depth; i++)
        wile__spell(w, "  ");
}

/* ---- Blocks ---- */

/* Writes a block's contents after its header, which starts at `start`. */
static void spell_block(wile__speller *w, const wile_row *row, place at, size_t start)
{
    size_t header_end = w->out.length;
    wile__spell(w, " {\n");
    size_t body = w->out.length;
    spell_contents(w, (place){row, at.depth + 1, at.in_part || row->kind == WILE_ROW_PART});
    if (w->out.failed)
        return;
    if (w->out.length == body) {
        cut_back(w, header_end);
        return;
    }
    char *line = w->out.bytes + body + strspn(w->out.bytes + body, " ");
    size_t length = strcspn(line, "\n");
    if (line + length + 1 == w->out.bytes + w->out.length && !memchr(line, '{', length) &&
        header_end - start + length + 2 * (size_t)at.depth + strlen(" {  }") <= SHORT_LINE) {
        memmove(w->out.bytes + body, line, length);
        w->out.bytes[body - 1] = ' ';
        cut_back(w, body + length);
        wile__spell(w, " }");
    } else {
        indent(w, at.depth);
        wile__spell(w, "}");
    }
}

static const char *state_keyword(wile_row_kind kind)
{
    /* clang-format off */
    switch (kind) {
    case WILE_ROW_PARALLEL: return "parallel ";
    case WILE_ROW_FINAL: return "final ";
    case WILE_ROW_CHOICE: return "choice ";
    case WILE_ROW_SEQUENCE: return "sequence ";
    case WILE_ROW_HISTORY: return "history ";
    default: return "state ";
    }
    /* clang-format on */
}

/* A second name that is the state's own, and no other's, changes nothing. */
static bool needs_alias(const wile__speller *w, const wile_row *row)
{
    return row->detail && (strcmp(row->detail, row->text) != 0 || strchr(row->text, '/') ||
                           wile__map_get(&w->state_names, 0, row->text, strlen(row->text)) > 1);
}

static void spell_state(wile__speller *w, const wile_row *row)
{
    wile__spell(w, row->kind == WILE_ROW_HISTORY && row->a ? "deep " : "");
    wile__spell(w, state_keyword(row->kind));
    wile__spell_name(w, row->text, NULL);
    if (needs_alias(w, row)) {
        wile__spell(w, " as ");
        wile__spell_name(w, row->detail, NULL);
    }
}

static void spell_edit(wile__speller *w, const wile_row *row)
{
    bool replaces = row->kind == WILE_ROW_REPLACE;
    wile__spell(w, replaces ? "replace " : row->kind == WILE_ROW_EXTEND ? "extend " : "remove ");
    wile__spell(w, replaces && row->a == WILE_ROW_STATE ? "plain " : "");
    wile__spell(w, state_keyword(replaces ? (wile_row_kind)row->a : WILE_ROW_STATE));
    wile__spell_path(w, row->text);
}

/* ---- Statements ---- */

static void spell_part_line(wile__speller *w, const char *keyword, const wile_row *row)
{
    wile__spell(w, keyword);
    wile__spell_name(w, row->text, NULL);
    if (row->detail && *row->detail) {
        wile__spell(w, "(");
        wile__spell_text(w, row->detail, WILE_AS_PART_LIST);
        wile__spell(w, ")");
    }
}

static void spell_condition(wile__speller *w, const char *keyword, const wile_row *row)
{
    wile__spell(w, keyword);
    wile__spell_text(w, row->text, WILE_AS_EXPRESSION);
}

static void spell_whenever(wile__speller *w, const wile_row *row)
{
    spell_condition(w, "whenever ", row);
    wile__spell(w, " reach ");
    wile__spell_path(w, row->detail);
    wile__spell(w, " within ");
    wile__spell_duration(w, row[1].kind == WILE_ROW_DELAY ? row[1].text : NULL, row->a);
}

static void spell_initial(wile__speller *w, const wile_row *row)
{
    size_t start = w->out.length;
    wile__spell_targets(w, "initial ", row + 1);
    if (w->out.length > start)
        wile__spell_actions(w, " do ", row + 1);
}

static void spell_named(wile__speller *w, const char *keyword, const wile_row *row)
{
    wile__spell(w, keyword);
    wile__spell_event(w, row);
}

static bool may_hold_branches(const wile_row *block)
{
    return block && (block->kind == WILE_ROW_CHOICE || !wile__is_state_row(block->kind));
}

/* Writes a statement up to any block that it has, or nothing if the row needs none. */
static void spell_statement(wile__speller *w, const wile_row *row, place at)
{
    /* clang-format off */
    switch (row->kind) {
    case WILE_ROW_PART: spell_part_line(w, "part ", row); break;
    case WILE_ROW_MOUNT: spell_part_line(w, "use ", row); break;
    case WILE_ROW_INITIAL: spell_initial(w, row); break;
    case WILE_ROW_ENTRY: wile__spell_actions(w, "enter ", row + 1); break;
    case WILE_ROW_EXIT: wile__spell_actions(w, "exit ", row + 1); break;
    case WILE_ROW_UPDATE: wile__spell_actions(w, "update ", row + 1); break;
    case WILE_ROW_PAUSE: spell_condition(w, "pause ", row); break;
    case WILE_ROW_FREEZE: spell_condition(w, "freeze ", row); break;
    case WILE_ROW_NEVER: spell_condition(w, "never ", row); break;
    case WILE_ROW_WHENEVER: spell_whenever(w, row); break;
    case WILE_ROW_DEFER: spell_named(w, "defer ", row); break;
    case WILE_ROW_PRIVATE_EVENT: spell_named(w, "event ", row); break;
    case WILE_ROW_NO_REPEAT: wile__spell(w, "no repeat"); break;
    case WILE_ROW_ALLOW: wile__spell_rules(w, row->text, 0); break;
    case WILE_ROW_TRANSITION: wile__spell_transition(w, row, may_hold_branches(at.block)); break;
    /* clang-format on */
    default:
        if (wile__is_state_row(row->kind))
            spell_state(w, row);
        else if (wile__row_has(row->kind, WILE_ROW_IS_EDIT))
            spell_edit(w, row);
        else
            wile__spell_declaration(w, row, !at.block, at.in_part);
    }
}

static bool holds_statements(wile_row_kind kind)
{
    return wile__is_state_row(kind) || kind == WILE_ROW_PART || kind == WILE_ROW_REPLACE ||
           kind == WILE_ROW_EXTEND;
}

/* Puts an empty line before what was written from `start` on. */
static void set_apart(wile__speller *w, size_t start)
{
    wile__spell(w, "\n");
    if (w->out.failed)
        return;
    memmove(w->out.bytes + start + 1, w->out.bytes + start, w->out.length - 1 - start);
    w->out.bytes[start] = '\n';
}

static void spell_contents(wile__speller *w, place at)
{
    bool was_long = true;
    WILE_EACH_ROW (row, at.block ? at.block + 1 : w->rows) {
        size_t line_start = w->out.length;
        indent(w, at.depth);
        size_t start = w->out.length;
        spell_statement(w, row, at);
        if (w->out.failed || w->out.length == start) {
            cut_back(w, line_start);
            continue;
        }
        if (holds_statements(row->kind))
            spell_block(w, row, at, start);
        bool is_long = !at.block && memchr(w->out.bytes + start, '\n', w->out.length - start);
        wile__spell(w, "\n");
        if (!at.block && (is_long || was_long))
            set_apart(w, start);
        was_long = is_long;
    }
}

/* ---- The whole ---- */

static void count_name(wile__speller *w, const char *name)
{
    int *count = wile__map_at(&w->state_names, &w->arena, 0, name, strlen(name));
    if (count)
        *count = *count < 0 ? 1 : *count + 1;
}

static void spell_chart(wile__speller *w)
{
    size_t count = wile_view_outline(w->chart, NULL, 0);
    wile_row *rows = WILE_NEW(&w->arena, wile_row, count);
    if (!rows)
        return;
    wile_view_outline(w->chart, rows, count);
    w->rows = rows;
    w->end = rows + count;
    for (const wile_row *row = rows; row < w->end; row++) {
        if (!wile__is_state_row(row->kind) || !row->text)
            continue;
        count_name(w, row->text);
        if (row->detail && strcmp(row->detail, row->text) != 0)
            count_name(w, row->detail);
    }
    wile__spell_heading(w);
    spell_contents(w, (place){0});
}

wile_status wile_text_write(const wile_chart *chart, const wile_options *options,
                            wile_write_fn *write, void *user, wile_report *report)
{
    wile_allocator allocator = options ? options->allocator : (wile_allocator){0};
    if (!chart || !write || !allocator.allocate != !allocator.release)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: wile_text_write needs a chart, a function to call, and both "
                          "memory hooks or neither");
    if (!wile_view_chart(chart)->runnable)
        return wile__fail(
            report, WILE_ERROR_INVALID,
            "error: cannot write a chart that only draws: what cannot run would be lost");
    wile__reporter_make(report, NULL, NULL);
    wile__speller w = {chart, {.allocator = allocator}, .out = {.allocator = &allocator}};
    spell_chart(&w);
    wile_status status = WILE_OK;
    if (w.arena.failed || w.out.failed)
        status = wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    else if (!write(user, w.out.bytes, w.out.length))
        status =
            wile__fail(report, WILE_ERROR_IO, "error: cannot write the chart: the output failed");
    wile__text_free(&w.out);
    wile__arena_free(&w.arena);
    return status;
}
