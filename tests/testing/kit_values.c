/* Values in the test kit: expressions, arguments, names, and standing in for the game. */
#include "wizard.h"

typedef struct realm {
    bool night;
    int gold;
} realm;

enum { WALK, SLASH = 4, ROAR };

static double get_mana(const wile_call *call)
{
    (void)call;
    return 7;
}

static bool is_near(const wile_call *call)
{
    return wile_number(call, 0) > 2 && strcmp(wile_string(call, 1), "door") == 0;
}

/* clang-format off */
static WILE_CHART(duel, WIZARD, WILE_FIELD(wizard, clip),
    WILE_ENUM("clip", WALK, SLASH, ROAR), WILE_ENUM_OF("clip", "clip"),
    WILE_CONSTANT("FULL", 100), WILE_CONSTANT("CRY", "\"ouch, (really)\""),
    WILE_GETTER("mana", WILE_TYPE_INT32, get_mana), WILE_BIND_GUARD(is_near),
    WILE_STATE("Idle",
        WILE_GO("Hurt", WILE_ON_NAME("hit"), WILE_SET("hp", "hp - event.damage"), WILE_SET("clip", "ROAR"),
            WILE_DO_NAME("play", "SLASH"), WILE_DO_NAME("bark", "CRY, pace * 2"), WILE_DO_NAME("shake", 3)),
        WILE_GO("Cast", WILE_WHEN("mana > 50 || is_near(1, 'wall')")),
        WILE_GO("Pick", WILE_ON_NAME("finish"))),
    WILE_STATE("Hurt", WILE_STATE_VARIABLE("tries", "0"), WILE_GO("Idle", WILE_WHEN("tries > 2 || elapsed > 9s"))),
    WILE_STATE("Cast", WILE_STATE_VARIABLE("tries", "1"), WILE_ON_UPDATE(WILE_DO_NAME("chant")),
        WILE_GO("Hurt", WILE_ON_OUTCOME("Failed")), WILE_GO("Idle", WILE_ON_DONE),
        WILE_GO("Idle", WILE_AFTER(WILE_MS(300)))),
    WILE_CHOICE("Pick", WILE_GO("Cast", WILE_WEIGHT(1e-9)), WILE_GO("Hurt", WILE_WEIGHT(1)), WILE_GO("Hurt", WILE_WHEN("false"))));
/* clang-format on */

static void assert_value(const char *expression, const char *text, const char *read)
{
    wile_value value;
    if (wile_evaluate(&t.env, chart, &wiz, expression, &value) != WILE_OK)
        fail_msg("%s", t.env.error.text);
    assert_string_equal(value.text, text);
    assert_string_equal(value.read, read);
}

RULE(an_expression_gives_its_value_its_name_and_what_it_read)
{
    use(duel);
    wile_given(&t, "Hurt clip=SLASH hp=-FULL");
    assert_value("hp + hp / 8", "-112.5", "hp = -100");
    assert_value("clip", "SLASH", "clip = SLASH");
    assert_value("pace", "0.1", "pace = 0.1");
    assert_value("pace == 0.1 && in(Hurt)", "true", "pace = 0.1, in(Hurt) = true");
    assert_value("stunned ? 'yes' : CRY", "\"ouch, (really)\"", "stunned = false");
    assert_value("(hp ? CRY : 'no') == 'ouch, (really)'", "true", "hp = -100");
    assert_value("is_near(mana, 'door')", "true", "mana = 7, is_near(mana, 'door') = true");
    assert_value("is_near(mana, CRY)", "false", "mana = 7, is_near(mana, CRY) = false");
    wile_advance(&t, WILE_MS(250));
    assert_value("max(elapsed, 200ms)", "0.25", "elapsed = 0.25");
}

RULE(a_bad_expression_is_refused_with_its_cause)
{
    use(duel);
    wile_given(&t, "Idle");
    assert_fails_with(wile_test_that(&t, "hpp > 1"), "did you mean hp?");
    assert_fails_with(wile_test_that(&t, "hp = 1"), "compare with ==");
    assert_fails_with(wile_test_that(&t, "Idle"), "write in(Idle)");
    assert_fails_with(wile_test_that(&t, "is_near"), "takes ()");
    assert_fails_with(wile_test_that(&t, "tries"), "name it as in Hurt.tries");
    assert_fails_with(wile_test_that(&t, "!Hurt.tries"), "only while its state is active");
    assert_fails_with(wile_test_that(&t, "elapsed"), "there are 0");
    assert_fails_with(wile_test_that(&t, NULL), "expected a value");
    wile_assert_that(&t, "!in(Hurt) || Hurt.tries");
    char sum[1024] = "1";
    for (size_t at = 1; at + 3 < sizeof sum; at += 2)
        memcpy(sum + at, "+1", 3);
    assert_fails_with(wile_test_that(&t, sum), "limit of 256 operations");
}

RULE(then_takes_values_after_states_or_a_trace)
{
    use(duel);
    static const wile_case rows[] = {
        WILE_CASE("Idle", "hit damage=10", "Hurt hp == 90 && clip == ROAR"),
        WILE_CASE("Idle", "hit damage=FULL", "Hurt hp=0 clip=ROAR tries=0"),
        WILE_CASE("Idle", "hit damage=SLASH", "hp + 4 == FULL"),
        WILE_CASE("Idle", "hit", "in(Hurt)"),
        WILE_CASE("Idle", "hit", "-Idle !play !bark !shake +Hurt (!stunned)"),
        WILE_CASE("Idle", "hit",
                  "-Idle !play(4) !bark(\"ouch, (really)\", 0.2) !shake(3) +Hurt hp=100"),
    };
    wile_assert_cases(&t, rows);
    assert_fails_with(
        wile_test_transition(&t, "Idle", "hit damage=5", "Hurt hp < 90 || stunned"),
        "wrong value\nexpected: hp < 90 || stunned\n  actual: hp = 95, stunned = false\n");
    assert_fails_with(wile_test_transition(&t, "Idle", "hit", "Hurt clip=WALK"),
                      "actual: clip = ROAR");
    assert_fails_with(wile_test_transition(&t, "Idle", "hit", "Cast hp > 0"),
                      "wrong state\nexpected: Cast\n");
    assert_fails_with(wile_test_transition(&t, "Idle", "hit", "Hurtt"), "did you mean Hurt?");
    assert_fails_with(wile_test_given(&t, "clip=SLASHH"), "did you mean SLASH?");
}

RULE(arguments_are_compared_by_value_and_shown_by_name)
{
    use(duel);
    wile_given(&t, "Idle pace=2");
    wile_when(&t, "hit");
    wile_assert_trace(&t, "-Idle !play(SLASH) !bark(CRY, pace + 2) !shake +Hurt");
    assert_fails_with(wile_test_trace(&t, "-Idle !play(ROAR) !bark !shake +Hurt"),
                      "!play(SLASH) in place of !play(ROAR)");
    assert_fails_with(wile_test_trace(&t, "-Idle !play !bark(CRY) !shake +Hurt"),
                      "actual: -Idle !play(SLASH) !bark(\"ouch, (really)\", 4) !shake(3) +Hurt");
    assert_false(wile_test_trace(&t, "-Idle !play() !bark !shake +Hurt"));
    assert_false(wile_test_trace(&t, "-Idle !play(SLASH, 1) !bark !shake +Hurt"));
    assert_false(wile_test_trace(&t, "-Idle !pla(SLASH) !bark !shake +Hurt"));
    assert_fails_with(wile_test_trace(&t, "-Idle !play(SLSH) !bark !shake +Hurt"),
                      "did you mean SLASH?");
}

RULE(a_chart_with_the_old_timing_shows_a_plain_number_only_when_asked)
{
    static WILE_CHART(old, WILE_AGENT(wizard, brain), WILE_STATE("A", WILE_ON_UPDATE(WILE_DO_NAME("go", 123456))));
    use(old);
    wile_given(&t, "A");
    wile_when(&t, "tick");
    assert_fails_with(wile_test_trace(&t, ""), "actual: !go\n");
    assert_fails_with(wile_test_trace(&t, "!go(2)"), "actual: !go(123456)\n");

    /* The arguments take none of the 8,000 bytes. */
    static char trace[8001];
    for (size_t at = 0; at < 8000; at += 4)
        memcpy(trace + at, "!go ", 5);
    wile_when(&t, "tick x2000");
    wile_assert_trace(&t, trace);
}

RULE(a_state_variable_is_set_once_its_state_is_placed)
{
    use(duel);
    wile_assert_transition(&t, "tries=3 Hurt", "tick", "Idle");
    wile_given(&t, "Cast tries=5");
    wile_assert_that(&t, "Cast.tries == 5");
    assert_fails_with(wile_test_given(&t, "Idle tries=1"), "name it as in Hurt.tries");
    assert_fails_with(wile_test_given(&t, "Idle Hurt.tries=1"), "only while its state is active");
}

RULE(a_getter_with_no_setter_is_stubbed_and_a_table_puts_it_back)
{
    use(duel);
    static const wile_case rows[] = {WILE_CASE("Idle mana=60.5", "tick", "Cast mana=60"),
                                     WILE_CASE("Idle", "tick", NULL)};
    wile_assert_cases(&t, rows);
    assert_int_equal(t.env.error.status, WILE_OK);
}

RULE(a_field_of_the_world_is_stubbed_where_there_is_no_world)
{
    static WILE_CHART(owl, WIZARD, WILE_WORLD_FIELD(realm, night), WILE_WORLD_FIELD(realm, gold),
        WILE_STATE("Sleep", WILE_GO("Hunt", WILE_WHEN("night"))),
        WILE_STATE("Hunt", WILE_GO("Sleep", WILE_WHEN("gold > 1"))));
    use(owl);
    wile_assert_transition(&t, "Sleep night=true", "tick", "Hunt");
    assert_fails_with(wile_test_when(&t, "tick"), "gold is a field of the world");
    realm world = {.night = true};
    t.env.world = &world;
    wile_assert_ignores(&t, "Sleep night=false", "tick");
    assert_false(world.night);
}

RULE(finish_stands_in_for_a_callback)
{
    use(duel);
    wile_assert_transition(&t, "Cast", "finish Cast", "-Cast +Idle");
    assert_fails_with(wile_test_transition(&t, "Cast", "finish Cast Failed", "Idle"),
                      "finish Cast Failed  (Cast is done: Failed) -Cast +Hurt");
    assert_fails_with(wile_test_when(&t, "finish Cast"), "it is not active");
    assert_fails_with(wile_test_when(&t, "finish Hurt"), "Hurt is no task");
    wile_assert_transition(&t, "Idle", "finish", "Hurt");
}

RULE(a_choice_takes_the_branch_that_is_forced_until_it_is_let_go)
{
    use(duel);
    wile_choose(&t, "Pick", "Cast");
    wile_assert_transition(&t, "Idle", "finish", "Cast");
    static const wile_case rows[] = {WILE_CASE("Idle choose Pick 3", "finish", "Hurt"),
                                     WILE_CASE("Idle", "finish", "Cast")};
    wile_assert_cases(&t, rows);
    wile_choose(&t, "Pick", NULL);
    wile_assert_transition(&t, "Idle", "finish", "Hurt");
    assert_fails_with(wile_test_choose(&t, "Pick", "Hurt"),
                      "several branches to Hurt; its branches are 1 (Cast), 2 (Hurt), 3 (Hurt)");
    assert_fails_with(wile_test_choose(&t, "Pick", "4"), "no branch to 4");
    assert_fails_with(wile_test_choose(&t, "Idle", "Hurt"), "Idle is no choice");
}

RULE(the_last_duration_of_a_tick_wins_and_a_deadline_shows_its_time)
{
    use(duel);
    assert_fails_with(wile_test_transition(&t, "Cast", "tick 1ms 2s", "Hurt"),
                      "tick 2s             (after 300ms) -Cast +Idle");
}

RULE(only_the_time_that_passed_is_counted)
{
    static WILE_CHART(hum, WIZARD, WILE_STATE("Hum", WILE_STAY(WILE_EVERY(WILE_MS(1)), WILE_SET("hp", "hp + 1"))));
    use(hum);
    t.frame = WILE_SECONDS(10);
    wile_given(&t, "Hum hp=0");
    wile_advance(&t, WILE_SECONDS(3));
    wile_assert_that(&t, "hp == 3000");
    wile_when(&t, "tick 5s");
    wile_when(&t, "tick 0s");
    assert_fails_with(wile_test_that(&t, "false"), "3s  tick cut to 1.024s\n  4.024s  tick 0s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_expression_gives_its_value_its_name_and_what_it_read),
        cmocka_unit_test(a_bad_expression_is_refused_with_its_cause),
        cmocka_unit_test(then_takes_values_after_states_or_a_trace),
        cmocka_unit_test(arguments_are_compared_by_value_and_shown_by_name),
        cmocka_unit_test(a_chart_with_the_old_timing_shows_a_plain_number_only_when_asked),
        cmocka_unit_test(a_state_variable_is_set_once_its_state_is_placed),
        cmocka_unit_test(a_getter_with_no_setter_is_stubbed_and_a_table_puts_it_back),
        cmocka_unit_test(a_field_of_the_world_is_stubbed_where_there_is_no_world),
        cmocka_unit_test(finish_stands_in_for_a_callback),
        cmocka_unit_test(a_choice_takes_the_branch_that_is_forced_until_it_is_let_go),
        cmocka_unit_test(the_last_duration_of_a_tick_wins_and_a_deadline_shows_its_time),
        cmocka_unit_test(only_the_time_that_passed_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
