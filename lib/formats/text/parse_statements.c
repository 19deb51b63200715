/* Statements and blocks, and finding the way again after a mistake.
 *
 * A missing brace shows only at the end of the file, far from its cause. So the braces are counted
 * first. If they do not pair up, indentation says where one is missing:
 *
 *     state Patrol {
 *       on hit -> Hurt
 *     state Hurt          <- no deeper than Patrol, whose } is therefore taken to be missing
 *
 * In a file whose braces pair up, indentation means nothing. */
#include "chart/draft.h"
#include "formats/text/grammar.h"

static void take_statement(wile__reading *r);

/* ---- Blocks ---- */

/* How far in the line of a lexeme is. Only the first blanks count, so that this stays cheap. */
static int indent_of(const wile__document *document, const wile__lexeme *lexeme)
{
    enum { FARTHEST = 256 };
    for (int back = 0; !lexeme->starts_line; back++, lexeme--)
        if (back == FARTHEST)
            return 0;
    int indent = 0;
    for (int at = lexeme->start; at > 0 && strchr(" \t", document->bytes[at - 1]); at--)
        indent += document->bytes[at - 1] == '\t' ? 4 : 1;
    return indent;
}

/* Whether indentation says that the block has ended before the next lexeme. */
static bool has_dedented(const wile__reading *r, const wile__lexeme *opening)
{
    const wile__document *document = r->document;
    const wile__lexeme *next = wile__here(r);
    if (r->open_braces <= 0 || !next->starts_line)
        return false;
    int outer = indent_of(document, opening);
    if (next->sign[0] == '}')
        return indent_of(document, next) < outer;
    bool is_indented = !opening[1].starts_line || indent_of(document, opening + 1) > outer;
    return is_indented && indent_of(document, next) <= outer;
}

/* Passes the rest of a statement that was given up, with any block that it opens. */
static void drop_statement(wile__reading *r, int first, int phrases)
{
    wile__document *document = r->document;
    for (int open = 0; wile__here(r)->kind != WILE_LEXEME_END; r->at++) {
        const wile__lexeme *next = wile__here(r);
        bool is_carried = r->at == first || next->sign[0] == '{' || next->sign[0] == ')' ||
                          (next[-1].sign[0] && strchr(",(&|+", next[-1].sign[0]));
        bool ends =
            next->sign[0] == '}' || next->sign[0] == ';' || (next->starts_line && !is_carried);
        if (!open && ends)
            break;
        open += (next->sign[0] == '{') - (next->sign[0] == '}');
    }
    for (int i = first; i < r->at && !wile__is_clause(document, &document->lexemes[first]); i++)
        document->lexemes[i].is_dropped = true;
    document->phrase_count = phrases;
    document->has_gaps = true;
    r->has_given_up = false;
    r->parentheses = 0;
}

static void take_item_or_drop(wile__reading *r, void (*take_item)(wile__reading *))
{
    int first = r->at;
    int phrases = r->document->phrase_count;
    wile__here(r)->starts_statement = true;
    r->goes_on = true;
    take_item(r);
    r->goes_on = false;
    if (!wile__sees_end(r, 0))
        wile__want(r, "the end of the line");
    if (r->has_given_up)
        drop_statement(r, first, phrases);
}

static bool is_stopped(const wile__reading *r)
{
    return wile__here(r)->kind == WILE_LEXEME_END || r->document->is_unreadable ||
           r->document->arena->failed;
}

static void take_items(wile__reading *r, const wile__lexeme *opening,
                       void (*take_item)(wile__reading *))
{
    r->depth++;
    while (!is_stopped(r) && !has_dedented(r, opening) && wile__here(r)->sign[0] != '}') {
        if (wile__here(r)->sign[0] == ';')
            r->at++;
        else
            take_item_or_drop(r, take_item);
    }
    r->depth--;
    if (is_stopped(r) || has_dedented(r, opening)) {
        wile__slip(r->document, opening, "this { is never closed; add a } after line %d",
                   wile__here(r)[-1].line);
        r->open_braces--;
        r->goes_on = false;
    } else {
        wile__consume(r);
    }
}

static bool sees_brace(const wile__reading *r)
{
    return !r->has_given_up && wile__here(r)->sign[0] == '{';
}

/* Whether the file lacks a {, and the next line is indented as if one stood here. */
static bool lacks_brace(const wile__reading *r)
{
    const wile__lexeme *next = wile__here(r);
    return !r->has_given_up && r->open_braces < 0 && next->kind != WILE_LEXEME_END &&
           (!next->starts_line ? next->kind == WILE_LEXEME_NAME
                               : indent_of(r->document, next) > indent_of(r->document, next - 1));
}

void wile__take_braces(wile__reading *r, void (*take_item)(wile__reading *))
{
    const wile__lexeme *last = wile__here(r) - 1;
    if (sees_brace(r)) {
        take_items(r, wile__consume(r), take_item);
    } else if (lacks_brace(r)) {
        wile__lexeme gap = {.start = last->start + last->length, .line = last->line};
        wile__slip(r->document, &gap, "a { is missing here; add it before the contents");
        r->open_braces++;
        take_items(r, last, take_item);
    } else {
        wile__want(r, "{");
    }
}

/* The braces may be left out if there is nothing in them. */
static void take_contents(wile__reading *r, int first, wile_row row)
{
    wile_row_kind outer = r->block;
    wile__add_phrase(r, first, row);
    r->block = row.kind == WILE_ROW_REPLACE && row.a ? (wile_row_kind)row.a : row.kind;
    if (wile__may_nest(r, WILE_MAX_DEPTH) && (sees_brace(r) || lacks_brace(r)))
        wile__take_braces(r, take_statement);
    else if (wile__sees(r, 0, ":"))
        wile__give_up(r, wile__here(r), "a state's contents go in braces; write { and }");
    else if (wile__sees_name(r, 0) || wile__sees(r, 0, "-"))
        wile__give_up(r, wile__here(r),
                      "expected { or the end of the line, but found `%s`; a name with spaces or "
                      "signs goes in double quotes",
                      wile__shown(r, wile__here(r)));
    r->block = outer;
    wile__end_phrase(r);
}

/* ---- Statements. Each starts after its keyword. ---- */

static void take_state_row(wile__reading *r, wile_row row)
{
    int first = r->at;
    row.text = wile__take_name(r, "the state's name");
    if (wile__accept(r, "as"))
        row.detail = wile__take_name(r, "a second name");
    take_contents(r, first, row);
}

static void take_state(wile__reading *r, wile_row_kind kind)
{
    take_state_row(r, (wile_row){.kind = kind});
}

static void take_deep_history(wile__reading *r)
{
    wile__expect(r, "history", "history");
    take_state_row(r, (wile_row){.kind = WILE_ROW_HISTORY, .a = 1});
}

static void take_part(wile__reading *r)
{
    int first = r->at;
    if (r->depth)
        wile__give_up(r, wile__here(r) - 1,
                      "a part is defined outside all braces; move it there, and write use here");
    wile_row row = {.kind = WILE_ROW_PART, .text = wile__take_name(r, "the part's name")};
    row.detail = wile__take_list(r, true);
    take_contents(r, first, row);
}

static void take_use(wile__reading *r)
{
    int first = r->at;
    wile_row row = {.kind = WILE_ROW_MOUNT, .text = wile__take_name(r, "a part's name")};
    row.detail = wile__take_list(r, true);
    wile__add_phrase(r, first, row);
}

/* `replace state` keeps the kind that the state has, and any other word gives it that kind. */
static void take_edit(wile__reading *r, wile_row_kind kind)
{
    static const struct {
        const char *word;
        wile_row_kind kind;
    } kinds[] = {{"state", WILE_ROW_END},     {"parallel", WILE_ROW_PARALLEL},
                 {"final", WILE_ROW_FINAL},   {"sequence", WILE_ROW_SEQUENCE},
                 {"choice", WILE_ROW_CHOICE}, {"history", WILE_ROW_HISTORY},
                 {"plain", WILE_ROW_STATE}};
    size_t i = 0;
    while (i < WILE_COUNT(kinds) && !wile__accept(r, kinds[i].word))
        i++;
    if (i == WILE_COUNT(kinds)) {
        wile__want(r, "the word state");
        return;
    }
    if (kinds[i].kind == WILE_ROW_STATE)
        wile__expect(r, "state", "the word state");
    int first = r->at;
    wile_row row = {.kind = kind, .text = wile__take_path(r, "a state's name")};
    row.a = kind == WILE_ROW_REPLACE ? kinds[i].kind : 0;
    if (kind == WILE_ROW_REMOVE)
        wile__add_phrase(r, first, row);
    else
        take_contents(r, first, row);
}

static void take_initial(wile__reading *r)
{
    wile__add_phrase(r, r->at - 1, (wile_row){.kind = WILE_ROW_INITIAL});
    do {
        int first = r->at;
        const char *target = wile__take_path(r, "the state to start in");
        wile__add_phrase(r, first, (wile_row){.kind = WILE_ROW_TARGET, .text = target});
    } while (wile__accept(r, ","));
    if (wile__accept(r, "do"))
        wile__take_actions(r);
    wile__end_phrase(r);
}

static void take_moment(wile__reading *r, wile_row_kind kind)
{
    wile__add_phrase(r, r->at - 1, (wile_row){.kind = kind});
    wile__take_actions(r);
    wile__end_phrase(r);
}

static void take_condition(wile__reading *r, wile_row_kind kind)
{
    int first = r->at;
    const char *text = wile__take_expression(r);
    wile__add_phrase(r, first, (wile_row){.kind = kind, .text = text});
}

static void take_whenever(wile__reading *r)
{
    int first = r->at;
    wile_row row = {.kind = WILE_ROW_WHENEVER, .text = wile__take_expression(r)};
    wile__expect(r, "reach", "reach and a state, as in whenever hp <= 0 reach Dead within 1s");
    row.detail = wile__take_path(r, "the state to reach");
    wile__add_phrase(r, first, row);
    wile__expect(r, "within", "within and a duration");
    take_condition(r, WILE_ROW_DELAY);
}

static void take_one_name(wile__reading *r, wile_row_kind kind)
{
    int first = r->at;
    const char *name = wile__take_name(r, "a name");
    wile__add_phrase(r, first, (wile_row){.kind = kind, .text = name});
}

static void take_no_repeat(wile__reading *r)
{
    int first = r->at - 1;
    wile__expect(r, "repeat", "repeat");
    wile__add_phrase(r, first, (wile_row){.kind = WILE_ROW_NO_REPEAT});
}

static void take_var(wile__reading *r)
{
    wile__take_variable(r, r->depth ? WILE_ROW_STATE_VARIABLE : WILE_ROW_VARIABLE);
}

static void take_global(wile__reading *r)
{
    wile__expect(r, "var", "var");
    wile__take_variable(r, WILE_ROW_VARIABLE);
}

/* A statement has one of the two functions. */
static const struct statement {
    const char *keyword;
    void (*take)(wile__reading *);
    void (*take_kind)(wile__reading *, wile_row_kind);
    wile_row_kind kind;
} statements[] = {
    {"state", .take_kind = take_state, WILE_ROW_STATE},
    {"parallel", .take_kind = take_state, WILE_ROW_PARALLEL},
    {"final", .take_kind = take_state, WILE_ROW_FINAL},
    {"choice", .take_kind = take_state, WILE_ROW_CHOICE},
    {"sequence", .take_kind = take_state, WILE_ROW_SEQUENCE},
    {"history", .take_kind = take_state, WILE_ROW_HISTORY},
    {"deep", .take = take_deep_history},
    {"initial", .take = take_initial},
    {"enter", .take_kind = take_moment, WILE_ROW_ENTRY},
    {"exit", .take_kind = take_moment, WILE_ROW_EXIT},
    {"update", .take_kind = take_moment, WILE_ROW_UPDATE},
    {"pause", .take_kind = take_condition, WILE_ROW_PAUSE},
    {"freeze", .take_kind = take_condition, WILE_ROW_FREEZE},
    {"defer", .take_kind = wile__take_events, WILE_ROW_DEFER},
    {"never", .take_kind = take_condition, WILE_ROW_NEVER},
    {"whenever", .take = take_whenever},
    {"no", .take = take_no_repeat},
    {"use", .take = take_use},
    {"part", .take = take_part},
    {"event", .take_kind = take_one_name, WILE_ROW_PRIVATE_EVENT},
    {"replace", .take_kind = take_edit, WILE_ROW_REPLACE},
    {"extend", .take_kind = take_edit, WILE_ROW_EXTEND},
    {"remove", .take_kind = take_edit, WILE_ROW_REMOVE},
    {"wile", .take = wile__take_version},
    {"chart", .take = wile__take_chart},
    {"import", .take = wile__take_import},
    {"time", .take = wile__take_time},
    {"const", .take = wile__take_constant},
    {"enum", .take = wile__take_enum},
    {"field", .take = wile__take_field},
    {"var", .take = take_var},
    {"global", .take = take_global},
    {"show", .take = wile__take_show},
    {"range", .take = wile__take_range},
    {"limit", .take = wile__take_limit},
    {"guard", .take_kind = take_one_name, WILE_ROW_BIND_GUARD},
};

/* ---- Telling statements apart ---- */

static void take_known(wile__reading *r, const struct statement *statement)
{
    wile__consume(r);
    if (statement->take)
        statement->take(r);
    else
        statement->take_kind(r, statement->kind);
}

/* `allow` with nothing after its rules is the state's. Otherwise it is a clause. */
static bool accept_state_allow(wile__reading *r)
{
    const wile__lexeme *last = wile__here(r) + 1;
    if (!wile__sees(r, 0, "allow") || !wile__sees_name(r, 1))
        return false;
    while ((wile__lexeme_is(r->document, last + 1, "-") || last[1].sign[0] == ',') &&
           last[2].kind != WILE_LEXEME_END)
        last += 2;
    if (!last[1].starts_line && last[1].kind != WILE_LEXEME_END && last[1].sign[0] != ';' &&
        last[1].sign[0] != '}')
        return false;
    wile__consume(r);
    wile__take_rules(r);
    return true;
}

static const char *keyword_meant(wile__reading *r)
{
    static const char *const borrowed[][2] = {
        {"entry", "enter"},  {"onentry", "enter"}, {"onexit", "exit"},    {"constant", "const"},
        {"variable", "var"}, {"let", "var"},       {"include", "import"}, {"start", "initial"},
        {"if", "when"},      {"region", "state"}};
    for (size_t i = 0; i < WILE_COUNT(borrowed); i++)
        if (wile__sees(r, 0, borrowed[i][0]))
            return borrowed[i][1];
    wile__suggestion suggestion = {.wrong = wile__shown(r, wile__here(r))};
    wile__suggest_clauses(&suggestion);
    for (size_t i = 0; i < WILE_COUNT(statements); i++)
        wile__suggest(&suggestion, statements[i].keyword);
    return suggestion.best;
}

static void take_unknown(wile__reading *r)
{
    const wile__lexeme *next = wile__here(r);
    bool is_action = wile__sees_built_in_action(r) || wile__sees(r, 0, "finish") ||
                     (wile__sees_name(r, 0) && wile__sees(r, 1, "(") && !wile__sees(r, 0, "if"));
    bool may_be_keyword = next->kind == WILE_LEXEME_NAME && !is_action && !wile__sees_end(r, 1);
    const char *meant = may_be_keyword ? keyword_meant(r) : NULL;
    for (size_t i = 0; i < WILE_COUNT(statements) && meant; i++) {
        if (strcmp(statements[i].keyword, meant) == 0) {
            wile__slip(r->document, next, "`%s` is no keyword; did you mean %s?",
                       wile__shown(r, next), meant);
            take_known(r, &statements[i]);
            return;
        }
    }
    if (meant || wile__sees(r, 0, "=>"))
        wile__take_transition(r);
    else if (is_action)
        wile__give_up(r, next, "%s",
                      r->depth ? "an action needs a moment to run; write enter, exit or update "
                                 "before it, or put it after the do of a transition"
                               : "this needs a keyword; write const, var or field before a value, "
                                 "or move an action into a state");
    else if (next->kind == WILE_LEXEME_SIGN && next->sign[0] && strchr("&|+-*/?:,", next->sign[0]))
        wile__give_up(r, next,
                      "a line cannot start with `%s`; to go on from the line above, move it to "
                      "the end of that line",
                      wile__shown(r, next));
    else
        wile__want(r, "a keyword such as state, on, when, after or enter");
}

static void take_statement(wile__reading *r)
{
    const wile__lexeme *next = wile__here(r);
    for (size_t i = 0; i < WILE_COUNT(statements); i++) {
        if (wile__lexeme_is(r->document, next, statements[i].keyword)) {
            take_known(r, &statements[i]);
            return;
        }
    }
    if (wile__sees(r, 0, "local") && wile__sees(r, 1, "var")) {
        wile__consume(r);
        wile__consume(r);
        wile__take_variable(r, WILE_ROW_STATE_VARIABLE);
    } else if (wile__is_clause(r->document, next) || wile__sees(r, 0, "->") ||
               wile__sees(r, 0, "do")) {
        if (!accept_state_allow(r))
            wile__take_transition(r);
    } else {
        take_unknown(r);
    }
}

void wile__document_parse(wile__document *document)
{
    wile__document_scan(document);
    if (document->arena->failed)
        return;
    wile__reading r = {.document = document,
                       .block = WILE_ROW_END,
                       .idle_end = -1,
                       .scratch = {.allocator = &document->arena->allocator}};
    for (int i = 0; i < document->lexeme_count; i++)
        r.open_braces +=
            (document->lexemes[i].sign[0] == '{') - (document->lexemes[i].sign[0] == '}');
    /* Room for a usual file at once, since growing a large array costs more than parsing it. */
    document->phrase_capacity = document->lexeme_count * 3 / 4 + 1;
    document->phrases = WILE_NEW(document->arena, wile__phrase, document->phrase_capacity);
    while (!is_stopped(&r)) {
        if (wile__here(&r)->sign[0] == '}') {
            wile__slip(document, wile__consume(&r),
                       "this } closes nothing; remove it, or add its {");
            r.open_braces++;
        } else if (wile__here(&r)->sign[0] == ';') {
            r.at++;
        } else {
            take_item_or_drop(&r, take_statement);
        }
    }
    document->arena->failed |= r.scratch.failed;
    wile__text_free(&r.scratch);
}
