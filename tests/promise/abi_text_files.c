/* What text files added to the ABI. */
#include <wile/wile.h>

#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_diagnostic, column, 48);
MEMBER(wile_diagnostic, excerpt, 56);
#endif
