/* A transition: clauses in any order, then `-> TARGET`, then `do ACTIONS`. */
#include "formats/text/grammar.h"

static const struct clause {
    const char *keyword;
    wile_row_kind kind;
} clauses[] = {{"on", WILE_ROW_ON},
               {"when", WILE_ROW_WHEN},
               {"after", WILE_ROW_AFTER},
               {"always", WILE_ROW_ALWAYS},
               {"every", WILE_ROW_EVERY},
               {"held", WILE_ROW_HELD},
               {"cooldown", WILE_ROW_COOLDOWN},
               {"priority", WILE_ROW_PRIORITY},
               {"local", WILE_ROW_LOCAL},
               {"weight", WILE_ROW_WEIGHT},
               {"score", WILE_ROW_SCORE},
               {"else", WILE_ROW_ELSE},
               {"allow", WILE_ROW_ALLOW}};

static const struct clause *find_clause(const wile__document *document, const wile__lexeme *lexeme)
{
    for (size_t i = 0; i < WILE_COUNT(clauses); i++)
        if (wile__lexeme_is(document, lexeme, clauses[i].keyword))
            return &clauses[i];
    return NULL;
}

bool wile__is_clause(const wile__document *document, const wile__lexeme *lexeme)
{
    return find_clause(document, lexeme) != NULL;
}

void wile__suggest_clauses(wile__suggestion *suggestion)
{
    for (size_t i = 0; i < WILE_COUNT(clauses); i++)
        wile__suggest(suggestion, clauses[i].keyword);
    wile__suggest(suggestion, "do");
}

/* ---- Clauses ---- */

static bool sees_plain_name(const wile__reading *r, int n)
{
    return wile__sees_name(r, n) && !wile__sees(r, n, "do") &&
           !wile__is_clause(r->document, wile__ahead(r, n));
}

static bool sees_outcome(const wile__reading *r)
{
    return sees_plain_name(r, 0) || (wile__sees(r, 0, "allow") && !sees_plain_name(r, 1));
}

static void take_event(wile__reading *r, wile_row_kind kind)
{
    int first = r->at;
    wile_row row = {.kind = kind};
    if (wile__accept(r, "*")) {
        row.text = "*";
        r->goes_on = false;
    } else if (kind == WILE_ROW_ON && wile__accept(r, "tick")) {
        row.text = "wile.tick";
    } else if (kind == WILE_ROW_ON && wile__accept(r, "done")) {
        row.kind = WILE_ROW_ON_DONE;
        row.text = sees_outcome(r) ? wile__take_name(r, "an outcome") : NULL;
    } else {
        row.text = wile__take_name(r, "an event");
    }
    wile__add_phrase(r, first, row);
}

void wile__take_events(wile__reading *r, wile_row_kind kind)
{
    do
        take_event(r, kind);
    while (wile__accept(r, ","));
}

void wile__take_rules(wile__reading *r)
{
    int first = r->at;
    wile__text rules = {.allocator = &r->document->arena->allocator};
    do {
        wile__text_add(&rules, rules.length ? " " : "");
        wile__text_add(&rules, wile__take_name(r, "a rule of wile check, such as dead-end"));
        while (wile__sees(r, 0, "-") && wile__ahead(r, 1)->kind == WILE_LEXEME_NAME) {
            wile__consume(r)->is_tight = true;
            wile__here(r)->is_tight = true;
            wile__text_printf(&rules, "-%s", wile__take_name(r, "a word"));
        }
    } while (wile__accept(r, ","));
    wile__text_clear(&r->scratch);
    wile__text_add(&r->scratch, wile__text_string(&rules));
    r->scratch.failed |= rules.failed;
    wile__text_free(&rules);
    wile__add_phrase(r, first, (wile_row){.kind = WILE_ROW_ALLOW, .text = wile__keep_scratch(r)});
}

static wile_row else_row(wile__reading *r)
{
    /* A part or an edit may turn out to be the contents of a choice. */
    if (r->block != WILE_ROW_CHOICE && r->block != WILE_ROW_PART && r->block != WILE_ROW_EXTEND &&
        r->block != WILE_ROW_REPLACE)
        wile__slip(r->document, wile__here(r) - 1,
                   "else is for a branch of a choice; in a state, write the opposite condition, "
                   "or put this transition last with no condition");
    return (wile_row){.kind = WILE_ROW_PRIORITY, .c = WILE_PRIORITY_IS_ELSE};
}

/* What follows a clause's keyword. */
static void take_clause(wile__reading *r, wile_row_kind kind)
{
    int first = r->at;
    wile_row row = {.kind = kind};
    switch (kind) {
    case WILE_ROW_ON:
        wile__take_events(r, kind);
        return;
    case WILE_ROW_ALLOW:
        wile__take_rules(r);
        return;
    case WILE_ROW_ELSE:
        row = else_row(r);
        break;
    case WILE_ROW_ALWAYS:
    case WILE_ROW_LOCAL:
        break;
    case WILE_ROW_PRIORITY:
        row.a = wile__take_integer(r, "a whole number");
        break;
    case WILE_ROW_AFTER:
        row.number = 1;
        row.text = wile__take_expression(r);
        row.c = wile__accept(r, "to");
        row.detail = row.c ? wile__take_expression(r) : NULL;
        break;
    default:
        row.text = wile__take_expression(r);
        break;
    }
    wile__add_phrase(r, first - (first == r->at), row);
}

/* A misspelt keyword counts as the right one. Returns NULL at anything else. */
static const struct clause *next_clause(wile__reading *r)
{
    const wile__lexeme *next = wile__ahead(r, 0);
    const struct clause *clause = find_clause(r->document, next);
    /* A lone name at the end is more likely a target that lacks its arrow. */
    if (clause || next->kind != WILE_LEXEME_NAME || wile__sees_end(r, 1) || wile__sees(r, 0, "do"))
        return clause;
    wile__suggestion suggestion = {.wrong = wile__shown(r, next)};
    wile__suggest_clauses(&suggestion);
    if (wile__sees(r, 0, "if"))
        suggestion.best = "when";
    for (size_t i = 0; i < WILE_COUNT(clauses) && suggestion.best; i++) {
        if (strcmp(clauses[i].keyword, suggestion.best) == 0) {
            wile__slip(r->document, next, "`%s` is no keyword here; did you mean %s?",
                       suggestion.wrong, suggestion.best);
            return &clauses[i];
        }
    }
    return NULL;
}

/* ---- Targets ---- */

/* Whether the nth lexeme starts a target, so that a word before it is a keyword. In `-> history do
 * rest`, it is the state that is called history. */
static bool sees_target(const wile__reading *r, int n)
{
    if (wile__sees(r, n, "/"))
        return !wile__touches_previous(wile__ahead(r, n));
    if (!wile__sees(r, n, "do"))
        return wile__sees_name(r, n);
    return !wile__sees_name(r, n + 1) || (wile__sees(r, n + 1, "do") && wile__sees_name(r, n + 2));
}

/* A WILE_ROW_RESUME, or a WILE_ROW_END for a plain target. */
static wile_row take_way_in(wile__reading *r)
{
    if (wile__sees(r, 0, "deep") && wile__sees(r, 1, "history")) {
        wile__consume(r);
        wile__consume(r);
        return (wile_row){.kind = WILE_ROW_RESUME, .a = 1};
    }
    bool resumes = wile__sees(r, 0, "resume");
    if ((!resumes && !wile__sees(r, 0, "history")) || !sees_target(r, 1))
        return (wile_row){.kind = WILE_ROW_END};
    wile__consume(r);
    return (wile_row){.kind = WILE_ROW_RESUME, .a = resumes, .b = resumes};
}

static void take_targets(wile__reading *r)
{
    wile_row common = {.kind = WILE_ROW_END};
    bool is_first = true;
    do {
        int first = r->at;
        wile_row way = take_way_in(r);
        if (is_first && way.kind == WILE_ROW_RESUME)
            wile__add_phrase(r, first, way);
        if (is_first)
            common = way;
        else if (way.kind != common.kind || way.a != common.a || way.b != common.b)
            wile__give_up(r, &r->document->lexemes[first],
                          "a transition enters all of its targets in the same way; to mix them, "
                          "declare a history by name and go to that");
        is_first = false;
        first = r->at;
        const char *target = wile__take_path(r, "a state to go to");
        wile__add_phrase(r, first, (wile_row){.kind = WILE_ROW_TARGET, .text = target});
    } while (wile__accept(r, ","));
}

static bool accept_arrow(wile__reading *r)
{
    if (wile__sees(r, 0, "=>") || wile__sees(r, 0, ">"))
        wile__mend_sign(r, "->", "this is no arrow; write -> before the target");
    if (wile__sees(r, 0, "-") && (wile__sees(r, 1, ">") || wile__sees(r, 1, "->"))) {
        wile__slip(r->document, wile__consume(r), "this is no arrow; write -> before the target");
        wile__consume(r);
        return true;
    }
    return wile__accept(r, "->");
}

/* ---- The whole ---- */

static void refuse_rest(wile__reading *r, bool has_target)
{
    const wile__lexeme *next = wile__here(r);
    if (has_target && wile__is_clause(r->document, next))
        wile__give_up(
            r, next,
            "`%s` cannot follow the target; move it before the ->, or to a new line if it "
            "starts a transition",
            wile__shown(r, next));
    else if (has_target && wile__sees_name(r, 0))
        wile__give_up(r, next,
                      "`%s` cannot follow the target; write do before actions, or put a name "
                      "with spaces in double quotes",
                      wile__shown(r, next));
    else if (has_target)
        wile__want(r, "do or the end of the line");
    else if (wile__sees(r, 0, "{"))
        wile__give_up(r, next, "a transition takes no braces; write -> TARGET do ACTIONS");
    else
        wile__want(r, "-> and a target, do and actions, or a clause such as when");
}

void wile__take_transition(wile__reading *r)
{
    int first = r->at;
    if (first == r->idle_end && (wile__sees(r, 0, "->") || wile__sees(r, 0, "do")))
        wile__doubt(r->document, wile__here(r),
                    "this line is a transition of its own, with no trigger; if it belongs to the "
                    "line above, join the two");
    int phrase = wile__add_phrase(r, first, (wile_row){.kind = WILE_ROW_TRANSITION});
    for (const struct clause *clause = NULL; (clause = next_clause(r)) != NULL;) {
        wile__consume(r);
        take_clause(r, clause->kind);
    }
    bool has_target = accept_arrow(r);
    if (has_target)
        take_targets(r);
    if (wile__accept(r, "do"))
        wile__take_actions(r);
    else if (!wile__sees_end(r, 0))
        refuse_rest(r, has_target);
    else if (!has_target)
        r->idle_end = r->at;
    if (phrase >= 0)
        r->document->phrases[phrase].end = r->at;
    wile__end_phrase(r);
}
