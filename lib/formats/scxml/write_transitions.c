/* A transition's rows, as the attributes of one element. */
#include "formats/scxml/writer.h"

#include "base/number.h"
#include "chart/kinds.h"
#include "expr/token.h"

#include <string.h>

/* The transition's row of this kind, or NULL. */
static const wile_row *option(const wile__writer *w, int block, wile_row_kind kind)
{
    int index = wile__written_find(&w->written, block, kind);
    return index ? &w->written.rows[index] : NULL;
}

static bool has(const wile__writer *w, int block, wile_row_kind kind)
{
    return wile__written_find(&w->written, block, kind) != 0;
}

/* ---- Triggers ---- */

static bool is_mounted_in_a_choice(const wile__writer *w, const char *part)
{
    for (int i = 0; i < wile_view_chart(w->chart)->mount_count; i++) {
        const wile_mount_info *mount = wile_view_mount(w->chart, i);
        if (wile_view_state(w->chart, mount->state)->kind == WILE_KIND_CHOICE &&
            strcmp(mount->part, part) == 0)
            return true;
    }
    return false;
}

static bool may_be_a_choice(const wile__writer *w, const wile_row *owner)
{
    return owner->kind == WILE_ROW_PART ? is_mounted_in_a_choice(w, owner->text)
                                        : wile__row_has(owner->kind, WILE_ROW_IS_EDIT);
}

/* With no trigger, a transition is a branch in a choice and is polled elsewhere. The standard would
 * take it as eventless, so the tick is spelt out where that changes nothing. In exact time it would
 * turn a timer's deadline into a minimum. */
static void write_trigger(wile__writer *w, int block, const wile_row *owner)
{
    bool has_timer = has(w, block, WILE_ROW_AFTER) || has(w, block, WILE_ROW_EVERY);
    bool is_held = has(w, block, WILE_ROW_HELD);
    if (has(w, block, WILE_ROW_ON) || has(w, block, WILE_ROW_ON_DONE))
        wile__write_triggers(w, "event", block, false);
    else if (has(w, block, WILE_ROW_ALWAYS) || owner->kind == WILE_ROW_CHOICE ||
             (has_timer && !is_held && wile_view_chart(w->chart)->exact_time))
        return;
    else if (!has_timer && !is_held && may_be_a_choice(w, owner))
        wile__tags_text(&w->xml, "wile:polled", "true");
    else
        wile__write_triggers(w, "event", block, true);
}

/* ---- Guards ---- */

static void add_guard(wile__text *text, const wile_row *row, bool has_company)
{
    if (row->kind == WILE_ROW_WHEN) {
        bool needs_parentheses = has_company && wile__is_looser_than_and(row->text);
        wile__text_printf(text, needs_parentheses ? "(%s)" : "%s", row->text);
        return;
    }
    wile__text_printf(text, "%s(%s", row->text, row->detail ? row->detail : "");
    if (row->a)
        wile__text_number(text, row->number);
    wile__text_add(text, ")");
}

static bool is_guard(const wile_row *row)
{
    return row->kind == WILE_ROW_WHEN || row->kind == WILE_ROW_IF;
}

static void write_guards(wile__writer *w, int block)
{
    const wile_row *rows = w->written.rows;
    int count = 0;
    WILE_EACH_ROW (&w->written, child, block)
        count += is_guard(&rows[child]);
    wile__text text = {.allocator = &w->arena.allocator};
    WILE_EACH_ROW (&w->written, child, block) {
        if (!is_guard(&rows[child]))
            continue;
        wile__text_add(&text, text.length ? " && " : "");
        add_guard(&text, &rows[child], count > 1);
    }
    wile__write_expression(w, "cond", count ? wile__text_string(&text) : NULL);
    w->arena.failed |= text.failed;
    wile__text_free(&text);
}

/* ---- The rest ---- */

static void write_after(wile__writer *w, const wile_row *row)
{
    if (row && row->text && row->number == 0) {
        wile__write_expression(w, "wile:after-expr", row->text);
    } else if (row) {
        wile__write_duration(w, "wile:after", row->text, row->a);
        if (row->c)
            wile__write_duration(w, "wile:after-max", row->detail, row->b);
    }
}

static void write_timer(wile__writer *w, const char *attribute, const wile_row *row)
{
    if (row)
        wile__write_duration(w, attribute, row->text, row->a);
}

static void write_merit(wile__writer *w, const char *attribute, const wile_row *row)
{
    if (row && row->text)
        wile__write_expression(w, attribute, row->text);
    else if (row)
        wile__tags_number(&w->xml, attribute, row->number == 0 ? 0 : row->number);
}

void wile__write_transition(wile__writer *w, int block, int owner)
{
    wile__write_open(w, &w->written.rows[block], "transition");
    write_trigger(w, block, &w->written.rows[owner]);
    write_guards(w, block);
    wile__write_targets(w, "target", "wile:target", block);
    const wile_row *resume = option(w, block, WILE_ROW_RESUME);
    if (resume && w->version > 1)
        wile__tags_text(&w->xml, "wile:enter",
                        resume->b   ? "resume"
                        : resume->a ? "deep-history"
                                    : "history");
    wile__tags_text(&w->xml, "type", has(w, block, WILE_ROW_LOCAL) ? "internal" : NULL);
    const wile_row *priority = option(w, block, WILE_ROW_PRIORITY);
    if (priority && priority->a)
        wile__tags_number(&w->xml, "wile:priority", (double)priority->a);
    write_after(w, option(w, block, WILE_ROW_AFTER));
    write_timer(w, "wile:every", option(w, block, WILE_ROW_EVERY));
    write_timer(w, "wile:held", option(w, block, WILE_ROW_HELD));
    write_timer(w, "wile:cooldown", option(w, block, WILE_ROW_COOLDOWN));
    write_merit(w, "wile:weight", option(w, block, WILE_ROW_WEIGHT));
    write_merit(w, "wile:score", option(w, block, WILE_ROW_SCORE));
    wile__write_allowed(w, block);
    wile__write_actions(w, block);
    wile__tags_close(&w->xml, "transition");
}
