/* What the properties share: one random chart under test, and a watched agent that runs it. */
#ifndef TRIAL_H
#define TRIAL_H

#include "reference.h"

#include <wile/detail/hints.h>

typedef struct trial {
    uint64_t seed;
    unsigned allowed; /* the features that the chart was drawn from */
    uint64_t dice;
    random_chart *model;
    wile_chart *chart;
    long calls; /* made on the engine so far */
} trial;

/* Prints the seed, the message and the chart, and ends the program with a failure. */
_Noreturn void trial_fail(const trial *t, const char *format, ...) WILE_PRINTF(2, 3);
#define CHECK(t, condition, ...) ((condition) ? (void)0 : trial_fail(t, __VA_ARGS__))

void trial_open(trial *t, uint64_t seed, unsigned allowed);
void trial_close(trial *t);
wile_chart *trial_create(const trial *t, const wile_row *outline);

/* An agent with an observer. After each call, it is checked that the configuration is legal and
 * that each state's entries and exits have alternated. */
typedef struct subject {
    trial *t;
    const wile_chart *chart;
    wile_env env;
    wile_observer observer;
    random_agent agent;
    bool failed;       /* only a runaway among choices may end in one */
    state_set entered; /* like the trace, in the model's numbers */
    trace_list trace;
    int state_of[RANDOM_MAX_STATES], transition_of[RANDOM_MAX_TRANSITIONS];
    bool is_in_chart[RANDOM_MAX_TRANSITIONS]; /* false for an implied one that was left out */
} subject;

void subject_open(subject *s, trial *t, const wile_chart *chart);
wile_status subject_start(subject *s, const random_facts *facts, uint64_t seed);
wile_status subject_apply(subject *s, const random_input *input);
wile_status subject_stop(subject *s);
void subject_check(const subject *s);
/* Takes over an agent that was changed out of its sight, by a call that gave `status`. */
void subject_adopt(subject *s, wile_status status);

/* Starts it afresh if it is done or if `anyway`; or else changes some fields. Returns whether it
 * started. Subjects that get equal dice stay equal. */
bool subject_disturb(subject *s, uint64_t dice, bool anyway);
void facts_disturb(random_facts *facts, uint64_t dice);

void check_same_traces(const trial *t, const trace_list *expected, const trace_list *actual);
void check_same_agents(const trial *t, const wile_chart *chart, const random_agent *expected,
                       const random_agent *actual);
/* Plays the trial's chart and a copy of it, such as one read from its file, side by side. */
void check_same_runs(trial *t, const wile_chart *loaded);

/* Ticks a crowd with `chart`, which must behave as the trial's does. */
void compare_crowd(trial *t, const wile_chart *chart, bool is_apart, size_t alignment);

/* Each puts one chart to the test. */
void engine_equals_reference(trial *t);
void tuned_path_equals_plain_path(trial *t);
void crowd_equals_single_ticks(trial *t);
void why_predicts_the_next_microstep(trial *t);
void loaded_snapshot_continues_identically(trial *t);
void migration_to_any_chart_is_legal(trial *t);
void altered_snapshot_is_refused_or_legal(trial *t);
void timers_follow_their_transitions(trial *t);
void edits_change_nothing_in_silence(trial *t);
void file_round_trip_changes_nothing(trial *t);
/* For charts drawn from TIMERS_ALONE: the callbacks that it leaves out look at dt. */
void timers_alone_ignore_the_frame_rate(trial *t);
enum { TIMERS_ALONE = RANDOM_COMPOSED & ~(RANDOM_CALLS | RANDOM_UPDATES | RANDOM_FREEZE) };
void invariants_survive_a_soak(trial *t);
/* A hash of the traces, results and snapshots of a run. */
uint64_t hash_of_a_run(trial *t);

bool golden_hash_matches(void);
bool golden_snapshot_matches(void);

#endif
