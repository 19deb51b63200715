/* Keeping a command from harming the user's files. Each function prints its own errors. */
#ifndef WILE_CLI_USER_FILES_H
#define WILE_CLI_USER_FILES_H

#include "command.h"

/* Refuses a command line that would write over one of its inputs, put two outputs in one file, or
 * read standard input twice. Returns an exit status. */
int cli_check_files(const cli_args *args);

/* The input or output of the command that `path` leads to, or NULL if there is none. */
const char *cli_file_in_use(const cli_args *args, const char *path);

#endif
