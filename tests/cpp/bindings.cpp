// wile.hpp. It is also built without exceptions and RTTI, and with each MISTAKE, which must be a
// short compile error.
#include "game.hpp"

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include <wile/cmocka.h>

using namespace castle;
using namespace std::chrono_literals;

namespace
{

#if MISTAKE == 1
struct Route {
    std::vector<float> points;
};
WILE_CHART(mistake, WILE_EVENT(Ev::Hit, "hit", Route), WILE_STATE("A"));
#elif MISTAKE == 2
auto mistake = game().event<std::string>(Ev::Hit, "hit");
#elif MISTAKE == 3
auto mistake = game().guard("g", [](Guard &) { return 1; });
#elif MISTAKE == 4
auto mistake = game().action("a", [](Guard) {});
#endif

void plays_as_written(const Chart &chart)
{
    World world;
    wile_env env{};
    env.world = &world;
    Guard guard;
    assert_string_equal(chart.report().c_str(), "");
    assert_int_equal(chart.start(env, guard), WILE_OK);
    chart.tick(env, guard, 1.5s);
    assert_true(guard.walked == 3);

    assert_int_equal(chart.send(env, guard, Ev::Hit), WILE_OK);
    assert_string_equal(guard.said.c_str(), "guard: ouch");
    assert_true(guard.hp == 99 && guard.stamina() == 7 && guard.clip == Clip::Roar &&
                guard.blend_time == 200ms);
    chart.tick(env, guard, 399ms);
    assert_true(chart.is_active(env, guard, "Hurt"));
    chart.tick(env, guard, 1ms);

    assert_int_equal(chart.send(env, guard, Ev::Alert, Spot{4, 3, Clip::Roar}), WILE_DROPPED);
    std::array<char, 256> posts{};
    wile_lend_memory(&env, posts.data(), posts.size(), 0);
    assert_int_equal(chart.post(env, guard, Ev::Alert, Spot{4, 5, Clip::Roar}), WILE_OK);
    chart.tick(env, guard, 0s);
    assert_string_equal(chart.active_name(env, guard), "Patrol");
    assert_true(guard.goal == 4 && world.tokens == 1 && world.alarms.size() == 1);
    chart.stop_agent(env, guard);
    assert_true(chart.is_done(env, guard));
}

void members_and_lambdas_are_bound_by_name(void **)
{
    Chart made(game(), outline);
    Chart moved = std::move(made);
    plays_as_written(moved);
    const wile_chart *chart = moved.get();
    assert_string_equal(wile_view_chart(chart)->name, "outline");
    assert_string_equal(wile_view_variable(chart, wile_find_variable(chart, "clip"))->enumeration,
                        "clips");
}

void a_file_plays_the_same(void **)
{
    Chart chart(game(), TESTS_DIR "/cpp/guard.wile");
    plays_as_written(chart);
    Chart missing(game(), "missing.wile");
    assert_false(static_cast<bool>(missing));
    assert_non_null(strstr(missing.report().c_str(), "missing.wile"));
}

#define REFUSED(expected, ...)                                                                     \
    do {                                                                                           \
        WILE_CHART(wrong, WILE_STATE("A", __VA_ARGS__));                                           \
        Chart chart(game(), wrong);                                                                \
        if (chart || chart.report().find(expected) == std::string::npos)                           \
            fail_msg("%s", chart.report().c_str());                                                \
    } while (0)

void the_parameters_types_check_the_chart(void **)
{
    REFUSED("takes (clips, number)", WILE_ON_ENTER(WILE_DO_NAME("play", "Roar")));
    REFUSED("a value of the enum clips", WILE_ON_ENTER(WILE_DO_NAME("play", "3, 1s")));
    REFUSED("must be a string", WILE_ON_ENTER(WILE_DO_NAME("bark", 1)));
    REFUSED("remember needs a payload", WILE_ON_ENTER(WILE_DO_NAME("remember")));
    REFUSED("the event boom carries none", WILE_STAY(WILE_ON(Ev::Boom), WILE_DO_NAME("remember")));
    REFUSED("only a getter", WILE_ON_ENTER(WILE_SET("alarms", "0")));
}

void a_crowd_is_a_container_of_agents_or_of_pointers(void **)
{
    Chart chart(game(), outline);
    World world;
    wile_env env{};
    env.world = &world;
    std::vector<Guard> guards(3);
    for (Guard &guard : guards)
        chart.start(env, guard);
    assert_int_equal(chart.tick_all(env, guards, 1s), WILE_OK);
    assert_int_equal(chart.tick_all(env, std::array<Guard *, 1>{&guards[2]}, 1s), WILE_OK);
    assert_true(guards[0].walked == 2 && guards[2].walked == 4);

    Chart next(game(), outline);
    assert_int_equal(next.migrate(env, chart, guards[0]), WILE_OK);
}

void numbers_are_converted_as_fields_are(void **)
{
    using wile::detail::from_number;
    assert_true(from_number<unsigned char>(300) == 255 && from_number<unsigned>(-1) == 0);
    assert_true(from_number<long long>(-1e30) == std::numeric_limits<long long>::min());
    assert_true(from_number<int>(std::numeric_limits<double>::quiet_NaN()) == 0 &&
                from_number<int>(-2.9) == -2);
}

#ifdef __cpp_exceptions
void an_exception_reaches_the_caller_and_leaves_the_env_usable(void **)
{
    static WILE_CHART(risky,
        WILE_STATE("A", WILE_GO("B", WILE_ON(Ev::Hit), WILE_DO_NAME("fail")), WILE_GO("B", WILE_ON(Ev::Noise), WILE_DO_NAME("provoke"))),
        WILE_STATE("B", WILE_GO("A", WILE_ON(Ev::Hit))));
    Chart chart;
    Guard first, second;
    int caught = 0;
    auto hit = [&](wile_env &env, Guard &guard) {
        try {
            chart.send(env, guard, Ev::Hit);
        } catch (const std::runtime_error &) {
            caught++;
        }
    };
    chart = Chart(game()
                      .action("fail", [] { throw std::runtime_error("no"); })
                      .action("provoke",
                              [&](const wile_call &call) {
                                  hit(*call.env, second);
                                  wile::raise(call, Ev::Hit);
                              }),
                  risky);
    World world;
    wile_env env{};
    env.world = &world;
    chart.start(env, first);
    chart.start(env, second);
    hit(env, first);
    assert_string_equal(chart.active_name(env, first), "B");
    assert_int_equal(chart.send(env, first, Ev::Hit), WILE_OK);

    // Caught within a callback, whose own step goes on.
    assert_int_equal(chart.send(env, first, Ev::Noise, Spot{}), WILE_OK);
    assert_string_equal(chart.active_name(env, first), "A");
    assert_string_equal(chart.active_name(env, second), "B");
    assert_int_equal(caught, 2);
}
#endif

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(members_and_lambdas_are_bound_by_name),
        cmocka_unit_test(a_file_plays_the_same),
        cmocka_unit_test(the_parameters_types_check_the_chart),
        cmocka_unit_test(a_crowd_is_a_container_of_agents_or_of_pointers),
        cmocka_unit_test(numbers_are_converted_as_fields_are),
#ifdef __cpp_exceptions
        cmocka_unit_test(an_exception_reaches_the_caller_and_leaves_the_env_usable),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
