// The player creeps up on four guards, is seen, fights for a while, and hides.
#include "level.hpp"

#include <cstdio>

using namespace std::chrono_literals;

static void show(Level &level, const std::array<entt::entity, 4> &squad, std::chrono::seconds time)
{
    std::string states, lines;
    for (entt::entity entity : squad) {
        std::string state = level.chart.active_name(level.env, level.registry.get<Guard>(entity));
        state.resize(12, ' ');
        states += state;
        std::string line = std::exchange(level.registry.get<Voice>(entity).saying, "");
        if (!line.empty())
            lines += " \"" + line + '"';
    }
    std::printf("%2d s  %s%s\n", static_cast<int>(time.count()), states.c_str(), lines.c_str());
}

int main(int argc, char **argv)
{
    Level level(argc > 1 ? argv[1] : GUARD_CHART);
    if (!level.chart) {
        std::fprintf(stderr, "%s\n", level.chart.report().c_str());
        return 1;
    }
    level.env.on_error = [](const wile_env *env, const void *) {
        std::fprintf(stderr, "%s\n", env->error.text);
    };

    std::array squad = {level.spawn_guard(0), level.spawn_guard(10), level.spawn_guard(20),
                        level.spawn_guard(30)};
    for (auto time = 20ms; time <= 38s; time += 20ms) {
        if (level.player < -6)
            level.player += 0.16F;
        level.player_hidden = time >= 14s;
        level.update(20ms);
        if (time % 1s == 0s)
            show(level, squad, std::chrono::duration_cast<std::chrono::seconds>(time));
    }
    return level.env.error.status < 0;
}
