/* A range box: bounds on an agent's fields, inside which none of some guards can be true. An agent
 * outside it, or with a NaN, goes on to the exact guards, so a box may only err on the small side.
 */
#ifndef WILE_BOX_H
#define WILE_BOX_H

#include "machine/brain.h"

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define WILE_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)
#define WILE_NEON
#include <arm_neon.h>
#endif

enum { WILE_BOX_FIELDS = 12 };

/* Sixteen bytes of the agent as four 32-bit lanes, each watching one field or none. With a lane's
 * bits in x, `flip` puts floats in integer order, and the field is outside when
 * ((x + bias) & mask) > limit, as signed numbers. No floating-point instruction is involved. */
typedef struct wile__window {
    uint32_t flip[4], bias[4], mask[4], limit[4];
    size_t offset;
} wile__window;

/* Bounds are keys: integers themselves, or the top 32 bits of a float or double in integer order.
 */
typedef struct wile__bounds {
    struct wile__bound {
        int variable;
        int64_t low, high;
    } fields[WILE_BOX_FIELDS];
    int count;
} wile__bounds;

/* Narrows the bounds so that the guard is false within them, and reaches no C function. Returns
 * false, with the bounds as they were, if it cannot. `brain` gives the states for In(). */
bool wile__box_exclude(wile__bounds *bounds, const wile_chart *chart, const unsigned char *brain,
                       int guard);

/* Fills at most WILE_BOX_FIELDS windows, and returns how many. */
int wile__box_windows(const wile__bounds *bounds, const wile_chart *chart, wile__window *windows);

/* The plain twin of wile__outside. */
static inline bool wile__outside_plain(const wile__window *window, const unsigned char *agent)
{
    bool outside = false;
    for (size_t lane = 0; lane < 4; lane++) {
        uint32_t x = (uint32_t)wile__get32(agent + window->offset + 4 * lane);
        x ^= (0U - (x >> 31)) & window->flip[lane];
        x = (x + window->bias[lane]) & window->mask[lane];
        outside |= (x ^ 0x80000000U) > (window->limit[lane] ^ 0x80000000U);
    }
    return outside;
}

WILE_INLINE bool wile__outside(const wile__window *window, const unsigned char *agent)
{
#if defined(WILE_SSE2)
    /* NOLINTBEGIN(portability-simd-intrinsics): the portable twin is above. */
    __m128i x = _mm_loadu_si128((const void *)(agent + window->offset));
    x = _mm_xor_si128(
        x, _mm_and_si128(_mm_srai_epi32(x, 31), _mm_loadu_si128((const void *)window->flip)));
    x = _mm_add_epi32(x, _mm_loadu_si128((const void *)window->bias));
    x = _mm_and_si128(x, _mm_loadu_si128((const void *)window->mask));
    return _mm_movemask_epi8(_mm_cmpgt_epi32(x, _mm_loadu_si128((const void *)window->limit))) != 0;
    /* NOLINTEND(portability-simd-intrinsics) */
#elif defined(WILE_NEON)
    uint32x4_t x = vreinterpretq_u32_u8(vld1q_u8(agent + window->offset));
    uint32x4_t sign = vreinterpretq_u32_s32(vshrq_n_s32(vreinterpretq_s32_u32(x), 31));
    x = veorq_u32(x, vandq_u32(sign, vld1q_u32(window->flip)));
    x = vandq_u32(vaddq_u32(x, vld1q_u32(window->bias)), vld1q_u32(window->mask));
    return vmaxvq_u32(vcgtq_s32(vreinterpretq_s32_u32(x),
                                vreinterpretq_s32_u32(vld1q_u32(window->limit)))) != 0;
#else
    return wile__outside_plain(window, agent);
#endif
}

#endif
