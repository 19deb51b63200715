/* Reading a recording from memory. Any bytes are safe, and Graphviz is not needed. */
#ifndef WILE_RECORD_READER_H
#define WILE_RECORD_READER_H

#include "record/record_format.h"

/* Each comment names the members that the kind uses. The page's script has the same list. */
typedef enum wile__entry_kind {
    WILE_ENTRY_CHART,    /* index; the agent's later entries refer to this chart */
    WILE_ENTRY_STEP,     /* index is the wile__record_cause, detail the time since the last step */
    WILE_ENTRY_EVENT,    /* index, or -1 with the id in detail */
    WILE_ENTRY_PAYLOAD,  /* index of a member of the event's payload, value */
    WILE_ENTRY_VERDICTS, /* index is how many of the next three kinds follow */
    WILE_ENTRY_VERDICT,  /* index of a transition or -1, reason, detail */
    WILE_ENTRY_ANSWER,   /* index of a guard function, value its argument, detail its answer */
    WILE_ENTRY_OMITTED,  /* there were more verdicts */
    WILE_ENTRY_VALUE,    /* index of a variable, value */
    WILE_ENTRY_ACTIVE,   /* index is how many states follow, to replace the active ones */
    WILE_ENTRY_STATE,    /* index */
    WILE_ENTRY_EXIT,     /* index */
    WILE_ENTRY_TRANSITION, /* index */
    WILE_ENTRY_ENTER,      /* index */
    WILE_ENTRY_ACTION,     /* index */
    WILE_ENTRY_LOG,        /* index of an action, text */
    WILE_ENTRY_DROPPED,
    WILE_ENTRY_DEFERRED,
    WILE_ENTRY_ERROR,  /* text */
    WILE_ENTRY_CHOICE, /* the branches that follow, and any answers and omission, are of one choice
                        */
    WILE_ENTRY_BRANCH, /* as a verdict, with value its merit, and chance */
    WILE_ENTRY_CALL,   /* index of an action, text its arguments */
    WILE_ENTRY_WRITTEN_ANSWER, /* stands where an answer can, with text for its arguments */
    WILE_ENTRY_AFTERWARDS,     /* the values that follow are what the step left behind */
    WILE_ENTRY_CUT_SHORT,
    WILE_ENTRY_RESTING, /* index is how many of the next two follow, to replace the earlier ones */
    WILE_ENTRY_PAUSED,  /* index of a state */
    WILE_ENTRY_FROZEN,  /* index of a state */
    WILE_ENTRY_BROKEN   /* index of a property, text */
} wile__entry_kind;

/* Indices are in range for `chart`. An agent's first two entries are a chart and a step. */
typedef struct wile__recorded {
    wile__entry_kind kind;
    int agent; /* agents are numbered in the order in which they first appear */
    const wile_chart *chart;
    int index, reason;
    int64_t detail;
    double value, chance;
    const char *text; /* `length` bytes, with no terminator */
    size_t length;
} wile__recorded;

/* Returns false if memory ran out. */
typedef bool wile__recorded_fn(void *user, const wile__recorded *entry);

/* Zero it, and set arena.allocator if you like. */
typedef struct wile__recording {
    wile_chart **charts;
    const char **names; /* of the agents */
    int version;        /* of the format */
    int chart_count, agent_count;
    size_t record_count;
    size_t whole_size; /* up to the end of the last whole record */
    wile__arena arena;
} wile__recording;

/* Passes on every entry up to the last whole record. If bytes remain after it, `report` gets a
 * warning. `file` only names it in messages. Free the recording whatever the outcome. */
wile_status wile__recording_read(wile__recording *recording, const char *file, const void *bytes,
                                 size_t size, wile__recorded_fn *on_entry, void *user,
                                 wile_report *report);
void wile__recording_free(wile__recording *recording);

#endif
