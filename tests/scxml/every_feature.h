/* A chart that uses all that a file can hold, and what the tests of files share. */
#ifndef EVERY_FEATURE_H
#define EVERY_FEATURE_H

#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <wile/scxml.h>
#include <wile/wile.h>

/* The chart as release 1.0 wrote it, and as it is written now, with notes. */
#define GOLDEN_CHART TESTS_DIR "/golden/every-feature.scxml"
#define GOLDEN_WITH_NOTES TESTS_DIR "/golden/every-feature-notes.scxml"

enum { EV_HIT, EV_ORDER, EV_RETREAT };

typedef struct knight {
    float distance;
    int32_t hp;
    bool stunned;
    double walked;
    WILE_BRAIN(256) brain;
} knight;

typedef struct hit {
    float damage;
} hit;

WILE_DECLARE(knight_bindings);
WILE_DECLARE(every_feature);

/* These fail the test on any error. The caller frees the result. */
wile_chart *chart_of(const wile_row *outline);
wile__text file_of(const wile_chart *chart);
wile__text golden_file(void);

void assert_holds(const char *text, const char *part);

#endif
