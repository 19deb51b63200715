#include "ogre.h"

wile_chart *chart;
ogre og;
wile_test t;

static void yawn(const wile_call *call)
{
    ((ogre *)call->agent)->yawns++;
}

static void run(const wile_call *call)
{
    ((ogre *)call->agent)->steps++;
}

static bool sees_player(const wile_call *call)
{
    return call->world != NULL;
}

static WILE_CHART(outline,
    WILE_AGENT(ogre, brain), WILE_FIELD(ogre, hp), WILE_FIELD(ogre, nap), WILE_VARIABLE("rage", "0"),
    WILE_EVENT(EV_HIT, "hit", blow), WILE_PAYLOAD(EV_HIT, blow, damage),
    WILE_EVENT(EV_ORDER, "order"), WILE_EVENT(EV_POKE, "poke"), WILE_EVENT(EV_SPIN, "spin"),
    WILE_STATE("Alive",
        WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
        WILE_STATE("Idle", WILE_ENTER(yawn),
            WILE_GO("Chase", WILE_IF(sees_player)),
            WILE_GO("Hurt", WILE_ON(EV_HIT), WILE_WHEN("_event.data.damage > 10"))),
        WILE_STATE("Chase", WILE_UPDATE(run), WILE_STAY(WILE_ON(EV_POKE))),
        WILE_STATE("Hurt", WILE_DEFER(EV_ORDER), WILE_GO("Pick", WILE_AFTER(WILE_MS(400)))),
        WILE_CHOICE("Pick", WILE_GO("Chase", WILE_WHEN("rage > 0")), WILE_GO("Idle")),
        WILE_STATE("Take cover", WILE_GO("Take cover", WILE_AFTER_COMPUTED("nap"))),
        WILE_STATE("Dizzy", WILE_STAY(WILE_ON(EV_SPIN), WILE_RAISE(EV_SPIN))),
        WILE_CHOICE("Toss", WILE_GO("Idle", WILE_WEIGHT(1)), WILE_GO("Chase", WILE_WEIGHT(1))),
        WILE_PARALLEL("Both",
            WILE_GO("Toss", WILE_ON(EV_POKE)),
            WILE_STATE("Arms", WILE_STATE("Down"), WILE_STATE("Up high")),
            WILE_STATE("Legs", WILE_STATE("Stand"), WILE_STATE("Kneel")))),
    WILE_FINAL("Dead"));

int make_chart(void **state)
{
    (void)state;
    chart = wile_chart_create(outline, NULL, NULL);
    return chart ? 0 : -1;
}

int free_chart(void **state)
{
    (void)state;
    wile_chart_destroy(chart);
    return 0;
}

int fresh_ogre(void **state)
{
    (void)state;
    og = (ogre){.hp = 35};
    wile_test_init(&t, chart, &og);
    return 0;
}
