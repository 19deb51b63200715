/* A naive interpreter of random charts, after appendix D of the SCXML standard: sets of states,
 * one absolute clock, and no tables. It shares no code with the engine. */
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
    wile_time due; /* these two for a delayed send */
    int send_id;
} reference_event;

typedef struct reference_queue {
    int count;
    reference_event events[32];
} reference_queue;

typedef struct reference {
    const random_chart *chart;
    random_facts facts;
    double variables[RANDOM_VARIABLE_COUNT];
    uint64_t dice;
    bool done;
    state_set active, history[RANDOM_MAX_STATES];
    reference_queue raised, sent, kept, delayed;

    /* Moments on the clock, for each transition. held_since is -1 while the guard is false. */
    wile_time now;
    wile_time due[RANDOM_MAX_TRANSITIONS], cool_at[RANDOM_MAX_TRANSITIONS];
    wile_time held_since[RANDOM_MAX_TRANSITIONS];

    /* The call in progress. After an error the interpreter must be started again. */
    reference_event event;
    wile_time dt;
    int microsteps;
    wile_status error;
    trace_list trace;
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
void reference_microstep(reference *r, const int *picks, int count);
void reference_enter_initial(reference *r);
void reference_exit(reference *r, state_set states);

#endif
