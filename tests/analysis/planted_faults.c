/* Plants one fault at a time in the example ENEMY, and counts how many the search catches. */
#include "support.h"

#include "chart/kinds.h"

#include <string.h>

WILE_DECLARE(ENEMY);

enum { MOST_ROWS = 2048, STEPS = 4000 };

typedef struct tally {
    int planted, broken, linted_only;
} tally;

/* The number of rows in the block that starts here. */
static size_t block_length(const wile_row *rows)
{
    size_t length = 1;
    for (int depth = 1; depth > 0; length++)
        depth += wile__opens_block(rows[length].kind) - (rows[length].kind == WILE_ROW_END);
    return length;
}

static void try_fault(const wile_row *rows, tally *count)
{
    wile_chart *chart = wile_chart_create(rows, NULL, NULL);
    if (!chart) /* the validator has caught it */
        return;
    int broken = wile_search(chart, &(wile_search_options){.max_steps = STEPS}, NULL, NULL);
    count->planted++;
    count->broken += broken > 0;
    count->linted_only += broken <= 0 && wile_check(chart, NULL, NULL) > 0;
    wile_chart_destroy(chart);
}

static tally plant_in(const wile_row *outline)
{
    static wile_row rows[MOST_ROWS];
    static wile_row faulty[MOST_ROWS];
    wile_report report;
    wile_chart *chart = make_chart(outline);
    if (wile_search(chart, &(wile_search_options){.max_steps = STEPS}, NULL, &report) != 0)
        fail_msg("%s", report.text);
    size_t length = wile_view_outline(chart, rows, MOST_ROWS);
    assert_true(length <= MOST_ROWS);
    tally count = {0};
    for (size_t i = 0; i < length; i++) {
        memcpy(faulty, rows, length * sizeof *rows);
        if (rows[i].kind == WILE_ROW_TRANSITION) {
            size_t end = i + block_length(rows + i);
            memcpy(faulty + i, rows + end, (length - end) * sizeof *rows);
            try_fault(faulty, &count);
        } else if (rows[i].kind == WILE_ROW_PRIORITY) {
            faulty[i].a = -rows[i].a;
            try_fault(faulty, &count);
        }
    }
    print_message("%s: of %d faults, %d break a property, and lint finds %d more\n",
                  wile_view_chart(chart)->name, count.planted, count.broken, count.linted_only);
    wile_chart_destroy(chart);
    return count;
}

static void dropped_transitions_and_flipped_priorities_are_caught(void **state)
{
    (void)state;
    assert_true(plant_in(ENEMY).broken >= 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dropped_transitions_and_flipped_priorities_are_caught)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
