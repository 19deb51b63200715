/* What the search may set and send, and to what values. */
#ifndef WILE_INPUTS_H
#define WILE_INPUTS_H

#include "analysis/paths/search.h"

bool wile__inputs_init(wile__paths *paths);

/* Notes which state variables exist as a move begins. */
void wile__inputs_begin_move(wile__paths *paths);
bool wile__may_set(const wile__paths *paths, int variable);
/* Whether the chart alone decides a variable's value, which is then a part of the agent's state. */
bool wile__is_memory(const wile__paths *paths, int variable);
bool wile__may_send(const wile__paths *paths, int event);

wile__range wile__range_of_variable(const wile__paths *paths, int variable);
wile__range wile__range_of_member(const wile__paths *paths, const wile_payload_info *member);
/* What a member holds unless the move sets it. */
double wile__default_member(const wile__paths *paths, const wile_payload_info *member);

/* The settings that bring first values into their ranges. */
wile__move wile__first_move(const wile__paths *paths);
/* Starts the sandbox's agent, with the chart's values for simulation and then the move's. */
wile_status wile__start_with_settings(wile__paths *paths, const wile__move *move);

#endif
