/* The recording format, which the recorder writes and the replay command reads.
 *
 * A file is the signature, a version byte, and records. A record is the size of its body, the body,
 * and the low 16 bits of the body's CRC-32. A body is a byte of kind and flags, then the agent's
 * slot for every kind but a chart, then what the kind lists below.
 *
 * Whole numbers are LEB128, zigzagged where they may be negative; fixed ones are little-endian. A
 * string is its length plus one, or 0 for none, and its bytes. A value is a whole number that holds
 * an index above two bits of form, and then that form.
 *
 * Version 1 lacks WILE_RECORD_CHOICE and the kinds after it, WILE_RECORD_AFTERWARDS, deadlines,
 * written answers, and the reasons after WILE_WHY_OTHER_TRIGGER. There, WILE_WHY_OUTRANKED is also
 * said of a transition that was not ready. */
#ifndef WILE_RECORD_FORMAT_H
#define WILE_RECORD_FORMAT_H

#include "base/map.h"

#include <string.h>
#include <wile/view.h>

/* The newline shows up a file that was opened in text mode. */
#define WILE_RECORD_SIGNATURE "WILEREC\n"

enum {
    WILE_RECORD_VERSION = 2,
    WILE_RECORD_SIGNATURE_SIZE = sizeof WILE_RECORD_SIGNATURE - 1,
    WILE_RECORD_CHECK_SIZE = 2,
    WILE_RECORD_MAX_SLOTS = 65536
};

typedef enum wile__record_kind {
    /* A 32-bit id, the 32-bit numbering, and rows to the end. A row is its kind and, unless that is
     * WILE_ROW_END, its text, detail, a, b, c, and number as a value. */
    WILE_RECORD_CHART = 1,
    /* Where reading can begin: a serial number, name, chart id, time, and the active states to the
     * end. No later record of the slot depends on an earlier one. */
    WILE_RECORD_KEY,
    /* A wile__record_cause; the event and its payload's values, counted, if the cause has one; the
     * time since the last step, unless flagged; and values of variables that changed, to the end.
     * With WILE_RECORD_VERDICTS, a count and the verdicts come before those values. */
    WILE_RECORD_STEP,
    WILE_RECORD_ACTIVE,     /* the active states, to the end */
    WILE_RECORD_VALUES,     /* variables that changed within a step, to the end */
    WILE_RECORD_EXIT,       /* a state */
    WILE_RECORD_TRANSITION, /* a transition */
    WILE_RECORD_ENTER,      /* a state */
    WILE_RECORD_ACTION,     /* an action; those of updates are left out */
    WILE_RECORD_LOG,        /* an action and a string */
    WILE_RECORD_DROPPED,
    WILE_RECORD_DEFERRED,
    WILE_RECORD_ERROR, /* a string */
    /* Comes before the exit of a choice: verdicts on its branches, and answers, to the end. Each
     * verdict is followed by its merit and its chance, as values. WILE_WHY_FIRES means "was ready".
     */
    WILE_RECORD_CHOICE,

    /* The first byte has no room for the kinds after this one. It holds this, and the real kind
     * follows the slot as a whole number. */
    WILE_RECORD_ESCAPE,
    WILE_RECORD_CALL,      /* in place of ACTION: an action, and its arguments as a string */
    WILE_RECORD_CUT_SHORT, /* the tick had too many instants, so only some of its dt passed */
    /* After a tick, if it has changed: the outermost states that are frozen or paused, to the end.
     * Each is twice its index, plus one if it is frozen. */
    WILE_RECORD_RESTING,
    WILE_RECORD_BROKEN /* a property and a string */
} wile__record_kind;

enum {
    WILE_RECORD_KIND_BITS = 0x0F,
    WILE_RECORD_PLAIN_TICK = 0x10, /* the cause is a tick, and is left out */
    WILE_RECORD_SAME_PACE = 0x20,  /* as much time has passed as before the last tick */
    /* Without it, a tick has the verdicts of the last tick, and an event or a deadline those of the
     * last event or deadline. */
    WILE_RECORD_VERDICTS = 0x40,
    WILE_RECORD_AFTERWARDS = 0x80 /* of values: they are what the step has left behind */
};

_Static_assert((int)WILE_RECORD_ESCAPE == (int)WILE_RECORD_KIND_BITS, "add new kinds at the end");

/* An event is its index, or if the chart lacks it, -1 and its id. */
typedef enum wile__record_cause {
    WILE_CAUSE_ATTACH,
    WILE_CAUSE_START,
    WILE_CAUSE_STOP,
    WILE_CAUSE_LOAD,
    WILE_CAUSE_JUMP, /* the brain changed between calls */
    WILE_CAUSE_TICK,
    WILE_CAUSE_SENT,
    WILE_CAUSE_RAISED,
    WILE_CAUSE_DEADLINE, /* timers have run out, in exact time */
    WILE_CAUSE_COUNT
} wile__record_cause;

static inline bool wile__cause_has_event(wile__record_cause cause)
{
    return cause == WILE_CAUSE_SENT || cause == WILE_CAUSE_RAISED;
}

static inline bool wile__cause_has_verdicts(wile__record_cause cause)
{
    return cause == WILE_CAUSE_TICK || cause == WILE_CAUSE_DEADLINE || wile__cause_has_event(cause);
}

typedef enum wile__record_form {
    WILE_FORM_WHOLE,
    WILE_FORM_FLOAT,
    WILE_FORM_DOUBLE
} wile__record_form;

/* A verdict is a wile_reason, a transition and a detail, both signed. The detail is the rival, the
 * state that defers or freezes, or the time at which a wait ends, which unlike the time to go
 * seldom changes. Three more things can stand in a verdict's place. */
enum {
    /* Of a guard function: 0 or 1, and then its index and argument as a value. */
    WILE_RECORD_ANSWER = 16,
    /* There were more verdicts than fit. */
    WILE_RECORD_OMITTED,
    /* Of one with more than a plain number: 0 or 1, its index, and its arguments as a string. */
    WILE_RECORD_WRITTEN_ANSWER
};

static inline uint32_t wile__record_mix(uint32_t crc, const char *name)
{
    return name ? wile__crc32(crc, name, strlen(name) + 1) : wile__crc32(crc, "", 1);
}

/* Records refer to a chart's parts by index, and the reader makes the chart again from its rows.
 * This shows whether both came to the same order. */
static inline uint32_t wile__record_numbering(const wile_chart *chart)
{
    const wile_chart_info *info = wile_view_chart(chart);
    uint32_t crc = 0;
    for (int i = 0; i < info->state_count; i++)
        crc = wile__record_mix(crc, wile_view_state(chart, i)->name);
    for (int i = 0; i < info->transition_count; i++) {
        int source = wile_view_transition(chart, i)->source;
        crc = wile__record_mix(crc, wile_view_state(chart, source)->name);
    }
    for (int i = 0; i < info->action_count; i++)
        crc = wile__record_mix(crc, wile_view_action(chart, i)->name);
    for (int i = 0; i < info->event_count; i++)
        crc = wile__record_mix(crc, wile_view_event(chart, i)->name);
    for (int i = 0; i < info->variable_count; i++)
        crc = wile__record_mix(crc, wile_view_variable(chart, i)->name);
    for (int i = 0; i < info->predicate_count; i++)
        crc = wile__record_mix(crc, wile_view_predicate(chart, i));
    return crc;
}

#endif
