/* Crowds with regions, whose agents sit in several groups at once. Which path a crowd took shows in
 * the order of its updates: in groups, every agent's first update comes before any agent's second.
 */
#include "harness.h"

enum { COUNT = 200 };

static enemy crowd[COUNT];
static wile_env env;
static int legs_run, legs_before_arms;

static void legs(const wile_call *call)
{
    (void)call;
    legs_run++;
}

static void arms(const wile_call *call)
{
    (void)call;
    legs_before_arms = legs_before_arms ? legs_before_arms : legs_run;
}

static void gather(const wile_row *outline)
{
    make(outline);
    env = (wile_env){0};
    for (int i = 0; i < COUNT; i++) {
        crowd[i] = (enemy){.hp = 100};
        assert_status(wile_start(&env, rig.chart, &crowd[i]), WILE_OK);
    }
}

static wile_status tick_crowd(void)
{
    legs_run = legs_before_arms = 0;
    return wile_tick_all(&env, rig.chart, crowd, COUNT, sizeof crowd[0], WILE_MS(10));
}

static void assert_grouped(void)
{
    assert_status(tick_crowd(), WILE_OK);
    assert_int_equal(legs_run, COUNT);
    assert_true(legs_before_arms >= COUNT / 4 && legs_before_arms <= COUNT);
}

#define EIGHT(name)                                                                                \
    WILE_STATE(name, WILE_STATE("A"), WILE_STATE("B"), WILE_STATE("C"), WILE_STATE("D"),           \
               WILE_STATE("E"), WILE_STATE("F"), WILE_STATE("G"), WILE_STATE("H"))

/* It has 8,192 configurations. */
static WILE_CHART(boss, WILE_USE(game), WILE_EXACT_TIME,
    WILE_PARALLEL("Alive", WILE_UPDATE(legs),
        EIGHT("Legs"), EIGHT("Head"), EIGHT("Tail"), EIGHT("Wings"),
        WILE_STATE("Arms", WILE_STATE("Aim", WILE_UPDATE(arms)), WILE_STATE("Fire"))));

#define STAYS_GROUPED(...)                                                                         \
    do {                                                                                           \
        WILE_CHART(variant, WILE_EXTENDS(boss), __VA_ARGS__);                                      \
        gather(variant);                                                                           \
        assert_grouped();                                                                          \
    } while (0)
#define TO_FIRE(...) WILE_EXTEND("Aim", WILE_GO("Fire", __VA_ARGS__))

RULE(no_feature_takes_a_crowd_out_of_its_groups)
{
    typedef struct blast {
        char bytes[900];
    } blast;
    STAYS_GROUPED(TO_FIRE(WILE_AFTER(WILE_SECONDS(1))));
    STAYS_GROUPED(TO_FIRE(WILE_WHEN("hp > 5"), WILE_HELD(WILE_SECONDS(1))));
    STAYS_GROUPED(WILE_VARIABLE("phase", "1"), TO_FIRE(WILE_WHEN("phase > 2")));
    STAYS_GROUPED(TO_FIRE(WILE_ALWAYS, WILE_WHEN("hp < 5")));
    STAYS_GROUPED(TO_FIRE(WILE_WHEN("hp < 5"), WILE_COOLDOWN(WILE_SECONDS(1))));
    STAYS_GROUPED(WILE_EXTEND("Aim", WILE_ON_ENTER(WILE_SEND(EV_GO, WILE_SECONDS(1)))));
    STAYS_GROUPED(WILE_EXTEND("Aim", WILE_FREEZE("hp < 5")));
    STAYS_GROUPED(WILE_EVENT(100000, "blast", blast), TO_FIRE(WILE_ON(100000)));
}

RULE(coverage_and_one_recorded_agent_leave_a_crowd_in_groups)
{
    gather(boss);
    wile_coverage *coverage = wile_coverage_create(rig.chart, NULL);
    wile_recorder *recorder = wile_recorder_create(&env, NULL);
    wile_observer_add(&env, wile_coverage_observer(coverage));
    assert_status(wile_recorder_attach(recorder, rig.chart, &crowd[COUNT - 7], "one"), WILE_OK);
    assert_grouped();
    assert_status(wile_recorder_destroy(recorder), WILE_OK);
    wile_observer_remove(&env, wile_coverage_observer(coverage));
    wile_coverage_destroy(coverage);
}

RULE(a_leaf_in_the_wrong_slot_is_misuse)
{
    gather(boss);
    memcpy(crowd[3].brain.bytes + 2, crowd[3].brain.bytes + 4, 2);
    assert_status(tick_crowd(), WILE_ERROR_MISUSE);
    assert_int_equal(legs_run, COUNT - 1);
    assert_status(wile_tick(&env, rig.chart, &crowd[3], 1), WILE_ERROR_MISUSE);
    assert_status(wile_send(&env, rig.chart, &crowd[3], EV_GO, NULL, 0), WILE_ERROR_MISUSE);
    assert_contains(env.error.text, "does not belong to this chart");
}

RULE(a_field_of_the_world_needs_a_world_on_every_path)
{
    typedef struct world {
        int alarm;
    } world;
    WILE_CHART(chart, WILE_USE(game), WILE_WORLD_FIELD(world, alarm),
               WILE_STATE("Calm", WILE_GO("Alert", WILE_WHEN("alarm > 0"))), WILE_STATE("Alert"));
    make(chart);
    env = (wile_env){.world = &(world){0}};
    for (int i = 0; i < COUNT; i++)
        assert_status(wile_start(&env, rig.chart, &crowd[i]), WILE_OK);
    env.world = NULL;
    assert_status(tick_crowd(), WILE_ERROR_MISUSE);
    assert_status(wile_tick(&env, rig.chart, crowd, 1), WILE_ERROR_MISUSE);
    assert_status(wile_send(&env, rig.chart, crowd, EV_GO, NULL, 0), WILE_ERROR_MISUSE);
}

/* ---- Agents that move each other, from every phase of a tick ---- */

static int updates[COUNT][2], ticks;

/* `argument` is the region, and the state is the one in which the update is written. */
static void note_update(const wile_call *call)
{
    assert_true(wile_is_active(call->env, call->chart, call->agent,
                               wile_find_state(call->chart, wile_string(call, 1), NULL)));
    updates[(enemy *)call->agent - crowd][(int)call->argument]++;
}

static void shove(const wile_call *call)
{
    static bool is_shoving;
    ptrdiff_t own = (enemy *)call->agent - crowd;
    if (is_shoving || (own + ticks) % 23 != 0)
        return;
    is_shoving = true;
    wile_send(call->env, call->chart, &crowd[(own + 1 + ticks) % (COUNT / 2)],
              ticks % 2 ? EV_GO : EV_BACK, NULL, 0);
    is_shoving = false;
}

RULE(a_moved_agent_is_never_updated_twice_or_for_a_state_it_has_left)
{
#define PLACE(name, region, ...)                                                                   \
    WILE_STATE(name, WILE_UPDATE(note_update, #region ", '" name "'"), __VA_ARGS__)
    WILE_CHART(chart, WILE_USE(game), WILE_EXACT_TIME,
        WILE_PARALLEL("Alive",
            WILE_STATE("Legs", WILE_STAY(WILE_EVERY(WILE_MS(25)), WILE_DO(shove)),
                PLACE("Walk", 0, WILE_UPDATE(shove), WILE_GO("Rest", WILE_ON(EV_GO))),
                PLACE("Rest", 0, WILE_GO("Walk", WILE_WHEN("hp < 3"), WILE_DO(shove)))),
            WILE_STATE("Arms",
                PLACE("Aim", 1, WILE_GO("Fire", WILE_ON(EV_BACK))),
                PLACE("Fire", 1, WILE_UPDATE(shove),
                      WILE_GO("Aim", WILE_ALWAYS, WILE_WHEN("hp == 5"), WILE_DO(shove))))));
    gather(chart);
    int skipped = 0;
    for (ticks = 0; ticks < 60; ticks++) {
        memset(updates, 0, sizeof updates);
        for (int i = 0; i < COUNT; i++)
            crowd[i].hp = (i + ticks) % 11;
        assert_status(tick_crowd(), WILE_OK);
        /* Nobody shoves the second half. */
        for (int i = 0; i < COUNT; i++) {
            assert_true(updates[i][0] >= (i >= COUNT / 2) && updates[i][0] <= 1);
            assert_true(updates[i][1] >= (i >= COUNT / 2) && updates[i][1] <= 1);
            skipped += !updates[i][1];
        }
    }
    assert_true(skipped > 0);
}

RUN_RULES(cmocka_unit_test(no_feature_takes_a_crowd_out_of_its_groups),
          cmocka_unit_test(coverage_and_one_recorded_agent_leave_a_crowd_in_groups),
          cmocka_unit_test(a_leaf_in_the_wrong_slot_is_misuse),
          cmocka_unit_test(a_field_of_the_world_needs_a_world_on_every_path),
          cmocka_unit_test(a_moved_agent_is_never_updated_twice_or_for_a_state_it_has_left));
