// A small game for the tests of wile.hpp. Its functions are in game.cpp, which the CMake helpers
// are not given: they must do with the bindings and the chart.
#ifndef GAME_HPP
#define GAME_HPP

#include <wile/wile.hpp>

#include <string>
#include <vector>

namespace castle
{

enum class Ev { Noise, Alert, Hit, Boom };
enum class Clip : unsigned char { Idle, Roar = 7 };

struct Spot {
    float x, loudness;
    Clip cause;
};

struct Other {
    float a, b, c;
};

struct Named {
    std::string name = "nobody";
    int rank = 2;
};

struct Actor {
    virtual ~Actor() = default;
    virtual void bark(std::string_view line)
    {
        said = line;
    }
    std::string said;
    int hp = 100;
};

struct Guard : Named, Actor {
    void bark(std::string_view line) override;
    void play(Clip next, std::chrono::milliseconds blend) noexcept;
    void remember(const Spot &spot) &;
    void walk(float distance);
    bool within(float limit) const;
    double stamina() const;
    void set_stamina(int value);

    Clip clip = Clip::Idle;
    std::chrono::milliseconds blend_time{};
    float goal = 50, walked = 0;
    WILE_BRAIN(64) brain;

  private:
    double stamina_ = 10;
};

struct World {
    std::vector<int> alarms;
    int tokens = 2;
};

using Bindings = wile::bindings<Guard, World>;
using Chart = wile::chart<Guard, World>;

Bindings game();

} // namespace castle

WILE_DECLARE(outline);

#endif
