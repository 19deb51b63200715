/* What every command needs: loading a chart, reporting problems, and output that is checked. */
#ifndef WILE_CLI_IO_H
#define WILE_CLI_IO_H

#include "base/text.h"
#include "command.h"

#include <wile/text.h>

/* Each prints to standard error and returns the exit status. */
int cli_error(const char *format, ...) WILE_PRINTF(1, 2);
int cli_out_of_memory(void);
int cli_file_error(const char *path, const char *verb, int cause); /* cause is an errno value */
int cli_fail(const wile_report *report);
/* After a call that wrote into `text`, which knows only that its writer failed and not why. */
int cli_fail_to_fill(const wile__text *text, const wile_report *report);

/* A wile_diagnostic_fn that prints to standard error. `user` is not used. */
void cli_print_diagnostic(void *user, const wile_diagnostic *diagnostic);

typedef enum cli_purpose {
    CLI_TO_RUN, /* what cannot run is an error */
    CLI_TO_READ /* it is a warning */
} cli_purpose;

/* An operand of "-" is standard input, which messages call <stdin>. */
bool cli_is_dash(const char *path);
const char *cli_input_name(const char *path);
/* Reads a whole input of up to `limit` bytes. Prints any error, and returns the exit status. */
int cli_read(const char *path, size_t limit, wile__text *contents);

/* Loads a chart with no game behind it, printing its errors and warnings. Returns NULL on failure,
 * for which the status is CLI_BAD_INPUT. */
wile_chart *cli_load(const char *path, cli_purpose purpose);

/* The steps of cli_load, for a command that makes several charts of one input. cli_make_chart
 * prints only a failure of the system; mistakes in the file go to the options' callback. */
int cli_read_chart(const char *path, wile__text *contents);
wile_options cli_load_options(cli_purpose purpose);
wile_chart *cli_make_chart(const char *path, const wile__text *contents,
                           const wile_options *options, wile_status *status);
/* The same with more options. It fills in those that say where the bytes come from. */
wile_chart *cli_make_chart_as(const char *path, const wile__text *contents,
                              wile_chart_load_options options, wile_status *status);

/* The files that the charts loaded so far import or extend: the nth, and the one that `path` leads
 * to. Each returns NULL if there is none. */
const char *cli_nth_imported_file(int n);
const char *cli_imported_file(const char *path);

/* Standard output. A failure is remembered, and becomes an error and status 2 when the command
 * returns, so a command need only check in order to stop early. cli_write is a wile_write_fn. */
bool cli_write(void *unused, const void *bytes, size_t size);
bool cli_print(const char *format, ...) WILE_PRINTF(1, 2);
bool cli_flush(void);

/* Replaces a file all at once, or writes to standard output if `path` is NULL or "-". Prints any
 * error, and returns the exit status. */
int cli_output(const char *path, const void *bytes, size_t size);

/* For main: after the command, with its status. */
int cli_end(int status);

#endif
