/* The numbers that batched updates and long ticks build into a program. */
#include <wile/wile.h>

_Static_assert(WILE_CUT_SHORT == 5, "WILE_CUT_SHORT");

/* The loop that WILE_BATCH defines reads this private member in the game's own code. */
#if UINTPTR_MAX == UINT64_MAX
_Static_assert(offsetof(wile_call, interrupted_) == 60, "interrupted_");
#endif
_Static_assert(offsetof(wile_call, interrupted_) == offsetof(wile_call, event) + sizeof(int),
               "interrupted_ follows event");
_Static_assert(sizeof((wile_call){0}.interrupted_) == sizeof(unsigned), "interrupted_ is unsigned");
