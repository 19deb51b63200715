/* The recipes of docs/recipes.md that are shapes of charts. */
#include <wile/cmocka.h>
#include <wile/wile.h>

enum { EV_HIT, EV_STUN, EV_ORDER };

typedef struct enemy {
    float distance;
    int hp;
    WILE_BRAIN(64) brain;
} enemy;

static wile_chart *chart;
static enemy e;
static wile_test t;

static void begin(const wile_row *states)
{
    WILE_CHART(whole,
        WILE_AGENT(enemy, brain), WILE_FIELD(enemy, distance), WILE_FIELD(enemy, hp),
        WILE_EVENT(EV_HIT, "hit"), WILE_EVENT(EV_STUN, "stun"), WILE_EVENT(EV_ORDER, "order"),
        WILE_USE(states));
    wile_report report;
    chart = wile_chart_create(whole, NULL, &report);
    assert_string_equal(report.text, "");
    e = (enemy){.distance = 100, .hp = 100};
    wile_test_init(&t, chart, &e);
}

static int end(void **state)
{
    (void)state;
    wile_chart_destroy(chart);
    return 0;
}

static void a_parents_transition_applies_in_every_child(void **state)
{
    (void)state;
    static WILE_CHART(states,
        WILE_STATE("Alive",
            WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
            WILE_STATE("Idle", WILE_GO("Chase", WILE_WHEN("distance < 10"))),
            WILE_STATE("Chase", WILE_GO("Idle", WILE_WHEN("distance > 15")))),
        WILE_FINAL("Dead"));
    begin(states);
    wile_assert_transition(&t, "Idle hp=0 distance=5", "tick", "Dead");
    wile_assert_transition(&t, "Chase hp=0 distance=50", "tick", "Dead");
}

static void a_shielded_move_ignores_hits_keeps_orders_and_can_still_die(void **state)
{
    (void)state;
    static WILE_CHART(states,
        WILE_STATE("Alive",
            WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
            WILE_GO("Flinch", WILE_ON(EV_HIT), WILE_PRIORITY(10)),
            WILE_STATE("Idle", WILE_GO("Slam", WILE_ON(EV_ORDER))),
            WILE_STATE("Slam",
                WILE_STAY(WILE_ON(EV_HIT), WILE_PRIORITY(50)),
                WILE_DEFER(EV_ORDER),
                WILE_GO("Idle", WILE_AFTER(WILE_MS(800)))),
            WILE_STATE("Flinch", WILE_GO("Idle", WILE_AFTER(WILE_MS(200))))),
        WILE_FINAL("Dead"));
    begin(states);
    wile_assert_transition(&t, "Idle", "hit", "Flinch");
    wile_given(&t, "Slam");
    wile_when(&t, "hit");
    wile_when(&t, "order");
    wile_assert_stays(&t, "Slam", WILE_MS(790));
    wile_when(&t, "tick");
    wile_assert_trace(&t, "-Slam +Idle -Idle +Slam");
    wile_assert_transition(&t, "Slam hp=0", "tick", "Dead");
}

static void a_gap_a_hold_and_a_cooldown_each_stop_flicker(void **state)
{
    (void)state;
    static WILE_CHART(states,
        WILE_STATE("Chase",
            WILE_GO("Attack", WILE_WHEN("distance < 8"), WILE_COOLDOWN(WILE_SECONDS(2)))),
        WILE_STATE("Attack",
            WILE_GO("Chase", WILE_WHEN("distance > 10"), WILE_HELD(WILE_MS(300)))));
    begin(states);
    wile_assert_ignores(&t, "Attack distance=9", "tick 1s x2");
    wile_assert_transition(&t, "Chase distance=7", "tick", "Attack");
    wile_given(&t, "distance=11");
    wile_assert_stays(&t, "Attack", WILE_MS(300));
    wile_assert_reaches(&t, "Chase", WILE_MS(10));
    wile_given(&t, "distance=7");
    wile_assert_stays(&t, "Chase", WILE_MS(1680));
    wile_assert_reaches(&t, "Attack", WILE_MS(10));
}

static void a_stun_resumes_at_the_leaf_that_it_interrupted(void **state)
{
    (void)state;
    static WILE_CHART(states,
        WILE_STATE("Active",
            WILE_GO("Stunned", WILE_ON(EV_STUN)),
            WILE_STATE("Patrol"),
            WILE_STATE("Combat", WILE_STATE("Chase"), WILE_STATE("Attack"))),
        WILE_STATE("Stunned",
            WILE_GO("Stunned", WILE_ON(EV_STUN)),
            WILE_GO("Active", WILE_AFTER(WILE_SECONDS(2)), WILE_DEEP_HISTORY)));
    begin(states);
    wile_assert_transition(&t, "Attack", "stun", "Stunned");
    wile_advance(&t, WILE_SECONDS(1));
    wile_when(&t, "stun");
    wile_assert_stays(&t, "Stunned", WILE_MS(1990));
    wile_assert_reaches(&t, "Attack", WILE_MS(10));
}

static void a_new_phase_adds_moves_and_interrupts_none(void **state)
{
    (void)state;
    static WILE_CHART(states,
        WILE_PARALLEL("Boss",
            WILE_STATE("Phase",
                WILE_STATE("Calm", WILE_GO("Enraged", WILE_WHEN("hp < 50"))),
                WILE_STATE("Enraged")),
            WILE_STATE("Moves",
                WILE_CHOICE("Pick",
                    WILE_GO("Inferno", WILE_WHEN("In('Enraged')"), WILE_WEIGHT(3)),
                    WILE_GO("Swipe", WILE_WEIGHT(1))),
                WILE_STATE("Swipe", WILE_GO("Pick", WILE_AFTER(WILE_SECONDS(1)))),
                WILE_STATE("Inferno", WILE_GO("Pick", WILE_AFTER(WILE_SECONDS(1)))))));
    begin(states);
    wile_assert_transition(&t, "Calm Swipe hp=49", "tick", "-Calm +Enraged");
    int infernos = 0;
    for (int i = 0; i < 1000; i++) {
        wile_when(&t, "tick 1s");
        infernos += wile_test_active(&t, "Inferno");
    }
    assert_true(infernos > 700 && infernos < 800);

    wile_given(&t, "Calm Swipe hp=100");
    for (int i = 0; i < 50; i++)
        wile_assert_transition(&t, "", "tick 1s", "Swipe");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_parents_transition_applies_in_every_child, end),
        cmocka_unit_test_teardown(a_shielded_move_ignores_hits_keeps_orders_and_can_still_die, end),
        cmocka_unit_test_teardown(a_gap_a_hold_and_a_cooldown_each_stop_flicker, end),
        cmocka_unit_test_teardown(a_stun_resumes_at_the_leaf_that_it_interrupted, end),
        cmocka_unit_test_teardown(a_new_phase_adds_moves_and_interrupts_none, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
