/* Cutting bytes into lines, and handing each to the function for its kind. */
#include "script/split.h"
#include "script/context.h"

#include "base/report.h"
#include "host/value.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE_MIB = 16, DEFAULT_MAX_TICKS = 100000000 };

static void tell(script *s, bool is_error, const char *format, va_list arguments) WILE_PRINTF(3, 0);

static void tell(script *s, bool is_error, const char *format, va_list arguments)
{
    wile__text text = {0};
    wile__text_vprintf(&text, format, arguments);
    wile_diagnostic diagnostic = {is_error, s->options.name, s->line,
                                  text.failed ? "out of memory" : wile__text_string(&text), NULL};
    if (s->options.on_diagnostic)
        s->options.on_diagnostic(s->options.user, &diagnostic);
    wile__text_free(&text);
}

script_result script_fail(script *s, script_result result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(s, true, format, arguments);
    va_end(arguments);
    return result;
}

void script_warn(script *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(s, false, format, arguments);
    va_end(arguments);
}

script_result script_fail_with(script *s, const wile_report *report)
{
    static const char marker[] = "error: ";
    bool is_limit = report->status == WILE_ERROR_RUNAWAY || report->status == WILE_ERROR_QUEUE_FULL;
    script_result result = is_limit ? SCRIPT_LIMIT : SCRIPT_BAD_INPUT;
    const char *found = strstr(report->text, marker);
    const char *cause = found ? found + strlen(marker) : report->text;
    int place = found ? (int)(found - report->text) : 0;
    if (s->word_count)
        return script_fail(s, result, "%.*s%s", place, report->text, cause);
    /* The start is no line of the script, so the chart is to blame. */
    wile_place root = wile_view_state(s->chart, 0)->place;
    char file[1024];
    wile__text text = wile__text_fixed(file, sizeof file);
    wile__text_append(&text, report->text, place > 2 ? (size_t)place - 2 : 0);
    wile_diagnostic diagnostic = {true, *file ? file : root.file, *file ? 0 : root.line, cause,
                                  NULL};
    if (s->options.on_diagnostic)
        s->options.on_diagnostic(s->options.user, &diagnostic);
    return result;
}

/* Only then can a first line, `seed`, change the start. */
static bool draws_numbers(const script *s)
{
    for (int i = 0; i < s->info->transition_count; i++) {
        const wile_transition_info *transition = wile_view_transition(s->chart, i);
        if (transition->weight || transition->after_longest >= 0)
            return true;
    }
    return false;
}

static script_result run_seed(script *s)
{
    if (!wile__whole_parse(s->words[1], &s->options.seed))
        return script_fail(s, SCRIPT_BAD_INPUT, "a seed is a whole number of up to 64 bits, not %s",
                           s->words[1]);
    return s->fresh && !draws_numbers(s) ? SCRIPT_OK : script_start(s);
}

static script_result run_help(script *s)
{
    script_say(s, SCRIPT_HELP);
    return SCRIPT_OK;
}

static script_result run_quit(script *s)
{
    s->stopped = true;
    return SCRIPT_OK;
}

static const struct line_kind {
    const char *name, *example;
    int least, most; /* words after the first */
    script_result (*run)(script *s);
} kinds[] = {
    {"send", "send hit damage=60", 1, INT_MAX, script_send},
    {"tick", "tick 100ms x10", 1, 3, script_tick},
    {"set", "set hp 35", 2, 2, script_set},
    {"expect", "expect Patrol", 0, INT_MAX, script_expect},
    {"expect-trace", "expect-trace -Idle +Patrol", 0, INT_MAX, script_expect_trace},
    {"why", "why hit", 0, INT_MAX, script_why},
    {"save", "save grunt.save", 1, 1, script_save},
    {"load", "load grunt.save", 1, 1, script_load},
    {"seed", "seed 7", 1, 1, run_seed},
    {"help", "help", 0, INT_MAX, run_help},
    {"quit", "quit", 0, 0, run_quit},
};

static script_result run_kind(script *s, const struct line_kind *kind)
{
    int count = s->word_count - 1;
    if (count < kind->least || count > kind->most)
        return script_fail(s, SCRIPT_BAD_INPUT, "too %s words for %s; write it as in: %s",
                           count < kind->least ? "few" : "many", kind->name, kind->example);
    if (kind->run == run_seed)
        return run_seed(s);
    script_result result = s->started ? SCRIPT_OK : script_start(s);
    s->fresh = false;
    return result == SCRIPT_OK ? kind->run(s) : result;
}

static script_result run_words(script *s)
{
    wile__suggestion suggestion = {.wrong = s->words[0]};
    for (size_t i = 0; i < WILE_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, s->words[0]) == 0)
            return run_kind(s, &kinds[i]);
        wile__suggest(&suggestion, kinds[i].name);
    }
    char hint[160];
    wile__text text = wile__text_fixed(hint, sizeof hint);
    wile__text_suggestion(&text, &suggestion,
                          "a line starts with send, tick, set, expect, expect-trace, why, save, "
                          "load, seed, help or quit");
    return script_fail(s, SCRIPT_BAD_INPUT, "unknown command %s%s", s->words[0], hint);
}

static script_result run_line(script *s, char *line, size_t length)
{
    if (strncmp(line, "\xFF\xFE", 2) == 0 || strncmp(line, "\xFE\xFF", 2) == 0)
        return script_fail(s, SCRIPT_BAD_INPUT, "the script is UTF-16; save it as UTF-8");
    if (strlen(line) != length)
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "this line has a zero byte; save the script as UTF-8 text");
    /* Scripts joined end to end have a byte-order mark on later lines too. */
    line += strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    s->words = calloc(length / 2 + 1, sizeof *s->words);
    if (!s->words)
        return script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
    const char *cause = script_split(line, s->words, &s->word_count);
    script_result result = cause           ? script_fail(s, SCRIPT_BAD_INPUT, "%s", cause)
                           : s->word_count ? run_words(s)
                                           : SCRIPT_OK;
    free(s->words);
    s->words = NULL;
    s->word_count = 0;
    return result;
}

/* At a prompt a typo is forgiven, and the rest is remembered for the exit status. */
static void settle(script *s, script_result result)
{
    if (s->out_of_memory) {
        s->result = script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
        s->stopped = true;
    } else if (result != SCRIPT_OK && !s->stopped) {
        s->stopped = !s->options.interactive;
        if (s->stopped || result != SCRIPT_BAD_INPUT)
            s->result = result;
    }
}

static void end_line(script *s)
{
    s->line += s->line < INT_MAX;
    s->out_of_memory |= s->pending.failed;
    bool has_text = s->pending.length && !s->pending.failed;
    settle(s, has_text ? run_line(s, s->pending.bytes, s->pending.length) : SCRIPT_OK);
    wile__text_clear(&s->pending);
}

bool script_feed(script *s, const void *bytes, size_t size)
{
    /* Whoever is at the other end may be waiting to see the start. */
    if (!s->started && !s->stopped && (s->options.interactive || !draws_numbers(s)))
        settle(s, script_start(s));
    for (size_t i = 0; i < size && !s->stopped; i++) {
        char byte = ((const char *)bytes)[i];
        if (byte != '\r' && byte != '\n')
            wile__text_append(&s->pending, &byte, 1);
        else if (byte == '\r' || s->last_byte != '\r')
            end_line(s);
        s->last_byte = byte;
        if (s->pending.length >> 20 >= MAX_LINE_MIB || s->pending.failed) {
            s->line++;
            s->result =
                s->pending.failed
                    ? script_fail(s, SCRIPT_BAD_INPUT, "out of memory")
                    : script_fail(s, SCRIPT_BAD_INPUT,
                                  "the line is longer than the limit of %d MiB", MAX_LINE_MIB);
            s->stopped = true;
        }
    }
    return !s->stopped;
}

script_result script_finish(script *s)
{
    if (!s->stopped && s->pending.length)
        end_line(s);
    if (!s->stopped && !s->started)
        settle(s, script_start(s));
    s->stopped = true;
    return s->result;
}

int script_find_predicate(const script *s, const char *name, size_t length)
{
    return wile__map_get(&s->predicates, 0, name, length);
}

static int answer(void *user, const char *name, const wile_call *call)
{
    (void)call;
    const script *s = user;
    int predicate = script_find_predicate(s, name, strlen(name));
    return predicate >= 0 && s->answers[predicate];
}

static void *find_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)chart, (void)agent;
    return ((const script *)env->world)->brain;
}

script *script_create(const wile_chart *chart, const script_options *options)
{
    script *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    *s = (script){.chart = chart,
                  .info = wile_view_chart(chart),
                  .options = *options,
                  .env = {.world = s, .find_brain = find_brain, .stubs = &s->stubs},
                  .stubs = {.answer = answer, .user = s},
                  .observer = {.notify = script_observe, .user = s}};
    s->options.max_ticks = options->max_ticks ? options->max_ticks : DEFAULT_MAX_TICKS;
    s->brain = WILE_NEW(&s->arena, char, s->info->brain_size);
    s->answers = WILE_NEW(&s->arena, bool, s->info->predicate_count + 1);
    s->leaves = WILE_NEW(&s->arena, int, s->info->max_leaves + 1);
    s->item_names = WILE_NEW(&s->arena, json_t *, script_item_kinds(s));
    for (int i = 0; i < s->info->predicate_count; i++) {
        const char *name = wile_view_predicate(chart, i);
        int *index = wile__map_at(&s->predicates, &s->arena, 0, name, strlen(name));
        if (index)
            *index = i;
    }
    if (s->arena.failed) {
        script_destroy(s);
        return NULL;
    }
    wile_observer_add(&s->env, &s->observer);
    return s;
}

void script_destroy(script *s)
{
    if (!s)
        return;
    for (size_t i = 0; s->item_names && i < script_item_kinds(s); i++)
        json_decref(s->item_names[i]);
    script_trace_free(&s->trace);
    wile__text_free(&s->slot);
    wile__text_free(&s->pending);
    wile__text_free(&s->out);
    wile__arena_free(&s->arena);
    free(s);
}

wile_env *script_env(script *s)
{
    return &s->env;
}

void *script_agent(script *s)
{
    return s->brain;
}
