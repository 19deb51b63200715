/* The numbers that the layout's options added. */
#include <wile/viz.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

VALUE(WILE_VIZ_PLACED_DOT, 7);

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_viz_options, aspect, 104);
#endif
