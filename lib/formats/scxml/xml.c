/* Building the tree from expat's calls.
 *
 * Each name's prefix is looked up to find its namespace. Standard names, ours and the writer's
 * notes are kept, under fixed prefixes: with xmlns:ai="urn:wilechart:1", ai:after is kept as
 * wile:after. A foreign element is left out with all that it holds, and gets a warning. */
#include "formats/scxml/xml.h"

#include "base/map.h"
#include "formats/scxml/expat_setup.h"
#include "formats/scxml/format.h"
#include "formats/scxml/other_languages.h"

#include <string.h>

enum { MAX_NESTING = 256, MAX_ELEMENTS = 2000000, MAX_ENTITIES = 256 };

/* Prefixes are resolved here and not by expat, which would refuse a file that lacks xmlns:wile. */
enum {
    UNDECLARED = -1,
    STANDARD,
    OURS,
    NOTES,
    LAYOUT, /* where an editor keeps positions and colours, which are left out in silence */
    XINCLUDE,
    NEARLY_OURS, /* foreign, but its prefix or its address says that ours was meant */
    FOREIGN
};

/* What a prefix meant before the element at `depth` declared it. */
typedef struct shadowed {
    const char *prefix;
    int space, depth;
} shadowed;

typedef struct tree_builder {
    wile__source *source;
    XML_Parser parser;
    wile__element *root, *open, *last_closed;
    wile__text text;
    wile__map prefixes;
    shadowed *undo;
    int undo_count, undo_capacity;
    int depth, foreign_depth; /* the latter counts from the outermost foreign element */
    const char *placeholder;  /* a wrong namespace that <scxml> is in, taken as the standard */
    int elements, entities;
    size_t room; /* for attributes, which defaults in a DTD could multiply without bound */
} tree_builder;

static int line_of(const tree_builder *b)
{
    return (int)XML_GetCurrentLineNumber(b->parser);
}

/* Expat may call a handler or two after it was told to stop. */
static bool stopped(const tree_builder *b)
{
    if (!b->source->arena.failed && !b->source->reporter.errors)
        return false;
    XML_StopParser(b->parser, XML_FALSE);
    return true;
}

static int space_named(tree_builder *b, const char *prefix, const char *uri)
{
    if (!*uri || strcmp(uri, WILE_SCXML_NAMESPACE) == 0)
        return STANDARD;
    if (b->placeholder && strcmp(uri, b->placeholder) == 0)
        return STANDARD;
    if (strcmp(uri, WILE_NOTES_NAMESPACE) == 0)
        return NOTES;
    if (strcmp(uri, "http://www.qt.io/2015/02/scxml-ext") == 0)
        return LAYOUT;
    if (strcmp(uri, "http://www.w3.org/2001/XInclude") == 0 ||
        strcmp(uri, "http://www.w3.org/2003/XInclude") == 0)
        return XINCLUDE;
    if (strcmp(uri, WILE_NAMESPACE) == 0)
        return OURS;
    if (strcmp(uri, WILE_NAMESPACE_2) == 0) {
        b->source->version = 2;
        return OURS;
    }
    if (strstr(uri, "urn:wilechart") == uri)
        wile__source_error(b->source, line_of(b),
                           "the namespace %s is newer than this version of Wilechart, or mistyped; "
                           "it reads " WILE_NAMESPACE " and " WILE_NAMESPACE_2,
                           uri);
    return strcmp(prefix, "wile") == 0 || strstr(uri, "wilechart") ? NEARLY_OURS : FOREIGN;
}

static void declare(tree_builder *b, const char *prefix, int space)
{
    wile__arena *arena = &b->source->arena;
    const char *kept = wile__arena_string(arena, prefix, strlen(prefix));
    shadowed *undo =
        wile__arena_grow(arena, b->undo, b->undo_count, &b->undo_capacity, sizeof *undo);
    int *slot = kept && undo ? wile__map_at(&b->prefixes, arena, 0, kept, strlen(kept)) : NULL;
    if (!slot)
        return;
    b->undo = undo;
    undo[b->undo_count++] = (shadowed){kept, *slot, b->depth};
    *slot = space;
}

static void undeclare(tree_builder *b)
{
    for (; b->undo_count && b->undo[b->undo_count - 1].depth == b->depth; b->undo_count--) {
        const shadowed *old = &b->undo[b->undo_count - 1];
        int *slot =
            wile__map_at(&b->prefixes, &b->source->arena, 0, old->prefix, strlen(old->prefix));
        if (slot)
            *slot = old->space;
    }
}

/* The prefix that an xmlns attribute declares, or NULL for any other attribute. */
static const char *declared_prefix(const char *name)
{
    if (strncmp(name, "xmlns", 5) != 0 || (name[5] && name[5] != ':'))
        return NULL;
    return name + 5 + (name[5] == ':');
}

static const char *local_part(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static size_t prefix_length(const char *name)
{
    return strchr(name, ':') ? strcspn(name, ":") : 0;
}

static int space_of(const tree_builder *b, const char *name)
{
    return wile__map_get(&b->prefixes, 0, name, prefix_length(name));
}

/* Says why a name in a namespace that is not kept is left out. */
static void leave_out(tree_builder *b, const char *name, int space, bool is_attribute)
{
    if (space == UNDECLARED)
        wile__source_flaw(b->source, line_of(b),
                          "the prefix of %s is not declared; add xmlns:%.*s to <scxml>", name,
                          (int)prefix_length(name), name);
    else if (space == NEARLY_OURS)
        wile__source_warning(b->source, line_of(b), "misspelt",
                             "%s is ignored, because its namespace is not " WILE_NAMESPACE, name);
    else if (is_attribute || space == LAYOUT)
        return;
    else if (space == XINCLUDE)
        wile__source_flaw(b->source, line_of(b),
                          "<%s> is not followed, so what it includes is missing; put that here, or "
                          "expand the file with xmllint --xinclude",
                          name);
    else
        wile__source_warning(b->source, line_of(b), NULL,
                             "<%s> is in a foreign namespace, so it is ignored with all it holds",
                             name);
}

/* The name as the tree holds it, or NULL if it is left out. */
static const char *resolve(tree_builder *b, const char *name, bool is_attribute)
{
    int space = is_attribute && !strchr(name, ':') ? STANDARD : space_of(b, name);
    if (space != STANDARD && space != OURS && !(space == NOTES && is_attribute)) {
        leave_out(b, name, space, is_attribute);
        return NULL;
    }
    const char *prefix = space == OURS ? "wile:" : space == NOTES ? WILE_NOTE_PREFIX : "";
    size_t size = strlen(prefix) + strlen(local_part(name)) + 1;
    char *kept = WILE_NEW(&b->source->arena, char, size);
    if (kept) {
        wile__text text = wile__text_fixed(kept, size);
        wile__text_add(&text, prefix);
        wile__text_add(&text, local_part(name));
    }
    return kept;
}

static void refuse_language(wile__source *source, int line, const char *language)
{
    wile__source_error(source, line,
                       "this is a %s diagram, which cannot be read as a chart; write the chart in "
                       "SCXML",
                       language);
}

/* Editors and tutorials leave such things as xmlns="http://example.com/scxml" on the root. */
static void find_placeholder(tree_builder *b, const char *name, const char **attributes)
{
    for (const char **at = attributes; *at; at += 2) {
        const char *prefix = declared_prefix(at[0]);
        if (!prefix || strlen(prefix) != prefix_length(name) ||
            strncmp(prefix, name, strlen(prefix)) != 0 || space_named(b, prefix, at[1]) == STANDARD)
            continue;
        b->placeholder = wile__arena_string(&b->source->arena, at[1], strlen(at[1]));
        wile__source_flaw(b->source, line_of(b),
                          "<%s> is of another namespace, %s; write %s=\"" WILE_SCXML_NAMESPACE "\"",
                          name, at[1], at[0]);
    }
}

static void check_root(tree_builder *b, const char *name, const char **attributes)
{
    const char *language = wile__language_of_root(name);
    if (language)
        refuse_language(b->source, line_of(b), language);
    else if (strcmp(local_part(name), "scxml") == 0)
        find_placeholder(b, name, attributes);
    else
        wile__source_error(b->source, line_of(b),
                           "this is not a chart: it starts with <%s>, not with <scxml "
                           "xmlns=\"" WILE_SCXML_NAMESPACE "\">",
                           name);
}

static void add_element(tree_builder *b, const char *name, const char **attributes, size_t count)
{
    wile__arena *arena = &b->source->arena;
    wile__element *element = WILE_NEW(arena, wile__element, 1);
    const char **kept = WILE_NEW(arena, const char *, count + 1);
    if (!element || !kept)
        return;
    *element = (wile__element){name, kept, .parent = b->open, .line = line_of(b)};
    for (const char **at = attributes; *at && !stopped(b); at += 2) {
        const char *resolved = declared_prefix(at[0]) ? NULL : resolve(b, at[0], true);
        if (resolved) {
            *kept++ = resolved;
            *kept++ = wile__arena_string(arena, at[1], strlen(at[1]));
        }
    }
    if (!b->open)
        b->root = element;
    else if (b->open->first)
        b->last_closed->next = element;
    else
        b->open->first = element;
    b->open = element;
    wile__text_clear(&b->text);
}

static bool within_limits(tree_builder *b, size_t bytes)
{
    if (b->depth > MAX_NESTING)
        wile__source_error(b->source, line_of(b),
                           "elements are nested deeper than the limit of %d levels", MAX_NESTING);
    else if (b->elements > MAX_ELEMENTS)
        wile__source_error(b->source, line_of(b), "the file has more than the limit of %d elements",
                           MAX_ELEMENTS);
    else if (bytes > b->room)
        wile__source_error(b->source, line_of(b),
                           "attributes expand past the limit of 4 times the file's size");
    else
        b->room -= bytes;
    return !stopped(b);
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    tree_builder *b = user;
    size_t count = 0;
    size_t bytes = 0;
    for (; attributes[count]; count += 2)
        bytes += strlen(attributes[count]) + strlen(attributes[count + 1]) + 2;
    b->depth++;
    b->elements += !b->foreign_depth;
    if (stopped(b) || !within_limits(b, bytes))
        return;
    if (b->foreign_depth) {
        b->foreign_depth++;
        return;
    }
    if (!b->root)
        check_root(b, name, attributes);
    for (const char **at = attributes; *at && !stopped(b); at += 2) {
        const char *prefix = declared_prefix(at[0]);
        if (prefix)
            declare(b, prefix, space_named(b, prefix, at[1]));
    }
    if (!stopped(b) && !b->root && space_of(b, name) != STANDARD)
        wile__source_error(b->source, line_of(b),
                           "the prefix of <%s> is not declared as " WILE_SCXML_NAMESPACE, name);
    const char *resolved = stopped(b) ? NULL : resolve(b, name, false);
    if (stopped(b))
        return;
    if (resolved)
        add_element(b, resolved, attributes, count);
    else
        b->foreign_depth = 1;
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    (void)name;
    tree_builder *b = user;
    b->source->arena.failed |= b->text.failed;
    if (stopped(b))
        return;
    undeclare(b);
    b->depth--;
    if (b->foreign_depth) {
        b->foreign_depth--;
        return;
    }
    if (!wile__xml_is_blank(wile__text_string(&b->text)))
        b->open->text = wile__xml_trim(&b->source->arena, wile__text_string(&b->text));
    wile__text_clear(&b->text);
    b->last_closed = b->open;
    b->open = b->open->parent;
}

static void XMLCALL on_text(void *user, const XML_Char *text, int length)
{
    tree_builder *b = user;
    if (!b->foreign_depth)
        wile__text_append(&b->text, text, (size_t)length);
    b->source->arena.failed |= b->text.failed;
}

/* The count bounds expat's recursion through entities that name each other. */
static void XMLCALL on_entity(void *user, const XML_Char *name, int is_parameter,
                              const XML_Char *value, int length, const XML_Char *base,
                              const XML_Char *system_id, const XML_Char *public_id,
                              const XML_Char *notation)
{
    (void)is_parameter, (void)length, (void)base, (void)system_id, (void)public_id, (void)notation;
    tree_builder *b = user;
    if (!value)
        wile__source_error(b->source, line_of(b),
                           "%s is an external entity, which is never fetched; write its text here",
                           name);
    else if (++b->entities > MAX_ENTITIES)
        wile__source_error(b->source, line_of(b), "the file has more than the limit of %d entities",
                           MAX_ENTITIES);
    stopped(b);
}

static int XMLCALL on_outside_dtd(void *user)
{
    tree_builder *b = user;
    wile__source_warning(b->source, line_of(b), NULL,
                         "the DTD refers to declarations that are never fetched; an entity from "
                         "there reads as empty");
    XML_SetNotStandaloneHandler(b->parser, NULL);
    return XML_STATUS_OK;
}

static void set_handlers(void *user, XML_Parser parser)
{
    tree_builder *b = user;
    b->parser = parser;
    XML_SetUserData(parser, b);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetNotStandaloneHandler(parser, on_outside_dtd);
}

wile__element *wile__xml_parse(wile__source *source, const void *bytes, size_t size)
{
    tree_builder b = {.source = source,
                      .text = {.allocator = &source->arena.allocator},
                      .room = 4 * size + (1 << 20)};
    source->version = 1;
    declare(&b, "", STANDARD);
    declare(&b, "wile", OURS);
    declare(&b, "xml", FOREIGN);
    wile__expat expat = {source->arena.allocator, bytes, size, set_handlers, .user = &b};
    bool complete = !source->arena.failed && wile__expat_run(&expat);
    wile__text_free(&b.text);
    source->arena.failed |= expat.out_of_memory;
    if (!source->reporter.errors && *expat.problem) {
        const char *language = b.root ? NULL : wile__language_of_text(bytes, size);
        if (language)
            refuse_language(source, 1, language);
        else if (b.open)
            wile__source_error(source, expat.line, "%s (inside the <%s> of line %d)", expat.problem,
                               b.open->name, b.open->line);
        else
            wile__source_error(source, expat.line, "%s", expat.problem);
    }
    return complete && !source->arena.failed && !source->reporter.errors ? b.root : NULL;
}
