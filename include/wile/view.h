/* Reading a chart. Everything returned lasts as long as the chart and is safe on any thread. Items
 * refer to each other by index, and -1 means none. An index out of range gives NULL. The structs
 * may gain members at their ends. */
#ifndef WILE_VIEW_H
#define WILE_VIEW_H

#include <wile/row.h>

WILE_BEGIN_C_

/* A run of consecutive indices. */
typedef struct wile_span {
    int first, count;
} wile_span;

typedef struct wile_list {
    const int *items;
    int count;
} wile_list;

/* Where something was declared. `file` is never NULL. */
typedef struct wile_place {
    const char *file;
    int line;
} wile_place;

typedef struct wile_chart_info {
    const char *name;
    size_t brain_size; /* the bytes that a brain needs */
    size_t agent_size; /* 0 if the chart knows no agent type */
    int state_count, transition_count, action_count, event_count, variable_count, predicate_count;
    int max_leaves; /* the most that can be active at once */
    int limits[8];  /* as declared, by wile_limit; 0 for the default */
    bool runnable;  /* false if it holds something that only draws */
    bool exact_time;
    int constant_count, mount_count;
    int property_count, range_count;
} wile_chart_info;

typedef enum wile_state_kind {
    WILE_KIND_LEAF,
    WILE_KIND_COMPOUND,
    WILE_KIND_PARALLEL,
    WILE_KIND_FINAL,
    WILE_KIND_CHOICE,
    WILE_KIND_HISTORY,
    WILE_KIND_DEEP_HISTORY
} wile_state_kind;

/* States are numbered in document order. State 0 is the chart itself: a nameless compound that is
 * never left. It has no entry, update or exit actions, but may have transitions and histories. The
 * children of s are: for (c = s + 1; c < end of s; c = end of c). */
typedef struct wile_state_info {
    const char *name;
    const char *label; /* the shortest unambiguous name, such as "Melee" or "Combat/Idle" */
    const char *alias; /* a second name for references, or NULL */
    wile_state_kind kind;
    int parent, depth;
    int end;               /* one past its last descendant */
    wile_span transitions; /* in declaration order */
    wile_span entry, update, exit, initial_actions;
    wile_span unsupported; /* actions that name what it holds and cannot run */
    wile_list initial;     /* states: a compound's default, or a history's if it has one */
    wile_list deferred;    /* events */
    bool defers_all;
    const char *pause; /* an expression, or NULL */
    const char *allow; /* silenced lint rules, separated by spaces, or NULL */
    wile_place place;

    int mount;          /* the copy of a part that it belongs to */
    bool is_sequence;   /* a compound whose children follow each other */
    bool no_repeat;     /* of a choice */
    bool is_task;       /* one of its callbacks may complete it, with any outcome */
    const char *freeze; /* an expression, or NULL */
    int completion;     /* the event of its completing, with any outcome */
    wile_span outcomes; /* further such events, one for each outcome that something waits for */
} wile_state_info;

typedef struct wile_transition_info {
    const char *label; /* for people, such as "Alive -> Dead"; not unique, and cut if very long */
    int source;
    wile_list targets; /* states; none if targetless */
    wile_list events;
    bool polled, wildcard, eventless;
    bool local; /* as declared */
    int priority;
    const char *guard; /* one expression for all its guards, a function as `name()`; or NULL */
    const char *weight, *score;                            /* expressions, or NULL */
    const char *after_computed;                            /* an expression in seconds, or NULL */
    wile_time after, after_longest, every, cooldown, held; /* -1 where absent */
    wile_span actions;
    const char *allow;
    wile_place place;

    int mount;
    bool implied;     /* nobody wrote it: its source is a child of a sequence */
    bool resumes;     /* its targets' timers and variables go on from where they were left */
    bool at_deadline; /* exact time tries it when its timer runs out; it also counts as polled */
    bool is_else_;    /* its priority is not the author's, but puts a text file's `else` last */
    /* The expression behind a duration that is more than a number and a unit, or NULL. If only an
     * agent can work it out, the duration above is 0, or for a lone `after`, after_computed. */
    const char *after_text, *after_longest_text, *every_text, *cooldown_text, *held_text;
} wile_transition_info;

/* Conditionals are flat: IF, its actions, any ELSEs with theirs, END. */
typedef enum wile_action_kind {
    WILE_ACTION_CALL,   /* name, argument */
    WILE_ACTION_RAISE,  /* event */
    WILE_ACTION_SEND,   /* event, delay; name is the id for cancelling, or NULL */
    WILE_ACTION_CANCEL, /* name */
    WILE_ACTION_ASSIGN, /* name, expression */
    WILE_ACTION_LOG,    /* name is the label; it and the expression may be NULL */
    WILE_ACTION_IF,     /* expression */
    WILE_ACTION_ELSE,   /* expression, or NULL */
    WILE_ACTION_END,
    WILE_ACTION_UNSUPPORTED, /* name; expression is its id, its source or its first words, or NULL
                              */
    WILE_ACTION_FINISH       /* state; name is the outcome, or NULL */
} wile_action_kind;

typedef struct wile_action_info {
    wile_action_kind kind;
    const char *name;
    const char *expression;
    bool has_argument;
    double argument;
    int event;
    wile_time delay;
    wile_place place;

    const char *arguments;  /* as written, if they are more than one plain number; or NULL */
    const char *delay_text; /* as a transition's after_text */
    int state;              /* in which it is written */
} wile_action_info;

/* A member of a payload that expressions can read. */
typedef struct wile_payload_info {
    const char *name;
    wile_type type;
    size_t offset;
} wile_payload_info;

/* Under allow_unbound, an event with no declaration may carry one double for each `_event.data`
 * name in the chart, or no payload. */
typedef struct wile_event_info {
    const char *name;
    int id;        /* what wile_send takes */
    int prefix;    /* the event with the longest name that also matches this one */
    int completes; /* the state whose completion it announces */
    size_t payload_size;
    const wile_payload_info *members;
    int member_count;
    const char *outcome; /* with which that state completes, or NULL for any */
} wile_event_info;

/* The values that the game may give something, both ends included. Nothing enforces it. */
typedef struct wile_range_info {
    const char *name;   /* such as "hp" or "event.damage" */
    int variable;       /* or -1 for a member of payloads */
    const char *member; /* such as "damage", or NULL */
    double low, high;
    const char *bounds; /* as written, such as "0, MAX_HP" */
    wile_place place;
} wile_range_info;

/* A name that expressions can read. */
typedef struct wile_variable_info {
    const char *name;
    wile_type type;
    bool is_field;     /* it belongs to the game's agent, or stands in for one that does */
    const char *first; /* the expression for its first value in the brain, or NULL */
    wile_place place;

    /* A state variable exists while this state is active. Its `name` starts with the state's, as in
     * "Search.tries", and `own_name` is "tries". For the rest, state is -1 and the names agree. */
    int state;
    const char *own_name;
    const char *enumeration;      /* the enum whose names its values have, or NULL */
    bool is_read_only;            /* it has a getter and no setter */
    const wile_range_info *range; /* or NULL */
    bool in_world;                /* it is a member of the wile_env's world */
} wile_variable_info;

typedef struct wile_constant_info {
    const char *name;
    const char *expression; /* or NULL, if its value was given as a number */
    wile_argument value;
    const char *enumeration; /* the enum that it belongs to, or NULL */
    wile_place place;
} wile_constant_info;

/* One copy of a part. Its contents are among those of `state`. */
typedef struct wile_mount_info {
    const char *part;
    const char *parameters, *arguments; /* as written; "" for none */
    int state;
    int outer; /* the copy that mounts this one */
    wile_place place;
} wile_mount_info;

/* A `never` or a `whenever`. They are numbered in the order of their states. */
typedef struct wile_property_info {
    const char *text; /* for people, such as "whenever hp <= 0 reach Dead within 100ms" */
    int state;        /* it is judged while this is active */
    const char *condition;
    int goal;                /* the state to reach; -1 for a `never` */
    wile_time within;        /* -1 for a `never`; 0 if only an agent can work it out */
    const char *within_text; /* as a transition's after_text */
    int mount;
    wile_place place;
} wile_property_info;

WILE_API const wile_chart_info *wile_view_chart(const wile_chart *chart);
WILE_API const wile_state_info *wile_view_state(const wile_chart *chart, int index);
WILE_API const wile_transition_info *wile_view_transition(const wile_chart *chart, int index);
WILE_API const wile_action_info *wile_view_action(const wile_chart *chart, int index);
WILE_API const wile_event_info *wile_view_event(const wile_chart *chart, int index);
WILE_API const wile_variable_info *wile_view_variable(const wile_chart *chart, int index);
WILE_API const wile_constant_info *wile_view_constant(const wile_chart *chart, int index);
WILE_API const wile_mount_info *wile_view_mount(const wile_chart *chart, int index);
WILE_API const wile_property_info *wile_view_property(const wile_chart *chart, int index);
WILE_API const wile_range_info *wile_view_range(const wile_chart *chart, int index);
/* The name of a guard function that the chart calls. */
WILE_API const char *wile_view_predicate(const wile_chart *chart, int index);

/* The chart as it was written, for writing it again: one outline that points at no other. Each part
 * is defined once, at the top level, and mounted by name. A variant's edits have been made, except
 * those inside a copy of a part. Returns the number of rows, and stores up to `capacity` of them.
 */
WILE_API size_t wile_view_outline(const wile_chart *chart, wile_row *rows, size_t capacity);

/* The state with this name, path or alias. Returns -1 if there is none or more than one, and says
 * which in `report` unless that is NULL. */
WILE_API int wile_find_state(const wile_chart *chart, const char *name, wile_report *report);
/* The index of a field or variable, or -1. A state variable's own name will do if it is unique. */
WILE_API int wile_find_variable(const wile_chart *chart, const char *name);
/* The index of the event with this id, or -1. */
WILE_API int wile_find_event(const wile_chart *chart, int id);
/* The id to send for a name: that event's, its longest known prefix's, or WILE_EVENT_UNNAMED. */
WILE_API int wile_event_id(const wile_chart *chart, const char *name);

WILE_END_C_

#endif
