/* One load of a snapshot, as the files that restore its parts share it. */
#ifndef WILE_LOAD_H
#define WILE_LOAD_H

#include "base/report.h"
#include "engine/step.h"
#include "snapshot/survivors.h"

/* The lines that tell the game what an edit changed. */
typedef struct wile__changes {
    wile__reporter reporter;
    bool any;
} wile__changes;

static inline void wile__note_change(wile__changes *changes, const char *format, ...)
    WILE_PRINTF(2, 3);

static inline void wile__note_change(wile__changes *changes, const char *format, ...)
{
    char buffer[256];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    wile__reporter_line(&changes->reporter, buffer);
    changes->any = true;
}

typedef struct wile__load {
    const wile_chart *chart;
    wile__changes *changes;
    wile__saved_reader records;
    bool still_defers; /* the brain has a place for kept events, or else they are sent again */
    size_t twins_size; /* the most that pairing any record's twins takes */

    /* While it runs. */
    wile__step *step;
    wile__survivors survivors;
    void *twins;
    bool stopped, has_seed;
    /* The resumable state whose copy the records are filling: 0 for none, and -1 if it is gone. */
    int keeper;
    const char *keeper_name;
    bool has_noted_keeper;
} wile__load;

static inline const char *wile__saved_state_name(const wile__saved *record)
{
    return *record->name ? record->name : "the chart";
}

/* ---- load.c ---- */

/* Makes every check that can refuse a snapshot, and changes no brain. */
wile_status wile__load_open(wile__load *load, const char *function, wile_env *env, void *agent,
                            const void *snapshot, size_t size);
wile_status wile__load_run(wile__load *load, const char *function, wile_env *env, void *agent);

/* ---- load_cells.c ---- */

/* Marks every timer and state variable as having no value yet, in the keepers' copies too. */
void wile__unset_cells(wile__load *load);
/* Gives 0 to the timers that still have none. */
void wile__zero_unset_timers(wile__load *load);
void wile__begin_keeper(wile__load *load, const wile__saved *record);
/* Whether the cells of a record's state go on: it resumes, or the keeper in hand remembers it. */
bool wile__takes_cells(wile__load *load, const wile__saved *record);
/* Where such a cell's value goes. */
unsigned char *wile__loaded_cell(const wile__load *load, int offset);
void wile__restore_variable(wile__load *load, const wile__saved *record);
void wile__restore_state_variable(wile__load *load, const wile__saved *record);
void wile__restore_elapsed(wile__load *load, const wile__saved *record);
/* After the last record: reports each `elapsed` that goes on with no saved time. */
void wile__start_new_elapsed(wile__load *load);

/* ---- load_timers.c ---- */

size_t wile__twins_size(const wile_chart *chart, const wile__saved *record);
void wile__restore_twins(wile__load *load, const wile__saved *record);
void wile__restore_version_1_timer(wile__load *load, const wile__saved *record);

/* ---- load_events.c ---- */

/* Sets still_defers. Returns NULL, or why the waiting events do not fit. */
const char *wile__check_room_for_events(wile__load *load);
void wile__restore_delayed(wile__load *load, const wile__saved *record);
void wile__restore_kept(wile__load *load, const wile__saved *record);
/* Once the states are entered: reports each kept event that they have stopped deferring. */
bool wile__note_released_events(wile__load *load);

#endif
