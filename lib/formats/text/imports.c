/* Joins a chart's files into one outline. Each file gets an outline of its own, which an `import`
 * or an `extends` in another points at. The validator does the rest. */
#include "chart/kinds.h"
#include "formats/text/loading.h"
#include "host/file.h"

enum { MAX_IMPORT_DEPTH = 32, MAX_FILES = 1024 };

static const wile_row no_rows[] = {{.kind = WILE_ROW_END}};

/* How a file came to be read. */
typedef struct origin {
    wile__loaded *file;
    const struct origin *outer;
    bool is_imported; /* and so brings only its declarations */
    int depth;
} origin;

/* ---- Paths ---- */

/* Takes out each `.`, and each `..` with the folder before it, so that one file has one name. */
static char *tidy_path(char *path)
{
    char *floor = path + wile__is_separator(*path);
#ifdef _WIN32
    /* A second one starts the name of a server. */
    floor += floor > path && wile__is_separator(*floor);
#endif
    char *out = floor;
    for (const char *at = floor; *at;) {
        size_t length = 0;
        while (at[length] && !wile__is_separator(at[length]))
            length++;
        bool goes_up = length == 2 && at[0] == '.' && at[1] == '.';
        size_t whole = length + (at[length] != '\0');
        if (goes_up && out > floor) {
            for (out--; out > floor && !wile__is_separator(out[-1]);)
                out--;
        } else if (length > 1 || (length == 1 && *at != '.')) {
            memmove(out, at, whole);
            out += whole;
            floor = goes_up ? out : floor;
        }
        at += whole;
    }
    *out = '\0';
    return path;
}

/* `name` as seen from the folder of `from`. Returns NULL if memory ran out. */
static const char *join_path(wile__arena *arena, const char *from, const char *name)
{
    bool is_absolute =
        wile__is_separator(*name) || (*name && name[1] == ':' && wile__is_separator(name[2]));
    size_t folder = is_absolute ? 0 : (size_t)(wile__last_part(from) - from);
    char *path = WILE_NEW(arena, char, folder + strlen(name) + 1);
    if (!path)
        return NULL;
    memcpy(path, from, folder);
    memcpy(path + folder, name, strlen(name) + 1);
    return tidy_path(path);
}

/* ---- Files ---- */

static wile__loaded *add_file(wile__loading *loading, const char *path, const char *key)
{
    wile__arena *arena = &loading->arena;
    wile__loaded *file = WILE_NEW(arena, wile__loaded, 1);
    wile__loaded **files = wile__arena_grow(arena, (void *)loading->files, loading->file_count,
                                            &loading->file_capacity, sizeof(wile__loaded *));
    if (arena->failed)
        return NULL;
    file->key = key;
    file->document = (wile__document){.path = path,
                                      .bytes = "",
                                      .number = loading->file_count,
                                      .arena = arena,
                                      .problems = &loading->problems};
    loading->files = files;
    files[loading->file_count++] = file;
    return file;
}

static void make_outline(wile__loading *loading, const origin *from);

static void read_file(wile__loading *loading, const origin *from, const char *bytes, size_t size)
{
    wile__document *document = &from->file->document;
    const char *copy = wile__arena_string(&loading->arena, bytes, size);
    if (!copy)
        return;
    loading->size += size;
    document->bytes = copy;
    document->size = (int)size;
    wile__document_parse(document);
    from->file->is_open = true;
    if (!loading->arena.failed && !document->is_unreadable)
        make_outline(loading, from);
    from->file->is_open = false;
}

static void add_chain(wile__text *text, const origin *from, const wile__loaded *start)
{
    if (from->file != start)
        add_chain(text, from->outer, start);
    wile__text_printf(text, "%s -> ", wile__last_part(from->file->document.path));
}

static void refuse_circle(const origin *from, const wile__lexeme *at, const wile__loaded *start)
{
    char buffer[320];
    wile__text chain = wile__text_fixed(buffer, sizeof buffer);
    add_chain(&chain, from, start);
    wile__slip(&from->file->document, at,
               "these files need each other in a circle: %s%s; move what they share to a file of "
               "its own",
               buffer, wile__last_part(start->document.path));
}

static void open_file(wile__loading *loading, const origin *inner, const wile__lexeme *at)
{
    wile__document *outer = &inner->outer->file->document;
    const char *path = inner->file->key;
    if (loading->options->on_file)
        loading->options->on_file(loading->options->user, path);
    wile__text contents = {.allocator = &loading->arena.allocator};
    wile_report report;
    wile_status status = wile__fetch(loading->options, path, &contents, &report);
    const char *bytes = wile__text_string(&contents);
    const char *cause = status < 0 ? strrchr(report.text, ':') : NULL;
    if (status == WILE_ERROR_MEMORY)
        loading->arena.failed = true;
    else if (status < 0)
        wile__slip(outer, at, "cannot read %s%s; a path starts from the folder of this file", path,
                   cause ? cause : "");
    else if (loading->size + contents.length > WILE_TEXT_MAX_SIZE)
        wile__slip(outer, at, "with this file, the chart is past the limit of %d MiB",
                   WILE_TEXT_MAX_SIZE >> 20);
    else if (bytes[strspn(bytes, "\xEF\xBB\xBF \t\r\n")] == '<')
        wile__slip(outer, at, "%s is not in the text format; convert it with wile export -T wile",
                   path);
    else
        read_file(loading, inner, bytes, contents.length);
    wile__text_free(&contents);
}

/* The outline for an `import` or an `extends`. A file that has been read brings nothing more. */
static const wile_row *outline_of(wile__loading *loading, const origin *from,
                                  const wile__phrase *phrase)
{
    wile__document *document = &from->file->document;
    const wile__lexeme *at = &document->lexemes[phrase->first];
    const char *key = join_path(&loading->arena, document->path, phrase->row.text);
    for (int i = 0; key && i < loading->file_count; i++) {
        if (strcmp(loading->files[i]->key, key) != 0)
            continue;
        if (loading->files[i]->is_open) {
            refuse_circle(from, at, loading->files[i]);
            document->lacks_a_file = true;
        }
        return no_rows;
    }
    origin inner = {NULL, from, from->is_imported || phrase->row.kind == WILE_ROW_USE,
                    from->depth + 1};
    if (inner.depth > MAX_IMPORT_DEPTH)
        wile__slip(document, at, "the chart is past the limit of %d files within files",
                   MAX_IMPORT_DEPTH);
    else if (loading->file_count == MAX_FILES)
        wile__slip(document, at, "the chart is past the limit of %d files", MAX_FILES);
    else if ((inner.file = add_file(loading, key, key)) != NULL)
        open_file(loading, &inner, at);
    if (inner.file && inner.file->rows)
        return inner.file->rows;
    document->lacks_a_file = true;
    return no_rows;
}

/* ---- Outlines ---- */

static const wile__phrase *find_phrase(const wile__document *document, wile_row_kind kind)
{
    for (int i = 0; i < document->phrase_count; i++)
        if (document->phrases[i].row.kind == kind)
            return &document->phrases[i];
    return NULL;
}

static void add_row(wile__loaded *file, wile_row row)
{
    if (!row.file) {
        row.file = file->document.path;
        row.line = 1;
    }
    file->rows[file->row_count++] = row;
}

/* The file's name with no folder and no ending. */
static const char *default_name(const wile__document *document)
{
    const char *name = wile__last_part(document->path);
    const char *dot = strrchr(name, '.');
    return wile__arena_string(document->arena, name,
                              dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static void add_timing(wile__loading *loading, wile__loaded *file, bool is_variant)
{
    wile__document *document = &file->document;
    bool is_exact = !document->timing || wile__lexeme_is(document, document->timing, "exact");
    if (!is_variant)
        loading->is_exact = is_exact;
    if (!is_variant && is_exact)
        add_row(file, (wile_row){.kind = WILE_ROW_EXACT_TIME});
    else if (document->timing && is_exact != loading->is_exact && !document->lacks_a_file)
        wile__slip(document, document->timing,
                   "a variant has its base's timing; remove this line, or put it in the base");
}

/* Whether an import brings this row, with its contents. */
static bool is_shared(const wile_row *row, const wile__map *variables)
{
    if (row->kind == WILE_ROW_VARIABLE)
        return row->c != 0;
    if (row->kind == WILE_ROW_ENUM_OF || row->kind == WILE_ROW_RANGE)
        return wile__map_get(variables, 0, row->text, strlen(row->text)) < 0;
    return row->kind == WILE_ROW_PART || row->kind == WILE_ROW_CONSTANT ||
           row->kind == WILE_ROW_ENUM || row->kind == WILE_ROW_USE;
}

static wile__map variables_of(const wile__document *document)
{
    wile__map variables = {0};
    for (int i = 0; i < document->phrase_count; i++) {
        const wile_row *row = &document->phrases[i].row;
        bool is_variable =
            row->kind == WILE_ROW_STATE_VARIABLE || (row->kind == WILE_ROW_VARIABLE && !row->c);
        int *slot = is_variable
                        ? wile__map_at(&variables, document->arena, 0, row->text, strlen(row->text))
                        : NULL;
        if (slot)
            *slot = i;
    }
    return variables;
}

static void add_contents(wile__loading *loading, const origin *from)
{
    const wile__document *document = &from->file->document;
    wile__map variables = from->is_imported ? variables_of(document) : (wile__map){0};
    int open = 0; /* blocks that are being added */
    for (int i = 0; i < document->phrase_count && !loading->arena.failed; i++) {
        wile_row row = document->phrases[i].row;
        if (row.kind == WILE_ROW_NAME || row.kind == WILE_ROW_EXTENDS ||
            row.kind == WILE_ROW_BIND_GUARD ||
            (from->is_imported && !open && !is_shared(&row, &variables)))
            continue;
        if (row.kind == WILE_ROW_USE)
            row.part = outline_of(loading, from, &document->phrases[i]);
        open += wile__opens_block(row.kind) - (row.kind == WILE_ROW_END);
        add_row(from->file, row);
    }
}

/* With no base, an edit makes sense only for a state that a part brings. */
static void check_edits(wile__document *document)
{
    for (int i = 0; i < document->phrase_count && !document->lacks_a_file; i++) {
        if (wile__row_has(document->phrases[i].row.kind, WILE_ROW_IS_EDIT)) {
            if (find_phrase(document, WILE_ROW_EXTENDS) || find_phrase(document, WILE_ROW_MOUNT))
                return;
            wile__slip(document, &document->lexemes[document->phrases[i].first],
                       "only a variant replaces, extends or removes states; start the file with "
                       "chart NAME extends \"FILE\"");
            document->lacks_a_file = true;
        }
    }
}

static void make_outline(wile__loading *loading, const origin *from)
{
    enum { EXTRA_ROWS = 8 };
    wile__loaded *file = from->file;
    wile__document *document = &file->document;
    file->rows = WILE_NEW(&loading->arena, wile_row, document->phrase_count + EXTRA_ROWS);
    if (!file->rows)
        return;
    const wile__phrase *name = find_phrase(document, WILE_ROW_NAME);
    const wile__phrase *base = find_phrase(document, WILE_ROW_EXTENDS);
    add_row(file,
            name ? name->row : (wile_row){.kind = WILE_ROW_NAME, .text = default_name(document)});
    if (base) {
        wile_row extends = base->row;
        extends.part = outline_of(loading, from, base);
        add_row(file, extends);
    }
    if (!from->is_imported)
        add_timing(loading, file, base != NULL);
    check_edits(document);
    add_contents(loading, from);
}

/* ---- The whole ---- */

/* Whether the `else` in this row would lose to every other branch with no help from a priority. */
static bool is_plainly_last(const wile_row *row, const wile_row *first)
{
    const wile_row *end = row;
    for (int open = 1; open; open += wile__opens_block(end->kind) - (end->kind == WILE_ROW_END))
        end++;
    if (end[1].kind != WILE_ROW_END)
        return false;
    for (int depth = 2; end > first && depth; end--) {
        depth += (end[-1].kind == WILE_ROW_END) - wile__opens_block(end[-1].kind);
        wile_row_kind kind = end[-1].kind;
        if (kind == WILE_ROW_MOUNT || (!depth && kind != WILE_ROW_CHOICE))
            return false;
    }
    return true;
}

/* `else` must lose to every other branch, even one that a variant adds. Where its place does not
 * see to that, it gets a priority below all others. */
static void rank_else_last(const wile__loading *loading)
{
    int64_t lowest = 0;
    bool is_extended = false;
    for (int f = 0; f < loading->file_count; f++) {
        for (const wile_row *row = loading->files[f]->rows,
                            *end = row + loading->files[f]->row_count;
             row < end; row++) {
            is_extended |= row->kind == WILE_ROW_EXTEND;
            if (row->kind == WILE_ROW_PRIORITY && row->a < lowest)
                lowest = row->a;
        }
    }
    for (int f = 0; f < loading->file_count; f++) {
        wile_row *rows = loading->files[f]->rows;
        for (int i = 0; i < loading->files[f]->row_count; i++)
            if (rows[i].kind == WILE_ROW_PRIORITY && rows[i].c == WILE_PRIORITY_IS_ELSE &&
                (lowest || is_extended || !is_plainly_last(&rows[i], rows)))
                rows[i].a = lowest - 1;
    }
}

/* The rows of each `guard`. They come after the game's own, since the first to bind a name wins. */
static const wile_row *declared_guards(wile__loading *loading)
{
    int count = 0;
    int capacity = 0;
    wile_row *rows = wile__arena_grow(&loading->arena, NULL, count, &capacity, sizeof *rows);
    for (int f = 0; f < loading->file_count; f++) {
        const wile__document *document = &loading->files[f]->document;
        for (int i = 0; rows && i < document->phrase_count; i++) {
            if (document->phrases[i].row.kind != WILE_ROW_BIND_GUARD)
                continue;
            rows[count] = document->phrases[i].row;
            rows[count++].c = loading->options->chart.allow_unbound;
            rows = wile__arena_grow(&loading->arena, rows, count, &capacity, sizeof *rows);
        }
    }
    if (rows)
        rows[count] = no_rows[0];
    return rows;
}

/* Whether the file declares something and describes no state of its own. */
static bool has_only_declarations(const wile__loaded *file)
{
    int open = 0;
    for (int i = 0; i < file->row_count; i++) {
        wile_row_kind kind = file->rows[i].kind;
        if (!open && kind != WILE_ROW_USE && !wile__row_has(kind, WILE_ROW_IS_DECLARATION))
            return false;
        open += wile__opens_block(kind) - (kind == WILE_ROW_END);
    }
    const wile__document *document = &file->document;
    return document->phrase_count > (find_phrase(document, WILE_ROW_NAME) != NULL);
}

const wile_row *wile__gather_outline(wile__loading *loading, const char *path, const char *bytes,
                                     size_t size)
{
    origin top = {.file = add_file(loading, path, join_path(&loading->arena, "", path))};
    if (!top.file)
        return NULL;
    read_file(loading, &top, bytes, size);
    for (int i = 0; i < loading->file_count; i++) {
        const wile__loaded *file = loading->files[i];
        if (!file->rows || file->document.is_unreadable || file->document.lacks_a_file)
            return NULL;
    }
    if (loading->arena.failed)
        return NULL;
    rank_else_last(loading);
    if (loading->options->only_to_check && has_only_declarations(top.file)) {
        add_row(top.file, (wile_row){.kind = WILE_ROW_FINAL, .text = "(no states)"});
        add_row(top.file, no_rows[0]);
    }
    if (loading->options->bindings)
        add_row(top.file, (wile_row){.kind = WILE_ROW_USE, .part = loading->options->bindings});
    add_row(top.file, (wile_row){.kind = WILE_ROW_USE, .part = declared_guards(loading)});
    return loading->arena.failed ? NULL : top.file->rows;
}
