/* Writing generated scripts into a folder that may hold other people's files too. */
#ifndef WILE_CLI_SCRIPT_FOLDER_H
#define WILE_CLI_SCRIPT_FOLDER_H

#include "base/text.h"

/* One chart's scripts from one command. Set the first four members, and zero the rest. */
typedef struct cli_scripts {
    const char *folder;
    const char *chart;  /* its path, after which the files are named */
    const char *suffix; /* what follows that name, before the number */
    const char *mark;   /* the first line, by which a later run knows the files that are its own */
    wile__text all;     /* each ends in a zero byte */
    wile__text path;
} cli_scripts;

/* The name of a chart's file, without its folder or extension. */
const char *cli_stem(const char *chart, int *length);

bool cli_scripts_add(cli_scripts *scripts, const void *bytes, size_t size);
/* Replaces those of an earlier run. Prints any error, and returns the exit status. */
int cli_scripts_write(cli_scripts *scripts);
void cli_scripts_free(cli_scripts *scripts);

#endif
