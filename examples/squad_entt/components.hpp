// What a guard is made of. The map is a line.
#ifndef COMPONENTS_HPP
#define COMPONENTS_HPP

#include <entt/entity/fwd.hpp>
#include <wile/wile.hpp>

#include <string>
#include <string_view>

enum class Event { Noise, Alert, Hit };
enum class Stance { Relaxed, Wary, Fighting };

// Where something was heard or seen.
struct Spot {
    float x, loudness;
};

struct Health {
    float hp = 100;
};

// Written by Level::perceive.
struct Senses {
    bool sees = false;
    float distance = 0;
    float last_seen = 0;
};

struct Body {
    void move(float speed, wile::frame_time dt);
    void go_to(const Spot &spot);
    void track(const Senses &senses);
    void wander(float offset);
    bool arrived() const;

    float x = 0, goal = 0;
    Stance stance = Stance::Relaxed;
};

struct Voice {
    void bark(std::string_view line);

    std::string saying;
};

// The agent. It holds only its entity and its brain.
struct Guard {
    entt::entity entity;
    WILE_BRAIN(56) brain;
};

#endif
