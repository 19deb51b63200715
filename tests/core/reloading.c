/* What an edit does to a live agent: nothing is lost or altered without a line that says so. */
#include "harness.h"

#include <wile/detail/hints.h>

static wile_report changes;

static wile_status reload(const wile_row *outline)
{
    wile_chart *edited = try_chart(outline, NULL);
    assert_non_null(edited);
    rig.trace[0] = '\0';
    wile_status status = wile_migrate(&rig.env, rig.chart, edited, &rig.agent, &changes);
    wile_chart_destroy(rig.chart);
    rig.chart = edited;
    return status;
}

#define AFTER(seconds) WILE_AFTER(WILE_SECONDS(seconds))
#define COOL(seconds) WILE_ON(EV_GO), WILE_COOLDOWN(WILE_SECONDS(seconds))
#define WAITING(name, ...) WILE_CHART(name, WILE_STATE("A", __VA_ARGS__), WILE_STATE("B"))

static void assert_leaves_in(double milliseconds)
{
    tick(milliseconds - 1);
    assert_active("A");
    tick(1);
    assert_active("B");
}

RULE(a_timer_added_above_its_twin_starts_afresh)
{
    WAITING(before, WILE_GO("B", AFTER(10)));
    WAITING(after, WILE_GO("B", AFTER(30), WILE_DO(tally, 1)), WILE_GO("B", AFTER(10)));
    start(before);
    tick(4000);
    assert_status(reload(after), WILE_OK);
    assert_leaves_in(6000);
    assert_int_equal(rig.agent.count, 0);
}

RULE(a_new_duration_or_guard_keeps_the_time)
{
    WAITING(before, WILE_GO("B", AFTER(10)));
    WAITING(after, WILE_GO("B", AFTER(20), WILE_WHEN("hp > 0")));
    start(before);
    tick(4000);
    assert_status(reload(after), WILE_OK);
    assert_leaves_in(6000);
}

RULE(a_cooldown_follows_its_guard_and_is_not_handed_to_a_twin)
{
    WAITING(before, WILE_STAY(COOL(5), WILE_WHEN("hp > 50")),
            WILE_STAY(COOL(5), WILE_WHEN("hp < 9")));
    WAITING(swapped, WILE_STAY(COOL(5), WILE_WHEN("hp<9")), WILE_STAY(COOL(5), WILE_WHEN("hp>50")));
    WAITING(only_idle, WILE_STAY(COOL(5), WILE_WHEN("hp < 9")));
    start(before);
    assert_status(deliver(EV_GO), WILE_OK);
    assert_status(reload(swapped), WILE_OK);
    assert_status(deliver(EV_GO), WILE_DROPPED);
    assert_status(reload(only_idle), WILE_ADAPTED);
    assert_contains(changes.text, "a timer of A (cooldown, 5s left) was dropped");
    rig.agent.hp = 1;
    assert_status(deliver(EV_GO), WILE_OK);
}

RULE(a_time_that_could_go_to_either_twin_is_reported)
{
    WAITING(before, WILE_GO("B", AFTER(10)));
    WAITING(after, WILE_GO("B", AFTER(12)), WILE_GO("B", AFTER(30)));
    start(before);
    tick(4000);
    assert_status(reload(after), WILE_ADAPTED);
    assert_contains(changes.text, "(after, 6s left) could belong to more than one transition");
}

RULE(a_timer_with_a_new_trigger_starts_afresh_and_is_reported)
{
    WAITING(before, WILE_GO("B", WILE_ON(EV_GO), AFTER(10)));
    WAITING(after, WILE_GO("B", AFTER(10)));
    start(before);
    tick(4000);
    assert_status(reload(after), WILE_ADAPTED);
    assert_contains(changes.text, "was dropped");
    assert_leaves_in(10000);
}

RULE(a_leaf_that_has_become_final_completes_its_parent)
{
    WAITING(before, WILE_GO("B", WILE_ON_DONE), WILE_STATE("Last"), WILE_FINAL("Other"));
    WAITING(after, WILE_GO("B", WILE_ON_DONE), WILE_FINAL("Last", WILE_ENTER(tally, 1)));
    start(before);
    assert_status(reload(after), WILE_ADAPTED);
    assert_contains(changes.text, "A is now complete");
    assert_active("B");
    assert_int_equal(rig.agent.count, 0);
}

#define JOB(name, ...)                                                                             \
    WILE_CHART(name, WILE_PARALLEL("Job", WILE_STAY(WILE_ON_DONE, WILE_SET("count", "count + 1")), __VA_ARGS__))

RULE(an_edit_that_completes_a_parallel_state_does_so_once)
{
    WILE_CHART(done, WILE_STATE("Done", WILE_FINAL("End")));
    WILE_CHART(fresh, WILE_STATE("Fresh", WILE_FINAL("Over")));
    JOB(before, WILE_USE(done), WILE_STATE("Busy"));
    JOB(alone, WILE_USE(done));
    JOB(new_first, WILE_USE(fresh), WILE_USE(done));
    JOB(new_last, WILE_USE(done), WILE_USE(fresh));
    const wile_row *edits[] = {alone, new_first, new_last};
    for (size_t i = 0; i < WILE_COUNT(edits); i++) {
        start(before);
        assert_status(reload(edits[i]), WILE_ADAPTED);
        assert_status(reload(edits[i]), WILE_OK);
        assert_int_equal(rig.agent.count, 1);
    }
}

RULE(a_finished_agent_stays_finished_when_its_final_state_is_renamed_or_removed)
{
    WILE_CHART(before, WILE_STATE("A", WILE_GO("Dead", WILE_ON(EV_GO))), WILE_FINAL("Fled"), WILE_FINAL("Dead"));
    WILE_CHART(renamed, WILE_STATE("A"), WILE_FINAL("Fled"), WILE_FINAL("Slain", WILE_ENTER(tally, 1)));
    WILE_CHART(removed, WILE_STATE("A"), WILE_FINAL("Fled"));
    start(before);
    deliver(EV_GO);
    assert_status(reload(renamed), WILE_ADAPTED);
    assert_active("Slain");
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent) && rig.agent.count == 0);
    assert_status(reload(removed), WILE_ADAPTED);
    assert_contains(changes.text, "the agent is stopped");
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent));
}

RULE(a_final_state_that_no_longer_ends_the_chart_is_reported)
{
    WILE_CHART(before, WILE_FINAL("Dead"));
    WILE_CHART(after, WILE_STATE("Dead"));
    start(before);
    assert_status(reload(after), WILE_ADAPTED);
    assert_contains(changes.text, "the agent runs again");
}

RULE(migrating_exits_only_the_states_that_cannot_resume_and_keeps_what_their_actions_set)
{
    WILE_CHART(before, WILE_VARIABLE("tokens", "0"),
        WILE_STATE("Alive", WILE_ON_EXIT(WILE_SET("tokens", "-1")),
            WILE_STATE("Attack", WILE_ON_EXIT(WILE_SET("tokens", "tokens * 10"), WILE_RAISE(EV_BACK)),
                WILE_STATE("Swing", WILE_ON_EXIT(WILE_SET("tokens", "tokens + 2"))))));
    WILE_CHART(after, WILE_VARIABLE("tokens", "0"), WILE_STATE("Alive", WILE_STATE("Melee")));
    start(before);
    assert_status(reload(after), WILE_ADAPTED);
    assert_true(value_of("tokens") == 20);
    assert_active("Melee");
    assert_contains(changes.text, "the event back, from an exit action, was dropped");
}

RULE(a_refused_migration_runs_no_exit_action)
{
    WILE_CHART(before, WILE_STATE("Old", WILE_DEFER(EV_GO), WILE_EXIT(tally, 1)));
    WILE_CHART(after, WILE_LIMIT(WILE_LIMIT_DEFERRED, 1), WILE_STATE("New", WILE_DEFER(EV_GO)));
    start(before);
    deliver(EV_GO);
    deliver(EV_GO);
    assert_status(reload(after), WILE_ERROR_INVALID);
    assert_int_equal(rig.agent.count, 0);
}

RULE(an_edited_first_value_a_lost_send_id_and_a_missing_seed_are_reported)
{
    WILE_CHART(before, WILE_VARIABLE("speed", "1 + 2"), WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(EV_GO, WILE_MS(9), "soon"))));
    WILE_CHART(spaced, WILE_VARIABLE("speed", "1+2"), WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(EV_GO, WILE_MS(9), "soon"))));
    WILE_CHART(after, WILE_VARIABLE("speed", "5"),
        WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(EV_GO, WILE_MS(9), "later")), WILE_GO("A", WILE_AFTER_BETWEEN(WILE_MS(1), WILE_MS(5)))));
    start(before);
    assert_status(reload(spaced), WILE_OK);
    assert_status(reload(after), WILE_ADAPTED);
    assert_true(value_of("speed") == 3);
    assert_contains(changes.text, "speed keeps its saved value");
    assert_contains(changes.text, "the id soon is gone");
    assert_contains(changes.text, "from the seed 0");
}

/* A chart file's typed field is kept in the brain while no game binds it. */
RULE(a_value_that_does_not_fit_its_new_type_is_clamped_and_reported)
{
    WILE_CHART(before, WILE_VARIABLE("ammo", "300"), WILE_STATE("A"));
    const wile_row after[] = {
        {.kind = WILE_ROW_VARIABLE, .text = "ammo", .detail = "300", .b = WILE_TYPE_UINT8, .c = 1},
        WILE_STATE("A"),
        {0}};
    start(before);
    wile_chart *edited = try_chart(after, &(wile_options){.allow_unbound = true});
    assert_status(wile_migrate(&rig.env, rig.chart, edited, &rig.agent, &changes), WILE_ADAPTED);
    assert_string_equal(changes.text,
                        "the variable ammo was clamped or rounded to fit its type, uint8");
    wile_chart_destroy(edited);
}

RULE(a_kept_event_that_no_active_state_defers_any_more_is_offered_at_once)
{
    WILE_CHART(before, WILE_STATE("A", WILE_DEFER(EV_GO)));
    WILE_CHART(after, WILE_STATE("A", WILE_GO("B", WILE_ON(EV_GO))), WILE_STATE("B", WILE_DEFER(EV_BACK)));
    start(before);
    deliver(EV_GO);
    assert_status(reload(after), WILE_ADAPTED);
    assert_contains(changes.text, "go was sent again");
    assert_active("B");
}

/* ---- A kept payload whose struct is edited, and keeps its size ---- */

enum { EV_BLOW = 90 };
typedef struct {
    int32_t power;
    float x;
} blow;
typedef struct {
    int32_t might;
    float x;
} renamed_blow;
typedef struct {
    float x;
    int32_t power;
} reordered_blow;
typedef struct {
    uint8_t power;
    float x;
} narrow_blow;

#define KEEPER(name, type, member, ...)                                                            \
    static WILE_CHART(name, WILE_EVENT(EV_BLOW, "blow", type), WILE_PAYLOAD(EV_BLOW, type, member), __VA_ARGS__, \
        WILE_STATE("A", WILE_DEFER(EV_BLOW), WILE_GO("B", WILE_ON(EV_GO))),                        \
        WILE_STATE("B", WILE_STAY(WILE_ON(EV_BLOW), WILE_SET("hp", "_event.data." #member))))

KEEPER(keeps, blow, power, WILE_PAYLOAD(EV_BLOW, blow, x));
KEEPER(keeps_renamed, renamed_blow, might, WILE_PAYLOAD(EV_BLOW, renamed_blow, x));
KEEPER(keeps_reordered, reordered_blow, power, WILE_PAYLOAD(EV_BLOW, reordered_blow, x));
KEEPER(keeps_narrow, narrow_blow, power, WILE_PAYLOAD(EV_BLOW, narrow_blow, x));
KEEPER(keeps_half, blow, power, WILE_VARIABLE("unused", "0"));

static void assert_blow(const wile_row *from, const wile_row *to, int power, const char *line)
{
    start(from);
    wile_send(&rig.env, rig.chart, &rig.agent, EV_BLOW, &(blow){300, 1.5F}, sizeof(blow));
    assert_status(reload(to), line ? WILE_ADAPTED : WILE_OK);
    assert_contains(changes.text, line ? line : "");
    deliver(EV_GO);
    assert_int_equal(rig.agent.hp, power);
}

RULE(a_payload_is_kept_by_its_members_names_and_each_loss_is_reported)
{
    assert_blow(keeps, keeps_reordered, 300, NULL);
    assert_blow(keeps, keeps_renamed, 0, "has lost its member power");
    assert_blow(keeps, keeps_renamed, 0, "has a new member, might");
    assert_blow(keeps, keeps_narrow, 255, "power was clamped");
    assert_blow(keeps_half, keeps_reordered, 300, "has a new layout");
}

RUN_RULES(
    cmocka_unit_test(a_timer_added_above_its_twin_starts_afresh),
    cmocka_unit_test(a_new_duration_or_guard_keeps_the_time),
    cmocka_unit_test(a_cooldown_follows_its_guard_and_is_not_handed_to_a_twin),
    cmocka_unit_test(a_time_that_could_go_to_either_twin_is_reported),
    cmocka_unit_test(a_timer_with_a_new_trigger_starts_afresh_and_is_reported),
    cmocka_unit_test(a_leaf_that_has_become_final_completes_its_parent),
    cmocka_unit_test(an_edit_that_completes_a_parallel_state_does_so_once),
    cmocka_unit_test(a_finished_agent_stays_finished_when_its_final_state_is_renamed_or_removed),
    cmocka_unit_test(a_final_state_that_no_longer_ends_the_chart_is_reported),
    cmocka_unit_test(
        migrating_exits_only_the_states_that_cannot_resume_and_keeps_what_their_actions_set),
    cmocka_unit_test(a_refused_migration_runs_no_exit_action),
    cmocka_unit_test(an_edited_first_value_a_lost_send_id_and_a_missing_seed_are_reported),
    cmocka_unit_test(a_value_that_does_not_fit_its_new_type_is_clamped_and_reported),
    cmocka_unit_test(a_kept_event_that_no_active_state_defers_any_more_is_offered_at_once),
    cmocka_unit_test(a_payload_is_kept_by_its_members_names_and_each_loss_is_reported));
