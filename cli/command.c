#include "command.h"

#include "base/report.h"
#include "host/value.h"
#include "io.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns for a long flag: this plus its index. */
enum { FIRST_LONG = 256, HELP = FIRST_LONG + CLI_MAX_FLAGS };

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

static const cli_flag *flag_for(const cli_command *command, int code)
{
    for (int i = 0; code && command->flags[i].name; i++) {
        if (code == FIRST_LONG + i || code == command->flags[i].letter)
            return &command->flags[i];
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

/* Takes one result of getopt_long, which it found in `word`. */
static int take_flag(cli_args *args, int code, const char *word)
{
    const cli_flag *flag = flag_for(args->command, code == ':' || code == '?' ? optopt : code);
    /* An abbreviation would stop working when a later version adds a flag. */
    if (!flag || (word[1] == '-' && strcspn(word + 2, "=") != strlen(flag->name)))
        return unknown_flag(args, word);
    if (code == '?')
        return cli_misuse(args, "--%s takes no value", flag->name);
    if (code == ':' || (flag->value && !*optarg))
        return cli_misuse(args, "--%s needs a value: %s", flag->name, flag->value);
    if (flag->value && flag->choices && !is_choice(flag->choices, optarg))
        return cli_misuse(args, "--%s cannot be %s; it is one of: %s", flag->name, optarg,
                          flag->choices);
    args->uses[args->use_count++] = (struct cli_use){flag, flag->value ? optarg : ""};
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

static void describe_flags(const cli_command *command, struct option *options, wile__text *letters)
{
    /* The dash returns operands in place, whatever POSIXLY_CORRECT says. */
    wile__text_add(letters, "-:h");
    int count = 0;
    for (const cli_flag *flag = command->flags; flag->name; flag++, count++) {
        options[count] = (struct option){flag->name, flag->value ? required_argument : no_argument,
                                         NULL, FIRST_LONG + count};
        if (flag->letter)
            wile__text_printf(letters, "%c%s", flag->letter, flag->value ? ":" : "");
    }
    options[count] = (struct option){"help", no_argument, NULL, HELP};
}

int cli_parse(cli_args *args, int argc, char **argv, bool *wants_help)
{
    struct option options[CLI_MAX_FLAGS + 2] = {{0}};
    char letters[2 * CLI_MAX_FLAGS + 4];
    wile__text text = wile__text_fixed(letters, sizeof letters);
    describe_flags(args->command, options, &text);
    size_t most_uses = 1;
    for (int i = 0; i < argc; i++)
        most_uses += strlen(argv[i]);
    args->uses = calloc(most_uses, sizeof *args->uses);
    if (!args->uses)
        return cli_out_of_memory();
    /* Operands are gathered over the words that have been read. */
    args->operands = argv + 1;
    for (;;) {
        const char *word = argv[optind];
        int code = getopt_long(argc, argv, letters, options, NULL);
        *wants_help = code == 'h' || code == HELP;
        if (*wants_help)
            return CLI_OK;
        if (code == -1)
            break;
        if (code == 1)
            argv[++args->operand_count] = optarg;
        else if (take_flag(args, code, word) != CLI_OK)
            return CLI_BAD_INPUT;
    }
    while (optind < argc)
        argv[++args->operand_count] = argv[optind++];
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
