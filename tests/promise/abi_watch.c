/* The layout of a watch. */
#include <wile/wile.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_watch, notify, 0);
MEMBER(wile_watch, user, 8);
MEMBER(wile_watch, agents, 16);
MEMBER(wile_watch, agent_count, 24);
MEMBER(wile_watch, only_moves, 32);
#endif
