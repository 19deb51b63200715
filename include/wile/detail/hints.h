/* Compiler hints, each with a plain fallback, and a few macros that every layer needs. */
#ifndef WILE_DETAIL_HINTS_H
#define WILE_DETAIL_HINTS_H

#include <stdint.h>

#if defined(__GNUC__)
#define WILE_NOINLINE __attribute__((noinline))
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define WILE_INLINE static inline __attribute__((always_inline))
#else
#define WILE_INLINE static inline
#endif
#define WILE_RARELY(condition) __builtin_expect(!!(condition), 0)
#define WILE_PREFETCH(address)                                                                     \
    __builtin_prefetch((const void *)(address)) /* NOLINT(performance-no-int-to-ptr) */
#define WILE_MAYBE_UNUSED __attribute__((unused))
/* In C11, mingw-w64 brings a printf that has all of C's formats, which msvcrt's has not. */
#if defined(__MINGW32__) && !defined(__clang__)
#define WILE_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define WILE_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#else
#ifdef _MSC_VER
#define WILE_NOINLINE __declspec(noinline)
#else
#define WILE_NOINLINE
#endif
#define WILE_INLINE static inline
#define WILE_RARELY(condition) (condition)
#define WILE_PREFETCH(address) ((void)(address))
#define WILE_MAYBE_UNUSED
#define WILE_PRINTF(text, first)
#endif

/* Whether code may be repeated to make it faster. */
#ifdef __OPTIMIZE_SIZE__
#define WILE_FOR_SPEED 0
#else
#define WILE_FOR_SPEED 1
#endif

/* Before a loop over slots, and one over timers. gcc does not unroll a short one by itself. In
 * generated code their lengths are constants. */
#if !WILE_FOR_SPEED || !defined(__GNUC__) || defined(__clang__) || __GNUC__ < 8
#define WILE_UNROLL_SLOTS
#define WILE_UNROLL_TIMERS
#elif defined(WILE_GENERATED_)
#define WILE_UNROLL_SLOTS _Pragma("GCC unroll 8")
#define WILE_UNROLL_TIMERS _Pragma("GCC unroll 8")
#else
#define WILE_UNROLL_SLOTS _Pragma("GCC unroll 2")
#define WILE_UNROLL_TIMERS
#endif

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define WILE_SSE2
#endif

/* The position of the lowest bit that is set, of which there must be one. */
static inline unsigned wile__lowest_bit(unsigned long long bits)
{
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned position = 0;
    for (; !(bits & 0xFF); bits >>= 8)
        position += 8;
    for (; !(bits & 1); bits >>= 1)
        position++;
    return position;
#endif
}

/* The longest duration, about 146 years. The sum of two does not overflow. */
#define WILE_TIME_MAX (INT64_MAX / 2)

#define WILE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
