/* The numbers that why-not's verdicts on choices added. */
#include <wile/why.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

VALUE(WILE_WHY_NO_MERIT, 8);
VALUE(WILE_WHY_UNDECIDED, 9);

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_verdict, merit, 40);
MEMBER(wile_verdict, chance, 48);
MEMBER(wile_verdict, ahead, 56);
#endif
