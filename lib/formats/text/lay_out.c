/* wile format: the same lexemes and comments, with the blanks between them made regular.
 *
 * The author chooses where lines break, and this keeps that choice: a block written on one line
 * stays on one, and a statement that goes on over a line break still does. Indentation, spaces,
 * semicolons, the place of braces and the number of blank lines are made the same everywhere. */
#include "formats/text/characters.h"
#include "formats/text/problems.h"

#include <wile/text.h>

typedef struct page {
    const wile__document *document;
    wile__text out;
    const char *newline;
    int depth;
    int inline_depth; /* open blocks that are on one line */
    bool has_line;    /* something is written on the present line */
    bool has_opened;  /* the last thing written is a {, or there is none */
} page;

static void start_line(page *p, int depth, bool after_blank)
{
    wile__text_add(&p->out, p->has_line ? p->newline : "");
    wile__text_add(&p->out, after_blank && !p->has_opened ? p->newline : "");
    for (int i = 0; i < depth; i++)
        wile__text_add(&p->out, "  ");
    p->has_line = true;
}

typedef struct gap {
    bool has_comment;
    bool ends_in_blank_line;
} gap;

/* Copies the comments between two lexemes. Those on lines of their own are indented to `depth`. */
static gap copy_comments(page *p, int from, int to, int depth)
{
    const char *bytes = p->document->bytes;
    gap found = {false, false};
    int breaks = 0;
    for (int at = from; at < to; at++) {
        breaks += bytes[at] == '\n';
        if (bytes[at] != '#')
            continue;
        size_t length = strcspn(bytes + at, "\n");
        while (strchr(" \t\r", bytes[at + (int)length - 1]))
            length--;
        if (!breaks && !found.has_comment && p->has_line)
            wile__text_add(&p->out, "  ");
        else
            start_line(p, depth, breaks > 1);
        wile__text_append(&p->out, bytes + at, length);
        at += (int)length - 1;
        breaks = 0;
        p->has_opened = false;
        found.has_comment = true;
    }
    found.ends_in_blank_line = breaks > 1;
    return found;
}

static bool closes_on_its_line(const wile__lexeme *opening)
{
    int open = 1;
    for (const wile__lexeme *next = opening + 1;
         open && !next->starts_line && next->kind != WILE_LEXEME_END; next++)
        open += (next->sign[0] == '{') - (next->sign[0] == '}');
    return open == 0;
}

/* Whether a lexeme that starts a line belongs on the one before, as in `} else {`. */
static bool moves_up(const page *p, const wile__lexeme *lexeme)
{
    return lexeme->sign[0] == '{' ||
           (lexeme[-1].sign[0] == '}' && wile__lexeme_is(p->document, lexeme, "else"));
}

/* Writes what comes between the last lexeme, which ended at `from`, and this one. */
static void write_gap(page *p, int from, const wile__lexeme *lexeme)
{
    bool closes = lexeme->sign[0] == '}';
    bool is_last = lexeme->kind == WILE_LEXEME_END;
    bool continues = !lexeme->starts_statement && !closes && !is_last;
    bool is_indented = continues && !moves_up(p, lexeme);
    gap before = copy_comments(p, from, lexeme->start, p->depth + (is_indented ? 2 : 0));
    if (is_last)
        wile__text_add(&p->out, p->has_line ? p->newline : "");
    else if (p->inline_depth && lexeme->starts_statement)
        wile__text_add(&p->out, p->has_opened ? " " : "; ");
    else if (p->inline_depth && closes)
        wile__text_add(&p->out, p->has_opened ? "" : " ");
    else if (!continues)
        start_line(p, p->depth - closes, before.ends_in_blank_line && !closes);
    else if (before.has_comment || (lexeme->starts_line && is_indented))
        start_line(p, p->depth + (is_indented && lexeme->sign[0] != ')' ? 2 : 0), false);
    else if (!lexeme->is_tight)
        wile__text_add(&p->out, " ");
}

static void write_page(page *p)
{
    const wile__document *document = p->document;
    const char *first_break = strchr(document->bytes, '\n');
    p->newline =
        first_break && first_break > document->bytes && first_break[-1] == '\r' ? "\r\n" : "\n";
    p->has_opened = true;
    if (strncmp(document->bytes, WILE_BYTE_ORDER_MARK, 3) == 0)
        wile__text_add(&p->out, WILE_BYTE_ORDER_MARK);
    int from = 0;
    for (int i = 0; i < document->lexeme_count; i++) {
        const wile__lexeme *lexeme = &document->lexemes[i];
        if (lexeme->sign[0] == ';')
            continue;
        write_gap(p, from, lexeme);
        wile__text_append(&p->out, document->bytes + lexeme->start, (size_t)lexeme->length);
        from = lexeme->start + lexeme->length;
        p->has_opened = lexeme->sign[0] == '{';
        if (p->has_opened)
            p->inline_depth += p->inline_depth || closes_on_its_line(lexeme);
        else if (lexeme->sign[0] == '}')
            p->inline_depth -= p->inline_depth > 0;
        p->depth += p->has_opened - (lexeme->sign[0] == '}');
    }
}

static wile_status lay_out(wile__document *document, wile__reporter *reporter, wile_write_fn *write,
                           void *user)
{
    page p = {document, {.allocator = &document->arena->allocator}, .newline = "\n"};
    if (document->bytes)
        wile__document_parse(document);
    if (document->bytes && !document->arena->failed && !document->problems->errors)
        write_page(&p);
    bool has_memory = !document->arena->failed && !p.out.failed;
    if (has_memory)
        wile__problems_tell(document->problems, reporter);
    wile_status status = WILE_OK;
    if (!has_memory)
        status = wile__fail(reporter->report, WILE_ERROR_MEMORY, "%s: error: out of memory",
                            document->path);
    else if (document->problems->errors)
        status = WILE_ERROR_INVALID;
    else if (!write(user, wile__text_string(&p.out), p.out.length))
        status = wile__fail(reporter->report, WILE_ERROR_IO, "%s: error: the output failed",
                            document->path);
    wile__text_free(&p.out);
    return status;
}

wile_status wile_text_format(const char *file, const void *bytes, size_t size,
                             const wile_options *options, wile_write_fn *write, void *user,
                             wile_report *report)
{
    wile_options chosen = options ? *options : (wile_options){0};
    if ((!bytes && size) || !write || !chosen.allocator.allocate != !chosen.allocator.release)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: wile_text_format needs bytes, a function to call, and both "
                          "memory hooks or neither");
    file = file ? file : "(memory)";
    wile__reporter reporter = wile__reporter_make(report, chosen.on_diagnostic, chosen.user);
    if (wile__refuse_size(file, size, &reporter))
        return WILE_ERROR_INVALID;
    wile__arena arena = {.allocator = chosen.allocator};
    wile__problems problems = {.arena = &arena};
    wile__document document = {.path = file,
                               .bytes = wile__arena_string(&arena, size ? bytes : "", size),
                               .size = (int)size,
                               .arena = &arena,
                               .problems = &problems};
    wile_status status = lay_out(&document, &reporter, write, user);
    wile__arena_free(&arena);
    return status;
}
