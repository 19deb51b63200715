/* Writes a chart as C.
 *
 * The chart is planned again, for code, and the plans are written out as switches (emit_code.c). So
 * the rules stay in the engine: a route here is what the engine did when it was recorded.
 *
 * A chart that is compiled whole also has its tables written out (emit_tables.c), and calls the
 * game's functions by their names. With `code_only` there are no tables, and the code finds the
 * game through a chart that is made at run time. It then carries a checksum of its own text. To see
 * that it fits that chart, the text is simply written again. */
#include "base/report.h"
#include "compile/generator.h"

#include <string.h>

static wile__generator begin_generating(const wile_chart *chart,
                                        const wile__compile_options *options)
{
    return (wile__generator){.chart = chart,
                             .options = options,
                             .name = options->name,
                             .arena = {.allocator = chart->arena.allocator}};
}

/* Returns the code up to its fingerprint, which it stores. */
static const char *code_text(wile__generator *g, uint32_t *fingerprint)
{
    wile__text text = wile__new_text(g);
    if (g->plans)
        wile__emit_code(g, &text);
    else if (g->options->code_only)
        wile__emit(g, &text, "const wile_code @_code = {{.send = 0}, 0, 0, 0, 0, 0, 0,\n");
    *fingerprint = wile__crc32(0, text.bytes, text.length);
    return wile__keep_text(g, &text);
}

/* ---- The two files ---- */

static bool is_c_source(const char *path)
{
    size_t length = strlen(path);
    return length >= 2 && strcmp(path + length - 2, ".c") == 0;
}

static void emit_includes(const wile__generator *g, wile__text *out, bool with_sources)
{
    for (size_t i = 0; i < g->options->include_count; i++)
        if (with_sources || !is_c_source(g->options->includes[i]))
            wile__emit(g, out, "#include \"%s\"\n", g->options->includes[i]);
}

/* The agent's type in the direct calls. A header can name it only if it includes one of the game's.
 */
static const char *type_in_calls(const wile__generator *g)
{
    for (size_t i = 0; g->agent_type && i < g->options->include_count; i++)
        if (!is_c_source(g->options->includes[i]))
            return g->agent_type;
    return "void";
}

static void emit_declarations(wile__generator *g, wile__text *out)
{
    const char *type = type_in_calls(g);
    if (g->options->code_only) {
        wile__emit(g, out, "/* For wile_chart_use_code. */\nextern const wile_code @_code;\n");
        return;
    }
    wile__emit(g, out,
               "/* Any call takes &@_compiled. It needs no wile_chart_destroy. */\n"
               "extern const wile_chart @_compiled;\n\n"
               "/* As wile_tick and wile_send with that chart, but more direct. */\n"
               "wile_status (@_tick)(wile_env *, %s *agent_, wile_time dt_);\n"
               "wile_status @_send(wile_env *, %s *agent_, int event_, const void *payload_, "
               "size_t size_);\n",
               type, type);
}

static void emit_direct_calls(wile__generator *g, wile__text *out)
{
    const char *type = type_in_calls(g);
    wile__emit(g, out, "wile_status (@_tick)(wile_env *env_, %s *agent_, wile_time dt_)\n{\n",
               type);
    wile__emit(g, out, g->plans ? "    return @_tick_" : "    return wile__code_tick");
    wile__emit(g, out,
               "(env_, &@_compiled, agent_, dt_);\n}\n\n"
               "wile_status @_send(wile_env *env_, %s *agent_, int event_, const void *payload_, "
               "size_t size_)\n{\n",
               type);
    wile__emit(g, out, g->plans ? "    return @_send_" : "    return wile_send");
    wile__emit(g, out, "(env_, &@_compiled, agent_, event_, payload_, size_);\n}\n");
}

static void emit_heading(const wile__generator *g, wile__text *out)
{
    wile__emit(g, out, WILE_COMPILED_MARK " Edit the chart, and compile it again. */\n");
}

static const char *source_text(wile__generator *g)
{
    wile__text text = wile__new_text(g);
    wile__text *out = &text;
    bool is_whole = !g->options->code_only;
    emit_heading(g, out);
    emit_includes(g, out, true);
    wile__emit(
        g, out,
        "\n#define WILE_GENERATED_\n#include <wile/detail/code.h>\n\n"
        "#if WILE_VERSION_MAJOR != %d || WILE_VERSION_MINOR != %d || WILE_VERSION_PATCH != %d\n"
        "#error \"the chart @ was compiled for Wilechart %s; compile it again\"\n#endif\n\n",
        WILE_VERSION_MAJOR, WILE_VERSION_MINOR, WILE_VERSION_PATCH, wile_version());
    emit_declarations(g, out);
    if (is_whole) {
        wile__text_add(out, "\n");
        wile__emit_prototypes(g, out);
        wile__text_add(out, "\n");
        wile__emit_assertions(g, out);
        wile__text_add(out, "\n/* ---- The chart, as the engine and the tools read it ---- */\n\n");
        if (g->plans)
            wile__emit(g, out, "static const wile_code @_code_;\n");
        wile__emit_tables(g, out);
    }
    wile__text_add(out, "/* ---- Its code ---- */\n\n");
    uint32_t fingerprint = 0;
    wile__text_add(out, code_text(g, &fingerprint));
    if (g->plans || !is_whole)
        wile__emit(g, out, "    \"@\", %luU};\n\n", (unsigned long)fingerprint);
    if (is_whole)
        emit_direct_calls(g, out);
    return wile__keep_text(g, out);
}

static const char *header_text(wile__generator *g)
{
    wile__text text = wile__new_text(g);
    wile__text *out = &text;
    emit_heading(g, out);
    wile__emit(g, out, "#ifndef WILE_COMPILED_@_\n#define WILE_COMPILED_@_\n\n");
    emit_includes(g, out, false);
    wile__text_add(out,
                   "#include <wile/compiled.h>\n#include <wile/machine.h>\n\nWILE_BEGIN_C_\n\n");
    emit_declarations(g, out);
    if (g->options->is_unbound && !g->options->code_only) {
        wile__text_add(out, "\n/* For the game to define. */\n");
        wile__emit_prototypes(g, out);
    }
    wile__text_add(out, "\nWILE_END_C_\n");
    if (!g->options->code_only)
        wile__emit(
            g, out,
            "\n/* As for wile_tick, seconds as a float are a compile error. */\n"
            "#ifdef __cplusplus\n"
            "template <class T> wile_seconds_<T> @_tick(wile_env *, %s *, T) = delete;\n"
            "#else\n#define @_tick(env, agent, dt) @_tick(env, agent, WILE_DT_(dt))\n#endif\n",
            type_in_calls(g));
    wile__text_add(out, "\n#endif\n");
    return wile__keep_text(g, out);
}

/* ---- The calls ---- */

static wile_status check_request(const wile_chart *chart, const wile__compile_options *options,
                                 wile_report *report)
{
    if (!chart->info.runnable)
        return wile__fail(report, WILE_ERROR_INVALID, "%s", chart->unsupported);
    if (!wile__is_identifier(options->name) || strcmp(options->name, "wile") == 0)
        return wile__fail(report, WILE_ERROR_MISUSE,
                          "error: `%s` cannot start names in C; give a name of ASCII letters, "
                          "digits and underscores",
                          options->name);
    for (size_t i = 0; i < options->include_count; i++)
        if (strpbrk(options->includes[i], "\"\n\r") || !*options->includes[i])
            return wile__fail(report, WILE_ERROR_MISUSE, "error: C cannot include `%s`",
                              options->includes[i]);
    return WILE_OK;
}

wile_status wile__compile(const wile_chart *chart, const wile__compile_options *options,
                          wile_write_fn *write, void *source, void *header, wile_report *report)
{
    assert(!chart->packed_rows);
    wile_status status = check_request(chart, options, report);
    if (status != WILE_OK)
        return status;
    wile__generator g = begin_generating(chart, options);
    g.plans = wile__make_plans(chart, &g.arena, WILE_TO_WRITE_CODE);
    if (!options->code_only)
        wile__find_c_names(&g);
    if (g.unspelt && !g.arena.failed) {
        status =
            wile__fail(report, WILE_ERROR_INVALID,
                       "error: %s is not bound by a macro of C, so the chart cannot be constant "
                       "data; compile only its code, with CODE_ONLY or --code-only",
                       g.unspelt);
    } else {
        const char *c = g.arena.failed ? "" : source_text(&g);
        const char *h = g.arena.failed ? "" : header_text(&g);
        if (g.arena.failed)
            status = wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
        else if (!write(source, c, strlen(c)) || !write(header, h, strlen(h)))
            status = wile__fail(report, WILE_ERROR_IO, "error: cannot write the compiled chart");
    }
    wile__arena_free(&g.arena);
    return status;
}

wile_status wile_chart_use_code(wile_chart *chart, const wile_code *code, wile_report *report)
{
    if (!chart || !code || chart->packed_rows)
        return wile__fail(report, WILE_ERROR_MISUSE, "error: wile_chart_use_code: %s",
                          chart && code ? "the chart is compiled already"
                                        : "the chart or the code is NULL");
    const wile__compile_options options = {.name = code->name, .code_only = true};
    wile__generator g = begin_generating(chart, &options);
    g.plans = wile__make_plans(chart, &g.arena, WILE_TO_WRITE_CODE);
    uint32_t fingerprint = 0;
    code_text(&g, &fingerprint);
    bool failed = g.arena.failed;
    wile__arena_free(&g.arena);
    if (failed)
        return wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    if (fingerprint != code->fingerprint)
        return wile__fail(report, WILE_ERROR_INVALID,
                          "error: %s_code is stale: the chart %s or its bindings differ from those "
                          "that it was compiled from; compile it again",
                          code->name, chart->info.name);
    if (code->runner.tick)
        chart->runner = &code->runner;
    return wile__fail(report, WILE_OK, "%s", "");
}
