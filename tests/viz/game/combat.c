#include <wile/outline.h>

#ifndef RELOAD_MS
#define RELOAD_MS 1000
#endif

wile_action_fn shoot;

WILE_DECLARE(combat);
WILE_CHART(combat,
    WILE_STATE("Aim", WILE_GO("Aim", WILE_AFTER(WILE_MS(RELOAD_MS)), WILE_DO(shoot))));
