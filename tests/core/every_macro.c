/* Every outline macro and the builder, in the common ground of C11, C++17 and C++20. It is also
 * compiled with each MISTAKE, which must be an error. */
#include <string.h>
#include <wile/wile.h>

/* A game's own macros must not disturb the outline's. */
#define STATE 1
#define ON 2
#define DELAY 3

typedef enum mood { CALM, ANGRY } mood;

typedef struct ogre {
    float distance;
    unsigned char hp;
    long gold;
    bool awake;
    mood temper;
    WILE_BRAIN(256) brain;
} ogre;

typedef struct blow {
    short damage;
} blow;

enum { EV_HIT, EV_CALL };

static void earn(const wile_call *call)
{
    WILE_CAST_(ogre *, call->agent)->gold += WILE_CAST_(long, call->argument);
}
static WILE_BATCH(earn);

static bool richer(const wile_call *call)
{
    return WILE_CAST_(const ogre *, call->agent)->gold > WILE_CAST_(long, call->argument);
}

#if MISTAKE == 1
WILE_CHART(mistake, WILE_STATE("A", WILE_ENTER(richer)));
#elif MISTAKE == 2
WILE_CHART(mistake, WILE_STATE("A", WILE_GO("A", WILE_IF(earn))));
#elif MISTAKE == 3
WILE_CHART(mistake, WILE_FIELD(ogre, brain), WILE_STATE("A"));
#elif MISTAKE == 4
WILE_CHART(mistake, WILE_STATE("A", WILE_GO("A", WILE_ON("hit"))));
#elif MISTAKE == 5
WILE_CHART(mistake, WILE_STATE("A", WILE_GO("A", WILE_WHEN(richer))));
#elif MISTAKE == 6
wile_status mistake(wile_env *env, const wile_chart *chart, ogre *agent)
{
    return wile_tick(env, chart, agent, 0.016F);
}
#endif

WILE_DECLARE(moves);
WILE_CHART(moves,
    WILE_CHOICE("Draw", WILE_GO("Rank", WILE_WEIGHT(2))),
    WILE_CHOICE("Rank", WILE_GO("Done", WILE_SCORE("hp"))),
    WILE_FINAL("Done"));

static WILE_CHART(whole,
    WILE_AGENT(ogre, brain), WILE_FIELD(ogre, distance), WILE_FIELD(ogre, hp), WILE_FIELD(ogre, awake),
    WILE_FIELD(ogre, gold, "purse"), WILE_FIELD(ogre, temper), WILE_VARIABLE("rage", "0"),
    WILE_EVENT(EV_HIT, "hit", blow), WILE_PAYLOAD(EV_HIT, blow, damage), WILE_EVENT(EV_CALL, "call"),
    WILE_BIND_ACTION(earn), WILE_BIND_BATCH(earn), WILE_BIND_GUARD(richer),
    WILE_LIMIT(WILE_LIMIT_DEFERRED, 2), WILE_INITIAL("Idle"),
    WILE_PARALLEL("Fight", WILE_ALLOW("flicker"), WILE_GO("Idle", WILE_ON_DONE),
        WILE_STATE("Arms", WILE_USE(moves), WILE_HISTORY_STATE("H")),
        WILE_STATE("Legs", WILE_USE(moves), WILE_DEEP_HISTORY_STATE("H", WILE_INITIAL("Done", WILE_DO(earn))))),
    WILE_STATE("Idle", WILE_ENTER(earn, 1), WILE_EXIT(earn), WILE_UPDATE(earn, 10), WILE_UPDATE_BATCH(earn, 100),
        WILE_UPDATE_BATCH(earn), WILE_PAUSE("awake"), WILE_DEFER(EV_CALL),
        WILE_ON_ENTER(WILE_SEND(EV_CALL, WILE_SECONDS(1.5), "later"), WILE_SEND(EV_CALL, 0)),
        WILE_ON_EXIT(WILE_CANCEL("later"), WILE_RAISE(EV_CALL)), WILE_ON_UPDATE(WILE_SET("rage", "rage + 1")),
        WILE_GO("Arms", WILE_AND("Legs"), WILE_ON(EV_HIT), WILE_WHEN("_event.data.damage > temper"), WILE_PRIORITY(2)),
        WILE_GO("Fight", WILE_ON_NAME("hit"), WILE_HISTORY, WILE_AFTER_BETWEEN(WILE_MS(1), WILE_MS(2))),
        WILE_GO("Fight", WILE_ON_ANY, WILE_DEEP_HISTORY, WILE_AFTER_COMPUTED("distance + 9")),
        WILE_GO("Idle", WILE_LOCAL, WILE_IF(richer), WILE_HELD(WILE_SECONDS(5)), WILE_AFTER(WILE_MS(400))),
        WILE_STAY(WILE_EVERY(WILE_MS(110)), WILE_COOLDOWN(WILE_SECONDS(1)))));

static bool has_type(const wile_chart *chart, const char *name, wile_type type)
{
    return wile_view_variable(chart, wile_find_variable(chart, name))->type == type;
}

static double get_gold(const wile_call *call)
{
    return WILE_CAST_(double, WILE_CAST_(const ogre *, call->agent)->gold);
}

static blow weather;

static WILE_PART(Nap, "length, then = finish", WILE_PRIVATE_EVENT("ring"), WILE_STATE_VARIABLE("n", "0"),
    WILE_ON_ENTER(WILE_SEND_NAME("ring", "length", "id"), WILE_SEND_NAME("ring", WILE_SECONDS(9))),
    WILE_STAY(WILE_ON_NAME("ring"), WILE_DO_NAME("then")), WILE_STAY(WILE_WHEN("n"), WILE_RAISE_NAME("ring")));

static WILE_CHART(composed,
    WILE_EXACT_TIME, WILE_AGENT(ogre, brain), WILE_FIELD(ogre, temper), WILE_SIMULATE("temper", "CALM"),
    WILE_ENUM("mood", CALM, ANGRY), WILE_ENUM_OF("temper", "mood"), WILE_CONSTANT("NAP", "1s"), WILE_CONSTANT("WAGE", 2),
    WILE_WORLD_FIELD(blow, damage, "rain"), WILE_GETTER("gold", WILE_TYPE_INT32, get_gold),
    WILE_GETTER_AND_SETTER("purse", WILE_TYPE_INT32, get_gold, earn, &weather),
    WILE_BIND_ACTION_AS("pay", earn, &weather), WILE_BIND_GUARD_AS("rich", richer, WILE_NULL_),
    WILE_TAKES("pay", "number"), WILE_NEEDS("rich", blow),
    WILE_SEQUENCE("Day", WILE_FREEZE("rain"), WILE_GO("Pick", WILE_ON_OUTCOME("Failed")),
        WILE_STATE("Sleep", WILE_MOUNT(Nap, "NAP")),
        WILE_STATE("Work", WILE_ENTER(earn, ANGRY), WILE_UPDATE_BATCH(earn, "WAGE * 2"),
            WILE_STAY(WILE_AFTER_BETWEEN("NAP", WILE_SECONDS(2)), WILE_DO_NAME("pay", 1), WILE_FINISH),
            WILE_STAY(WILE_EVERY("NAP"), WILE_COOLDOWN("NAP"), WILE_IF(richer, "gold + 1"), WILE_FINISH_AS("Failed")))),
    WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("Day", WILE_WEIGHT("WAGE"), WILE_RESUME)), WILE_STATE("Spare"));

static WILE_CHART(variant, WILE_EXTENDS(composed), WILE_CONSTANT("WAGE", 3), WILE_REMOVE("Spare"),
    WILE_REPLACE("Sleep", WILE_MOUNT(Nap, "NAP / 2")), WILE_EXTEND("Work", WILE_ENTER(earn, 10)));

/* Half a second's sleep, and then 1 + 10 on entry and 6 in the update. */
static bool variant_earns_its_wage(void)
{
    static wile_env env;
    static ogre worker;
    wile_chart *chart = wile_chart_create(variant, WILE_NULL_, WILE_NULL_);
    env.world = &weather;
    wile_start(&env, chart, &worker);
    wile_tick(&env, chart, &worker, WILE_MS(500));
    wile_chart_destroy(chart);
    return worker.gold == 17;
}

int main(void)
{
    if (!variant_earns_its_wage())
        return 1;
    static wile_env env;
    static ogre agent;
    const char *extra = "Retired";
    wile_builder *builder = wile_builder_create(WILE_NULL_, WILE_NULL_);
    wile_builder_add(builder, WILE_NULL_, whole);
    WILE_ADD(builder, WILE_NULL_, WILE_STATE(extra));
    WILE_ADD(builder, "Idle", WILE_GO(extra, WILE_ALWAYS, WILE_IF(richer, 100)));
    wile_chart *chart = wile_builder_build(builder, WILE_NULL_);
    wile_builder_destroy(builder);
    bool works = wile_start(&env, chart, &agent) == WILE_OK &&
                 wile_tick_all(&env, chart, &agent, 1, sizeof agent, WILE_MS(16)) == WILE_OK &&
                 agent.gold == 111 && strcmp(wile_active_name(&env, chart, &agent), extra) == 0 &&
                 has_type(chart, "distance", WILE_TYPE_FLOAT) &&
                 has_type(chart, "hp", WILE_TYPE_UINT8) && has_type(chart, "awake", WILE_TYPE_BOOL);
    wile_chart_destroy(chart);
    return works ? 0 : 1;
}
