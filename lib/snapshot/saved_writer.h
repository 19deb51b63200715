/* The writer counts every byte and stores those that fit, so the same code measures a snapshot and
 * writes it. */
#ifndef WILE_SAVED_WRITER_H
#define WILE_SAVED_WRITER_H

#include "snapshot/snapshot_format.h"

typedef struct snapshot_writer {
    const wile_chart *chart;
    const unsigned char *brain;
    unsigned char *bytes;
    size_t size, capacity;
    int keeper; /* the resumable state whose copy of its cells is being saved, or 0 */
} snapshot_writer;

static inline void save_number(snapshot_writer *writer, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++, writer->size++)
        if (writer->size < writer->capacity)
            writer->bytes[writer->size] = (unsigned char)(value >> 8 * i);
}

static inline void save_string(snapshot_writer *writer, const char *string)
{
    size_t length = strlen(string);
    for (size_t i = 0; i <= length; i++)
        save_number(writer, (unsigned char)string[i], 1);
}

static inline void save_path(snapshot_writer *writer, int index)
{
    const wile_state_info *state = &writer->chart->states[index].info;
    if (!index)
        return;
    save_path(writer, state->parent);
    save_string(writer, state->name);
    save_number(writer, wile__names_unique(&writer->chart->names, state->name) == index, 1);
}

static inline void save_state(snapshot_writer *writer, unsigned tag, int state)
{
    save_number(writer, tag, 1);
    save_number(writer, (uint64_t)writer->chart->states[state].info.depth, 1);
    save_path(writer, state);
}

/* ---- save_cells.c ---- */

void wile__save_timers(snapshot_writer *writer);
/* The chart's variables, and those of the active states with their `elapsed`. */
void wile__save_values(snapshot_writer *writer);
/* What the resumable states keep. */
void wile__save_keepers(snapshot_writer *writer);

#endif
