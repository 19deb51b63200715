/* Where wile_env.brain_capacity is, on a 64-bit platform. */
#include <stddef.h>
#include <wile/env.h>

#define MEMBER(type, member, offset)                                                               \
    _Static_assert(sizeof(void *) != 8 || offsetof(type, member) == (offset), #member)

MEMBER(wile_env, brain_capacity, 80);
