/* A program that composes an enemy from constants, parts and variants. */
#include <wile/cmocka.h>
#include <wile/wile.h>

typedef struct world {
    bool night;
    double mana;
} world;

typedef struct hit {
    int damage;
} hit;

typedef struct imp {
    int clip;
    bool stunned;
    const char *said;
    WILE_BRAIN(256) brain;
} imp;

enum { EV_HIT, EV_GO };
enum { WALK, SLASH = 4, LIVES = 3 };

static world the_world;

static double get_mana(const wile_call *call)
{
    return *(double *)call->callee->context;
}

static void set_mana(const wile_call *call)
{
    *(double *)call->callee->context = call->argument;
}

static void play(const wile_call *call)
{
    ((imp *)call->agent)->clip = (int)wile_number(call, 0);
}

static void say(const wile_call *call)
{
    const wile_callee *callee = call->callee;
    const wile_argument *first = &callee->arguments[0];
    assert_true(callee->argument_count <= WILE_MAX_ARGUMENTS);
    assert_string_equal(callee->name, "bark");
    assert_true(first->number == 0);
    assert_ptr_equal(first->string, wile_string(call, 0));
    ((imp *)call->agent)->said = first->string;
}

static void arrive(const wile_call *call)
{
    assert_int_equal(wile_finish(call, "Arrived"), WILE_QUEUED);
}

static bool always(const wile_call *call)
{
    return call->callee->context == &the_world;
}

static wile_getter_fn *const a_getter = get_mana;

static WILE_PART(Fuse, "length, then = finish",
    WILE_PRIVATE_EVENT("burnt"), WILE_STATE_VARIABLE("sparks", "1"),
    WILE_ON_ENTER(WILE_SEND_NAME("burnt", "length", "fuse")),
    WILE_STAY(WILE_ON(EV_GO), WILE_RAISE_NAME("burnt")),
    WILE_STAY(WILE_ON_NAME("burnt"), WILE_DO_NAME("then")));

static WILE_CHART(base,
    WILE_EXACT_TIME, WILE_AGENT(imp, brain), WILE_FIELD(imp, clip), WILE_FIELD(imp, stunned),
    WILE_SIMULATE("stunned", "false"), WILE_WORLD_FIELD(world, night),
    WILE_GETTER("power", WILE_TYPE_DOUBLE, get_mana, &the_world.mana),
    WILE_GETTER_AND_SETTER("mana", WILE_TYPE_DOUBLE, get_mana, set_mana, &the_world.mana),
    WILE_ENUM("clips", WALK, SLASH), WILE_ENUM_OF("clip", "clips"),
    WILE_CONSTANT("WINDUP", "300ms"), WILE_CONSTANT(LIVES),
    WILE_EVENT(EV_HIT, "hit", hit), WILE_EVENT(EV_GO, "go"),
    WILE_BIND_ACTION_AS("bark", say, NULL), WILE_TAKES("bark", "string"), WILE_NEEDS("bark", hit),
    WILE_BIND_GUARD_AS("awake", always, &the_world),
    WILE_SEQUENCE("Combo", WILE_FREEZE("stunned"),
        WILE_GO("Flinch", WILE_ON(EV_HIT), WILE_DO_NAME("bark", "'ouch'"), WILE_SET("mana", "power + LIVES")),
        WILE_GO("Flinch", WILE_ON_OUTCOME("Failed")), WILE_GO("Pick", WILE_ON_DONE),
        WILE_STATE("Wait", WILE_MOUNT(Fuse, "100ms")),
        WILE_STATE("Windup", WILE_ENTER(play, SLASH), WILE_STAY(WILE_AFTER("WINDUP"), WILE_FINISH),
            WILE_STAY(WILE_WHEN("night && awake()"), WILE_FINISH_AS("Failed"))),
        WILE_STATE("Close", WILE_UPDATE(arrive))),
    WILE_STATE("Flinch", WILE_GO("Combo", WILE_AFTER("1s"), WILE_RESUME)),
    WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("Combo", WILE_WEIGHT("LIVES")), WILE_GO("Flinch", WILE_WEIGHT(1))),
    WILE_STATE("Unused"));

static WILE_CHART(elite, WILE_EXTENDS(base), WILE_CONSTANT("WINDUP", "200ms"),
    WILE_REPLACE("Close"), WILE_EXTEND("Close", WILE_STAY(WILE_FINISH)), WILE_REMOVE("Unused"));

static wile_chart *make(const wile_row *outline)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(outline, NULL, &report);
    if (!chart)
        fail_msg("%s", report.text);
    return chart;
}

static void count_deadlines(void *user, const wile_notice *notice)
{
    *(int *)user += notice->kind == WILE_NOTICE_DEADLINE;
}

static void the_enemy_keeps_its_trace(void **state)
{
    (void)state;
    static wile_test t;
    imp agent = {0};
    int deadlines = 0;
    wile_observer observer = {.notify = count_deadlines, .user = &deadlines};
    wile_chart *chart = make(base);
    wile_test_init(&t, chart, &agent);
    t.env.world = &the_world;
    wile_observer_add(&t.env, &observer);
    wile_assert_starts(&t);
    wile_when(&t, "tick 250ms");
    wile_assert_trace(&t, "-Wait +Windup !play");
    assert_int_equal(agent.clip, SLASH);
    wile_when_sent(&t, EV_HIT, &(hit){1}, sizeof(hit));
    assert_string_equal(agent.said, "ouch");
    assert_true(the_world.mana == 3 && a_getter);
    wile_when(&t, "tick 1149ms");
    wile_assert_active(&t, "Windup");
    wile_when(&t, "tick 1ms");
    wile_assert_trace(&t, "-Windup +Close !arrive -Close -Combo +Pick -Pick +Flinch");
    assert_int_equal(deadlines, 2);
    wile_chart_destroy(chart);
}

static void the_view_shows_what_was_written(void **state)
{
    (void)state;
    wile_chart *chart = make(elite);
    const wile_chart_info *info = wile_view_chart(chart);
    assert_true(info->exact_time && info->constant_count == 4 && info->mount_count == 1);
    const wile_constant_info *windup = wile_view_constant(chart, 2);
    assert_string_equal(windup->expression, "200ms");
    assert_true(windup->value.number == 0.2 && !windup->enumeration);
    const wile_mount_info *fuse = wile_view_mount(chart, 0);
    assert_string_equal(fuse->part, "Fuse");
    assert_string_equal(fuse->parameters, "length, then = finish");
    assert_string_equal(fuse->arguments, "100ms");
    assert_true(fuse->state == wile_find_state(chart, "Wait", NULL) && fuse->outer == -1);

    const wile_state_info *combo = wile_view_state(chart, 1);
    assert_true(combo->is_sequence && !combo->no_repeat && combo->is_task && combo->mount == -1);
    assert_string_equal(combo->freeze, "stunned");
    assert_int_equal(wile_view_event(chart, combo->outcomes.first)->prefix, combo->completion);
    assert_string_equal(wile_view_event(chart, combo->outcomes.first)->outcome, "Failed");
    assert_string_equal(wile_view_action(chart, 0)->arguments, "'ouch'");
    const wile_action_info *send =
        wile_view_action(chart, wile_view_state(chart, fuse->state)->entry.first);
    assert_string_equal(send->delay_text, "length");

    int first = wile_view_state(chart, wile_find_state(chart, "Windup", NULL))->transitions.first;
    const wile_transition_info *timer = wile_view_transition(chart, first);
    assert_string_equal(timer->after_text, "WINDUP");
    assert_true(timer->after == WILE_MS(200) && timer->at_deadline && !timer->resumes);
    assert_true(!timer->after_longest_text && !timer->every_text && !timer->cooldown_text &&
                !timer->held_text);
    assert_int_equal(wile_view_action(chart, timer->actions.first)->kind, WILE_ACTION_FINISH);
    assert_true(wile_view_transition(chart, first + 2)->implied);

    const wile_variable_info *sparks =
        wile_view_variable(chart, wile_find_variable(chart, "Wait.sparks"));
    assert_string_equal(sparks->own_name, "sparks");
    assert_true(wile_view_variable(chart, wile_find_variable(chart, "power"))->is_read_only);
    wile_chart_destroy(chart);
}

static int count_rows(const wile_row *rows, size_t count, wile_row_kind kind)
{
    int found = 0;
    for (size_t i = 0; i < count; i++)
        found += rows[i].kind == kind;
    return found;
}

static void an_outline_comes_back_with_its_edits_made(void **state)
{
    (void)state;
    static const wile_row_kind present[] = {
        WILE_ROW_EXACT_TIME,     WILE_ROW_CONSTANT, WILE_ROW_ENUM,          WILE_ROW_ENUM_OF,
        WILE_ROW_WORLD_FIELD,    WILE_ROW_GETTER,   WILE_ROW_TAKES,         WILE_ROW_NEEDS,
        WILE_ROW_PART,           WILE_ROW_MOUNT,    WILE_ROW_PRIVATE_EVENT, WILE_ROW_SEQUENCE,
        WILE_ROW_STATE_VARIABLE, WILE_ROW_FREEZE,   WILE_ROW_NO_REPEAT,     WILE_ROW_FINISH,
        WILE_ROW_DELAY};
    static const wile_row_kind absent[] = {WILE_ROW_EXTENDS, WILE_ROW_REPLACE, WILE_ROW_EXTEND,
                                           WILE_ROW_REMOVE};
    static wile_row rows[200];
    wile_chart *chart = make(elite);
    size_t count = wile_view_outline(chart, rows, 200);
    for (size_t i = 0; i < sizeof present / sizeof *present; i++)
        assert_true(count_rows(rows, count, present[i]) > 0);
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        assert_int_equal(count_rows(rows, count, absent[i]), 0);
    wile_chart *again = make(rows);
    assert_int_equal(wile_view_chart(again)->transition_count,
                     wile_view_chart(chart)->transition_count);
    wile_chart_destroy(again);
    wile_chart_destroy(chart);
}

static void keep_word(void *user, const wile_diagnostic *diagnostic)
{
    *(bool *)user = diagnostic->word && strcmp(diagnostic->word, "LIVE") == 0;
}

static void the_builder_replaces_and_tunes(void **state)
{
    (void)state;
    static WILE_CHART(contents, WILE_GO("Combo", WILE_AFTER("WINDUP")));
    bool blames_the_word = false;
    wile_chart *from = make(base);
    wile_builder *builder = wile_builder_create(
        from, &(wile_options){.on_diagnostic = keep_word, .user = &blames_the_word});
    assert_int_equal(wile_builder_replace_state(builder, "Flinch", contents), WILE_OK);
    assert_int_equal(wile_builder_set_constant(builder, "WINDUP", "2s"), WILE_OK);
    wile_chart *chart = wile_builder_build(builder, NULL);
    int flinch = wile_find_state(chart, "Flinch", NULL);
    assert_true(
        wile_view_transition(chart, wile_view_state(chart, flinch)->transitions.first)->after ==
        WILE_SECONDS(2));
    wile_builder_set_constant(builder, "WINDUP", "LIVE * 1s");
    assert_null(wile_builder_build(builder, NULL));
    assert_true(blames_the_word);
    wile_builder_destroy(builder);
    wile_chart_destroy(chart);
    wile_chart_destroy(from);
}

static void note_reason(void *user, const wile_verdict *verdict)
{
    *(unsigned *)user |= 1U << verdict->reason;
}

static void verdicts_have_their_reasons(void **state)
{
    (void)state;
    static WILE_CHART(outline, WILE_EXACT_TIME, WILE_AGENT(imp, brain), WILE_PARALLEL("All",
        WILE_STATE("Ice", WILE_FREEZE("true"), WILE_STAY(WILE_WHEN("true"))),
        WILE_STATE("Once", WILE_STAY(WILE_AFTER("1ms"))),
        WILE_STATE("Vary", WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("A"), WILE_GO("B")),
            WILE_STATE("A", WILE_GO("Pick", WILE_WHEN("elapsed > 1s"))), WILE_STATE("B"))));
    static wile_env env;
    imp agent;
    unsigned reasons = 0;
    wile_chart *chart = make(outline);
    wile_start(&env, chart, &agent);
    wile_tick(&env, chart, &agent, WILE_MS(5));
    wile_why(&env, chart, &agent, &(wile_question){.event = WILE_EVENT_TICK, .dt = WILE_SECONDS(2)},
             note_reason, &reasons);
    assert_true(reasons >> WILE_WHY_FROZEN & 1);
    assert_true(reasons >> WILE_WHY_SPENT & 1);
    assert_true(reasons >> WILE_WHY_REPEATS & 1);
    wile_chart_destroy(chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_enemy_keeps_its_trace),
                                       cmocka_unit_test(the_view_shows_what_was_written),
                                       cmocka_unit_test(an_outline_comes_back_with_its_edits_made),
                                       cmocka_unit_test(the_builder_replaces_and_tunes),
                                       cmocka_unit_test(verdicts_have_their_reasons)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
