/* Every test here fails, on the line marked with what it must say. It is also built as C++. */
#include "ogre.h"

#define FAILING(name, assertion)                                                                   \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        wile_given(&t, "Hurt");                                                                    \
        assertion;                                                                                 \
        print_message("went on after a failure\n");                                                \
    }

static const wile_case rows[] = {
    WILE_CASE("Idle", "poke", WILE_NULL_),
    WILE_CASE("Idle", "poke", "Dizzy"), /* says: expected: Dizzy */
    WILE_CASE("Idle", "poke", "Dead"),
};

/* clang-format off */
FAILING(starts, t.agent = WILE_NULL_; wile_assert_starts(&t))              /* says: agent is NULL */
FAILING(given, wile_given(&t, "100%s"))                                    /* says: 100%s */
FAILING(stub, wile_stub(&t, "smells", true))                               /* says: named smells */
FAILING(when, wile_when(&t, "sneeze"))                                     /* says: named sneeze */
FAILING(sent, wile_when_sent(&t, EV_HIT, "x", 1))                          /* says: payload */
FAILING(advance, wile_advance(&t, -1))                                     /* says: negative */
FAILING(active, wile_assert_active(&t, "Idle"))                            /* says: actual: Hurt */
FAILING(trace, wile_assert_trace(&t, "+Dead"))                             /* says: wrong trace */
FAILING(transition, wile_assert_transition(&t, "Idle", "hit", "Hurt"))     /* says: actual: Idle */
FAILING(ignores, wile_assert_ignores(&t, "Hurt", "order"))                 /* says: was deferred */
FAILING(stays, wile_assert_stays(&t, "Hurt", WILE_SECONDS(1)))             /* says: left Hurt */
FAILING(reaches, wile_assert_reaches(&t, "Dead", WILE_SECONDS(1)))         /* says: reach Dead */
FAILING(covered, wile_assert_covered(&t, WILE_NULL_))                      /* says: coverage is NULL */
FAILING(cases, wile_assert_cases(&t, rows))
/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        OGRE_TEST(cases),   OGRE_TEST(starts),     OGRE_TEST(given),   OGRE_TEST(stub),
        OGRE_TEST(when),    OGRE_TEST(sent),       OGRE_TEST(advance), OGRE_TEST(active),
        OGRE_TEST(trace),   OGRE_TEST(transition), OGRE_TEST(ignores), OGRE_TEST(stays),
        OGRE_TEST(reaches), OGRE_TEST(covered),
    };
    return cmocka_run_group_tests(tests, make_chart, free_chart);
}
