/* Properties: what the validator takes, and how the judge counts. */
#include "wizard.h"

/* clang-format off */
static WILE_CHART(zombie, WIZARD,
    WILE_WHENEVER("hp <= 0", "Dead", WILE_MS(100)),
    WILE_STATE("Idle", WILE_GO("Swing", WILE_ON_NAME("go")), WILE_GO("Dead", WILE_WHEN("hp <= 0"))),
    WILE_STATE("Swing", WILE_NEVER("stunned"), WILE_GO("Idle", WILE_ON_NAME("go"))),
    WILE_FINAL("Dead"));

static WILE_CHART(guard, WIZARD,
    WILE_STATE("Watch", WILE_WHENEVER("stunned", "Shout", "pace * 1s"),
        WILE_GO("Watch", WILE_ON_NAME("again")),
        WILE_STATE("Stand", WILE_GO("Shout", WILE_ON_NAME("go"))),
        WILE_STATE("Shout", WILE_GO("Stand", WILE_ALWAYS))));
/* clang-format on */

RULE(never_is_judged_at_the_end_of_a_tick_while_its_state_is_active)
{
    use(zombie);
    wile_given(&t, "Idle stunned=true");
    wile_when(&t, "tick");
    wile_when(&t, "go");
    assert_fails_with(
        wile_test_when(&t, "tick x5"),
        "at 20ms, `never stunned` is broken in Swing (stunned = true)\n  the property is at ");
    wile_when(&t, "tick");
    wile_given(&t, "stunned=false");
    wile_when(&t, "tick");
    wile_given(&t, "stunned=true");
    assert_false(wile_test_when(&t, "tick"));
}

RULE(whenever_counts_from_the_first_tick_at_whose_end_it_held)
{
    use(zombie);
    wile_given(&t, "Swing hp=0");
    wile_when(&t, "tick 5s");
    wile_when(&t, "tick 99ms");
    assert_fails_with(wile_test_when(&t, "tick 1ms"),
                      "at 5.1s, `whenever hp <= 0 reach Dead within 100ms` is broken: hp <= 0 has "
                      "held for 100ms, "
                      "and Dead was not reached (hp = 0)\n  it has held since 5s\n");
    wile_given(&t, "Idle");
    wile_advance(&t, WILE_SECONDS(1));
}

RULE(a_tick_at_whose_end_it_does_not_hold_starts_the_count_afresh)
{
    use(zombie);
    wile_given(&t, "Swing hp=0");
    wile_advance(&t, WILE_MS(100));
    wile_given(&t, "hp=1");
    wile_when(&t, "tick");
    wile_given(&t, "hp=0");
    wile_advance(&t, WILE_MS(100));
    assert_false(wile_test_when(&t, "tick"));
}

RULE(a_moment_in_the_goal_is_enough_for_as_long_as_the_condition_holds)
{
    use(guard);
    wile_given(&t, "Stand stunned=true pace=1");
    wile_when(&t, "tick");
    wile_when(&t, "go");
    wile_advance(&t, WILE_SECONDS(5));
    wile_given(&t, "stunned=false");
    wile_when(&t, "tick");
    wile_given(&t, "stunned=true");
    wile_when(&t, "go");
    assert_fails_with(wile_test_advance(&t, WILE_SECONDS(5)), "has held for 1s");
}

RULE(a_computed_duration_is_read_when_the_count_starts)
{
    use(guard);
    wile_given(&t, "Stand stunned=true pace=2");
    wile_when(&t, "tick");
    wile_given(&t, "pace=1");
    assert_fails_with(wile_test_advance(&t, WILE_SECONDS(5)), "has held for 2s");
}

RULE(entering_starting_and_loading_reset_the_count)
{
    use(guard);
    unsigned char saved[512];
    size_t size = 0;
    wile_given(&t, "Stand stunned=true pace=1");
    assert_int_equal(wile_snapshot_save(&t.env, chart, &wiz, saved, sizeof saved, &size), WILE_OK);
    wile_advance(&t, WILE_SECONDS(1));
    wile_when(&t, "again");
    wile_advance(&t, WILE_SECONDS(1));
    wile_given(&t, "Stand");
    wile_advance(&t, WILE_SECONDS(1));
    assert_int_equal(wile_snapshot_load(&t.env, chart, &wiz, saved, size, NULL), WILE_OK);
    wile_advance(&t, WILE_SECONDS(1));
    assert_true(wile_snapshot_load(&t.env, chart, &wiz, saved, size / 2, NULL) < 0);
    assert_false(wile_test_when(&t, "tick"));
}

RULE(a_tick_by_the_game_fails_the_next_check)
{
    use(zombie);
    wile_given(&t, "Swing stunned=true");
    wile_tick(&t.env, chart, &wiz, WILE_MS(1));
    assert_fails_with(wile_test_active(&t, "Swing"), "`never stunned` is broken");
}

/* clang-format off */
#define MINER(...) WIZARD, \
    WILE_STATE("Rest", WILE_GO("Work", WILE_AFTER(WILE_MS(130))), WILE_GO("Work", WILE_ON_NAME("back"), WILE_RESUME)), \
    WILE_STATE("Work", WILE_FREEZE("stunned"), WILE_GO("Rest", WILE_ON_NAME("go")), WILE_STATE("Dig", __VA_ARGS__))
static WILE_CHART(unclaimed, MINER(WILE_ALLOW("")));
static WILE_CHART(judges_clock, MINER(WILE_NEVER("elapsed >= 1s")));
static WILE_CHART(brains_clock, MINER(WILE_NEVER("elapsed >= 1s"), WILE_PAUSE("elapsed > 9s")));
/* clang-format on */

RULE(elapsed_in_a_property_counts_as_the_engines_does_with_no_room_in_the_brain)
{
    const wile_row *const outlines[] = {brains_clock, judges_clock};
    for (int i = 0; i < 2; i++) {
        use(outlines[i]);
        wile_given(&t, "Work");
        wile_when(&t, "tick 900ms");
        wile_when(&t, "go");
        wile_when(&t, "tick 500ms"); /* a plain entry, 130 ms into it */
        wile_given(&t, "stunned=true");
        wile_when(&t, "tick 7s");
        wile_given(&t, "stunned=false");
        wile_when(&t, "go");
        wile_when(&t, "tick 100ms");
        wile_when(&t, "back");
        wile_when(&t, "tick 629ms");
        assert_fails_with(wile_test_when(&t, "tick 1ms"), "(elapsed = 1)");
    }
    size_t size = wile_view_chart(chart)->brain_size;
    use(unclaimed);
    assert_int_equal(wile_view_chart(chart)->brain_size, size);
    assert_int_equal(wile_judge_size(chart), 0);
}

RULE(each_copy_of_a_part_has_its_own_properties)
{
    static WILE_PART(Flee, "limit, haven, soon = 1s", WILE_WHENEVER("hp < limit", "haven", "soon"),
        WILE_RANGE("hp", "0, limit * 10"), WILE_STATE("Run"));
    static WILE_CHART(pair, WIZARD, WILE_PARALLEL("Both", WILE_STATE("Legs", WILE_MOUNT(Flee, "10, Home")),
        WILE_STATE("Wings", WILE_MOUNT(Flee, "50, Home, 20ms"))), WILE_STATE("Home"));
    use(pair);
    assert_int_equal(wile_view_chart(chart)->range_count, 1);
    assert_true(wile_view_range(chart, 0)->high == 500);
    wile_given(&t, "hp=20");
    assert_fails_with(wile_test_advance(&t, WILE_SECONDS(9)),
                      "at 30ms, `whenever hp < limit reach Home within soon` is broken in Wings");
}

RULE(a_guard_that_only_a_property_calls_is_numbered_last)
{
    static WILE_CHART(asks, WIZARD, WILE_NEVER("lost()"), WILE_STATE("A", WILE_STAY(WILE_WHEN("sees()"))));
    use(asks);
    assert_string_equal(wile_view_predicate(chart, 0), "sees");
    wile_given(&t, "lost=true");
    assert_fails_with(wile_test_when(&t, "tick"), "(lost() = true)");
}

typedef struct member {
    wizard body;
    unsigned char notes[16];
    int breaches;
} member;

static void *notes_of(void *user, const wile_call *call, size_t size)
{
    (void)user;
    member *one = call->agent;
    return size <= sizeof one->notes ? one->notes : NULL;
}

static void count_breach(void *user, const wile_breach *breach)
{
    (void)user;
    ((member *)breach->call->agent)->breaches++;
}

RULE(a_crowd_is_judged_agent_by_agent_and_runs_as_it_would_unjudged)
{
    use(zombie);
    enum { COUNT = 60 };
    static member judged[COUNT], unjudged[COUNT];
    static wile_env env, plain_env;
    wile_judge judge = {.find_notes = notes_of, .on_broken = count_breach};
    wile_judge_attach(&env, &judge);
    wile_judge_attach(&env, &judge);
    for (int i = 0; i < COUNT; i++) {
        judged[i].body.hp = i % 3;
        wile_start_with(&env, chart, &judged[i],
                        &(wile_start_options){.states = {i % 2 ? "Idle" : "Swing"}});
    }
    memcpy(unjudged, judged, sizeof judged);
    for (int tick = 0; tick < 30; tick++) {
        wile_tick_all(&env, chart, judged, COUNT, sizeof *judged, WILE_MS(10));
        wile_tick_all(&plain_env, chart, unjudged, COUNT, sizeof *judged, WILE_MS(10));
    }
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(judged[i].breaches, i % 6 == 0);
        assert_memory_equal(&judged[i].body.brain, &unjudged[i].body.brain, sizeof wiz.brain);
    }
}

static void assert_refused(const wile_row *outline, const char *cause)
{
    static wile_report report;
    assert_null(wile_chart_create(outline, &(wile_options){.allow_unbound = true}, &report));
    if (!strstr(report.text, cause))
        fail_msg("\"%s\" is not in: %s", cause, report.text);
}

#define REFUSED(cause, ...)                                                                        \
    {                                                                                              \
        static WILE_CHART(bad, WIZARD, WILE_STATE("A", WILE_HISTORY_STATE("H"), WILE_STATE("B")), __VA_ARGS__); \
        assert_refused(bad, cause);                                                                \
    }

RULE(a_bad_property_or_range_is_refused_with_its_cause)
{
    REFUSED("did you mean hp?", WILE_NEVER("hpp < 0"))
    REFUSED("judged between events", WILE_NEVER("event.damage > 0"))
    REFUSED("no state named Gone", WILE_WHENEVER("stunned", "Gone", WILE_MS(1)))
    REFUSED("a history is never active", WILE_WHENEVER("stunned", "H", WILE_MS(1)))
    REFUSED("needs a unit", WILE_WHENEVER("stunned", "A", 2))
    REFUSED("with no unit", WILE_WHENEVER("stunned", "A", "2"))
    REFUSED("never be judged", WILE_CHOICE("C", WILE_NEVER("stunned"), WILE_GO("A")))
    REFUSED("belongs in a state", WILE_GO("A", WILE_NEVER("stunned")))
    REFUSED("did you mean hp?", WILE_RANGE("hpp", "0, 1"))
    REFUSED("the lower first", WILE_RANGE("hp", "1, 0"))
    REFUSED("two constant numbers", WILE_RANGE("hp", "0, pace"))
    REFUSED("two constant numbers", WILE_RANGE("hp", "0"))
    REFUSED("two constant numbers", WILE_RANGE("hp", "0, 1, 2"))
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(never_is_judged_at_the_end_of_a_tick_while_its_state_is_active),
        cmocka_unit_test(whenever_counts_from_the_first_tick_at_whose_end_it_held),
        cmocka_unit_test(a_tick_at_whose_end_it_does_not_hold_starts_the_count_afresh),
        cmocka_unit_test(a_moment_in_the_goal_is_enough_for_as_long_as_the_condition_holds),
        cmocka_unit_test(a_computed_duration_is_read_when_the_count_starts),
        cmocka_unit_test(entering_starting_and_loading_reset_the_count),
        cmocka_unit_test(a_tick_by_the_game_fails_the_next_check),
        cmocka_unit_test(
            elapsed_in_a_property_counts_as_the_engines_does_with_no_room_in_the_brain),
        cmocka_unit_test(each_copy_of_a_part_has_its_own_properties),
        cmocka_unit_test(a_guard_that_only_a_property_calls_is_numbered_last),
        cmocka_unit_test(a_crowd_is_judged_agent_by_agent_and_runs_as_it_would_unjudged),
        cmocka_unit_test(a_bad_property_or_range_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
