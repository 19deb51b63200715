/* wile manual: the man page, from the command table. */
#include "help.h"
#include "io.h"

#include <string.h>

/* One line of text. A dot or a quote in its first column would be a request. */
static void print_roff(const char *at, size_t length)
{
    cli_print("%s", *at == '.' ? "\\&" : "");
    for (size_t i = 0; i < length; i++) {
        if (at[i] == '-' || at[i] == '\\' || at[i] == '\'')
            cli_print("%s", at[i] == '-' ? "\\-" : at[i] == '\\' ? "\\e" : "\\(aq");
        else
            cli_write(NULL, at + i, 1);
    }
    cli_print("\n");
}

static void print_string(const char *string)
{
    print_roff(string, strlen(string));
}

/* A paragraph for each line, except that neighbouring literal lines form one example. */
static void print_paragraphs(const char *at, bool all_literal)
{
    bool in_example = false;
    while (*at) {
        size_t length = strcspn(at, "\n");
        bool is_literal = all_literal || *at == ' ';
        if (in_example && !is_literal)
            cli_print(".EE\n");
        if (length && !(in_example && is_literal))
            cli_print("%s", is_literal ? ".PP\n.EX\n" : ".PP\n");
        in_example = is_literal;
        cli_print("%s", all_literal ? "  $ " : "");
        if (length)
            print_roff(at, length);
        at += length + (at[length] == '\n');
    }
    cli_print("%s", in_example ? ".EE\n" : "");
}

static void print_command(const cli_command *command)
{
    char line[1024];
    wile__text text = wile__text_fixed(line, sizeof line);
    wile__text_add(&text, "\"");
    cli_text_usage(&text, command);
    wile__text_printf(&text, "\"\n%s.", command->summary);
    cli_print(".SS ");
    print_string(line);
    print_paragraphs(command->details ? command->details : "", false);
    for (const cli_flag *flag = command->flags; flag->name; flag++) {
        wile__text_clear(&text);
        cli_text_flag(&text, flag);
        cli_print(".TP\n.B ");
        print_string(line);
        wile__text_clear(&text);
        cli_text_flag_help(&text, flag);
        print_string(line);
    }
    print_paragraphs(command->example, true);
}

static int run_manual(const cli_args *args)
{
    cli_print(".TH WILE 1 \"\" \"Wilechart %s\" \"User Commands\"\n"
              ".SH NAME\nwile \\- " CLI_TAGLINE "\n"
              ".SH SYNOPSIS\n.B wile\n.I COMMAND\n.RI [ ARGUMENTS ]\n.br\n"
              ".B wile\n.BR \\-\\-help \" | \" \\-\\-version\n"
              ".SH DESCRIPTION\nA CHART is an SCXML file. Errors go to standard error as\n"
              ".IR \"file:line: error: text\" .\n"
              "A command that fails leaves an existing output file as it was.\n"
              ".SH COMMANDS\n",
              wile_version());
    for (const cli_command *const *command = args->commands; *command; command++)
        print_command(*command);
    cli_print(".SH EXIT STATUS\n" CLI_STATUSES "\n.SH SEE ALSO\n.BR dot (1)\n");
    return CLI_OK;
}

const cli_command cli_manual = {
    .name = "manual",
    .summary = "Print the man page",
    .operands = "",
    .example = "wile manual | man -l -",
    .run = run_manual,
};
