/* The traits of every kind of row, state and action. The public enums grow at their ends, so their
 * order means nothing: ask this table, and never compare two kinds with < or >.
 *
 * Each table is a switch with no default, so that the compiler points here when a kind is added.
 * All of it is inline, because libraries outside the core use it too. */
#ifndef WILE_KINDS_H
#define WILE_KINDS_H

#include <wile/row.h>
#include <wile/view.h>

/* ---- Rows ---- */

/* An array indexed by row kind has this size, which leaves room for the enum to grow. */
enum { WILE_ROW_KIND_ROOM = 128 };

/* A text file's `else` is a WILE_ROW_PRIORITY with this in `c`. The reader settles its number once
 * all files are read. */
enum { WILE_PRIORITY_IS_ELSE = 1 };

typedef enum wile__row_trait {
    WILE_ROW_IS_STRUCTURE = 1 << 0,   /* shapes an outline, and is gone once that is a tree */
    WILE_ROW_IS_DECLARATION = 1 << 1, /* stands in any state, and holds for the whole chart */
    WILE_ROW_IS_STATE = 1 << 2,
    WILE_ROW_IS_ACTION = 1 << 3,
    WILE_ROW_OPENS_BLOCK = 1 << 4, /* holds the rows up to its WILE_ROW_END */

    /* Where else it may stand. */
    WILE_ROW_IN_STATE = 1 << 5,
    WILE_ROW_AT_TOP = 1 << 6,
    WILE_ROW_IN_HISTORY = 1 << 7,
    WILE_ROW_IN_TRANSITION = 1 << 8,
    WILE_ROW_IN_INITIAL = 1 << 9,

    WILE_ROW_ONCE = 1 << 10,        /* a transition may have only one */
    WILE_ROW_IS_EXPANDED = 1 << 11, /* makes the chart that runs differ from the one written */
    WILE_ROW_IS_EDIT = 1 << 12,     /* a variant's change to a state */
    WILE_ROW_NAMES_EVENT = 1 << 13  /* by `text`, or else by the id in `a` */
} wile__row_trait;

/* 0 for a kind that this version does not know. */
static inline unsigned wile__row_traits(wile_row_kind kind)
{
    enum {
        ANY_STATE = WILE_ROW_IN_STATE | WILE_ROW_AT_TOP,
        DECLARATION = WILE_ROW_IS_DECLARATION | ANY_STATE,
        BLOCK = WILE_ROW_OPENS_BLOCK,
        STATE = WILE_ROW_IS_STATE | BLOCK | ANY_STATE,
        EDIT = WILE_ROW_IS_EDIT | WILE_ROW_IS_EXPANDED | ANY_STATE,
        OPTION = WILE_ROW_IN_TRANSITION,
        ACTION = WILE_ROW_IS_ACTION
    };
    /* clang-format off */
    switch (kind) {
    case WILE_ROW_END:
    case WILE_ROW_USE:
    case WILE_ROW_EXTENDS:     return WILE_ROW_IS_STRUCTURE;

    case WILE_ROW_NAME:
    case WILE_ROW_AGENT:
    case WILE_ROW_FIELD:
    case WILE_ROW_VARIABLE:
    case WILE_ROW_EVENT:
    case WILE_ROW_PAYLOAD:
    case WILE_ROW_BIND_ACTION:
    case WILE_ROW_BIND_GUARD:
    case WILE_ROW_LIMIT:
    case WILE_ROW_EXACT_TIME:
    case WILE_ROW_CONSTANT:
    case WILE_ROW_ENUM_OF:
    case WILE_ROW_WORLD_FIELD:
    case WILE_ROW_GETTER:
    case WILE_ROW_TAKES:
    case WILE_ROW_RANGE:
    case WILE_ROW_NEEDS:       return DECLARATION;
    case WILE_ROW_ENUM:        return DECLARATION | BLOCK;

    case WILE_ROW_PART:        return DECLARATION | BLOCK | WILE_ROW_IS_EXPANDED;
    case WILE_ROW_MOUNT:       return ANY_STATE | WILE_ROW_IS_EXPANDED;
    case WILE_ROW_REPLACE:
    case WILE_ROW_EXTEND:      return EDIT | BLOCK;
    case WILE_ROW_REMOVE:      return EDIT;

    case WILE_ROW_STATE:
    case WILE_ROW_PARALLEL:
    case WILE_ROW_FINAL:
    case WILE_ROW_CHOICE:
    case WILE_ROW_SEQUENCE:
    case WILE_ROW_HISTORY:     return STATE;

    case WILE_ROW_INITIAL:     return BLOCK | ANY_STATE | WILE_ROW_IN_HISTORY;
    case WILE_ROW_TRANSITION:  return BLOCK | ANY_STATE;
    case WILE_ROW_ENTRY:
    case WILE_ROW_EXIT:
    case WILE_ROW_UPDATE:      return BLOCK | WILE_ROW_IN_STATE;
    case WILE_ROW_NEVER:
    case WILE_ROW_WHENEVER:
    case WILE_ROW_PRIVATE_EVENT:
    case WILE_ROW_STATE_VARIABLE: return ANY_STATE;
    case WILE_ROW_PAUSE:
    case WILE_ROW_FREEZE:
    case WILE_ROW_NO_REPEAT:   return WILE_ROW_IN_STATE;
    case WILE_ROW_DEFER:       return WILE_ROW_IN_STATE | WILE_ROW_NAMES_EVENT;
    case WILE_ROW_ALLOW:       return ANY_STATE | WILE_ROW_IN_HISTORY | OPTION;

    case WILE_ROW_TARGET:      return OPTION | WILE_ROW_IN_INITIAL;
    case WILE_ROW_ON:          return OPTION | WILE_ROW_NAMES_EVENT;
    case WILE_ROW_ON_DONE:
    case WILE_ROW_ALWAYS:
    case WILE_ROW_WHEN:
    case WILE_ROW_IF:          return OPTION;
    case WILE_ROW_PRIORITY:
    case WILE_ROW_LOCAL:
    case WILE_ROW_RESUME:
    case WILE_ROW_AFTER:
    case WILE_ROW_EVERY:
    case WILE_ROW_COOLDOWN:
    case WILE_ROW_HELD:
    case WILE_ROW_WEIGHT:
    case WILE_ROW_SCORE:       return OPTION | WILE_ROW_ONCE;

    case WILE_ROW_RAISE:
    case WILE_ROW_SEND:        return ACTION | WILE_ROW_NAMES_EVENT;
    case WILE_ROW_CALL:
    case WILE_ROW_CANCEL:
    case WILE_ROW_ASSIGN:
    case WILE_ROW_LOG:
    case WILE_ROW_FINISH:
    case WILE_ROW_DELAY:
    case WILE_ROW_ELSE:        return ACTION;
    case WILE_ROW_BRANCH:      return ACTION | BLOCK;
    case WILE_ROW_UNSUPPORTED: return ACTION | ANY_STATE | WILE_ROW_IN_HISTORY;
    }
    /* clang-format on */
    return 0;
}

static inline bool wile__row_has(wile_row_kind kind, wile__row_trait trait)
{
    return (wile__row_traits(kind) & (unsigned)trait) != 0;
}

static inline bool wile__is_state_row(wile_row_kind kind)
{
    return wile__row_has(kind, WILE_ROW_IS_STATE);
}

/* Whether, with WILE_NAMES_ONLY, its `detail` holds the words of its macro. */
static inline bool wile__row_spells_c(wile_row_kind kind)
{
    return kind == WILE_ROW_AGENT || kind == WILE_ROW_FIELD || kind == WILE_ROW_WORLD_FIELD ||
           kind == WILE_ROW_GETTER || kind == WILE_ROW_BIND_ACTION || kind == WILE_ROW_BIND_GUARD;
}

static inline bool wile__opens_block(wile_row_kind kind)
{
    return wile__row_has(kind, WILE_ROW_OPENS_BLOCK);
}

/* ---- States ---- */

typedef enum wile__state_trait {
    WILE_KIND_IS_ORDINARY = 1 << 0, /* written as a plain state, with children or without */
    WILE_KIND_IS_LEAF = 1 << 1,     /* can be active with nothing active below it */
    WILE_KIND_IS_HISTORY = 1 << 2   /* stands for other states, and is never active */
} wile__state_trait;

static inline unsigned wile__state_traits(wile_state_kind kind)
{
    /* clang-format off */
    switch (kind) {
    case WILE_KIND_LEAF:         return WILE_KIND_IS_ORDINARY | WILE_KIND_IS_LEAF;
    case WILE_KIND_COMPOUND:     return WILE_KIND_IS_ORDINARY;
    case WILE_KIND_PARALLEL:     return 0;
    case WILE_KIND_FINAL:
    case WILE_KIND_CHOICE:       return WILE_KIND_IS_LEAF;
    case WILE_KIND_HISTORY:
    case WILE_KIND_DEEP_HISTORY: return WILE_KIND_IS_HISTORY;
    }
    /* clang-format on */
    return 0;
}

static inline bool wile__kind_has(wile_state_kind kind, wile__state_trait trait)
{
    return (wile__state_traits(kind) & (unsigned)trait) != 0;
}

static inline bool wile__is_history_kind(wile_state_kind kind)
{
    return wile__kind_has(kind, WILE_KIND_IS_HISTORY);
}

/* ---- Actions ---- */

typedef enum wile__action_trait {
    WILE_ACTION_SENDS_EVENT = 1 << 0,   /* its `event` goes to the agent itself */
    WILE_ACTION_IS_CONDITIONAL = 1 << 1 /* marks where a branch of actions starts or ends */
} wile__action_trait;

static inline unsigned wile__action_traits(wile_action_kind kind)
{
    /* clang-format off */
    switch (kind) {
    case WILE_ACTION_RAISE:
    case WILE_ACTION_SEND:        return WILE_ACTION_SENDS_EVENT;
    case WILE_ACTION_IF:
    case WILE_ACTION_ELSE:
    case WILE_ACTION_END:         return WILE_ACTION_IS_CONDITIONAL;
    case WILE_ACTION_CALL:
    case WILE_ACTION_CANCEL:
    case WILE_ACTION_ASSIGN:
    case WILE_ACTION_LOG:
    case WILE_ACTION_FINISH:
    case WILE_ACTION_UNSUPPORTED: return 0;
    }
    /* clang-format on */
    return 0;
}

static inline bool wile__action_has(wile_action_kind kind, wile__action_trait trait)
{
    return (wile__action_traits(kind) & (unsigned)trait) != 0;
}

#endif
