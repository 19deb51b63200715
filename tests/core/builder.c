/* Charts made and edited at run time, and the read-only view. */
#include "harness.h"

#include <stdio.h>

static WILE_CHART(guard_post,
    WILE_STATE("Watch",
        WILE_GO("Chase", WILE_ON(EV_GO), WILE_DO(first)),
        WILE_GO("Chase", WILE_ON(EV_BACK), WILE_DO(second)),
        WILE_STAY(WILE_ON(EV_STUN))),
    WILE_STATE("Fight", WILE_STATE("Chase", WILE_GO("Fight", WILE_ON(EV_GO), WILE_HISTORY))));

static wile_builder *edit_guard_post(void)
{
    wile_chart *chart = try_chart(guard_post, NULL);
    wile_builder *builder = wile_builder_create(chart, NULL);
    wile_chart_destroy(chart);
    return builder;
}

static void start_built(const wile_builder *builder)
{
    use_chart(wile_builder_build(builder, &rig.report));
    start_with((wile_start_options){0});
}

static void assert_edit_refused(wile_builder *builder, wile_status status, const char *cause)
{
    assert_status(status, WILE_ERROR_INVALID);
    assert_null(wile_builder_build(builder, &rig.report));
    assert_contains(rig.report.text, cause);
    wile_builder_destroy(builder);
}

RULE(a_builder_copies_what_it_is_given_and_targets_may_come_later)
{
    wile_builder *builder = wile_builder_create(NULL, NULL);
    wile_builder_add(builder, NULL, game);
    for (int i = 0; i < 3; i++) {
        char name[24];
        char next[24];
        (void)snprintf(name, sizeof name, "Point%d", i);
        (void)snprintf(next, sizeof next, "Point%d", (i + 1) % 3);
        WILE_ADD(builder, NULL, WILE_STATE(name));
        WILE_ADD(builder, name, WILE_GO(next, WILE_AFTER(WILE_MS(10 * i))));
    }
    start_built(builder);
    wile_builder_destroy(builder);
    assert_step(tick(0), "-Point0 +Point1");
    assert_step(tick(10), "-Point1 +Point2");
    assert_step(tick(10), "");
}

RULE(a_builder_starts_from_a_chart_and_goes_on_to_make_others)
{
    wile_builder *builder = edit_guard_post();
    start_built(builder);
    WILE_ADD(builder, "Fight", WILE_STATE("Strike"), WILE_INITIAL("Strike"));
    WILE_ADD(builder, "Watch", WILE_GO("Fight", WILE_ON(EV_WAKE)));
    assert_status(deliver(EV_WAKE), WILE_DROPPED);
    start_built(builder);
    assert_step(deliver(EV_WAKE), "-Watch +Fight +Strike");
    wile_builder_destroy(builder);
}

RULE(transitions_are_removed_by_target_and_number)
{
    wile_builder *builder = edit_guard_post();
    assert_status(wile_builder_remove_transition(builder, "Watch", "Chase", 1), WILE_OK);
    assert_status(wile_builder_remove_transition(builder, "Watch", NULL, -1), WILE_OK);
    start_built(builder);
    assert_status(deliver(EV_BACK), WILE_DROPPED);
    assert_status(deliver(EV_STUN), WILE_DROPPED);
    assert_step(deliver(EV_GO), "-Watch !first +Fight +Chase");
    wile_builder_destroy(builder);
}

RULE(a_removed_state_takes_its_contents_along_and_frees_its_name)
{
    wile_builder *builder = edit_guard_post();
    wile_builder_remove_transition(builder, "Watch", "Chase", -1);
    assert_status(wile_builder_remove_state(builder, "Fight"), WILE_OK);
    WILE_ADD(builder, NULL, WILE_STATE("Fight"));
    WILE_ADD(builder, "Fight", WILE_STATE("Duel"));
    start_built(builder);
    assert_int_equal(wile_find_state(rig.chart, "Chase", NULL), -1);
    assert_int_equal(wile_view_chart(rig.chart)->state_count, 4);
    wile_builder_destroy(builder);
}

RULE(removing_what_is_absent_or_still_targeted_fails_the_build_with_the_cause)
{
    wile_builder *b = edit_guard_post();
    assert_edit_refused(b, wile_builder_remove_state(b, "Fight"),
                        "in state Watch: cannot remove Fight");
    assert_contains(rig.report.text, "builder.c:");
    b = edit_guard_post();
    assert_edit_refused(b, wile_builder_remove_state(b, "Fihgt"), "did you mean Fight?");
    b = edit_guard_post();
    assert_edit_refused(b, wile_builder_remove_state(b, NULL), "cannot remove a state");
    b = edit_guard_post();
    assert_edit_refused(b, wile_builder_remove_transition(b, "Watch", "Chase", 2), "it has 2");
    b = edit_guard_post();
    assert_edit_refused(b, wile_builder_remove_transition(b, "Gone", "Chase", 0),
                        "no state named Gone");
    b = edit_guard_post();
    assert_edit_refused(b, wile_builder_remove_transition(b, "Watch", "Gone", 0),
                        "no state named Gone");
}

RULE(adding_nothing_or_to_nowhere_fails_the_build_with_the_cause)
{
    WILE_CHART(broken, WILE_STATE("A"), WILE_USE(NULL));
    wile_builder *b = edit_guard_post();
    assert_edit_refused(b, wile_builder_add(b, "Gone", game), "no state named Gone");
    b = edit_guard_post();
    assert_edit_refused(b, wile_builder_add(b, NULL, NULL), "NULL");
    b = edit_guard_post();
    assert_edit_refused(b, wile_builder_add(b, NULL, broken), "the part to mount is NULL");
}

RULE(the_view_shows_the_tree_in_document_order_with_the_shortest_labels)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P", WILE_PAUSE("hp < 5"), WILE_DEFER(EV_ORDER), WILE_ALLOW("flicker"),
            WILE_STATE("L", WILE_STATE("Idle"), WILE_FINAL("End")), WILE_STATE("R", WILE_STATE("Idle"))));
    const char *labels[] = {"", "P", "L", "L/Idle", "End", "R", "R/Idle"};
    make(chart);
    for (int i = 0; i < 7; i++)
        assert_string_equal(wile_view_state(rig.chart, i)->label, labels[i]);
    const wile_state_info *p = wile_view_state(rig.chart, 1);
    assert_true(p->kind == WILE_KIND_PARALLEL && p->parent == 0 && p->depth == 1 && p->end == 7);
    assert_string_equal(p->pause, "hp < 5");
    assert_string_equal(p->allow, "flicker");
    assert_string_equal(wile_view_event(rig.chart, p->deferred.items[0])->name, "order");
    assert_int_equal(wile_view_state(rig.chart, 2)->initial.items[0], 3);
    assert_int_equal(wile_view_chart(rig.chart)->max_leaves, 2);
    assert_int_equal(
        wile_view_event(rig.chart,
                        wile_find_event(rig.chart, wile_event_id(rig.chart, "done.state.L")))
            ->completes,
        2);
    assert_int_equal(wile_find_state(rig.chart, "P/R/Idle", NULL), 6);
    assert_int_equal(wile_find_state(rig.chart, "Idle", &rig.report), -1);
    assert_contains(rig.report.text, "ambiguous");
}

RULE(the_view_shows_a_transition_as_declared)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("A", WILE_ON(EV_HIT), WILE_WHEN("hp < 1 || hp > 9"), WILE_IF(sees),
                                WILE_PRIORITY(3), WILE_AFTER_BETWEEN(INT64_C(4), INT64_C(5)), WILE_DO(tally, 1.5))));
    make(chart);
    const wile_transition_info *info = wile_view_transition(rig.chart, 0);
    assert_string_equal(info->guard, "(hp < 1 || hp > 9) && sees()");
    assert_true(info->priority == 3 && info->after == 4 && info->after_longest == 5 &&
                info->held == -1);
    assert_true(!info->polled && info->source == 1 && info->targets.items[0] == 1);
    assert_string_equal(wile_view_event(rig.chart, info->events.items[0])->members[1].name,
                        "force");
    const wile_action_info *action = wile_view_action(rig.chart, info->actions.first);
    assert_true(strcmp(action->name, "tally") == 0 && action->has_argument &&
                action->argument == 1.5);
    assert_string_equal(wile_view_predicate(rig.chart, 0), "sees");
    assert_int_equal(wile_view_variable(rig.chart, wile_find_variable(rig.chart, "distance"))->type,
                     WILE_TYPE_FLOAT);
}

RULE(the_view_gives_null_out_of_range)
{
    make(guard_post);
    for (int index = -1; index < 2000; index += 1000) {
        assert_true(!wile_view_state(rig.chart, index) && !wile_view_transition(rig.chart, index));
        assert_true(!wile_view_action(rig.chart, index) && !wile_view_event(rig.chart, index));
        assert_true(!wile_view_variable(rig.chart, index) &&
                    !wile_view_predicate(rig.chart, index));
    }
    assert_true(!wile_view_chart(NULL) && wile_find_state(NULL, "A", NULL) == -1);
    assert_true(wile_find_event(NULL, 0) == -1 && wile_event_id(NULL, "go") == WILE_EVENT_UNNAMED);
}

RUN_RULES(
    cmocka_unit_test(a_builder_copies_what_it_is_given_and_targets_may_come_later),
    cmocka_unit_test(a_builder_starts_from_a_chart_and_goes_on_to_make_others),
    cmocka_unit_test(transitions_are_removed_by_target_and_number),
    cmocka_unit_test(a_removed_state_takes_its_contents_along_and_frees_its_name),
    cmocka_unit_test(removing_what_is_absent_or_still_targeted_fails_the_build_with_the_cause),
    cmocka_unit_test(adding_nothing_or_to_nowhere_fails_the_build_with_the_cause),
    cmocka_unit_test(the_view_shows_the_tree_in_document_order_with_the_shortest_labels),
    cmocka_unit_test(the_view_shows_a_transition_as_declared),
    cmocka_unit_test(the_view_gives_null_out_of_range));
