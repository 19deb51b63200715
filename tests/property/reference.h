/* A naive interpreter of random charts, after appendix D of the SCXML standard: sets of states,
 * one absolute clock, and no tables. It shares no code with the engine, and knows nothing of
 * parts, constants, sequences or variants: the model has them written out. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "random_chart.h"

typedef uint64_t state_set;

/* '+' or '-' and a state, or '>' and a transition. */
typedef struct trace_item {
    char sign;
    int index;
} trace_item;

typedef struct trace_list {
    int count;
    trace_item items[4096];
} trace_list;

void trace_add(trace_list *trace, char sign, int index);

typedef struct reference_event {
    int id;
    char name[64]; /* empty for the tick, and for no event at all */
    bool has_payload;
    random_payload payload;
    int owner;           /* the copy of a part that it is private to, or 0 */
    const char *outcome; /* of a completion */
    wile_time due;       /* these two for a delayed send */
    int send_id;
} reference_event;

typedef struct reference_queue {
    int count;
    reference_event events[32];
} reference_queue;

/* An overdue timer could not fire at its deadline. A spent one is an `after` that has fired. */
typedef enum reference_phase {
    REFERENCE_RUNNING,
    REFERENCE_OVERDUE,
    REFERENCE_SPENT
} reference_phase;

/* Moments on the clock. held_at is -1 while the guard is false. */
typedef struct reference_timer {
    wile_time due, held_at;
    reference_phase phase;
} reference_timer;

/* All that `resume` brings back. */
typedef struct reference_stays {
    reference_timer timers[RANDOM_MAX_TRANSITIONS];
    wile_time entered_at[RANDOM_MAX_STATES];
    double variables[RANDOM_MAX_VARIABLES];
} reference_stays;

/* It is too large for the stack. */
typedef struct reference {
    const random_chart *chart;
    random_facts facts;
    uint64_t dice;
    bool done;
    state_set active, history[RANDOM_MAX_STATES];
    reference_queue raised, sent, kept, delayed;

    state_set frozen, finished, failed; /* the first has only states whose own freeze holds */
    int last_branch[RANDOM_MAX_STATES]; /* plus one */

    wile_time now, cool_at[RANDOM_MAX_TRANSITIONS];
    reference_stays stays;

    /* The call in progress. After an error the interpreter must be started again. */
    reference_event event;
    wile_time dt;
    int microsteps;
    wile_status error;
    trace_list trace;

    /* How things stood when each state was last left. */
    state_set active_when_left[RANDOM_MAX_STATES];
    wile_time left_at[RANDOM_MAX_STATES];
    reference_stays stays_when_left[RANDOM_MAX_STATES];
} reference;

wile_status reference_start(reference *r, const random_chart *chart, const random_facts *facts,
                            uint64_t seed);
wile_status reference_apply(reference *r, const random_input *input);
void reference_stop(reference *r);

/* Its own parts. */
static inline state_set only(int state)
{
    return (state_set)1 << (state & (RANDOM_MAX_STATES - 1));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `state` is declared here */
#define EACH_STATE(r, state, set)                                                                  \
    for (int state = 0; (state) < (r)->chart->state_count; (state)++)                              \
        if ((set)&only(state))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline wile_state_kind kind_of(const reference *r, int state)
{
    return r->chart->states[state].kind;
}

static inline int parent_of(const reference *r, int state)
{
    return r->chart->states[state].parent;
}

double reference_value(const reference *r, const random_expr *expr);
/* True for NULL. */
bool reference_holds(const reference *r, const random_expr *expr);
void reference_perform(reference *r, const random_action *actions);
reference_event reference_event_make(int index, const random_payload *payload);
void reference_push(reference *r, reference_queue *queue, wile_limit limit, reference_event event);
reference_event reference_take(reference_queue *queue, int position);

/* The transitions that take r->event, or the eventless ones, in the order picked. Returns their
 * number, or -1 if the event is to be kept. */
int reference_select(reference *r, bool eventless, bool deferrable, int *picks);
/* The same for the timers that are due. */
int reference_select_due(reference *r, int *picks);

state_set reference_children(const reference *r, int parent);
state_set reference_exit_set(const reference *r, const random_transition *transition);
void reference_microstep(reference *r, const int *picks, int count);
void reference_enter_initial(reference *r);
void reference_exit(reference *r, state_set states);

void reference_reach_final(reference *r, int final);
/* What `finish` does; and what wile_finish does. */
bool reference_finish(reference *r, int state, const char *outcome);
wile_status reference_finish_task(reference *r, int state, const char *outcome);

/* The text if there is one, or else the time. */
wile_time reference_duration(const reference *r, wile_time time, const random_expr *text);
bool reference_has_deadline(const reference *r, int index);
bool reference_is_frozen(const reference *r, int state);
bool reference_is_due(const reference *r, int index);
/* When the next timer with a deadline runs out, or INT64_MAX. */
wile_time reference_next_deadline(const reference *r);
void reference_move_clock(reference *r, wile_time to);
void reference_sample_held(reference *r);
void reference_note_taken(reference *r, int index);
void reference_miss_deadline(reference *r, int index);
/* `carried` marks the repeating timers whose own transition may be re-entering the state. */
void reference_begin_stay(reference *r, int state, const bool *carried);
/* Goes on from when `keeper` was left. */
void reference_resume_stay(reference *r, int state, int keeper);

#endif
