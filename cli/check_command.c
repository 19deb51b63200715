/* wile check: what a game would refuse, what the reader doubts, and lint. */
#include "io.h"

#include "base/report.h"

#include <wile/check.h>

typedef struct findings {
    int count;
    bool out_of_memory;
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

/* The file is loaded twice: as for drawing, so that lint has a chart to look at, and as in a game,
 * to hear what is refused there. */
static int check_contents(const char *path, const wile__text *contents)
{
    wile_chart_load_options options = {cli_load_options(CLI_TO_READ), .only_to_check = true};
    options.chart.on_diagnostic = print_error;
    wile_chart *chart = cli_make_chart_as(path, contents, options, NULL);
    if (!chart)
        return CLI_BAD_INPUT;

    findings found = {0};
    options.chart =
        (wile_options){.on_diagnostic = print_finding, .user = &found, .allow_unbound = true};
    wile_status loaded = WILE_OK;
    wile_chart_destroy(cli_make_chart_as(path, contents, options, &loaded));

    wile_check_options lint = {.on_diagnostic = print_finding, .user = &found};
    found.out_of_memory |= wile_check(chart, &lint, NULL) < 0;
    wile_chart_destroy(chart);
    if (found.out_of_memory)
        return cli_out_of_memory();
    if (loaded < 0 && loaded != WILE_ERROR_INVALID)
        return CLI_BAD_INPUT;
    return found.count ? CLI_FINDINGS : CLI_OK;
}

static int check_file(const char *path)
{
    wile__text contents = {0};
    int status = cli_read_chart(path, &contents);
    if (status == CLI_OK)
        status = check_contents(path, &contents);
    wile__text_free(&contents);
    return status;
}

static int run_check(const cli_args *args)
{
    int worst = CLI_OK;
    for (int i = 0; i < args->operand_count; i++) {
        int status = check_file(args->operands[i]);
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
               "Two more come from reading the file, and cannot be silenced:\n\n"
               "  refused          a game would not load the chart\n"
               "  misspelt         an attribute is ignored, and is nearly one that counts",
    .example = "wile check enemies/*.scxml",
    .run = run_check,
};
