#include "recognizer.h"

WILE_CHART(recognizer,
    WILE_AGENT(reader, brain),
    WILE_EVENT(EV_SIGN, "sign"), WILE_EVENT(EV_DIGIT, "digit"), WILE_EVENT(EV_POINT, "point"),
    WILE_EVENT(EV_OTHER, "other"), WILE_EVENT(EV_END, "end"),

    WILE_STATE("Reading",
        /* Children go first, so this takes only the symbols that have no edge. */
        WILE_GO("Doom", WILE_ON_ANY),

        WILE_STATE("Start",
            WILE_GO("Signed", WILE_ON(EV_SIGN)),
            WILE_GO("Whole", WILE_ON(EV_DIGIT))),
        WILE_STATE("Signed",
            WILE_GO("Whole", WILE_ON(EV_DIGIT))),
        WILE_STATE("Whole",
            WILE_GO("Whole", WILE_ON(EV_DIGIT)),
            WILE_GO("Point", WILE_ON(EV_POINT)),
            WILE_GO("Accepted", WILE_ON(EV_END))),
        WILE_STATE("Point",
            WILE_GO("Fraction", WILE_ON(EV_DIGIT))),
        WILE_STATE("Fraction",
            WILE_GO("Fraction", WILE_ON(EV_DIGIT)),
            WILE_GO("Accepted", WILE_ON(EV_END)))),
    WILE_FINAL("Accepted"),
    WILE_FINAL("Doom"));
