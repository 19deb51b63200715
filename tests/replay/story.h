/* A recording retold as text, for tests to compare. */
#ifndef STORY_H
#define STORY_H

#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { STORY_VERDICTS = 1, STORY_VALUES = 2, STORY_ALL = 3, STORY_AGENTS = 8 };

typedef struct story {
    int detail;
    wile_status status;
    wile_report report;
    size_t records, whole_size;
    int agents, charts;
    wile__text names;              /* separated by spaces */
    wile__text told[STORY_AGENTS]; /* steps are separated by " | " */
    const struct wile_event_info *event;
} story;

story story_read(const void *bytes, size_t size, int detail);
void story_free(story *told);

/* Asserts on the whole story of one agent. */
#define assert_story(recording, agent, detail, expected)                                           \
    do {                                                                                           \
        story told_ = story_read((recording)->bytes, (recording)->length, detail);                 \
        assert_string_equal(told_.report.text, "");                                                \
        assert_string_equal(wile__text_string(&told_.told[agent]), expected);                      \
        story_free(&told_);                                                                        \
    } while (0)

#endif
