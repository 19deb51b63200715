/* wile replay, which makes a page of a recording; and the --record flag of wile run. */
#include "host/replace.h"
#include "io.h"
#include "page/page.h"
#include "record/record_format.h"
#include "run_hooks.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/record.h>
#include <wile/view.h>

/* Browsers refuse a string of much over 500 million characters. */
enum { LARGEST_RECORDING = 128 << 20, LARGEST_PAGE = 500 << 20 };

static int run_replay(const cli_args *args)
{
    const char *path = cli_input_name(args->operands[0]);
    wile__text recording = {0};
    wile__text page = {0};
    wile_report report;
    int status = CLI_OK;
    if (cli_read(args->operands[0], LARGEST_RECORDING, &recording) != CLI_OK) {
        status = CLI_BAD_INPUT;
    } else if (wile__page_make(&page, path, recording.bytes, recording.length, cli_print_diagnostic,
                               &report) < 0) {
        status = cli_fail(&report);
    } else if (page.length > LARGEST_PAGE) {
        status = cli_error("the page for %s would pass the limit of %d MiB, which browsers cannot "
                           "open; record fewer agents, or into a ring",
                           path, LARGEST_PAGE >> 20);
    } else {
        if (*report.text)
            (void)fprintf(stderr, "%s\n", report.text);
        status = cli_output(cli_value(args, "output"), page.bytes, page.length);
    }
    wile__text_free(&recording);
    wile__text_free(&page);
    return status;
}

const cli_command cli_replay = {
    .name = "replay",
    .summary = "Turn a recording into a page for the browser",
    .operands = "RECORDING",
    .min_operands = 1,
    .max_operands = 1,
    .details = "The page shows each recorded agent's diagram, timeline, values and verdicts. It is "
               "one file and needs no network. A recording that was cut short opens up to its last "
               "whole record, with a warning.",
    .example = "wile run grunt.scxml fight.script --record fight.wilerec\n"
               "wile replay fight.wilerec -o fight.html",
    .flags = {{"output", 'o', "FILE", "Write the page here; - is standard output", NULL, true}},
    .run = run_replay,
};

/* The recording is kept in memory, so that its file is replaced all at once. */
typedef struct run_recording {
    wile_recorder *recorder;
    wile__text bytes;
} run_recording;

static int finish_recording(const cli_simulation *simulation, void *state, int status)
{
    run_recording *recording = state;
    if (!recording)
        return CLI_OK;
    /* A failed expectation or a runaway is just what one wants to replay; bad input is not. */
    bool keep = status != CLI_BAD_INPUT;
    status = wile_recorder_destroy(recording->recorder) < 0 ? cli_out_of_memory() : CLI_OK;
    if (keep && status == CLI_OK)
        status = cli_output(cli_value(simulation->args, "record"), recording->bytes.bytes,
                            recording->bytes.length);
    wile__text_free(&recording->bytes);
    free(recording);
    return status;
}

/* `wile run grunt.scxml --record fight.script` is an easy slip, and must not cost the script. */
static int check_replaceable(const char *path)
{
    if (wile__path_is_stream(path))
        return CLI_OK;
    FILE *file = wile__open_to_read(path);
    if (!file)
        return errno == ENOENT ? CLI_OK : cli_file_error(path, "write", errno);
    char start[WILE_RECORD_SIGNATURE_SIZE];
    size_t size = fread(start, 1, sizeof start, file);
    bool is_recording =
        !ferror(file) && size == sizeof start && memcmp(start, WILE_RECORD_SIGNATURE, size) == 0;
    bool is_empty = !ferror(file) && size == 0;
    (void)fclose(file);
    if (is_recording || is_empty)
        return CLI_OK;
    return cli_error("--record would write over %s, which is not a recording; name another file, "
                     "or remove that one",
                     path);
}

static int attach_recorder(const cli_simulation *simulation, void **state)
{
    const char *path = cli_value(simulation->args, "record");
    if (!path)
        return CLI_OK;
    if (cli_is_dash(path))
        return cli_misuse(simulation->args, "--record needs a file: standard output has the trace");
    if (check_replaceable(path) != CLI_OK)
        return CLI_BAD_INPUT;
    run_recording *recording = calloc(1, sizeof *recording);
    if (!recording)
        return cli_out_of_memory();
    const char *name = wile_view_chart(simulation->chart)->name;
    wile_recorder_options options = {
        .write = wile__text_write, .user = &recording->bytes, .max_agents = 1};
    recording->recorder = wile_recorder_create(simulation->env, &options);
    if (wile_recorder_attach(recording->recorder, simulation->chart, simulation->agent,
                             *name ? name : "agent") < 0) {
        int status = finish_recording(simulation, recording, CLI_BAD_INPUT);
        return status == CLI_OK ? cli_out_of_memory() : status;
    }
    *state = recording;
    return CLI_OK;
}

const cli_run_hook cli_record_hook = {attach_recorder, finish_recording};
