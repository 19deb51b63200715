/* Coverage counters, and their file.
 *
 * An observer adds one to a count as a state is entered or a transition fires. Each count has a key
 * that spells out what it counts (see chart/identity.h), so a file still fits the chart after other
 * parts of it have been edited. A file is any number of runs like this one:
 *
 *     wile-coverage 1 "archer"
 *     2 state /Alive/Watch
 *     1 transition /Alive/Shoot -> /Alive/Watch polled after 2s
 *     end
 *
 * Merging reads a file twice: once to check it, and then to add its counts. So a damaged file adds
 * nothing. */
#include <wile/coverage.h>
#include <wile/watch.h>

#include "base/number.h"
#include "chart/identity.h"
#include "chart/tables.h"

#include <assert.h>
#include <string.h>

enum { COVERAGE_VERSION = 1 };
#define COVERAGE_MAGIC "wile-coverage "

/* Items are the states and then the transitions. */
struct wile_coverage {
    wile_watch watch;
    const wile_chart *chart;
    const char *name; /* the chart's, quoted */
    int item_count;
    uint64_t *counts;
    const char **keys;
    wile__map items;
    wile__arena arena;
};

static void coverage_notify(void *user, const wile_notice *notice)
{
    wile_coverage *coverage = user;
    bool fired = notice->kind == WILE_NOTICE_TRANSITION;
    if ((!fired && notice->kind != WILE_NOTICE_ENTER) || notice->call->chart != coverage->chart)
        return;
    int item = fired ? coverage->chart->info.state_count + notice->index : notice->index;
    assert(item >= 0 && item < coverage->item_count);
    if (coverage->counts[item] < UINT64_MAX)
        coverage->counts[item]++;
}

/* ---- Keys ---- */

/* Items that read the same are told apart by their order. `twins` counts them at the first. */
static bool coverage_add_key(wile_coverage *coverage, int item, wile__text *key, int *twins)
{
    int first = wile__map_get(&coverage->items, 0, wile__text_string(key), key->length);
    if (first >= 0)
        wile__text_printf(key, " twin %d", ++twins[first]);
    const char *kept = wile__arena_string(&coverage->arena, wile__text_string(key), key->length);
    int *slot =
        kept ? wile__map_at(&coverage->items, &coverage->arena, 0, kept, key->length) : NULL;
    if (!slot || key->failed)
        return false;
    *slot = item;
    coverage->keys[item] = kept;
    return true;
}

static bool coverage_make_keys(wile_coverage *coverage)
{
    const wile_chart *chart = coverage->chart;
    int states = chart->info.state_count;
    int *twins = WILE_NEW(&coverage->arena, int, coverage->item_count);
    wile__text key = {.allocator = &coverage->arena.allocator};
    wile__speller speller = {.chart = chart, .text = &key};
    wile__text_add(&key, "\"");
    wile__spell_name(&speller, chart->info.name ? chart->info.name : "", "\"");
    wile__text_add(&key, "\"");
    coverage->name = wile__arena_string(&coverage->arena, wile__text_string(&key), key.length);
    bool fine = !key.failed && !coverage->arena.failed;
    for (int item = 0; fine && item < coverage->item_count; item++) {
        wile__text_clear(&key);
        wile__text_add(&key, item < states ? "state " : "transition ");
        if (item < states)
            wile__spell_path(&speller, item);
        else
            wile__spell_transition(&speller, item - states);
        fine = coverage_add_key(coverage, item, &key, twins);
    }
    wile__text_free(&key);
    return fine;
}

wile_coverage *wile_coverage_create(const wile_chart *chart, const wile_allocator *allocator)
{
    wile__arena arena = {.allocator = allocator ? *allocator : (wile_allocator){0}};
    wile_coverage *coverage = chart ? WILE_NEW(&arena, wile_coverage, 1) : NULL;
    if (!coverage)
        return NULL;
    coverage->watch = (wile_watch){.notify = coverage_notify, .user = coverage, .only_moves = true};
    coverage->chart = chart;
    coverage->item_count = chart->info.state_count + chart->info.transition_count;
    coverage->counts = WILE_NEW(&arena, uint64_t, coverage->item_count);
    coverage->keys = WILE_NEW(&arena, const char *, coverage->item_count);
    coverage->arena = arena;
    if (coverage_make_keys(coverage))
        return coverage;
    wile_coverage_destroy(coverage);
    return NULL;
}

void wile_coverage_destroy(wile_coverage *coverage)
{
    if (coverage)
        wile__arena_free(&coverage->arena);
}

wile_observer *wile_coverage_observer(wile_coverage *coverage)
{
    return coverage ? wile_watch_observer(&coverage->watch) : NULL;
}

uint64_t wile_coverage_entered(const wile_coverage *coverage, int state)
{
    return coverage && wile_view_state(coverage->chart, state) ? coverage->counts[state] : 0;
}

uint64_t wile_coverage_fired(const wile_coverage *coverage, int transition)
{
    if (!coverage || !wile_view_transition(coverage->chart, transition))
        return 0;
    return coverage->counts[coverage->chart->info.state_count + transition];
}

/* ---- Writing ---- */

/* The digits are made by hand, since small C libraries cannot print 64 bits. */
static bool coverage_write_line(wile_write_fn *write, void *user, const char *word, uint64_t number,
                                const char *rest)
{
    char digits[24];
    size_t first = sizeof digits - 1;
    digits[first] = ' ';
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return (!*word || write(user, word, strlen(word))) &&
           write(user, digits + first, sizeof digits - first) && write(user, rest, strlen(rest)) &&
           write(user, "\n", 1);
}

wile_status wile_coverage_write(const wile_coverage *coverage, wile_write_fn *write, void *user)
{
    if (!coverage || !write)
        return WILE_ERROR_MISUSE;
    bool fine = coverage_write_line(write, user, COVERAGE_MAGIC, COVERAGE_VERSION, coverage->name);
    for (int item = 0; fine && item < coverage->item_count; item++)
        if (coverage->counts[item])
            fine =
                coverage_write_line(write, user, "", coverage->counts[item], coverage->keys[item]);
    return fine && write(user, "end\n", 4) ? WILE_OK : WILE_ERROR_IO;
}

/* ---- Reading ---- */

typedef struct coverage_reader {
    wile_coverage *coverage;
    wile__reporter reporter;
    const char *file;
    const char *next, *end; /* the lines after this one */
    const char *at;         /* what is left of the line */
    size_t length;
    int line;
    bool adding; /* or only checking */
    bool in_run; /* between a header and its end */
    bool ours;   /* this run is of our chart */
    bool any_run, any_ours;
} coverage_reader;

static bool coverage_skip(coverage_reader *reader, const char *prefix)
{
    size_t length = strlen(prefix);
    if (reader->length < length || memcmp(reader->at, prefix, length) != 0)
        return false;
    reader->at += length;
    reader->length -= length;
    return true;
}

static bool coverage_rest_is(const coverage_reader *reader, const char *string)
{
    return reader->length == strlen(string) && memcmp(reader->at, string, reader->length) == 0;
}

static bool coverage_next_line(coverage_reader *reader)
{
    if (reader->next == reader->end)
        return false;
    const char *stop = memchr(reader->next, '\n', (size_t)(reader->end - reader->next));
    reader->at = reader->next;
    reader->length = (size_t)((stop ? stop : reader->end) - reader->at);
    reader->next = stop ? stop + 1 : reader->end;
    reader->line++;
    coverage_skip(reader, "\xEF\xBB\xBF");
    while (coverage_skip(reader, " ") || coverage_skip(reader, "\t"))
        continue;
    while (reader->length && (unsigned char)reader->at[reader->length - 1] <= ' ')
        reader->length--;
    return true;
}

/* Digits, and the space after them. */
static bool coverage_number(coverage_reader *reader, uint64_t *number)
{
    const char *first = reader->at;
    for (*number = 0; reader->length && *reader->at >= '0' && *reader->at <= '9';
         reader->length--) {
        uint64_t digit = (uint64_t)(*reader->at++ - '0');
        if (*number > (UINT64_MAX - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    return reader->at > first && coverage_skip(reader, " ");
}

static void coverage_add(coverage_reader *reader, uint64_t count)
{
    int item = wile__map_get(&reader->coverage->items, 0, reader->at, reader->length);
    if (item >= 0) {
        uint64_t *total = &reader->coverage->counts[item];
        *total = count > UINT64_MAX - *total ? UINT64_MAX : *total + count;
        return;
    }
    char buffer[512];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_add(&text, "left out, as the chart has changed: ");
    wile__text_append(&text, reader->at, reader->length);
    wile__reporter_emit(
        &reader->reporter,
        &(wile_diagnostic){.file = reader->file, .line = reader->line, .text = buffer});
}

/* Each returns what is wrong with the line, or NULL. */
static const char *coverage_read_header(coverage_reader *reader)
{
    uint64_t version = 0;
    if (!coverage_skip(reader, COVERAGE_MAGIC) || !coverage_number(reader, &version) || !version)
        return "this is not a coverage file: a run starts with wile-coverage and a version, in "
               "UTF-8";
    if (version > COVERAGE_VERSION)
        return "this coverage is from a newer version of Wilechart; upgrade to read it";
    if (reader->length < 2 || *reader->at != '"' || reader->at[reader->length - 1] != '"')
        return "expected the chart's name in double quotes";
    const char *name = reader->coverage->name;
    bool either_is_nameless = coverage_rest_is(reader, "\"\"") || strcmp(name, "\"\"") == 0;
    reader->ours = either_is_nameless || coverage_rest_is(reader, name);
    reader->any_ours |= reader->ours;
    reader->in_run = reader->any_run = true;
    return NULL;
}

static const char *coverage_read_count(coverage_reader *reader)
{
    uint64_t count = 0;
    reader->in_run = !coverage_rest_is(reader, "end");
    if (!reader->in_run)
        return NULL;
    bool counted = coverage_number(reader, &count);
    coverage_reader key = *reader;
    if (!counted || (!coverage_skip(&key, "state /") && !coverage_skip(&key, "transition /")))
        return "expected a count and a state or transition, or end; the file is damaged";
    if (reader->adding && reader->ours)
        coverage_add(reader, count);
    return NULL;
}

static const char *coverage_read(coverage_reader *reader)
{
    while (coverage_next_line(reader)) {
        if (!reader->length)
            continue;
        const char *problem =
            reader->in_run ? coverage_read_count(reader) : coverage_read_header(reader);
        if (problem)
            return problem;
    }
    if (reader->in_run)
        return "the last run has no end; the file was cut short";
    return reader->any_run ? NULL : "this is not a coverage file: it is empty";
}

wile_status wile_coverage_merge(wile_coverage *coverage, const char *file, const void *bytes,
                                size_t size, wile_report *report)
{
    if (!coverage || (!bytes && size))
        return wile__fail(report, WILE_ERROR_MISUSE, "merging needs counters and a file's bytes");
    const char *text = bytes ? bytes : "";
    coverage_reader reader = {.coverage = coverage, .file = file, .next = text, .end = text + size};
    reader.reporter = wile__reporter_make(report, NULL, NULL);
    coverage_reader trial = reader;
    const char *problem = coverage_read(&trial);
    if (problem) {
        wile__reporter_emit(&reader.reporter,
                            &(wile_diagnostic){true, file, trial.line, .text = problem});
        return WILE_ERROR_INVALID;
    }
    if (!trial.any_ours)
        return wile__fail(report, WILE_DROPPED, "%s: warning: no run is of a chart named %s",
                          file ? file : "coverage", coverage->name);
    reader.adding = true;
    coverage_read(&reader);
    wile_status status = reader.reporter.warnings ? WILE_ADAPTED : WILE_OK;
    if (report)
        report->status = status;
    return status;
}
