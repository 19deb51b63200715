#include "level.hpp"

#include <cmath>

constexpr float sight = 12, earshot = 15;

Level::Level(const std::string &chart_file) : chart(guard_bindings(), chart_file)
{
    env.world = this;
    wile_lend_memory(&env, posts_.data(), posts_.size(), 0);
}

entt::entity Level::spawn_guard(float x)
{
    entt::entity entity = registry.create();
    registry.emplace<Health>(entity);
    registry.emplace<Senses>(entity);
    registry.emplace<Body>(entity, Body{x, x});
    registry.emplace<Voice>(entity);
    Guard &guard = registry.emplace<Guard>(entity, Guard{entity, {}});
    chart.start(env, guard, entt::to_integral(entity));
    return entity;
}

void Level::update(std::chrono::milliseconds dt)
{
    perceive();
    chart.tick_all(env, registry.storage<Guard>(), dt);
}

void Level::perceive()
{
    for (auto [entity, body] : registry.storage<Body>().each()) {
        Senses &senses = registry.get<Senses>(entity);
        senses.distance = std::abs(player - body.x);
        senses.sees = !player_hidden && senses.distance < sight;
        if (senses.sees)
            senses.last_seen = player;
    }
}

// Each guard who hears it passes it on. Posts let that spread with no nested calls.
void Level::alert_squad(const Guard &caller, const Body &body, const wile_call &call)
{
    for (Guard &other : registry.storage<Guard>()) {
        if (&other != &caller && std::abs(registry.get<Body>(other.entity).x - body.x) < earshot)
            chart.post(*call.env, other, Event::Alert, Spot{body.goal, 0});
    }
}
