/* States and transitions taken apart into facets that compare by meaning, not by spelling. */
#ifndef WILE_VIZ_FACETS_H
#define WILE_VIZ_FACETS_H

#include "base/map.h"
#include "chart/identity.h"
#include "scene/scene.h"

/* A state's facets. A transition's are in chart/identity.h. */
enum {
    FACET_KIND,
    FACET_INITIAL,
    FACET_INITIAL_ACTIONS,
    FACET_PARTS,
    FACET_VARIABLES,
    FACET_ENTRY,
    FACET_UPDATE,
    FACET_EXIT,
    FACET_PAUSE,
    FACET_FREEZE,
    FACET_NO_REPEAT,
    FACET_DEFER,
    FACET_PROPERTIES,
    FACET_UNSUPPORTED,
    STATE_FACET_COUNT
};

/* As a facet_set is for a transition. */
typedef struct state_facets {
    int ids[STATE_FACET_COUNT];
} state_facets;

/* Numbers facets. `identity` numbers the chart's states, alike for two partners. */
typedef struct facet_namer {
    scene_store *store;
    wile__map ids;
    const wile_chart *chart;
    const int *identity;
} facet_namer;

state_facets wile__facets_of_state(facet_namer *namer, int state);
facet_set wile__facets_of_transition(facet_namer *namer, int transition);

/* A facet's actions; none if it is no list of actions. */
wile_span wile__facet_actions(const wile_state_info *info, int facet);

/* For people. Each fills an empty text, which stays empty for an absent facet, and returns the
 * facet's name. */
const char *wile__facet_show_state(wile__text *text, const wile_chart *chart, int state, int facet);
const char *wile__facet_show_transition(wile__text *text, const wile_chart *chart, int transition,
                                        int facet);

/* An expression or a list of actions, in one spelling out of those that mean the same. `chart`
 * is the one that it is from. */
void wile__facet_normalize(wile__text *text, const wile_chart *chart, const char *code);

#endif
