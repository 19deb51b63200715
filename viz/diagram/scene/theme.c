#include "theme.h"

static const theme light = {
    .page = "#ffffff",
    .ink = "#0f172a",
    .faint_ink = "#526077",
    .line = "#475569",
    .leaf_border = "#334155",
    .composite_border = "#7c8ba1",
    .divider = "#c3ccd9",
    .leaf = "#ffffff",
    .final = "#334155",
    .final_ink = "#ffffff",
    .levels = {"#f1f5f9", "#dfeafb", "#fdf6e3"},
    .marks = {[WILE_VIZ_ACTIVE] = {"#c2410c", "#fed7aa"},
              [WILE_VIZ_COVERED] = {"#15803d", "#f0fdf4"},
              [WILE_VIZ_MISSED] = {"#b91c1c", "#fee2e2"},
              [WILE_VIZ_ADDED] = {"#15803d", "#dcfce7"},
              [WILE_VIZ_REMOVED] = {"#b91c1c", "#fee2e2"},
              [WILE_VIZ_CHANGED] = {"#a16207", "#fef3c7"}},
};

static const theme dark_theme = {
    .page = "#0d1117",
    .ink = "#e6edf3",
    .faint_ink = "#a5b1c2",
    .line = "#9fadc0",
    .leaf_border = "#b4c0d0",
    .composite_border = "#64748b",
    .divider = "#414d60",
    .leaf = "#0d1117",
    .final = "#cbd5e1",
    .final_ink = "#0d1117",
    .levels = {"#171e29", "#1b2b45", "#2d2a20"},
    .marks = {[WILE_VIZ_ACTIVE] = {"#fb923c", "#5c2a0c"},
              [WILE_VIZ_COVERED] = {"#4ade80", "#0e2417"},
              [WILE_VIZ_MISSED] = {"#f87171", "#4a1515"},
              [WILE_VIZ_ADDED] = {"#4ade80", "#12391f"},
              [WILE_VIZ_REMOVED] = {"#f87171", "#4a1515"},
              [WILE_VIZ_CHANGED] = {"#facc15", "#423408"}},
};

const theme *wile__theme(bool dark)
{
    return dark ? &dark_theme : &light;
}

const arrow_look *wile__arrow_look(arrow_kind kind)
{
    static const arrow_look looks[] = {
        [ARROW_EVENT] = {"solid", "vee", "\xE2\x80\x94\xE2\x80\x94\xE2\x80\x94",
                         "on an event, or at once"},
        [ARROW_POLLED] = {"dashed", "onormal", "- - - - -", "polled on each tick"},
        [ARROW_TIMED] = {"dotted", "normal", "\xC2\xB7 \xC2\xB7 \xC2\xB7 \xC2\xB7 \xC2\xB7",
                         "timed"},
        [ARROW_AT_ONCE] = {"solid", "vee", NULL, NULL},
        [ARROW_INITIAL] = {"solid", "vee", NULL, NULL},
    };
    return &looks[kind];
}
