/* A script in progress, shared by the files that read it, act on it and show what happened. */
#ifndef WILE_SCRIPT_PROGRESS_H
#define WILE_SCRIPT_PROGRESS_H

#include "base/map.h"
#include "base/text.h"
#include "script/grammar/meanings.h"
#include "script/script.h"

#include <jansson.h>
#include <wile/machine.h>
#include <wile/view.h>

typedef struct script_item {
    int kind;      /* 2 * state for an exit, one more for an entry; the actions follow the states */
    int arguments; /* their offset in the trace's `arguments`, or -1 */
} script_item;

/* What one line did. Each text holds strings that end in a zero byte. */
typedef struct script_trace {
    script_item *items;
    size_t count, capacity;
    wile__text arguments, logs, outcomes;
    bool too_long, was_cut_short;
    int breach_count;
} script_trace;

typedef struct script_breach {
    int property;
    wile_time held;
    char text[1024];
} script_breach;

struct script {
    const wile_chart *chart;
    const wile_chart_info *info;
    script_options options;
    wile_env env;
    wile_stubs stubs;
    wile_observer observer;
    wile__arena arena;
    wile__map predicates;
    void *brain;   /* which is the whole agent */
    bool *answers; /* by predicate */
    int *forced;   /* by state: the branch that a choice must take, or -1 */
    int *leaves;
    wile_judge judge;
    void *notes;             /* the judge's */
    script_breach *breaches; /* those of the present line */
    wile_time clock;
    wile__text slot; /* the snapshot, under no_files */
    struct {
        wile_env env;
        void *brain;
        bool is_running;
    } twin; /* see twin.h */

    wile__text pending; /* a line that has not ended yet */
    char last_byte;
    int line;
    wile__lexer rest; /* the words after the command */
    char **words;     /* all of them, without quotes, end to end in one block */
    int word_count;
    bool has_expression; /* the second word is one, as it was written */
    bool started, fresh; /* fresh: no line has run since the start */
    bool stopped, out_of_memory;
    script_result result;

    script_trace trace;
    int *last_arguments; /* by action: an offset in the trace's, which may do again */
    wile__text out;
    json_t **item_names; /* made on first use, and shared by every trace */
};

/* Each reports at the current line. script_fail returns `result`. */
script_result script_fail(script *s, script_result result, const char *format, ...)
    WILE_PRINTF(3, 4);
void script_warn(script *s, const char *format, ...) WILE_PRINTF(2, 3);
/* For an error from the library. */
script_result script_fail_with(script *s, const wile_report *report);

/* Reads the next word, which must be NAME=VALUE. */
script_result script_read_setting(script *s, wile__lexer *words, wile__setting *setting);

/* What a name can be set as. It may be both, and the other is -1. */
typedef struct script_names {
    int variable, guard;
} script_names;

/* Fails if it is neither. */
script_result script_find_names(script *s, const char *name, script_names *names);

#endif
