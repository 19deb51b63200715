/* Our elements that stand among a state's contents: constants, parts, a variant's edits and
 * properties. */
#include "formats/scxml/reader.h"

#include "chart/kinds.h"
#include "formats/scxml/format.h"

/* An element that is one row. `text` and `detail` name the attributes that go in those members. */
typedef struct plain_element {
    const char *name;
    const char *text, *detail;
    wile_row_kind kind;
    bool needs_detail;
} plain_element;

static const plain_element plain_elements[] = {
    {"wile:const", "name", "expr", WILE_ROW_CONSTANT, false},
    {"wile:enum", "name", NULL, WILE_ROW_ENUM, false},
    {"wile:enum-of", "name", "enum", WILE_ROW_ENUM_OF, true},
    {"wile:range", "name", "bounds", WILE_ROW_RANGE, true},
    {"wile:guard", "name", NULL, WILE_ROW_BIND_GUARD, false},
    {"wile:var", "name", "expr", WILE_ROW_STATE_VARIABLE, false},
    {"wile:event", "name", NULL, WILE_ROW_PRIVATE_EVENT, false},
    {"wile:part", "name", "params", WILE_ROW_PART, false},
    {"wile:use", "part", "args", WILE_ROW_MOUNT, false},
    {"wile:replace", "state", NULL, WILE_ROW_REPLACE, false},
    {"wile:extend", "state", NULL, WILE_ROW_EXTEND, false},
    {"wile:remove", "state", NULL, WILE_ROW_REMOVE, false},
};

/* 0 to keep the state's kind. */
static wile_row_kind replacement_kind(wile__reader *reader, const wile__element *at)
{
    static const wile__named_kind kinds[] = {WILE_REPLACEMENT_KINDS};
    const char *word = wile__read_word(reader, at, "kind");
    for (size_t i = 0; word && i < WILE_COUNT(kinds); i++)
        if (strcmp(word, kinds[i].name) == 0)
            return kinds[i].kind;
    if (word)
        wile__read_refuse(reader, at, "kind",
                          "it is state, parallel, final, choice, sequence or history");
    return WILE_ROW_END;
}

static void read_plain(wile__reader *reader, const wile__element *at, const plain_element *plain)
{
    if (!wile__read_needed(reader, at, plain->text) ||
        (plain->needs_detail && !wile__read_needed(reader, at, plain->detail)))
        return;
    wile_row row = {.kind = plain->kind, .text = wile__xml_get(at, plain->text)};
    if (plain->detail)
        row.detail = wile__read_expression(reader, at, plain->detail);
    if (row.kind == WILE_ROW_REPLACE)
        row.a = replacement_kind(reader, at);
    row.c = row.kind == WILE_ROW_BIND_GUARD && reader->allows_unbound;
    wile__read_row(reader, at, row);
    if (wile__opens_block(row.kind)) {
        wile__read_contents(reader, at);
        wile__read_mark(reader, at, WILE_ROW_END);
    }
}

static void read_whenever(wile__reader *reader, const wile__element *at)
{
    wile_row row = {.kind = WILE_ROW_WHENEVER,
                    .text = wile__read_expression(reader, at, "cond"),
                    .detail = wile__xml_get(at, "reach")};
    wile_row within = {.kind = WILE_ROW_DELAY};
    if (!wile__read_needed(reader, at, "cond") || !wile__read_needed(reader, at, "reach") ||
        !wile__read_needed(reader, at, "within") ||
        !wile__read_duration(reader, at, "within", &row.a, &within.text))
        return;
    wile__read_row(reader, at, row);
    if (within.text)
        wile__read_row(reader, at, within);
}

bool wile__read_composition(wile__reader *reader, const wile__element *at)
{
    for (size_t i = 0; i < WILE_COUNT(plain_elements); i++) {
        if (wile__xml_is(at, plain_elements[i].name)) {
            read_plain(reader, at, &plain_elements[i]);
            return true;
        }
    }
    if (wile__xml_is(at, "wile:whenever"))
        read_whenever(reader, at);
    else if (!wile__xml_is(at, "wile:never"))
        return false;
    else if (wile__read_needed(reader, at, "cond"))
        wile__read_text(reader, at, "cond", WILE_ROW_NEVER);
    return true;
}
