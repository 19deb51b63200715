/* The values and offsets of judging an agent, and of standing in for its game. */
#include <wile/wile.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

VALUE(WILE_NOTICE_BROKEN, 15);

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_breach, property, 0);
MEMBER(wile_breach, held, 8);
MEMBER(wile_breach, text, 16);
MEMBER(wile_breach, call, 24);
MEMBER(wile_judge, find_notes, 0);
MEMBER(wile_judge, on_broken, 8);
MEMBER(wile_judge, user, 16);
MEMBER(wile_judge, observer, 24);
MEMBER(wile_notice, passed, 32);
MEMBER(wile_start_options, values, 144);
MEMBER(wile_start_options, value_count, 152);
MEMBER(wile_start_value, variable, 0);
MEMBER(wile_start_value, value, 8);
MEMBER(wile_stubs, read, 24);
MEMBER(wile_stubs, choose, 32);
MEMBER(wile_value, number, 0);
MEMBER(wile_value, is_string, 8);
MEMBER(wile_value, holds, 9);
MEMBER(wile_value, text, 10);
MEMBER(wile_value, read, 266);
MEMBER(wile_variable_info, in_world, 80);
#endif
