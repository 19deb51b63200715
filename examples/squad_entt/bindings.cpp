// Every name that guard.wile may use. The chart reads and writes the components where they are.
#include "level.hpp"

wile::bindings<Guard, Level, Components> guard_bindings()
{
    wile::bindings<Guard, Level, Components> all;
    all.brain(&Guard::brain)
        .field("hp", &Health::hp)
        .field("sees", &Senses::sees)
        .field("distance", &Senses::distance)
        .field("stance", &Body::stance)
        .field("tokens", &Level::tokens)
        .enumeration<Stance>(
            "stances",
            {{"Relaxed", Stance::Relaxed}, {"Wary", Stance::Wary}, {"Fighting", Stance::Fighting}})
        .event<Spot>(Event::Noise, "noise")
        .event<Spot>(Event::Alert, "alert")
        .event(Event::Hit, "hit")
        .payload("loudness", &Spot::loudness)
        .action("move", &Body::move)
        .action("remember", &Body::go_to)
        .action("track", &Body::track)
        .action("wander", &Body::wander)
        .action("bark", &Voice::bark)
        .action("alert_squad", &Level::alert_squad)
        .guard("arrived", &Body::arrived);
    return all;
}
