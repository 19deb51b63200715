/* A program that states an enemy's properties. */
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct zombie {
    int hp;
    WILE_BRAIN(8) brain;
} zombie;

/* clang-format off */
static WILE_CHART(outline, WILE_AGENT(zombie, brain), WILE_FIELD(zombie, hp),
    WILE_CONSTANT("FULL", 100),
    WILE_RANGE("hp", "-FULL, FULL"),
    WILE_STATE("Alive",
        WILE_NEVER("hp > FULL"),
        WILE_WHENEVER("hp <= 0", "Dead", WILE_MS(100))),
    WILE_FINAL("Dead"));
/* clang-format on */

static void the_view_shows_properties_and_ranges(void **state)
{
    (void)state;
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    assert_int_equal(wile_view_chart(chart)->property_count, 2);
    assert_int_equal(wile_view_chart(chart)->range_count, 1);
    const wile_property_info *dies = wile_view_property(chart, 1);
    assert_string_equal(dies->text, "whenever hp <= 0 reach Dead within 100ms");
    assert_string_equal(dies->condition, "hp <= 0");
    assert_int_equal(dies->state, wile_find_state(chart, "Alive", NULL));
    assert_int_equal(dies->goal, wile_find_state(chart, "Dead", NULL));
    assert_true(dies->within == WILE_MS(100) && !dies->within_text && dies->mount == -1);
    const wile_range_info *range = wile_view_range(chart, 0);
    assert_ptr_equal(wile_view_variable(chart, range->variable)->range, range);
    assert_true(range->low == -100 && range->high == 100 && !range->member);
    assert_string_equal(range->bounds, "-FULL, FULL");
    assert_int_equal(outline[4].kind, WILE_ROW_RANGE);
    assert_int_equal(outline[6].kind, WILE_ROW_NEVER);
    assert_int_equal(outline[7].kind, WILE_ROW_WHENEVER);
    wile_chart_destroy(chart);
}

typedef struct playtest {
    unsigned char notes[16];
    int reports, notices;
} playtest;

static void *find_notes(void *user, const wile_call *call, size_t size)
{
    playtest *run = user;
    assert_int_equal(size, wile_judge_size(call->chart));
    return size <= sizeof run->notes ? run->notes : NULL;
}

static void on_broken(void *user, const wile_breach *breach)
{
    assert_true(breach->property == 1 && breach->held == WILE_MS(100));
    ((playtest *)user)->reports++;
}

static void on_notice(void *user, const wile_notice *notice)
{
    ((playtest *)user)->notices +=
        notice->kind == WILE_NOTICE_BROKEN && notice->passed == WILE_MS(50);
}

static void a_game_hears_of_a_broken_property(void **state)
{
    (void)state;
    static wile_env env;
    wile_chart *chart = wile_chart_create(outline, NULL, NULL);
    playtest run = {0};
    wile_observer observer = {.notify = on_notice, .user = &run};
    wile_judge judge = {.find_notes = find_notes, .on_broken = on_broken, .user = &run};
    wile_observer_add(&env, &observer);
    wile_judge_attach(&env, &judge);
    zombie agent = {.hp = 5};
    wile_start_value dying = {.variable = 0, .value = -3};
    wile_start_with(&env, chart, &agent, &(wile_start_options){.values = &dying, .value_count = 1});
    for (int i = 0; i < 5; i++)
        wile_tick(&env, chart, &agent, WILE_MS(50));
    wile_observer_remove(&env, &judge.observer);
    assert_true(run.reports == 1 && run.notices == 1);

    wile_value value;
    assert_int_equal(wile_evaluate(&env, chart, &agent, "hp < FULL", &value), WILE_OK);
    assert_true(value.holds && value.number == 1 && !value.is_string);
    assert_string_equal(value.read, "hp = -3");
    wile_chart_destroy(chart);
}

typedef struct sky {
    bool night;
} sky;

static bool it_is_night(void *user, int variable, const wile_call *call, double *value)
{
    (void)user;
    *value = 1;
    return wile_view_variable(call->chart, variable)->in_world;
}

static int last_branch(void *user, int choice, const wile_call *call)
{
    (void)user;
    wile_span branches = wile_view_state(call->chart, choice)->transitions;
    return branches.first + branches.count - 1;
}

/* clang-format off */
static WILE_CHART(errand, WILE_AGENT(zombie, brain), WILE_WORLD_FIELD(sky, night),
    WILE_STATE("Walk", WILE_ON_UPDATE(WILE_DO_NAME("walk")),
        WILE_GO("Pick", WILE_ON_OUTCOME("Arrived"), WILE_WHEN("night"))),
    WILE_CHOICE("Pick", WILE_GO("Eat"), WILE_GO("Rest")),
    WILE_STATE("Eat"), WILE_STATE("Rest"));
/* clang-format on */

static void stubs_stand_in_for_the_world_and_for_chance(void **state)
{
    (void)state;
    static const wile_stubs stubs = {.read = it_is_night, .choose = last_branch};
    static wile_env env = {.stubs = &stubs};
    wile_chart *chart = wile_chart_create(errand, &(wile_options){.allow_unbound = true}, NULL);
    zombie agent;
    assert_int_equal(wile_start(&env, chart, &agent), WILE_OK);
    assert_int_equal(wile_finish_state(&env, chart, &agent, 1, "Arrived"), WILE_OK);
    assert_string_equal(wile_active_name(&env, chart, &agent), "Rest");
    assert_int_equal(wile_finish_state(&env, chart, &agent, 1, NULL), WILE_DROPPED);
    wile_chart_destroy(chart);
}

static void a_test_forces_a_branch_and_asserts_a_value(void **state)
{
    (void)state;
    wile_chart *chart = wile_chart_create(errand, &(wile_options){.allow_unbound = true}, NULL);
    zombie agent = {0};
    static wile_test t;
    wile_test_init(&t, chart, &agent);
    wile_choose(&t, "Pick", "Rest");
    wile_assert_transition(&t, "Walk night=true", "finish Walk Arrived", "Rest");
    wile_assert_that(&t, "night && in(Rest)");
    assert_false(wile_test_that(&t, "in(Eat)") || wile_test_choose(&t, "Pick", "Walk"));
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_shows_properties_and_ranges),
        cmocka_unit_test(a_game_hears_of_a_broken_property),
        cmocka_unit_test(stubs_stand_in_for_the_world_and_for_chance),
        cmocka_unit_test(a_test_forces_a_branch_and_asserts_a_value)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
