/* Time passing for an agent for which nothing falls due. This is done for every agent on every
 * tick, so it has no branch that depends on the agent's states. */
#ifndef WILE_DETAIL_QUIET_TIME_H
#define WILE_DETAIL_QUIET_TIME_H

#include <wile/detail/brain.h>

#ifdef WILE_SSE2
#include <emmintrin.h>
#endif

/* In a mask of timers, this bit stands for all the later ones too. */
enum { WILE_LAST_BIT = 63 };

/* What a chart's brains have that counts down. A loop keeps a copy, since for all that the compiler
 * knows, writing to a brain could change the chart. */
typedef struct wile__clocks {
    size_t timers; /* their offset */
    size_t plain, every;
    size_t deadlines; /* how many of the first plain ones may be deadlines */
    size_t delayed;   /* the offset of the delayed sends, or 0 */
} wile__clocks;

/* `dt` is at most WILE_TIME_MAX. A plain timer stops at zero, and one below zero stays as it is. */
WILE_INLINE int64_t wile__count_down_cell(unsigned char *cell, bool plain, wile_time dt)
{
    int64_t left = wile__get64(cell);
    int64_t plain_least = left < 0 ? left : 0;
    int64_t least = plain ? plain_least : -WILE_TIME_MAX;
    left = left - dt > least ? left - dt : least;
    wile__put64(cell, left);
    return left;
}

/* Overdue is -1. As an unsigned number, anything below that is far away. */
WILE_INLINE unsigned wile__is_ending(const unsigned char *cell, wile_time dt)
{
    return (uint64_t)wile__get64(cell) + 1 < (uint64_t)dt + 2;
}

#ifdef WILE_SSE2
/* NOLINTBEGIN(portability-simd-intrinsics): the portable twins follow. */
WILE_INLINE __m128i wile__signs_of_two(__m128i pair)
{
    return _mm_srai_epi32(_mm_shuffle_epi32(pair, _MM_SHUFFLE(3, 3, 1, 1)), 31);
}

/* Each keeps its old value if that is negative, and takes its new one if that is not. */
WILE_INLINE void wile__count_down_two(unsigned char *cells, wile_time dt)
{
    __m128i before = _mm_loadu_si128((const void *)cells);
    __m128i after = _mm_sub_epi64(before, _mm_set1_epi64x(dt));
    _mm_storeu_si128((void *)cells,
                     _mm_or_si128(_mm_and_si128(wile__signs_of_two(before), before),
                                  _mm_andnot_si128(wile__signs_of_two(after), after)));
}

/* A bit for each that is from -1 to `dt`. */
WILE_INLINE unsigned wile__two_ending(const unsigned char *cells, wile_time dt)
{
    __m128i left = _mm_loadu_si128((const void *)cells);
    __m128i spent = _mm_add_epi64(left, _mm_set1_epi64x(1));
    __m128i ends = _mm_sub_epi64(left, _mm_set1_epi64x(dt + 1));
    return (unsigned)_mm_movemask_pd(_mm_castsi128_pd(_mm_andnot_si128(spent, ends)));
}
/* NOLINTEND(portability-simd-intrinsics) */
#else
WILE_INLINE void wile__count_down_two(unsigned char *cells, wile_time dt)
{
    wile__count_down_cell(cells, true, dt);
    wile__count_down_cell(cells + 8, true, dt);
}

WILE_INLINE unsigned wile__two_ending(const unsigned char *cells, wile_time dt)
{
    return wile__is_ending(cells, dt) + 2 * wile__is_ending(cells + 8, dt);
}
#endif

/* A bit for each of the first timers that is overdue, or will be due within `dt`. */
WILE_INLINE uint64_t wile__ending_timers(wile__clocks clocks, const unsigned char *brain,
                                         wile_time dt)
{
    size_t count = clocks.deadlines < WILE_LAST_BIT ? clocks.deadlines : WILE_LAST_BIT;
    uint64_t ending = clocks.deadlines > WILE_LAST_BIT;
    const unsigned char *cells = brain + clocks.timers;
    if (count % 2)
        ending = 2 * ending + wile__is_ending(cells + 8 * (count - 1), dt);
    WILE_UNROLL_TIMERS
    for (size_t pairs = count / 2; pairs > 0; pairs--)
        ending = 4 * ending + wile__two_ending(cells + 16 * (pairs - 1), dt);
    return ending;
}

/* Moves time on, unless a delayed send falls due within it. Returns whether it has. */
WILE_INLINE bool wile__pass_quiet_time(wile__clocks clocks, unsigned char *brain, wile_time dt)
{
    if (clocks.delayed) {
        const wile__waiting_list list = {clocks.delayed, WILE_DELAYED_SIZE, 1};
        unsigned char *entry = brain + wile__waiting_entry(&list, 0);
        int waiting = wile__waiting_count(&list, brain);
        if (waiting && wile__get64(entry) <= dt)
            return false;
        for (; waiting > 0; waiting--, entry += WILE_DELAYED_SIZE)
            wile__put64(entry, wile__get64(entry) - dt);
    }
    unsigned char *cell = brain + clocks.timers;
    WILE_UNROLL_TIMERS
    for (size_t pairs = clocks.plain / 2; pairs > 0; pairs--, cell += 16)
        wile__count_down_two(cell, dt);
    if (clocks.plain % 2) {
        wile__count_down_cell(cell, true, dt);
        cell += 8;
    }
    for (size_t left = clocks.every; left > 0; left--, cell += 8)
        wile__count_down_cell(cell, false, dt);
    return true;
}

#endif
