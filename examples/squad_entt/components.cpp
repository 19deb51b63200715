#include "components.hpp"

#include <algorithm>

void Body::move(float speed, wile::frame_time dt)
{
    float stride = speed * static_cast<float>(dt.count());
    x = std::clamp(goal, x - stride, x + stride);
}

void Body::go_to(const Spot &spot)
{
    goal = spot.x;
}

void Body::track(const Senses &senses)
{
    if (senses.sees)
        goal = senses.last_seen;
}

void Body::wander(float offset)
{
    goal += offset;
}

bool Body::arrived() const
{
    return x == goal;
}

void Voice::bark(std::string_view line)
{
    saying = line;
}
