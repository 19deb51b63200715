/* wile format: lays text files out, or checks that they are. */
#include "io.h"

#include <stdio.h>
#include <string.h>

static int first_changed_line(const wile__text *before, const wile__text *after)
{
    int line = 1;
    for (size_t i = 0; i < before->length && i < after->length; i++) {
        if (before->bytes[i] != after->bytes[i])
            break;
        line += before->bytes[i] == '\n';
    }
    return line;
}

static int format_contents(const char *path, bool checks, const wile__text *before,
                           wile__text *after)
{
    const char *name = cli_input_name(path);
    const char *bytes = wile__text_string(before);
    if (bytes[strspn(bytes, "\xEF\xBB\xBF \t\r\n")] == '<')
        return cli_error("%s is not in the text format; convert it with wile export -T wile", name);
    wile_options options = {.on_diagnostic = cli_print_diagnostic};
    wile_report report;
    wile_status status =
        wile_text_format(name, bytes, before->length, &options, wile__text_write, after, &report);
    if (status < 0)
        return status == WILE_ERROR_INVALID ? CLI_BAD_INPUT : cli_fail_to_fill(after, &report);
    bool is_same = strcmp(bytes, wile__text_string(after)) == 0;
    if (checks && !is_same) {
        (void)fprintf(stderr,
                      "%s:%d: error: this is not laid out; run wile format without --check\n", name,
                      first_changed_line(before, after));
        return CLI_FINDINGS;
    }
    if (checks || (is_same && !cli_is_dash(path)))
        return CLI_OK;
    return cli_output(path, wile__text_string(after), after->length);
}

static int run_format(const cli_args *args)
{
    int worst = CLI_OK;
    for (int i = 0; i < args->operand_count; i++) {
        wile__text before = {0};
        wile__text after = {0};
        int status = cli_read_chart(args->operands[i], &before);
        if (status == CLI_OK)
            status = format_contents(args->operands[i], cli_has(args, "check"), &before, &after);
        wile__text_free(&before);
        wile__text_free(&after);
        worst = status > worst ? status : worst;
    }
    return worst;
}

const cli_command cli_format = {
    .name = "format",
    .summary = "Lay out .wile files",
    .operands = "CHART...",
    .min_operands = 1,
    .max_operands = -1,
    .details = "Rewrites each file with regular indentation and spaces. Comments and line breaks "
               "stay, and so does the meaning. A file with a mistake of syntax is left as it is. "
               "With -, it reads standard input and writes standard output.",
    .example = "wile format enemies/*.wile\n"
               "wile format --check enemies/*.wile",
    .flags = {{.name = "check", .help = "Write nothing, and fail if a file is not laid out"}},
    .run = run_format,
};
