/* Vocabulary that every other header shares: version, status, reports, time and memory. */
#ifndef WILE_BASE_H
#define WILE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WILE_VERSION_MAJOR 1
#define WILE_VERSION_MINOR 1
#define WILE_VERSION_PATCH 0

#if defined(_WIN32) && defined(WILE_EXPORTS)
#define WILE_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(WILE_EXPORTS)
#define WILE_API __attribute__((visibility("default")))
#else
#define WILE_API
#endif

/* Names that end in an underscore serve the headers and may change. */
/* clang-format off */
#ifdef __cplusplus
#define WILE_BEGIN_C_ extern "C" {
#define WILE_END_C_ }
#define WILE_CAST_(type, value) static_cast<type>(value)
#define WILE_NULL_ nullptr
#else
#define WILE_BEGIN_C_
#define WILE_END_C_
#define WILE_CAST_(type, value) ((type)(value))
#define WILE_NULL_ NULL
#endif
/* clang-format on */

WILE_BEGIN_C_

typedef struct wile_chart wile_chart;
typedef struct wile_env wile_env;

/* What a call did. Errors are negative, so `status < 0` tests for failure. */
typedef enum wile_status {
    WILE_OK = 0,
    WILE_DROPPED = 1,   /* no transition took the event */
    WILE_DEFERRED = 2,  /* the agent keeps the event for later */
    WILE_QUEUED = 3,    /* the agent is in mid-step, and gets to it before the outer call returns */
    WILE_ADAPTED = 4,   /* loaded, with changes to fit an edited chart */
    WILE_CUT_SHORT = 5, /* so much fell due in a tick that only a part of its dt has passed */

    WILE_ERROR_MISUSE = -1,  /* a wrong argument, or a call at the wrong time */
    WILE_ERROR_INVALID = -2, /* a mistake in a chart, or damaged data */
    WILE_ERROR_MEMORY = -3,
    WILE_ERROR_IO = -4,
    WILE_ERROR_RUNAWAY = -5,   /* too many microsteps in one call, or calls nested too deep */
    WILE_ERROR_QUEUE_FULL = -6 /* no room for an event */
} wile_status;

/* The outcome of a call, for people: one `file:line: error: text` line for each problem where a
 * place is known. Lines that do not fit are counted in the last one. */
typedef struct wile_report {
    wile_status status;
    char text[2048];
} wile_report;

/* One problem in a chart. The strings last until the callback returns. */
typedef struct wile_diagnostic {
    bool is_error; /* or a warning */
    const char *file;
    int line;         /* 0 if unknown */
    const char *text; /* state, cause and remedy */
    const char *rule; /* the lint rule, or NULL */
    const char *word; /* the name or expression on that line that it is about, or NULL */

    /* Only in what the loading of a text file finds; otherwise 0 and NULL. */
    int column;          /* in characters, from 1 */
    const char *excerpt; /* two lines: the one in the file, and a caret below the place */
} wile_diagnostic;

typedef void wile_diagnostic_fn(void *user, const wile_diagnostic *diagnostic);

/* Takes the next bytes of some output. Returns false if it could not. */
typedef bool wile_write_fn(void *user, const void *bytes, size_t size);

/* The wile_write_fn for a FILE *, which goes in `user`. Check fclose too: that is when a full disk
 * may show. */
WILE_API bool wile_write_stdio(void *user, const void *bytes, size_t size);

/* Memory hooks. Set both or neither: zero means malloc and free. Blocks need malloc's alignment. */
typedef struct wile_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} wile_allocator;

/* Nanoseconds. The library never reads a clock. */
typedef int64_t wile_time;

/* Constant durations. Fractions are fine: WILE_SECONDS(1.5). */
/* NOLINTBEGIN(bugprone-incorrect-roundings): a constant cannot call llround */
#define WILE_MS(n) WILE_CAST_(wile_time, 1e6 * WILE_CAST_(double, n) + 0.5)
#define WILE_SECONDS(n) WILE_CAST_(wile_time, 1e9 * WILE_CAST_(double, n) + 0.5)
/* NOLINTEND(bugprone-incorrect-roundings) */

/* A frame's length as a wile_time. Rounds up, so that 400 ms takes exactly 12, 24 and 48 frames at
 * 30, 60 and 120 Hz. Negative values and NaN give 0. */
WILE_API wile_time wile_time_from_seconds(double seconds);
WILE_API double wile_time_to_seconds(wile_time time);

/* The version of the linked library, such as "1.1.0". */
WILE_API const char *wile_version(void);

/* The C type of a field. */
typedef enum wile_type {
    WILE_TYPE_DOUBLE,
    WILE_TYPE_FLOAT,
    WILE_TYPE_BOOL,
    WILE_TYPE_INT8,
    WILE_TYPE_UINT8,
    WILE_TYPE_INT16,
    WILE_TYPE_UINT16,
    WILE_TYPE_INT32,
    WILE_TYPE_UINT32,
    WILE_TYPE_INT64,
    WILE_TYPE_UINT64
} wile_type;

/* Event ids are the game's own, from 0 up to WILE_EVENT_RESERVED. */
enum {
    WILE_EVENT_NONE = -1,            /* starting, stopping and loading have no event */
    WILE_EVENT_TICK = -2,            /* what polled transitions and updates see */
    WILE_EVENT_UNNAMED = -3,         /* any name that a chart lacks: only a wildcard takes it */
    WILE_EVENT_RESERVED = 0x40000000 /* from here up: completions, and names with no id */
};

WILE_END_C_

#endif
