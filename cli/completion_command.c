/* wile completion: scripts for shells, from the command table. */
#include "base/text.h"
#include "io.h"

#include <string.h>

#define SHELLS "bash zsh fish"

static bool takes_path(const cli_flag *flag)
{
    return flag->value &&
           (strcmp(flag->value, "FILE") == 0 || strcmp(flag->value, "DIR") == 0 ||
            strcmp(flag->value, "PICTURE") == 0 || strcmp(flag->value, "INPUT") == 0);
}

/* Prints the words that a command's operands can be. Returns false if they are paths. */
static bool print_operands(const cli_command *const *commands, const cli_command *command,
                           const char *before, const char *after)
{
    bool takes_command = strstr(command->operands, "COMMAND") != NULL;
    if (!takes_command && !strstr(command->operands, "SHELL"))
        return !command->max_operands;
    cli_print("%s%s", before, takes_command ? "" : SHELLS);
    for (const cli_command *const *at = commands; takes_command && *at; at++)
        cli_print("%s%s", at == commands ? "" : " ", (*at)->name);
    cli_print("%s", after);
    return true;
}

/* Text for between single quotes, with a backslash before each of `special`. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'')
            cli_print("'\\''");
        else
            cli_print("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void print_bash_command(const cli_command *const *commands, const cli_command *command)
{
    cli_print("    %s)\n        case $previous in\n", command->name);
    for (const cli_flag *flag = command->flags; flag->name; flag++) {
        if (!flag->value)
            continue;
        cli_print("        --%s", flag->name);
        if (flag->letter)
            cli_print(" | -%c", flag->letter);
        if (takes_path(flag))
            cli_print(") return ;;\n");
        else
            cli_print(") _wile_offer '%s' \"$current\"; return ;;\n",
                      flag->choices ? flag->choices : "");
    }
    cli_print("        esac\n        case $current in\n        -*) _wile_offer '--help");
    for (const cli_flag *flag = command->flags; flag->name; flag++)
        cli_print(" --%s", flag->name);
    cli_print("' \"$current\" ;;\n");
    print_operands(commands, command, "        *) _wile_offer '", "' \"$current\" ;;\n");
    cli_print("        esac\n        ;;\n");
}

static void print_bash(const cli_command *const *commands)
{
    cli_print("# shellcheck shell=bash\n"
              "_wile_offer() {\n"
              "    local word\n"
              "    compopt +o default 2>/dev/null\n"
              "    for word in $1; do\n"
              "        if [[ $word == \"$2\"* ]]; then COMPREPLY+=(\"$word\"); fi\n"
              "    done\n"
              "}\n\n"
              "_wile() {\n"
              "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
              "    COMPREPLY=()\n"
              "    if ((COMP_CWORD == 1)); then\n"
              "        _wile_offer '--help --version");
    for (const cli_command *const *at = commands; *at; at++)
        cli_print(" %s", (*at)->name);
    cli_print("' \"$current\"\n        return\n    fi\n    case ${COMP_WORDS[1]} in\n");
    for (const cli_command *const *at = commands; *at; at++)
        print_bash_command(commands, *at);
    cli_print("    esac\n}\n\ncomplete -o default -F _wile wile\n");
}

static void print_zsh_flag(const cli_flag *flag, const char *dashes, const char *name, int length)
{
    cli_print(" \\\n        '*%s%.*s[", dashes, length, name);
    print_quoted(flag->help, "[]\\");
    cli_print("]");
    if (flag->choices)
        cli_print(":%s:(%s)", flag->name, flag->choices);
    else if (flag->value)
        cli_print(":%s:%s", flag->name, takes_path(flag) ? "_files" : " ");
    cli_print("'");
}

static void print_zsh(const cli_command *const *commands)
{
    cli_print("#compdef wile\n\nif ((CURRENT == 2)); then\n    local -a known=(\n");
    for (const cli_command *const *at = commands; *at; at++) {
        cli_print("        '%s:", (*at)->name);
        print_quoted((*at)->summary, "");
        cli_print("'\n");
    }
    cli_print("    )\n    _describe command known\n    return\nfi\n"
              "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const cli_command *const *at = commands; *at; at++) {
        cli_print("%s)\n    _arguments '--help[Explain this command]'", (*at)->name);
        for (const cli_flag *flag = (*at)->flags; flag->name; flag++) {
            print_zsh_flag(flag, "--", flag->name, (int)strlen(flag->name));
            if (flag->letter)
                print_zsh_flag(flag, "-", &flag->letter, 1);
        }
        if (!print_operands(commands, *at, " \\\n        ':name:(", ")'"))
            cli_print(" \\\n        '*:file:_files'");
        cli_print("\n    ;;\n");
    }
    cli_print("esac\n");
}

static void print_fish_flag(const char *start, const cli_flag *flag)
{
    cli_print("%s -l %s", start, flag->name);
    if (flag->letter)
        cli_print(" -s %c", flag->letter);
    if (flag->value)
        cli_print("%s", takes_path(flag) ? " -r" : " -x");
    if (flag->choices)
        cli_print(" -a '%s'", flag->choices);
    cli_print(" -d '");
    print_quoted(flag->help, "\\");
    cli_print("'\n");
}

static void print_fish(const cli_command *const *commands)
{
    cli_print("complete -c wile -l help -d 'Explain the command'\n"
              "complete -c wile -n __fish_use_subcommand -l version -d 'Print the version'\n");
    for (const cli_command *const *at = commands; *at; at++) {
        cli_print("complete -c wile -n __fish_use_subcommand -f -a %s -d '", (*at)->name);
        print_quoted((*at)->summary, "\\");
        cli_print("'\n");
        char start[128];
        wile__text text = wile__text_fixed(start, sizeof start);
        wile__text_printf(&text, "complete -c wile -n '__fish_seen_subcommand_from %s'",
                          (*at)->name);
        for (const cli_flag *flag = (*at)->flags; flag->name; flag++)
            print_fish_flag(start, flag);
        wile__text_add(&text, " -f -a '");
        print_operands(commands, *at, start, "'\n");
    }
}

static int run_completion(const cli_args *args)
{
    const char *shell = args->operands[0];
    if (strcmp(shell, "bash") == 0)
        print_bash(args->commands);
    else if (strcmp(shell, "zsh") == 0)
        print_zsh(args->commands);
    else if (strcmp(shell, "fish") == 0)
        print_fish(args->commands);
    else
        return cli_misuse(args, "there is no completion for %s; the shells are: " SHELLS, shell);
    return CLI_OK;
}

const cli_command cli_completion = {
    .name = "completion",
    .reads_no_files = true,
    .summary = "Print tab completion for bash, zsh or fish",
    .operands = "SHELL",
    .min_operands = 1,
    .max_operands = 1,
    .example = "wile completion bash > ~/.local/share/bash-completion/completions/wile\n"
               "wile completion zsh > \"${fpath[1]}/_wile\"\n"
               "wile completion fish > ~/.config/fish/completions/wile.fish",
    .run = run_completion,
};
