/* The guards' chart and its callbacks. */
#include "promise.h"

static void walk(const wile_call *call)
{
    ((guard *)call->agent)->walked += call->argument * wile_time_to_seconds(call->dt);
}
static wile_batch_fn walk_batch;
static WILE_BATCH(walk);

static wile_action_fn listen, radio, wake;
static wile_guard_fn healthier;

static void listen(const wile_call *call)
{
    squad *all = call->world;
    all->heard = *call;
    all->loudness = ((const noise *)call->payload)->loudness;
}

static void radio(const wile_call *call)
{
    squad *all = call->world;
    for (int i = 0; i < 3; i++)
        all->alerts[i] = wile_send(call->env, call->chart, &all->guards[i], EV_ALERT, NULL, 0);
}

static void wake(const wile_call *call)
{
    assert_status(wile_raise(call, EV_CLEAR, NULL, 0), WILE_QUEUED);
}

static bool healthier(const wile_call *call)
{
    return ((const guard *)call->agent)->hp > call->argument;
}

WILE_CHART(bindings,
    WILE_AGENT(guard, brain), WILE_FIELD(guard, hp), WILE_FIELD(guard, sees, "sighted"),
    WILE_EVENT(EV_NOISE, "noise", noise), WILE_PAYLOAD(EV_NOISE, noise, loudness),
    WILE_EVENT(EV_ALERT, "alert"), WILE_EVENT(EV_STUN, "stun"), WILE_EVENT(EV_CLEAR, "alert.clear"),
    WILE_BIND_BATCH(walk), WILE_BIND_ACTION(listen), WILE_BIND_ACTION(radio), WILE_BIND_ACTION(wake),
    WILE_BIND_GUARD(healthier));

WILE_CHART(stealth,
    WILE_USE(bindings), WILE_VARIABLE("alarms", "0"), WILE_LIMIT(WILE_LIMIT_DEFERRED, 1),
    WILE_STATE("Alive",
        WILE_GO("Dead", WILE_WHEN("hp <= 0"), WILE_PRIORITY(100)),
        WILE_PARALLEL("Awake",
            WILE_GO("Stunned", WILE_ON(EV_STUN)),
            WILE_STATE("Mind",
                WILE_STATE("Calm", WILE_PAUSE("hp == 1"),
                    WILE_GO("Hunt", WILE_WHEN("sighted"), WILE_HELD(WILE_MS(500))),
                    WILE_GO("Search", WILE_ON(EV_ALERT)),
                    WILE_GO("Search", WILE_ON(EV_NOISE), WILE_WHEN("_event.data.loudness > 3"), WILE_DO(listen, 7)),
                    WILE_STATE("Patrol", WILE_UPDATE_BATCH(walk, 2), WILE_GO("Rest", WILE_AFTER(WILE_SECONDS(4)))),
                    WILE_STATE("Rest", WILE_GO("Patrol", WILE_AFTER_BETWEEN(WILE_SECONDS(1), WILE_SECONDS(3))))),
                WILE_STATE("Search", WILE_UPDATE(walk, 4),
                    WILE_GO("Calm", WILE_ON(EV_CLEAR), WILE_HISTORY)),
                WILE_STATE("Hunt", WILE_ON_ENTER(WILE_SET("alarms", "alarms + 1")),
                    WILE_GO("Search", WILE_WHEN("!sighted")))),
            WILE_STATE("Radio",
                WILE_STATE("Quiet",
                    WILE_GO("Calling", WILE_WHEN("In('Hunt')"), WILE_IF(healthier, 2), WILE_COOLDOWN(WILE_SECONDS(10)))),
                WILE_STATE("Calling", WILE_ENTER(radio), WILE_GO("Quiet", WILE_ALWAYS)))),
        WILE_STATE("Stunned", WILE_DEFER(EV_NOISE), WILE_EXIT(wake),
            WILE_GO("Awake", WILE_AFTER_COMPUTED("hp"), WILE_DEEP_HISTORY))),
    WILE_FINAL("Dead"));
