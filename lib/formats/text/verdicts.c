/* What the validator says of a text file's rows, made fit for the file's author.
 *
 * The validator gives a line and a word. The phrases of that line lead from those to the lexemes
 * for the caret. Its remedies name C's macros, so they are put in the words of the text format.
 * And where a statement was dropped, what may only follow from that is left unsaid: after a broken
 * `field hp`, no use of hp is a mistake. */
#include "base/number.h"
#include "formats/text/loading.h"

/* Finding a caret reads a whole line, so only this many problems get one. */
enum { MOST_CARETS = 1000 };

/* ---- Words ---- */

static void reword(wile__text *text, const char *message)
{
    static const char *const changes[][2] = {
        {"declare it with WILE_FIELD, or with <data> in a file",
         "declare it with field, var or const"},
        {"drop WILE_ALWAYS", "drop always"},
        {"or use WILE_STAY for no target", "or leave out the ->"},
        {"; add it with WILE_", "; check the spelling, or have the game's code bind it with WILE_"},
        {"of the system variables there is only _event.data.NAME",
         "an event's data is read as event.NAME"},
        {"did you mean _event.data.", "did you mean event."},
        {": _event.data.", ": event."},
        {"bad or unsupported expression", "bad expression"},
        {"; other than as arguments, strings need a script engine",
         "; a string can only be an argument, and a field's name takes no quotes"},
        {"needs a script engine; there are Math.abs, min, max and pow",
         "is no function; there are abs, min, max, clamp and Math.pow"},
        {", mounted at ", ", used at "},
        {" mounts itself", " uses itself"},
        {"no enum named", "no type or enum named"},
        {"has no entry, exit, update, pause, freeze or deferral",
         "has no enter, exit, update, pause, freeze or defer"},
        {"an eventless transition", "a transition with always"}};
    for (const char *at = message; *at;) {
        size_t i = 0;
        while (i < WILE_COUNT(changes) &&
               (*at != *changes[i][0] || strncmp(at, changes[i][0], strlen(changes[i][0])) != 0))
            i++;
        if (i == WILE_COUNT(changes)) {
            wile__text_append(text, at++, 1);
        } else {
            wile__text_add(text, changes[i][1]);
            at += strlen(changes[i][0]);
        }
    }
}

/* The validator takes a field's unknown type for an enum. */
static void suggest_type(wile__text *text, const char *wrong)
{
    char *remedy = strstr(text->bytes, "; declare it, with its constants");
    if (!remedy || !wrong)
        return;
    wile__suggestion suggestion = {.wrong = wrong};
    for (int type = 0; wile__type_name((wile_type)type); type++)
        wile__suggest(&suggestion, wile__type_name((wile_type)type));
    if (strcmp(wrong, "int") == 0)
        suggestion.best = "int32";
    text->length = (size_t)(remedy - text->bytes);
    wile__text_suggestion(text, &suggestion,
                          "write float, double, bool, a type from int8 to uint64, or an enum");
}

/* ---- Places ---- */

typedef struct span {
    int first, end; /* lexemes */
} span;

/* Whether a lexeme is this word, in quotes or not, or the `event.` before it and this word. */
static bool spells(const wile__document *document, const wile__lexeme *lexeme, const char *word)
{
    const char *start = document->bytes + lexeme->start;
    size_t length = (size_t)lexeme->length;
    size_t wanted = strlen(word);
    if (lexeme->kind == WILE_LEXEME_STRING && length == wanted + 2)
        return memcmp(start + 1, word, wanted) == 0;
    if (length > wanted && start[length - wanted - 1] == '.')
        return memcmp(start + length - wanted, word, wanted) == 0;
    return length == wanted && memcmp(start, word, wanted) == 0;
}

static bool ends_with(const char *text, const char *rest)
{
    return text && strlen(text) >= strlen(rest) &&
           strcmp(text + strlen(text) - strlen(rest), rest) == 0;
}

/* Where a word is in a phrase, passing over `*skipped` mentions. An empty span if it is not. */
static span find_word(const wile__document *document, const wile__phrase *phrase, const char *word,
                      int *skipped)
{
    bool is_there = false;
    for (int i = phrase->first; i < phrase->end; i++) {
        if (!spells(document, &document->lexemes[i], word))
            continue;
        is_there = true;
        if ((*skipped)-- == 0)
            return (span){i, i + 1};
    }
    /* It may be a whole expression or path, or what was left of one. */
    if (!is_there && (ends_with(phrase->row.text, word) || ends_with(phrase->row.detail, word)) &&
        (*skipped)-- == 0)
        return (span){phrase->first, phrase->end};
    return (span){0, 0};
}

/* Rows come in the order of their lines. */
static int first_phrase_from(const wile__document *document, int line)
{
    int low = 0;
    for (int high = document->phrase_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (document->phrases[middle].row.line >= line)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* With no word to go by, a message is about the line's first row that has none, such as a whole
 * transition, or else its first row. */
static span find_span(const wile__document *document, int line, const char *word, int skipped)
{
    span fallback = {0, 0};
    bool is_wordless = false;
    for (int i = first_phrase_from(document, line);
         i < document->phrase_count && document->phrases[i].row.line == line; i++) {
        const wile__phrase *phrase = &document->phrases[i];
        if (phrase->row.kind == WILE_ROW_END)
            continue;
        if (!fallback.end || (!word && !is_wordless && !phrase->row.text)) {
            fallback = (span){phrase->first, phrase->end};
            is_wordless = !phrase->row.text;
        }
        bool has_words = word && *word && phrase->row.kind != WILE_ROW_TRANSITION;
        span found = has_words ? find_word(document, phrase, word, &skipped) : (span){0, 0};
        if (found.end)
            return found;
    }
    return fallback;
}

/* How often the validator has said this before, of the same line. */
static int count_repeats(wile__loading *loading, const wile_diagnostic *diagnostic)
{
    size_t length = strlen(diagnostic->text);
    const char *key = wile__arena_string(&loading->arena, diagnostic->text, length);
    int *count =
        key ? wile__map_at(&loading->told, &loading->arena, diagnostic->line, key, length) : NULL;
    return count ? ++*count : 0;
}

static void place(wile__loading *loading, wile__problem *problem)
{
    const wile_diagnostic *diagnostic = &problem->diagnostic;
    for (int i = 0; i < loading->file_count && diagnostic->file; i++)
        if (strcmp(loading->files[i]->document.path, diagnostic->file) == 0)
            problem->document = &loading->files[i]->document;
    const wile__document *document = problem->document;
    if (!document)
        return;
    span found =
        find_span(document, diagnostic->line, diagnostic->word, count_repeats(loading, diagnostic));
    if (!found.end) {
        /* It is about the whole file. */
        found = (span){0, 1};
        problem->diagnostic.line = document->lexemes[0].line;
    }
    const wile__lexeme *first = &document->lexemes[found.first];
    const wile__lexeme *last = &document->lexemes[found.end - 1];
    problem->diagnostic.line = first->line;
    problem->start = first->start;
    problem->length = last->start + last->length - first->start;
}

/* ---- What follows from a dropped statement ---- */

static void list_dropped_words(wile__loading *loading, const wile__document *document)
{
    for (int i = 0; i < document->lexeme_count; i++) {
        const wile__lexeme *lexeme = &document->lexemes[i];
        int quote = lexeme->kind == WILE_LEXEME_STRING;
        int *slot = lexeme->is_dropped ? wile__map_at(&loading->dropped, &loading->arena, 0,
                                                      document->bytes + lexeme->start + quote,
                                                      (size_t)(lexeme->length - 2 * quote))
                                       : NULL;
        if (slot)
            *slot = 0;
    }
}

static bool may_follow_from_a_gap(wile__loading *loading, const wile_diagnostic *diagnostic)
{
    for (int i = 0; i < loading->file_count && !loading->has_listed; i++) {
        loading->has_gaps |= loading->files[i]->document.has_gaps;
        list_dropped_words(loading, &loading->files[i]->document);
    }
    loading->has_listed = true;
    if (!loading->has_gaps)
        return false;
    /* These say that something is missing, with no name for it. */
    static const char *const lacks[] = {"has no states", "never completes", "a choice needs",
                                        "needs states",  "no children",     "needs sibling"};
    for (size_t i = 0; i < WILE_COUNT(lacks); i++)
        if (strstr(diagnostic->text, lacks[i]))
            return true;
    const char *word = diagnostic->word ? diagnostic->word : "";
    word = strrchr(word, '/') ? strrchr(word, '/') + 1 : word;
    return wile__map_get(&loading->dropped, 0, word, strlen(word)) >= 0;
}

void wile__hear_validator(void *user, const wile_diagnostic *diagnostic)
{
    wile__loading *loading = user;
    if (may_follow_from_a_gap(loading, diagnostic))
        return;
    char buffer[1024];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    reword(&text, diagnostic->text);
    suggest_type(&text, diagnostic->word);
    wile__problem problem = {.diagnostic = *diagnostic};
    problem.diagnostic.text = buffer;
    if (loading->problems.count < MOST_CARETS)
        place(loading, &problem);
    wile__problems_add(&loading->problems, problem);
}
