/* Writing a chart as text: what its files share. The writer walks the rows of wile_view_outline, so
 * parts and constants stay what they are. */
#ifndef WILE_SPELLING_H
#define WILE_SPELLING_H

#include "base/map.h"
#include "base/text.h"
#include "chart/kinds.h"

typedef struct wile__speller {
    const wile_chart *chart;
    wile__arena arena;
    wile__text out;
    wile__map written;     /* (row kind, name) of what is declared only once, to its row */
    wile__map state_names; /* how many states answer to each */
    const wile_row *rows, *end;
} wile__speller;

/* The row after this one and its contents. */
static inline const wile_row *wile__row_after(const wile_row *row)
{
    for (int open = wile__opens_block(row->kind); open;) {
        row++;
        open += wile__opens_block(row->kind) - (row->kind == WILE_ROW_END);
    }
    return row + 1;
}

/* clang-format off */
#define WILE_EACH_ROW(row, first) \
    for (const wile_row *(row) = (first); (row)->kind != WILE_ROW_END; (row) = wile__row_after(row))
/* clang-format on */

/* ---- spell_words.c ---- */

void wile__spell(wile__speller *w, const char *text);
void wile__spell_quoted(wile__speller *w, const char *text);
/* In quotes if it needs them, or if it is among `keywords`, which spaces separate and surround. */
void wile__spell_name(wile__speller *w, const char *name, const char *keywords);
/* The same for an event or a field, which may have dots. */
void wile__spell_dotted(wile__speller *w, const char *name, const char *keywords);
void wile__spell_path(wile__speller *w, const char *path);
/* The rules in an allow list, with commas. Returns how many have been written in all. */
int wile__spell_rules(wile__speller *w, const char *rules, int written);

typedef enum wile__text_role {
    WILE_AS_EXPRESSION,
    WILE_AS_LOGGED, /* may be shown as it is, so that even its spaces count */
    WILE_AS_ARGUMENTS,
    WILE_AS_PART_LIST
} wile__text_role;

void wile__spell_text(wile__speller *w, const char *text, wile__text_role role);
/* An expression if `text` is not NULL, and else nanoseconds. */
void wile__spell_duration(wile__speller *w, const char *text, int64_t time);

/* ---- spell_transition.c ---- */

/* The actions among the rows of a block, with `before` ahead of them if there are any. */
void wile__spell_actions(wile__speller *w, const char *before, const wile_row *first);
/* Likewise for targets. */
void wile__spell_targets(wile__speller *w, const char *before, const wile_row *first);
void wile__spell_event(wile__speller *w, const wile_row *row);
/* `may_be_branch` if it could be in a choice. */
void wile__spell_transition(wile__speller *w, const wile_row *transition, bool may_be_branch);

/* ---- spell_declarations.c ---- */

/* Those that open the file, a line for each. */
void wile__spell_heading(wile__speller *w);
/* One that stands among the states, if the heading has not covered it. */
void wile__spell_declaration(wile__speller *w, const wile_row *row, bool at_top, bool in_part);

#endif
