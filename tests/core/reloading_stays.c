/* Reloading what a composed chart keeps in a brain: state variables, marks, exact timers, what
 * `resume` goes back to, and the private names of parts. */
#include "harness.h"

static wile_report changes;

static wile_status reload(const wile_row *outline)
{
    wile_chart *edited = try_chart(outline, NULL);
    if (!edited)
        fail_msg("%s", rig.report.text);
    rig.trace[0] = '\0';
    wile_status status = wile_migrate(&rig.env, rig.chart, edited, &rig.agent, &changes);
    wile_chart_destroy(rig.chart);
    rig.chart = edited;
    return status;
}

#define assert_unchanged_by(outline)                                                               \
    do {                                                                                           \
        wile_status status_ = reload(outline);                                                     \
        assert_string_equal(changes.text, "");                                                     \
        assert_status(status_, WILE_OK);                                                           \
    } while (0)

#define assert_reported(outline, line)                                                             \
    do {                                                                                           \
        assert_status(reload(outline), WILE_ADAPTED);                                              \
        assert_contains(changes.text, line);                                                       \
    } while (0)

static void assert_leaves_in(double milliseconds, const char *from, const char *to)
{
    tick(milliseconds - 1);
    assert_active(from);
    tick(1);
    assert_active(to);
}

#define COUNT_UP WILE_SET("count", "count + 1")
#define SEARCH(first)                                                                              \
    WILE_STATE("Search", WILE_STATE_VARIABLE("tries", first),                                      \
               WILE_STAY(WILE_ON(EV_GO), WILE_SET("tries", "tries - 2")))

RULE(a_state_variable_follows_its_state_whatever_the_label)
{
    WILE_CHART(before, WILE_STATE("Calm", SEARCH("0")));
    WILE_CHART(namesake, WILE_STATE("Alert", SEARCH("7")), WILE_STATE("Calm", SEARCH("0")));
    WILE_CHART(edited, WILE_STATE("Calm", SEARCH("1"), WILE_STATE_VARIABLE("fear", "5")));
    WILE_CHART(gone, WILE_STATE("Calm", WILE_STATE("Search")));
    start(before);
    deliver(EV_GO);
    assert_unchanged_by(namesake);
    assert_true(value_of("Calm/Search.tries") == -2);
    assert_reported(edited, "applies when its state is next entered");
    assert_true(value_of("tries") == -2 && value_of("fear") == 5);
    assert_reported(gone, "the variable tries of Search no longer exists");
}

RULE(a_variable_that_moves_into_a_state_is_reported_and_harms_no_other)
{
    WILE_CHART(before, WILE_VARIABLE("tries", "9"), WILE_STATE("A", WILE_STATE_VARIABLE("own", "1")));
    WILE_CHART(after, WILE_STATE("A", WILE_STATE_VARIABLE("own", "1")), SEARCH("0"));
    start(before);
    assert_reported(after, "tries now belongs to a state");
    assert_true(value_of("own") == 1);
}

RULE(a_value_of_an_enum_keeps_its_name)
{
#define MOODS(name, ...)                                                                           \
    const wile_row name[] = {                                                                      \
        {.kind = WILE_ROW_ENUM, .text = "moods"},                                                  \
        __VA_ARGS__,                                                                               \
        {0},                                                                                       \
        WILE_VARIABLE("mood", "Angry"),                                                            \
        WILE_ENUM_OF("mood", "moods"),                                                             \
        WILE_STATE("A"),                                                                           \
        {0}                                                                                        \
    }
    MOODS(before, WILE_CONSTANT("Calm", 0), WILE_CONSTANT("Angry", 1));
    MOODS(after, WILE_CONSTANT("Calm", 0), WILE_CONSTANT("Wary", 1), WILE_CONSTANT("Angry", 2));
    MOODS(without, WILE_CONSTANT("Calm", 0));
    start(before);
    assert_unchanged_by(after);
    assert_true(value_of("mood") == 2);
    const wile_row outside[] = {WILE_CONSTANT("Angry", 5), WILE_USE(without), {0}};
    assert_reported(outside, "mood keeps its number, but Angry is no longer in moods");
    assert_true(value_of("mood") == 2);
}

RULE(elapsed_goes_on_and_is_reported_if_it_is_new_or_lost)
{
    WILE_CHART(plain, WILE_STATE("A"), WILE_STATE("B"));
    WILE_CHART(timed, WILE_STATE("A", WILE_GO("B", WILE_WHEN("elapsed >= 1s"))), WILE_STATE("B"));
    start(timed);
    tick(100);
    assert_reported(plain, "the elapsed time of A was dropped");
    assert_reported(timed, "the elapsed time of A was not saved");
    tick(400);
    assert_unchanged_by(timed);
    assert_leaves_in(600, "A", "B");
}

#define REGION(name, event, finish) WILE_STATE(name, WILE_STAY(WILE_ON(event), finish))
#define JOB(name, ...)                                                                             \
    WILE_CHART(name, WILE_PARALLEL("Job", WILE_GO("Lost", WILE_ON_OUTCOME("Failed")), WILE_GO("Won", WILE_ON_DONE), __VA_ARGS__), \
        WILE_STATE("Lost"), WILE_STATE("Won"))

RULE(a_finished_region_stays_finished_with_its_outcome)
{
    JOB(both, REGION("Left", EV_GO, WILE_FINISH_AS("Failed")),
        REGION("Right", EV_BACK, WILE_FINISH));
    JOB(alone, REGION("Left", EV_GO, WILE_FINISH_AS("Failed")));
    JOB(deeper,
        WILE_STATE("Left", WILE_STATE("New"), WILE_STAY(WILE_ON(EV_GO), WILE_FINISH_AS("Failed"))));
    JOB(endless, WILE_STATE("Left"), REGION("Right", EV_BACK, WILE_FINISH_AS("Failed")));
    start(both);
    deliver(EV_GO);
    enemy halfway = rig.agent;
    assert_unchanged_by(both);
    deliver(EV_BACK);
    assert_active("Lost");
    const wile_row *completing[] = {alone, deeper};
    for (int i = 0; i < 2; i++) {
        make(both);
        rig.agent = halfway;
        assert_reported(completing[i], "Job is now complete");
        assert_active("Lost");
    }
    make(both);
    rig.agent = halfway;
    assert_reported(endless, "Left no longer counts as finished");
}

RULE(a_frozen_state_keeps_its_time)
{
    WILE_CHART(cold, WILE_STATE("A", WILE_FREEZE("hp < 50"), WILE_GO("B", WILE_AFTER(WILE_MS(300)))), WILE_STATE("B"));
    WILE_CHART(warm, WILE_STATE("A", WILE_GO("B", WILE_AFTER(WILE_MS(300)))), WILE_STATE("B"));
    start(cold);
    tick(100);
    rig.agent.hp = 1;
    tick(1000);
    assert_unchanged_by(cold);
    assert_reported(warm, "A is no longer frozen");
    assert_leaves_in(200, "A", "B");
}

#define PICKER(name, ...)                                                                          \
    WILE_CHART(name, WILE_GO("Pick", WILE_ON(EV_GO)), WILE_CHOICE("Pick", WILE_NO_REPEAT, __VA_ARGS__), \
        WILE_STATE("Slash"), WILE_STATE("Kick"), WILE_STATE("Bite"))

RULE(a_choice_remembers_its_last_branch_wherever_that_now_stands)
{
    PICKER(before, WILE_GO("Kick", WILE_SCORE("1")), WILE_GO("Slash", WILE_SCORE("2")));
    PICKER(swapped, WILE_GO("Slash", WILE_SCORE("3")), WILE_GO("Kick", WILE_SCORE("1")));
    PICKER(without, WILE_GO("Slash", WILE_SCORE("1")), WILE_GO("Bite", WILE_SCORE("2")));
    start(before);
    assert_active("Slash");
    assert_unchanged_by(swapped);
    deliver(EV_GO);
    assert_active("Kick");
    assert_reported(without, "the choice Pick has forgotten its last branch");
    deliver(EV_GO);
    assert_active("Bite");
}

#define MINE(name)                                                                                 \
    WILE_STATE(name, WILE_STATE_VARIABLE("ore", "0"),                                              \
               WILE_STAY(WILE_ON(EV_GO), WILE_SET("ore", "-2")),                                   \
               WILE_GO("Home", WILE_AFTER(WILE_SECONDS(3))))
#define WORKER(name, back, ...)                                                                    \
    WILE_CHART(name, WILE_EXACT_TIME, WILE_STATE("Work", WILE_GO("Flee", WILE_ON(EV_STUN)), __VA_ARGS__), \
        WILE_STATE("Flee", WILE_STATE_VARIABLE("fear", "8"), WILE_GO("Work", WILE_ON(EV_WAKE), back), WILE_GO("Home", WILE_AFTER(WILE_SECONDS(60)))), \
        WILE_STATE("Home"))

static WORKER(worker, WILE_RESUME, MINE("Mine"));

static void start_fleeing(void)
{
    start(worker);
    deliver(EV_GO);
    tick(1000);
    deliver(EV_STUN);
    tick(5000);
}

RULE(what_a_state_keeps_for_resume_survives_and_new_cells_start_afresh)
{
    WORKER(grown, WILE_RESUME, WILE_STATE_VARIABLE("trips", "4"),
           WILE_STAY(WILE_EVERY(WILE_MS(1500)), COUNT_UP), WILE_STATE("Walk"), MINE("Mine"));
    start_fleeing();
    assert_unchanged_by(grown);
    assert_unchanged_by(grown);
    assert_true(value_of("fear") == 8);
    deliver(EV_WAKE);
    assert_true(value_of("ore") == -2 && value_of("trips") == 4);
    assert_leaves_in(2000, "Mine", "Home");
    assert_int_equal(rig.agent.count, 1);
}

RULE(what_can_no_longer_be_resumed_is_reported)
{
    WORKER(forgetful, WILE_DEEP_HISTORY, MINE("Mine"));
    WORKER(renamed, WILE_RESUME, MINE("Dig"));
    start_fleeing();
    assert_reported(forgetful, "the timers and variables that Work kept were dropped");
    start_fleeing();
    assert_reported(renamed, "resuming Work no longer leads there");
    deliver(EV_WAKE);
    assert_true(value_of("ore") == 0);
    assert_leaves_in(3000, "Dig", "Home");
}

#define TIMERS                                                                                     \
    WILE_STATE("A", WILE_STAY(WILE_AFTER(WILE_MS(100)), COUNT_UP),                                 \
               WILE_GO("B", WILE_AFTER(WILE_MS(200)), WILE_WHEN("hp < 1")),                        \
               WILE_GO("C", WILE_AFTER(WILE_MS(900)))),                                            \
        WILE_STATE("B"), WILE_STATE("C")
static WILE_CHART(exact, WILE_EXACT_TIME, TIMERS);
static WILE_CHART(framed, TIMERS);

RULE(a_spent_timer_stays_spent_and_an_overdue_one_is_still_polled)
{
    start(exact);
    tick(300);
    assert_unchanged_by(exact);
    tick(100);
    assert_int_equal(rig.agent.count, 1);
    rig.agent.hp = 0;
    tick(1);
    assert_active("B");
}

RULE(a_new_timing_keeps_running_times_and_reports_those_that_had_run_out)
{
    start(framed);
    tick(50);
    assert_unchanged_by(exact);
    assert_unchanged_by(framed);
    tick(250);
    assert_reported(exact, "a timer of A (after) that had run out now has exact time");
    tick(1);
    assert_leaves_in(599, "A", "C");
    start(exact);
    tick(300);
    assert_reported(framed, "that had run out is now polled");
}

#define TUNED(name, sight, wait)                                                                   \
    WILE_CHART(name, WILE_EXACT_TIME, WILE_CONSTANT("LOW", sight), WILE_CONSTANT("WAIT", wait), WILE_VARIABLE("nerve", "LOW"), \
        WILE_STATE("A", WILE_GO("B", WILE_WHEN("hp < LOW")),                                       \
                   WILE_GO("B", WILE_AFTER("WAIT"), WILE_COOLDOWN("WAIT"), WILE_DO(tally, "LOW")), \
                   WILE_GO("B", WILE_AFTER("WAIT * 2"), WILE_COOLDOWN("WAIT * 2"), WILE_DO(tally, "LOW"))), \
        WILE_STATE("B", WILE_GO("A", WILE_ON(EV_BACK))))

RULE(a_changed_constant_applies_at_once_and_is_no_other_change)
{
    TUNED(before, "10", "1s");
    TUNED(after, "20", "2s");
    start(before);
    tick(400);
    enemy waiting = rig.agent;
    assert_unchanged_by(after);
    assert_leaves_in(600, "A", "B");
    assert_int_equal(rig.agent.count, 1 + 20);
    make(before);
    rig.agent = waiting;
    rig.agent.hp = 15;
    assert_unchanged_by(after);
    assert_step(tick(1), "-A +B");
}

static WILE_PART(Fuse, "wait, worth", WILE_PRIVATE_EVENT("bang"), WILE_STATE_VARIABLE("power", "worth"),
    WILE_ON_ENTER(WILE_SEND_NAME("bang", "wait", "fuse")),
    WILE_STAY(WILE_ON_NAME("bang"), WILE_AFTER(WILE_MS(500)), WILE_SET("count", "count + power")),
    WILE_STAY(WILE_ON(EV_STUN), WILE_CANCEL("fuse")));

RULE(private_events_and_send_ids_follow_their_state_whatever_the_label)
{
    WILE_CHART(before, WILE_STATE("Guns", WILE_STATE("Left", WILE_MOUNT(Fuse, "1s, 3"))));
    WILE_CHART(after, WILE_STATE("Legs", WILE_STATE("Left", WILE_MOUNT(Fuse, "1s, 50"))),
        WILE_STATE("Guns", WILE_STATE("Left", WILE_MOUNT(Fuse, "2s, 3"))));
    for (int cancels = 0; cancels < 2; cancels++) {
        start(before);
        tick(600);
        assert_unchanged_by(after);
        if (cancels)
            deliver(EV_STUN);
        tick(400);
        assert_int_equal(rig.agent.count, cancels ? 0 : 3);
    }
}

RULE(copies_in_one_state_keep_their_own_and_a_new_order_is_reported)
{
    WILE_PART(Beat, "period, worth", WILE_STAY(WILE_EVERY("period"), WILE_SET("count", "count + worth")));
    WILE_CHART(beats, WILE_STATE("A", WILE_MOUNT(Beat, "1s, 1"), WILE_MOUNT(Beat, "5s, 100")));
    WILE_CHART(swapped_beats, WILE_STATE("A", WILE_MOUNT(Beat, "5s, 100"), WILE_MOUNT(Beat, "1s, 1")));
    WILE_CHART(fuses, WILE_STATE("A", WILE_MOUNT(Fuse, "1s, 1"), WILE_MOUNT(Fuse, "5s, 100")));
    WILE_CHART(swapped_fuses, WILE_STATE("A", WILE_MOUNT(Fuse, "5s, 100"), WILE_MOUNT(Fuse, "1s, 1")));
    start(beats);
    assert_unchanged_by(swapped_beats);
    tick(1000);
    assert_int_equal(rig.agent.count, 1);
    start(fuses);
    assert_unchanged_by(fuses);
    assert_reported(swapped_fuses, "the variable power of A could belong to more than one copy");
    assert_contains(changes.text, "the waiting event A/bang could belong to more than one copy");
}

static enemy friend;

static void tell_both(const wile_call *call)
{
    wile_post(call->env, call->chart, call->agent == &friend ? &rig.agent : &friend, EV_ORDER, NULL,
              0);
}

RULE(posts_from_a_migrations_exit_actions_arrive_and_answers_cannot_move_the_agent)
{
    WILE_CHART(before, WILE_STATE("Old", WILE_EXIT(tell_both), WILE_GO("Other", WILE_ON(EV_ORDER), COUNT_UP)), WILE_STATE("Other"));
    WILE_CHART(after, WILE_STATE("New"), WILE_STATE("Other"));
    static char memory[256];
    start(before);
    wile_lend_memory(&rig.env, memory, sizeof memory, 0);
    wile_start(&rig.env, rig.chart, &friend);
    assert_reported(after, "the event order, from an exit action, was dropped");
    assert_active("New");
    assert_true(friend.count == 1 && rig.agent.count == 0);
}

RUN_RULES(cmocka_unit_test(a_state_variable_follows_its_state_whatever_the_label),
          cmocka_unit_test(a_variable_that_moves_into_a_state_is_reported_and_harms_no_other),
          cmocka_unit_test(a_value_of_an_enum_keeps_its_name),
          cmocka_unit_test(elapsed_goes_on_and_is_reported_if_it_is_new_or_lost),
          cmocka_unit_test(a_finished_region_stays_finished_with_its_outcome),
          cmocka_unit_test(a_frozen_state_keeps_its_time),
          cmocka_unit_test(a_choice_remembers_its_last_branch_wherever_that_now_stands),
          cmocka_unit_test(what_a_state_keeps_for_resume_survives_and_new_cells_start_afresh),
          cmocka_unit_test(what_can_no_longer_be_resumed_is_reported),
          cmocka_unit_test(a_spent_timer_stays_spent_and_an_overdue_one_is_still_polled),
          cmocka_unit_test(a_new_timing_keeps_running_times_and_reports_those_that_had_run_out),
          cmocka_unit_test(a_changed_constant_applies_at_once_and_is_no_other_change),
          cmocka_unit_test(private_events_and_send_ids_follow_their_state_whatever_the_label),
          cmocka_unit_test(copies_in_one_state_keep_their_own_and_a_new_order_is_reported),
          cmocka_unit_test(
              posts_from_a_migrations_exit_actions_arrive_and_answers_cannot_move_the_agent));
