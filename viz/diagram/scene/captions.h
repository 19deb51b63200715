/* The parts of a chart in words, as every diagram format and the diff show them. */
#ifndef WILE_CAPTIONS_H
#define WILE_CAPTIONS_H

#include "base/text.h"

#include <wile/view.h>

/* How much is said of actions. */
typedef enum action_words {
    ACTIONS_IN_FULL,
    /* A script is just "script". Users commit DOT that says so, and it must keep its bytes. */
    ACTIONS_UNQUOTED,
    ACTIONS_HIDDEN
} action_words;

/* Adds `separator` unless the text is empty. */
void wile__words_separate(wile__text *text, const char *separator);

/* An expression on one line, however it was laid out. */
void wile__words_expression(wile__text *text, const char *expression);
void wile__words_actions(wile__text *text, const wile_chart *chart, wile_span actions,
                         action_words how);
/* The events that `state` listens to. */
void wile__words_events(wile__text *text, const wile_chart *chart, int state, wile_list events,
                        bool all);
/* `written` is the expression behind it, or NULL. Adds nothing for an absent one. */
void wile__words_duration(wile__text *text, wile_time time, const char *written);

/* Whether time, and not an event or a guard alone, sets a transition off. */
bool wile__words_is_timed(const wile_transition_info *transition);

/* These three fill an empty text: `event after 2s [guard] / action`; the part of that which is
 * about time; and the small print, such as `priority 5, cooldown 2s`. */
void wile__words_transition(wile__text *text, const wile_chart *chart, int transition,
                            action_words how);
void wile__words_delay(wile__text *text, const wile_transition_info *transition);
void wile__words_detail(wile__text *text, const wile_transition_info *transition);

/* Appends the character at `string`, or a visible stand-in for one that no format can hold.
 * Returns the bytes that it took. */
size_t wile__words_character(wile__text *text, const char *string);

#endif
