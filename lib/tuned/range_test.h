/* Comparisons of an agent's fields and variables as integer range tests, and the range box: bounds
 * on the fields, inside which none of some guards can be true. An agent outside it, or with a NaN,
 * goes on to the exact guards, so a box may only err on the small side. */
#ifndef WILE_RANGE_TEST_H
#define WILE_RANGE_TEST_H

#include "engine/brain.h"

#if defined(WILE_SSE2)
#include <emmintrin.h>
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define WILE_NEON
#include <arm_neon.h>
#endif

enum {
    WILE_BOX_FIELDS = 12,
    WILE_TALLEST_PLANNED =
        32 /* a taller guard is left whole, to bound the stack that planning takes */
};

/* Four bytes of the agent that hold a field. With their bits in x, `flip` puts floats in integer
 * order, and the field is outside its range when ((x + bias) & mask) > limit, as signed numbers. No
 * floating-point instruction is involved, so none can trap. */
typedef struct wile__lane {
    uint32_t offset, flip, bias, mask, limit;
} wile__lane;

/* How much of the general test a quad needs. */
typedef enum wile__quad_shape {
    WILE_QUAD_SCATTERED,
    WILE_QUAD_ADJACENT, /* its lanes are sixteen bytes in a row */
    WILE_QUAD_WHOLE     /* and each is a whole 32-bit integer */
} wile__quad_shape;

/* Four lanes side by side. A spare one has no mask, and the largest limit. */
typedef struct wile__quad {
    uint32_t offset[4], flip[4], bias[4], mask[4], limit[4];
    wile__quad_shape shape;
} wile__quad;

/* Bounds are keys: integers themselves, or the top 32 bits of a float or double in integer order.
 */
typedef struct wile__bounds {
    struct wile__bound {
        int variable; /* or -1 - state, for the slot of that state */
        int64_t low, high;
    } fields[WILE_BOX_FIELDS];
    int count;
} wile__bounds;

/* Whether an expression, which may be -1, has a guard function or a getter in it. */
bool wile__calls_game(const wile_chart *chart, int root);

/* Whether it follows from two active leaves that a state is active, or that it is not. `partner`
 * may be 0. */
bool wile__is_known_active(const wile_chart *chart, int leaf, int partner, int state,
                           bool *is_active);

/* Narrows the bounds so that, within them and while those two are active, the guard is false and
 * reaches no C function. Returns false, with the bounds as they were, if it cannot. */
bool wile__box_exclude(wile__bounds *bounds, const wile_chart *chart, int leaf, int partner,
                       int guard);

/* Fills all the quads of a box, four fields to each. Returns how many are in use. */
int wile__box_quads(const wile__bounds *bounds, const wile_chart *chart, wile__quad *quads);

/* Whether one lane decides an expression exactly. If so, *inside is its value within the lane's
 * range. */
bool wile__exact_lane(const wile_chart *chart, int root, wile__lane *lane, bool *inside);

/* Whether a lane can tell that a state is active, between microsteps. It is then inside. */
bool wile__state_lane(const wile_chart *chart, int state, wile__lane *lane);

WILE_INLINE bool wile__lane_outside(wile__lane lane, const unsigned char *agent)
{
    uint32_t x = (uint32_t)wile__get32(agent + lane.offset);
    x ^= (0U - (x >> 31)) & lane.flip;
    return (int32_t)((x + lane.bias) & lane.mask) > (int32_t)lane.limit;
}

/* The plain twin of wile__outside. */
static inline bool wile__outside_plain(const wile__quad *quad, const unsigned char *agent)
{
    bool outside = false;
    for (int i = 0; i < 4; i++)
        outside |= wile__lane_outside((wile__lane){quad->offset[i], quad->flip[i], quad->bias[i],
                                                   quad->mask[i], quad->limit[i]},
                                      agent);
    return outside;
}

#ifdef WILE_SSE2
/* NOLINTBEGIN(portability-simd-intrinsics): the portable twin is above. */
WILE_INLINE __m128i wile__lanes_outside(const wile__quad *quad, wile__quad_shape shape,
                                        const unsigned char *agent)
{
    __m128i x = shape != WILE_QUAD_SCATTERED
                    ? _mm_loadu_si128((const void *)(agent + quad->offset[0]))
                    : _mm_setr_epi32(wile__get32(agent + quad->offset[0]),
                                     wile__get32(agent + quad->offset[1]),
                                     wile__get32(agent + quad->offset[2]),
                                     wile__get32(agent + quad->offset[3]));
    if (shape != WILE_QUAD_WHOLE)
        x = _mm_xor_si128(
            x, _mm_and_si128(_mm_srai_epi32(x, 31), _mm_loadu_si128((const void *)quad->flip)));
    x = _mm_add_epi32(x, _mm_loadu_si128((const void *)quad->bias));
    if (shape != WILE_QUAD_WHOLE)
        x = _mm_and_si128(x, _mm_loadu_si128((const void *)quad->mask));
    return _mm_cmpgt_epi32(x, _mm_loadu_si128((const void *)quad->limit));
}
/* NOLINTEND(portability-simd-intrinsics) */
#endif

/* `shape` is the quad's own, or a more general one. Loops pass it as a constant. */
WILE_INLINE bool wile__outside(const wile__quad *quad, wile__quad_shape shape,
                               const unsigned char *agent)
{
#if defined(WILE_SSE2)
    return _mm_movemask_epi8(wile__lanes_outside(quad, shape, agent)) != 0;
#elif defined(WILE_NEON)
    int32x4_t bits = vdupq_n_s32(wile__get32(agent + quad->offset[0]));
    if (shape == WILE_QUAD_SCATTERED) {
        bits = vsetq_lane_s32(wile__get32(agent + quad->offset[1]), bits, 1);
        bits = vsetq_lane_s32(wile__get32(agent + quad->offset[2]), bits, 2);
        bits = vsetq_lane_s32(wile__get32(agent + quad->offset[3]), bits, 3);
    } else {
        memcpy(&bits, agent + quad->offset[0], sizeof bits);
    }
    uint32x4_t sign = vreinterpretq_u32_s32(vshrq_n_s32(bits, 31));
    uint32x4_t x = veorq_u32(vreinterpretq_u32_s32(bits), vandq_u32(sign, vld1q_u32(quad->flip)));
    x = vandq_u32(vaddq_u32(x, vld1q_u32(quad->bias)), vld1q_u32(quad->mask));
    return vmaxvq_u32(vcgtq_s32(vreinterpretq_s32_u32(x),
                                vreinterpretq_s32_u32(vld1q_u32(quad->limit)))) != 0;
#else
    (void)shape;
    return wile__outside_plain(quad, agent);
#endif
}

/* A bit for each of four agents, the lowest for the last. */
WILE_INLINE unsigned wile__four_outside(const wile__quad *quad, wile__quad_shape shape,
                                        void *const *agents)
{
#if defined(WILE_SSE2)
    /* Narrowed twice, the four lanes of each agent make up one lane, which is 0 if it is inside. */
    __m128i late = _mm_packs_epi32(wile__lanes_outside(quad, shape, agents[3]),
                                   wile__lanes_outside(quad, shape, agents[2]));
    __m128i early = _mm_packs_epi32(wile__lanes_outside(quad, shape, agents[1]),
                                    wile__lanes_outside(quad, shape, agents[0]));
    __m128i inside = _mm_cmpeq_epi32(_mm_packs_epi16(late, early), _mm_setzero_si128());
    return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(inside)) ^ 15U;
#else
    unsigned outside = 0;
    for (int i = 0; i < 4; i++)
        outside = 2 * outside + wile__outside(quad, shape, agents[i]);
    return outside;
#endif
}

#endif
