/* wile_check on charts in C. The rules themselves are tested on files, through the command. */
#include "support.h"

#include <string.h>

typedef struct guard {
    float distance;
    uint8_t ammo;
    bool alert;
    WILE_BRAIN(32) brain;
} guard;

typedef struct blow {
    float force;
} blow;

enum { EV_HIT };

static void must_not_run(const wile_call *call)
{
    (void)call;
    fail_msg("lint ran an action");
}

static bool must_not_ask(const wile_call *call)
{
    must_not_run(call);
    return false;
}

static WILE_CHART(declarations,
    WILE_AGENT(guard, brain), WILE_FIELD(guard, distance), WILE_FIELD(guard, ammo), WILE_FIELD(guard, alert),
    WILE_EVENT(EV_HIT, "hit", blow), WILE_PAYLOAD(EV_HIT, blow, force));

static WILE_CHART(jittery, WILE_USE(declarations),
    WILE_STATE("Chase", WILE_ENTER(must_not_run), WILE_UPDATE(must_not_run),
        WILE_GO("Gone", WILE_IF(must_not_ask)),
        WILE_GO("Attack", WILE_WHEN("distance < 8.5"))),
    WILE_STATE("Attack", WILE_GO("Chase", WILE_WHEN("distance > 8"))),
    WILE_STATE("Spin", WILE_ALLOW("unreachable trap"), WILE_GO("Spin", WILE_ALWAYS)),
    WILE_FINAL("Gone"));

static void findings_point_at_the_source_and_no_callback_runs(void **state)
{
    (void)state;
    wile_report report;
    wile_chart *chart = make_chart(jittery);
    assert_int_equal(wile_check(chart, NULL, &report), 2);
    assert_int_equal(report.status, WILE_OK);
    assert_memory_equal(report.text, __FILE__ ":", strlen(__FILE__ ":"));
    assert_contains(report.text, ": warning: Chase -> Attack and Attack -> Chase take turns on "
                                 "every tick while distance = 8.1;");
    assert_contains(report.text, "[eventless-cycle]");
    wile_chart_destroy(chart);
}

static void a_cycle_of_choices_is_not_told_to_poll(void **state)
{
    (void)state;
    WILE_CHART(endless, WILE_CHOICE("Pick", WILE_GO("Pick")));
    wile_report report;
    wile_chart *chart = make_chart(endless);
    assert_int_equal(wile_check(chart, NULL, &report), 1);
    assert_contains(report.text,
                    "Pick -> Pick repeats for ever within one step; give the choice a way out");
    wile_chart_destroy(chart);
}

static int findings_for(const char *first, const char *second)
{
    WILE_CHART(pair, WILE_USE(declarations),
        WILE_STATE("A", WILE_GO("End", WILE_ON(EV_HIT), WILE_WHEN(first)),
            WILE_GO("End", WILE_ON(EV_HIT), WILE_WHEN(second)), WILE_GO("End", WILE_ON(EV_HIT)),
            WILE_GO("End")),
        WILE_FINAL("End"));
    wile_chart *chart = make_chart(pair);
    int count = wile_check(chart, NULL, NULL);
    wile_chart_destroy(chart);
    return count;
}

static void a_fields_type_bounds_its_values(void **state)
{
    (void)state;
    assert_int_equal(findings_for("ammo < 0", "alert"), 1);
    assert_int_equal(findings_for("ammo > 3 && ammo < 4", "alert == 2"), 2);
    assert_int_equal(findings_for("ammo < 5", "ammo >= 5"), 1);
    assert_int_equal(findings_for("alert", "!alert"), 1);
    assert_int_equal(findings_for("distance > 3 && distance < 4", "distance == 0.1"), 0);
    assert_int_equal(findings_for("_event.data.force == 0.1", "_event.data.force == 0.100000001"),
                     1);
}

static void nan_gets_past_opposite_comparisons(void **state)
{
    (void)state;
    assert_int_equal(findings_for("distance < 5", "distance >= 5"), 0);
    assert_int_equal(findings_for("distance < 5", "!(distance < 5)"), 1);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    wile_chart *chart = make_chart(jittery);
    wile_report report;
    for (ledger book = {.refuse = 1};; book = (ledger){.refuse = book.refuse + 1}) {
        int count =
            wile_check(chart, &(wile_check_options){.allocator = ledger_allocator(&book)}, &report);
        assert_int_equal(book.live, 0);
        assert_int_equal(count, book.requests < book.refuse ? 2 : WILE_ERROR_MEMORY);
        if (count == 2)
            break;
    }
    assert_int_equal(wile_check(NULL, NULL, &report), WILE_ERROR_MISUSE);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_point_at_the_source_and_no_callback_runs),
        cmocka_unit_test(a_cycle_of_choices_is_not_told_to_poll),
        cmocka_unit_test(a_fields_type_bounds_its_values),
        cmocka_unit_test(nan_gets_past_opposite_comparisons),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
