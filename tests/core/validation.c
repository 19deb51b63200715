/* Mistakes in a chart, and what is said about them. */
#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* For rows that only a generator of charts would write. */
#define ROW(...)                                                                                   \
    {                                                                                              \
        .file = __FILE__, .line = __LINE__, .kind = __VA_ARGS__                                    \
    }
#define END ROW(WILE_ROW_END)

RULE(a_message_gives_file_line_state_cause_and_remedy)
{
    const int line = __LINE__ + 1;
    WILE_CHART(chart, WILE_STATE("Patrol"), WILE_STATE("Chase", WILE_GO("Patorl")));
    char expected[512];
    (void)snprintf(expected, sizeof expected,
                   "%s:%d: error: in state Chase: no state named Patorl; did you mean Patrol?",
                   __FILE__, line);
    assert_null(try_chart(chart, NULL));
    assert_string_equal(rig.report.text, expected);
}

static void count_diagnostic(void *user, const wile_diagnostic *diagnostic)
{
    ((int *)user)[diagnostic->is_error]++;
}

RULE(every_mistake_is_reported_at_once_and_those_that_do_not_fit_are_counted)
{
    int counts[2] = {0};
    wile_builder *builder = wile_builder_create(
        NULL, &(wile_options){.on_diagnostic = count_diagnostic, .user = counts});
    WILE_ADD(builder, NULL, WILE_STATE("A"));
    for (int i = 0; i < 100; i++)
        WILE_ADD(builder, "A", WILE_GO("Nowhere", WILE_PRIORITY(i)));
    assert_null(wile_builder_build(builder, &rig.report));
    assert_int_equal(counts[1], 100);
    int lines = 0;
    for (const char *at = rig.report.text; *at; at++)
        lines += *at == '\n';
    char last[32];
    (void)snprintf(last, sizeof last, "\nand %d more", 100 - lines);
    assert_contains(rig.report.text, last);
    wile_builder_destroy(builder);
}

RULE(a_state_needs_a_name_of_its_own_among_its_siblings)
{
    REFUSED("in state P: a state's name is NULL", WILE_STATE("P", WILE_STATE(NULL)));
    REFUSED("a state's name is empty", WILE_STATE(""));
    REFUSED("in state P: there is already a state named A",
            WILE_STATE("P", WILE_STATE("A"), WILE_FINAL("A")));
    assert_null(wile_chart_create(NULL, NULL, &rig.report));
    assert_status(rig.report.status, WILE_ERROR_MISUSE);
    WILE_CHART(empty, WILE_VARIABLE("x", "1"));
    assert_null(wile_chart_create(empty, NULL, &rig.report));
    assert_contains(rig.report.text, "no states");
    assert_null(wile_chart_create(empty, NULL, NULL));
}

RULE(a_target_must_name_one_state)
{
    REFUSED("a target's name is NULL", WILE_STATE("A", WILE_GO(NULL)));
    REFUSED("did you mean P/Idle?", WILE_STATE("A", WILE_GO("Q/Idle")),
            WILE_STATE("P", WILE_STATE("Idle")));
    REFUSED("Idle is ambiguous; write a path, such as P/Idle or Q/Idle",
            WILE_STATE("A", WILE_GO("Idle")), WILE_STATE("P", WILE_STATE("Idle")),
            WILE_STATE("Q", WILE_STATE("Idle")));
    REFUSED("A and B cannot both be targets", WILE_STATE("A", WILE_GO("A", WILE_AND("B"))),
            WILE_STATE("B"));
    REFUSED("A has no children to resume", WILE_STATE("A", WILE_GO("A", WILE_HISTORY)));
    REFUSED("a history needs a target", WILE_STATE("A", WILE_STAY(WILE_HISTORY)));
}

RULE(a_second_unguarded_transition_for_one_event_and_priority_is_a_warning)
{
    WILE_CHART(twins,
        WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO)), WILE_STAY(WILE_ON(EV_GO)),
                        WILE_STAY(WILE_ON_ANY), WILE_STAY(WILE_ON_ANY), WILE_GO("B"), WILE_GO("B")),
        WILE_STATE("B", WILE_GO("A", WILE_ALWAYS), WILE_GO("A", WILE_ALWAYS)));
    WILE_CHART(fine,
        WILE_STATE("A", WILE_STAY(WILE_ON(EV_GO), WILE_IF(sees)), WILE_STAY(WILE_ON(EV_GO)),
                        WILE_STAY(WILE_ON(EV_GO), WILE_PRIORITY(-1))));
    int counts[2] = {0};
    use_chart(try_chart(twins, &(wile_options){.on_diagnostic = count_diagnostic, .user = counts}));
    assert_true(counts[0] == 4 && counts[1] == 0);
    assert_status(rig.report.status, WILE_OK);
    assert_contains(rig.report.text, "warning: in state A: a second unguarded transition on go");
    make(fine);
    assert_string_equal(rig.report.text, "");
}

WILE_DECLARE(egg);
static WILE_CHART(hen, WILE_STATE("Hen", WILE_USE(egg)));
WILE_CHART(egg, WILE_STATE("Egg", WILE_USE(hen)));

RULE(a_part_cannot_mount_itself)
{
    REFUSED("in state Egg: the part hen mounts itself", WILE_USE(hen));
    REFUSED("the part to mount is NULL", WILE_USE(NULL));
}

RULE(names_in_expressions_and_actions_must_be_known)
{
    REFUSED("in state A: no field or variable named distnace; did you mean distance?",
            WILE_STATE("A", WILE_STAY(WILE_WHEN("distnace < 3"))));
    REFUSED("the guard ses is not bound; did you mean sees?", WILE_STATE("A", WILE_PAUSE("ses()")));
    REFUSED("did you mean damage?", WILE_STATE("A", WILE_STAY(WILE_WHEN("_event.data.damag"))));
    REFUSED("no state named Nowhere", WILE_STATE("A", WILE_STAY(WILE_WHEN("In('Nowhere')"))));
    REFUSED("no field or variable named mana", WILE_STATE("A", WILE_STAY(WILE_SET("mana", "1"))));
    REFUSED("bad or unsupported expression `hp <`", WILE_STATE("A", WILE_STAY(WILE_WHEN("hp <"))));
    REFUSED("the action frist is not bound; did you mean first?", WILE_BIND_ACTION(first),
            WILE_STATE("A", WILE_STAY(ROW(WILE_ROW_CALL, .text = "frist"))));
    REFUSED("lacks a name", WILE_STATE("A", WILE_STAY(WILE_CANCEL(NULL))));
    REFUSED("must be a finite number", WILE_STATE("A", WILE_ENTER(first, INFINITY)));
}

RULE(too_small_a_brain_is_told_the_size_it_needs)
{
    typedef struct gnat {
        WILE_BRAIN(2) brain;
    } gnat;
    WILE_CHART(chart, WILE_AGENT(gnat, brain), WILE_STATE("A", WILE_GO("A", WILE_AFTER(WILE_MS(1)))));
    wile_chart *unbound = wile_chart_create(chart + 2, NULL, NULL);
    char expected[32];
    (void)snprintf(expected, sizeof expected, "WILE_BRAIN(%d)",
                   (int)wile_view_chart(unbound)->brain_size);
    wile_chart_destroy(unbound);
    assert_null(wile_chart_create(chart, NULL, &rig.report));
    assert_contains(rig.report.text, expected);
}

RULE(declarations_must_agree)
{
    typedef struct giant {
        char padding[1000];
        int height;
        WILE_BRAIN(8) brain;
    } giant;
    REFUSED("another brain", WILE_AGENT(giant, brain), WILE_STATE("A"));
    REFUSED("not a member of the chart's agent", WILE_FIELD(giant, height), WILE_STATE("A"));
    REFUSED("two different fields are named hp", WILE_FIELD(enemy, count, "hp"), WILE_STATE("A"));
    REFUSED("cannot name a field", WILE_FIELD(enemy, hp, "hit points"), WILE_STATE("A"));
    REFUSED("another first value", WILE_VARIABLE("x", "1"), WILE_VARIABLE("x", "2"),
            WILE_STATE("A"));
    REFUSED("the field mana is not bound", ROW(WILE_ROW_VARIABLE, .text = "mana", .c = 1),
            WILE_STATE("A"));
    REFUSED("limit must be from 1", WILE_LIMIT(WILE_LIMIT_QUEUED, 0), WILE_STATE("A"));
}

RULE(events_are_declared_once_with_one_id_and_payload)
{
    REFUSED("go and run have the same id", WILE_EVENT(EV_GO, "run"), WILE_STATE("A"));
    REFUSED("go is already declared", WILE_EVENT(50, "go"), WILE_STATE("A"));
    REFUSED("needs an id from 0", WILE_EVENT(-1, "run"), WILE_STATE("A"));
    REFUSED("cannot name an event", WILE_EVENT(50, "two words"), WILE_STATE("A"));
    REFUSED("damage is not in that event's payload", WILE_PAYLOAD(EV_GO, hit_info, damage),
            WILE_STATE("A"));
    REFUSED("no event has the id 50", WILE_STATE("A", WILE_DEFER(50)));
    REFUSED("did you mean stun?", WILE_STATE("A", WILE_STAY(WILE_ON_NAME("stunn"))));
    REFUSED("it never completes", WILE_STATE("A", WILE_STAY(WILE_ON_DONE)));
}

RULE(a_duration_with_no_unit_is_refused_unless_it_is_zero)
{
    const char *const remedy = "a duration needs a unit; write WILE_MS(n) or WILE_SECONDS(n)";
    const float seconds = 2;
    REFUSED(remedy, WILE_STATE("A", WILE_STAY(WILE_AFTER(2))));
    REFUSED(remedy, WILE_STATE("A", WILE_STAY(WILE_AFTER(seconds))));
    REFUSED(remedy, WILE_STATE("A", WILE_STAY(WILE_AFTER_BETWEEN(0, 3))));
    REFUSED(remedy, WILE_STATE("A", WILE_STAY(WILE_AFTER_BETWEEN(1, WILE_SECONDS(3)))));
    REFUSED(remedy, WILE_STATE("A", WILE_STAY(WILE_EVERY(250))));
    REFUSED(remedy, WILE_STATE("A", WILE_STAY(WILE_COOLDOWN(1.5))));
    REFUSED(remedy, WILE_STATE("A", WILE_STAY(WILE_IF(sees), WILE_HELD(0.5))));
    REFUSED(remedy, WILE_STATE("A", WILE_ON_ENTER(WILE_SEND(EV_GO, 2))));
    WILE_CHART(fine, WILE_STATE("A", WILE_STAY(WILE_AFTER_BETWEEN(0, 2 * WILE_MS(1)))));
    make(fine);
    assert_int_equal(wile_view_transition(rig.chart, 0)->after_longest, WILE_MS(2));
}

RULE(a_payload_member_comes_from_its_events_own_type)
{
    typedef struct noise {
        float loudness, pitch;
    } noise;
    REFUSED("loudness is not in that event's payload", WILE_PAYLOAD(EV_HIT, noise, loudness),
            WILE_STATE("A"));
    REFUSED("did you mean _event.data.damage?",
            WILE_STATE("A", WILE_STAY(WILE_ON(EV_HIT), WILE_WHEN("damage > 3"))));
}

RULE(a_guard_that_reads_a_member_which_its_triggers_lack_is_a_warning)
{
    const char *const guard = "hp > 0 && _event.data.heat > 3";
    WILE_CHART(heat, WILE_EVENT(50, "spell.fire", enemy), ROW(WILE_ROW_PAYLOAD, .text = "heat", .c = 50));
    WILE_CHART(polled, WILE_USE(heat), WILE_STATE("A", WILE_STAY(WILE_WHEN(guard))));
    WILE_CHART(other, WILE_USE(heat), WILE_STATE("A", WILE_STAY(WILE_ON(EV_HIT), WILE_WHEN(guard))));
    WILE_CHART(fine, WILE_USE(heat),
        WILE_STATE("A",
            WILE_STAY(WILE_ON(EV_GO), WILE_ON(50), WILE_WHEN(guard)),
            WILE_STAY(WILE_ON_NAME("spell"), WILE_WHEN(guard)),
            WILE_STAY(WILE_ON_ANY, WILE_WHEN(guard)),
            WILE_STAY(WILE_ALWAYS, WILE_WHEN(guard))));
    make(polled);
    assert_contains(rig.report.text, "warning: in state A: _event.data.heat is always NaN here");
    make(other);
    assert_contains(rig.report.text, "warning: in state A: _event.data.heat is always NaN here");
    make(fine);
    assert_string_equal(rig.report.text, "");
}

RULE(a_transitions_options_must_make_sense_together)
{
#define REFUSED_OPTIONS(expected, ...) REFUSED(expected, WILE_STATE("A", WILE_GO("A", __VA_ARGS__)))
    REFUSED_OPTIONS("takes no event or delay", WILE_ALWAYS, WILE_ON(EV_GO));
    REFUSED_OPTIONS("always polled", WILE_EVERY(INT64_C(1)), WILE_ON(EV_GO));
    REFUSED_OPTIONS("either after or every", WILE_EVERY(INT64_C(1)), WILE_AFTER(INT64_C(1)));
    REFUSED_OPTIONS("above zero", WILE_EVERY(0));
    REFUSED_OPTIONS("held needs a guard", WILE_HELD(INT64_C(1)));
    REFUSED_OPTIONS("a duration must be from 0", WILE_COOLDOWN(INT64_C(-1)));
    REFUSED_OPTIONS("shortest first", WILE_AFTER_BETWEEN(INT64_C(2), INT64_C(1)));
    REFUSED_OPTIONS("this option twice", WILE_PRIORITY(1), WILE_PRIORITY(2));
    REFUSED_OPTIONS("fit in an int", WILE_PRIORITY(INT64_MAX));
    REFUSED_OPTIONS("branches of a choice", WILE_WEIGHT(1));
}

RULE(a_choice_must_be_able_to_leave_at_once)
{
#define REFUSED_BRANCHES(expected, ...)                                                            \
    REFUSED(expected, WILE_STATE("A"), WILE_CHOICE("C", __VA_ARGS__))
    REFUSED_BRANCHES("needs a branch with no guard", WILE_GO("A", WILE_IF(sees)));
    REFUSED_BRANCHES("left at once", WILE_GO("A", WILE_ON(EV_GO)));
    REFUSED_BRANCHES("not both", WILE_GO("A", WILE_WEIGHT(1)), WILE_GO("A", WILE_SCORE("1")));
    REFUSED_BRANCHES("0 or more", WILE_GO("A", WILE_WEIGHT(-1)));
    REFUSED_BRANCHES("cannot hold states", WILE_GO("A"), WILE_STATE("B"));
}

RULE(a_default_must_lie_inside_its_state)
{
    REFUSED("the default B is not inside P", WILE_STATE("P", WILE_INITIAL("B"), WILE_STATE("A")),
            WILE_STATE("B"));
    REFUSED("two initial transitions", WILE_INITIAL("A"), WILE_INITIAL("A"), WILE_STATE("A"));
    REFUSED("has no target", ROW(WILE_ROW_INITIAL), END, WILE_STATE("A"));
    REFUSED("needs sibling states", WILE_STATE("P", WILE_HISTORY_STATE("H")));
    REFUSED("cannot be a history", WILE_HISTORY_STATE("H", WILE_INITIAL("H")), WILE_STATE("A"));
}

RULE(each_row_must_stand_in_its_kind_of_block)
{
    REFUSED("in state A: an action needs a moment", WILE_STATE("A", WILE_DO(first)));
    REFUSED("belongs in a transition", WILE_STATE("A", WILE_WHEN("hp")));
    REFUSED("check the parentheses", WILE_STATE("A", WILE_GO("A", WILE_STATE("B"))));
    REFUSED("only its default", WILE_STATE("A"), WILE_HISTORY_STATE("H", WILE_ENTER(first)));
    REFUSED("the chart itself has no entry", WILE_ENTER(first), WILE_STATE("A"));
    REFUSED("two pauses", WILE_STATE("A", WILE_PAUSE("hp"), WILE_PAUSE("count")));
    REFUSED("within an if", WILE_STATE("A", WILE_STAY(ROW(WILE_ROW_ELSE))));
    REFUSED("move the else last",
            WILE_STATE("A", WILE_STAY(ROW(WILE_ROW_BRANCH, .text = "hp"), ROW(WILE_ROW_ELSE),
                                      ROW(WILE_ROW_ELSE), END)));
    REFUSED("older than its headers", ROW((wile_row_kind)(120)));
}

RULE(what_only_draws_is_refused_unless_allowed_and_then_will_not_start)
{
    WILE_CHART(chart, WILE_STATE("A", ROW(WILE_ROW_UNSUPPORTED, .text = "invoke")));
    assert_null(try_chart(chart, NULL));
    use_chart(try_chart(chart, &(wile_options){.allow_unsupported = true}));
    assert_false(wile_view_chart(rig.chart)->runnable);
    assert_true(start_with((wile_start_options){0}) < 0);
    assert_contains(rig.env.error.text, "invoke");
    assert_contains(rig.env.error.text, "validation.c:");
}

RULE(unbound_names_are_allowed_on_request_and_do_nothing)
{
    WILE_CHART(chart,
        ROW(WILE_ROW_VARIABLE, .text = "mana", .b = WILE_TYPE_UINT8, .c = 1),
        WILE_STATE("A", WILE_STAY(WILE_WHEN("hears()")),
            WILE_STAY(WILE_ON_NAME("cast"), WILE_WHEN("_event.data.cost > mana"),
                      ROW(WILE_ROW_CALL, .text = "fizzle"), WILE_SET("mana", "300"))));
    use_chart(try_chart(chart, &(wile_options){.allow_unbound = true}));
    start_with((wile_start_options){0});
    assert_step(tick(1), "");
    double cost = 1;
    assert_step(wile_send(&rig.env, rig.chart, &rig.agent, wile_event_id(rig.chart, "cast"), &cost,
                          sizeof cost),
                "!fizzle");
    assert_true(value_of("mana") == 255);
    assert_status(deliver(wile_event_id(rig.chart, "cast")), WILE_DROPPED);
}

/* `count` states, each inside the last or side by side, with a transition to the first. */
static wile_chart *chart_of_many(size_t count, bool nested)
{
    wile_row *rows = calloc(5 * count + 1, sizeof *rows);
    char(*names)[12] = calloc(count, sizeof *names);
    wile_row *row = rows;
    for (size_t i = 0; rows && names && i < count; i++) {
        (void)snprintf(names[i], sizeof names[i], "S%u", (unsigned)i);
        *row++ = (wile_row){.kind = WILE_ROW_STATE, .text = names[i]};
        *row++ = (wile_row){.kind = WILE_ROW_TRANSITION};
        *row++ = (wile_row){.kind = WILE_ROW_TARGET, .text = names[i ? i - 1 : count - 1]};
        row += nested ? 1 : 2;
    }
    wile_chart *chart = try_chart(rows, NULL);
    free(rows);
    free(names);
    return chart;
}

RULE(a_chart_may_have_32000_states_and_64_levels_and_past_a_limit_is_told_it)
{
    use_chart(chart_of_many(32000, false));
    start_with((wile_start_options){0});
    assert_step(tick(1), "-S0 +S31999");
    use_chart(chart_of_many(64, true));
    start_with((wile_start_options){0});
    tick(1);
    assert_active("S63");
    assert_null(chart_of_many(70000, false));
    assert_contains(rig.report.text, "limit of");
    assert_null(chart_of_many(2000, true));
    assert_contains(rig.report.text, "levels of nesting");
}

RUN_RULES(
    cmocka_unit_test(a_message_gives_file_line_state_cause_and_remedy),
    cmocka_unit_test(every_mistake_is_reported_at_once_and_those_that_do_not_fit_are_counted),
    cmocka_unit_test(a_state_needs_a_name_of_its_own_among_its_siblings),
    cmocka_unit_test(a_target_must_name_one_state),
    cmocka_unit_test(a_second_unguarded_transition_for_one_event_and_priority_is_a_warning),
    cmocka_unit_test(a_part_cannot_mount_itself),
    cmocka_unit_test(names_in_expressions_and_actions_must_be_known),
    cmocka_unit_test(too_small_a_brain_is_told_the_size_it_needs),
    cmocka_unit_test(declarations_must_agree),
    cmocka_unit_test(events_are_declared_once_with_one_id_and_payload),
    cmocka_unit_test(a_duration_with_no_unit_is_refused_unless_it_is_zero),
    cmocka_unit_test(a_payload_member_comes_from_its_events_own_type),
    cmocka_unit_test(a_guard_that_reads_a_member_which_its_triggers_lack_is_a_warning),
    cmocka_unit_test(a_transitions_options_must_make_sense_together),
    cmocka_unit_test(a_choice_must_be_able_to_leave_at_once),
    cmocka_unit_test(a_default_must_lie_inside_its_state),
    cmocka_unit_test(each_row_must_stand_in_its_kind_of_block),
    cmocka_unit_test(what_only_draws_is_refused_unless_allowed_and_then_will_not_start),
    cmocka_unit_test(unbound_names_are_allowed_on_request_and_do_nothing),
    cmocka_unit_test(a_chart_may_have_32000_states_and_64_levels_and_past_a_limit_is_told_it));
