#include "guard.h"

WILE_CHART(guard_chart,
    WILE_AGENT(guard, brain), WILE_FIELD(guard, distance), WILE_EVENT(EV_NOISE, "noise"),
    WILE_STATE("Watch", WILE_GO("Alert", WILE_ON(EV_NOISE))),
    WILE_STATE("Alert", WILE_USE(alert_part), WILE_GO("Watch", WILE_AFTER(WILE_SECONDS(5)))));
