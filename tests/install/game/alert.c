#include "guard.h"

WILE_CHART(alert_part,
    WILE_ENTER(shout),
    WILE_STATE("Search", WILE_GO("Arrest", WILE_WHEN("distance < 2"))),
    WILE_STATE("Arrest"));
