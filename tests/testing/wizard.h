/* What the tests of values and of properties share: an agent, and a chart made for each test. */
#ifndef WIZARD_H
#define WIZARD_H

#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct wizard {
    int hp, clip;
    float pace;
    bool stunned;
    WILE_BRAIN(256) brain;
} wizard;

static wizard wiz;
static wile_test t;
static wile_chart *chart;

/* Makes the chart, and a test of it with a fresh agent. */
static inline void use(const wile_row *outline)
{
    static wile_report report;
    wile_chart_destroy(chart);
    chart = wile_chart_create(outline, &(wile_options){.allow_unbound = true}, &report);
    if (!chart)
        fail_msg("%s", report.text);
    wiz = (wizard){.hp = 100, .pace = 0.1F};
    wile_test_init(&t, chart, &wiz);
}

#define WIZARD                                                                                     \
    WILE_EXACT_TIME, WILE_AGENT(wizard, brain), WILE_FIELD(wizard, hp), WILE_FIELD(wizard, pace),  \
        WILE_FIELD(wizard, stunned)

#define assert_fails_with(passed, part)                                                            \
    do {                                                                                           \
        assert_false(passed);                                                                      \
        if (!strstr(wile_test_message(&t), part))                                                  \
            fail_msg("\"%s\" is not in:\n%s", part, wile_test_message(&t));                        \
    } while (0)

#define RULE(name) static void name(void **state __attribute__((unused)))

#endif
