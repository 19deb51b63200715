/* Making a chart that the validator refuses fit to draw.
 *
 * The rows are tried on the validator with each one's index in place of its line, so that an error
 * says exactly which row is at fault. That row is reported as a flaw and left out, with all that it
 * holds. In <transition wile:held="1s" target="B"/>, which lacks a guard to hold, only the timer
 * goes. Leaving one row out can fault another, so there are a few rounds.
 *
 * A state, a part or a variant's edit is never left out, nor a target that names no state: no true
 * picture could be drawn of such a file, so those stay errors. */
#include "formats/scxml/reader.h"

#include "chart/kinds.h"

#include <stdlib.h>
#include <string.h>
#include <wile/chart.h>

enum { MAX_ROUNDS = 4 };

typedef struct salvage {
    wile__reader *reader;
    wile_row *rows;
    int count;
    int *lines; /* each row's own, while it holds its index */
    bool *at_fault;
    bool any;
} salvage;

static bool can_go(const wile__reader *reader, const wile_row *row)
{
    if (row->kind == WILE_ROW_TARGET)
        return wile__map_get(&reader->names, 0, row->text, strlen(row->text)) >= 0;
    return row->kind == WILE_ROW_CHOICE ||
           (!wile__is_state_row(row->kind) && row->kind != WILE_ROW_NAME &&
            !wile__row_has(row->kind, WILE_ROW_IS_STRUCTURE) &&
            !wile__row_has(row->kind, WILE_ROW_IS_EXPANDED));
}

/* A message may name other rows, such as where a part is mounted. They get their lines back. */
static void restore_lines(const salvage *job, const char *message, wile__text *text)
{
    const char *file = job->reader->source.file;
    for (const char *at = NULL; *file && (at = strstr(message, file)) != NULL;) {
        at += strlen(file);
        wile__text_append(text, message, (size_t)(at - message));
        char *end = NULL;
        long number = *at == ':' ? strtol(at + 1, &end, 10) : 0;
        bool is_row = number >= 1 && number <= job->count;
        if (is_row)
            wile__text_printf(text, ":%d", job->lines[number - 1]);
        message = is_row ? end : at;
    }
    wile__text_add(text, message);
}

static void note_fault(void *user, const wile_diagnostic *diagnostic)
{
    salvage *job = user;
    int index = diagnostic->line - 1;
    if (!diagnostic->is_error || index < 0 || index >= job->count || !diagnostic->file ||
        strcmp(diagnostic->file, job->reader->source.file) != 0 ||
        !can_go(job->reader, &job->rows[index]))
        return;
    char message[768];
    wile__text text = wile__text_fixed(message, sizeof message);
    restore_lines(job, diagnostic->text, &text);
    wile__source_flaw(&job->reader->source, job->lines[index], "%s", message);
    job->at_fault[index] = true;
    job->any = true;
}

static void find_faults(salvage *job, const wile_options *options)
{
    for (int i = 0; i < job->count; i++) {
        job->lines[i] = job->rows[i].line;
        job->rows[i].line = i + 1;
        job->at_fault[i] = false;
    }
    wile_options trying = *options;
    trying.on_diagnostic = note_fault;
    trying.user = job;
    wile_report outcome;
    wile_chart *chart = wile_chart_create(job->rows, &trying, &outcome);
    if (!chart && outcome.status == WILE_ERROR_MEMORY)
        job->reader->source.arena.failed = true;
    wile_chart_destroy(chart);
    for (int i = 0; i < job->count; i++)
        job->rows[i].line = job->lines[i];
}

/* The index after a row and all that it holds. */
static int end_of(const wile_row *rows, int index)
{
    int depth = 0;
    do {
        if (wile__opens_block(rows[index].kind))
            depth++;
        else if (rows[index].kind == WILE_ROW_END)
            depth--;
        index++;
    } while (depth > 0);
    return index;
}

/* A choice that is at fault stays, as a plain state. */
static void leave_out_faults(salvage *job)
{
    int kept = 0;
    for (int i = 0; i < job->count;) {
        if (job->at_fault[i] && job->rows[i].kind != WILE_ROW_CHOICE) {
            i = end_of(job->rows, i);
            continue;
        }
        if (job->at_fault[i])
            job->rows[i].kind = WILE_ROW_STATE;
        job->rows[kept++] = job->rows[i++];
    }
    job->count = kept;
}

void wile__read_salvage(wile__reader *reader, const wile_options *options)
{
    salvage job = {.reader = reader,
                   .rows = (wile_row *)(void *)reader->rows.bytes,
                   .count = (int)(reader->rows.length / sizeof(wile_row)),
                   .any = true};
    job.lines = WILE_NEW(&reader->source.arena, int, job.count);
    job.at_fault = WILE_NEW(&reader->source.arena, bool, job.count);
    for (int round = 0; round < MAX_ROUNDS && job.any && !reader->source.arena.failed; round++) {
        job.any = false;
        find_faults(&job, options);
        leave_out_faults(&job);
    }
    reader->rows.length = (size_t)job.count * sizeof(wile_row);
}
