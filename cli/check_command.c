/* wile check: lint. */
#include "io.h"

#include "base/report.h"

#include <wile/check.h>

static void print_finding(void *user, const wile_diagnostic *diagnostic)
{
    bool *out_of_memory = user;
    if (!diagnostic->rule) {
        cli_print_diagnostic(NULL, diagnostic);
        return;
    }
    wile__text line = {0};
    wile__text_diagnostic(&line, diagnostic);
    for (size_t i = 0; i < line.length; i++)
        if ((unsigned char)line.bytes[i] < ' ')
            line.bytes[i] = ' ';
    *out_of_memory |= line.failed;
    cli_print("%s\n", wile__text_string(&line));
    wile__text_free(&line);
}

static int check_file(const char *path)
{
    wile_chart *chart = cli_load(path, CLI_TO_READ);
    if (!chart)
        return CLI_BAD_INPUT;
    bool out_of_memory = false;
    wile_check_options options = {.on_diagnostic = print_finding, .user = &out_of_memory};
    int findings = wile_check(chart, &options, NULL);
    wile_chart_destroy(chart);
    return findings < 0 || out_of_memory ? cli_out_of_memory() : findings ? CLI_FINDINGS : CLI_OK;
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
    .summary = "Find mistakes in charts that are valid",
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
               "  eventless-cycle  eventless transitions never come to rest\n"
               "  cross-region     a transition goes from one region to another\n"
               "  unknown-rule     an allow list names something else",
    .example = "wile check enemies/*.scxml",
    .run = run_check,
};
