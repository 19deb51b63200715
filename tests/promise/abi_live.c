/* The offsets of wile::live. */
#include <wile/live.h>

#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

#if UINTPTR_MAX == UINT64_MAX
_Static_assert(sizeof(wile_live_options) == 64, "wile_live_options");
MEMBER(wile_live_options, port, 0);
MEMBER(wile_live_options, allocator, 8);
#endif
