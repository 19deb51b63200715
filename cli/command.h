/* A command as data. Parsing, help, suggestions, the man page and completion all read these. */
#ifndef WILE_CLI_COMMAND_H
#define WILE_CLI_COMMAND_H

#include <wile/detail/hints.h>

#include <wile/base.h>

/* Exit statuses. */
enum {
    CLI_OK = 0,
    CLI_FINDINGS = 1, /* a failed expectation, findings or differences */
    CLI_BAD_INPUT = 2,
    CLI_LIMIT = 3 /* a run-time limit */
};

enum { CLI_MAX_FLAGS = 24 };

typedef struct cli_flag {
    const char *name;  /* without the dashes */
    char letter;       /* or 0 */
    const char *value; /* such as "N", or NULL for a switch; a FILE is an output */
    const char *help;
    const char *choices; /* the values allowed, separated by spaces; NULL for any */
    bool required;
} cli_flag;

typedef struct cli_args cli_args;

typedef struct cli_command {
    const char *name;
    const char *summary;  /* one line, with no full stop */
    const char *operands; /* such as "CHART [SCRIPT]" */
    int min_operands;
    int max_operands;    /* -1 for no limit */
    bool reads_no_files; /* otherwise every operand names an input */
    bool reads_stdin;    /* in place of its last operand, if that is left out */
    const char *details; /* lines are wrapped unless they start with a space; may be NULL */
    const char *example; /* a command on each line */
    cli_flag flags[CLI_MAX_FLAGS + 1];
    int (*run)(const cli_args *args); /* returns the exit status */
} cli_command;

struct cli_args {
    const cli_command *const *commands; /* all of them, ending in NULL */
    const cli_command *command;
    char *const *operands;
    int operand_count;
    struct cli_use {
        const cli_flag *flag;
        const char *value;
    } * uses;
    int use_count;
};

/* The command with this name. Otherwise says so, with a suggestion, and returns NULL. */
const cli_command *cli_find_command(const cli_command *const *commands, const char *name);

/* Fills in `args`, whose commands and command are set, and whose `uses` the caller frees. argv[0]
 * is the command's name. Returns CLI_OK or CLI_BAD_INPUT; *wants_help stops it early. */
int cli_parse(cli_args *args, int argc, char **argv, bool *wants_help);

bool cli_has(const cli_args *args, const char *flag);
/* The value of a flag's last use, or NULL. */
const char *cli_value(const cli_args *args, const char *flag);
/* The value of a repeated flag's nth use, from 0; NULL past the last. */
const char *cli_nth_value(const cli_args *args, const char *flag, int n);
/* Stores a whole number if the flag was given. Says so and returns false if it is out of range. */
bool cli_integer(const cli_args *args, const char *flag, uint64_t least, uint64_t most,
                 uint64_t *value);

/* Prints an error and where to find help. Returns CLI_BAD_INPUT. */
int cli_misuse(const cli_args *args, const char *format, ...) WILE_PRINTF(2, 3);

#endif
