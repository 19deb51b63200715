/* For commands whose output a build keeps up to date. Each returns the exit status. */
#ifndef WILE_CLI_BUILD_FILES_H
#define WILE_CLI_BUILD_FILES_H

#include "base/text.h"
#include "command.h"

/* For --check: says so if the file does not hold `fresh`, which is a `what` of the chart. */
int cli_check_output(const char *path, const char *what, const char *chart_path,
                     const wile__text *fresh);

/* As cli_output, but a file that would not change keeps its time, so that nothing is built again.
 */
int cli_update_output(const char *path, const wile__text *fresh);

/* For --depfile: a rule for Make or Ninja, in which the output depends on the chart, and on each
 * file that it needs. */
int cli_write_depfile(const cli_args *args);

#endif
