/* The recipes of docs/recipes.md that belong in a game's own code. */
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct enemy {
    int hp, shots;
    WILE_BRAIN(32) brain;
} enemy;

static void shoot(const wile_call *call)
{
    ((enemy *)call->agent)->shots++;
}

static WILE_CHART(turret,
    WILE_FIELD(enemy, hp),
    WILE_STATE("Alive",
        WILE_GO("Dying", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
        WILE_STATE("Load", WILE_GO("Fire", WILE_AFTER(WILE_SECONDS(1)))),
        WILE_STATE("Fire", WILE_ENTER(shoot),
            WILE_GO("Load", WILE_AFTER_BETWEEN(WILE_MS(50), WILE_MS(500))))),
    WILE_STATE("Dying", WILE_GO("Dead", WILE_AFTER(WILE_MS(500)))),
    WILE_FINAL("Dead"));

static WILE_CHART(embedded, WILE_AGENT(enemy, brain), WILE_USE(turret));

static wile_chart *chart;
static wile_env env;

static enemy spawn(int hp)
{
    enemy e = {.hp = hp};
    assert_int_equal(wile_start(&env, chart, &e), WILE_OK);
    return e;
}

static void play(enemy *e, int frames)
{
    while (frames--)
        assert_int_equal(wile_tick(&env, chart, e, WILE_MS(10)), WILE_OK);
}

static void a_save_keeps_the_time_left_and_a_damaged_one_is_refused(void **state)
{
    (void)state;
    enemy e = spawn(1), loaded = {.hp = 1};
    play(&e, 70);

    unsigned char save[512];
    size_t size;
    wile_status saved = wile_snapshot_save(&env, chart, &e, save, sizeof save, &size);
    assert_int_equal(saved, WILE_OK);

    wile_report changes;
    wile_status status = wile_snapshot_load(&env, chart, &loaded, save, size, &changes);
    assert_int_equal(status, WILE_OK);
    play(&loaded, 29);
    assert_int_equal(loaded.shots, 0);
    play(&loaded, 1);
    assert_int_equal(loaded.shots, 1);

    assert_true(wile_snapshot_load(&env, chart, &loaded, save, size - 1, NULL) < 0);
    assert_string_equal(wile_active_name(&env, chart, &loaded), "Fire");
}

static void going_back_and_replaying_gives_the_same_bytes(void **state)
{
    (void)state;
    static enemy past[128];
    enemy e = spawn(1);
    for (int frame = 0; frame < 1000; frame++) {
        past[frame % 128] = e;
        wile_tick(&env, chart, &e, WILE_MS(16));
    }
    enemy first_time = e;

    e = past[900 % 128];
    assert_true(e.shots < first_time.shots);
    for (int frame = 900; frame < 1000; frame++)
        wile_tick(&env, chart, &e, WILE_MS(16));
    assert_memory_equal(&e, &first_time, sizeof e);
}

enum { ENTITIES = 3, BRAIN_ROOM = 32 };

typedef struct ecs {
    enemy components[ENTITIES];
    unsigned char brains[ENTITIES][BRAIN_ROOM];
} ecs;

static void *find_brain(const wile_env *from, const wile_chart *of, const void *agent)
{
    (void)of;
    ecs *world = from->world;
    return world->brains[(const enemy *)agent - world->components];
}

static bool reload_entities(wile_env *system, const wile_chart *old, const wile_chart *edited)
{
    ecs *world = system->world;
    if (wile_view_chart(edited)->brain_size > system->brain_capacity)
        return false; /* and play on with the old chart */
    for (int i = 0; i < ENTITIES; i++) {
        if (wile_migrate(system, old, edited, &world->components[i], NULL) < 0)
            wile_start(system, edited, &world->components[i]);
    }
    return true;
}

static void brains_can_live_in_an_array_of_their_own(void **state)
{
    (void)state;
    wile_chart *apart = wile_chart_create(turret, NULL, NULL);
    ecs world = {.components = {{.hp = 1}, {.hp = 0}, {.hp = 1}}};
    wile_env system = {.world = &world, .find_brain = find_brain, .brain_capacity = BRAIN_ROOM};
    for (int i = 0; i < ENTITIES; i++)
        wile_start(&system, apart, &world.components[i]);
    wile_tick_all(&system, apart, world.components, ENTITIES, sizeof(enemy), WILE_SECONDS(1));

    assert_string_equal(system.error.text, "");
    assert_string_equal(wile_active_name(&system, apart, &world.components[0]), "Fire");
    assert_string_equal(wile_active_name(&system, apart, &world.components[1]), "Dying");
    assert_memory_equal(&world.components[0].brain, &(enemy){0}.brain, 32);
    wile_chart_destroy(apart);
}

static WILE_CHART(timed_turret, WILE_USE(turret), WILE_STAY(WILE_EVERY(WILE_SECONDS(5))));
static WILE_CHART(huge_turret, WILE_USE(timed_turret), WILE_VARIABLE("a", "0"), WILE_VARIABLE("b", "0"));

static void a_reload_may_grow_brains_that_live_apart_as_far_as_their_room(void **state)
{
    (void)state;
    wile_chart *old = wile_chart_create(turret, NULL, NULL);
    wile_chart *timed = wile_chart_create(timed_turret, NULL, NULL);
    wile_chart *huge = wile_chart_create(huge_turret, NULL, NULL);
    ecs world = {.components = {{.hp = 1}, {.hp = 0}, {.hp = 1}}};
    wile_env system = {.world = &world, .find_brain = find_brain, .brain_capacity = BRAIN_ROOM};
    for (int i = 0; i < ENTITIES; i++)
        wile_start(&system, old, &world.components[i]);
    wile_tick_all(&system, old, world.components, ENTITIES, sizeof(enemy), WILE_MS(400));

    assert_true(wile_view_chart(timed)->brain_size > wile_view_chart(old)->brain_size);
    assert_true(reload_entities(&system, old, timed));
    assert_false(reload_entities(&system, timed, huge));
    wile_tick_all(&system, timed, world.components, ENTITIES, sizeof(enemy), WILE_MS(600));
    assert_string_equal(system.error.text, "");
    assert_string_equal(wile_active_name(&system, timed, &world.components[2]), "Fire");
    wile_chart_destroy(old);
    wile_chart_destroy(timed);
    wile_chart_destroy(huge);
}

static size_t tick_and_sweep(enemy *enemies, size_t count, wile_time dt)
{
    wile_tick_all(&env, chart, enemies, count, sizeof(enemy), dt);
    for (size_t i = count; i-- > 0;) {
        if (wile_is_done(&env, chart, &enemies[i]))
            enemies[i] = enemies[--count]; /* or free it */
    }
    return count;
}

static void the_dead_are_removed_after_the_tick_and_the_living_may_move(void **state)
{
    (void)state;
    enemy enemies[] = {spawn(0), spawn(7), spawn(0), spawn(9), spawn(0)};
    assert_int_equal(tick_and_sweep(enemies, 5, WILE_MS(100)), 5);
    assert_int_equal(tick_and_sweep(enemies, 5, WILE_MS(500)), 2);
    assert_int_equal(tick_and_sweep(enemies, 2, WILE_MS(400)), 2);
    assert_int_equal(enemies[0].hp + enemies[1].hp, 16);
    assert_true(enemies[0].shots == 1 && enemies[1].shots == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_keeps_the_time_left_and_a_damaged_one_is_refused),
        cmocka_unit_test(going_back_and_replaying_gives_the_same_bytes),
        cmocka_unit_test(brains_can_live_in_an_array_of_their_own),
        cmocka_unit_test(a_reload_may_grow_brains_that_live_apart_as_far_as_their_room),
        cmocka_unit_test(the_dead_are_removed_after_the_tick_and_the_living_may_move),
    };
    chart = wile_chart_create(embedded, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wile_chart_destroy(chart);
    return failures;
}
