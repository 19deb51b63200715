/* Writing a chart's tables as constant data.
 *
 * Each record is written with all its members in order, and no designators. That is short, and if a
 * struct gains a member that emit_records.c lacks, the compiler says so in the tests. What the
 * records point at goes into pools, which come before them in the output. */
#ifndef WILE_TABLE_WRITER_H
#define WILE_TABLE_WRITER_H

#include "compile/generator.h"

/* An array that grows as records point into it. */
typedef struct wile__c_pool {
    wile__text items;
    int count;
} wile__c_pool;

typedef struct wile__table_writer {
    wile__generator *g;
    wile__text *out;
    bool is_first; /* no comma is due */

    wile__text texts; /* named arrays of char */
    wile__map text_numbers;
    int text_count;
    wile__c_pool ints, arguments, members, uses;
    wile__text tables;
    wile__map source_starts; /* the end of an expression's text, to its first node there */

    wile__text packed; /* rows that wait for their line */
    wile_row last_row;
} wile__table_writer;

/* ---- table_writer.c: one member of a record ---- */

wile__text *wile__next_member(wile__table_writer *w);
void wile__open_brace(wile__table_writer *w);
void wile__close_brace(wile__table_writer *w);
void wile__new_line(wile__table_writer *w);
void wile__put_whole(wile__table_writer *w, int64_t value);
void wile__put_size(wile__table_writer *w, size_t size);
void wile__put_real(wile__table_writer *w, double value);
/* The number of a named array that holds these bytes, which must last, and a 0. */
int wile__pooled_text(wile__table_writer *w, const char *bytes, size_t length);
/* C does not promise that a literal can be long. */
void wile__put_bytes(wile__table_writer *w, const char *bytes, size_t length);
void wile__put_string(wile__table_writer *w, const char *string);
void wile__put_ints(wile__table_writer *w, const int *items, int count);
void wile__put_array(wile__table_writer *w, const int *items, int count);
void wile__put_span(wile__table_writer *w, wile_span span);
void wile__put_list(wile__table_writer *w, wile_list list);
void wile__put_place(wile__table_writer *w, wile_place place);
/* The name of a table of `count` records, as a pointer that is not const. */
void wile__put_table(wile__table_writer *w, const char *name, int count);
void wile__put_c(wile__table_writer *w, const char *format, const char *words);
/* Sends what follows to a pool, as its next item, until wile__leave_pool. Returns where it was
 * going. */
wile__text *wile__enter_pool(wile__table_writer *w, wile__c_pool *pool);
void wile__leave_pool(wile__table_writer *w, wile__text *before);

/* These work on the `w` in scope. */
#define WILE_OPEN wile__open_brace(w)
#define WILE_CLOSE wile__close_brace(w)
#define WILE_PUT(member)                                                                           \
    _Generic((member), const char *: wile__put_string, double: wile__put_real, wile_span: wile__put_span,            \
             wile_list: wile__put_list, wile_place: wile__put_place, default: wile__put_whole)(w, member)

/* ---- emit_records.c: the members of the record at an index ---- */

void wile__put_state(wile__table_writer *w, int index);
void wile__put_transition(wile__table_writer *w, int index);
void wile__put_action(wile__table_writer *w, int index);
void wile__put_event(wile__table_writer *w, int index);
void wile__put_variable(wile__table_writer *w, int index);
void wile__put_node(wile__table_writer *w, int index);
void wile__put_constant(wile__table_writer *w, int index);
void wile__put_mount(wile__table_writer *w, int index);
void wile__put_property(wile__table_writer *w, int index);
void wile__put_range(wile__table_writer *w, int index);
void wile__put_cells(wile__table_writer *w, int index);
void wile__put_name(wile__table_writer *w, int index);
void wile__put_namesakes(wile__table_writer *w, int index);

#endif
