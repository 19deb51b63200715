/* Lint on exact time, parts, sequences and stays; on traps; and on what the frame rate decides. */
#include "support.h"

#include <string.h>

typedef struct sentry {
    int hp;
    bool stunned;
    WILE_BRAIN(96) brain;
} sentry;

enum { EV_HIT };

static void work(const wile_call *call)
{
    (void)call;
}

static WILE_CHART(declarations, WILE_AGENT(sentry, brain), WILE_FIELD(sentry, hp), WILE_FIELD(sentry, stunned), WILE_EVENT(EV_HIT, "hit"));

static wile_report report;

static int findings(const wile_row *outline)
{
    WILE_CHART(whole, WILE_USE(declarations), WILE_USE(outline));
    wile_chart *chart = make_chart(whole);
    int count = wile_check(chart, NULL, &report);
    wile_chart_destroy(chart);
    return count;
}

static int findings_in_exact_time(const wile_row *outline)
{
    WILE_CHART(exact, WILE_EXACT_TIME, WILE_USE(outline));
    return findings(exact);
}

#define assert_findings(call, expected)                                                            \
    do {                                                                                           \
        if ((call) != (expected))                                                                  \
            fail_msg("expected %d findings:\n%s", expected, report.text);                          \
    } while (0)

static void clocks_may_read_any_time_from_zero_up(void **state)
{
    (void)state;
    WILE_CHART(chart,
        WILE_STATE("Wait", WILE_GO("End", WILE_WHEN("elapsed > 2.5 && elapsed < 2.6")), WILE_GO("End", WILE_WHEN("dt > 2")),
            WILE_GO("End", WILE_WHEN("elapsed < 0"))),
        WILE_FINAL("End"));
    assert_findings(findings(chart), 1);
    assert_contains(report.text, "elapsed < 0 cannot be true [never-true]");
}

static void a_deadline_goes_before_a_polled_transition_of_its_priority(void **state)
{
    (void)state;
    WILE_CHART(equal, WILE_STATE("Aim", WILE_STAY(WILE_DO(work)), WILE_GO("End", WILE_AFTER("1s"))), WILE_FINAL("End"));
    WILE_CHART(higher, WILE_STATE("Aim", WILE_GO("End", WILE_PRIORITY(1)), WILE_GO("End", WILE_AFTER("1s"))), WILE_FINAL("End"));
    WILE_CHART(once, WILE_STATE("Aim", WILE_STAY(WILE_AFTER("1s"), WILE_DO(work)), WILE_GO("End", WILE_AFTER("2s"))), WILE_FINAL("End"));
    WILE_CHART(leaves, WILE_STATE("Aim", WILE_GO("End", WILE_AFTER("1s")), WILE_GO("End", WILE_AFTER("2s"))), WILE_FINAL("End"));
    assert_findings(findings_in_exact_time(equal), 0);
    assert_findings(findings_in_exact_time(once), 0);
    assert_findings(findings_in_exact_time(higher), 1);
    assert_findings(findings_in_exact_time(leaves), 1);
    assert_contains(report.text, "[shadowed]");
    assert_true(findings(equal) > 0 && findings(once) > 0);
}

static int findings_beside_a_short_timer(const wile_row *slow, const wile_row *quick)
{
    WILE_CHART(chart,
        WILE_STATE("Aim", WILE_GO("End", WILE_USE(slow)), WILE_GO("End", WILE_AFTER("400ms"), WILE_USE(quick))), WILE_FINAL("End"));
    return findings_in_exact_time(chart);
}

#define ROWS(...) ((const wile_row[]){__VA_ARGS__, {.kind = WILE_ROW_END}})

static void a_wait_that_outlasts_its_state_never_fires_in_any_order(void **state)
{
    (void)state;
    const wile_row plain[] = {{.kind = WILE_ROW_END}};
    assert_findings(findings_beside_a_short_timer(ROWS(WILE_AFTER("800ms")), plain), 1);
    assert_contains(report.text, "it waits for 800ms, and Aim -> End always leaves within 400ms");
    assert_findings(findings_beside_a_short_timer(ROWS(WILE_EVERY("1s")), plain), 1);
    assert_findings(
        findings_beside_a_short_timer(ROWS(WILE_WHEN("stunned"), WILE_HELD("1s")), plain), 1);
    assert_findings(findings_beside_a_short_timer(ROWS(WILE_ON(EV_HIT), WILE_AFTER("1s")), plain),
                    1);

    assert_findings(findings_beside_a_short_timer(ROWS(WILE_AFTER_BETWEEN("300ms", "1s")), plain),
                    0);
    assert_findings(
        findings_beside_a_short_timer(ROWS(WILE_AFTER("800ms")), ROWS(WILE_WHEN("stunned"))), 0);
    assert_findings(
        findings_beside_a_short_timer(ROWS(WILE_AFTER("800ms")), ROWS(WILE_COOLDOWN("1s"))), 0);

    WILE_CHART(nested,
        WILE_STATE("Aim", WILE_GO("End", WILE_AFTER("400ms")), WILE_STATE("Steady", WILE_STAY(WILE_AFTER("800ms"), WILE_DO(work)))),
        WILE_FINAL("End"));
    WILE_CHART(resumed,
        WILE_STATE("Aim", WILE_GO("End", WILE_AFTER("600ms")), WILE_GO("Rest", WILE_AFTER("400ms"))),
        WILE_STATE("Rest", WILE_GO("Aim", WILE_ON(EV_HIT), WILE_RESUME)), WILE_FINAL("End"));
    assert_findings(findings_in_exact_time(nested), 1);
    assert_findings(findings_in_exact_time(resumed), 0);
}

static void what_freezes_resumes_or_may_not_repeat_shadows_nothing(void **state)
{
    (void)state;
    WILE_CHART(freezing,
        WILE_STATE("Alive", WILE_GO("End"), WILE_STATE("Act", WILE_FREEZE("stunned"), WILE_STAY(WILE_DO(work)))), WILE_FINAL("End"));
    WILE_CHART(resuming,
        WILE_STATE("Shift", WILE_GO("Rest", WILE_AFTER("1s"), WILE_PRIORITY(1)), WILE_STATE("Mine", WILE_GO("End", WILE_AFTER("2s")))),
        WILE_STATE("Rest", WILE_GO("Mine", WILE_ON(EV_HIT), WILE_RESUME)), WILE_FINAL("End"));
    WILE_CHART(alternating,
        WILE_STATE("Idle", WILE_GO("Pick", WILE_ON(EV_HIT))), WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("Idle"), WILE_GO("End")), WILE_FINAL("End"));
    WILE_CHART(cooling,
        WILE_STATE("Idle", WILE_STAY(WILE_ON(EV_HIT), WILE_COOLDOWN("hp / 2"), WILE_DO(work)), WILE_GO("End", WILE_ON(EV_HIT))), WILE_FINAL("End"));
    assert_findings(findings(freezing), 0);
    assert_findings(findings(resuming), 0);
    assert_findings(findings(alternating), 0);
    assert_findings(findings(cooling), 0);
}

static void a_sequence_of_tasks_is_clean(void **state)
{
    (void)state;
    WILE_CHART(chart,
        WILE_SEQUENCE("Errand", WILE_GO("Errand", WILE_ON_OUTCOME("Failed")), WILE_GO("End", WILE_ON_DONE),
            WILE_STATE("Walk", WILE_UPDATE(work), WILE_GO("Dig", WILE_ON_DONE)), WILE_STATE("Dig", WILE_UPDATE(work))),
        WILE_FINAL("End"));
    assert_findings(findings_in_exact_time(chart), 0);
}

static void a_loop_of_zero_delays_never_rests_in_exact_time(void **state)
{
    (void)state;
    WILE_CHART(chart, WILE_STATE("A", WILE_GO("B", WILE_AFTER(0))), WILE_STATE("B", WILE_GO("A", WILE_AFTER(0), WILE_WHEN("hp > 4"))));
    assert_findings(findings_in_exact_time(chart), 1);
    assert_contains(
        report.text,
        "A -> B and B -> A repeat for ever within one step while hp = 5; in exact time");
}

static void a_mistake_in_a_part_is_reported_once_with_its_mounts(void **state)
{
    (void)state;
    WILE_PART(Flinch, "limit", WILE_STAY(WILE_ON(EV_HIT), WILE_WHEN("stunned > limit"), WILE_DO(work)));
    WILE_CHART(chart,
        WILE_STATE("A", WILE_MOUNT(Flinch, "1"), WILE_GO("B", WILE_AFTER("1s"))),
        WILE_STATE("B", WILE_MOUNT(Flinch, "0"), WILE_GO("C", WILE_AFTER("1s"))),
        WILE_STATE("C", WILE_MOUNT(Flinch, "2"), WILE_GO("A", WILE_AFTER("1s"))));
    assert_findings(findings(chart), 1);
    assert_contains(report.text, "cannot be true (in the part Flinch, mounted at " __FILE__);
    assert_contains(report.text, "); likewise where it is mounted in C [never-true]");
}

static void states_that_cannot_lead_to_the_end_are_a_trap(void **state)
{
    (void)state;
    WILE_CHART(moves,
        WILE_STATE("Idle", WILE_GO("Dead", WILE_WHEN("hp <= 0")), WILE_GO("Swing", WILE_ON(EV_HIT))),
        WILE_STATE("Swing", WILE_GO("Recover", WILE_AFTER("1s"))),
        WILE_STATE("Recover", WILE_GO("Swing", WILE_AFTER("1s"))));
    WILE_CHART(mood, WILE_STATE("Calm", WILE_GO("Angry", WILE_ON(EV_HIT))), WILE_STATE("Angry", WILE_GO("Calm", WILE_AFTER("1s"))));
    WILE_CHART(zombie, WILE_USE(moves), WILE_FINAL("Dead"));
    WILE_CHART(in_a_region, WILE_PARALLEL("Alive", WILE_STATE("Mood", WILE_USE(mood)), WILE_STATE("Moves", WILE_USE(moves))), WILE_FINAL("Dead"));
    WILE_CHART(from_above, WILE_STATE("Alive", WILE_GO("Dead", WILE_WHEN("stunned")), WILE_USE(moves)), WILE_FINAL("Dead"));
    WILE_CHART(from_beside,
        WILE_PARALLEL("Alive", WILE_STATE("Body", WILE_GO("Dead", WILE_WHEN("stunned"))), WILE_STATE("Moves", WILE_USE(moves))), WILE_FINAL("Dead"));
    WILE_CHART(endless, WILE_USE(mood));
    assert_findings(findings(zombie), 1);
    assert_contains(report.text, "once in Swing or Recover, nothing can lead to Dead; ");
    assert_findings(findings(in_a_region), 1);
    assert_contains(report.text, "once in Swing or Recover, nothing can lead to Dead; ");
    assert_findings(findings(from_above), 0);
    assert_findings(findings(from_beside), 0);
    assert_findings(findings(endless), 0);
}

static void close_timers_against_their_order_need_exact_time(void **state)
{
    (void)state;
    WILE_CHART(near, WILE_STATE("Aim", WILE_GO("Shot", WILE_AFTER("520ms")), WILE_GO("Gone", WILE_AFTER("500ms"))), WILE_FINAL("Shot"), WILE_FINAL("Gone"));
    WILE_CHART(far, WILE_STATE("Aim", WILE_GO("Shot", WILE_AFTER("5s")), WILE_GO("Gone", WILE_AFTER("1s"), WILE_WHEN("stunned"))), WILE_FINAL("Shot"), WILE_FINAL("Gone"));
    WILE_CHART(apart,
        WILE_STATE("Aim", WILE_GO("Shot", WILE_AFTER("520ms"), WILE_WHEN("!stunned")), WILE_GO("Gone", WILE_AFTER("500ms"), WILE_WHEN("stunned"))),
        WILE_FINAL("Shot"), WILE_FINAL("Gone"));
    assert_findings(findings(near), 1);
    assert_contains(report.text, "Aim -> Gone is due 20ms before Aim -> Shot, but loses to it");
    assert_findings(findings(far), 0);
    assert_findings(findings(apart), 0);
    assert_findings(findings_in_exact_time(near), 2);
    assert_contains(report.text, "Aim -> Shot never fires");
}

static int findings_for_a_beat(const char *period, int priority)
{
    WILE_CHART(chart,
        WILE_STATE("Alive", WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(priority)), WILE_STATE("Burn", WILE_STAY(WILE_EVERY(period), WILE_DO(work)))),
        WILE_FINAL("Dead"));
    assert_findings(findings_in_exact_time(chart), 0);
    return findings(chart);
}

static void a_fast_beat_hides_what_is_tried_after_it(void **state)
{
    (void)state;
    assert_findings(findings_for_a_beat("30ms", 0), 1);
    assert_contains(report.text,
                    "on every tick of 30ms or more, and then hides Alive -> Dead while hp = 0");
    assert_findings(findings_for_a_beat("30ms", 1), 0);
    assert_findings(findings_for_a_beat("1s", 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_may_read_any_time_from_zero_up),
        cmocka_unit_test(a_deadline_goes_before_a_polled_transition_of_its_priority),
        cmocka_unit_test(a_wait_that_outlasts_its_state_never_fires_in_any_order),
        cmocka_unit_test(what_freezes_resumes_or_may_not_repeat_shadows_nothing),
        cmocka_unit_test(a_sequence_of_tasks_is_clean),
        cmocka_unit_test(a_loop_of_zero_delays_never_rests_in_exact_time),
        cmocka_unit_test(a_mistake_in_a_part_is_reported_once_with_its_mounts),
        cmocka_unit_test(states_that_cannot_lead_to_the_end_are_a_trap),
        cmocka_unit_test(close_timers_against_their_order_need_exact_time),
        cmocka_unit_test(a_fast_beat_hides_what_is_tried_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
