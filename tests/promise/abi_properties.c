/* The values and offsets of properties and ranges. */
#include <wile/wile.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

VALUE(WILE_ROW_NEVER, 69);
VALUE(WILE_ROW_WHENEVER, 70);
VALUE(WILE_ROW_RANGE, 71);

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_chart_info, property_count, 96);
MEMBER(wile_chart_info, range_count, 100);
MEMBER(wile_property_info, text, 0);
MEMBER(wile_property_info, state, 8);
MEMBER(wile_property_info, condition, 16);
MEMBER(wile_property_info, goal, 24);
MEMBER(wile_property_info, within, 32);
MEMBER(wile_property_info, within_text, 40);
MEMBER(wile_property_info, mount, 48);
MEMBER(wile_property_info, place, 56);
MEMBER(wile_range_info, name, 0);
MEMBER(wile_range_info, variable, 8);
MEMBER(wile_range_info, member, 16);
MEMBER(wile_range_info, low, 24);
MEMBER(wile_range_info, high, 32);
MEMBER(wile_range_info, bounds, 40);
MEMBER(wile_range_info, place, 48);
MEMBER(wile_variable_info, range, 72);
#endif
