/* A scripted fight between the player, two grunts and a sentry, printed as a timeline. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "enemy.h"

/* `recording` is a file for `wile replay`, or NULL. Returns false after printing an error. */
bool scenario_play(const wile_chart *grunt_chart, const char *recording);

#endif
