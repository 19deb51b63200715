// A game that uses every name of wile.hpp.
#include "sleeper_ai.h"

#include <wile/wile.hpp>

#include <array>
#include <string>

#include <wile/cmocka.h>

using namespace std::chrono_literals;

WILE_DECLARE(sleeper);

namespace
{

enum class Event { Ping, Hit };
enum class Mood { Calm, Angry = 4 };

struct Blow {
    int damage;
};
struct Health {
    int hp = 10;
};
struct Ogre {
    Mood mood = Mood::Calm;
    double walked = 0;
    int armor = 0;
    WILE_BRAIN(32) brain;
};
struct Cave {
    Health health;
    std::string echo;
};
struct Components : wile::components<Health> {
    template <class T> static T &get(Ogre &, Cave &cave)
    {
        return cave.health;
    }
};
using Chart = wile::chart<Ogre, Cave>;

WILE_CHART(limits, WILE_LIMIT(WILE_LIMIT_QUEUED, 4));

wile::bindings<Ogre, Cave, Components> game()
{
    wile::bindings<Ogre, Cave, Components> all;
    return all.brain(&Ogre::brain)
        .field("mood", &Ogre::mood)
        .field("hp", &Health::hp)
        .field(
            "armor", [](const Ogre &ogre) { return ogre.armor; },
            [](Ogre &ogre, int value) { ogre.armor = value; })
        .event(Event::Ping, "ping")
        .event<Blow>(Event::Hit, "hit")
        .payload("damage", &Blow::damage)
        .constant("NAP", 2s)
        .enumeration<Mood>("moods", {{"Calm", Mood::Calm}, {"Angry", Mood::Angry}})
        .guard("is_hard", [](const Blow &blow, int least) { return blow.damage >= least; })
        .action("walk", [](Ogre &ogre, wile::frame_time dt) { ogre.walked += dt.count(); })
        .action("roar", [](Cave &cave, std::string_view line) { cave.echo = line; })
        .action("flail",
                [](const wile_call &call) {
                    wile::raise(call, Event::Ping);
                    wile::raise(call, Event::Hit, Blow{1});
                    wile::finish(call, "Spent");
                })
        .use(limits);
}

const char text[] = R"(
on hit do hp = hp - event.damage
on ping do armor = armor + 1
state Roam { update walk; on hit when is_hard(5) -> Rage }
state Rage { enter mood = Angry, roar("Grr"), flail; on done Spent -> Nap }
state Nap { update walk; after NAP -> Roam; on done -> Roam }
)";

Chart load()
{
    wile_chart_load_options options{};
    options.bytes = text;
    options.size = sizeof text - 1;
    return Chart(game(), "ogre.wile", options);
}

void a_chart_from_a_file_runs(void **)
{
    Chart chart = load();
    assert_string_equal(chart.report().c_str(), "");
    Cave cave;
    wile_env env{};
    env.world = &cave;
    std::array<Ogre, 1> ogres;
    Ogre &ogre = ogres[0];
    assert_int_equal(chart.start(env, ogre, 7), WILE_OK);
    assert_int_equal(chart.tick(env, ogre, 500ms), WILE_OK);
    assert_int_equal(chart.tick_all(env, ogres, 0.25s), WILE_OK);
    assert_int_equal(chart.send(env, ogre, Event::Hit, Blow{5}), WILE_OK);
    assert_true(ogre.walked == 0.75 && ogre.mood == Mood::Angry && cave.echo == "Grr");
    assert_string_equal(chart.active_name(env, ogre), "Nap");

    std::array<char, 256> posts{};
    wile_lend_memory(&env, posts.data(), posts.size(), 0);
    assert_int_equal(chart.send(env, ogre, Event::Ping), WILE_OK);
    assert_int_equal(chart.post(env, ogre, Event::Ping), WILE_OK);
    assert_int_equal(chart.post(env, ogre, Event::Hit, Blow{2}), WILE_OK);
    assert_true(ogre.armor == 3 && chart.value(env, ogre, "hp") == 7);

    Chart next = load();
    wile_report changes{};
    assert_int_equal(next.migrate(env, chart, ogre, &changes), WILE_OK);
    assert_int_equal(next.finish_state(env, ogre, "Nap"), WILE_OK);
    assert_true(next.is_active(env, ogre, "Roam"));
    assert_int_equal(next.stop_agent(env, ogre), WILE_OK);
    assert_true(next.is_done(env, ogre));
}

void a_chart_from_an_outline_needs_no_world(void **)
{
    WILE_CHART(two, WILE_STATE("First"), WILE_STATE("Second"));
    wile::bindings<Ogre, wile::no_world> all;
    wile::chart<Ogre> chart;
    assert_false(static_cast<bool>(chart));
    wile_options options{};
    chart = wile::chart<Ogre>(all.brain(&Ogre::brain), two, &options);
    assert_string_equal(wile_view_chart(chart.get())->name, "two");

    wile_env env{};
    Ogre ogre;
    wile_start_options placed{};
    placed.states[0] = "Second";
    assert_int_equal(chart.start(env, ogre, placed), WILE_OK);
    assert_true(chart.is_active(env, ogre, "Second"));
}

void a_chart_takes_only_its_own_code(void **)
{
    wile::chart<Ogre> chart(wile::bindings<Ogre>().brain(&Ogre::brain), sleeper);
    assert_int_equal(chart.use_code(sleeper_ai_code), WILE_OK);
    assert_string_equal(chart.report().c_str(), "");
    Chart other = load();
    assert_int_equal(other.use_code(sleeper_ai_code), WILE_ERROR_INVALID);
    assert_true(other.report().find("sleeper_ai_code is stale") != std::string::npos);
}

void durations_serve_the_c_api(void **)
{
    assert_true(wile::to_time(16ms) == WILE_MS(16));
    assert_true(wile::to_time(1.5s) == WILE_MS(1500));
}

void bindings_serve_the_c_api(void **)
{
    auto all = game();
    WILE_CHART(whole, WILE_USE(all.get()), WILE_STATE("Only"));
    wile_chart *chart = wile_chart_create(whole, nullptr, nullptr);
    assert_true(wile_find_variable(chart, "mood") >= 0);
    wile_chart_destroy(chart);
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_chart_from_a_file_runs),
        cmocka_unit_test(a_chart_from_an_outline_needs_no_world),
        cmocka_unit_test(a_chart_takes_only_its_own_code),
        cmocka_unit_test(durations_serve_the_c_api),
        cmocka_unit_test(bindings_serve_the_c_api),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
