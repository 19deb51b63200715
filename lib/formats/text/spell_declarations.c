/* Declarations. What belongs to the game alone, such as its events' ids and its functions, is left
 * out. A game's bindings may repeat what a file declares, so each thing is written only once, where
 * it is first mentioned. */
#include "base/number.h"
#include "expr/token.h"
#include "formats/text/grammar.h"
#include "formats/text/spelling.h"

enum { LONGEST_LINE = 100 };

/* Returns whether this name is new among those of one kind. */
static bool is_first(wile__speller *w, wile_row_kind kind, const wile_row *row)
{
    const char *name = row->text ? row->text : "";
    int *index = wile__map_at(&w->written, &w->arena, (int)kind, name, strlen(name));
    if (!index || *index >= 0)
        return false;
    *index = (int)(row - w->rows);
    return true;
}

/* Whether the last such row for this name said the same. */
static bool repeats(wile__speller *w, const wile_row *row)
{
    if (is_first(w, row->kind, row) || w->arena.failed)
        return false;
    int *index = wile__map_at(&w->written, &w->arena, (int)row->kind, row->text, strlen(row->text));
    const wile_row *last = index ? &w->rows[*index] : row;
    if (index)
        *index = (int)(row - w->rows);
    return strcmp(last->detail, row->detail) == 0;
}

static void spell_value(wile__speller *w, const char *name, const char *expression)
{
    wile__spell_dotted(w, name, NULL);
    if (expression) {
        wile__spell(w, " = ");
        wile__spell_text(w, expression, WILE_AS_EXPRESSION);
    }
}

/* ---- Constants ---- */

static void spell_constant(wile__speller *w, const wile_row *row)
{
    spell_value(w, row->text, row->detail);
    if (!row->detail && row->a) {
        wile__spell(w, " = ");
        wile__text_number(&w->out, row->number);
    }
}

static void spell_enum_as(wile__speller *w, const wile_row *enumeration, bool on_one_line)
{
    wile__spell(w, "enum ");
    wile__spell_name(w, enumeration->text, NULL);
    wile__spell(w, " {");
    double next = 0;
    bool is_counted = true;
    WILE_EACH_ROW (row, enumeration + 1) {
        wile__spell(w, row == enumeration + 1 ? "" : ",");
        wile__spell(w, on_one_line ? " " : "\n  ");
        /* C gives every constant its number, and only those out of step need it. */
        wile_row plain = *row;
        plain.a = row->a && !(is_counted && row->number == next);
        spell_constant(w, &plain);
        is_counted = !row->detail && (row->a || is_counted);
        next = (row->a ? row->number : next) + 1;
    }
    wile__spell(w, enumeration[1].kind == WILE_ROW_END ? "}" : on_one_line ? " }" : "\n}");
}

static void spell_enum(wile__speller *w, const wile_row *enumeration)
{
    bool has_news = is_first(w, WILE_ROW_ENUM, enumeration);
    WILE_EACH_ROW (row, enumeration + 1)
        has_news |= is_first(w, WILE_ROW_CONSTANT, row);
    if (!has_news)
        return;
    size_t start = w->out.length;
    spell_enum_as(w, enumeration, true);
    if (w->out.length - start > LONGEST_LINE) {
        w->out.length = start;
        spell_enum_as(w, enumeration, false);
    }
    wile__spell(w, "\n");
}

/* A constant with an expression may read the parameters of a part, so in one it stays in place. */
static void spell_constants(wile__speller *w, const wile_row *block, bool in_part)
{
    WILE_EACH_ROW (row, block ? block + 1 : w->rows) {
        if (row->kind == WILE_ROW_ENUM) {
            spell_enum(w, row);
        } else if (wile__opens_block(row->kind)) {
            spell_constants(w, row, in_part || row->kind == WILE_ROW_PART);
        } else if (row->kind == WILE_ROW_CONSTANT && !(in_part && row->detail) &&
                   is_first(w, WILE_ROW_CONSTANT, row)) {
            wile__spell(w, "const ");
            spell_constant(w, row);
            wile__spell(w, "\n");
        }
    }
}

/* ---- Fields and variables ---- */

static const wile_variable_info *field_named(const wile__speller *w, const char *name)
{
    const wile_variable_info *info =
        wile_view_variable(w->chart, wile_find_variable(w->chart, name));
    return info && info->is_field ? info : NULL;
}

/* The field that a row declares or gives a value to, or NULL. */
static const wile_variable_info *field_of(const wile__speller *w, const wile_row *row)
{
    bool may_be = row->kind == WILE_ROW_FIELD || row->kind == WILE_ROW_WORLD_FIELD ||
                  row->kind == WILE_ROW_GETTER || row->kind == WILE_ROW_VARIABLE;
    return may_be ? field_named(w, row->text) : NULL;
}

static bool has_enum_as_type(const wile_variable_info *field)
{
    return field && field->enumeration && field->type == WILE_TYPE_INT32;
}

static void spell_field(wile__speller *w, const wile_variable_info *field)
{
    wile__spell(w, "field ");
    wile__spell_dotted(w, field->name, NULL);
    wile__spell(w, ": ");
    if (has_enum_as_type(field))
        wile__spell_name(w, field->enumeration,
                         " double float bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 ");
    else
        wile__spell(w, wile__type_name(field->type));
    if (field->first) {
        wile__spell(w, " = ");
        wile__spell_text(w, field->first, WILE_AS_EXPRESSION);
    }
}

/* First values are worked out in order, so only a field whose value depends on no variable can move
 * to the heading. */
static bool depends_on_nothing(const wile__speller *w, const wile_variable_info *field)
{
    for (wile__token token = wile__token_scan(field->first ? field->first : "");
         token.kind != WILE_TOKEN_END; token = wile__token_after(token)) {
        bool is_fixed =
            token.kind != WILE_TOKEN_NAME || wile__token_is(token, "true") ||
            wile__token_is(token, "false") ||
            wile__map_get(&w->written, WILE_ROW_CONSTANT, token.start, token.length) >= 0;
        if (!is_fixed)
            return false;
    }
    return true;
}

static void spell_variable(wile__speller *w, const wile_row *row, bool at_top, bool in_part)
{
    bool is_shared = row->kind == WILE_ROW_VARIABLE && (!in_part || row->c);
    const wile_variable_info *field = is_shared ? field_named(w, row->text) : NULL;
    if (field && is_first(w, WILE_ROW_FIELD, row))
        spell_field(w, field);
    if (field)
        return;
    wile__spell(w, is_shared == at_top ? "var " : at_top ? "local var " : "global var ");
    spell_value(w, row->text, row->detail);
}

static void spell_range(wile__speller *w, const wile_row *row)
{
    wile__token comma = wile__token_scan(row->detail);
    for (int open = 0; comma.kind != WILE_TOKEN_END && (open || !wile__token_is(comma, ","));
         comma = wile__token_after(comma))
        open += wile__token_is(comma, "(") - wile__token_is(comma, ")");
    const char *low =
        wile__arena_string(&w->arena, row->detail, (size_t)(comma.start - row->detail));
    wile__spell(w, "range ");
    wile__spell_dotted(w, row->text, NULL);
    wile__spell(w, ": ");
    wile__spell_text(w, low, WILE_AS_EXPRESSION);
    wile__spell(w, " to ");
    wile__spell_text(w, wile__token_after(comma).start, WILE_AS_EXPRESSION);
}

void wile__spell_declaration(wile__speller *w, const wile_row *row, bool at_top, bool in_part)
{
    if (row->kind == WILE_ROW_VARIABLE || row->kind == WILE_ROW_STATE_VARIABLE) {
        spell_variable(w, row, at_top, in_part);
    } else if (row->kind == WILE_ROW_CONSTANT && in_part && row->detail) {
        wile__spell(w, "const ");
        spell_constant(w, row);
    } else if (row->kind == WILE_ROW_RANGE && !repeats(w, row)) {
        spell_range(w, row);
    } else if (row->kind == WILE_ROW_ENUM_OF && !has_enum_as_type(field_named(w, row->text)) &&
               !repeats(w, row)) {
        wile__spell(w, "show ");
        wile__spell_dotted(w, row->text, NULL);
        wile__spell(w, " as ");
        wile__spell_name(w, row->detail, NULL);
    }
}

/* ---- The heading ---- */

/* Without the game, nothing else says that its guard hides one of the built-in functions. */
static bool hides_a_function(const wile_row *row)
{
    return row->kind == WILE_ROW_BIND_GUARD && row->c &&
           wile__is_built_in(row->text, strlen(row->text));
}

static void spell_game_names(wile__speller *w)
{
    for (const wile_row *row = w->rows; row < w->end; row++) {
        const wile_variable_info *field = field_of(w, row);
        if (field && depends_on_nothing(w, field) && is_first(w, WILE_ROW_FIELD, row)) {
            spell_field(w, field);
            wile__spell(w, "\n");
        }
    }
    for (const wile_row *row = w->rows; row < w->end; row++) {
        if (hides_a_function(row) && is_first(w, WILE_ROW_BIND_GUARD, row))
            wile__text_printf(&w->out, "guard %s\n", row->text);
    }
}

void wile__spell_heading(wile__speller *w)
{
    static const char *const limits[] = {WILE_LIMIT_WORDS};
    const wile_chart_info *info = wile_view_chart(w->chart);
    wile__text_printf(&w->out, "wile %d\nchart ", WILE_TEXT_VERSION);
    wile__spell_name(w, info->name, NULL);
    wile__spell(w, info->exact_time ? "\n" : "\ntime frames\n");
    for (size_t i = 0; i < WILE_COUNT(limits); i++)
        if (info->limits[i])
            wile__text_printf(&w->out, "limit %s %d\n", limits[i], info->limits[i]);
    size_t end = w->out.length;
    wile__spell(w, "\n");
    spell_constants(w, NULL, false);
    spell_game_names(w);
    if (w->out.length == end + 1)
        w->out.length = end;
}
