/* The functions of testing.h as cmocka assertions, which fail at the test's own line. Link
 * wile::testing and cmocka, 1.1 or 2. This header includes cmocka's; in C++, include it after the
 * standard library, whose streams clash with cmocka's fail(). */
#ifndef WILE_CMOCKA_H
#define WILE_CMOCKA_H

#include <wile/testing.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

WILE_BEGIN_C_
#include <cmocka.h>
WILE_END_C_

/* Each evaluates `test` twice, and its other arguments once. */
/* clang-format off */
#define wile_assert_starts(test) WILE_ASSERT_(test, wile_test_start(test))
#define wile_given(test, given) WILE_ASSERT_(test, wile_test_given(test, given))
#define wile_stub(test, guard, answer) WILE_ASSERT_(test, wile_test_stub(test, guard, answer))
#define wile_choose(test, choice, branch) WILE_ASSERT_(test, wile_test_choose(test, choice, branch))

#define wile_when(test, when) WILE_ASSERT_(test, wile_test_when(test, when))
#define wile_when_sent(test, event, payload, size) WILE_ASSERT_(test, wile_test_send(test, event, payload, size))
#define wile_advance(test, duration) WILE_ASSERT_(test, wile_test_advance(test, duration))

#define wile_assert_active(test, states) WILE_ASSERT_(test, wile_test_active(test, states))
#define wile_assert_that(test, expression) WILE_ASSERT_(test, wile_test_that(test, expression))
#define wile_assert_trace(test, trace) WILE_ASSERT_(test, wile_test_trace(test, trace))
#define wile_assert_transition(test, given, when, then) WILE_ASSERT_(test, wile_test_transition(test, given, when, then))
#define wile_assert_ignores(test, given, when) WILE_ASSERT_(test, wile_test_ignores(test, given, when))
#define wile_assert_stays(test, state, duration) WILE_ASSERT_(test, wile_test_stays(test, state, duration))
#define wile_assert_reaches(test, state, limit) WILE_ASSERT_(test, wile_test_reaches(test, state, limit))
#define wile_assert_covered(test, coverage) WILE_ASSERT_(test, wile_test_covered(test, coverage))
#define wile_assert_unbreakable(test) WILE_ASSERT_(test, wile_test_unbreakable(test, 0))

/* Checks an array of WILE_CASE rows, and fails at the line of the first that does not hold. */
#define wile_assert_cases(test, rows) wile_assert_cases_(test, rows, sizeof(rows) / sizeof((rows)[0]))

#define WILE_ASSERT_(test, passed) wile_assert_(test, passed, __FILE__, __LINE__)
/* clang-format on */

/* Both ways put the message in cmocka's XML and TAP reports too, as print_error would not. */
static inline void wile_assert_(const wile_test *test, bool passed, const char *file, int line)
{
    if (passed)
        return;
#ifdef assert_int_in_range /* new in cmocka 2, whose header gives no version */
    /* In pieces, because cmocka 2.0 drops the last character of a long one. */
    const char *message = wile_test_message(test);
    for (size_t at = 0, length = strlen(message); at < length; at += 200)
        cmocka_print_error("%.200s", message + at);
    cmocka_print_error("\n");
    _fail(file, line);
#else
    _assert_true(0, wile_test_message(test), file, line);
#endif
}

static inline void wile_assert_cases_(wile_test *test, const wile_case *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        wile_assert_(test, wile_test_case(test, &rows[i]), rows[i].file, rows[i].line);
}

#endif
