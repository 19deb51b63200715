/* What watches a simulation for a flag of `wile run`. Each hook is listed in run_command.c. */
#ifndef WILE_CLI_RUN_HOOKS_H
#define WILE_CLI_RUN_HOOKS_H

#include "command.h"

typedef struct cli_simulation {
    const cli_args *args;
    const wile_chart *chart;
    wile_env *env;
    void *agent;
} cli_simulation;

/* Both functions print their own errors, and return an exit status. */
typedef struct cli_run_hook {
    /* Before the agent starts. It does nothing if its flag is absent. */
    int (*attach)(const cli_simulation *simulation, void **state);
    /* After the run, which gave `status`, if attach succeeded. It frees `state`. */
    int (*finish)(const cli_simulation *simulation, void *state, int status);
} cli_run_hook;

extern const cli_run_hook cli_coverage_hook;
extern const cli_run_hook cli_record_hook;

#endif
