#include "worker.h"

/* Quicker and stronger, and it ducks where it stands rather than run for shelter. */
WILE_CHART(elite_chart, WILE_EXTENDS(worker_chart),
    WILE_CONSTANT("PACE", 4), WILE_CONSTANT("MINING", "3s"), WILE_CONSTANT("LOAD", 15),
    WILE_REPLACE("Hide", WILE_STAY(WILE_AFTER("1s"), WILE_FINISH)),
    WILE_REMOVE("ToShelter"));
