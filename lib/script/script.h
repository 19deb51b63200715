/* Running a script on one simulated agent. Bytes go in, and text comes out through callbacks. */
#ifndef WILE_SCRIPT_H
#define WILE_SCRIPT_H

#include <wile/env.h>

/* The values are the command's exit statuses. */
typedef enum script_result {
    SCRIPT_OK,
    SCRIPT_UNEXPECTED, /* an expectation failed, or a property was broken */
    SCRIPT_BAD_INPUT,
    SCRIPT_LIMIT
} script_result;

/* Zero means the default for each member. */
typedef struct script_options {
    const char *name; /* of the script, for messages */
    uint64_t seed;
    bool json;
    bool interactive;   /* go on after a mistake, and do not echo lines */
    bool no_files;      /* `save` and `load` use one slot in memory, whatever the name */
    uint64_t max_ticks; /* in one line */
    wile_write_fn *write;
    wile_diagnostic_fn *on_diagnostic;
    void *user;

    /* The same chart with a game's limits, for a warning where a run passes them. May be NULL. */
    const wile_chart *game_chart;
    /* Names the file that `path` leads to if `save` must not replace it, or else gives NULL. */
    const char *(*file_in_use)(const void *files, const char *path);
    const void *files;
} script_options;

typedef struct script script;

/* `chart` was made with allow_unbound, and outlives the script. NULL if memory ran out. */
script *script_create(const wile_chart *chart, const script_options *options);
void script_destroy(script *s);

/* For adding observers, before the first script_feed. */
wile_env *script_env(script *s);
void *script_agent(script *s);

/* Runs the whole lines in the next bytes, which may be none. Returns whether it wants more. */
bool script_feed(script *s, const void *bytes, size_t size);
/* Runs what is left, and gives the result. */
script_result script_finish(script *s);

/* The lines of the language, for help. */
#define SCRIPT_HELP                                                                                \
    "  send EVENT [NAME=VALUE...]  send an event, with a payload\n"                                \
    "  tick [DURATION] [xN]        N ticks of, say, 100ms or 1.5s\n"                               \
    "  set NAME VALUE              set a variable, or the answer of NAME()\n"                      \
    "  finish STATE [OUTCOME]      complete a task, as its callback would\n"                       \
    "  choose CHOICE [BRANCH]      force a branch from now on, or stop forcing\n"                  \
    "  expect STATE...             the active leaves are exactly these\n"                          \
    "  expect-trace ITEM...        the last send or tick did exactly this\n"                       \
    "  expect-that EXPRESSION      the expression holds\n"                                         \
    "  print EXPRESSION            show its value\n"                                               \
    "  why [EVENT | DURATION]      a verdict on each transition of the active states\n"            \
    "  save FILE, load FILE        keep a snapshot, or go back to one\n"                           \
    "  start [NAME=VALUE...]       start afresh with these values\n"                               \
    "  seed N                      start afresh with this seed\n"                                  \
    "  help, quit                  list these lines, or stop\n"

#endif
