/* A script in progress, shared by the files that read it, act on it and show what happened. */
#ifndef WILE_SCRIPT_STATE_H
#define WILE_SCRIPT_STATE_H

#include "base/map.h"
#include "base/text.h"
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
    char **words;
    int word_count;
    bool started, fresh; /* fresh: no line has run since the start */
    bool stopped, out_of_memory;
    script_result result;

    script_trace trace;
    wile__text out;
    json_t **item_names; /* made on first use, and shared by every trace */
};

/* ---- script.c ---- */

/* Each reports at the current line. script_fail returns `result`. */
script_result script_fail(script *s, script_result result, const char *format, ...)
    WILE_PRINTF(3, 4);
void script_warn(script *s, const char *format, ...) WILE_PRINTF(2, 3);
/* For an error from the library. */
script_result script_fail_with(script *s, const wile_report *report);

/* The index of a predicate, or -1. */
int script_find_predicate(const script *s, const char *name, size_t length);

/* ---- steps.c, expect.c, saves.c: a function for each kind of line ---- */

script_result script_start(script *s);
script_result script_send(script *s);
script_result script_tick(script *s);
script_result script_set(script *s);
script_result script_why(script *s);
script_result script_expect(script *s);
script_result script_expect_trace(script *s);
script_result script_save(script *s);
script_result script_load(script *s);

/* ---- trace.c ---- */

/* The observer that fills s->trace. */
void script_observe(void *user, const wile_notice *notice);
void script_trace_clear(script_trace *trace);
void script_trace_free(script_trace *trace);
size_t script_item_kinds(const script *s);
/* Returns '+', '-' or '!', and stores the name that follows it. */
char script_item(const script *s, int item, const char **name);
/* Adds items from `first` up to `end`, each after a space, as `expect-trace` takes them. */
void script_text_items(wile__text *text, const script *s, size_t first, size_t end);
/* Fills s->leaves, and returns how many there are. */
int script_leaves(script *s);
void script_text_leaves(wile__text *text, script *s);

/* ---- show.c ---- */

/* Adds the words of the current line, or "start". */
void script_text_line(wile__text *text, const script *s);
/* These four do nothing in JSON. */
void script_say(script *s, const char *format, ...) WILE_PRINTF(2, 3);
void script_say_line(script *s);
void script_say_items(script *s, const char *prefix, size_t first, size_t end);
void script_say_logs(script *s);
/* A JSON object for the current line, or NULL if the output is not JSON. */
json_t *script_object(script *s);
/* Takes the value; a NULL one means that memory ran out. A NULL object is left alone. */
void script_put(script *s, json_t *object, const char *key, json_t *value);
json_t *script_json_items(script *s);
/* Prints the object and frees it. */
void script_show(script *s, json_t *object);
/* The same with the active leaves, which it also says where the output is not JSON. */
void script_show_active(script *s, json_t *object);
/* Writes s->out. */
void script_flush(script *s);

#endif
