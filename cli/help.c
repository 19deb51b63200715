#include "help.h"

#include "io.h"

#include <string.h>

enum { WIDTH = 80, FLAG_COLUMN = 24 };

void cli_text_usage(wile__text *text, const cli_command *command)
{
    bool has_optional = false;
    wile__text_printf(text, "wile %s%s%s", command->name, *command->operands ? " " : "",
                      command->operands);
    for (const cli_flag *flag = command->flags; flag->name; flag++) {
        if (!flag->required)
            has_optional = true;
        else if (flag->letter)
            wile__text_printf(text, " -%c %s", flag->letter, flag->value);
        else
            wile__text_printf(text, " --%s %s", flag->name, flag->value);
    }
    wile__text_add(text, has_optional ? " [FLAGS]" : "");
}

void cli_text_flag(wile__text *text, const cli_flag *flag)
{
    if (flag->letter)
        wile__text_printf(text, "-%c, ", flag->letter);
    wile__text_printf(text, "--%s", flag->name);
    if (flag->value)
        wile__text_printf(text, " %s", flag->value);
}

void cli_text_flag_help(wile__text *text, const cli_flag *flag)
{
    wile__text_add(text, flag->help);
    if (flag->choices)
        wile__text_printf(text, " (one of: %s)", flag->choices);
}

/* Prints up to the next newline, with the cursor starting at column `indent`. */
static void print_wrapped(const char *at, int indent)
{
    int column = indent;
    for (; *at && *at != '\n'; at += strspn(at, " ")) {
        int length = (int)strcspn(at, " \n");
        if (column > indent && column + 1 + length > WIDTH) {
            cli_print("\n%*s", indent, "");
            column = indent;
        }
        cli_print("%s%.*s", column > indent ? " " : "", length, at);
        column += (column > indent) + length;
        at += length;
    }
    cli_print("\n");
}

static void print_lines(const char *at, const char *prefix)
{
    while (*at) {
        int length = (int)strcspn(at, "\n");
        if (*prefix || *at == ' ')
            cli_print("%s%.*s\n", prefix, length, at);
        else
            print_wrapped(at, 0);
        at += length + (at[length] == '\n');
    }
}

static void print_flag(const cli_flag *flag)
{
    char line[512];
    wile__text text = wile__text_fixed(line, sizeof line);
    wile__text_add(&text, flag->letter ? "  " : "      ");
    cli_text_flag(&text, flag);
    if (text.length + 2 > FLAG_COLUMN)
        cli_print("%s\n%*s", line, FLAG_COLUMN, "");
    else
        cli_print("%-*s", FLAG_COLUMN, line);
    wile__text_clear(&text);
    cli_text_flag_help(&text, flag);
    print_wrapped(line, FLAG_COLUMN);
}

int cli_help_command(const cli_command *command)
{
    char usage[256];
    wile__text text = wile__text_fixed(usage, sizeof usage);
    cli_text_usage(&text, command);
    cli_print("Usage: %s\n\n%s.\n", usage, command->summary);
    if (command->details) {
        cli_print("\n");
        print_lines(command->details, "");
    }
    cli_print("%s", command->flags[0].name ? "\nFlags:\n" : "");
    for (const cli_flag *flag = command->flags; flag->name; flag++)
        print_flag(flag);
    cli_print("\nExample:\n");
    print_lines(command->example, "  ");
    return CLI_OK;
}

static int print_overview(const cli_command *const *commands)
{
    enum { SUMMARY_COLUMN = 14 };
    cli_print("wile: " CLI_TAGLINE "\n\n"
              "Usage: wile COMMAND [ARGUMENTS]\n"
              "       wile --help | --version\n\nCommands:\n");
    for (; *commands; commands++) {
        cli_print("  %-*s", SUMMARY_COLUMN - 2, (*commands)->name);
        print_wrapped((*commands)->summary, SUMMARY_COLUMN);
    }
    cli_print("\n'wile help COMMAND' gives its flags and an example.\n\n");
    print_wrapped("Exit status: " CLI_STATUSES, 0);
    return CLI_OK;
}

static int run_help(const cli_args *args)
{
    if (!args->operand_count)
        return print_overview(args->commands);
    const cli_command *command = cli_find_command(args->commands, args->operands[0]);
    return command ? cli_help_command(command) : CLI_BAD_INPUT;
}

const cli_command cli_help = {
    .name = "help",
    .reads_no_files = true,
    .summary = "List the commands, or explain one",
    .operands = "[COMMAND]",
    .max_operands = 1,
    .example = "wile help run",
    .run = run_help,
};
