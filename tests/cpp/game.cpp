#include "game.hpp"

namespace castle
{

void Guard::bark(std::string_view line)
{
    said = "guard: " + std::string(line);
}

void Guard::play(Clip next, std::chrono::milliseconds blend) noexcept
{
    clip = next;
    blend_time = blend;
}

void Guard::remember(const Spot &spot) &
{
    goal = spot.x;
}

void Guard::walk(float distance)
{
    walked += distance;
}

bool Guard::within(float limit) const
{
    return goal < limit;
}

double Guard::stamina() const
{
    return stamina_;
}

void Guard::set_stamina(int value)
{
    stamina_ = value;
}

} // namespace castle
