/* The statements that declare something, rather than describe a state. */
#include "base/number.h"
#include "formats/text/grammar.h"

static void demand_top(wile__reading *r)
{
    const wile__lexeme *keyword = wile__here(r) - 1;
    if (r->depth)
        wile__give_up(r, keyword, "`%s` is for the whole file; move it out of the braces",
                      wile__shown(r, keyword));
}

void wile__take_version(wile__reading *r)
{
    const wile__lexeme *number = wile__here(r);
    if (r->at != 1)
        wile__give_up(r, number - 1, "the version comes before everything else; move it there");
    int64_t version = wile__take_integer(r, "the version of the format, which is 1");
    if (r->has_given_up || version == WILE_TEXT_VERSION)
        return;
    wile__give_up(r, number,
                  "the file has version %lld of the format, and this Wilechart reads %d; %s",
                  (long long)version, WILE_TEXT_VERSION,
                  version > WILE_TEXT_VERSION ? "use a newer Wilechart" : "write wile 1");
    r->document->is_unreadable = true;
}

static void take_file(wile__reading *r, wile_row_kind kind)
{
    int first = r->at;
    const wile__lexeme *string = wile__ahead(r, 0);
    if (string->kind != WILE_LEXEME_STRING) {
        wile__want(r, "a file's name in double quotes, such as \"moves.wile\"");
    } else if (memchr(r->document->bytes + string->start, '\\', (size_t)string->length)) {
        wile__give_up(r, string, "a path takes no backslash; separate its folders with /");
    } else {
        const char *path = wile__take_name(r, "a file");
        wile__add_phrase(r, first, (wile_row){.kind = kind, .text = path});
    }
    /* Without that file, most of what the validator could say would be wrong. */
    if (r->has_given_up)
        r->document->lacks_a_file = true;
}

void wile__take_chart(wile__reading *r)
{
    int first = r->at;
    demand_top(r);
    if (r->has_name)
        wile__give_up(r, wile__here(r) - 1, "a file holds one chart; remove this line");
    r->has_name = true;
    if (!wile__sees(r, 0, "extends") || wile__ahead(r, 1)->kind != WILE_LEXEME_STRING) {
        const char *name = wile__take_name(r, "the chart's name");
        wile__add_phrase(r, first, (wile_row){.kind = WILE_ROW_NAME, .text = name});
    }
    if (wile__sees(r, 0, "{"))
        wile__give_up(r, wile__here(r), "a chart takes no braces, since it is the whole file");
    if (wile__sees_end(r, 0))
        return;
    r->is_variant = true;
    wile__expect(r, "extends", "extends or the end of the line");
    take_file(r, WILE_ROW_EXTENDS);
}

void wile__take_import(wile__reading *r)
{
    demand_top(r);
    take_file(r, WILE_ROW_USE);
}

void wile__take_time(wile__reading *r)
{
    demand_top(r);
    if (r->document->timing)
        wile__give_up(r, wile__here(r) - 1, "the timing is already given, on line %d; keep one",
                      r->document->timing->line);
    if (wile__sees(r, 0, "frames") || wile__sees(r, 0, "exact"))
        r->document->timing = wile__consume(r);
    else
        wile__want(r, "frames or exact");
}

/* Returns NULL if no value is given. */
static const char *take_value(wile__reading *r)
{
    if (wile__sees(r, 0, "==") || wile__sees(r, 0, ":="))
        wile__mend_sign(r, "=", "a value is given with a single =");
    return wile__accept(r, "=") ? wile__take_expression(r) : NULL;
}

static void take_named_value(wile__reading *r, wile_row_kind kind, const char *wanted,
                             bool needs_value)
{
    int first = r->at;
    wile_row row = {.kind = kind, .text = wile__take_name(r, wanted)};
    if (wile__sees(r, 0, ":"))
        wile__give_up(r, wile__here(r), "only a field has a type; write %s = and the value",
                      row.text);
    row.detail = take_value(r);
    if (!row.detail && (needs_value || (!wile__sees_end(r, 0) && !wile__sees(r, 0, ","))))
        wile__want(r, kind == WILE_ROW_CONSTANT && !needs_value ? "a comma" : "= and a value");
    wile__add_phrase(r, first, row);
}

void wile__take_constant(wile__reading *r)
{
    take_named_value(r, WILE_ROW_CONSTANT, "the constant's name", true);
}

void wile__take_variable(wile__reading *r, wile_row_kind kind)
{
    take_named_value(r, kind, "the variable's name", false);
}

static void take_enum_line(wile__reading *r)
{
    do {
        take_named_value(r, WILE_ROW_CONSTANT, "the name of a value", false);
        if (!wile__accept(r, ","))
            return;
        r->goes_on = false;
    } while (!wile__sees_end(r, 0));
}

void wile__take_enum(wile__reading *r)
{
    int first = r->at;
    const char *name = wile__take_name(r, "the enum's name");
    wile__add_phrase(r, first, (wile_row){.kind = WILE_ROW_ENUM, .text = name});
    wile__take_braces(r, take_enum_line);
    wile__end_phrase(r);
}

/* Returns the enum that stands in place of a type, or NULL. */
static const char *take_type(wile__reading *r, int64_t *type)
{
    const char *name = NULL;
    for (*type = 0; (name = wile__type_name((wile_type)*type)) != NULL; ++*type)
        if (wile__accept(r, name))
            return NULL;
    *type = WILE_TYPE_INT32;
    return wile__take_name(r, "a type, such as float, int32 or bool");
}

void wile__take_field(wile__reading *r)
{
    int first = r->at;
    wile_row field = {
        .kind = WILE_ROW_VARIABLE, .text = wile__take_name(r, "the field's name"), .c = 1};
    const char *enumeration = NULL;
    if (wile__sees(r, 0, ":")) {
        wile__consume(r)->is_tight = true;
        enumeration = take_type(r, &field.b);
    } else if (!r->is_variant || !wile__sees(r, 0, "=")) {
        wile__want(r, ": and a type, as in field hp: int32");
    }
    field.detail = take_value(r);
    wile__add_phrase(r, first, field);
    if (enumeration)
        wile__add_phrase(
            r, first,
            (wile_row){.kind = WILE_ROW_ENUM_OF, .text = field.text, .detail = enumeration});
}

void wile__take_show(wile__reading *r)
{
    int first = r->at;
    wile_row row = {.kind = WILE_ROW_ENUM_OF, .text = wile__take_name(r, "a field or a variable")};
    wile__expect(r, "as", "as and an enum");
    row.detail = wile__take_name(r, "an enum");
    wile__add_phrase(r, first, row);
}

void wile__take_range(wile__reading *r)
{
    int first = r->at;
    wile_row row = {.kind = WILE_ROW_RANGE, .text = wile__take_name(r, "a field or a variable")};
    wile__here(r)->is_tight = true;
    wile__expect(r, ":", ": and the values, as in range hp: 0 to 100");
    const char *low = wile__take_expression(r);
    wile__expect(r, "to", "to and the highest value");
    const char *high = wile__take_expression(r);
    wile__text_clear(&r->scratch);
    wile__text_printf(&r->scratch, "%s, %s", low, high);
    row.detail = wile__keep_scratch(r);
    wile__add_phrase(r, first, row);
}

void wile__take_limit(wile__reading *r)
{
    static const char *const words[] = {WILE_LIMIT_WORDS};
    int first = r->at;
    for (size_t i = 0; i < WILE_COUNT(words); i++) {
        if (wile__accept(r, words[i])) {
            int64_t value = wile__take_integer(r, "a whole number");
            wile__add_phrase(r, first,
                             (wile_row){.kind = WILE_ROW_LIMIT, .a = (int64_t)i, .b = value});
            return;
        }
    }
    wile__want(r, "queued, deferred, delayed or microsteps");
}
