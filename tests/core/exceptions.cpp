// An exception passes through the library, which is C, and the game plays on.
#include <cstring>
#include <stdexcept>
#include <wile/wile.h>

namespace
{

struct enemy {
    WILE_BRAIN(8) brain;
};

enum { EV_GO };

void refuse(const wile_call *)
{
    throw std::runtime_error("no such animation");
}

WILE_CHART(outline,
    WILE_AGENT(enemy, brain), WILE_EVENT(EV_GO, "go"),
    WILE_STATE("Idle", WILE_GO("Run", WILE_ON(EV_GO), WILE_DO(refuse))),
    WILE_STATE("Run", WILE_GO("Rest", WILE_ON(EV_GO))),
    WILE_STATE("Rest"));

} // namespace

int main()
{
    wile_env env = {};
    enemy agent = {};
    wile_chart *chart = wile_chart_create(outline, nullptr, nullptr);
    wile_start(&env, chart, &agent);
    bool recovered = false;
    try {
        wile_send(&env, chart, &agent, EV_GO, nullptr, 0);
    } catch (const std::runtime_error &) {
        recovered = wile_recover(&env, nullptr) == WILE_OK;
    }
    bool plays_on = wile_send(&env, chart, &agent, EV_GO, nullptr, 0) == WILE_OK &&
                    std::strcmp(wile_active_name(&env, chart, &agent), "Rest") == 0;
    wile_chart_destroy(chart);
    return recovered && plays_on ? 0 : 1;
}
