/* What text files added to the ABI. */
#include <wile/text.h>

#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_chart_load_options, chart, 0);
MEMBER(wile_chart_load_options, bindings, 80);
MEMBER(wile_chart_load_options, bytes, 88);
MEMBER(wile_chart_load_options, size, 96);
MEMBER(wile_chart_load_options, read, 104);
MEMBER(wile_chart_load_options, on_file, 112);
MEMBER(wile_chart_load_options, user, 120);
MEMBER(wile_chart_load_options, scxml, 128);
MEMBER(wile_chart_load_options, only_to_check, 136);
MEMBER(wile_diagnostic, column, 48);
MEMBER(wile_diagnostic, excerpt, 56);
#endif
