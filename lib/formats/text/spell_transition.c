/* Transitions and actions, each on one line. */
#include "base/number.h"
#include "formats/text/document.h"
#include "formats/text/spelling.h"

/* ---- Actions ---- */

static void spell_action_name(wile__speller *w, const char *name)
{
    wile__spell_dotted(w, name, " finish if ");
}

static void spell_call(wile__speller *w, const wile_row *row)
{
    spell_action_name(w, row->text);
    if (!row->a && !row->detail)
        return;
    wile__spell(w, "(");
    if (row->detail)
        wile__spell_text(w, row->detail, WILE_AS_ARGUMENTS);
    else
        wile__text_number(&w->out, row->number);
    wile__spell(w, ")");
}

static void spell_send(wile__speller *w, const wile_row *row)
{
    const char *delay = row[1].kind == WILE_ROW_DELAY ? row[1].text : NULL;
    wile__spell(w, "send ");
    wile__spell_dotted(w, row->text, NULL);
    if (delay || row->b) {
        wile__spell(w, " after ");
        wile__spell_duration(w, delay, row->b);
    }
    if (row->detail) {
        wile__spell(w, " as ");
        wile__spell_name(w, row->detail, NULL);
    }
}

static void spell_log(wile__speller *w, const wile_row *row)
{
    wile__spell(w, "log");
    if (row->text || !row->detail) {
        wile__spell(w, " ");
        wile__spell_quoted(w, row->text ? row->text : "");
    }
    if (row->detail) {
        wile__spell(w, ": ");
        wile__spell_text(w, row->detail, WILE_AS_LOGGED);
    }
}

static void spell_branch(wile__speller *w, const wile_row *row)
{
    for (; row->kind != WILE_ROW_END;) {
        wile__spell(w, row->kind == WILE_ROW_ELSE ? " else " : "");
        if (row->text || row->kind == WILE_ROW_BRANCH) {
            wile__spell(w, "if ");
            wile__spell_text(w, row->text, WILE_AS_EXPRESSION);
            wile__spell(w, " ");
        }
        wile__spell(w, "{");
        size_t before = w->out.length;
        wile__spell_actions(w, " ", ++row);
        wile__spell(w, w->out.length > before ? " }" : "}");
        while (row->kind != WILE_ROW_END && row->kind != WILE_ROW_ELSE)
            row = wile__row_after(row);
    }
}

static void spell_action(wile__speller *w, const wile_row *row)
{
    switch (row->kind) {
    case WILE_ROW_RAISE:
        wile__spell(w, "raise ");
        wile__spell_dotted(w, row->text, NULL);
        break;
    case WILE_ROW_CANCEL:
        wile__spell(w, "cancel ");
        wile__spell_name(w, row->text, NULL);
        break;
    case WILE_ROW_FINISH:
        wile__spell(w, row->text ? "finish " : "finish");
        if (row->text)
            wile__spell_name(w, row->text, NULL);
        break;
    case WILE_ROW_ASSIGN:
        spell_action_name(w, row->text);
        wile__spell(w, " = ");
        wile__spell_text(w, row->detail, WILE_AS_EXPRESSION);
        break;
    case WILE_ROW_SEND:
        spell_send(w, row);
        break;
    case WILE_ROW_LOG:
        spell_log(w, row);
        break;
    case WILE_ROW_BRANCH:
        spell_branch(w, row);
        break;
    default:
        spell_call(w, row);
        break;
    }
}

void wile__spell_actions(wile__speller *w, const char *before, const wile_row *first)
{
    WILE_EACH_ROW (row, first) {
        if (row->kind == WILE_ROW_ELSE)
            return;
        if (!wile__row_has(row->kind, WILE_ROW_IS_ACTION) || row->kind == WILE_ROW_DELAY ||
            row->kind == WILE_ROW_UNSUPPORTED)
            continue;
        wile__spell(w, before);
        spell_action(w, row);
        before = ", ";
    }
}

/* ---- Clauses. Each is written with a space after it. ---- */

static const wile_row *find_row(const wile_row *first, wile_row_kind kind)
{
    WILE_EACH_ROW (row, first)
        if (row->kind == kind)
            return row;
    return NULL;
}

void wile__spell_event(wile__speller *w, const wile_row *row)
{
    if (row->kind == WILE_ROW_ON_DONE) {
        wile__spell(w, row->text ? "done " : "done");
        if (row->text)
            wile__spell_name(w, row->text,
                             " on when after always every held cooldown priority local weight "
                             "score else allow do ");
    } else if (row->text && strcmp(row->text, "*") == 0) {
        wile__spell(w, "*");
    } else if (row->text && row->kind == WILE_ROW_ON && strcmp(row->text, "wile.tick") == 0) {
        wile__spell(w, "tick");
    } else {
        wile__spell_dotted(w, row->text, " tick done ");
    }
}

static void spell_triggers(wile__speller *w, const wile_row *first)
{
    int count = 0;
    WILE_EACH_ROW (row, first) {
        if (row->kind != WILE_ROW_ON && row->kind != WILE_ROW_ON_DONE)
            continue;
        wile__spell(w, count++ ? ", " : "on ");
        wile__spell_event(w, row);
    }
    wile__spell(w, count ? " " : "");
}

static void add_guard(wile__text *text, const wile_row *row, bool is_joined)
{
    const char *guard = row->text ? row->text : "";
    bool is_loose = is_joined && row->kind == WILE_ROW_WHEN && strpbrk(guard, "|?");
    wile__text_printf(text, is_loose ? "(%s)" : "%s", guard);
    if (row->kind == WILE_ROW_WHEN)
        return;
    wile__text_printf(text, "(%s", row->detail ? row->detail : "");
    if (row->a)
        wile__text_number(text, row->number);
    wile__text_add(text, ")");
}

static void spell_guards(wile__speller *w, const wile_row *first)
{
    int count = 0;
    WILE_EACH_ROW (row, first)
        count += row->kind == WILE_ROW_WHEN || row->kind == WILE_ROW_IF;
    if (!count)
        return;
    wile__text text = {.allocator = &w->arena.allocator};
    WILE_EACH_ROW (row, first) {
        if (row->kind != WILE_ROW_WHEN && row->kind != WILE_ROW_IF)
            continue;
        wile__text_add(&text, text.length ? " && " : "");
        add_guard(&text, row, count > 1);
    }
    wile__spell(w, "when ");
    wile__spell_text(w, wile__text_string(&text), WILE_AS_EXPRESSION);
    wile__spell(w, " ");
    w->arena.failed |= text.failed;
    wile__text_free(&text);
}

static void spell_after(wile__speller *w, const wile_row *row)
{
    wile__spell(w, "after ");
    if (row->text && row->number == 0) {
        /* In parentheses, a lone number counts as seconds here too. */
        wile__text text = {.allocator = &w->arena.allocator};
        wile__text_printf(&text, "(%s)", row->text);
        wile__spell_text(w, wile__text_string(&text), WILE_AS_EXPRESSION);
        w->arena.failed |= text.failed;
        wile__text_free(&text);
        return;
    }
    wile__spell_duration(w, row->text, row->a);
    if (row->c) {
        wile__spell(w, " to ");
        wile__spell_duration(w, row->detail, row->b);
    }
}

static void spell_option(wile__speller *w, const wile_row *first, wile_row_kind kind,
                         const char *keyword)
{
    const wile_row *row = find_row(first, kind);
    if (!row)
        return;
    if (kind == WILE_ROW_AFTER) {
        spell_after(w, row);
    } else if (kind == WILE_ROW_PRIORITY && row->c == WILE_PRIORITY_IS_ELSE) {
        wile__spell(w, "else");
    } else if (kind == WILE_ROW_PRIORITY) {
        wile__text_printf(&w->out, "%s%d", keyword, (int)row->a);
    } else {
        wile__spell(w, keyword);
        if (kind == WILE_ROW_WEIGHT && !row->text)
            wile__text_number(&w->out, row->number);
        else if (kind != WILE_ROW_ALWAYS && kind != WILE_ROW_LOCAL)
            wile__spell_duration(w, row->text, row->a);
    }
    wile__spell(w, " ");
}

void wile__spell_targets(wile__speller *w, const char *before, const wile_row *first)
{
    const wile_row *resume = find_row(first, WILE_ROW_RESUME);
    WILE_EACH_ROW (row, first) {
        if (row->kind != WILE_ROW_TARGET)
            continue;
        wile__spell(w, before);
        if (resume)
            wile__spell(w, resume->b ? "resume " : resume->a ? "deep history " : "history ");
        wile__spell_path(w, row->text);
        before = ", ";
    }
}

void wile__spell_transition(wile__speller *w, const wile_row *transition, bool may_be_branch)
{
    const wile_row *first = transition + 1;
    bool has_target = find_row(first, WILE_ROW_TARGET) != NULL;
    int rules = 0;
    WILE_EACH_ROW (row, first)
        if (row->kind == WILE_ROW_ALLOW)
            rules = wile__spell_rules(w, row->text, rules);
    wile__spell(w, rules ? " " : "");
    size_t start = w->out.length;
    spell_triggers(w, first);
    spell_option(w, first, WILE_ROW_ALWAYS, "always");
    spell_option(w, first, WILE_ROW_AFTER, "after ");
    spell_option(w, first, WILE_ROW_EVERY, "every ");
    spell_guards(w, first);
    spell_option(w, first, WILE_ROW_HELD, "held ");
    spell_option(w, first, WILE_ROW_COOLDOWN, "cooldown ");
    spell_option(w, first, WILE_ROW_WEIGHT, "weight ");
    spell_option(w, first, WILE_ROW_SCORE, "score ");
    spell_option(w, first, WILE_ROW_PRIORITY, "priority ");
    spell_option(w, first, WILE_ROW_LOCAL, "local");
    if (w->out.length == start && !(may_be_branch && has_target))
        wile__spell(w, "on tick ");
    wile__spell_targets(w, "-> ", first);
    wile__spell_actions(w, has_target ? " do " : "do ", first);
    if (!w->out.failed && w->out.bytes[w->out.length - 1] == ' ')
        w->out.bytes[--w->out.length] = '\0';
}
