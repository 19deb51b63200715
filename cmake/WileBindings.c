/* The program that wile_add_bindings builds. It writes an outline as a bindings file, one JSON
 * object to a line, to the path that it is given. That outline is WILE_BINDINGS if you define it,
 * or else what wile_game_outline gives. Compile it as C or C++ with WILE_NAMES_ONLY, and link the
 * core alone. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <wile/wile.h>

#ifdef WILE_BINDINGS
WILE_DECLARE(WILE_BINDINGS);
#else
WILE_EXTERN_ const wile_row *wile_game_outline(void);
#define WILE_BINDINGS wile_game_outline()
#endif

/* In the order of wile_type and of wile_limit. */
static const char *const types[] = {"double", "float", "bool",   "int8",  "uint8", "int16",
                                    "uint16", "int32", "uint32", "int64", "uint64"};
static const char *const limits[] = {"queued", "deferred", "delayed", "microsteps"};

/* Errors are found at the end, with ferror. */
static FILE *out;

static void put_string(const char *string)
{
    (void)fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)string; *at; at++)
        (void)fprintf(out, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    (void)fputc('"', out);
}

static void begin_line(const char *sort, const char *name)
{
    (void)fprintf(out, "{\"%s\": ", sort);
    put_string(name ? name : "");
}

/* A NULL value is left out. */
static void add_text(const char *key, const char *value)
{
    if (!value)
        return;
    (void)fprintf(out, ", \"%s\": ", key);
    put_string(value);
}

static void add_whole(const char *key, int64_t value)
{
    (void)fprintf(out, ", \"%s\": %.0f", key, (double)value);
}

static void end_line(void)
{
    (void)fputs("}\n", out);
}

/* As an expression, with enough digits to give the same number back. */
static void add_number(const char *key, double number)
{
    char digits[40];
    (void)snprintf(digits, sizeof digits, "%.15g", number);
    if (strtod(digits, NULL) != number)
        (void)snprintf(digits, sizeof digits, "%.17g", number);
    if (isinf(number))
        add_text(key, number < 0 ? "-Infinity" : "Infinity");
    else
        add_text(key, isnan(number) ? "NaN" : digits);
}

static void write_constant(const wile_constant_info *constant)
{
    begin_line("constant", constant->name);
    if (constant->expression)
        add_text("value", constant->expression);
    else
        add_number("value", constant->value.number);
    add_text("enum", constant->enumeration);
    end_line();
}

static void write_variable(const wile_variable_info *variable)
{
    if (variable->state >= 0)
        return;
    begin_line(variable->is_field ? "field" : "variable", variable->name);
    add_text("type", variable->is_field ? types[variable->type] : NULL);
    add_text("value", variable->first);
    if (variable->is_read_only)
        (void)fputs(", \"read_only\": true", out);
    end_line();
}

/* The declarations that the view has no table for. */
static void write_row(const wile_row *row)
{
    /* clang-format off */
    switch (row->kind) {
    case WILE_ROW_EXACT_TIME:  begin_line("time", "exact"); break;
    case WILE_ROW_AGENT:       begin_line("agent", "brain"); add_whole("size", row->b); break;
    case WILE_ROW_LIMIT:       begin_line("limit", limits[row->a]); add_whole("size", row->b); break;
    case WILE_ROW_BIND_ACTION: begin_line("action", row->text); break;
    case WILE_ROW_BIND_GUARD:  begin_line("guard", row->text); break;
    case WILE_ROW_TAKES:       begin_line("takes", row->text); add_text("arguments", row->detail); break;
    case WILE_ROW_ENUM_OF:     begin_line("enum_of", row->text); add_text("enum", row->detail); break;
    case WILE_ROW_RANGE:       begin_line("range", row->text); add_text("bounds", row->detail); break;
    /* clang-format on */
    case WILE_ROW_NEEDS:
        begin_line("needs", row->text);
        add_text("payload", row->detail);
        add_whole("size", row->b);
        break;
    case WILE_ROW_EVENT:
        begin_line("event", row->text);
        add_whole("id", row->a);
        add_text("payload", row->detail);
        add_whole("size", row->b);
        break;
    case WILE_ROW_PAYLOAD:
        begin_line("member", row->text);
        add_whole("id", row->c);
        add_text("type", types[row->b]);
        add_whole("offset", row->a);
        break;
    default:
        return;
    }
    end_line();
}

/* Where the game keeps something, and the words of its macro, for `wile compile`. */
static void write_row_in_c(const wile_row *row)
{
    const char *field = row->kind == WILE_ROW_FIELD         ? "agent"
                        : row->kind == WILE_ROW_WORLD_FIELD ? "world"
                        : row->kind == WILE_ROW_GETTER      ? "getter"
                                                            : NULL;
    const char *function = row->kind == WILE_ROW_BIND_ACTION  ? "action"
                           : row->kind == WILE_ROW_BIND_GUARD ? "guard"
                                                              : NULL;
    if (!field && !(function && row->detail) && row->kind != WILE_ROW_AGENT)
        return;
    begin_line("in_c", row->text);
    add_text("as", field ? field : function ? function : "brain");
    add_text("words", row->detail);
    add_text("type", field ? types[row->b] : NULL);
    if (row->kind == WILE_ROW_AGENT)
        add_whole("size", row->b);
    if (row->kind == WILE_ROW_GETTER && !row->a)
        (void)fputs(", \"read_only\": true", out);
    end_line();
}

static bool write_bindings(const wile_chart *chart)
{
    size_t count = wile_view_outline(chart, NULL, 0);
    wile_row *rows = (wile_row *)calloc(count, sizeof *rows);
    if (!rows)
        return false;
    wile_view_outline(chart, rows, count);
    (void)fputs("{\"wile_bindings\": 1}\n", out);
    for (int i = 0; i < wile_view_chart(chart)->constant_count; i++)
        write_constant(wile_view_constant(chart, i));
    for (int i = 0; i < wile_view_chart(chart)->variable_count; i++)
        write_variable(wile_view_variable(chart, i));
    for (size_t i = 0; i < count; i++)
        write_row(&rows[i]);
    for (size_t i = 0; i < count; i++)
        write_row_in_c(&rows[i]);
    free(rows);
    return !ferror(out);
}

static bool save_bindings(const wile_chart *chart, const char *path)
{
    const wile_state_info *first = wile_view_state(chart, 1);
    if (wile_view_chart(chart)->state_count > 2) {
        (void)fprintf(stderr,
                      "%s:%d: error: bindings hold no states, such as %s; give the declarations "
                      "an outline of their own\n",
                      first->place.file, first->place.line, first->name);
        return false;
    }
    out = fopen(path, "wb");
    bool is_saved = out && write_bindings(chart);
    if (out && fclose(out) != 0)
        is_saved = false;
    if (!is_saved)
        perror(path);
    return is_saved;
}

int main(int argc, char **argv)
{
    static wile_report report;
    if (argc != 2) {
        (void)fputs("error: name one file to write the bindings to\n", stderr);
        return 1;
    }
    /* The validator wants a state. */
    WILE_CHART(with_a_state, WILE_USE(WILE_BINDINGS), WILE_FINAL("(no state)"));
    wile_chart *chart = wile_chart_create(with_a_state, NULL, &report);
    if (!chart)
        (void)fprintf(stderr, "%s\n", report.text);
    bool is_saved = chart && save_bindings(chart, argv[1]);
    wile_chart_destroy(chart);
    return is_saved ? 0 : 1;
}
