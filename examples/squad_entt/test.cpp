#include "level.hpp"

#include <gtest/gtest.h>
#include <wile/testing.h>

using namespace std::chrono_literals;

// Each function of the kit returns false on a failure, and wile_test_message explains it.
#define ASSERT_KIT(call) ASSERT_TRUE(call) << wile_test_message(&t)

// One guard, driven by the kit.
class LoneGuard : public testing::Test
{
  protected:
    void SetUp() override
    {
        ASSERT_TRUE(level.chart) << level.chart.report();
        entity = level.spawn_guard(0);
        wile_test_init(&t, level.chart.get(), &level.registry.get<Guard>(entity));
        t.env.world = &level;
        t.before_tick = [](wile_test *test, wile_time) {
            static_cast<Level *>(test->env.world)->perceive();
        };
    }

    Level level{GUARD_CHART};
    entt::entity entity{};
    wile_test t{};
};

TEST_F(LoneGuard, AGlimpseMakesHimSuspiciousForAWhile)
{
    level.player = -11;
    ASSERT_KIT(wile_test_stays(&t, "Patrol", WILE_MS(290)));
    ASSERT_KIT(wile_test_reaches(&t, "Suspicious", WILE_MS(30)));
    EXPECT_EQ(level.registry.get<Voice>(entity).saying, "Huh?");
    level.player_hidden = true;
    ASSERT_KIT(wile_test_reaches(&t, "Patrol", WILE_MS(1200)));
}

TEST_F(LoneGuard, ALoudNoiseStartsASearchThatEnds)
{
    ASSERT_KIT(wile_test_ignores(&t, "Patrol", "noise loudness=3"));
    Guard &guard = level.registry.get<Guard>(entity);
    EXPECT_EQ(level.chart.send(t.env, guard, Event::Noise, Spot{4, 5}), WILE_OK);
    ASSERT_KIT(wile_test_reaches(&t, "Search", WILE_SECONDS(3)));
    EXPECT_EQ(level.registry.get<Body>(entity).x, 4);
    EXPECT_EQ(level.registry.get<Body>(entity).stance, Stance::Wary);
    ASSERT_KIT(wile_test_reaches(&t, "Patrol", WILE_SECONDS(16)));
}

TEST_F(LoneGuard, DyingInAnAttackGivesBackTheToken)
{
    ASSERT_KIT(wile_test_transition(&t, "Windup tokens=1 hp=0", "tick", "Dead tokens=2"));
    EXPECT_EQ(level.registry.get<Health>(entity).hp, 0);
}

TEST_F(LoneGuard, NoInputBreaksHisProperties)
{
    ASSERT_KIT(wile_test_unbreakable(&t, 2000));
}

// Four guards, driven by the game's own loop. Only the first can see the player.
class Squad : public testing::Test
{
  protected:
    void SetUp() override
    {
        for (float x : {0.0F, 10.0F, 20.0F, 30.0F})
            level.spawn_guard(x);
        level.player = -5;
    }
    void TearDown() override
    {
        EXPECT_STREQ(level.env.error.text, "");
    }
    int count_in(const char *state)
    {
        int count = 0;
        for (const Guard &guard : level.registry.storage<Guard>())
            count += level.chart.is_active(level.env, guard, state);
        return count;
    }

    Level level{GUARD_CHART};
};

TEST_F(Squad, AnAlertSpreadsBeyondTheFirstGuardsEarshotAtOnce)
{
    for (int frame = 0; frame < 50 && count_in("Combat") == 0; frame++)
        level.update(20ms);
    EXPECT_EQ(count_in("Combat"), 4);
}

TEST_F(Squad, TwoGuardsAtMostAttackAtOnce)
{
    int most = 0;
    for (int frame = 0; frame < 1000; frame++) {
        level.update(20ms);
        most = std::max(most, count_in("Attack"));
        ASSERT_EQ(level.tokens, 2 - count_in("Attack"));
    }
    EXPECT_EQ(most, 2);
}
