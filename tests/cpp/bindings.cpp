// wile.hpp. It is also built without exceptions and RTTI, and with each MISTAKE, which must be a
// short compile error.
#include "game.hpp"

#include <array>
#include <list>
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
#elif MISTAKE == 5
void mistake(const Chart &chart, wile_env &env, Guard &guard)
{
    chart.send(env, guard, Ev::Hit, std::vector<int>{});
}
#elif MISTAKE == 6
struct alignas(32) Wide {
    float lanes[8];
};
auto mistake = game().event<Wide>(Ev::Hit, "hit");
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
    REFUSED("remember needs a payload of type typeof(noise),",
            WILE_ON_ENTER(WILE_DO_NAME("remember")));
    REFUSED("the event boom carries another type",
            WILE_STAY(WILE_ON(Ev::Boom), WILE_DO_NAME("remember")));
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

void a_crowd_is_any_range(void **)
{
    Chart chart(game(), outline);
    World world;
    wile_env env{};
    env.world = &world;
    std::list<Guard> many(600); // more than one batch
    std::vector<std::unique_ptr<Guard>> owned;
    for (Guard &guard : many) {
        chart.start(env, guard);
        chart.start(env, *owned.emplace_back(std::make_unique<Guard>()));
    }
    assert_int_equal(chart.tick_all(env, many, 1s), WILE_OK);
    assert_int_equal(chart.tick_all(env, owned, 2s), WILE_OK);
    for (const Guard &guard : many)
        assert_true(guard.walked == 2);
    for (const auto &guard : owned)
        assert_true(guard->walked == 4);

    // An agent's error is returned, though later batches have none.
    many.front().brain = {};
    assert_true(chart.tick_all(env, many, 1s) < 0 && many.back().walked == 4);

    // The agent is a base class, and not the first.
    struct Rider {
        virtual ~Rider() = default;
    };
    struct Captain : Rider, Guard {
    };
    std::vector<Captain> captains(2);
    for (Guard &guard : captains)
        chart.start(env, guard);
    assert_int_equal(chart.tick_all(env, captains, 1s), WILE_OK);
    assert_true(captains[0].walked == 2 && captains[1].walked == 2);
}

void an_outline_takes_durations_and_enum_classes(void **)
{
    constexpr auto stun = 1500ms;
    WILE_CHART(timed, WILE_EXACT_TIME, WILE_CONSTANT("LONG", stun), WILE_CONSTANT("EARLY", -0.25s),
        WILE_ENUM("events", Ev::Hit, Ev::Boom),
        WILE_STATE("A", WILE_ON_ENTER(WILE_DO_NAME("play", "Roar, LONG"), WILE_DO_NAME("rest", 250ms)),
            WILE_GO("B", WILE_AFTER("LONG + EARLY"), WILE_SET("hp", "Ev::Boom"))),
        WILE_STATE("B"));
    std::chrono::milliseconds rested{};
    Chart chart(game().action("rest", [&](std::chrono::milliseconds time) { rested = time; }),
                timed);
    assert_string_equal(chart.report().c_str(), "");
    World world;
    wile_env env{};
    env.world = &world;
    Guard guard;
    chart.start(env, guard);
    assert_true(guard.blend_time == stun && rested == 250ms);
    chart.tick(env, guard, 1249ms);
    assert_true(chart.is_active(env, guard, "A"));
    chart.tick(env, guard, 1ms);
    assert_true(guard.hp == static_cast<int>(Ev::Boom));
}

// Members that have no fixed place in the agent: in a virtual base, or in a component elsewhere.
struct Tired {
    int yawns = 0;
};
struct Sentry : virtual Tired {
    std::size_t entity = 1;
    const int post = 3;
    WILE_BRAIN(16) brain;
};
struct Weapon {
    virtual ~Weapon() = default;
    virtual void fire(int shots) = 0;
};
struct Bow : Weapon {
    void fire(int shots) override
    {
        arrows -= shots;
    }
    int arrows = 10;
    std::chrono::milliseconds draw = 100ms;
};
using Bows = std::array<Bow, 2>;
struct Parts : wile::components<Bow> {
    template <class T> static T &get(Sentry &sentry, Bows &bows)
    {
        return bows[sentry.entity];
    }
};
struct Shot : Other {
    int count;
};

void members_are_read_and_assigned_on_any_class(void **)
{
    wile::bindings<Sentry, Bows, Parts> all;
    all.brain(&Sentry::brain)
        .field("yawns", &Sentry::yawns)
        .field("post", &Sentry::post)
        .field("arrows", &Bow::arrows)
        .field("draw", &Bow::draw)
        .event<Shot>(Ev::Hit, "shot")
        .payload<Shot>("c", &Shot::c)
        .action("fire", &Weapon::fire);
    WILE_CHART(shooting, WILE_STATE("A", WILE_STAY(WILE_ON(Ev::Hit), WILE_DO_NAME("fire", "post + event.c"),
        WILE_SET("yawns", "arrows"), WILE_SET("draw", "draw + 50ms"))));
    wile::chart chart(all, shooting);
    assert_string_equal(chart.report().c_str(), "");
    Bows bows;
    wile_env env{};
    env.world = &bows;
    Sentry sentry;
    chart.start(env, sentry);
    chart.send(env, sentry, Ev::Hit, Shot{{0, 0, 1}, 0});
    assert_true(bows[0].arrows == 10 && bows[1].arrows == 6 && bows[1].draw == 150ms);
    assert_true(sentry.yawns == 6 && chart.value(env, sentry, "arrows") == 6);

    WILE_CHART(moving, WILE_STATE("A", WILE_ON_ENTER(WILE_SET("post", "1"))));
    assert_non_null(strstr(wile::chart(all, moving).report().c_str(), "only a getter"));
    all.payload("loudness", &Spot::loudness);
    assert_non_null(strstr(wile::chart(all, shooting).report().c_str(), "loudness is not in"));
}

void numbers_are_converted_as_fields_are(void **)
{
    using wile::detail::from_number;
    assert_true(from_number<unsigned char>(300) == 255 && from_number<unsigned>(-1) == 0);
    assert_true(from_number<long long>(-1e30) == std::numeric_limits<long long>::min());
    assert_true(from_number<int>(std::numeric_limits<double>::quiet_NaN()) == 0 &&
                from_number<int>(-2.9) == -2);
    assert_true(from_number<std::chrono::milliseconds>(-0.3) == -300ms);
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

// Throws from the nth callback of a crowd's start, ticks and stop, for each n in turn.
void any_callback_may_throw(void **)
{
    int calls_left = 0;
    auto risk = [&] {
        if (calls_left-- == 0)
            throw std::runtime_error("no");
        return true;
    };
    WILE_CHART(risky, WILE_EXACT_TIME,
        WILE_STATE("A", WILE_ON_ENTER(WILE_DO_NAME("act")), WILE_ON_EXIT(WILE_DO_NAME("act")), WILE_ON_UPDATE(WILE_DO_NAME("act")),
            WILE_GO("B", WILE_AFTER(15ms), WILE_WHEN("ask() && read"), WILE_SET("read", "1"))),
        WILE_STATE("B", WILE_GO("A", WILE_WHEN("ask()"))));
    Chart chart(
        game().action("act", risk).guard("ask", risk).field("read", risk, [&](bool) { risk(); }),
        risky);
    World world;
    wile_env env{};
    env.world = &world;
    std::vector<Guard> guards(40);
    auto play = [&] {
        for (Guard &guard : guards)
            assert_int_equal(chart.start(env, guard), WILE_OK);
        for (int frame = 0; frame < 3; frame++)
            assert_int_equal(chart.tick_all(env, guards, 10ms), WILE_OK);
        assert_true(chart.is_active(env, guards.back(), "A"));
        assert_int_equal(chart.stop_agent(env, guards[0]), WILE_OK);
    };
    int thrown = 0;
    for (;; thrown++) {
        calls_left = thrown;
        try {
            play();
            break;
        } catch (const std::runtime_error &) {
            play();
        }
    }
    assert_true(thrown > 300);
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
        cmocka_unit_test(a_crowd_is_any_range),
        cmocka_unit_test(an_outline_takes_durations_and_enum_classes),
        cmocka_unit_test(members_are_read_and_assigned_on_any_class),
        cmocka_unit_test(numbers_are_converted_as_fields_are),
#ifdef __cpp_exceptions
        cmocka_unit_test(an_exception_reaches_the_caller_and_leaves_the_env_usable),
        cmocka_unit_test(any_callback_may_throw),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
