/* The driver of a script. Bytes are gathered into lines, a line is cut into words, and its first
 * word picks a function from the table `kinds`.
 *
 * For `send hit damage=60`, script_send reads the event with the shared grammar and sends it. An
 * observer gathers the line's trace meanwhile, and the transcript then prints it. */
#include "script/breaches.h"
#include "script/line_trace.h"
#include "script/lines.h"
#include "script/transcript.h"

#include "base/report.h"
#include "host/value.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE_MIB = 16, DEFAULT_MAX_TICKS = 100000000 };

/* Only then can a first line, `seed` or `choose`, change the start. */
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
    {"tick", "tick 100ms x10", 0, 3, script_tick},
    {"set", "set hp 35", 1, INT_MAX, script_set},
    {"finish", "finish Walk Failed", 1, 2, script_finish_state},
    {"choose", "choose Pick Slam", 1, 2, script_choose},
    {"expect", "expect Patrol", 0, INT_MAX, script_expect},
    {"expect-trace", "expect-trace -Idle +Patrol", 0, INT_MAX, script_expect_trace},
    {"expect-that", "expect-that hp == 90", 1, 1, script_expect_that},
    {"print", "print hp", 1, 1, script_print},
    {"why", "why hit", 0, INT_MAX, script_why},
    {"save", "save grunt.save", 1, 1, script_save},
    {"load", "load grunt.save", 1, 1, script_load},
    {"start", "start hp=35", 0, INT_MAX, script_start_afresh},
    {"seed", "seed 7", 1, 1, run_seed},
    {"help", "help", 0, INT_MAX, run_help},
    {"quit", "quit", 0, 0, run_quit},
};

static const struct line_kind bare_event = {"an event", "hit damage=60", 0, INT_MAX, script_send};

static script_result run_kind(script *s, const struct line_kind *kind)
{
    int count = s->word_count - 1;
    if (count < kind->least || count > kind->most)
        return script_fail(s, SCRIPT_BAD_INPUT, "too %s words for %s; write it as in: %s",
                           count < kind->least ? "few" : "many", kind->name, kind->example);
    /* These have a say in the start, so they do not wait for it. */
    if (kind->run == run_seed || kind->run == script_start_afresh)
        return kind->run(s);
    if (kind->run == script_choose) {
        s->fresh = false;
        return script_choose(s);
    }
    script_result result = s->started ? SCRIPT_OK : script_start(s);
    s->fresh = false;
    return result == SCRIPT_OK ? kind->run(s) : result;
}

static script_result run_words(script *s, wile__lexer whole_line)
{
    wile__suggestion suggestion = {.wrong = s->words[0]};
    for (size_t i = 0; i < WILE_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, s->words[0]) == 0)
            return run_kind(s, &kinds[i]);
        wile__suggest(&suggestion, kinds[i].name);
    }
    /* As in the test kit, an event that the chart names needs no `send`. */
    if (wile_find_event(s->chart, wile_event_id(s->chart, s->words[0])) >= 0) {
        s->rest = whole_line;
        return run_kind(s, &bare_event);
    }
    char hint[256];
    wile__text text = wile__text_fixed(hint, sizeof hint);
    wile__text_suggestion(
        &text, &suggestion,
        "a line starts with send, tick, set, finish, choose, expect, "
        "expect-trace, expect-that, print, why, save, load, start, seed, help or quit");
    return script_fail(s, SCRIPT_BAD_INPUT, "unknown command %s%s", s->words[0], hint);
}

static bool is_utf8(const char *at)
{
    for (size_t length = 0; (length = wile__utf8_length(at)) > 0;)
        at += length;
    return !*at;
}

static bool takes_expression(const char *command)
{
    return strcmp(command, "expect-that") == 0 || strcmp(command, "print") == 0;
}

/* Takes the rest of a line as one word, up to any comment. */
static void read_expression(wile__lexer *line, wile__text *word)
{
    size_t length = (size_t)(wile__expression_end(line->at, "#") - line->at);
    while (length && strchr(" \t", line->at[length - 1]))
        length--;
    wile__text_append(word, line->at, length);
    line->at += strlen(line->at);
}

/* Fills s->words, with their text in `storage`, and s->rest. Returns NULL, or what is wrong. */
static const char *split_line(script *s, wile__lexer line, wile__text *storage)
{
    int count = 0;
    for (; wile__lexer_has_word(&line); count++) {
        const char *cause = s->has_expression ? NULL : wile__lexer_next(&line, storage, NULL);
        if (cause)
            return cause;
        if (s->has_expression)
            read_expression(&line, storage);
        wile__text_append(storage, "", 1);
        if (count == 0) {
            s->rest = line;
            s->has_expression = takes_expression(wile__text_string(storage));
        }
    }
    if (count == 0)
        return NULL;
    s->words = calloc((size_t)count + 1, sizeof *s->words);
    if (!s->words || storage->failed || !storage->bytes)
        return "out of memory";
    for (char *word = storage->bytes; s->word_count < count; word += strlen(word) + 1) {
        if (!is_utf8(word))
            return "this line is not UTF-8; save the script as UTF-8";
        s->words[s->word_count++] = word;
    }
    return NULL;
}

static script_result run_line(script *s, const char *line, size_t length)
{
    if (strncmp(line, "\xFF\xFE", 2) == 0 || strncmp(line, "\xFE\xFF", 2) == 0)
        return script_fail(s, SCRIPT_BAD_INPUT, "the script is UTF-16; save it as UTF-8");
    if (strlen(line) != length)
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "this line has a zero byte; save the script as UTF-8 text");
    /* Scripts joined end to end have a byte-order mark on later lines too. */
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0)
        line += 3;
    wile__lexer words = {.at = line, .chart = s->chart, .in_script = true};
    wile__text storage = {0};
    const char *cause = split_line(s, words, &storage);
    script_result result = SCRIPT_OK;
    if (cause)
        result = script_fail(s, SCRIPT_BAD_INPUT, "%s", cause);
    else if (s->words && s->words[0])
        result = run_words(s, words);
    wile__text_free(&storage);
    free(s->words);
    s->words = NULL;
    s->word_count = 0;
    s->has_expression = false;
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
    if (s->line < INT_MAX)
        s->line++;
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

static int answer(void *user, const char *name, const wile_call *call)
{
    (void)call;
    const script *s = user;
    int predicate = wile__map_get(&s->predicates, 0, name, strlen(name));
    return predicate >= 0 && s->answers[predicate];
}

static int choose(void *user, int choice, const wile_call *call)
{
    (void)call;
    return ((const script *)user)->forced[choice];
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
                  .stubs = {.answer = answer, .choose = choose, .user = s},
                  .observer = {.notify = script_observe, .user = s}};
    s->options.max_ticks = options->max_ticks ? options->max_ticks : DEFAULT_MAX_TICKS;
    s->brain = WILE_NEW(&s->arena, char, s->info->brain_size);
    s->answers = WILE_NEW(&s->arena, bool, s->info->predicate_count + 1);
    s->leaves = WILE_NEW(&s->arena, int, s->info->max_leaves + 1);
    s->item_names = WILE_NEW(&s->arena, json_t *, script_item_kinds(s));
    s->last_arguments = WILE_NEW(&s->arena, int, s->info->action_count);
    s->forced = WILE_NEW(&s->arena, int, s->info->state_count);
    for (int i = 0; s->forced && i < s->info->state_count; i++)
        s->forced[i] = -1;
    script_judge(s);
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
