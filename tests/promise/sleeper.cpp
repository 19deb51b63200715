// The chart whose code from_cpp.cpp uses.
#include <wile/wile.hpp>

WILE_DECLARE(sleeper);
WILE_CHART(sleeper,
    WILE_STATE("Asleep", WILE_GO("Awake", WILE_AFTER(std::chrono::seconds(2)))),
    WILE_STATE("Awake"));
