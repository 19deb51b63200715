/* The recorder's state, and the records that it writes about an agent. */
#ifndef WILE_RECORDER_H
#define WILE_RECORDER_H

#include "record/tape.h"

#include <wile/record.h>
#include <wile/watch.h>
#include <wile/why.h>

enum { WILE_RECORDER_CACHED_VALUES = 64, WILE_RECORDER_RECENT_CHARTS = 16 };

/* A chart as the recording knows it. */
typedef struct wile__chart_mark {
    uint32_t id;
    size_t size;
    uint64_t written_at; /* on the tape; 0 for never */
} wile__chart_mark;

/* What the agent's next records can leave out. A key clears it. */
typedef struct wile__record_memory {
    wile_time pace;
    uint64_t verdicts[2]; /* digests, for an event and for a tick; 0 for none */
    uint64_t resting;     /* the same for the states that are frozen or paused */
    struct wile__cached_value {
        int variable; /* plus one; variables share an entry if there are many */
        uint64_t bits;
    } values[WILE_RECORDER_CACHED_VALUES];
} wile__record_memory;

/* In wile__subject.call: between calls. */
enum { WILE_SUBJECT_AT_REST = -1 };

/* An attached agent. The game may destroy its chart or move its brain at any time, so those two
 * are only ever compared. */
typedef struct wile__subject {
    const void *agent; /* NULL in a free slot */
    const void *chart, *brain;
    uint32_t chart_name; /* as a CRC; 0 if it has none */
    wile__chart_mark mark;
    uint64_t serial;
    char name[64];

    wile_time time, step_time;
    wile_time tick_time;    /* at which the tick in progress began */
    uint64_t key_at;        /* on the tape */
    uint64_t digest;        /* of the brain as the last call left it */
    int call;               /* the wile_notice_kind of its call in progress */
    bool stepped;           /* that call has its step, or for a tick, the tick's own */
    bool any_step;          /* that call has had a step of any kind */
    bool can_rest;          /* its chart has a pause or a freeze */
    bool was_resting;       /* the recording says that some state is frozen or paused */
    bool muted;             /* its chart has outgrown the ring */
    int last_state;         /* that was exited, entered or updated */
    wile_span last_actions; /* of the last transition in this call */
    wile__record_memory memory;
} wile__subject;

struct wile_recorder {
    wile_env *env;
    wile_watch watch;
    wile_allocator allocator;
    wile__subject *subjects;
    const void **agents; /* those of the subjects, for the watch */
    int capacity, attached;
    int end; /* one past the last slot that has been used */
    uint64_t serial;
    wile_time time; /* the latest of any agent, from which a new one's clock starts */
    wile_report failure;
    wile__chart_mark recent[WILE_RECORDER_RECENT_CHARTS];
    unsigned char verdicts[WILE_TAPE_BODY / 2]; /* of the step in hand */
    int verdict_count;
    wile__tape tape;
};

/* An agent in a call, whose chart is therefore safe to read. */
typedef struct wile__observed {
    wile_recorder *recorder;
    wile__subject *subject;
    const wile_chart *chart;
} wile__observed;

/* ---- record_notices.c ---- */

/* The observer's function. */
void wile__record_notice(void *user, const wile_notice *notice);
wile__subject *wile__find_subject(wile_recorder *recorder, const wile_chart *chart,
                                  const void *agent);
void wile__subject_take_chart(wile__subject *subject, const wile_chart *chart);
void wile__remember_brain(const wile__observed *seen);

/* ---- record_write.c ---- */

/* Measures a chart. Returns false, with the cause in `report`, if it is too large for the ring. */
bool wile__record_measure(wile_recorder *recorder, const wile_chart *chart, wile__chart_mark *mark,
                          wile_report *report);
/* Writes a key, after the chart if a reader may not have it. */
void wile__record_key(const wile__observed *seen);
/* The same, if the ring has moved on so far that a new one is due. */
void wile__record_renew_key(const wile__observed *seen);
/* `question` is what was offered; without it there are no verdicts. */
void wile__record_step(const wile__observed *seen, wile__record_cause cause,
                       const wile_question *question);
void wile__record_values(const wile__observed *seen);
/* The same, for the values that a step has changed by its end. */
void wile__record_values_left(const wile__observed *seen);
/* A state's variables are new with each stay, even if their values are not. */
void wile__record_forget_variables(const wile__observed *seen, int state);
void wile__record_resting(const wile__observed *seen);
void wile__record_active(const wile__observed *seen, bool none);
/* A record with an index unless that is negative, and a string unless that is NULL. */
void wile__record_note(const wile__observed *seen, wile__record_kind kind, int index,
                       const char *text);
/* Starts a record about the agent, for the caller to fill and end. */
wile__tape *wile__record_begin(const wile__observed *seen, wile__record_kind kind);

/* ---- record_verdicts.c ---- */

/* The verdicts on the branches of a choice that is about to be exited. */
void wile__record_choice(const wile__observed *seen, int choice);
/* Leaves the verdicts in recorder->verdicts and returns their size. Returns 0 if they are those of
 * the last such step. */
size_t wile__record_judge(const wile__observed *seen, bool is_tick, const wile_question *question);

#endif
