/* Why a transition would not fire. */
#include "harness.h"

static wile_verdict verdicts[16];
static int verdict_count;
static char text[2048];

static void collect(void *user, const wile_verdict *verdict)
{
    (void)user;
    assert_true(verdict_count < 16);
    verdicts[verdict_count++] = *verdict;
}

/* Asks for both forms of the answer, and checks that asking leaves no mark. */
static wile_status ask(wile_question question)
{
    enemy before = rig.agent;
    verdict_count = 0;
    rig.trace[0] = '\0';
    wile_status status = wile_why(&rig.env, rig.chart, &rig.agent, &question, collect, NULL);
    assert_status(wile_why_text(&rig.env, rig.chart, &rig.agent, &question, text, sizeof text),
                  status);
    assert_memory_equal(&before.brain, &rig.agent.brain, sizeof before.brain);
    assert_int_equal(before.count, rig.agent.count);
    assert_trace("");
    return status;
}

static wile_status ask_tick(double milliseconds)
{
    return ask((wile_question){.event = WILE_EVENT_TICK, .dt = WILE_MS(milliseconds)});
}

RULE(a_false_guard_shows_its_false_part_and_the_values_read)
{
    WILE_CHART(chart,
        WILE_STATE("Alive", WILE_GO("Dead", WILE_WHEN("count == 0 && hp <= 0")), WILE_GO("Chase", WILE_IF(sees))),
        WILE_STATE("Dead"), WILE_STATE("Chase"));
    start(chart);
    rig.agent.hp = 35;
    assert_status(ask_tick(10), WILE_DROPPED);
    assert_contains(text, "Alive -> Dead: hp <= 0 is false (hp = 35)");
    assert_contains(text, "Alive -> Chase: sees() is false");
    assert_true(verdict_count == 2 && verdicts[1].reason == WILE_WHY_GUARD_FALSE);
}

RULE(verdicts_come_in_the_order_tried_and_name_the_rival)
{
    WILE_CHART(chart,
        WILE_STATE("Alive", WILE_GO("Dead", WILE_PRIORITY(100), WILE_DO(tally)),
            WILE_STATE("Idle", WILE_GO("Idle", WILE_ON(EV_GO)), WILE_GO("Idle", WILE_ALWAYS, WILE_IF(sees)), WILE_GO("Idle"))),
        WILE_STATE("Dead"));
    const wile_reason reasons[] = {WILE_WHY_FIRES, WILE_WHY_OUTRANKED, WILE_WHY_OTHER_TRIGGER,
                                   WILE_WHY_OTHER_TRIGGER};
    const int transitions[] = {0, 3, 2, 1};
    start(chart);
    assert_status(ask_tick(10), WILE_OK);
    assert_int_equal(verdict_count, 4);
    for (int i = 0; i < 4; i++)
        assert_true(verdicts[i].reason == reasons[i] && verdicts[i].transition == transitions[i]);
    assert_int_equal(verdicts[1].rival, 0);
    assert_contains(text, "would fire");
    assert_contains(text, "outranked by Alive -> Dead (priority 100)");
}

RULE(a_pick_that_loses_to_another_region_is_outranked)
{
    WILE_CHART(chart,
        WILE_PARALLEL("P", WILE_STATE("Legs", WILE_GO("Hurt", WILE_ON(EV_GO))),
                           WILE_STATE("Arms", WILE_STAY(WILE_ON(EV_GO), WILE_PRIORITY(50)))),
        WILE_STATE("Hurt"));
    start(chart);
    assert_status(ask((wile_question){.event = EV_GO}), WILE_OK);
    assert_true(verdicts[0].reason == WILE_WHY_OUTRANKED && verdicts[0].rival == 1);
    assert_int_equal(verdicts[1].reason, WILE_WHY_FIRES);
}

RULE(timers_say_how_long_is_left_after_the_tick_in_question)
{
    WILE_CHART(chart,
        WILE_STATE("A", WILE_GO("A", WILE_AFTER(WILE_MS(150))), WILE_GO("A", WILE_EVERY(WILE_MS(500))),
                        WILE_GO("A", WILE_WHEN("hp > 0"), WILE_HELD(WILE_MS(300))),
                        WILE_STAY(WILE_COOLDOWN(WILE_MS(2020)))));
    const wile_reason reasons[] = {WILE_WHY_TOO_SOON, WILE_WHY_TOO_SOON, WILE_WHY_NOT_HELD,
                                   WILE_WHY_COOLING};
    const wile_time left[] = {WILE_MS(120), WILE_MS(470), WILE_MS(280), WILE_SECONDS(2)};
    start(chart);
    tick(10);
    assert_status(ask_tick(20), WILE_DROPPED);
    for (int i = 0; i < 4; i++)
        assert_true(verdicts[i].reason == reasons[i] && verdicts[i].remaining == left[i]);
    assert_contains(text, "ms to go");
    assert_contains(text, "cooling down for 2");
    assert_status(ask_tick(140), WILE_OK);
}

RULE(a_deferred_event_names_the_state_that_defers_it)
{
    WILE_CHART(chart,
        WILE_STATE("Alive", WILE_GO("Alive", WILE_ON(EV_ORDER)), WILE_STATE("Stunned", WILE_DEFER(EV_ORDER))));
    start(chart);
    assert_status(ask((wile_question){.event = EV_ORDER}), WILE_DEFERRED);
    assert_contains(text, "deferred by Stunned");
    assert_true(verdicts[0].reason == WILE_WHY_DEFERRED && verdicts[0].state == 2);
    assert_status(ask((wile_question){.event = EV_ORDER, .raised = true}), WILE_OK);
}

RULE(a_question_carries_a_payload)
{
    WILE_CHART(chart, WILE_STATE("A", WILE_STAY(WILE_ON(EV_HIT), WILE_WHEN("_event.data.damage > 50"))));
    hit_info hit = {20, 0};
    wile_question question = {.event = EV_HIT, .payload = &hit, .size = sizeof hit};
    start(chart);
    assert_status(ask(question), WILE_DROPPED);
    assert_contains(text, "damage = 20");
    hit.damage = 60;
    assert_status(ask(question), WILE_OK);
    question.size = 1;
    assert_status(ask(question), WILE_ERROR_MISUSE);
}

RULE(the_text_is_cut_to_fit_and_only_a_running_agent_has_verdicts)
{
    WILE_CHART(chart, WILE_GO("A"), WILE_STATE("A", WILE_GO("End", WILE_ON(EV_GO))), WILE_FINAL("End"));
    char small[8];
    make(chart);
    assert_status(ask_tick(1), WILE_ERROR_MISUSE);
    start(chart);
    wile_why_text(&rig.env, rig.chart, &rig.agent, &(wile_question){.event = EV_GO}, small,
                  sizeof small);
    assert_string_equal(small, "A ->...");
    assert_status(wile_why(&rig.env, rig.chart, &rig.agent, NULL, collect, NULL),
                  WILE_ERROR_MISUSE);
    deliver(EV_GO);
    assert_status(ask_tick(1), WILE_DROPPED);
}

static bool must_not_ask(const wile_call *call)
{
    (void)call;
    fail_msg("a guard function was asked before the action that it counts on");
    return false;
}

RULE(only_a_transition_that_was_ready_is_outranked)
{
    WILE_CHART(chart,
        WILE_STATE("Fight",
            WILE_GO("Flee", WILE_WHEN("hp < 20")), WILE_GO("Flee", WILE_AFTER(WILE_SECONDS(1))),
            WILE_GO("Flee", WILE_IF(sees)), WILE_GO("Flee", WILE_WHEN("hp > 0"), WILE_HELD(WILE_MS(50))),
            WILE_GO("Flee", WILE_WHEN("hp > 20")),
            WILE_STATE("Chase", WILE_GO("Attack")), WILE_STATE("Attack")),
        WILE_STATE("Flee"));
    start(chart);
    assert_status(ask_tick(10), WILE_OK);
    assert_string_equal(text, "Chase -> Attack: would fire\n"
                              "Fight -> Flee: hp < 20 is false (hp = 100)\n"
                              "Fight -> Flee: 990 ms to go\n"
                              "Fight -> Flee: sees() is false\n"
                              "Fight -> Flee: hp > 0 must hold for 50 ms more\n"
                              "Fight -> Flee: outranked by Chase -> Attack (deeper)\n");
    assert_true(verdicts[1].rival == -1 && verdicts[5].rival == 5);
}

RULE(a_choice_ahead_is_judged_after_the_assignments_on_the_way)
{
    WILE_CHART(chart,
        WILE_STATE("Idle", WILE_GO("Pick", WILE_ON(EV_HIT), WILE_SET("hp", "hp - _event.data.damage"))),
        WILE_CHOICE("Pick", WILE_GO("Dead", WILE_WHEN("hp <= 0")), WILE_GO("React")),
        WILE_CHOICE("React", WILE_GO("Idle", WILE_SCORE("hp")), WILE_GO("Flee", WILE_SCORE("100 - hp"))),
        WILE_STATE("Flee"), WILE_STATE("Dead"));
    hit_info hit = {70, 0};
    start(chart);
    assert_status(ask((wile_question){.event = EV_HIT, .payload = &hit, .size = sizeof hit}),
                  WILE_OK);
    assert_string_equal(text,
                        "Idle -> Pick: would fire\n"
                        "Pick -> Dead: hp <= 0 is false (hp = 30)\n"
                        "Pick -> React: would fire next\n"
                        "React -> Idle: outranked by React -> Flee (highest score); score 30\n"
                        "React -> Flee: would fire next; score 70\n");
    assert_true(!verdicts[0].ahead && verdicts[1].ahead);
    assert_int_equal(rig.agent.hp, 100);
}

RULE(weighted_branches_have_odds_and_the_forecast_is_the_draw)
{
    WILE_CHART(chart,
        WILE_STATE("Idle", WILE_GO("Pick", WILE_ON(EV_GO))),
        WILE_CHOICE("Pick", WILE_GO("Slash", WILE_WEIGHT(3)), WILE_GO("Kick", WILE_WEIGHT(1)),
            WILE_GO("Idle", WILE_WHEN("hp < 20"), WILE_WEIGHT(4)), WILE_GO("Idle", WILE_WEIGHT(0))),
        WILE_STATE("Slash"), WILE_STATE("Kick"));
    make(chart);
    for (uint64_t seed = 0; seed < 20; seed++) {
        rig.agent.hp = 100;
        start_with((wile_start_options){.seed = seed});
        assert_status(ask((wile_question){.event = EV_GO}), WILE_OK);
        assert_true(verdicts[1].chance == 0.75 && verdicts[2].chance == 0.25);
        assert_int_equal(verdicts[3].reason, WILE_WHY_GUARD_FALSE);
        assert_int_equal(verdicts[4].reason, WILE_WHY_NO_MERIT);
        deliver(EV_GO);
        assert_active(verdicts[1].reason == WILE_WHY_FIRES ? "Slash" : "Kick");
    }
    assert_contains(text, "; weight 3, chance 75%\n");
    assert_contains(text, "Pick -> Idle: no chance: its weight is 0\n");
}

RULE(no_guard_function_is_asked_ahead_of_a_skipped_action)
{
    WILE_CHART(chart,
        WILE_STATE("Idle", WILE_GO("Pick", WILE_ON(EV_GO), WILE_DO(tally))),
        WILE_CHOICE("Pick", WILE_GO("Idle", WILE_WHEN("count > 0")), WILE_GO("Idle", WILE_IF(must_not_ask)), WILE_GO("Idle")));
    start(chart);
    assert_status(ask((wile_question){.event = EV_GO}), WILE_OK);
    assert_contains(text, "count > 0 is false (count = 0); judged without running tally\n");
    assert_contains(text, "undecided until tally has run");
    assert_true(verdicts[2].reason == WILE_WHY_UNDECIDED &&
                verdicts[3].reason == WILE_WHY_UNDECIDED);
}

RULE(constants_parameters_and_enum_values_are_shown_by_name)
{
    enum { CALM, ANGRY };
    WILE_PART(Watch, "reach", WILE_STAY(WILE_WHEN("distance < reach")));
    WILE_CHART(chart, WILE_CONSTANT("SIGHT", 15), WILE_CONSTANT("NEAR", 0.1), WILE_ENUM("mood", CALM, ANGRY), WILE_ENUM_OF("count", "mood"),
        WILE_STATE("Idle", WILE_STAY(WILE_WHEN("distance < SIGHT")), WILE_STAY(WILE_WHEN("count == ANGRY")),
            WILE_STAY(WILE_WHEN("elapsed > 200ms")), WILE_STAY(WILE_IF(sees, "hp * 2, SIGHT")), WILE_MOUNT(Watch, "NEAR")));
    start(chart);
    rig.agent.distance = 20;
    ask_tick(10);
    assert_contains(text, "distance < SIGHT is false (distance = 20, SIGHT = 15)\n");
    assert_contains(text, "count == ANGRY is false (count = CALM)\n");
    assert_contains(text, "elapsed > 200ms is false (elapsed = 0.01)\n");
    assert_contains(text, "sees(hp * 2, SIGHT) is false (hp = 100, SIGHT = 15)\n");
    assert_contains(text, "distance < reach is false (distance = 20, reach = 0.1)\n");
}

RULE(a_freeze_is_read_before_the_tick_in_question)
{
    WILE_CHART(chart,
        WILE_STATE("Alive", WILE_FREEZE("count > 0"), WILE_STATE("Aim", WILE_GO("Aim", WILE_AFTER(WILE_MS(5))))));
    start(chart);
    rig.agent.count = 2;
    assert_status(ask_tick(10), WILE_DROPPED);
    assert_int_equal(verdicts[0].reason, WILE_WHY_FROZEN);
    assert_string_equal(text, "Aim -> Aim: Alive is frozen while count > 0 (count = 2)\n");
    tick(10);
    rig.agent.count = 0;
    assert_status(ask_tick(10), WILE_OK);
}

RULE(in_exact_time_the_earliest_deadline_is_the_next_microstep)
{
    WILE_CHART(chart, WILE_EXACT_TIME,
        WILE_STATE("Aim", WILE_GO("Flee", WILE_WHEN("hp > 0")), WILE_GO("Late", WILE_AFTER(WILE_MS(8))),
            WILE_GO("Shoot", WILE_AFTER(WILE_MS(6))), WILE_GO("Flee", WILE_AFTER(WILE_MS(6))), WILE_GO("Late", WILE_AFTER(WILE_MS(50)))),
        WILE_STATE("Shoot"), WILE_STATE("Late"), WILE_STATE("Flee"));
    start(chart);
    assert_status(ask_tick(10), WILE_OK);
    assert_string_equal(text, "Aim -> Shoot: would fire at its deadline, 6 ms into the tick\n"
                              "Aim -> Flee: outranked by Aim -> Shoot (declared first)\n"
                              "Aim -> Flee: ready, but Aim -> Shoot is due earlier in the tick\n"
                              "Aim -> Late: ready, but Aim -> Shoot is due earlier in the tick\n"
                              "Aim -> Late: 40 ms to go\n");
    tick(10);
    assert_active("Shoot");
}

RULE(a_timer_that_misses_its_deadline_is_overdue_or_skips_its_beat)
{
    WILE_CHART(chart, WILE_EXACT_TIME,
        WILE_STATE("Alive", WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(9)),
            WILE_STATE("Aim", WILE_STAY(WILE_AFTER(WILE_MS(6)), WILE_IF(sees)), WILE_STAY(WILE_EVERY(WILE_MS(8)), WILE_WHEN("count > 0")))),
        WILE_STATE("Dead"));
    start(chart);
    assert_status(ask_tick(10), WILE_DROPPED);
    assert_contains(text, "sees() is false; it is overdue\n");
    assert_contains(text, "count > 0 is false (count = 0); it skips this beat\n");
    rig.agent.sees = true;
    rig.agent.hp = 0;
    assert_status(ask_tick(10), WILE_OK);
    assert_contains(text, "outranked by Alive -> Dead (priority 9); it is overdue\n");
    assert_contains(text, "Alive -> Dead: would fire\n");
    rig.agent.hp = 1;
    tick(7);
    ask_tick(0);
    assert_contains(text, "has already fired since Aim was entered\n");
}

RULE(the_branch_that_may_not_repeat_has_no_share_of_the_odds)
{
    WILE_CHART(chart,
        WILE_STATE("Idle", WILE_GO("Pick", WILE_ON(EV_GO))),
        WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("Idle", WILE_WEIGHT(4)),
            WILE_GO("Idle", WILE_WEIGHT(3), WILE_IF(sees)), WILE_GO("Idle", WILE_WEIGHT(1), WILE_IF(sees))));
    start(chart);
    deliver(EV_GO);
    ask((wile_question){.event = EV_GO});
    assert_contains(text, "would fire next; weight 4, chance 100%\n");
    rig.agent.sees = true;
    ask((wile_question){.event = EV_GO});
    assert_contains(text, "was taken last time, and may not repeat\n");
    assert_contains(text, "; weight 3, chance 75%\n");
}

static double must_not_get(const wile_call *call)
{
    return must_not_ask(call);
}

RULE(a_rehearsal_sets_state_variables_and_reads_no_getter_that_the_step_would_not)
{
    WILE_CHART(chart, WILE_GETTER("range", WILE_TYPE_FLOAT, must_not_get),
        WILE_STATE("Idle", WILE_STATE_VARIABLE("naps", "7"), WILE_GO("Search", WILE_ON(EV_GO), WILE_FINISH_AS("Woken")),
            WILE_GO("Idle", WILE_ON_OUTCOME("Woken"))),
        WILE_STATE("Search", WILE_STATE_VARIABLE("tries", "2"), WILE_ON_ENTER(WILE_SET("tries", "tries + 1")),
            WILE_CHOICE("Pick", WILE_GO("Idle", WILE_WHEN("tries > 5")), WILE_GO("Look")), WILE_STATE("Look")));
    start(chart);
    ask((wile_question){.event = EV_GO});
    assert_contains(text, "tries > 5 is false (tries = 3)\n");
    assert_contains(text, "waits for Idle to complete with Woken\n");
}

RUN_RULES(
    cmocka_unit_test(constants_parameters_and_enum_values_are_shown_by_name),
    cmocka_unit_test(a_freeze_is_read_before_the_tick_in_question),
    cmocka_unit_test(in_exact_time_the_earliest_deadline_is_the_next_microstep),
    cmocka_unit_test(a_timer_that_misses_its_deadline_is_overdue_or_skips_its_beat),
    cmocka_unit_test(the_branch_that_may_not_repeat_has_no_share_of_the_odds),
    cmocka_unit_test(a_rehearsal_sets_state_variables_and_reads_no_getter_that_the_step_would_not),
    cmocka_unit_test(only_a_transition_that_was_ready_is_outranked),
    cmocka_unit_test(a_choice_ahead_is_judged_after_the_assignments_on_the_way),
    cmocka_unit_test(weighted_branches_have_odds_and_the_forecast_is_the_draw),
    cmocka_unit_test(no_guard_function_is_asked_ahead_of_a_skipped_action),
    cmocka_unit_test(a_false_guard_shows_its_false_part_and_the_values_read),
    cmocka_unit_test(verdicts_come_in_the_order_tried_and_name_the_rival),
    cmocka_unit_test(a_pick_that_loses_to_another_region_is_outranked),
    cmocka_unit_test(timers_say_how_long_is_left_after_the_tick_in_question),
    cmocka_unit_test(a_deferred_event_names_the_state_that_defers_it),
    cmocka_unit_test(a_question_carries_a_payload),
    cmocka_unit_test(the_text_is_cut_to_fit_and_only_a_running_agent_has_verdicts));
