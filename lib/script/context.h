/* A script in progress, shared by the files that read it, act on it and show what happened. */
#ifndef WILE_SCRIPT_CONTEXT_H
#define WILE_SCRIPT_CONTEXT_H

#include "base/map.h"
#include "base/text.h"
#include "script/grammar/phrases.h"
#include "script/script.h"

#include <jansson.h>
#include <wile/view.h>

/* What one line did. An item is 2 * state for an exit, one more for an entry, and the actions
 * follow the states. */
typedef struct script_trace {
    int *items;
    size_t count, capacity;
    wile__text logs; /* each ends in a zero byte */
    bool too_long;
} script_trace;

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
    int *leaves;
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
    bool started, fresh; /* fresh: no line has run since the start */
    bool stopped, out_of_memory;
    script_result result;

    script_trace trace;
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

#endif
