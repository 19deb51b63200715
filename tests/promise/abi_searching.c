/* The layout of what the search for broken properties takes and gives. */
#include <wile/wile.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

VALUE(WILE_SEARCH_COMPLETE, 0);
VALUE(WILE_SEARCH_SAMPLED, 1);
VALUE(WILE_SEARCH_BOUNDED, 2);

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_counterexample, property, 0);
MEMBER(wile_counterexample, text, 8);
MEMBER(wile_counterexample, story, 16);
MEMBER(wile_counterexample, script, 24);
MEMBER(wile_search_options, on_broken, 0);
MEMBER(wile_search_options, user, 8);
MEMBER(wile_search_options, max_steps, 16);
MEMBER(wile_search_options, allocator, 24);
MEMBER(wile_search_summary, extent, 0);
MEMBER(wile_search_summary, situations, 4);
MEMBER(wile_search_summary, steps, 8);
MEMBER(wile_search_summary, note, 12);
#endif
