/* wile check: what a game would refuse, what the reader doubts, lint, and broken properties. */
#include "bindings_file.h"
#include "io.h"
#include "script_folder.h"

#include "base/report.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <wile/check.h>
#include <wile/view.h>

#define MARK "# Written by wile check, which will replace this file unless you delete this line."

typedef struct findings {
    int count;
    bool out_of_memory;
    const wile_chart *chart;
    int max_steps;
    cli_scripts scripts;
} findings;

/* A finding is a diagnostic with a rule, or an error. It takes one line of standard output. */
static void print_finding(void *user, const wile_diagnostic *diagnostic)
{
    findings *found = user;
    wile_diagnostic finding = *diagnostic;
    if (finding.is_error)
        finding.rule = "refused";
    finding.is_error = false;
    if (!finding.rule) {
        cli_print_diagnostic(NULL, diagnostic);
        return;
    }
    finding.excerpt = NULL;
    wile__text line = {0};
    wile__text_diagnostic(&line, &finding);
    for (size_t i = 0; i < line.length; i++)
        if ((unsigned char)line.bytes[i] < ' ')
            line.bytes[i] = ' ';
    found->count++;
    found->out_of_memory |= line.failed;
    cli_print("%s\n", wile__text_string(&line));
    wile__text_free(&line);
}

static void print_error(void *user, const wile_diagnostic *diagnostic)
{
    if (diagnostic->is_error)
        cli_print_diagnostic(user, diagnostic);
}

/* Unlike a finding, it goes to standard error and has no rule. */
static void print_note(const char *file, const char *text)
{
    (void)fprintf(stderr, "%s: note: %s\n", file, text);
}

/* The story follows its finding, indented. */
static void print_counterexample(void *user, const wile_counterexample *example)
{
    findings *found = user;
    wile_place place = wile_view_property(found->chart, example->property)->place;
    print_finding(found, &(wile_diagnostic){false, place.file, place.line, example->text,
                                            .rule = "property"});
    for (const char *line = example->story; *line; line += strcspn(line, "\n") + 1)
        cli_print("  %.*s\n", (int)strcspn(line, "\n"), line);
    cli_scripts_add(&found->scripts, example->script, strlen(example->script));
}

static void search_properties(findings *found)
{
    wile_search_options options = {print_counterexample, found, .max_steps = found->max_steps};
    wile_search_summary summary;
    wile_report report;
    int broken = wile_search(found->chart, &options, &summary, &report);
    const char *file = wile_view_state(found->chart, 0)->place.file;
    found->out_of_memory |= broken == WILE_ERROR_MEMORY || found->scripts.all.failed;
    cli_flush();
    if (broken < 0 && broken != WILE_ERROR_MEMORY)
        print_note(file, "the properties were not searched, because the chart cannot start");
    else if (*summary.note)
        print_note(file, summary.note);
}

/* The file is loaded twice: as for drawing, so that lint has a chart to look at, and as in a game,
 * to hear what is refused there. */
static int check_contents(const char *path, const wile__text *contents, bool lints, findings *found)
{
    wile_chart_load_options options = {cli_load_options(CLI_TO_READ), .only_to_check = true};
    /* With bindings, the second load knows of more errors than the first, so it tells them. */
    bool has_bindings = cli_bindings(true) != NULL;
    options.chart.on_diagnostic = has_bindings ? NULL : print_error;
    wile_chart *chart = cli_make_chart_as(path, contents, options, NULL);
    if (!chart && has_bindings) {
        options.chart = (wile_options){.on_diagnostic = print_error, .allow_unbound = true};
        wile_chart_destroy(cli_make_chart_as(path, contents, options, NULL));
    }
    if (!chart)
        return CLI_BAD_INPUT;

    found->chart = chart;
    options.chart =
        (wile_options){.on_diagnostic = print_finding, .user = found, .allow_unbound = true};
    wile_status loaded = WILE_OK;
    wile_chart_destroy(cli_make_chart_as(path, contents, options, &loaded));

    wile_check_options lint = {.on_diagnostic = print_finding, .user = found};
    if (lints) {
        found->out_of_memory |= wile_check(chart, &lint, NULL) < 0;
        search_properties(found);
    }
    wile_chart_destroy(chart);
    if (found->out_of_memory)
        return cli_out_of_memory();
    if (loaded < 0 && loaded != WILE_ERROR_INVALID)
        return CLI_BAD_INPUT;
    return found->count ? CLI_FINDINGS : CLI_OK;
}

static int check_file(const char *path, bool lints, const char *folder, int max_steps)
{
    wile__text contents = {0};
    findings found = {.max_steps = max_steps, .scripts = {folder, path, "-broken", .mark = MARK}};
    int status = cli_read_chart(path, &contents);
    if (status == CLI_OK)
        status = check_contents(path, &contents, lints, &found);
    if (folder && (status == CLI_OK || status == CLI_FINDINGS)) {
        int written = cli_scripts_write(&found.scripts);
        status = written == CLI_OK ? status : written;
    }
    cli_scripts_free(&found.scripts);
    wile__text_free(&contents);
    return status;
}

/* Scripts are named after their chart's file. */
static int refuse_namesakes(const cli_args *args)
{
    for (int i = 0; i < args->operand_count; i++) {
        int length = 0;
        const char *stem = cli_stem(args->operands[i], &length);
        for (int earlier = 0; earlier < i; earlier++) {
            int other_length = 0;
            const char *other = cli_stem(args->operands[earlier], &other_length);
            if (other_length == length && memcmp(stem, other, (size_t)length) == 0)
                return cli_error("the scripts for %s and %s would have the same names; check them "
                                 "into different folders",
                                 args->operands[earlier], args->operands[i]);
        }
    }
    return CLI_OK;
}

static int run_check(const cli_args *args)
{
    const char *folder = cli_value(args, "output");
    uint64_t max_steps = 0;
    if (!cli_integer(args, "max-steps", 1, INT_MAX, &max_steps) ||
        (folder && refuse_namesakes(args) != CLI_OK))
        return CLI_BAD_INPUT;
    int worst = CLI_OK;
    for (int i = 0; i < args->operand_count; i++) {
        int status =
            check_file(args->operands[i], !cli_has(args, "no-lint"), folder, (int)max_steps);
        worst = status > worst ? status : worst;
    }
    return worst;
}

const cli_command cli_check = {
    .name = "check",
    .summary = "Find mistakes in charts",
    .operands = "CHART...",
    .min_operands = 1,
    .max_operands = -1,
    .details = "Prints each finding as file:line: warning: text [rule], and exits with 1 if there "
               "is one. wile:allow=\"RULE...\" on a state or transition silences rules there.\n\n"
               "  unreachable      nothing can enter a state\n"
               "  dead-end         nothing can leave a leaf that is not final\n"
               "  shadowed         an earlier candidate always wins\n"
               "  never-true       no values satisfy a guard\n"
               "  flicker          two polled transitions take turns on every tick\n"
               "  restart-loop     a polled transition enters its target on every tick\n"
               "  eventless-cycle  eventless transitions, or after 0, never come to rest\n"
               "  cross-region     a transition goes from one region to another\n"
               "  lost-deferral    another region takes an event that a state defers\n"
               "  trap             states can never lead to a final state at the top\n"
               "  timer-order      without exact time, a long tick lets the later timer win\n"
               "  fast-beat        without exact time, an every hides a transition\n"
               "  unknown-rule     an allow list names something else\n\n"
               "Three more cannot be silenced:\n\n"
               "  property         a search on the engine broke a property; its story follows\n"
               "  refused          a game would not load the chart\n"
               "  misspelt         an attribute is ignored, and is nearly one that counts\n\n"
               "If a property was not broken, a note says whether the search covered everything or "
               "stopped at its bound.",
    .example = "wile check enemies/*.scxml",
    .flags = {CLI_BINDINGS_FLAG,
              {.name = "no-lint", .help = "Find only what comes from reading the file"},
              {.name = "output",
               .letter = 'o',
               .value = "DIR",
               .help = "Write a script to DIR for each broken property"},
              {.name = "max-steps",
               .value = "N",
               .help = "Bound the search at about N sends and ticks (250000)"}},
    .run = run_check,
};
