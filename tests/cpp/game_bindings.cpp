#include "game.hpp"

using namespace castle;
using namespace std::chrono_literals;

static WILE_CHART(for_tools, WILE_SIMULATE("hp", "100"), WILE_RANGE("rank", "1, 3"));

Bindings castle::game()
{
    Bindings all;
    all.brain(&Guard::brain)
        .field("hp", &Guard::hp)
        .field("rank", &Named::rank)
        .field("clip", &Guard::clip)
        .field("tokens", &World::tokens)
        .field("stamina", &Guard::stamina, &Guard::set_stamina)
        .field("alarms", [](const World &world) { return world.alarms.size(); })
        .event<Spot>(Ev::Noise, "noise")
        .event<Spot>(Ev::Alert, "alert")
        .event<Other>(Ev::Boom, "boom")
        .event(Ev::Hit, "hit")
        .payload("loudness", &Spot::loudness)
        .payload("cause", &Spot::cause)
        .constant("STUN", 400ms)
        .constant("LOUD", 3)
        .action("bark", &Actor::bark)
        .action("play", &Guard::play)
        .action("remember", &Guard::remember)
        .action("walk",
                [](float speed, Guard &self, wile::frame_time dt) {
                    self.walk(speed * static_cast<float>(dt.count()));
                })
        .action("ring",
                [times = 0](World &world, const wile_call &call) mutable {
                    world.alarms.push_back(++times);
                    wile::finish(call);
                })
        .guard("near", &Guard::within)
        .enumeration<Clip>("clips", {{"Idle", Clip::Idle}, {"Roar", Clip::Roar}})
        .use(for_tools);
    return all;
}

WILE_CHART(outline, WILE_EXACT_TIME,
    WILE_STATE("Patrol", WILE_ON_UPDATE(WILE_DO_NAME("walk", "rank")),
        WILE_GO("Look", WILE_ON(Ev::Alert), WILE_WHEN("event.loudness > LOUD && event.cause == Roar"), WILE_DO_NAME("remember")),
        WILE_GO("Hurt", WILE_ON(Ev::Hit), WILE_SET("hp", "hp - 1"), WILE_SET("stamina", "stamina - 2.5"))),
    WILE_STATE("Look", WILE_GO("Ring", WILE_WHEN("near(10) && alarms < 1"), WILE_SET("tokens", "tokens - 1"))),
    WILE_STATE("Ring", WILE_ON_ENTER(WILE_DO_NAME("ring")), WILE_GO("Patrol", WILE_ON_DONE)),
    WILE_STATE("Hurt", WILE_ON_ENTER(WILE_DO_NAME("bark", "'ouch'"), WILE_DO_NAME("play", "Roar, STUN / 2")),
        WILE_GO("Patrol", WILE_AFTER(400ms))));
