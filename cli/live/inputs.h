/* What the page can do to a simulated agent. The types are those of viz/page/workbench.js. */
#ifndef WILE_LIVE_INPUTS_H
#define WILE_LIVE_INPUTS_H

#include "source.h"

#include <wile/env.h>

/* The Inputs of a chart: its events, payload members, fields, guards and tasks. */
json_t *live_inputs(const wile_chart *chart);
/* The Readings of an agent whose guards are stubs, in the order of those inputs. */
json_t *live_readings(wile_env *env, const wile_chart *chart, void *agent);

#endif
