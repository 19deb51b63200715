/* Actions. A keyword here is one only if what follows fits it, so a game may have an action called
 * `send` or a field called `finish`. */
#include "chart/draft.h"
#include "formats/text/grammar.h"

static bool sees_before_name(const wile__reading *r, const char *keyword)
{
    return wile__sees(r, 0, keyword) && wile__sees_name(r, 1);
}

static bool sees_finish(const wile__reading *r)
{
    return wile__sees(r, 0, "finish") && (wile__ahead(r, 1)->kind != WILE_LEXEME_SIGN ||
                                          wile__sees(r, 1, ",") || wile__sees(r, 1, ")"));
}

bool wile__sees_built_in_action(const wile__reading *r)
{
    return sees_before_name(r, "raise") || sees_before_name(r, "send") ||
           sees_before_name(r, "cancel") || (sees_finish(r) && wile__sees_name(r, 1)) ||
           (wile__sees_name(r, 0) && wile__sees(r, 1, "="));
}

static void take_named(wile__reading *r, wile_row_kind kind, const char *wanted)
{
    int first = r->at;
    wile__consume(r);
    const char *name = wile__sees_name(r, 0) ? wile__take_name(r, wanted) : NULL;
    wile__add_phrase(r, first, (wile_row){.kind = kind, .text = name});
}

static void take_send(wile__reading *r)
{
    int first = r->at;
    wile__consume(r);
    wile_row send = {.kind = WILE_ROW_SEND, .text = wile__take_name(r, "an event")};
    int delay_start = r->at + 1;
    const char *delay = wile__accept(r, "after") ? wile__take_expression(r) : NULL;
    int delay_end = r->at;
    if (wile__accept(r, "as"))
        send.detail = wile__take_name(r, "an id to cancel it by");
    wile__add_phrase(r, first, send);
    if (!delay)
        return;
    int phrase =
        wile__add_phrase(r, delay_start, (wile_row){.kind = WILE_ROW_DELAY, .text = delay});
    if (phrase >= 0)
        r->document->phrases[phrase].end = delay_end;
}

/* log "LABEL", log "LABEL": EXPR, or log: EXPR */
static void take_log(wile__reading *r)
{
    int first = r->at;
    wile__consume(r);
    wile_row log = {.kind = WILE_ROW_LOG};
    if (!wile__sees(r, 0, ":"))
        log.text = wile__take_name(r, "a label");
    if (wile__sees(r, 0, ":")) {
        wile__consume(r)->is_tight = true;
        log.detail = wile__take_expression(r);
    }
    wile__add_phrase(r, first, log);
}

/* ---- Branches ---- */

/* `if(x)` is a call, unless a { or more of a condition follows. */
static bool sees_branch(const wile__reading *r)
{
    if (!wile__sees(r, 0, "if") || wile__sees_end(r, 1) || wile__sees(r, 1, ",") ||
        wile__sees(r, 1, "="))
        return false;
    if (!wile__sees(r, 1, "("))
        return true;
    const wile__lexeme *after = wile__here(r) + 2;
    for (int open = 1; open && after->kind != WILE_LEXEME_END && after->sign[0] != '{'; after++)
        open += (after->sign[0] == '(') - (after->sign[0] == ')');
    return after->sign[0] == '{' ||
           (after->kind == WILE_LEXEME_SIGN && !after->starts_line && !strchr(",;}", *after->sign));
}

/* On a new line, `else` could also start a branch of a choice. */
static bool accept_else(wile__reading *r)
{
    const wile__document *document = r->document;
    const wile__lexeme *next = wile__here(r);
    if (r->has_given_up || !wile__lexeme_is(document, next, "else") ||
        !(wile__lexeme_is(document, next + 1, "{") || wile__lexeme_is(document, next + 1, "if")))
        return false;
    wile__consume(r);
    return true;
}

static void take_branch(wile__reading *r)
{
    wile__consume(r);
    wile_row row = {.kind = WILE_ROW_BRANCH};
    for (bool has_condition = true; wile__may_nest(r, 2 * WILE_MAX_DEPTH + 8);) {
        int first = r->at - !has_condition;
        row.text = has_condition ? wile__take_expression(r) : NULL;
        wile__add_phrase(r, first, row);
        wile__take_braces(r, wile__take_actions);
        if (!accept_else(r))
            break;
        row.kind = WILE_ROW_ELSE;
        has_condition = wile__accept(r, "if");
    }
    wile__end_phrase(r);
}

/* ---- Calls and assignments ---- */

static void refuse_shorthand(wile__reading *r, const char *name)
{
    const wile__lexeme *next = wile__ahead(r, 0);
    bool changes = wile__sees(r, 0, "+=") || wile__sees(r, 0, "-=") || wile__sees(r, 0, "+") ||
                   wile__sees(r, 0, "-") || wile__sees(r, 0, "*") || wile__sees(r, 0, "/");
    if (changes)
        wile__give_up(r, next, "an assignment is written in full, as in %s = %s %c 1", name, name,
                      next->sign[0]);
}

static void take_call_or_assignment(wile__reading *r)
{
    int first = r->at;
    if (wile__sees(r, 0, "{"))
        wile__give_up(r, wile__here(r), "actions take no braces; separate them with commas");
    wile_row row = {.kind = WILE_ROW_CALL, .text = wile__take_name(r, "an action")};
    refuse_shorthand(r, row.text);
    if (wile__sees(r, 0, "==") || wile__sees(r, 0, ":="))
        wile__mend_sign(r, "=", "an assignment takes a single =");
    if (wile__accept(r, "=")) {
        row.kind = WILE_ROW_ASSIGN;
        row.detail = wile__take_expression(r);
    } else {
        row.detail = wile__take_list(r, false);
    }
    wile__add_phrase(r, first, row);
}

void wile__take_action(wile__reading *r)
{
    if (sees_before_name(r, "raise"))
        take_named(r, WILE_ROW_RAISE, "an event");
    else if (sees_before_name(r, "cancel"))
        take_named(r, WILE_ROW_CANCEL, "an id");
    else if (sees_finish(r))
        take_named(r, WILE_ROW_FINISH, "an outcome");
    else if (sees_before_name(r, "send"))
        take_send(r);
    else if (sees_before_name(r, "log") || (wile__sees(r, 0, "log") && wile__sees(r, 1, ":")))
        take_log(r);
    else if (sees_branch(r))
        take_branch(r);
    else
        take_call_or_assignment(r);
}

/* Explains what follows a list of actions, other than the end of the statement. */
static void refuse_rest(wile__reading *r, const wile__lexeme *last_start)
{
    static const char *const keywords[] = {"raise", "send", "cancel", "finish", "log"};
    const wile__lexeme *next = wile__here(r);
    bool was_one_word = last_start + 1 == next && wile__sees_name(r, 0);
    wile__suggestion suggestion = {.wrong = wile__shown(r, last_start)};
    for (size_t i = 0; i < WILE_COUNT(keywords) && was_one_word; i++)
        wile__suggest(&suggestion, keywords[i]);
    if (wile__sees(r, 0, "->"))
        wile__give_up(r, next, "a target comes before the actions; write -> TARGET do ACTIONS");
    else if (wile__is_clause(r->document, next))
        wile__give_up(r, next,
                      "`%s` cannot follow actions; move it before the -> and the do, or to a new "
                      "line if it starts a transition",
                      wile__shown(r, next));
    else if (suggestion.best)
        wile__give_up(r, last_start, "`%s` is no keyword; did you mean %s?", suggestion.wrong,
                      suggestion.best);
    else if (was_one_word)
        wile__want(r, "a comma before the next action, or arguments in parentheses");
    else
        wile__want(r, "a comma before the next action");
}

void wile__take_actions(wile__reading *r)
{
    const wile__lexeme *last_start = NULL;
    do {
        last_start = wile__here(r);
        wile__take_action(r);
    } while (wile__accept(r, ","));
    if (!wile__sees_end(r, 0))
        refuse_rest(r, last_start);
}
