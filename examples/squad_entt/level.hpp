// A stealth level on EnTT: the registry, the systems, and the chart that every guard runs.
#ifndef LEVEL_HPP
#define LEVEL_HPP

#include "components.hpp"

#include <entt/entity/registry.hpp>

#include <array>
#include <chrono>

// The env points at it, so it stays where it was made.
class Level
{
  public:
    explicit Level(const std::string &chart_file);
    Level(const Level &) = delete;
    Level &operator=(const Level &) = delete;

    // Errors in these are told to env.on_error.
    entt::entity spawn_guard(float x);
    void update(std::chrono::milliseconds dt);

    void perceive();
    void alert_squad(const Guard &caller, const Body &body, const wile_call &call);

    entt::registry registry;
    wile::chart<Guard, Level> chart;
    wile_env env{};

    float player = -40;
    bool player_hidden = false;
    int tokens = 2; // how many more guards may attack at once

  private:
    std::array<char, 4096> posts_{};
};

// Tells the bindings where a guard's other components are.
struct Components : wile::components<Health, Senses, Body, Voice> {
    template <class T> static T &get(Guard &guard, Level &level)
    {
        return level.registry.get<T>(guard.entity);
    }
};

wile::bindings<Guard, Level, Components> guard_bindings();

#endif
