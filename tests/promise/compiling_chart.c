#include "compiling.h"

static void ring(const wile_call *call)
{
    ((ringer *)call->agent)->peals += (int)call->argument;
}

WILE_CHART(ringer_chart,
    WILE_AGENT(ringer, brain), WILE_FIELD(ringer, peals), WILE_EVENT(EV_BELL, "bell"),
    WILE_STATE("Still", WILE_GO("Ringing", WILE_ON(EV_BELL), WILE_WHEN("peals < 4"))),
    WILE_STATE("Ringing", WILE_UPDATE(ring, 2), WILE_GO("Still", WILE_AFTER(WILE_MS(25)))));
