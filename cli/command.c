#include "command.h"

#include "base/report.h"
#include "host/value.h"
#include "io.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int cli_misuse(const cli_args *args, const char *format, ...)
{
    char line[1024];
    wile__text text = wile__text_fixed(line, sizeof line);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    return cli_error("%s\nSee 'wile help %s'.", line, args->command->name);
}

const cli_command *cli_find_command(const cli_command *const *commands, const char *name)
{
    wile__suggestion suggestion = {.wrong = name};
    for (; *commands; commands++) {
        if (strcmp((*commands)->name, name) == 0)
            return *commands;
        wile__suggest(&suggestion, (*commands)->name);
    }
    wile__suggest(&suggestion, "--help");
    wile__suggest(&suggestion, "--version");
    char hint[128];
    wile__text text = wile__text_fixed(hint, sizeof hint);
    wile__text_suggestion(&text, &suggestion, "'wile --help' lists the commands");
    cli_error("unknown %s %s%s", name[0] == '-' ? "flag" : "command", name, hint);
    return NULL;
}

static int unknown_flag(const cli_args *args, const char *word)
{
    char name[64];
    wile__text wrong = wile__text_fixed(name, sizeof name);
    const char *bare = word + strspn(word, "-");
    wile__text_append(&wrong, bare, strcspn(bare, "="));
    wile__suggestion suggestion = {.wrong = name};
    wile__suggest(&suggestion, "help");
    for (const cli_flag *flag = args->command->flags; flag->name; flag++) {
        wile__suggest(&suggestion, flag->name);
        if (!suggestion.best && wrong.length > 1 && strncmp(flag->name, name, wrong.length) == 0)
            suggestion.best = flag->name;
    }
    int length = (int)strcspn(word, "=");
    if (suggestion.best)
        return cli_misuse(args, "unknown flag %.*s; did you mean --%s?", length, word,
                          suggestion.best);
    return cli_misuse(args, "unknown flag %.*s", length, word);
}

/* The flag that a word such as --output=a.svg or -oa.svg names, or NULL. Sets *value to what is
 * joined to the name, or to NULL. An abbreviation is no name: it would stop working when a later
 * version adds a flag. */
static const cli_flag *flag_for(const cli_command *command, const char *word, const char **value)
{
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word + 2, "=") : 0;
    const char *rest = word + 2 + length;
    *value = *rest ? rest + is_long : NULL;
    for (const cli_flag *flag = command->flags; flag->name; flag++) {
        if (is_long ? length == strlen(flag->name) && strncmp(word + 2, flag->name, length) == 0
                    : word[1] == flag->letter)
            return flag;
    }
    return NULL;
}

static bool is_choice(const char *choices, const char *value)
{
    for (const char *at = choices; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (length == strlen(value) && strncmp(at, value, length) == 0)
            return true;
        at += length;
    }
    return false;
}

/* Takes the flag at argv[*at], and steps over its value if that is the next word. */
static int take_flag(cli_args *args, char *const *argv, int *at)
{
    const char *value = NULL;
    const cli_flag *flag = flag_for(args->command, argv[*at], &value);
    if (!flag)
        return unknown_flag(args, argv[*at]);
    if (!flag->value && value)
        return cli_misuse(args, "--%s takes no value", flag->name);
    if (!value)
        value = flag->value ? argv[++*at] : "";
    if (flag->value && (!value || !*value))
        return cli_misuse(args, "--%s needs a value: %s", flag->name, flag->value);
    if (flag->value && flag->choices && !is_choice(flag->choices, value))
        return cli_misuse(args, "--%s cannot be %s; it is one of: %s", flag->name, value,
                          flag->choices);
    args->uses[args->use_count++] = (struct cli_use){flag, value};
    return CLI_OK;
}

static int check_counts(const cli_args *args)
{
    const cli_command *command = args->command;
    if (args->operand_count < command->min_operands)
        return cli_misuse(args, "%s needs %s", command->name, command->operands);
    if (command->max_operands >= 0 && args->operand_count > command->max_operands)
        return cli_misuse(args, "unexpected argument %s; %s takes %s",
                          args->operands[command->max_operands], command->name,
                          command->max_operands ? command->operands : "none");
    for (const cli_flag *flag = command->flags; flag->name; flag++) {
        if (flag->required && !cli_has(args, flag->name))
            return cli_misuse(args, "%s needs --%s %s", command->name, flag->name, flag->value);
    }
    return CLI_OK;
}

/* No other flag may be cut short. */
static bool is_start_of_help(const char *word)
{
    return strlen(word) > 3 && strncmp(word, "--help", strlen(word)) == 0;
}

int cli_parse(cli_args *args, int argc, char **argv, bool *wants_help)
{
    args->uses = calloc((size_t)argc, sizeof *args->uses);
    if (!args->uses)
        return cli_out_of_memory();
    /* Operands are gathered over the words that have been read. */
    args->operands = argv + 1;
    bool flags_are_over = false;
    for (int at = 1; at < argc; at++) {
        char *word = argv[at];
        if (flags_are_over || word[0] != '-' || cli_is_dash(word)) {
            argv[++args->operand_count] = word;
        } else if (strcmp(word, "--") == 0) {
            flags_are_over = true;
        } else if (word[1] == 'h' || is_start_of_help(word)) {
            *wants_help = true;
            return CLI_OK;
        } else if (take_flag(args, argv, &at) != CLI_OK) {
            return CLI_BAD_INPUT;
        }
    }
    return check_counts(args);
}

const char *cli_nth_value(const cli_args *args, const char *flag, int n)
{
    for (int i = 0; i < args->use_count; i++) {
        if (strcmp(args->uses[i].flag->name, flag) == 0 && n-- == 0)
            return args->uses[i].value;
    }
    return NULL;
}

const char *cli_value(const cli_args *args, const char *flag)
{
    for (int i = args->use_count - 1; i >= 0; i--) {
        if (strcmp(args->uses[i].flag->name, flag) == 0)
            return args->uses[i].value;
    }
    return NULL;
}

bool cli_has(const cli_args *args, const char *flag)
{
    return cli_value(args, flag) != NULL;
}

bool cli_integer(const cli_args *args, const char *flag, uint64_t least, uint64_t most,
                 uint64_t *value)
{
    const char *given = cli_value(args, flag);
    if (!given || (wile__whole_parse(given, value) && *value >= least && *value <= most))
        return true;
    cli_misuse(args, "--%s cannot be %s; it is a whole number from %" PRIu64 " to %" PRIu64, flag,
               given, least, most);
    return false;
}
