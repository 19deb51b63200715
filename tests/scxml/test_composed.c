/* Version 2 of the format: all that a chart is composed of. */
#include "every_feature.h"
#include "ledger.h"

#include "chart/identity.h"
#include "host/file.h"

#include <math.h>
#include <wile/text.h>

#define GOLDEN_COMPOSED TESTS_DIR "/golden/composed.scxml"

enum { WALK, SLASH = 4 };

typedef struct weather {
    bool night;
} weather;

/* What the agent did, with each call's arguments. */
static wile__text trace;

static void act(const wile_call *call)
{
    wile__text_printf(&trace, "!%s", call->callee->name);
    for (int i = 0; i < call->callee->argument_count; i++) {
        const char *string = wile_string(call, i);
        wile__text_printf(&trace, "(%g %s)", wile_number(call, i), string ? string : "");
    }
}

static void arrive(const wile_call *call)
{
    if (((knight *)call->agent)->hp % 3 == 0)
        wile_finish(call, "Got there");
}

static bool is_between(const wile_call *call)
{
    int hp = ((knight *)call->agent)->hp;
    return hp >= wile_number(call, 0) && hp <= wile_number(call, 1);
}

static double get_mana(const wile_call *call)
{
    return ((knight *)call->agent)->hp % 7;
}

static WILE_CHART(game,
    WILE_AGENT(knight, brain), WILE_FIELD(knight, hp), WILE_FIELD(knight, stunned),
    WILE_SIMULATE("hp", "100"), WILE_RANGE("hp", "0, 100"),
    WILE_WORLD_FIELD(weather, night), WILE_GETTER("mana", WILE_TYPE_UINT8, get_mana),
    WILE_ENUM("clip", WALK, SLASH), WILE_ENUM_OF("mana", "clip"),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_PAYLOAD(EV_HIT, hit, damage), WILE_EVENT(EV_ORDER, "order"),
    WILE_BIND_ACTION_AS("play", act, NULL), WILE_TAKES("play", "clip, number?"),
    WILE_BIND_ACTION_AS("bark", act, NULL), WILE_BIND_ACTION(arrive), WILE_BIND_GUARD(is_between));

static WILE_PART(Fuse, "length, then = finish",
    WILE_CONSTANT("HALF", "length / 2"), WILE_PRIVATE_EVENT("burnt"), WILE_VARIABLE("sparks", "1"),
    WILE_RANGE("sparks", "0, 9"),
    WILE_ON_ENTER(WILE_SEND_NAME("burnt", "length + HALF", "fuse")), WILE_ON_EXIT(WILE_CANCEL("fuse")),
    WILE_STAY(WILE_ON_NAME("burnt"), WILE_SET("sparks", "sparks + 1"), WILE_DO_NAME("then")));

static WILE_PART(MoveTo, "place, refuge = Flinch",
    WILE_INITIAL("On foot"), WILE_HISTORY_STATE("Again"),
    WILE_STATE("Wait", WILE_MOUNT(Fuse, "100ms"), WILE_GO("Arrived", WILE_ON_DONE)),
    WILE_STATE("On foot", WILE_ENTER(act, "place"), WILE_UPDATE(arrive),
        WILE_GO("Wait", WILE_ON_OUTCOME("Got there")),
        WILE_GO("refuge", WILE_ON(EV_ORDER), WILE_WHEN("night || In('On foot')"), WILE_IF(is_between, "0, 90"))),
    WILE_FINAL("Arrived"));

static WILE_PART(Moves, "", WILE_GO("Combo", WILE_WEIGHT("LIVES")), WILE_GO("Home", WILE_WEIGHT(1)));

static WILE_CHART(base,
    WILE_EXACT_TIME, WILE_USE(game), WILE_BIND_ACTION(act),
    WILE_CONSTANT("WINDUP", "300ms"), WILE_CONSTANT("LIVES", 3), WILE_CONSTANT("CRY", "'<ouch>'"),
    WILE_NEVER("hp > 100"),
    WILE_SEQUENCE("Combo", WILE_FREEZE("stunned"), WILE_STATE_VARIABLE("swings", "0"),
        WILE_WHENEVER("swings > 50", "Pick", "WINDUP * 100"),
        WILE_GO("Flinch", WILE_ON(EV_HIT), WILE_WHEN("event.damage > 20"), WILE_COOLDOWN("WINDUP * 4"), WILE_DO_NAME("bark", "CRY")),
        WILE_GO("Out", WILE_ON_OUTCOME("Failed"), WILE_ON(EV_ORDER)), WILE_GO("Pick", WILE_ON_DONE),
        WILE_STATE("Wait", WILE_ON_ENTER(WILE_DO_NAME("play", WALK)),
            WILE_MOUNT(Fuse, "200ms"), WILE_ON_ENTER(WILE_DO_NAME("play", "SLASH, hp / 2"))),
        WILE_STATE("Windup",
            WILE_STAY(WILE_EVERY("WINDUP / 4"), WILE_SET("swings", "swings + min(dt, elapsed)")),
            WILE_STAY(WILE_AFTER_BETWEEN("WINDUP", "WINDUP * 2"), WILE_FINISH),
            WILE_STAY(WILE_WHEN("night ? mana == SLASH : in(Out)"), WILE_HELD("WINDUP / 10"), WILE_FINISH_AS("Failed")))),
    WILE_STATE("Flinch", WILE_GO("Combo", WILE_AFTER(WILE_MS(120)), WILE_RESUME)),
    WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_MOUNT(Moves)),
    WILE_STATE("Out", WILE_MOUNT(MoveTo, "1"), WILE_GO("Home/On foot", WILE_ON_OUTCOME("Arrived"))),
    WILE_STATE("Home", WILE_MOUNT(MoveTo, "2, refuge = Pick"), WILE_GO("Rest", WILE_ON_DONE)),
    WILE_STATE("Rest", WILE_GO("Combo", WILE_ON_NAME("wile.tick"), WILE_AFTER(WILE_MS(70)), WILE_DEEP_HISTORY)),
    WILE_STATE("Unused"));

static WILE_CHART(composed, WILE_EXTENDS(base), WILE_CONSTANT("WINDUP", "200ms"), WILE_REMOVE("Unused"),
    WILE_EXTEND("Home/Wait", WILE_ON_ENTER(WILE_DO_NAME("bark", "'home'"))),
    WILE_REPLACE("Out/Wait", WILE_GO("Arrived", WILE_AFTER("WINDUP"))), WILE_REMOVE("Out/Again"));

static WILE_CHART(bindings, WILE_USE(game), WILE_BIND_ACTION(act));

static const wile_options tool = {.allow_unbound = true};

static wile_chart *load(const char *path, const wile_row *with)
{
    wile_report report;
    wile_chart *chart = wile_scxml_load(path, with, with ? NULL : &tool, &report);
    if (!chart)
        fail_msg("%s", report.text);
    return chart;
}

static void assert_writes_the_golden_file(wile_chart *chart)
{
    wile__text golden = {0};
    wile__text file = file_of(chart);
    assert_int_equal(wile_scxml_save(chart, NULL, "composed.scxml", NULL), WILE_OK);
    assert_int_equal(wile__file_read(GOLDEN_COMPOSED, 1 << 20, &golden, NULL), WILE_OK);
    assert_string_equal(file.bytes, golden.bytes);
    wile__text_free(&file);
    wile__text_free(&golden);
    wile_chart_destroy(chart);
}

static void the_golden_file_is_written_from_c_and_from_itself(void **state)
{
    (void)state;
    assert_writes_the_golden_file(chart_of(composed));
    assert_writes_the_golden_file(load(GOLDEN_COMPOSED, bindings));
    assert_writes_the_golden_file(load(GOLDEN_COMPOSED, NULL));
}

static void note(void *user, const wile_notice *notice)
{
    if (notice->kind == WILE_NOTICE_ENTER || notice->kind == WILE_NOTICE_EXIT)
        wile__text_printf(&trace, " %c%s", notice->kind == WILE_NOTICE_ENTER ? '+' : '-',
                          wile_view_state(user, notice->index)->label);
}

/* Each transition's key in saves and coverage files, and then a fixed, eventful life. */
static wile__text life_of(wile_chart *chart)
{
    trace = (wile__text){0};
    for (int i = 0; i < wile_view_chart(chart)->transition_count; i++)
        wile__spell_transition(&(wile__speller){chart, &trace, 0}, i);
    weather sky = {0};
    wile_env env = {.world = &sky};
    wile_observer observer = {.notify = note, .user = chart};
    knight k = {.hp = 100};
    wile_observer_add(&env, &observer);
    assert_int_equal(wile_start_with(&env, chart, &k, &(wile_start_options){.seed = 7}), WILE_OK);
    for (int frame = 1; frame <= 1000; frame++) {
        k.hp = 100 - frame / 10;
        k.stunned = frame % 50 > 45;
        sky.night = frame % 300 > 150;
        hit blow = {(float)(frame % 100)};
        assert_true(frame % 37 || wile_send(&env, chart, &k, EV_HIT, &blow, sizeof blow) >= 0);
        assert_true(frame % 111 || wile_send(&env, chart, &k, EV_ORDER, NULL, 0) >= 0);
        assert_int_equal(wile_tick(&env, chart, &k, WILE_MS(50)), WILE_OK);
        wile__text_add(&trace, ";");
    }
    wile_chart_destroy(chart);
    return trace;
}

static void the_golden_file_lives_as_its_outline_does(void **state)
{
    (void)state;
    wile__text expected = life_of(chart_of(composed));
    wile__text actual = life_of(load(GOLDEN_COMPOSED, bindings));
    assert_string_equal(actual.bytes, expected.bytes);
    const char *const seen[] = {"+Flinch", "+Rest", "+Out/Wait", "<ouch>", " home)", "+Pick"};
    for (size_t i = 0; i < WILE_COUNT(seen); i++)
        assert_holds(expected.bytes, seen[i]);
    wile__text_free(&expected);
    wile__text_free(&actual);
}

static void assert_version(const char *version, const wile_row *contents)
{
    WILE_CHART(outline, WILE_USE(knight_bindings), WILE_BIND_ACTION(act), WILE_BIND_GUARD(is_between),
        WILE_VARIABLE("dt", "0"), WILE_STATE("A?", WILE_USE(contents)), WILE_STATE("B"));
    wile_chart *chart = chart_of(outline);
    wile__text file = file_of(chart);
    assert_holds(file.bytes, version);
    wile__text_free(&file);
    wile_chart_destroy(chart);
}

#define ASSERT_VERSION(version, ...)                                                               \
    assert_version("urn:wilechart:" #version,                                                      \
                   (const wile_row[]){__VA_ARGS__, {.kind = WILE_ROW_END}})

static void only_what_release_1_cannot_read_makes_version_2(void **state)
{
    (void)state;
    ASSERT_VERSION(1, WILE_STAY(WILE_WHEN("In('A?') && Math.min(hp, dt) && is_between(-2)")));
    ASSERT_VERSION(1, WILE_GO("B", WILE_AFTER("400ms"), WILE_DO(act, "2.5")));
    ASSERT_VERSION(1, WILE_GO("B", WILE_AFTER_COMPUTED("hp / 2")), WILE_SIMULATE("hp", "9"));
    ASSERT_VERSION(2, WILE_STAY(WILE_WHEN("hp ? 1 : 0")));
    ASSERT_VERSION(2, WILE_STAY(WILE_WHEN("abs(-3)")));
    ASSERT_VERSION(2, WILE_STAY(WILE_WHEN("in(B)")));
    ASSERT_VERSION(2, WILE_STAY(WILE_WHEN("is_between(1, 2)")));
    ASSERT_VERSION(2, WILE_STAY(WILE_IF(is_between, "hp")));
    ASSERT_VERSION(2, WILE_PAUSE("elapsed > 1"));
    ASSERT_VERSION(2, WILE_ON_ENTER(WILE_SET("hp", "2s")));
    ASSERT_VERSION(2, WILE_STAY(WILE_ON(EV_HIT), WILE_WHEN("event.damage")));
    ASSERT_VERSION(2, WILE_ENTER(act, "'ouch'"));
    ASSERT_VERSION(2, WILE_GO("B", WILE_AFTER("hp * 1")));
    ASSERT_VERSION(2, WILE_GO("B", WILE_RESUME));
    ASSERT_VERSION(2, WILE_UPDATE(act), WILE_GO("B", WILE_ON_DONE));
    ASSERT_VERSION(2, WILE_EXACT_TIME);
    ASSERT_VERSION(2, WILE_NEVER("hp < 0"));
}

static void an_argument_of_minus_zero_keeps_its_sign(void **state)
{
    (void)state;
    WILE_CHART(outline, WILE_STATE("A", WILE_ENTER(act, "-0.0")));
    wile_chart *chart = chart_of(outline);
    wile__text file = file_of(chart);
    wile_chart *again = wile_scxml_read(NULL, file.bytes, file.length, NULL, &tool, NULL);
    assert_true(signbit(wile_view_action(again, 0)->argument));
    wile__text_free(&file);
    wile_chart_destroy(again);
    wile_chart_destroy(chart);
}

static bool read_from_a_pack(void *user, const char *path, wile_write_fn *write, void *sink)
{
    (void)user;
    const char *text = strcmp(path, "pack/elite.scxml") == 0
                           ? "<scxml wile:extends='base.scxml'/>"
                           : "<scxml><state id='Packed'/></scxml>";
    return write(sink, text, strlen(text));
}

static void list_file(void *list, const char *path)
{
    wile__text_printf(list, "%s ", path);
}

static void a_base_comes_through_the_games_hooks(void **state)
{
    (void)state;
    wile__text files = {0};
    wile_chart_load_options options = {
        .read = read_from_a_pack, .on_file = list_file, .user = &files, .scxml = wile_scxml_read};
    wile_chart *chart = wile_chart_load("pack/elite.scxml", &options, NULL);
    assert_int_equal(wile_find_state(chart, "Packed", NULL), 1);
    assert_string_equal(files.bytes, "pack/elite.scxml pack/base.scxml ");
    wile__text_free(&files);
    wile_chart_destroy(chart);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    bool completed = false;
    for (int turn = 0; !completed; turn++) {
        ledger memory = {.refuse = turn + 1};
        wile_options options = {.allocator = ledger_allocator(&memory)};
        wile_report report;
        wile__text file = {0};
        wile_chart *chart =
            wile_scxml_load(TESTS_DIR "/scxml/elite.scxml", bindings, &options, &report);
        if (chart)
            wile_scxml_write(chart, &(wile_scxml_write_options){.allocator = options.allocator},
                             wile__text_write, &file, &report);
        completed = memory.requests <= turn;
        assert_int_equal(report.status, completed ? WILE_OK : WILE_ERROR_MEMORY);
        wile__text_free(&file);
        wile_chart_destroy(chart);
        assert_int_equal(memory.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_golden_file_is_written_from_c_and_from_itself),
        cmocka_unit_test(the_golden_file_lives_as_its_outline_does),
        cmocka_unit_test(only_what_release_1_cannot_read_makes_version_2),
        cmocka_unit_test(a_base_comes_through_the_games_hooks),
        cmocka_unit_test(an_argument_of_minus_zero_keeps_its_sign),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
