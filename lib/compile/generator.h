/* What the parts of the generator share. compile.c has the method.
 *
 * The output may be in one source file with the game's own, so each name in it starts with the
 * chart's and ends in an underscore, and so do its local variables: `step_`, `brain_`, `agent_`. */
#ifndef WILE_GENERATOR_H
#define WILE_GENERATOR_H

#include "tuned/plan.h"

#include <wile/detail/code.h>
#include <wile/detail/compile.h>

/* A function, or a member of a struct, as the game's source spells it. Any may be NULL. */
typedef struct wile__c_name {
    const char *name;    /* the function, the getter or the member */
    const char *owner;   /* of a member: its struct's type */
    const char *setter;  /* of a getter */
    const char *context; /* of a function */
} wile__c_name;

/* The move of a transition from the leaf that asked last. */
typedef struct wile__known_move {
    int leaf, move;
} wile__known_move;

typedef struct wile__generator {
    const wile_chart *chart;
    const wile__compile_options *options;
    const char *name;
    wile__arena arena;        /* holds all that follows, and shows if memory has run out */
    const wile__plans *plans; /* or NULL */

    /* game_names.c */
    wile__map c_names; /* (a wile_row_kind, a name) to an index in `spelt` */
    wile__c_name *spelt;
    int spelt_count, spelt_capacity;
    wile__c_name brain;
    const char *agent_type; /* or NULL */
    const char *unspelt;    /* a field that has no name in C, if any */

    /* emit_actions.c */
    wile__text blocks; /* a function for each longer block of actions */
    bool *has_block;   /* by its first action */

    /* emit_moves.c */
    wile__text moves;     /* the cases of `take` */
    wile__map move_texts; /* (a transition, the code for it) to a move */
    wile__text inherited; /* the transition of each further move */
    int move_count;
    wile__known_move *known_moves; /* by transition */
    unsigned char *blank_brain;
    int routes_left; /* of inherited transitions, for the leaf in hand */
    bool lacks_routes;
} wile__generator;

/* ---- c_text.c ---- */

/* An empty text, for wile__keep_text to end. */
wile__text wile__new_text(const wile__generator *g);
/* Frees the text, and returns a copy that lasts as long as the generator; "" if memory ran out. */
const char *wile__keep_text(wile__generator *g, wile__text *text);
/* As printf, with the chart's name for each @. The arguments must be safe as C. */
void wile__emit(const wile__generator *g, wile__text *out, const char *format, ...)
    WILE_PRINTF(3, 4);
/* These make any text safe. A comment comes with a space before it. */
void wile__emit_comment(wile__text *out, const char *first, const char *second);
void wile__emit_literal(wile__text *out, const char *bytes, size_t length);
void wile__emit_identifier(wile__text *out, const char *name);
void wile__emit_double(wile__text *out, double value);
void wile__emit_whole(wile__text *out, int64_t value);
bool wile__is_identifier(const char *name);
/* A function of `step_`, with the local variables that its body uses. */
void wile__emit_function(const wile__generator *g, wile__text *out, const char *head,
                         const char *body);

/* ---- game_names.c ---- */

void wile__find_c_names(wile__generator *g);
/* `kind` is WILE_ROW_BIND_ACTION, WILE_ROW_BIND_GUARD, or WILE_ROW_FIELD for a field of any sort.
 */
wile__c_name wile__c_name_of(wile__generator *g, wile_row_kind kind, const char *name);
/* A file as the output names it, the same in any checkout. `file` may be NULL. */
const char *wile__file_in_c(const wile__generator *g, const char *file);
/* Declares each function that the chart calls. */
void wile__emit_prototypes(wile__generator *g, wile__text *out);
/* Checks that the game's types are those that the chart was compiled with. */
void wile__emit_assertions(wile__generator *g, wile__text *out);

/* ---- emit_expressions.c ---- */

typedef enum wile__moment { WILE_BETWEEN_MICROSTEPS, WILE_AT_ANY_TIME } wile__moment;

/* An expression as a condition that `&&` can take, and as a double. */
void wile__emit_test(wile__generator *g, wile__text *out, int root, wile__moment moment);
void wile__emit_value(wile__generator *g, wile__text *out, int root);

/* ---- emit_actions.c ---- */

/* Statements within a case, for the block of actions that starts at `first`. */
void wile__emit_block(wile__generator *g, wile__text *out, int first);

/* ---- emit_moves.c ---- */

/* The move for a transition from a leaf. `route` may be NULL. */
int wile__move_of(wile__generator *g, int leaf, int transition, const wile__op *route);

/* ---- emit_code.c and emit_tables.c ---- */

/* The functions, up to the members of the wile_code. */
void wile__emit_code(wile__generator *g, wile__text *out);
/* The chart as constant data. It needs a declaration of the wile_code. */
void wile__emit_tables(wile__generator *g, wile__text *out);

#endif
