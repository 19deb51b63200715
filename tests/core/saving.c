/* Rollback, save games and hot reload. */
#include "harness.h"

#include "random_chart.h"

#include <stdlib.h>

static unsigned char saved[4096];
static size_t saved_size;
static wile_report changes;

static void save(void)
{
    assert_status(
        wile_snapshot_save(&rig.env, rig.chart, &rig.agent, saved, sizeof saved, &saved_size),
        WILE_OK);
}

static wile_status load(const void *bytes, size_t size)
{
    rig.trace[0] = '\0';
    return wile_snapshot_load(&rig.env, rig.chart, &rig.agent, bytes, size, &changes);
}

/* Carries the agent into an edited chart. Migration must do just what saving and loading does. */
static wile_status edit(const wile_row *outline)
{
    wile_env env = {0};
    enemy migrated = rig.agent;
    wile_chart *edited = try_chart(outline, NULL);
    wile_status status = wile_migrate(&env, rig.chart, edited, &migrated, NULL);
    save();
    use_chart(edited);
    assert_status(load(saved, saved_size), status);
    assert_memory_equal(&migrated.brain, &rig.agent.brain, wile_view_chart(edited)->brain_size);
    return status;
}

static void play_frames(const wile_chart *chart, random_agent *agent, uint64_t from, uint64_t to)
{
    wile_env env = {0};
    for (uint64_t frame = from; frame < to; frame++) {
        uint64_t dice = frame;
        random_field_shake(&agent->facts, &dice);
        random_input input = random_input_make(&dice);
        random_input_apply(&input, &env, chart, agent);
        wile_tick(&env, chart, agent, WILE_MS(16));
    }
}

RULE(going_back_100_of_1000_frames_by_memcpy_replays_the_same_bytes_and_actions)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        random_chart *model = random_chart_make(seed, RANDOM_COMPOSED & ~RANDOM_FINALS);
        use_chart(wile_chart_create(model->outline, NULL, &rig.report));
        free(model);
        random_agent agent = {0};
        random_agent rewound;
        wile_start_with(&(wile_env){0}, rig.chart, &agent, &(wile_start_options){.seed = seed});
        play_frames(rig.chart, &agent, 0, 900);
        memcpy(&rewound, &agent, sizeof agent);
        play_frames(rig.chart, &agent, 900, 1000);
        play_frames(rig.chart, &rewound, 900, 1000);
        assert_memory_equal(&agent.brain, &rewound.brain, sizeof agent.brain);
        assert_true(random_facts_equal(&agent.facts, &rewound.facts));
    }
}

static WILE_CHART(fighter,
    WILE_VARIABLE("rage", "1"),
    WILE_STATE("Alive", WILE_GO("Hurt", WILE_ON(EV_STUN), WILE_SET("rage", "7"), WILE_SEND(EV_BACK, WILE_MS(500), "calm")),
        WILE_STATE("Patrol", WILE_GO("Strike", WILE_ON(EV_GO), WILE_COOLDOWN(WILE_SECONDS(9)))),
        WILE_STATE("Combat", WILE_STAY(WILE_ON(EV_HIT), WILE_SET("hp", "_event.data.damage")),
            WILE_GO("Patrol", WILE_ON(EV_BACK)), WILE_STATE("Chase"), WILE_STATE("Strike"))),
    WILE_STATE("Hurt", WILE_ENTER(first), WILE_DEFER(EV_HIT),
        WILE_GO("Alive", WILE_AFTER(WILE_MS(400)), WILE_DEEP_HISTORY)));

static void start_hurt(void)
{
    start(fighter);
    deliver(EV_GO);
    deliver(EV_STUN);
    strike(42);
    tick(100);
}

RULE(loading_runs_no_action_and_keeps_timers_history_variables_and_waiting_events)
{
    start_hurt();
    assert_step(edit(fighter), "");
    assert_string_equal(changes.text, "");
    assert_true(value_of("rage") == 7);
    assert_step(tick(299), "");
    assert_step(tick(1), "-Hurt +Alive +Combat +Strike");
    assert_int_equal(rig.agent.hp, 42);
    assert_step(tick(99), "");
    assert_step(tick(1), "-Strike -Combat +Patrol");
    assert_status(deliver(EV_GO), WILE_DROPPED);
}

RULE(saving_measures_without_a_buffer_and_refuses_one_too_small)
{
    size_t size = 0;
    start_hurt();
    save();
    assert_status(wile_snapshot_save(&rig.env, rig.chart, &rig.agent, NULL, 0, &size), WILE_OK);
    assert_int_equal(size, saved_size);
    for (size_t capacity = 1; capacity < saved_size; capacity++) {
        void *exact = malloc(capacity);
        size = 0;
        wile_status status =
            wile_snapshot_save(&rig.env, rig.chart, &rig.agent, exact, capacity, &size);
        free(exact);
        assert_true(status < 0 && size == saved_size);
    }
}

/* Loads from a block of the exact size, so that a sanitizer sees any read past its end. */
static wile_status load_exactly(size_t size)
{
    enemy before = rig.agent;
    void *exact = malloc(size ? size : 1);
    wile_status status = exact ? load(memcpy(exact, saved, size), size) : WILE_OK;
    free(exact);
    if (status == WILE_ERROR_INVALID) {
        assert_memory_equal(&before.brain, &rig.agent.brain, sizeof before.brain);
        assert_trace("");
    }
    return status;
}

RULE(a_snapshot_cut_or_damaged_at_any_byte_is_refused_and_the_brain_is_untouched)
{
    start_hurt();
    save();
    start(fighter);
    for (size_t at = 0; at < saved_size; at++) {
        assert_status(load_exactly(at), WILE_ERROR_INVALID);
        for (int bit = 0; bit < 8; bit++) {
            saved[at] ^= (unsigned char)(1 << bit);
            assert_status(load_exactly(saved_size), WILE_ERROR_INVALID);
            saved[at] ^= (unsigned char)(1 << bit);
        }
    }
    assert_status(load_exactly(saved_size), WILE_OK);
}

RULE(a_snapshot_of_a_newer_version_is_refused_as_such)
{
    start_hurt();
    save();
    saved[8]++;
    assert_status(load_exactly(saved_size), WILE_ERROR_INVALID);
    assert_contains(rig.env.error.text, "newer version");
}

RULE(a_state_with_a_unique_name_is_followed_to_a_new_parent)
{
    WILE_CHART(before, WILE_STATE("Fight", WILE_STATE("Chase"), WILE_STATE("Strike")));
    WILE_CHART(after, WILE_STATE("Fight", WILE_STATE("Melee", WILE_ENTER(first), WILE_STATE("Block"), WILE_STATE("Chase", WILE_ENTER(second)))));
    start(before);
    assert_status(edit(after), WILE_ADAPTED);
    assert_trace("+Melee !first");
    assert_active("Chase");
}

RULE(a_snapshot_with_more_waiting_events_than_fit_is_refused)
{
    WILE_CHART(roomy, WILE_STATE("A", WILE_DEFER(EV_ORDER), WILE_STAY(WILE_ON(EV_GO), WILE_SEND(EV_BACK, INT64_C(5)))));
    for (wile_limit limit = WILE_LIMIT_DEFERRED; limit <= WILE_LIMIT_DELAYED; limit++) {
        WILE_CHART(cramped, WILE_USE(roomy), WILE_LIMIT(limit, 1));
        start(roomy);
        for (int i = 0; i < 4; i++)
            deliver(i % 2 ? EV_ORDER : EV_GO);
        save();
        start(cramped);
        assert_status(load_exactly(saved_size), WILE_ERROR_INVALID);
        assert_contains(rig.env.error.text, limit == WILE_LIMIT_DELAYED ? "delayed" : "deferred");
    }
}

RULE(a_snapshot_is_keyed_by_names_so_states_may_be_added_and_reordered)
{
    WILE_CHART(edited,
        WILE_VARIABLE("fear", "3"), WILE_VARIABLE("rage", "1"),
        WILE_STATE("Asleep"),
        WILE_STATE("Hurt", WILE_ENTER(first), WILE_DEFER(EV_HIT), WILE_GO("Asleep", WILE_AFTER(WILE_SECONDS(5))),
            WILE_GO("Alive", WILE_AFTER(WILE_MS(400)), WILE_DEEP_HISTORY)),
        WILE_STATE("Alive", WILE_STATE("Combat", WILE_STATE("Dodge"), WILE_STATE("Strike")), WILE_STATE("Patrol")));
    start_hurt();
    assert_step(edit(edited), "");
    assert_true(value_of("rage") == 7 && value_of("fear") == 3);
    assert_step(tick(299), "");
    assert_step(tick(1), "-Hurt +Alive +Combat +Strike");
}

RULE(for_a_state_that_is_gone_the_nearest_ancestors_default_is_entered_properly)
{
    WILE_CHART(edited,
        WILE_STATE("Alive", WILE_ENTER(first), WILE_STATE("Patrol"),
            WILE_STATE("Combat", WILE_ENTER(second),
                WILE_STATE("Chase", WILE_ENTER(third), WILE_GO("Patrol", WILE_AFTER(WILE_MS(50)))))));
    WILE_CHART(unrelated, WILE_STATE("New", WILE_GO("Newer", WILE_ALWAYS)), WILE_STATE("Newer"));
    start(fighter);
    deliver(EV_GO);
    assert_status(edit(edited), WILE_ADAPTED);
    assert_trace("+Chase !third");
    assert_contains(changes.text, "Strike");
    assert_step(tick(49), "");
    assert_step(tick(1), "-Chase -Combat +Patrol");
    assert_status(edit(unrelated), WILE_ADAPTED);
    assert_trace("+New -New +Newer");
}

RULE(a_state_that_gains_or_loses_children_or_regions_stays_legal)
{
    WILE_CHART(leaf, WILE_STATE("P"));
    WILE_CHART(compound, WILE_STATE("P", WILE_STATE("L"), WILE_STATE("R")));
    WILE_CHART(parallel, WILE_PARALLEL("P", WILE_STATE("L"), WILE_STATE("R", WILE_STATE("R1"))));
    WILE_CHART(choice, WILE_CHOICE("P", WILE_GO("Q")), WILE_STATE("Q"));
    start(leaf);
    assert_status(edit(compound), WILE_ADAPTED);
    assert_trace("+L");
    assert_status(edit(parallel), WILE_ADAPTED);
    assert_trace("+R +R1");
    assert_status(edit(compound), WILE_ADAPTED);
    assert_active("L");
    assert_status(edit(leaf), WILE_ADAPTED);
    assert_active("P");
    edit(choice);
    assert_active("Q");
}

RULE(a_history_that_is_gone_and_events_with_no_place_are_reported)
{
    WILE_CHART(edited,
        WILE_STATE("Alive", WILE_STATE("Patrol"), WILE_STATE("Combat", WILE_STATE("Chase"))),
        WILE_STATE("Hurt", WILE_GO("Alive", WILE_AFTER(WILE_MS(400)), WILE_DEEP_HISTORY)));
    start_hurt();
    assert_status(edit(edited), WILE_ADAPTED);
    assert_contains(changes.text, "hit");
    assert_contains(changes.text, "back");
    assert_step(tick(300), "-Hurt +Alive +Combat +Chase");
}

RULE(a_finished_or_stopped_agent_loads_as_it_was)
{
    WILE_CHART(chart, WILE_GO("A", WILE_ON(EV_BACK)), WILE_STATE("A", WILE_GO("End", WILE_ON(EV_GO))), WILE_FINAL("End"));
    start(chart);
    deliver(EV_GO);
    assert_status(edit(chart), WILE_OK);
    assert_active("End");
    assert_status(deliver(EV_BACK), WILE_DROPPED);
    wile_stop(&rig.env, rig.chart, &rig.agent);
    assert_status(edit(chart), WILE_OK);
    assert_true(wile_is_done(&rig.env, rig.chart, &rig.agent));
    assert_active("");
}

RULE(a_broken_edit_leaves_the_old_chart_running)
{
    WILE_CHART(broken, WILE_STATE("Hurt", WILE_GO("Nowhere")));
    start_hurt();
    assert_status(wile_migrate(&rig.env, rig.chart, try_chart(broken, NULL), &rig.agent, NULL),
                  WILE_ERROR_MISUSE);
    wile_chart *drawing = wile_chart_create(
        (const wile_row[]){WILE_USE(game), WILE_STATE("Hurt", WILE_PAUSE("a.b.c()")), {0}},
        &(wile_options){.allow_unsupported = true}, NULL);
    assert_true(wile_migrate(&rig.env, rig.chart, drawing, &rig.agent, NULL) < 0);
    wile_chart_destroy(drawing);
    assert_step(tick(300), "-Hurt +Alive +Combat +Strike");
}

RUN_RULES(
    cmocka_unit_test(going_back_100_of_1000_frames_by_memcpy_replays_the_same_bytes_and_actions),
    cmocka_unit_test(loading_runs_no_action_and_keeps_timers_history_variables_and_waiting_events),
    cmocka_unit_test(saving_measures_without_a_buffer_and_refuses_one_too_small),
    cmocka_unit_test(a_snapshot_cut_or_damaged_at_any_byte_is_refused_and_the_brain_is_untouched),
    cmocka_unit_test(a_snapshot_of_a_newer_version_is_refused_as_such),
    cmocka_unit_test(a_state_with_a_unique_name_is_followed_to_a_new_parent),
    cmocka_unit_test(a_snapshot_with_more_waiting_events_than_fit_is_refused),
    cmocka_unit_test(a_snapshot_is_keyed_by_names_so_states_may_be_added_and_reordered),
    cmocka_unit_test(for_a_state_that_is_gone_the_nearest_ancestors_default_is_entered_properly),
    cmocka_unit_test(a_state_that_gains_or_loses_children_or_regions_stays_legal),
    cmocka_unit_test(a_history_that_is_gone_and_events_with_no_place_are_reported),
    cmocka_unit_test(a_finished_or_stopped_agent_loads_as_it_was),
    cmocka_unit_test(a_broken_edit_leaves_the_old_chart_running));
