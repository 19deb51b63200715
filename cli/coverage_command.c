/* wile coverage, which reports on coverage files, and wile run --coverage, which writes them. */
#include "bindings_file.h"
#include "io.h"
#include "picture.h"
#include "run_hooks.h"
#include "system/system.h"

#include "base/number.h"
#include "chart/identity.h"
#include "host/replace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/coverage.h>

enum { LARGEST_FILE = 1 << 30 };

/* The runs that a file already holds are kept, so they must be whole. */
static int read_earlier_runs(const wile_chart *chart, const char *path, wile__text *runs)
{
    wile_report report;
    if (cli_read(path, LARGEST_FILE, runs) != CLI_OK)
        return CLI_BAD_INPUT;
    if (!runs->length)
        return CLI_OK;
    wile_coverage *earlier = wile_coverage_create(chart, NULL);
    if (!earlier)
        return cli_out_of_memory();
    wile_status status = wile_coverage_merge(earlier, path, runs->bytes, runs->length, &report);
    wile_coverage_destroy(earlier);
    if (runs->length && runs->bytes[runs->length - 1] != '\n')
        wile__text_add(runs, "\n");
    return status < 0 ? cli_fail(&report) : CLI_OK;
}

static int attach_coverage(const cli_simulation *simulation, void **state)
{
    if (!cli_has(simulation->args, "coverage"))
        return CLI_OK;
    wile_coverage *coverage = *state = wile_coverage_create(simulation->chart, NULL);
    if (!coverage)
        return cli_out_of_memory();
    wile_observer_add(simulation->env, wile_coverage_observer(coverage));
    return CLI_OK;
}

static int write_run(const wile_coverage *coverage, const char *path, wile__text *runs)
{
    if (wile_coverage_write(coverage, wile__text_write, runs) < 0)
        return cli_out_of_memory();
    return cli_output(path, runs->bytes, runs->length);
}

/* The lock makes runs that end together take turns, so that none replaces another's. */
static int add_run(const wile_chart *chart, const wile_coverage *coverage, const char *path,
                   wile__text *runs)
{
    if (cli_is_dash(path) || wile__path_is_stream(path))
        return write_run(coverage, path, runs);
    bool is_new = system_entry_at(path) == SYSTEM_NOTHING;
    intptr_t lock = 0;
    int cause = system_lock(path, &lock);
    if (cause)
        return cli_file_error(path, "write", cause);
    int status = read_earlier_runs(chart, path, runs);
    if (status == CLI_OK)
        status = write_run(coverage, path, runs);
    system_unlock(lock, path, is_new && status != CLI_OK);
    return status;
}

static int finish_coverage(const cli_simulation *simulation, void *state, int status)
{
    if (!state)
        return CLI_OK;
    wile__text runs = {0};
    int own = CLI_OK;
    if (status == CLI_OK)
        own = add_run(simulation->chart, state, cli_value(simulation->args, "coverage"), &runs);
    wile__text_free(&runs);
    wile_observer_remove(simulation->env, wile_coverage_observer(state));
    wile_coverage_destroy(state);
    return own;
}

const cli_run_hook cli_coverage_hook = {attach_coverage, finish_coverage};

static int merge_files(const cli_args *args, wile_coverage *coverage)
{
    bool any = false;
    for (int i = 1; i < args->operand_count; i++) {
        wile__text text = {0};
        wile_report report;
        if (cli_read(args->operands[i], LARGEST_FILE, &text) != CLI_OK) {
            wile__text_free(&text);
            return CLI_BAD_INPUT;
        }
        wile_status status = wile_coverage_merge(coverage, cli_input_name(args->operands[i]),
                                                 text.bytes, text.length, &report);
        wile__text_free(&text);
        if (status < 0)
            return cli_fail(&report);
        if (status == WILE_ADAPTED)
            (void)fprintf(stderr, "%s\n", report.text);
        any |= status != WILE_DROPPED;
    }
    return any ? CLI_OK
               : cli_error("no run in these files is of %s; runs are matched by the chart's name",
                           args->operands[0]);
}

typedef struct tally {
    int covered, total;
} tally;

static bool can_be_entered(const wile_chart *chart, int state)
{
    return state > 0 && !wile__is_history_kind(wile_view_state(chart, state)->kind);
}

static tally list_states(const wile_chart *chart, const wile_coverage *coverage)
{
    tally states = {0};
    for (int i = 0; i < wile_view_chart(chart)->state_count; i++) {
        const wile_state_info *info = wile_view_state(chart, i);
        states.total += can_be_entered(chart, i);
        states.covered += wile_coverage_entered(coverage, i) && can_be_entered(chart, i);
        if (!wile_coverage_entered(coverage, i) && can_be_entered(chart, i))
            cli_print("%s:%d: never entered: %s\n", info->place.file, info->place.line,
                      info->label);
    }
    return states;
}

static void print_trigger(const char *before, const wile_transition_info *info,
                          const wile_event_info *event)
{
    if (info->implied)
        cli_print(", the next step of its sequence");
    else if (event->outcome)
        cli_print("%sdone %s", before, event->outcome);
    else
        cli_print("%s%s", before, event->name);
}

static tally list_transitions(const wile_chart *chart, const wile_coverage *coverage)
{
    tally transitions = {0};
    for (int i = 0; i < wile_view_chart(chart)->transition_count; i++) {
        const wile_transition_info *info = wile_view_transition(chart, i);
        if (!wile__needs_covering(info))
            continue;
        transitions.total++;
        if (wile_coverage_fired(coverage, i)) {
            transitions.covered++;
            continue;
        }
        cli_print("%s:%d: never fired: %s", info->place.file, info->place.line, info->label);
        for (int e = 0; e < info->events.count; e++)
            print_trigger(e ? " " : " on ", info, wile_view_event(chart, info->events.items[e]));
        cli_print("%s%s\n", info->guard ? " when " : "", info->guard ? info->guard : "");
    }
    return transitions;
}

/* Rounds down, so that 100% means all. */
static void print_tally(const char *what, tally count)
{
    int tenths = count.total ? (int)(1000LL * count.covered / count.total) : 1000;
    cli_print("%s: %d of %d (%d%s%.0d%%)\n", what, count.covered, count.total, tenths / 10,
              tenths % 10 ? "." : "", tenths % 10);
}

static int paint(const char *path, const wile_chart *chart, const wile_coverage *coverage,
                 wile_viz_options *options)
{
    int states = wile_view_chart(chart)->state_count;
    int total = states + wile_view_chart(chart)->transition_count;
    wile_viz_mark *marks = calloc((size_t)total, sizeof *marks);
    char(*notes)[32] = calloc((size_t)total, sizeof *notes);
    int status = marks && notes ? CLI_OK : cli_out_of_memory();
    for (int i = 0; marks && notes && i < total; i++) {
        uint64_t count = i < states ? wile_coverage_entered(coverage, i)
                                    : wile_coverage_fired(coverage, i - states);
        (void)snprintf(notes[i], sizeof *notes, "%" PRIu64 "x", count);
        if (i < states ? can_be_entered(chart, i)
                       : wile__needs_covering(wile_view_transition(chart, i - states)))
            marks[i] = (wile_viz_mark){count ? WILE_VIZ_COVERED : WILE_VIZ_MISSED,
                                       count ? notes[i] : NULL};
    }
    if (status == CLI_OK) {
        options->state_marks = marks;
        options->transition_marks = marks + states;
        status = cli_draw(path, chart, options);
    }
    free(marks);
    free(notes);
    return status;
}

static int report_coverage(const cli_args *args, const wile_chart *chart, wile_coverage *coverage,
                           wile_viz_options *options, double least)
{
    int status = merge_files(args, coverage);
    if (status == CLI_OK && cli_has(args, "output"))
        status = paint(cli_value(args, "output"), chart, coverage, options);
    if (status != CLI_OK)
        return status;
    tally states = list_states(chart, coverage);
    tally transitions = list_transitions(chart, coverage);
    print_tally("states", states);
    print_tally("transitions", transitions);
    if (100.0 * transitions.covered >= least * transitions.total)
        return CLI_OK;
    cli_print("that is under the minimum of %g%% of transitions\n", least);
    return CLI_FINDINGS;
}

static int run_coverage(const cli_args *args)
{
    const char *minimum = cli_value(args, "min");
    double least = 0;
    wile_viz_options options = {0};
    if (minimum && (wile__number_scan(minimum, &least) != strcspn(minimum, "%") || !*minimum ||
                    *minimum == '%' || strlen(minimum) > strcspn(minimum, "%") + 1 || least > 100))
        return cli_misuse(args, "--min needs a percentage from 0 to 100, not '%s'", minimum);
    if (cli_picture_options(args, &options) != CLI_OK)
        return CLI_BAD_INPUT;
    wile_chart *chart = cli_load(args->operands[0], CLI_TO_READ);
    if (!chart)
        return CLI_BAD_INPUT;
    wile_coverage *coverage = wile_coverage_create(chart, NULL);
    int status =
        coverage ? report_coverage(args, chart, coverage, &options, least) : cli_out_of_memory();
    wile_coverage_destroy(coverage);
    wile_chart_destroy(chart);
    return status;
}

const cli_command cli_coverage = {
    .name = "coverage",
    .summary = "List the states and transitions that runs have missed",
    .operands = "CHART FILE...",
    .min_operands = 2,
    .max_operands = -1,
    .details = "Merges coverage files from wile run --coverage, from tests or from the game. Runs "
               "of other charts are passed over. Counts for a transition that has since been "
               "edited are left out, with a warning.",
    .example = "wile run grunt.scxml ambush.script --coverage grunt.wilecov\n"
               "wile coverage grunt.scxml grunt.wilecov --min 100 -o covered.svg",
    .flags =
        {{.name = "min", .value = "PERCENT", .help = "Fail if fewer of the transitions fired"},
         {.name = "output", .letter = 'o', .value = "FILE", .help = "Paint the diagram to FILE"},
         {.name = "format",
          .letter = 'T',
          .value = "FORMAT",
          .help = "The format, whatever FILE ends in",
          .choices = "dot svg png pdf"},
         CLI_PICTURE_FLAGS,
         CLI_BINDINGS_FLAG},
    .run = run_coverage,
};
