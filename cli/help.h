/* Help, from the command table. */
#ifndef WILE_CLI_HELP_H
#define WILE_CLI_HELP_H

#include "base/text.h"
#include "command.h"

#define CLI_TAGLINE "draw, simulate and check statecharts for game AI"
#define CLI_STATUSES                                                                               \
    "0 fine; 1 an expectation failed, or there are findings or differences; 2 bad usage or "       \
    "input; 3 a run-time limit."

/* Such as "wile paths CHART -o DIR [FLAGS]". */
void cli_text_usage(wile__text *text, const cli_command *command);
/* Such as "-o, --output FILE". */
void cli_text_flag(wile__text *text, const cli_flag *flag);
void cli_text_flag_help(wile__text *text, const cli_flag *flag);

/* Prints to standard output and returns the exit status. */
int cli_help_command(const cli_command *command);

#endif
