/* The data under the outline macros: a chart's declaration is one flat array of rows. Only code
 * that generates charts, such as a file reader, needs this header. */
#ifndef WILE_ROW_H
#define WILE_ROW_H

#include <wile/call.h>

WILE_BEGIN_C_

/* Each comment names the members that the kind uses; the rest are zero. A kind marked [] opens a
 * block, which WILE_ROW_END closes. An "event" is a name in `text`, or an id in `a` if that is
 * NULL. A "duration" is nanoseconds in `a`, or an expression in `text`. "Arguments" are a number if
 * `a` is nonzero, or else expressions in `detail`, separated by commas. Beside a number, `detail`
 * may spell it, and if it spells a constant of the chart then that is the argument. */
typedef enum wile_row_kind {
    WILE_ROW_END, /* closes a block, or the whole outline */
    WILE_ROW_USE, /* part */

    /* Declarations hold for the whole chart, wherever they stand. */
    WILE_ROW_NAME,        /* text; the first one names the chart */
    WILE_ROW_AGENT,       /* a brain offset, b brain size, c agent size */
    WILE_ROW_FIELD,       /* text, a offset, b wile_type, c agent size */
    WILE_ROW_VARIABLE,    /* text, detail first value; c nonzero: stands for a field of type b */
    WILE_ROW_EVENT,       /* text, a id, b payload size, detail its type's name or NULL */
    WILE_ROW_PAYLOAD,     /* text, a offset, b wile_type, c event id, detail as for its event */
    WILE_ROW_BIND_ACTION, /* text, action, batch, part holds the context */
    WILE_ROW_BIND_GUARD,  /* text, guard, part holds the context */
    WILE_ROW_LIMIT,       /* a wile_limit, b value */

    /* States: text is the name; detail is a second name for references, such as a file's id. */
    WILE_ROW_STATE,    /* [] */
    WILE_ROW_PARALLEL, /* [] */
    WILE_ROW_FINAL,    /* [] */
    WILE_ROW_CHOICE,   /* [] */
    WILE_ROW_HISTORY,  /* [] a nonzero: deep */

    /* In a state. */
    WILE_ROW_INITIAL,    /* [] targets and actions; in a history, its default */
    WILE_ROW_ENTRY,      /* [] actions */
    WILE_ROW_EXIT,       /* [] actions */
    WILE_ROW_UPDATE,     /* [] actions */
    WILE_ROW_PAUSE,      /* text expression */
    WILE_ROW_DEFER,      /* event */
    WILE_ROW_ALLOW,      /* text lint rules; also in a transition */
    WILE_ROW_TRANSITION, /* [] the kinds below, and actions; polled if it has no trigger */

    /* In a transition. */
    WILE_ROW_TARGET,   /* text */
    WILE_ROW_ON,       /* event; the name may be "*" or "wile.tick" */
    WILE_ROW_ON_DONE,  /* the source's own completion; text its outcome, or NULL for any */
    WILE_ROW_ALWAYS,   /* eventless */
    WILE_ROW_WHEN,     /* text expression */
    WILE_ROW_IF,       /* text name, guard, arguments */
    WILE_ROW_PRIORITY, /* a */
    WILE_ROW_LOCAL,
    WILE_ROW_RESUME,   /* enter the target through its history; a nonzero: deep; b: timers too */
    WILE_ROW_AFTER,    /* duration; if c is nonzero, drawn up to b, or detail. With number 0,
                          a lone number in text counts as seconds. */
    WILE_ROW_EVERY,    /* duration */
    WILE_ROW_COOLDOWN, /* duration */
    WILE_ROW_HELD,     /* duration */
    WILE_ROW_WEIGHT,   /* text expression, or number if that is NULL */
    WILE_ROW_SCORE,    /* text expression */

    /* Actions. */
    WILE_ROW_CALL,   /* text name, action, batch, arguments */
    WILE_ROW_RAISE,  /* event */
    WILE_ROW_SEND,   /* event, b delay, detail id for cancelling */
    WILE_ROW_CANCEL, /* text id */
    WILE_ROW_ASSIGN, /* text name, detail expression */
    WILE_ROW_LOG,    /* text label, detail expression; either may be NULL */
    WILE_ROW_BRANCH, /* [] text condition; actions and WILE_ROW_ELSE */
    WILE_ROW_ELSE,   /* text condition, or NULL */
    /* text names something that draws but cannot run; detail is why, or if a is 1 tells it from
     * others of its kind. May stand anywhere. */
    WILE_ROW_UNSUPPORTED,

    /* More declarations. */
    WILE_ROW_EXACT_TIME,
    WILE_ROW_CONSTANT,    /* text; detail expression, or if a is set number: seconds if b is */
    WILE_ROW_ENUM,        /* [] text; constants, of which one with no value counts on */
    WILE_ROW_ENUM_OF,     /* text a field, a variable or event.member; detail its enum */
    WILE_ROW_WORLD_FIELD, /* text, a offset, b wile_type, c world size */
    WILE_ROW_GETTER,      /* text, b wile_type, guard holds the getter, part the context; a nonzero:
                             action is its setter */
    WILE_ROW_TAKES,       /* text a function's name, detail the sorts of its arguments */
    WILE_ROW_NEEDS,       /* text a function's name, b payload size, detail its type's name */

    /* Parts. */
    WILE_ROW_PART,          /* [] text name, detail parameters; contents for a state */
    WILE_ROW_MOUNT,         /* text name, detail arguments; part, if not NULL, defines it */
    WILE_ROW_PRIVATE_EVENT, /* text; in a part */

    /* More states, and more in a state. */
    WILE_ROW_SEQUENCE,       /* [] as the other states */
    WILE_ROW_STATE_VARIABLE, /* text, detail its value on entry */
    WILE_ROW_FREEZE,         /* text expression */
    WILE_ROW_NO_REPEAT,      /* in a choice */

    /* More actions. */
    WILE_ROW_FINISH, /* text outcome, or NULL */
    WILE_ROW_DELAY,  /* text, if not NULL, is the duration of the send or whenever before */

    /* Variants, at the top of a chart. In the last three, text refers to a state. */
    WILE_ROW_EXTENDS, /* part is the base; constants and variables after it give new values */
    WILE_ROW_REPLACE, /* [] its new contents; a its new wile_row_kind, or 0 to keep its kind */
    WILE_ROW_EXTEND,  /* [] further contents */
    WILE_ROW_REMOVE,

    /* What a chart claims about itself. None of them changes how it runs. */
    WILE_ROW_NEVER,    /* text expression */
    WILE_ROW_WHENEVER, /* text expression, detail the state to reach, a nanoseconds to reach it in
                        */
    WILE_ROW_RANGE     /* text a field, a variable or event.member; detail "low, high" */
} wile_row_kind;

/* The capacities that a chart can set for itself. */
typedef enum wile_limit {
    WILE_LIMIT_QUEUED,    /* raised events, and sent events, waiting within a call: 32 each */
    WILE_LIMIT_DEFERRED,  /* deferred events in a brain: 4 */
    WILE_LIMIT_DELAYED,   /* delayed sends in a brain: 4, or one for each in the chart up to 64 */
    WILE_LIMIT_MICROSTEPS /* in one call: 1,024 */
} wile_limit;

/* A row for a function, with `c` nonzero, counts as bound even if its pointer is NULL. */
typedef struct wile_row {
    wile_row_kind kind;
    int line;
    const char *file;
    const char *text;
    const char *detail;
    int64_t a, b, c;
    double number;
    wile_action_fn *action;
    wile_batch_fn *batch;
    wile_guard_fn *guard;
    const struct wile_row *part;
} wile_row;

WILE_END_C_

#endif
