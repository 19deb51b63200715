/* What words mean, in scripts and in the test kit alike: values, payloads and ticks.
 * A function that returns false has added the cause to `problem`. */
#ifndef WILE_MEANINGS_H
#define WILE_MEANINGS_H

#include "base/report.h"
#include "script/grammar/lexer.h"

#include <wile/judge.h>

/* A tick with no duration is this long, unless a test sets its own frame. */
#define WILE_DEFAULT_FRAME WILE_MS(10)

/* As wile__lexer_next, into a text of fixed size. */
bool wile__next_word(wile__lexer *words, wile__text *word, int *equals, wile__text *problem);

/* A number, true, false, or a constant's name. Returns NULL, or else the cause of its refusal, to
 * which it may add a hint. */
const char *wile__word_value(const wile_chart *chart, const char *word, double *value,
                             wile__text *hint);

/* NAME, or NAME=VALUE. */
typedef struct wile__setting {
    char name[1024];
    bool has_value;
    double value;
} wile__setting;

bool wile__read_setting(wile__lexer *words, wile__setting *setting, wile__text *problem);

/* Takes `keyword` if it is the next word, and has no quotes. */
bool wile__take_keyword(wile__lexer *words, const char *keyword);

typedef struct wile__ticks {
    wile_time dt;
    uint64_t count;
} wile__ticks;

/* Reads what follows `tick`: [DURATION] [xN], where N is from `least` to `most`. What is left out
 * stays as it was in `ticks`. */
bool wile__read_ticks(wile__lexer *words, uint64_t least, uint64_t most, wile__ticks *ticks,
                      wile__text *problem);

/* Stores a value in the member that suggestion->wrong names. If the event has no such member, or is
 * NULL, returns false and leaves the nearest name in `suggestion`. */
bool wile__store_member(const wile_event_info *event, unsigned char *payload, double value,
                        wile__suggestion *suggestion);

/* The index of the guard function that suggestion->wrong names, with or without (); or -1. */
int wile__find_guard(const wile_chart *chart, wile__suggestion *suggestion);

void wile__suggest_variables(const wile_chart *chart, wile__suggestion *suggestion);
void wile__suggest_events(const wile_chart *chart, wile__suggestion *suggestion);

/* The name that a trace shows for an expected item such as +Legs/Idle, which may spell its state in
 * any way that finds it. */
const char *wile__item_name(const wile_chart *chart, const char *item);

/* The first variable that has this as its own name, or -1; and why that name alone will not do. */
int wile__first_namesake(const wile_chart *chart, const char *name);
void wile__text_namesakes(wile__text *text, const wile_chart *chart, int namesake);

/* If a notice offers an outcome, adds "Walk is done: Failed" and returns true. */
bool wile__text_outcome(wile__text *text, const wile_notice *notice);
/* Tells of a property that was broken at this time, in a few lines. */
void wile__text_breach(wile__text *text, const wile_chart *chart, const wile_breach *breach,
                       wile_time now);

#endif
