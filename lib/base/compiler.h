/* Compiler hints, each with a plain fallback. */
#ifndef WILE_COMPILER_H
#define WILE_COMPILER_H

#if defined(__GNUC__)
#define WILE_NOINLINE __attribute__((noinline))
#define WILE_INLINE static inline __attribute__((always_inline))
#define WILE_RARELY(condition) __builtin_expect(!!(condition), 0)
#define WILE_PREFETCH(address)                                                                     \
    __builtin_prefetch((const void *)(address)) /* NOLINT(performance-no-int-to-ptr) */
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
#define WILE_PRINTF(text, first)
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

#define WILE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
