#include <wile/wile.h>

enum { EV_PUSH };
enum { SOFT, LOUD };

wile_action_fn creak;
WILE_DECLARE(door_bindings);

WILE_CHART(door_bindings,
    WILE_EVENT(EV_PUSH, "push"), WILE_ENUM("volume", SOFT, LOUD),
    WILE_BIND_ACTION(creak), WILE_TAKES("creak", "volume"));
